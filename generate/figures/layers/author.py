"""The author's own highlights and arrows."""

from ...phrases import Phrasebook
from ...scene.keyframes import Group, Node
from ...scene.shapes import Shape, Style
from ..annotations import Annotations
from ..arrows import arrow, route
from ..look import WASH, Look
from ..signs import brackets
from ..viewport import FINDABLE, Viewport


def highlights(view: Viewport, look: Look, annotations: Annotations) -> tuple[Group, Group]:
    """Their washes, which go beneath the marks, and their outlines, which go above."""
    washes: list[Node] = []
    outlines: list[Node] = []
    for address, color in sorted(annotations.highlights, key=lambda each: len(each.address)):
        if box := view.locate(address):
            tone = look.tone("highlight", color)
            washes.append(box.square(Style(tone.fill, fill_opacity=WASH)))
            outlines.append(box.square(Style(None, tone.outline, min(0.5, box.size / 9))))
            outlines += [brackets(box, tone.outline)] if box.size < FINDABLE else []
    return Group("washes", tuple(washes)), Group("outlines", tuple(outlines))


def arrows(view: Viewport, look: Look, annotations: Annotations, words: Phrasebook) -> Group:
    shapes: list[Shape] = []
    for each in annotations.arrows:
        if way := route(view, each.tail, each.head):
            shapes += arrow(way, look["arrow"], look, words)
    return Group("arrows", tuple(shapes))
