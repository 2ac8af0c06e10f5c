"""What the command does with its arguments."""

import os
import re
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import click

from .. import files
from ..api import Figure, figure_of, open_figure
from ..errors import InputError, InputWarning, quoted
from ..formats import RASTERS, choose_format
from ..notation.moves import is_written_in
from ..notation.source import Setting, from_arguments
from ..options import parse_settings
from . import usage
from .windows import expand_as_a_shell_would

_BAD_INPUT, _FAILED_IO = 2, 1


class _Request(NamedTuple):
    arguments: Sequence[str]
    settings: Sequence[Setting]
    output: str
    format: str | None
    indexed: bool


@click.command(
    "generate",
    cls=usage.Command,
    params=usage.parameters(),
    help=usage.ABOUT,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
def main(
    arguments: Sequence[str], output: str, format: str | None, index: bool, **options: Any
) -> None:
    if sys.platform == "win32":
        arguments, output = expand_as_a_shell_would(arguments, output)
    try:
        with _warnings_as_lines():
            settings = list(usage.settings(options))
            failures = _run(_Request(arguments, settings, output, format, index))
    except BrokenPipeError:
        return
    except (InputError, OSError) as error:
        failures = [error]
    if failures:
        sys.exit(max(map(_report, failures)))


def _run(request: _Request) -> Sequence[Exception]:
    """Do as asked. Failures that cost only one of several files are returned, not raised."""
    figure = _typed_figure(request)
    many = figure is None and len(request.arguments) > 1
    if _is_folder(request.output, wanted=many or request.indexed):
        return _fill_folder(request, figure)
    if many and (missing := [each for each in request.arguments if not _exists(each)]):
        raise InputError(f"{missing[0]}: no such file, and it is not a move")
    if many or request.indexed:
        needs = f"{len(request.arguments)} files need" if many else "--index needs"
        raise InputError(f"{needs} a folder to write to, as in -o gallery/")

    format = choose_format(request.output, request.format)
    if format in RASTERS and files.is_terminal(request.output):
        raise InputError(f"a {format} is not written to a terminal; add -o figure.{format}")
    figure = figure or open_figure(request.arguments[0], request.settings)
    figure.choices.check_format(format)
    figure.save(request.output, format, progress=_progress)
    return ()


def _typed_figure(request: _Request) -> Figure | None:
    """The figure if the arguments are moves, or ``None`` if they are files."""
    arguments = request.arguments
    # This comes first so that a bad option is one error, however many files there are.
    asked = parse_settings(request.settings)
    notation = asked["notation"].value if "notation" in asked else "xy"
    try:
        return figure_of(from_arguments(arguments), request.settings)
    except InputError as error:
        missing = [argument for argument in arguments if not _exists(argument)]
        strangers = [argument for argument in missing if not is_written_in(notation, argument)]
        if len(missing) == len(arguments):
            if not strangers or is_written_in(notation, " ".join(arguments)):
                raise
            raise _neither(strangers, error) from None
        if len(strangers) < len(missing):
            raise InputError("give moves or files, not both; add the moves to the file") from None
        return None


def _neither(strangers: Sequence[str], as_moves: InputError) -> InputError:
    """The error for arguments that are neither moves nor files. The likelier reading leads."""
    name = next((each for each in strangers if quoted(each) in str(as_moves)), strangers[0])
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


def _is_folder(output: str, *, wanted: bool) -> bool:
    if not output:
        raise InputError("-o needs the name of a file or folder")
    if output.endswith(("/", os.sep)) or (output != "-" and Path(output).is_dir()):
        return True
    return wanted and not (_exists(output) or Path(output).suffix)


def _fill_folder(request: _Request, figure: Figure | None) -> Sequence[Exception]:
    from ..gallery import Gallery

    format = request.format or "svg"
    gallery = Gallery(Path(request.output), format, request.settings, indexed=request.indexed)
    failures = []
    if figure:
        gallery.add(figure, "-", request.arguments, _progress)
    else:
        failures = gallery.draw_files(request.arguments, _progress)
    gallery.finish()
    return failures


def _progress(items: Sequence[Any]) -> Iterator[Any]:
    hidden = len(items) < 2 or not (sys.stderr and sys.stderr.isatty())
    with click.progressbar(items, label="Drawing", file=sys.stderr, hidden=hidden) as bar:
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
