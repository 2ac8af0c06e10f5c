"""The small drawings: X, O, a drawn board's sign, a winning line, a ring, a highlight."""

from ..rules import Settled, Spot, is_inside
from ..scene.shapes import Paint, Path, Rect, Step, Style, circle
from .annotations import Annotations
from .contents import Mark
from .look import Look, Tone
from .viewport import Box, Viewport

RING = 2.5
"""The radius of a ring round something too small to find."""
DETAILED = 5
"""A settled board of fewer pixels than this is just a patch of its winner's colour."""
_ROOMY = 20  # a cell this wide has room for a number beside a mark of full size


def sign(result: str, box: Box, paint: Paint, *, weight: float = 0.1, opacity: float = 1) -> Path:
    """An X, an O, or an equals sign for a draw. ``weight`` is the stroke's share of ``box``."""
    # Long games are mostly these numbers. A hundredth is under a tenth of a pixel.
    digits = 2 if box.size > 0.3 else 3
    x, y = (round(value, digits) for value in box.centre)
    reach = round(box.size * (0.26 if result == "O" else 0.23), digits)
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


def winning_line(board: Box, ends: tuple[Spot, Spot], paint: Paint) -> Path:
    (x1, y1), (x2, y2) = (board.inner([end]).centre for end in ends)
    dx, dy = x2 - x1, y2 - y1
    start = round(x1 - dx * 0.18, 2), round(y1 - dy * 0.18, 2)
    steps = (("M", start), ("l", (round(dx * 1.36, 2), round(dy * 1.36, 2))))
    width = min(board.size / 36, 1.2)
    return Path(steps, Style(stroke=paint, width=width, rounded=True))


def ring_radius(box: Box) -> float:
    return max(RING, box.size * 0.55)


def ring(box: Box, paint: Paint) -> Path:
    x, y = (round(value, 2) for value in box.centre)
    return Path(circle(x, y, ring_radius(box)), Style(stroke=paint, width=0.45))


def highlight(box: Box, tone: Tone) -> Rect:
    return box.square(tone.style(box.size * 0.75))


def board_lines(board: Box, paint: Paint, width: float) -> Path:
    """One board's own four lines."""
    unit = board.size / 8
    strides: list[Step] = [("v", (6,)), ("m", (2, -6)), ("v", (6,))]
    strides += [("m", (-4, -4)), ("h", (6,)), ("m", (-6, 2)), ("h", (6,))]
    steps = tuple((command, tuple(unit * n for n in eighths)) for command, eighths in strides)
    start = ("M", (board.x + 3 * unit, board.y + unit))
    return Path((start, *steps), Style(stroke=paint, width=width, rounded=True))


def line_width(level: int) -> float:
    return min(0.4**level, 100 * 0.25**level / 24)


def mark_box(view: Viewport, annotations: Annotations, mark: Mark) -> Box | None:
    """The room that a mark has: its cell, less what a number in the corner takes."""
    box = view.within_view(mark.cell)
    if box and annotations.numbers(mark.number) and view.levels <= 2 and box.size < _ROOMY:
        return Box(box.x + box.size * 0.03, box.y + box.size * 0.02, box.size * 0.72)
    return box


def cover(view: Viewport, look: Look, closed: Settled) -> Rect | None:
    """The tint of a closed board that is in view, or around it. The whole board has none."""
    board, focus = closed.board, view.focus
    box = view.locate(board) if is_inside(board, focus) or is_inside(focus, board) else None
    if not board or box is None or box.size < DETAILED * view.pixel:
        return None
    return patch(box, Style(fill=look[f"{closed.result}-board"]))


def dot(look: Look, box: Box, result: str) -> Path:
    x, y = box.centre
    side = round(box.size * 0.75, 2)
    steps = (("M", (round(x - side / 2, 2), round(y, 2))), ("h", (side,)))
    return Path(steps, Style(stroke=look[result], width=side))


def patch(box: Box, style: Style) -> Rect:
    x, y, side, _, _ = box.square(style)
    return Rect(round(x, 2), round(y, 2), round(side, 2), round(side, 2), style)
