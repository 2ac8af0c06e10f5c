"""The author's own highlights and arrows.

A highlight has a dashed border, which nothing that the game itself draws has.
"""

from collections.abc import Iterator

from ...phrases import Phrasebook
from ...scene.colors import Color
from ...scene.shapes import Rect, Shape, Style
from ..annotations import AuthorMarks
from ..arrows import arrow, route
from ..signs import ring
from ..theme import Theme
from ..viewport import FINDABLE, Box, Viewport

_CELL_SCALE = 1.05  # A cell's highlight is a little larger, to go round its mark.
_WIDEST_BORDER, _BORDER = 0.9, 0.085  # The second is a share of the place.
_RIM = 0.22  # A darker line on each side of the border shows it on any ground.
_WIDEST_CORNER, _CORNER = 2.0, 0.2
_DASH_PERIOD, _DASH = 3.6, 0.45  # in widths of the border, and as a share of that period
_CORNER_SAVING = 0.377  # how much shorter a rounded corner is than a square one, per unit of it


def board_fills(view: Viewport, theme: Theme, marks: AuthorMarks) -> Iterator[Shape]:
    """Draw the fills of highlighted boards.

    They go beneath the region's shading, to keep it seen.
    """
    for square, color, is_cell in _squares(view, marks):
        if not is_cell:
            yield square._replace(style=Style(theme.tint(color, is_pale=True)))


def cell_fills(view: Viewport, theme: Theme, marks: AuthorMarks) -> Iterator[Shape]:
    """Draw the fills of highlighted cells.

    They are opaque, so the region's colour does not show.
    """
    for square, color, is_cell in _squares(view, marks):
        if is_cell:
            yield square._replace(style=Style(theme.tint(color, is_pale=False)))


def outlines(view: Viewport, theme: Theme, marks: AuthorMarks) -> Iterator[Shape]:
    """Draw the dashed border of each highlight. A tiny place gets a ring further out instead."""
    for address, color in marks.highlights:
        if box := view.locate(address):
            square = _square(box, is_cell=len(address) == view.depth)
            if box.size < FINDABLE:
                square = ring(box, Style())._replace(corner=1)
            width = min(_WIDEST_BORDER, max(box.size, 2 * FINDABLE) * _BORDER)
            tone = theme.tone("highlight", color)
            dashes = _dashes(square, width)
            for paint, own in ((tone.outline, width + _RIM), (tone.fill, width - _RIM / 2)):
                style = Style(stroke=paint, width=own, dashes=dashes, round_ends=True)
                yield square._replace(style=style)


def arrows(view: Viewport, theme: Theme, words: Phrasebook, marks: AuthorMarks) -> Iterator[Shape]:
    for tail, head, color in marks.arrows:
        if way := route(view, tail, head):
            tone = theme.tone("arrow", color)
            # A colour that would be lost on the paper gets its darker edge in place of a halo.
            halo = theme["paper"] if color is None or tone.outline == tone.fill else tone.outline
            yield from arrow(way, tone.fill, halo, theme, words)


def _dashes(square: Rect, width: float) -> tuple[float, float]:
    """Return the lengths of a dash and a gap that fit each side a whole number of times."""
    side = square.width - square.corner * _CORNER_SAVING
    period = side / max(1, round(side / (width * _DASH_PERIOD)))
    return period * _DASH, period * (1 - _DASH)


def _squares(view: Viewport, marks: AuthorMarks) -> Iterator[tuple[Rect, Color | None, bool]]:
    for address, color in sorted(marks.highlights, key=lambda each: len(each.address)):
        if box := view.locate(address):
            is_cell = len(address) == view.depth
            yield _square(box, is_cell=is_cell), color, is_cell


def _square(box: Box, *, is_cell: bool) -> Rect:
    square = box.scaled(_CELL_SCALE if is_cell else 1).square(Style())
    return square._replace(corner=min(_WIDEST_CORNER, square.width * _CORNER))
