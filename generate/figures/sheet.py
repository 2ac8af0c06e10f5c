"""What every layer of a figure needs to know, and what a subject hands to the layers."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..options import Options
from ..rules import Address, Game, Turn, is_inside
from ..scene import Hold, Node
from ..shapes import Paint
from .geometry import FRAME, Box, locate
from .theme import Theme, Tone

FINDABLE = 2.0
"""A place smaller than this gets a ring, to show where it is."""


class Sheet(NamedTuple):
    """One board's picture: the game, the look, and the room there is."""

    game: Game
    turns: Sequence[Turn]
    options: Options
    theme: Theme
    magnified: bool
    width: float
    pixel: float
    """The size of one pixel, in the board's units."""
    em: float
    """The size of running text."""

    @property
    def depth(self) -> int:
        return self.game.depth

    @property
    def middle(self) -> float:
        return FRAME.x + self.width / 2

    @property
    def levels(self) -> int:
        """How many levels of boards the view holds."""
        return self.depth - len(self.options.focus)

    @property
    def cell_size(self) -> float:
        return 100 * 0.25**self.levels

    @property
    def drawn_levels(self) -> int:
        """How many get lines: until places fall under 2 pixels, and 5 at most."""
        visible = sum(100 * 0.25**level >= 2 * self.pixel for level in range(1, 6))
        return max(1, min(self.levels, visible))

    def locate(self, address: Address) -> Box | None:
        """Where ``address`` is, even if that is outside the view."""
        return locate(address, self.options.focus)

    def within_view(self, address: Address) -> Box | None:
        return self.locate(address) if is_inside(address, self.options.focus) else None


class Row(NamedTuple):
    """An address as far as it is known, and whose move it is."""

    player: str
    spots: Address
    fills: Sequence[Paint]


class Lesson(NamedTuple):
    """What ``--explain`` shows from ``start``: one address slides into the next until ``end``."""

    start: float
    end: float
    before: Row
    after: Row
    sentence: str
    sending: Turn | None
    """The move whose arrow is drawn."""


class Story(NamedTuple):
    """A subject's part of a figure: when things happen, and its highlights."""

    newest: Sequence[tuple[float, Turn]]
    """The moves that take their turn as the newest, with the time of each. Others come at 0."""
    holds: tuple[Hold, ...]
    still: int
    lessons: Sequence[Lesson]
    cell_tone: Tone
    """The newest cell's, in the magnifier."""
    board_tone: Tone | None = None
    below_closed: tuple[Node, ...] = ()
    below_grid: tuple[Node, ...] = ()
    above_marks: tuple[Node, ...] = ()

    def arrivals(self, turns: Sequence[Turn]) -> Iterator[tuple[float, Turn]]:
        """Every one of ``turns``, with the time at which its mark appears."""
        yield from ((0.0, turn) for turn in turns[: len(turns) - len(self.newest)])
        yield from self.newest
