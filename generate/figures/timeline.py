"""When things happen in a figure."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..rules import Turn
from ..scene.scene import Hold

TimedTurns = Sequence[tuple[float, Turn]]


class Timeline(NamedTuple):
    newest: TimedTurns
    """The moves that take their turn as the newest, with the time of each."""
    holds: tuple[Hold, ...]
    still: int
    """Which hold stands for the whole when nothing may move."""
    beat: float = 0
    """The seconds from one move to the next, if they come evenly."""

    def arrivals(self, turns: Sequence[Turn]) -> Iterator[tuple[float, Turn]]:
        """Each of a game's ``turns``, with the time at which its mark appears."""
        yield from ((0.0, turn) for turn in turns[: len(turns) - len(self.newest)])
        yield from self.newest
