"""The proportions of a board, and where each address lies.

The board in view is always the square from 0 to 100. Its nine places fill the middle of it, and
leave a narrow margin that parts it from its neighbours.
"""

from collections.abc import Iterable
from typing import NamedTuple

from ..rules import Address, Spot, common_start, is_inside
from ..scene.shapes import Rect, Style

PLACE_SHARE = 0.3
"""The width of a place, as a share of its board's."""
LINED_SHARE = 3 * PLACE_SHARE
"""How much of a board's side its places, its lines and a highlight cover."""
LINED_REACH = LINED_SHARE / 2
"""How far those extend from the board's centre, as a share of its side."""
MARGIN_SHARE = (1 - LINED_SHARE) / 2
FRAME = Rect(4, 4, 92, 92)
"""The visible part of the board in view. Most of its empty margin is left out."""
FRAME_WITH_COORDINATES = Rect(-1.5, -1.5, 103, 103)
FINDABLE = 2.0
"""A place smaller than this gets a ring round it, to show where it is."""
LEGIBLE_LEVELS = 3
"""With more levels than this in view, a mark is too small to read on a phone."""
_SMALLEST_DRAWN_PLACE = 2  # pixels
_MOST_DRAWN_LEVELS = 5
_REACH = 6  # levels above the focus within which coordinates stay exact in 32-bit floats


class Box(NamedTuple):
    """The square that a board or cell occupies, including its margin."""

    x: float
    y: float
    size: float

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.size / 2, self.y + self.size / 2

    def inner(self, address: Iterable[Spot]) -> "Box":
        """Return the box of the place at ``address``, relative to this board."""
        x, y, size = self
        for column, row in address:
            x, y, size = x + _offset(column) * size, y + _offset(row) * size, size * PLACE_SHARE
        return Box(x, y, size)

    def outer(self, spot: Spot) -> "Box":
        """Return the box of the board in which this box is the place at ``spot``."""
        size = self.size / PLACE_SHARE
        return Box(self.x - _offset(spot[0]) * size, self.y - _offset(spot[1]) * size, size)

    def scaled(self, factor: float) -> "Box":
        """Return this box scaled by ``factor`` about its centre."""
        shift = self.size * (1 - factor) / 2
        return Box(self.x + shift, self.y + shift, self.size * factor)

    def square(self, style: Style) -> Rect:
        """Return this box without its margin, which is what its lines or a highlight cover."""
        margin, side = self.size * MARGIN_SHARE, self.size * LINED_SHARE
        return Rect(self.x + margin, self.y + margin, side, side, style)


WHOLE = Box(0, 0, 100)


def _offset(index: int) -> float:
    """Return where a column or row starts, as a share of its board's width."""
    return MARGIN_SHARE + index * PLACE_SHARE


def frame_of(*, has_coordinates: bool) -> Rect:
    """Return what is visible of the board in view, with room for any coordinates round it."""
    return FRAME_WITH_COORDINATES if has_coordinates else FRAME


def locate(address: Address, focus: Address) -> Box | None:
    """Return the box of ``address`` when the board ``focus`` fills the view.

    The box is computed from the smallest board that holds both, so it is as exact at depth 100 as
    at depth 3. Return ``None`` for a place far outside the view, unless it contains the view.
    """
    shared = len(common_start(focus, address))
    if len(focus) - shared > _REACH:
        return locate(focus[:-_REACH], focus) if shared == len(address) else None
    box = WHOLE
    for spot in reversed(focus[shared:]):
        box = box.outer(spot)
    return box.inner(address[shared:])


class Viewport(NamedTuple):
    """Which board is in view, and how much of its detail can be seen."""

    depth: int
    focus: Address
    pixel: float
    """The size of one pixel, in the board's units."""

    @property
    def levels(self) -> int:
        """How many levels of boards the view holds."""
        return self.depth - len(self.focus)

    @property
    def cell_size(self) -> float:
        return WHOLE.size * PLACE_SHARE**self.levels

    @property
    def drawn_levels(self) -> int:
        """How many levels are large enough to be drawn."""
        sizes = (WHOLE.size * PLACE_SHARE**level for level in range(1, _MOST_DRAWN_LEVELS + 1))
        visible = sum(size >= _SMALLEST_DRAWN_PLACE * self.pixel for size in sizes)
        return min(self.levels, max(1, visible))

    def locate(self, address: Address) -> Box | None:
        """Return the box of ``address``, in view or not, or ``None`` if it is far outside."""
        return locate(address, self.focus)

    def within_view(self, address: Address) -> Box | None:
        """Return the box of ``address``, or ``None`` if it is not inside the board in view."""
        return self.locate(address) if is_inside(address, self.focus) else None
