"""The X and O marks in their cells."""

from ...rules import Address
from ...scene.keyframes import Arrivals, Group
from ...scene.shapes import Shape
from ..annotations import Annotations
from ..contents import Contents
from ..look import Look
from ..signs import dot, mark_box, sign
from ..viewport import FINDABLE, Viewport


def marks(view: Viewport, look: Look, annotations: Annotations, contents: Contents) -> Group:
    entries = []
    if view.cell_size >= view.pixel:
        # Small marks are drawn larger and bolder for their cells.
        scale, weight = (1, 0.1) if view.cell_size > FINDABLE else (1.15, 0.13)
        for mark in contents.marks:
            if box := mark_box(view, annotations, mark):
                paint = look[mark.player]
                entries.append(
                    (mark.time, sign(mark.player, box.scaled(scale), paint, weight=weight))
                )
    return Group("marks", (Arrivals(tuple(entries)),))


def specks(view: Viewport, look: Look, contents: Contents) -> Group:
    """Where marks are under a pixel, one dot for each smallest drawn place that holds any."""
    dots: dict[Address, tuple[float, Shape]] = {}
    if view.cell_size < view.pixel:
        length = len(view.focus) + view.drawn_levels
        for mark in contents.marks:
            place = mark.cell[:length]
            if place not in dots and (box := view.within_view(place)):
                dots[place] = mark.time, dot(look, box, mark.player)
    return Group("specks", (Arrivals(tuple(dots.values())),))
