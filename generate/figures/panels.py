"""``--steps``: each hold of an animation as a labelled panel, in reading order."""

import math
from collections.abc import Sequence

from ..scene.keyframes import Group, Node, sample
from ..scene.motion import Pose
from ..scene.scene import Hold
from ..scene.shapes import Rect, Style
from .lettering import centred, fitted
from .look import Look
from .viewport import FRAME

GAP = 3
_NARROWEST = 240  # pixels for one board; a picture of a given size wraps sooner to keep this


def count_columns(panels: int, pixels: int | None) -> int:
    """How many panels make a row."""
    columns = panels if panels <= 3 else min(6, math.ceil(math.sqrt(panels)))
    if pixels:
        columns = min(columns, pixels // _NARROWEST)
    return max(1, columns)


def row_width(columns: int) -> float:
    return columns * (FRAME.width + GAP) + GAP


def panels(
    look: Look, nodes: Sequence[Node], height: float, holds: Sequence[Hold], columns: int
) -> tuple[tuple[Node, ...], float]:
    """The panels of a picture ``height`` high, and the height of all their rows."""
    header = 2 * look.em
    border = Style(stroke=look["fine-grid"], width=0.3, stroke_opacity=0.35)
    outline = Rect(FRAME.x, FRAME.y - header, FRAME.width, height + header, border)
    laid_out = []
    for index, hold in enumerate(holds):
        row, column = divmod(index, columns)
        label = centred(hold.label, 50, FRAME.y - header * 0.42, look.em, look["text"], bold=True)
        inside = (*sample(nodes, hold.middle), outline, fitted(label, FRAME.width - 4))
        x, y = GAP + column * (FRAME.width + GAP), GAP + header + row * (outline.height + GAP)
        laid_out.append(Group("panel", inside, Pose(x, y)))
    return tuple(laid_out), math.ceil(len(holds) / columns) * (outline.height + GAP) + GAP
