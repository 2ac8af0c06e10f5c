"""``generate-analyze``: arguments in, one of the analysis's tasks, errors out."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import Any

import click

from .. import __version__
from ..analysis import tasks
from ..analysis.destination import Destination
from ..analysis.efforts import MOST_EFFORT, USUAL_EFFORTS
from ..analysis.inputs import Inputs
from ..analysis.puzzle_search import win_lengths
from ..errors import InputError
from ..options.table import GAME_OPTIONS
from . import usage
from .arguments import as_inputs, given_options, is_folder, with_names_expanded
from .console import exit_with, progress_bar, warnings_as_lines
from .usage import WholeNumber

_NAME = "generate-analyze"
_MOST_PUZZLES, _MOST_SAVED_GAMES, _MOST_COUNTED_GAMES = 10_000, 100_000, 10**9
_PICTURE_ENDINGS, _DATA_ENDINGS = ("svg", "png", "gif", "pdf", "html"), ("json", "csv")
_FORMATS = {  # The first of each task's formats is its default.
    "moves": ("game", "json"),
    "review": ("game", "csv"),
    "puzzles": ("game",),
    "play": ("game",),
    "stats": ("txt", "json", "csv"),
}

_Arguments = tuple[Inputs, Destination, tasks.SearchOptions]


def _win_lengths(_context: click.Context, _parameter: click.Parameter, value: str) -> range:
    try:
        return win_lengths(value)
    except InputError as error:
        raise click.BadParameter(str(error)) from None


def _shared_parameters(task: str) -> list[click.Parameter]:
    """Return the inputs and the options that all five tasks have."""
    formats, efforts = _FORMATS[task], USUAL_EFFORTS[task]
    usual = f"{', '.join(map(str, efforts))} at depths 1 to {len(efforts)}" if any(efforts) else 0
    return [
        click.Argument(["arguments"], nargs=-1, metavar="[INPUT]..."),
        click.Option(
            ["--effort"],
            type=WholeNumber(0, MOST_EFFORT),
            help=f"How much to search each position. 0 is random play. Default: {usual}.",
        ),
        click.Option(
            ["--seed"],
            type=WholeNumber(0),
            default=0,
            metavar="S",
            help="The same seed and effort give the same output. Default: 0.",
        ),
        click.Option(
            ["path", "-o", "--output"],
            metavar="PATH",
            default="-",
            help="A file, or for games a folder. Default: standard output.",
        ),
        click.Option(["--format"], type=click.Choice(formats), help=f"Default: {formats[0]}."),
        *(usage.option(name) for name in GAME_OPTIONS if name not in ("seed", "puzzle", "solve")),
    ]


@click.group(
    _NAME, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(__version__, message="%(prog)s %(version)s")
def main() -> None:
    """Analyse nested tic-tac-toe: values, reviews, puzzles, games and statistics.

    An INPUT is moves, a file, or - for standard input. Without one, play starts from the empty
    board, at depth 2 unless -d is given. generate draws the game files that come out:

    \b
      generate-analyze review match.game | generate - -o match.svg
    """


@main.command(params=_shared_parameters("moves"))
def moves(**shared: Any) -> None:
    """Find how good each legal move is, as a heat map."""
    with _running("moves", **shared) as arguments:
        tasks.moves(*arguments)


@main.command(params=_shared_parameters("review"))
def review(**shared: Any) -> None:
    """Mark a game's mistakes, and add the better moves."""
    with _running("review", **shared) as arguments:
        tasks.review(*arguments)


@main.command(params=_shared_parameters("puzzles"))
@click.option(
    "--count", type=WholeNumber(1, _MOST_PUZZLES), default=12, help="How many puzzles. Default: 12."
)
@click.option(
    "--win-in",
    metavar="N|A-B",
    callback=_win_lengths,
    default="2",
    help="How many moves the winner needs. A range such as 1-3 gives a graded set. Default: 2.",
)
def puzzles(count: int, win_in: range, **shared: Any) -> None:
    """Find puzzles in the given games, or in new ones."""
    with _running("puzzles", **shared) as arguments:
        tasks.puzzles(*arguments, count, win_in)


@main.command(params=_shared_parameters("play"))
@click.option(
    "--games", type=WholeNumber(1, _MOST_SAVED_GAMES), default=1, help="How many games. Default: 1."
)
def play(games: int, **shared: Any) -> None:
    """Let the computer play itself, from the start or from INPUT."""
    with _running("play", **shared) as arguments:
        tasks.play(*arguments, games)


@main.command(params=_shared_parameters("stats"))
@click.option(
    "--games",
    type=WholeNumber(1, _MOST_COUNTED_GAMES),
    help="Play so many new games, from the start or from INPUT. Default, without INPUT: 10,000"
    " random games or 100 searched ones at depth 2, and fewer at each deeper level.",
)
def stats(games: int | None, **shared: Any) -> None:
    """Count results and lengths, of given games or new ones."""
    only_counts = games is None and shared["arguments"]
    with _running("stats", **shared, needs_search=not only_counts) as arguments:
        tasks.stats(*arguments, games)


@contextmanager
def _running(
    task: str,
    arguments: Sequence[str],
    path: str,
    format: str | None,
    effort: int | None,
    seed: int,
    *,
    needs_search: bool = True,
    **game_options: Any,
) -> Iterator[_Arguments]:
    """Yield the arguments that every task takes. After the block, report any failures and exit."""
    arguments, path = with_names_expanded(arguments, path)
    options = given_options(game_options)
    options |= {"seed": seed} if "random" in options else {}
    progress = partial(progress_bar, label="Searching")
    failures: list[Exception] = []
    try:
        with warnings_as_lines(_NAME), as_inputs(arguments, options) as given:
            inputs = Inputs(given if arguments else [], options)
            failures = inputs.failures
            to_folder = is_folder(path, wanted=task == "puzzles")
            format = _format_for(task, path, format)
            destination = Destination(path, format, inputs, is_folder=to_folder)
            with _saying_if_it_compiles() if needs_search else nullcontext():
                yield inputs, destination, {"effort": effort, "seed": seed, "progress": progress}
    except BrokenPipeError:
        pass
    except (InputError, OSError, tasks.TooFewPuzzles) as error:
        failures.append(error)
    exit_with(failures, _NAME)


def _format_for(task: str, path: str, named: str | None) -> str:
    """Return the format that is ``named``, or that ``path`` ends in, or else the task's first."""
    formats, ending = _FORMATS[task], Path(path).suffix[1:].lower()
    format = named or (ending if ending in formats else formats[0])
    if ending != format and ending in (*_PICTURE_ENDINGS, *_DATA_ENDINGS):
        advice = "" if ending in _DATA_ENDINGS else "; to draw it, pipe it to: generate - -o FILE"
        raise InputError(f"{path} is named as {ending}, but this is {format}{advice}")
    return format


def _saying_if_it_compiles() -> AbstractContextManager[None]:
    """Return a context that explains the wait, if numba has anything to compile inside it."""
    from ..analysis.engine import on_compiling

    notice = f"{_NAME}: compiling a part of the search that is not in the cache yet"
    return on_compiling(partial(click.echo, notice, err=True))
