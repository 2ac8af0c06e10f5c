"""``--steps``: each hold of an animation as a labelled panel, in reading order."""

import math
from collections.abc import Sequence

from ..scene.keyframes import Group, Node, sample
from ..scene.scene import Hold
from ..scene.shapes import Rect, Style
from .lettering import centred, text_width
from .look import Look
from .viewport import FRAME

GAP = 3
_NARROWEST = 240  # pixels for one board; a picture of a given size wraps sooner to keep this


def count_columns(panels: int, width: float, pixels: int | None) -> int:
    """How many panels, each ``width`` wide, make a row."""
    columns = panels if panels <= 3 else min(6, math.ceil(math.sqrt(panels)))
    if pixels:
        columns = min(columns, int(pixels / (_NARROWEST * width / FRAME.width)))
    return max(1, columns)


def row_width(columns: int, width: float) -> float:
    return columns * (width + GAP) + GAP


def panels(
    look: Look, nodes: Sequence[Node], height: float, holds: Sequence[Hold], columns: int
) -> tuple[tuple[Node, ...], float]:
    """The panels of a picture ``height`` high, and the height of all their rows."""
    header = 2 * look.em
    border = Style(stroke=look["fine-grid"], width=0.3, stroke_opacity=0.35)
    outline = Rect(FRAME.x, FRAME.y - header, look.width, height + header, border)
    laid_out = []
    for index, hold in enumerate(holds):
        row, column = divmod(index, columns)
        size = min(look.em, (look.width - 4) / text_width(hold.label) / 1.2)
        y = FRAME.y - header * 0.42
        label = centred(hold.label, look.middle, y, size, look["text"], bold=True)
        offset = GAP + column * (look.width + GAP), GAP + header + row * (outline.height + GAP)
        laid_out.append(Group("panel", (*sample(nodes, hold.middle), outline, label), offset))
    return tuple(laid_out), math.ceil(len(holds) / columns) * (outline.height + GAP) + GAP
