"""Games that the search plays against itself."""

from collections.abc import Generator, Iterator
from contextlib import closing
from itertools import islice
from typing import TYPE_CHECKING

from .. import limits
from ..errors import warn
from ..rules import Game, Position
from ..study import Study
from ..system.progress import Progress
from .efforts import effort_to_play_on
from .inputs import one_game
from .threads import each_answer

if TYPE_CHECKING:
    from .engine import Stop


def play(
    start: Study | Game | Position,
    games: int = 1,
    *,
    effort: int | None = None,
    seed: int = 0,
    progress: Progress = iter,
) -> Iterator[Game]:
    """Yield so many ``games`` that the search plays against itself, from ``start`` to their end.

    Each begins with the moves of ``start``, which for a study are those of the line that it draws.
    A game that would have more moves than a file may hold is cut short, with a warning.
    """
    opening = one_game(start)
    position = opening.position
    effort = effort_to_play_on("play", position, effort)

    def played(number: int, stop: "Stop") -> Game:
        from .engine import self_play

        cells = self_play(position, effort, seed, number, stop)
        return opening.continued(islice(cells, max(0, limits.MOVES - opening.move_count)))

    return _warning_of_cuts(each_answer(played, range(games), progress))


def _warning_of_cuts(games: Generator[Game, None, None]) -> Iterator[Game]:
    """Yield the ``games``, with a warning for each that was cut short."""
    with closing(games):
        for number, game in enumerate(games, start=1):
            if not game.result:
                warn(
                    f"game {number} stops unfinished at {limits.MOVES:,} moves, the most that a"
                    " game may have; stats plays longer ones to their end"
                )
            yield game
