"""The small drawings: X, O, a drawn board's sign, a frame, a highlight, a tile."""

from ..scene.shapes import Paint, Path, Rect, Step, Style, circle
from .look import Look, Tone
from .viewport import Box

MARK_WEIGHT = 0.11
"""The width of a mark's strokes, as a share of its cell."""

_REACH = {"X": 0.23, "O": 0.26, "draw": 0.2}  # from a sign's centre, as a share of its place
_CORNER = 0.06  # as a share of a tile's side
_SMALLEST_FRAME, _FRAME_GAP = 1.6, 0.9
_BRACKET_WIDTH = 0.55


def sign(
    result: str, box: Box, paint: Paint, *, weight: float = MARK_WEIGHT, opacity: float = 1
) -> Path:
    """An X, an O, or an equals sign for a draw. ``weight`` is the stroke's share of ``box``."""
    x, y = (snapped(value, box) for value in box.centre)
    reach = snapped(box.size * _REACH[result], box)
    side = 2 * reach
    steps: tuple[Step, ...]
    if result == "O":
        steps = circle(x, y, reach)
    elif result == "X":
        steps = (("M", (x - reach, y - reach)), ("l", (side, side)))
        steps += (("m", (0, -side)), ("l", (-side, side)))
    else:
        steps = (("M", (x - reach, y - reach / 2)), ("h", (side,)))
        steps += (("m", (0, reach)), ("h", (-side,)))
    width = box.size * weight
    return Path(steps, Style(stroke=paint, width=width, stroke_opacity=opacity, rounded=True))


def snapped(value: float, box: Box) -> float:
    """``value``, rounded as far as the size of ``box`` allows.

    A long game is mostly these numbers, and shapes that they make alike can share one track.
    """
    return round(value, 2 if box.size > 0.3 else 3)


def frame_reach(box: Box) -> float:
    """From the centre of a place that is too small to find, to the frame that shows where it is."""
    return round(max(_SMALLEST_FRAME, box.size * 0.375 + _FRAME_GAP), 2)


def frame(box: Box, style: Style) -> Rect:
    """A square round a small place, and clear of it. A circle would be taken for an O."""
    (x, y), reach = (round(value, 2) for value in box.centre), frame_reach(box)
    return Rect(x - reach, y - reach, 2 * reach, 2 * reach, style)


def brackets(box: Box, paint: Paint) -> Path:
    """Only the corners of that frame, as in a viewfinder."""
    x, y, side = frame(box, Style())[:3]
    arm = round(side * 0.3, 2)
    steps: list[Step] = []
    for across, down in ((1, 1), (-1, 1), (1, -1), (-1, -1)):
        corner = x + side * (across < 0), y + side * (down < 0)
        steps += [("M", (corner[0] + across * arm, corner[1])), ("h", (-across * arm,))]
        steps.append(("v", (down * arm,)))
    return Path(tuple(steps), Style(stroke=paint, width=_BRACKET_WIDTH))


def highlight(box: Box, tone: Tone) -> Rect:
    return box.square(tone.style(box.size * 0.75))


def rounded(square: Rect) -> Rect:
    return square._replace(corner=square.width * _CORNER)


def tile(box: Box, style: Style) -> Rect:
    """A rounded square over a board, in few digits."""
    x, y, side, _, _, corner = rounded(box.square(style))
    x, y, side, corner = (snapped(value, box) for value in (x, y, side, corner))
    return Rect(x, y, side, side, style, corner)


def dot(look: Look, box: Box, result: str) -> Path:
    x, y = box.centre
    side = snapped(box.size * 0.75, box)
    steps = (("M", (snapped(x - side / 2, box), snapped(y, box))), ("h", (side,)))
    return Path(steps, Style(stroke=look[result], width=side))
