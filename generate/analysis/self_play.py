"""Games that the search plays against itself."""

from collections.abc import Generator, Iterator
from contextlib import closing
from typing import TYPE_CHECKING

from .. import limits
from ..errors import InputError, warn
from ..rules import Game, Position
from ..system.progress import Progress
from .efforts import effort_for
from .threads import each_answer

if TYPE_CHECKING:
    from .engine import Stop


def play(
    start: Game | Position,
    games: int = 1,
    *,
    effort: int | None = None,
    seed: int = 0,
    progress: Progress = iter,
) -> Iterator[Game]:
    """Yield so many ``games`` that the search plays against itself, from ``start`` to their end.

    A game that would have more moves than a file may hold is cut short, with a warning.
    """
    opening = start if isinstance(start, Game) else Game.from_position(start)
    position = opening.position
    effort = effort_for("play", position.depth, effort)
    check_unfinished(position)

    def played(number: int, stop: "Stop") -> Game:
        from .engine import self_play

        cells = self_play(position, effort, seed, number, stop)
        return opening.continued(cells[: limits.MOVES - opening.move_count])

    return _warning_of_cuts(each_answer(played, range(games), progress))


def _warning_of_cuts(games: Generator[Game, None, None]) -> Iterator[Game]:
    with closing(games):
        for number, game in enumerate(games, start=1):
            if not game.result:
                warn(
                    f"game {number} stops unfinished at {limits.MOVES:,} moves, the most that a"
                    " game may have; stats plays longer ones to their end"
                )
            yield game


def check_unfinished(position: Position) -> None:
    if position.result:
        raise InputError("the game is over, so nobody can play on; go back with --moves N")
