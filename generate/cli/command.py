"""What the command does with its arguments."""

import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import click

from .. import api
from ..errors import InputError
from ..system import output
from ..writers import choose_format
from . import usage
from .arguments import as_inputs, exists, is_folder
from .console import progress_bar, report, warnings_as_lines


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
    given = {name: value for name, value in options.items() if value not in (None, ())}
    invocation = _Invocation(arguments, given, destination, format, index)
    try:
        with warnings_as_lines():
            failures = _run(invocation)
    except BrokenPipeError:
        return
    except (InputError, OSError) as error:
        failures = [error]
    if failures:
        exit_code = max(map(report, failures))
        has_article = any(each.endswith(".md") and exists(each) for each in arguments)
        if has_article and not _writes_articles(invocation):
            click.echo(
                "To draw an article's blocks, add --format md, or write to NAME.md", err=True
            )
        sys.exit(exit_code)


def _run(invocation: _Invocation) -> Sequence[Exception]:
    """Failures that affect only one of several files are returned, not raised."""
    if _writes_articles(invocation):
        return _convert_articles(invocation)
    with as_inputs(invocation.arguments, invocation.options) as inputs:
        return _draw(invocation, inputs)


def _writes_articles(invocation: _Invocation) -> bool:
    ending = Path(invocation.destination).suffix[1:]
    return (invocation.format or ending).lower() in ("md", "markdown")


def _convert_articles(invocation: _Invocation) -> Sequence[Exception]:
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
    """An input is the path of a file, or a list of typed moves."""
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
