"""The X and O marks in their cells."""

from ...rules import Address
from ...scene.keyframes import Arrivals, Group
from ...scene.shapes import Shape
from ..contents import Contents
from ..look import Look
from ..signs import dot, sign
from ..viewport import Viewport


def marks(view: Viewport, look: Look, contents: Contents) -> Group:
    entries = []
    if view.cell_size >= view.pixel:
        for mark in contents.marks:
            if box := view.within_view(mark.cell):
                entries.append((mark.time, sign(mark.player, box, look[mark.player])))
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
