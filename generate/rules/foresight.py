"""What is sure to hold some moves from now, whatever those moves are."""

from collections.abc import Sequence
from functools import cache

from .address import SPOTS, Address
from .position import Position

_LINE = 3  # No board is won or drawn with fewer of its places settled than this.


def certain_stages(position: Position, stages: Sequence[Address]) -> int:
    """How many of the ``stages`` of the move that led to ``position`` are sure to bind.

    A later stage binds if no board on the way to its own has closed by then. This errs on the safe
    side: it counts the moves that a board needs, but not whether they can be played there.
    """
    marks, results = position.marks, position.boards
    touched = {place[:level] for place in (*marks, *results) for level in range(len(place) + 1)}

    @cache
    def moves_to_settle(place: Address) -> int:
        if place not in touched:
            return int(_LINE ** (position.depth - len(place)))
        if place in marks or place in results:
            return 0
        return sum(sorted(moves_to_settle((*place, spot)) for spot in SPOTS)[:_LINE])

    for stage, board in enumerate(stages[2:], start=2):
        moves_before = stage - 1
        if any(moves_to_settle(board[:level]) <= moves_before for level in range(len(board) + 1)):
            return stage
    return len(stages)
