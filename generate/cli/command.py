"""What the command does with its arguments."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import click

from .. import api
from ..errors import InputError
from ..formats import choose_format
from ..records.document import MARKDOWN_ENDINGS
from ..system import output
from . import usage
from .arguments import as_inputs, exists, given_options, is_folder, with_names_expanded
from .console import exit_with, progress_bar, warnings_as_lines

_PANDOC_ENDINGS = (".pdf", ".html", ".docx", ".epub", ".odt", ".tex")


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
    arguments, destination = with_names_expanded(arguments, destination)
    invocation = _Invocation(arguments, given_options(options), destination, format, index)
    try:
        with warnings_as_lines():
            failures = _run(invocation)
    except BrokenPipeError:
        return
    except (InputError, OSError) as error:
        failures = [error]
    if any(isinstance(failure, InputError) for failure in failures):
        failures = [*_advice_on_articles(invocation), *failures]
    exit_with(failures)


def _advice_on_articles(invocation: _Invocation) -> list[InputError]:
    """Return advice on drawing a Markdown article, if the arguments have one taken for a game.

    The advice is a list of one error, to print before the others. Otherwise the list is empty.
    """
    named = (each for each in invocation.arguments if each.lower().endswith(MARKDOWN_ENDINGS))
    article = next(filter(exists, named), None)
    if article is None or _writes_articles(invocation):
        return []
    advice = "to draw its blocks, add --format md, or write to NAME.md"
    if Path(invocation.destination).suffix.lower() in _PANDOC_ENDINGS:
        import shlex

        line = ["pandoc", article, "--filter", "generate-pandoc", "-o", invocation.destination]
        advice = f"to make a document of it, run: {shlex.join(line)}"
    return [InputError(f"{article} is an article, and was read as a game file; {advice}")]


def _run(invocation: _Invocation) -> Sequence[Exception]:
    """Do what the command line asks, and return the errors that spoil only some of its files."""
    if _writes_articles(invocation):
        return _convert_articles(invocation)
    with as_inputs(invocation.arguments, invocation.options) as inputs:
        return _draw(invocation, inputs)


def _writes_articles(invocation: _Invocation) -> bool:
    ending = Path(invocation.destination).suffix[1:]
    return (invocation.format or ending).lower() in ("md", "markdown")


def _convert_articles(invocation: _Invocation) -> Sequence[Exception]:
    """Write each Markdown page with images in place of its blocks, and return the errors."""
    from ..sites.markdown import convert_all

    pages, options, destination, _, indexed = invocation
    if not pages or "-" in (*pages, destination) or indexed:
        raise InputError(
            "an article is read from a file and written to another: post.md -o site/post.md"
        )
    if missing := [each for each in pages if not exists(each)]:
        raise InputError(f"{missing[0]}: no such file, and md is the format of articles")
    to_folder = is_folder(destination, wanted=len(pages) > 1 or Path(pages[0]).is_dir())
    return convert_all(pages, Path(destination), options, is_folder=to_folder)


def _draw(invocation: _Invocation, inputs: list[str | list[str]]) -> Sequence[Exception]:
    """Draw a figure, a sheet or a gallery. Each input is a path, or a list of typed moves."""
    _, options, destination, format_name, indexed = invocation
    paths = [each for each in inputs if isinstance(each, str)]
    if is_folder(destination, wanted=len(paths) > 1 or indexed):
        format_name = format_name or "svg"
        return api.gallery(
            inputs, destination, format=format_name, index=indexed, progress=progress_bar, **options
        )
    if missing := [each for each in paths if not exists(each)]:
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
