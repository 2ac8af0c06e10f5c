"""What the command does with its arguments."""

import os
import re
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

import click

from ..build.request import Request
from ..build.sheets import SheetRequest, save
from ..errors import InputError, InputWarning, quoted
from ..options import parse_settings
from ..records.hints import is_written_in
from ..records.loading import HoldsASheet, Input, NotMoves
from ..syntax.source import Setting, from_arguments
from ..system import output
from ..writers import FORMATS, choose_format
from . import usage

_BAD_INPUT, _FAILED_IO = 2, 1


class _Invocation(NamedTuple):
    """What one command line asks for."""

    arguments: Sequence[str]
    settings: Sequence[Setting]
    destination: str
    format: str | None
    indexed: bool


@click.command(
    "generate",
    cls=usage.Command,
    params=usage.parameters(),
    help=usage.ABOUT,
    context_settings={"max_content_width": 100},
)
def main(
    arguments: Sequence[str], destination: str, format: str | None, index: bool, **options: Any
) -> None:
    if sys.platform == "win32":
        from .windows import expand_as_a_shell_would

        arguments, destination = expand_as_a_shell_would(arguments, destination)
    try:
        with _warnings_as_lines():
            settings = list(usage.settings(options))
            failures = _run(_Invocation(arguments, settings, destination, format, index))
    except BrokenPipeError:
        return
    except (InputError, OSError) as error:
        failures = [error]
    if failures:
        sys.exit(max(map(_report, failures)))


def _run(invocation: _Invocation) -> Sequence[Exception]:
    """Do as asked. Failures that cost only one of several files are returned, not raised."""
    typed = _typed_input(invocation)
    is_many = typed is None and len(invocation.arguments) > 1
    if _is_folder(invocation.destination, wanted=is_many or invocation.indexed):
        return _fill_folder(invocation, typed)
    if is_many and (missing := [each for each in invocation.arguments if not _exists(each)]):
        raise InputError(f"{missing[0]}: no such file, and it is not a move")
    if invocation.indexed:
        raise InputError("--index needs a folder to write to, as in -o gallery/")
    if is_many and invocation.destination == "-":
        raise InputError(
            f"{len(invocation.arguments)} files need a folder to write to, as in -o gallery/,"
            " or a file to make one sheet of them, as in -o sheet.svg"
        )

    format = choose_format(invocation.destination, invocation.format)
    if format.is_binary and output.is_terminal(invocation.destination):
        name = format.name
        raise InputError(f"a {name} is not written to a terminal; add -o figure.{name}")
    request = _request(invocation, typed)
    request.check_format(format)
    save(request, invocation.destination, format, _progress)
    return ()


def _request(invocation: _Invocation, typed: Input | None) -> Request | SheetRequest:
    searching = partial(_progress, label="Searching")
    if typed:
        return typed.only_request(searching)
    if invocation.arguments[1:]:
        return SheetRequest.from_files(invocation.arguments, invocation.settings, searching)
    try:
        return Input.from_file(invocation.arguments[0], invocation.settings).only_request(searching)
    except HoldsASheet as sheet:
        return SheetRequest.again(sheet, invocation.settings, searching)


def _typed_input(invocation: _Invocation) -> Input | None:
    """The input if the arguments are moves, or ``None`` if they are files."""
    arguments = invocation.arguments
    # This comes first so that a bad option is one error, however many files there are.
    from_caller = parse_settings(invocation.settings)
    notation = from_caller["notation"].value if "notation" in from_caller else "xy"
    try:
        return Input(from_arguments(arguments), invocation.settings)
    except InputError as error:
        missing = [argument for argument in arguments if not _exists(argument)]
        if len(missing) == len(arguments):
            raise (_neither(arguments, error) if isinstance(error, NotMoves) else error) from None
        if any(is_written_in(notation, argument) for argument in missing):
            raise InputError("give moves or files, not both; add the moves to the file") from None
        return None


def _neither(arguments: Sequence[str], as_moves: NotMoves) -> InputError:
    """The error for an argument that is neither moves nor a file. The likelier reading leads."""
    ends = accumulate(len(argument) + 1 for argument in arguments)
    name = next(each for each, end in zip(arguments, ends, strict=True) if as_moves.offset < end)
    if re.match(r"[\u2013\u2014]-?[a-z]", name):
        return InputError(f"{quoted(name)} starts with a long dash; an option starts with - or --")
    if Path(name).suffix[1:].isalpha():
        return InputError(
            f"there is no file {quoted(name)} (to write one, put -o before its name)\n"
            f"As moves: {as_moves}"
        )
    return InputError(f"{as_moves}\nThere is also no file {quoted(name)}")


def _exists(argument: str) -> bool:
    return argument == "-" or os.path.lexists(argument)


def _is_folder(path: str, *, wanted: bool) -> bool:
    if not path:
        raise InputError("-o needs the name of a file or folder")
    if path.endswith(("/", os.sep)) or (path != "-" and Path(path).is_dir()):
        return True
    return wanted and not (_exists(path) or Path(path).suffix)


def _fill_folder(invocation: _Invocation, typed: Input | None) -> Sequence[Exception]:
    from ..build.gallery import Gallery

    format = FORMATS[invocation.format or "svg"]
    gallery = Gallery(
        Path(invocation.destination), format, invocation.settings, indexed=invocation.indexed
    )
    if typed:
        gallery.draw(typed, "-", _progress)
    else:
        gallery.draw_files(invocation.arguments, _progress)
    gallery.finish()
    return gallery.failures


def _progress(items: Sequence[Any], label: str = "Drawing") -> Iterator[Any]:
    hidden = len(items) < 2 or not (sys.stderr and sys.stderr.isatty())
    with click.progressbar(items, label=label, file=sys.stderr, hidden=hidden) as bar:
        yield from bar


@contextmanager
def _warnings_as_lines() -> Iterator[None]:
    """Print each of our warnings as one line, whatever Python has been told to do with warnings."""

    def show(message: object, *_details: object) -> None:
        click.echo(f"generate: warning: {message}", err=True)

    with warnings.catch_warnings(action="always", category=InputWarning):
        warnings.showwarning = show  # type: ignore[assignment]
        yield


def _report(failure: Exception) -> int:
    """Print a failure, and return its exit code."""
    if isinstance(failure, OSError):
        click.echo(f"generate: {failure.filename}: {failure.strerror}", err=True)
        return _FAILED_IO
    click.echo(f"generate: {failure}", err=True)
    return _BAD_INPUT
