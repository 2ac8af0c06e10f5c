"""``generate-analyze``: arguments in, one of the analysis's tasks, errors out."""

import sys
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from pathlib import Path
from typing import Any

import click

from .. import __version__
from ..analysis import tasks
from ..analysis.efforts import USUAL_EFFORTS
from ..analysis.puzzle_search import LONGEST_WIN
from ..errors import InputError
from ..options.table import GAME_OPTIONS
from . import usage
from .arguments import as_inputs, is_folder
from .console import progress_bar, report, warnings_as_lines

_NAME = "generate-analyze"
_TOO_FEW = 1  # an exit code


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


def _add(
    task: Callable[..., str | None], help: str, formats: Sequence[str], *own: click.Option
) -> None:
    def run(
        arguments: Sequence[str],
        destination: str,
        format: str | None,
        effort: int | None,
        seed: int,
        **values: Any,
    ) -> None:
        more = {str(option.name): values.pop(str(option.name)) for option in own}
        options = {name: value for name, value in values.items() if value not in (None, ())}
        ending = Path(destination).suffix[1:].lower()
        format = format or (ending if ending in formats else formats[0])
        try:
            with warnings_as_lines(_NAME), as_inputs(arguments, options) as given:
                _check_ending(destination, ending, format)
                inputs = given if arguments else []
                to_folder = is_folder(destination, wanted=task is tasks.puzzles)
                progress = partial(progress_bar, label="Searching")
                job = tasks.Task(
                    inputs, options, destination, to_folder, format, effort, seed, progress
                )
                only_counts = task is tasks.stats and inputs and more["games"] is None
                with nullcontext() if only_counts else _saying_if_it_compiles():
                    shortfall = task(job, **more)
        except BrokenPipeError:
            return
        except (InputError, OSError) as error:
            sys.exit(report(error, _NAME))
        if shortfall:
            click.echo(f"{_NAME}: {shortfall}", err=True)
            sys.exit(_TOO_FEW)

    parameters = [
        click.Argument(["arguments"], nargs=-1, metavar="[INPUT]..."),
        *own,
        click.Option(
            ["--effort"],
            type=click.IntRange(min=0),
            metavar="N",
            help="Simulations for each position. 0 is random play."
            f" Default: {_usual_effort(task.__name__)}.",
        ),
        click.Option(
            ["--seed"],
            type=click.IntRange(min=0),
            default=0,
            metavar="S",
            help="The same seed and effort give the same output. Default: 0.",
        ),
        click.Option(
            ["destination", "-o", "--output"],
            metavar="PATH",
            default="-",
            help="A file, or for games a folder. Default: standard output.",
        ),
        click.Option(["--format"], type=click.Choice(formats), help=f"Default: {formats[0]}."),
        *(usage.option(name) for name in GAME_OPTIONS if name not in ("seed", "solve")),
    ]
    main.add_command(
        click.Command(task.__name__, callback=run, params=parameters, help=help, short_help=help)
    )


def _usual_effort(task: str) -> str:
    efforts = USUAL_EFFORTS[task]
    return f"{', '.join(map(str, efforts))} at depths 1 to {len(efforts)}" if any(efforts) else "0"


def _check_ending(destination: str, ending: str, format: str) -> None:
    if ending in ("svg", "png", "gif", "pdf", "html", "json", "csv") and ending != format:
        advice = "" if ending in ("json", "csv") else "; to draw it, pipe it to: generate - -o FILE"
        raise InputError(f"{destination} is named as {ending}, but this is {format}{advice}")


def _saying_if_it_compiles() -> AbstractContextManager[None]:
    from ..analysis.engine import on_compiling

    return on_compiling(partial(click.echo, f"{_NAME}: compiling the search, once only", err=True))


def _count(name: str, default: int | None, help: str, most: int = 10**9) -> click.Option:
    return click.Option(
        [name], type=click.IntRange(1, most), default=default, metavar="N", help=help
    )


_add(tasks.moves, "Every legal move's value, as heat on the position.", ("game", "json"))
_add(
    tasks.review, "The game with values, ? and ??, and better moves as side lines.", ("game", "csv")
)
_add(
    tasks.puzzles,
    "Wins with exactly one first move, from these games or from new ones.",
    ("game",),
    _count("--count", 12, "How many. Default: 12.", 10_000),
    _count("--win-in", 2, "The winner's own moves. Default: 2.", LONGEST_WIN),
)
_add(
    tasks.play,
    "Games that the search plays against itself, from the start or from INPUT.",
    ("game",),
    _count("--games", 1, "How many. Default: 1.", 100_000),
)
_add(
    tasks.stats,
    "Results, lengths and escalations, of these games or of new ones.",
    ("txt", "json", "csv"),
    _count("--games", None, "Play so many new games, from the start or from INPUT."),
)
