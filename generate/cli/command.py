"""What the command does with its arguments."""

import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from .. import files
from ..api import Figure, figure_of, open_figure
from ..errors import InputError, quoted
from ..formats import RASTERS, choose_format
from ..notation.moves import looks_like_moves
from ..notation.source import Setting, from_arguments
from ..options import parse_settings
from . import usage


@click.command(
    "generate",
    cls=usage.Command,
    params=usage.parameters(),
    help=usage.ABOUT,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
def main(
    arguments: Sequence[str], output: str | None, format: str | None, index: bool, **options: Any
) -> None:
    settings = list(usage.settings(options))
    failures: Sequence[Exception] = ()
    try:
        parse_settings(settings)  # a bad option is one error, however many files there are
        sources = _files_among(arguments, settings)
        if output is not None and _is_folder(output, many=index or len(sources) > 1):
            failures = _draw_many(arguments, sources, settings, Path(output), format, index)
        elif index or len(sources) > 1:
            needs = "--index needs" if index else f"{len(sources)} files need"
            raise InputError(f"{needs} a folder to write to, as in -o gallery/")
        else:
            _draw_one(arguments, sources, settings, "-" if output is None else output, format)
    except BrokenPipeError:
        return
    except (InputError, OSError) as error:
        failures = [error]
    except KeyboardInterrupt:
        sys.exit(130)
    if failures:
        sys.exit(max(map(_report, failures)))


def _files_among(arguments: Sequence[str], settings: Sequence[Setting]) -> Sequence[str]:
    """The arguments if they name files, or none if they are moves."""
    if not arguments or looks_like_moves(" ".join(arguments)):
        return ()
    if any(map(_exists, arguments)):
        return arguments
    try:
        figure_of(from_arguments(arguments), settings)
    except InputError as error:
        culprit = next((each for each in arguments if not looks_like_moves(each)), arguments[0])
        raise InputError(f"{error}\nThere is also no file named {quoted(culprit)}.") from None
    return ()


def _exists(argument: str) -> bool:
    return argument == "-" or os.path.lexists(argument)


def _is_folder(output: str, *, many: bool) -> bool:
    if not output:
        raise InputError("-o needs the name of a file or folder")
    if output.endswith(("/", os.sep)) or Path(output).is_dir():
        return True
    return many and not (_exists(output) or Path(output).suffix)


def _draw_one(
    arguments: Sequence[str],
    sources: Sequence[str],
    settings: Sequence[Setting],
    output: str,
    named: str | None,
) -> None:
    format = choose_format(output, named)
    if format in RASTERS and files.is_terminal(output):
        raise InputError(f"a {format} is not written to a terminal; add -o figure.{format}")
    figure: Figure = (
        open_figure(sources[0], settings)
        if sources
        else figure_of(from_arguments(arguments), settings)
    )
    figure.choices.check_format(format)
    figure.save(output, format, progress=_progress)


def _draw_many(
    arguments: Sequence[str],
    sources: Sequence[str],
    settings: Sequence[Setting],
    folder: Path,
    named: str | None,
    indexed: bool,
) -> Sequence[Exception]:
    from ..gallery import Gallery, output_name

    format, failures = named or "svg", []
    gallery = Gallery(folder, format, settings, indexed=indexed)
    if sources:
        failures = gallery.draw_files(sources, _progress)
    else:
        gallery.add(
            figure_of(from_arguments(arguments), settings), output_name("-", format), arguments
        )
    gallery.finish()
    return failures


def _progress(items: Sequence[Any]) -> Iterator[Any]:
    hidden = len(items) < 2 or not (sys.stderr and sys.stderr.isatty())
    with click.progressbar(items, label="Drawing", file=sys.stderr, hidden=hidden) as bar:
        yield from bar


def _report(failure: Exception) -> int:
    """Print a failure, and return its exit code."""
    if isinstance(failure, OSError):
        click.echo(f"generate: {failure.filename}: {failure.strerror}", err=True)
        return 1
    click.echo(f"generate: {failure}", err=True)
    return 2
