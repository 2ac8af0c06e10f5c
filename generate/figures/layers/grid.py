"""The boards' lines, in a few hundred bytes a level.

A level's lines are long dashed strokes, each running through a whole column or row of boards.
Measured in eighths of that level's boards, every coordinate is a small whole number.
"""

from collections.abc import Iterator
from itertools import pairwise

from ...scene.keyframes import Group
from ...scene.shapes import Path, Step, Style
from ..look import Look
from ..signs import line_width
from ..viewport import Viewport

_TINT = 0.12


def grid(view: Viewport, look: Look) -> Group:
    """Lines for every level that is large enough to see; a tint stands for the rest."""
    levels = reversed(range(view.drawn_levels))
    return Group("grid", tuple(group for level in levels for group in _level(view, look, level)))


def _level(view: Viewport, look: Look, level: int) -> Iterator[Group]:
    unit = 12.5 * 0.25**level
    starts = [0]
    for _ in range(level):
        starts = [4 * start + 4 + 8 * column for start in starts for column in range(3)]
    first, length = starts[0] + 1, starts[-1] - starts[0] + 6
    # The three outermost columns are alike, so one of them gives the whole pattern.
    gaps = [b - a - 6 for a, b in pairwise(starts[: len(starts) // 3 + 1])]
    paint = look["grid" if level < 2 else "fine-grid"]
    style = Style(
        stroke=paint,
        width=line_width(level) / unit,
        dashes=tuple(n for gap in gaps for n in (6, gap)),
        rounded=level == 0,
    )

    def down(x: int) -> tuple[Step, ...]:
        return (("M", (x, first)), ("v", (length,)))

    def across(y: int) -> tuple[Step, ...]:
        return (("M", (first, y)), ("h", (length,)))

    offsets = [start + n for start in starts for n in (3, 5)]
    steps = tuple(step for way in (down, across) for offset in offsets for step in way(offset))
    if level + 1 == view.drawn_levels < view.levels:
        # The tint has a group of its own. Beside the lines, svgo would move the dashes that they
        # share to the group, then scale the paths and leave the dashes as they were.
        columns = tuple(step for start in starts for step in down(start + 4))
        tint = Path(columns, style._replace(width=6, stroke_opacity=_TINT, rounded=False))
        yield Group("tint", (tint,), scale=unit)
    yield Group(f"level-{level}", (Path(steps, style),), scale=unit)
