"""Keyframes as SMIL tracks: few, short, and all on one clock.

A browser pays on every frame for each animated attribute, so the aim is to have few of them.
"""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ...scene.keyframes import Actor, Key
from ...scene.scene import Scene
from ...scene.shapes import Path, Shape, Style, Text, blend, restyled
from .attributes import Attributes, amounts, geometry, number, numbers, significant
from .transforms import poses

TRANSFORMS = ("translate", "scale")
_OFFSTAGE = "999"

Timed = tuple[float, str]


class Track(NamedTuple):
    """The values that one attribute takes. ``translate`` and ``scale`` stand for ``transform``."""

    attribute: str
    points: Sequence[Timed]
    smooth: bool = False


class Lane(NamedTuple):
    """One element, and the tracks that animate it."""

    shape: Shape
    tracks: Sequence[Track]


class Clock:
    """Writes a track's timing. Every track has the same ``dur`` and none waits for another."""

    def __init__(self, scene: Scene) -> None:
        self._duration, self._loops = scene.duration, scene.loops
        shortest = min((hold.end - hold.start for hold in scene.holds), default=1)
        # A jump may come a little early. In steady motion, an error in time is one in place.
        tolerance = shortest / (20_000 if scene.glides() else 10)
        self._digits = max(1, math.ceil(math.log10(max(self._duration, shortest) / tolerance)))

    def attributes(self, track: Track) -> Attributes:
        points = list(track.points)
        if track.smooth:
            points = [(0, points[0][1])] * (points[0][0] > 0) + points
            points += [(self._duration, points[-1][1])] * (points[-1][0] < self._duration)
        # Unlike other numbers in SVG, a time must have a digit before its point.
        found = {"dur": f"{self._duration:.6f}".rstrip("0").removesuffix(".") + "s"}
        found |= {"repeatCount": "indefinite"} if self._loops else {"fill": "freeze"}
        found["values"] = ";".join(value for _, value in points)
        if len(points) > 1:
            found["keyTimes"] = ";".join(self._fraction(time) for time, _ in points)
        return found if track.smooth or len(points) == 1 else found | {"calcMode": "discrete"}

    def _fraction(self, time: float) -> str:
        scale = 10**self._digits
        return number(math.floor(time / self._duration * scale + 1e-4) / scale, self._digits)


def display(*changes: tuple[float, bool]) -> Track:
    """A track that shows and hides an element, which is hidden until told otherwise."""
    points = [(time, "inline" if shown else "none") for time, shown in changes]
    return Track("display", _changes([(0, "none"), *points]))


def lanes(actor: Actor) -> Iterator[Lane]:
    """An actor as elements: one for each text and colouring, since only numbers are animated."""
    parts: dict[Hashable, list[Key]] = defaultdict(list)
    last = None
    for key in actor.keys:
        look = key.shape and _look(key.shape)
        if last is not None and look != last:
            parts[last].append(Key(key.time, None))
        if look is not None:
            parts[look].append(key)
        last = look
    return map(lane, parts.values())


def _look(shape: Shape) -> Hashable:
    style = shape.style
    words = shape._replace(x=0, y=0, style=Style()) if isinstance(shape, Text) else None
    return words, style.fill, style.stroke, style.dashes, style.rounded


def lane(keys: Sequence[Key]) -> Lane:
    """The element for keys whose shapes differ only in numbers."""
    smooth = any(key.glide for key in keys)
    times, shapes = zip(*_stops(keys, smooth), strict=True)
    shape, states = _states(shapes)
    tracks = {}
    for name, first in states[0].items():
        points = [(time, state[name]) for time, state in zip(times, states, strict=True)]
        if name in TRANSFORMS or any(value != first for _, value in points):
            if smooth and name == "stroke-width" and "scale" in states[0]:
                points = list(_steady_width(times, shapes, [float(s["scale"]) for s in states]))
            points = _corners(points) if smooth else _changes([(0, first), *points])
            tracks[name] = Track(name, points, smooth)

    shown = display(*((key.time, key.shape is not None) for key in keys))
    if list(tracks) == ["translate"] and not smooth:  # one track can move it and hide it
        places = iter(state["translate"] for state in states)
        points = [(key.time, next(places) if key.shape else _OFFSTAGE) for key in keys]
        return Lane(shape, [Track("translate", _changes([(0, _OFFSTAGE), *points]))])
    return Lane(shape, [*tracks.values(), *([] if shown == display((0, True)) else [shown])])


def _stops(keys: Sequence[Key], smooth: bool) -> Iterator[tuple[float, Shape]]:
    """Each shape with its time. On a smooth track, one that waits is repeated before a jump."""
    for before, key in pairwise([Key(0, None), *keys]):
        if smooth and before.shape and not key.glide:
            yield key.time, before.shape
        if key.shape:
            yield key.time, key.shape


def _states(shapes: Sequence[Shape]) -> tuple[Shape, list[Attributes]]:
    """One element's shape, and the attributes that make each of ``shapes`` from it."""
    first = shapes[0]
    fixed = geometry(first)
    if all(geometry(shape) == fixed for shape in shapes):
        return first, [amounts(shape.style) for shape in shapes]
    if (posed := poses(shapes)) is None:
        paths = [Path(shape.steps, shape.style) for shape in shapes if not isinstance(shape, Text)]
        return paths[0], [geometry(path) | amounts(path.style) for path in paths]
    base, placings = posed
    scaled = any(pose.scale != 1 for pose in placings)
    states = []
    for shape, (x, y, scale) in zip(shapes, placings, strict=True):
        state = {"translate": numbers((x, y))} | amounts(shape.style)
        if scaled:
            state |= {"scale": number(scale)} | _width(shape, scale)
        states.append(state)
    return restyled(base, width=first.style.width / placings[0].scale), states


def _width(shape: Shape, scale: float) -> Attributes:
    return {"stroke-width": significant(shape.style.width / scale)} if shape.style.stroke else {}


def _steady_width(
    times: Sequence[float], shapes: Sequence[Shape], scales: Sequence[float]
) -> Iterator[Timed]:
    """A stroke's width, which scaling would make bulge if it were not set at each doubling."""
    stops = list(zip(times, (shape.style.width for shape in shapes), scales, strict=True))
    yield times[0], significant(stops[0][1] / scales[0])
    for start, end in pairwise(stops):
        growth = end[2] / start[2]
        count = round(abs(math.log2(growth))) if end[0] > start[0] else 0
        shares = [(growth ** (n / count) - 1) / (growth - 1) for n in range(1, count)]
        for time, width, scale in (*(blend(start, end, share) for share in shares), end):
            yield time, significant(width / scale)


def _changes(points: Sequence[Timed]) -> list[Timed]:
    """Keep only the last point at each time, and only if it changes the value."""
    kept: list[Timed] = []
    for time, value in dict(points).items():
        if not kept or kept[-1][1] != value:
            kept.append((time, value))
    return kept


def _corners(points: Sequence[Timed]) -> list[Timed]:
    """Drop the points that a smooth track does not need: repeats, and those on a level stretch."""
    kept: list[Timed] = []
    for point in points:
        if len(kept) > 1 and kept[-2][1] == kept[-1][1] == point[1]:
            kept.pop()
        if not kept or kept[-1] != point:
            kept.append(point)
    return kept
