"""The small drawings: X, O, a drawn board's sign, a winning line, a ring, a highlight."""

from ..rules import Spot
from ..shapes import Paint, Path, Rect, Step, Style, circle
from .geometry import Box
from .theme import Tone

RING = 2.5
"""The radius of a ring round something too small to find."""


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
