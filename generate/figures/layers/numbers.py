"""Move numbers. Each lies wholly in its own cell, so that it cannot be taken for another's.

A large cell has its number on a tag beside the mark. In a small one the number takes the mark's
place, on a square for X or a disc for O.
"""

from collections.abc import Mapping

from ...rules import Player
from ...scene.keyframes import AppearingShapes, Group
from ...scene.shapes import Rect, Shape, Style
from ...scene.text_layout import centred, text_width
from ..signs import has_room_for_a_tag, plate_of, tag_height
from ..theme import Theme
from ..timeline import TimedTurns
from ..viewport import PLACE_SHARE, WHOLE, Box, Viewport

_TAG_INSET = 0.04  # from the cell's edges, as a share of the cell
_TAG_TYPE, _TAG_PADDING, _TAG_ROUNDING, _TAG_RIM = 0.86, 0.2, 0.25, 0.07  # as shares of its height
_PLATE_TYPE, _PLATE_ROOM, _PLATE_RIM = 0.88, 0.8, 0.07  # as shares of its side
_DIGITS_SPARE = 1.12  # The digits of the usual fonts are up to this much wider than ours.
_SMALLEST_PLATE = WHOLE.size * PLACE_SHARE**3
_MOST_OVERSIZED = 40  # Plates that are larger than their cells would soon hide the board.


def numbers(view: Viewport, theme: Theme, labels: Mapping[int, int], turns: TimedTurns) -> Group:
    """Draw a number for each move that has one in ``labels``, which is by the moves' own numbers.

    ``turns`` pairs each move with the time, in seconds, at which its mark appears.
    """
    numbered = [
        (time, turn, box)
        for time, turn in turns
        if turn.number in labels and (box := view.within_view(turn.cell))
    ]
    if view.cell_size < _SMALLEST_PLATE:
        latest, factor = numbered[-_MOST_OVERSIZED:], _SMALLEST_PLATE / view.cell_size
        numbered = [(time, turn, box.scaled(factor)) for time, turn, box in latest]
    draw = tag if has_room_for_a_tag(view.cell_size, theme) else plate
    drawn = [
        [(time, shape) for shape in draw(theme, box, turn.player, str(labels[turn.number]))]
        for time, turn, box in numbered
    ]
    return Group("numbers", tuple(map(AppearingShapes, zip(*drawn, strict=True))))


def tag(theme: Theme, cell: Box, player: Player, label: str) -> tuple[Shape, Shape]:
    """Draw a move's number in the lower right corner of its ``cell``: a ground, then the text."""
    height = tag_height(cell, theme)
    size = height * _TAG_TYPE
    width = round(max(height, _width(label) * size + height * _TAG_PADDING), 2)
    right, bottom = (start + cell.size * (1 - _TAG_INSET) for start in cell[:2])
    left, top = round(right - width, 2), round(bottom - height, 2)
    style = Style(theme[player], theme["paper"], height * _TAG_RIM)
    text = centred(label, left + width / 2, top + height / 2, size, theme["paper"], bold=True)
    return Rect(left, top, width, height, style, round(height * _TAG_ROUNDING, 2)), text


def plate(theme: Theme, cell: Box, player: Player, label: str) -> tuple[Shape, Shape]:
    """Draw a move's number over all its ``cell``: a square for X or a disc for O, then the text.

    If both players have one colour, O's disc is a ring.
    """
    paint, ink, rim = theme[player], theme["paper"], cell.size * _PLATE_RIM
    style = Style(paint, ink, rim)  # The rim parts it from a plate in the next cell.
    if player == "O" and paint == theme["x"]:
        style, ink = Style(ink, paint, rim), paint
    size = cell.size * min(_PLATE_TYPE, _PLATE_ROOM / _width(label))
    return plate_of(player, cell, style), centred(label, *cell.centre, size, ink, bold=True)


def _width(label: str) -> float:
    return text_width(label, bold=True) * _DIGITS_SPARE
