"""When things happen in a figure, and what its subject hands to the layers."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..rules import Address, Turn
from ..scene.keyframes import Node
from ..scene.scene import Hold
from ..scene.shapes import Paint
from .look import Tone

TimedTurns = Sequence[tuple[float, Turn]]


class Timeline(NamedTuple):
    newest: TimedTurns
    """The moves that take their turn as the newest, with the time of each."""
    holds: tuple[Hold, ...]
    still: int
    """Which hold stands for the whole when nothing may move."""

    def arrivals(self, turns: Sequence[Turn]) -> Iterator[tuple[float, Turn]]:
        """Each of a game's ``turns``, with the time at which its mark appears."""
        yield from ((0.0, turn) for turn in turns[: len(turns) - len(self.newest)])
        yield from self.newest


class AddressRow(NamedTuple):
    """An address as far as it is known, and whose move it is."""

    player: str
    spots: Address
    fills: Sequence[Paint]


class Explanation(NamedTuple):
    """What ``--explain`` shows from ``start``: one address slides into the next until ``end``."""

    start: float
    end: float
    before: AddressRow
    after: AddressRow
    sentence: str
    sending: Turn | None
    """The move whose arrow is drawn."""


class Staging(NamedTuple):
    """What a subject adds to the board: its highlights, and what explains them."""

    timeline: Timeline
    explanations: Sequence[Explanation]
    cell_tone: Tone
    """The colour of the newest cell in the magnifier."""
    board_tone: Tone | None = None
    below_closed: tuple[Node, ...] = ()
    below_grid: tuple[Node, ...] = ()
    above_marks: tuple[Node, ...] = ()
