"""The small drawings: X, O, a drawn board's sign, the newest mark, the frame, a band, a tile."""

from ..scene.shapes import Paint, Path, PathCommand, Rect, Style, circle, line
from .theme import Theme
from .viewport import LINED_REACH, LINED_SHARE, Box

MARK_WEIGHT = 0.13
"""The width of a mark's strokes, as a share of its cell."""
_REACH = {"X": 0.27, "O": 0.3, "draw": 0.24}  # from a sign's centre, as a share of its place
_CORNER = 1 / 18  # as a share of a tile's side
_REVERSED_SCALE, _REVERSED_WEIGHT, _REVERSED_CORNER = 0.8, 0.15, 0.08
_SMALLEST_TAGGED = 2.2  # ems
_TAG, _LARGEST_TAG = 0.46, 2  # a tag's height, as a share of its cell, and at most in ems
_ROOM_FOR_A_TAG = 0.6  # what a mark gives up for it, as a share of that height
_SMALLEST_COARSE_BOX = 0.3  # Coordinates in a box this small or smaller need a third decimal.
_SMALLEST_RING, _RING_GAP = 1.5, 0.6
_BAND_OPACITY = 0.3
_BAND_OVERHANG = 0.14  # past the centre of its last place, as a share of a place
_FRAME_GAP, _WIDEST_FRAME_GAP = 0.03, 0.35  # The first is a share of the board's place.
# As a share of a frame's side. A rounder corner would cut across the tiles inside a large frame.
# With one share for all sizes, an animation can scale a single shape.
_FRAME_CORNER = 1 / 45
_SMALL_FRAME, _SMALL_FRAME_WEIGHT = 10, 0.62  # a side, and the width's factor up to it


def sign(
    result: str, box: Box, paint: Paint, *, weight: float = MARK_WEIGHT, opacity: float = 1
) -> Path:
    """Draw an X, an O, or an equals sign for a draw, in ``box``.

    ``weight`` is the stroke's width as a fraction of the box's size.
    """
    x, y = (snapped(value, box) for value in box.centre)
    reach = snapped(box.size * _REACH[result], box)
    side = 2 * reach
    steps: tuple[PathCommand, ...]
    if result == "O":
        steps = circle(x, y, reach)
    elif result == "X":
        steps = (("M", (x - reach, y - reach)), ("l", (side, side)))
        steps += (("m", (0, -side)), ("l", (-side, side)))
    else:
        steps = (("M", (x - reach, y - reach / 2)), ("h", (side,)))
        steps += (("m", (0, reach)), ("h", (-side,)))
    width = box.size * weight
    return Path(steps, Style(stroke=paint, width=width, stroke_opacity=opacity, round_ends=True))


def snapped(value: float, box: Box) -> float:
    """Round ``value`` to as few decimals as the size of ``box`` allows.

    These numbers are most of a long game's file, and shapes that round alike can share one track.

    A track is one SVG animation element.
    """
    return round(value, 2 if box.size > _SMALLEST_COARSE_BOX else 3)


def ring_reach(box: Box) -> float:
    """Return the distance from the centre of the tiny place ``box`` to the `ring` round it."""
    return round(max(_SMALLEST_RING, box.size * LINED_REACH + _RING_GAP), 2)


def ring(box: Box, style: Style) -> Rect:
    """Draw a square round the tiny place ``box``, to show where it is.

    A circle would be taken for an O.
    """
    (x, y), reach = (round(value, 2) for value in box.centre), ring_reach(box)
    return Rect(x - reach, y - reach, 2 * reach, 2 * reach, style)


def reversed_mark(
    player: str, cell: Box, theme: Theme, seat: Box | None = None
) -> tuple[Rect, Path]:
    """Draw the mark that was just played, reversed out of a square that fills its ``cell``.

    ``seat`` is where the mark goes, if it does not have the whole cell.
    """
    x, y, side = (snapped(value, cell) for value in cell)
    corner = snapped(side * _REVERSED_CORNER, cell)
    square = Rect(x, y, side, side, Style(theme[f"{player}-last"]), corner)
    seat = seat or cell.scaled(_REVERSED_SCALE)
    return square, sign(player, seat, theme[f"{player}-on-last"], weight=_REVERSED_WEIGHT)


def plate_of(player: str, box: Box, style: Style) -> Rect | Path:
    """Draw the ground for a number that takes a mark's place: a square for X, or a disc for O."""
    x, y, side = (round(value, 2) for value in box)
    if player == "X":
        return Rect(x, y, side, side, style)
    return Path(circle(x + side / 2, y + side / 2, side / 2), style)


def has_room_for_a_tag(cell_size: float, theme: Theme) -> bool:
    """Return whether a cell can hold both a mark and a legible move number."""
    return cell_size >= _SMALLEST_TAGGED * theme.em


def tag_height(cell: Box, theme: Theme) -> float:
    return round(min(cell.size * _TAG, theme.em * _LARGEST_TAG), 2)


def beside_a_tag(cell: Box, theme: Theme) -> Box:
    """Return where a mark goes in a ``cell`` that has its move's number in the lower right."""
    return cell._replace(size=cell.size - tag_height(cell, theme) * _ROOM_FOR_A_TAG)


def frame(board: Box, theme: Theme) -> Rect:
    """Draw the thick line just outside ``board`` that marks it as the board to play in."""
    gap = min(_WIDEST_FRAME_GAP, board.size * _FRAME_GAP)
    return frame_at(*board.centre, max(_SMALLEST_RING, board.size * LINED_REACH + gap), theme)


def frame_at(x: float, y: float, reach: float, theme: Theme) -> Rect:
    side, tone = round(2 * reach, 2), theme.tone("region")
    width = tone.width * (1 if side > _SMALL_FRAME else _SMALL_FRAME_WEIGHT)
    left, top = round(x - side / 2, 2), round(y - side / 2, 2)
    style = Style(stroke=tone.outline, width=width)
    return Rect(left, top, side, side, style, side * _FRAME_CORNER)


def band(first: Box, last: Box, paint: Paint, weight: float) -> Path:
    """Draw a broad, translucent stroke from one place to another, as a winning line has.

    ``weight`` is its width, as a share of one place.
    """
    start, end = complex(*first.centre), complex(*last.centre)
    overhang = (end - start) / 2 * _BAND_OVERHANG
    ends = (start - overhang, end + overhang)
    steps = line(*(snapped(n, first) for each in ends for n in (each.real, each.imag)))
    width = snapped(first.size * weight, first)
    style = Style(stroke=paint, width=width, stroke_opacity=_BAND_OPACITY, round_ends=True)
    return Path(steps, style)


def rounded(square: Rect) -> Rect:
    return square._replace(corner=square.width * _CORNER)


def tile(box: Box, style: Style) -> Rect:
    """Draw a rounded square over ``box``, with its coordinates rounded to keep the file small."""
    x, y, side, _, _, corner = rounded(box.square(style))
    x, y, side, corner = (snapped(value, box) for value in (x, y, side, corner))
    return Rect(x, y, side, side, style, corner)


def dot(box: Box, paint: Paint) -> Path:
    """Draw a solid square, for a place too small to show a sign."""
    x, y = box.centre
    side = snapped(box.size * LINED_SHARE, box)
    steps = (("M", (snapped(x - side / 2, box), snapped(y, box))), ("h", (side,)))
    return Path(steps, Style(stroke=paint, width=side))
