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

from .. import api
from ..errors import InputError, InputWarning, quoted
from ..records.game_text import NotMoves
from ..system import output
from ..writers import choose_format
from . import usage

_BAD_INPUT, _FAILED_IO = 2, 1


class _Invocation(NamedTuple):
    """What one command line asks for."""

    arguments: Sequence[str]
    options: dict[str, Any]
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
        with warnings_as_lines():
            given = {name: value for name, value in options.items() if value not in (None, ())}
            failures = _run(_Invocation(arguments, given, destination, format, index))
    except BrokenPipeError:
        return
    except (InputError, OSError) as error:
        failures = [error]
    if failures:
        sys.exit(max(map(report, failures)))


def _run(invocation: _Invocation) -> Sequence[Exception]:
    """Failures that affect only one of several files are returned, not raised."""
    arguments = list(invocation.arguments)
    ending = Path(invocation.destination).suffix[1:]
    if (invocation.format or ending).lower() in ("md", "markdown"):
        return _convert_articles(invocation)
    is_typed = are_moves(arguments, invocation.options)
    try:
        return _draw(invocation, [arguments] if is_typed else [*arguments])
    except NotMoves as error:
        raise _neither(arguments, error) if is_typed else error from None


def _convert_articles(invocation: _Invocation) -> Sequence[Exception]:
    from ..sites.markdown import convert_all

    pages, options, destination, _, indexed = invocation
    if not pages or "-" in (*pages, destination) or indexed:
        raise InputError(
            "an article is read from a file and written to another: post.md -o site/post.md"
        )
    if missing := [each for each in pages if not _exists(each)]:
        raise InputError(f"{missing[0]}: no such file, and md is the format of articles")
    to_folder = is_folder(destination, wanted=len(pages) > 1 or Path(pages[0]).is_dir())
    return convert_all(pages, Path(destination), options, is_folder=to_folder)


def _draw(invocation: _Invocation, inputs: list[str | list[str]]) -> Sequence[Exception]:
    """An input is the path of a file, or a list of typed moves."""
    _, options, destination, format_name, indexed = invocation
    paths = [each for each in inputs if isinstance(each, str)]
    if is_folder(destination, wanted=len(paths) > 1 or indexed):
        format_name = format_name or "svg"
        return api.gallery(
            inputs, destination, format=format_name, index=indexed, progress=progress_bar, **options
        )
    if missing := [each for each in paths if not _exists(each)]:
        raise InputError(f"{missing[0]}: no such file, and it is not a move")
    if indexed:
        raise InputError("--index needs a folder to write to, as in -o gallery/")
    if paths[1:] and destination == "-":
        raise InputError(
            f"{len(paths)} files need a folder to write to, as in -o gallery/,"
            " or a file to make one sheet of them, as in -o sheet.svg"
        )

    format = choose_format(destination, format_name)
    if format.is_binary and output.is_terminal(destination):
        name = format.name
        raise InputError(f"a {name} is not written to a terminal; add -o figure.{name}")
    options = options | {
        "format": format.name,
        "progress": partial(progress_bar, label="Searching"),
    }
    figure = api.load(paths, **options) if paths else api.loads([*invocation.arguments], **options)
    figure.save(destination, format.name, progress=progress_bar)
    return ()


def are_moves(arguments: Sequence[str], options: dict[str, Any]) -> bool:
    """Whether the arguments are moves and not files. What reads as both is moves."""
    missing = [argument for argument in arguments if not _exists(argument)]
    if len(missing) == len(arguments):
        return True
    from ..records.hints import is_written_in

    notation = options.get("notation", "xy")
    if is_written_in(notation, " ".join(arguments)) and _is_a_game(arguments, options):
        return True
    if any(is_written_in(notation, argument) for argument in missing):
        raise InputError("give moves or files, not both; add the moves to the file, or use --then")
    return False


def _is_a_game(arguments: Sequence[str], options: dict[str, Any]) -> bool:
    try:
        with warnings.catch_warnings(action="ignore", category=InputWarning):
            api.loads([*arguments], **options)
    except InputError:
        return False
    return True


def _neither(arguments: Sequence[str], as_moves: NotMoves) -> InputError:
    """The error for an argument that is neither moves nor a file. The likelier reading leads."""
    ends = accumulate(len(argument) + 1 for argument in arguments)
    name = next(each for each, end in zip(arguments, ends, strict=True) if as_moves.offset < end)
    if re.match(r"[\u2013\u2014]-?[a-z]", name):
        return InputError(f"{quoted(name)} starts with a long dash; an option starts with - or --")
    if Path(name).suffix[1:].isalpha():
        return InputError(
            f"there is no file {quoted(name)} (to write one, put -o before its name)\n"
            f"As moves: {as_moves.command_message}"
        )
    return InputError(f"{as_moves.command_message}\nThere is also no file {quoted(name)}")


def _exists(argument: str) -> bool:
    return argument == "-" or os.path.lexists(argument)


def is_folder(path: str, *, wanted: bool) -> bool:
    if not path:
        raise InputError("-o needs the name of a file or folder")
    if path.endswith(("/", os.sep)) or (path != "-" and Path(path).is_dir()):
        return True
    return wanted and not (_exists(path) or Path(path).suffix)


def progress_bar(items: Sequence[Any], label: str = "Drawing") -> Iterator[Any]:
    hidden = len(items) < 2 or not (sys.stderr and sys.stderr.isatty())
    with click.progressbar(items, label=label, file=sys.stderr, hidden=hidden) as bar:
        yield from bar


@contextmanager
def warnings_as_lines(program: str = "generate") -> Iterator[None]:
    """Print each of our warnings as one line, whatever Python has been told to do with warnings."""

    def show(message: object, *_details: object) -> None:
        click.echo(f"{program}: warning: {message}", err=True)

    with warnings.catch_warnings(action="always", category=InputWarning):
        warnings.showwarning = show  # type: ignore[assignment]
        yield


def report(failure: Exception, program: str = "generate") -> int:
    """Print a failure, and return its exit code."""
    if isinstance(failure, OSError):
        click.echo(f"{program}: {failure.filename}: {failure.strerror}", err=True)
        return _FAILED_IO
    message = failure.command_message if isinstance(failure, InputError) else failure
    click.echo(f"{program}: {message}", err=True)
    return _BAD_INPUT
