"""A scene as an SVG document. This is the only module that imports svgwrite.

The base attributes are the complete still. Whatever moves is written a second time, hidden, and
SMIL swaps the two; so stripping SMIL, ignoring it, or asking for reduced motion leaves the still.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from itertools import groupby
from typing import Any

import svgwrite
from lxml import etree
from svgwrite.etree import CDATA_TAG

from ...scene.keyframes import Actor, Arrivals, Group, Node, sample
from ...scene.scene import Scene
from ...scene.shapes import Paint, Rect, Shape, Style, Text
from .. import game as game_file
from ..registry import Job
from . import smil
from .attributes import Attributes, geometry, number, numbers, presentation
from .runs import Run, runs

# Typst passes over a generic family, so the usual sans-serif fonts of Linux are named too.
FONTS = "Helvetica,Arial,Liberation Sans,DejaVu Sans,sans-serif"
DRIVEN = "ttt-driven"
"""The class with which a page takes charge of the motion itself, reduced or not."""

_NAMESPACE = "http://www.w3.org/2000/svg"
_STILL, _MOVING = "ttt-still", "ttt-moving"
_LONG = 1_000  # moves, from which repainting them costs more than a few bytes do

Element = Any  # svgwrite has no type annotations


def write(job: Job) -> str:
    return to_svg(job.draw(), game_file.write(job))


def to_svg(scene: Scene, game: str = "") -> str:
    """The document, in ASCII, carrying the text of a ``game`` file in its metadata."""
    root = etree.Element("svg", nsmap={None: _NAMESPACE})
    _copy(_Document(scene, game).build().get_xml(), root)
    # These hold the user's text. lxml keeps every character of it, carriage returns included.
    texts = (("title", scene.title), ("desc", scene.description), ("metadata", game))
    for index, (name, text) in enumerate(texts):
        element = etree.SubElement(root, name)
        element.text = text
        root.insert(index, element)
    etree.indent(root, space=" ")
    # In Markdown, an empty line would end the block of HTML that a pasted figure is.
    return (
        re.sub(r"\n(?=[ \t]*\n)", "&#10;", etree.tostring(root, encoding="ascii").decode()) + "\n"
    )


def _copy(source: Element, target: etree._Element) -> None:
    """Hand svgwrite's tree over to lxml, which writes it readably and in ASCII."""
    target.attrib.update(source.attrib)
    target.text = source.text
    for child in source:
        if child.tag == CDATA_TAG:  # This is how svgwrite holds the text of a style sheet.
            target.text = child.text
        elif child.tag != "defs" or len(child):
            _copy(child, etree.SubElement(target, child.tag))


class _Document:
    def __init__(self, scene: Scene, game: str) -> None:
        self._scene = scene
        self._clock = smil.Clock(scene)
        self._factory = svgwrite.Drawing(debug=False)
        # The game text fixes all but the presentation, which a format can change.
        identity = f"{game}{scene.size}{scene.duration}".encode()
        self._id = f"ttt-{blake2b(identity, digest_size=4).hexdigest()}"
        self._clips: dict[Rect, str] = {}
        self._dark: dict[tuple[str, Paint], str] = {}

    def build(self) -> Element:
        scene = self._scene
        width, height = scene.size
        root = self._element(
            "svg",
            {
                "id": self._id,
                "viewBox": numbers(scene.bounds[:4]),
                "width": str(width),
                "height": str(height),
                "role": "img",
                "font-family": FONTS,
            },
        )
        backdrop = [scene.bounds._replace(style=Style(scene.background))] * bool(scene.background)
        body = list(self._nodes([*backdrop, *scene.nodes]))
        for rect, name in self._clips.items():
            root.defs.add(
                self._element("clipPath", {"id": name}, [self._shape(rect, styled=False)])
            )
        if rules := self._css():
            root.defs.add(self._factory.style(rules))
        root.elements += body
        return root

    def _css(self) -> str:
        rules = []
        if self._scene.moves:
            figure = f"#{self._id}:not(.{DRIVEN})"
            rules.append(
                "@media (prefers-reduced-motion:reduce){"
                f"{figure} .{_STILL}{{display:inline!important}}"
                f"{figure} .{_MOVING}{{display:none!important}}}}"
            )
        if self._dark:
            swaps = "".join(
                f"#{self._id} .{name}{{{attribute}:{paint.dark}}}"
                for (attribute, paint), name in self._dark.items()
            )
            rules.append(f"@media (prefers-color-scheme:dark){{{swaps}}}")
        return "\n".join(rules)

    def _nodes(self, nodes: Iterable[Node]) -> Iterator[Element]:
        for is_cast, some in groupby(nodes, key=lambda n: isinstance(n, Actor) and n.moves):
            if is_cast:
                yield from self._actors([node for node in some if isinstance(node, Actor)])
            else:
                yield from (element for node in some for element in self._node(node))

    def _node(self, node: Node) -> Iterator[Element]:
        if isinstance(node, Group):
            yield from self._group(node)
        elif isinstance(node, Arrivals):
            yield from self._pile(node)
        elif isinstance(node, Actor):
            yield from map(self._shape, node.at(0))
        else:
            yield self._shape(node)

    def _group(self, group: Group) -> Iterator[Element]:
        attributes = {"class": f"ttt-{group.name}"}
        transforms = [f"translate({numbers(group.offset)})"] * any(group.offset)
        transforms += [f"scale({number(group.scale, 12)})"] * (group.scale != 1)
        if transforms:
            attributes["transform"] = " ".join(transforms)
        if group.clip:
            name = self._clips.setdefault(group.clip, f"{self._id}-{len(self._clips)}")
            attributes["clip-path"] = f"url(#{name})"
        if children := list(self._nodes(group.nodes)):
            yield self._element("g", attributes, children)

    def _actors(self, actors: list[Actor]) -> Iterator[Element]:
        if still := list(self._nodes(sample(actors, self._scene.still_time))):
            yield self._element("g", {"class": _STILL}, [self._track(smil.display()), *still])
        yield self._moving(self._lane(lane) for actor in actors for lane in smil.lanes(actor))

    def _pile(self, pile: Arrivals) -> Iterator[Element]:
        yield from map(self._shape, pile.at(0))
        # A short game is smallest with runs for each style. A long one plays best with few runs.
        is_long = len(self._scene.holds) > _LONG
        batches: dict[Style | None, list[tuple[float, Shape]]] = defaultdict(list)
        for time, shape in pile.entries:
            if time > 0:
                batches[None if is_long else shape.style].append((time, shape))
        for shared, entries in batches.items():
            finished, stand_ins = runs(entries, by_area=is_long)
            children = [self._run(run, styled=is_long) for run in finished]
            if stand_ins:
                children.append(self._moving(self._lane(s, styled=is_long) for s in stand_ins))
            yield self._element("g", self._style(shared) if shared else {}, children)

    def _run(self, run: Run, *, styled: bool) -> Element:
        styles: dict[Style, list[Element]] = defaultdict(list)
        for shape in run.shapes:
            styles[shape.style].append(self._shape(shape, styled=False))
        if styled:
            parts = [self._element("g", self._style(s), inside) for s, inside in styles.items()]
            element = self._element("g", {}, parts)
        else:
            [[element]] = styles.values()
        element["class"] = _STILL
        element.elements.append(self._track(run.switch))
        return element

    def _moving(self, elements: Iterable[Element]) -> Element:
        switch = self._track(smil.display((0, True)))
        return self._element("g", {"class": _MOVING, "display": "none"}, [switch, *elements])

    def _lane(self, lane: smil.Lane, *, styled: bool = True) -> Element:
        element = self._shape(lane.shape, styled=styled)
        element.elements += map(self._track, lane.tracks)
        return element

    def _track(self, track: smil.Track) -> Element:
        timing = self._clock.attributes(track)
        if track.attribute not in smil.TRANSFORMS:
            return self._element("animate", {"attributeName": track.attribute} | timing)
        element = self._factory.animateTransform(track.attribute, "transform")
        element.attribs.update(timing | ({"additive": "sum"} if track.attribute == "scale" else {}))
        return element

    def _shape(self, shape: Shape, *, styled: bool = True) -> Element:
        attributes = geometry(shape) | (self._style(shape.style) if styled else {})
        if isinstance(shape, Rect):
            return self._element("rect", attributes)
        if isinstance(shape, Text) and shape.style.stroke:
            # Not every renderer knows paint-order, so the letters are drawn again over their halo.
            halo, letters = (self._factory.text(shape.text) for _ in range(2))
            letters["stroke"] = "none"
            for text in (halo, letters):
                text.attribs.update(x=attributes["x"], y=attributes["y"])
            del attributes["x"], attributes["y"]
            return self._element("g", attributes, [halo, letters])
        if isinstance(shape, Text):
            element = self._factory.text(shape.text)
        else:
            element = self._factory.path(attributes.pop("d"))
        element.attribs.update(attributes)
        return element

    def _style(self, style: Style) -> Attributes:
        classes = [
            self._dark.setdefault((attribute, paint), f"ttt-c{len(self._dark)}")
            for attribute, paint in (("fill", style.fill), ("stroke", style.stroke))
            if paint and paint.dark
        ]
        return presentation(style) | ({"class": " ".join(classes)} if classes else {})

    def _element(self, tag: str, attributes: Attributes, inside: Iterable[Element] = ()) -> Element:
        element = getattr(self._factory, tag)()
        element.attribs.update(attributes)
        element.elements += inside
        return element
