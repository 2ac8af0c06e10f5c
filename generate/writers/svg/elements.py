"""A scene's nodes as SVG elements. This is the only module that uses svgwrite.

The base attributes are the complete still. Whatever moves is written a second time, hidden, and
SMIL swaps the two; so stripping SMIL, ignoring it, or asking for reduced motion leaves the still.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

import svgwrite

from ...scene.keyframes import Actor, Arrivals, Group, Node, Slides, sample
from ...scene.scene import Scene
from ...scene.shapes import Paint, Rect, Shape, Style, Text
from . import smil
from .attributes import Attributes, geometry, number, numbers, pose_attributes, presentation
from .groups import STRIDE, filmstrip, motion_tracks
from .lanes import Lane, lanes
from .runs import Run, runs

# Typst passes over a generic family, so the usual sans-serif fonts of Linux are named too.
FONTS = "Helvetica,Arial,Liberation Sans,DejaVu Sans,sans-serif"
DRIVEN = "ttt-driven"
"""The class with which a page takes charge of the motion itself, reduced or not."""
UNNAMED = "ttt-unnamed"
"""This stands for the figure's id, which can only be worked out from the finished document."""

_STILL, _MOVING = "ttt-still", "ttt-moving"
_LONG = 1_000  # moves, from which repainting them costs more than a few bytes do

Element = Any  # svgwrite has no type annotations


class Builder:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._clock = smil.Clock(scene)
        self._factory = svgwrite.Drawing(debug=False)
        self._clips: dict[Rect, str] = {}
        self._dark: dict[tuple[str, Paint], str] = {}

    def build(self) -> Element:
        scene = self._scene
        width, height = scene.size
        root = self._element(
            "svg",
            {
                "id": UNNAMED,
                "viewBox": numbers(scene.bounds[:4]),
                "width": str(width),
                "height": str(height),
                "role": "img",
                "font-family": FONTS,
            },
        )
        backdrop = [scene.bounds._replace(style=Style(scene.background))] * bool(scene.background)
        body = list(self._still_and_moving([*backdrop, *scene.nodes]))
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
            figure = f"#{UNNAMED}:not(.{DRIVEN})"
            rules.append(
                "@media (prefers-reduced-motion:reduce){"
                f"{figure} .{_STILL}{{display:inline!important}}"
                f"{figure} .{_MOVING}{{display:none!important}}}}"
            )
        if self._dark:
            swaps = "".join(
                f"#{UNNAMED} .{name}{{{attribute}:{paint.dark}}}"
                for (attribute, paint), name in self._dark.items()
            )
            rules.append(f"@media (prefers-color-scheme:dark){{{swaps}}}")
        return "\n".join(rules)

    def _still_and_moving(self, nodes: Iterable[Node]) -> Iterator[Element]:
        """``nodes``, with each run of those that move written twice."""
        for moves, group in groupby(nodes, key=_needs_a_still):
            some = list(group)
            if moves:
                if still := list(self._once(sample(some, self._scene.still_time))):
                    yield self._element("g", {"class": _STILL}, [self._set("none"), *still])
                if moving := list(self._once(some)):
                    yield self._moving(moving)
                continue
            for node in some:
                if isinstance(node, Group):
                    yield from self._group(node, self._still_and_moving(node.nodes))
                elif isinstance(node, Slides):
                    yield from self._still_and_moving(node.at(0))
                else:
                    yield from self._once([node])

    def _once(self, nodes: Iterable[Node]) -> Iterator[Element]:
        """``nodes`` with all their tracks, and no still to stand in for them."""
        for node in nodes:
            if isinstance(node, Shape):
                yield self._shape(node)
            elif isinstance(node, Group):
                yield from self._group(node, self._once(node.nodes))
            elif not node.moves:
                yield from self._once(node.at(0))
            elif isinstance(node, Actor):
                yield from map(self._lane, lanes(node))
            elif isinstance(node, Slides):
                yield from self._slides(node)
            else:
                yield from self._arrivals(node)

    def _group(self, group: Group, inside: Iterable[Element]) -> Iterator[Element]:
        if not (children := list(inside)):
            return
        attributes = {"class": f"ttt-{group.name}"} if group.name else {}
        if group.moves:
            children[:0] = map(self._track, motion_tracks(group.motion))
        else:
            attributes |= pose_attributes(group.pose_at(0))
            if "transform" in attributes and any(map(_has_tracks, children)):
                children.insert(0, self._guard())
        if group.clip:
            name = self._clips.setdefault(group.clip, f"{UNNAMED}-{len(self._clips)}")
            attributes["clip-path"] = f"url(#{name})"
        if attributes or group.moves:
            yield self._element("g", attributes, children)
        else:
            yield from children

    def _slides(self, slides: Slides) -> Iterator[Element]:
        strip = filmstrip(slides)
        track, pictures = self._track(strip.track), list(self._once(strip.nodes))
        if pictures and strip.counts_strides:
            track["additive"] = "sum"
            shrunk = {"transform": f"scale({number(1 / STRIDE)})"}
            inner = self._element("g", shrunk, [self._guard(), *pictures])
            yield self._element("g", {"transform": f"scale({STRIDE})"}, [track, inner])
        elif pictures:
            yield self._element("g", {}, [track, *pictures])

    def _arrivals(self, arrivals: Arrivals) -> Iterator[Element]:
        yield from map(self._shape, arrivals.at(0))
        # A short game is smallest with runs for each style. A long one plays best with few runs.
        is_long = len(self._scene.holds) > _LONG
        batches: dict[Style | None, list[tuple[float, Shape]]] = defaultdict(list)
        for time, shape in arrivals.entries:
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
        hidden = {"class": _MOVING, "display": "none"}
        return self._element("g", hidden, [self._set("inline"), *elements])

    def _set(self, display: str) -> Element:
        """This shows or hides its parent wherever SMIL runs, and costs nothing on later frames."""
        return self._element("set", {"attributeName": "display", "to": display})

    def _guard(self) -> Element:
        """An idle child, which keeps svgo from moving a group's transform into its other children.

        There it would be rounded away, or would be missed by their tracks.
        """
        return self._set("inline")

    def _lane(self, lane: Lane, *, styled: bool = True) -> Element:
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
        if isinstance(shape, Text):
            element = self._factory.text(shape.text)
        elif "d" in attributes:
            element = self._factory.path(attributes.pop("d"))
        else:
            element = self._factory.rect()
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


def _needs_a_still(node: Node) -> bool:
    """Arrivals need none: their finished runs are the still."""
    return isinstance(node, Actor | Slides | Group) and node.moves


def _has_tracks(element: Element) -> bool:
    return any(child.elementname.startswith("animate") for child in element.elements)
