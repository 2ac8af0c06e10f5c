"""Keyframes as SMIL tracks: few, short, and all on one clock.

A browser pays on every frame for each animated attribute, so the aim is to have few of them.
"""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ..scene import Actor, Key, Scene
from ..shapes import Path, Shape, Text
from .attributes import Attributes, amounts, geometry, number, numbers, path_data

_OFFSTAGE = "-999"
_NO_PATH = "M0 0"
_FEW = 8  # so few arrivals are smaller with a track each than in runs

Timed = tuple[float, str]


class Track(NamedTuple):
    """The values that one attribute takes. A ``transform`` is a translation."""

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
        found = {"dur": f"{number(self._duration, 6)}s"}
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
    return map(_lane, parts.values())


def runs(entries: Sequence[tuple[float, Shape]]) -> tuple[list[Lane], list[Lane]]:
    """Arrivals of one style as finished runs, and the stand-ins that show the run under way.

    N shapes make about sqrt(N) runs, each one plain path that is switched on when its last shape
    arrives. Until then, sqrt(N) stand-ins, used again for each run, take the shapes' places.
    """
    length = 1 if len(entries) <= _FEW else math.isqrt(len(entries))
    finished = []
    stand_ins: dict[int, list[Key]] = defaultdict(list)
    for start in range(0, len(entries), length):
        run = entries[start : start + length]
        done = run[-1][0]
        steps = tuple(step for _, shape in run for step in _path(shape).steps)
        finished.append(Lane(Path(steps, run[0][1].style), [display((done, True))]))
        for index, (time, shape) in enumerate(run[:-1]):
            stand_ins[index] += [Key(time, shape), Key(done, None)]
    return finished, [_lane(keys) for keys in stand_ins.values()]


def _look(shape: Shape) -> Hashable:
    style = shape.style
    words = (shape.text, shape.anchor, shape.bold) if isinstance(shape, Text) else None
    return words, style.fill, style.stroke, style.dashes, style.rounded


def _path(shape: Shape) -> Path:
    assert not isinstance(shape, Text)
    return Path(shape.steps, shape.style)


def _lane(keys: Sequence[Key]) -> Lane:
    # A rectangle has four attributes to animate; as a path it has one.
    keys = [
        key if isinstance(key.shape, Text | None) else key._replace(shape=_path(key.shape))
        for key in keys
    ]
    first = next(key.shape for key in keys if key.shape)
    smooth = any(key.glide for key in keys)
    states = [
        (time, geometry(shape) | amounts(shape.style)) for time, shape in _stops(keys, smooth)
    ]
    tracks = {}
    for name, value in states[0][1].items():
        if any(state[name] != value for _, state in states):
            points = [(time, state[name]) for time, state in states]
            points = _corners(points) if smooth else _changes([(0, value), *points])
            tracks[name] = Track(name, points, smooth)

    if "d" in tracks and not smooth:
        first, tracks["d"] = _stepping([(key.time, key.shape and _path(key.shape)) for key in keys])
    elif len((shown := display(*((k.time, bool(k.shape)) for k in keys))).points) > 1:
        tracks["display"] = shown
    return Lane(first, list(tracks.values()))


def _stops(keys: Sequence[Key], smooth: bool) -> Iterator[tuple[float, Shape]]:
    """Each shape with its time. On a smooth track, one that waits is repeated before a jump."""
    for before, key in pairwise([Key(0, None), *keys]):
        if smooth and before.shape and not key.glide:
            yield key.time, before.shape
        if key.shape:
            yield key.time, key.shape


def _stepping(stops: Sequence[tuple[float, Path | None]]) -> tuple[Path, Track]:
    """A path that jumps and vanishes, on one track: by position alone if it keeps its form."""
    paths = [path for _, path in stops if path]
    forms = {path_data(path.steps[1:]) for path in paths}
    if len(forms) == 1:
        places = [(time, numbers(path.steps[0][1]) if path else _OFFSTAGE) for time, path in stops]
        at_origin = paths[0]._replace(steps=(("M", (0, 0)), *paths[0].steps[1:]))
        return at_origin, Track("transform", _changes([(0, _OFFSTAGE), *places]))
    data = [(time, path_data(path.steps) if path else _NO_PATH) for time, path in stops]
    return paths[0], Track("d", _changes([(0, _NO_PATH), *data]))


def _changes(points: Sequence[Timed]) -> list[Timed]:
    """Of jumps: the last at each time, where it changes the value."""
    kept: list[Timed] = []
    for time, value in dict(points).items():
        if not kept or kept[-1][1] != value:
            kept.append((time, value))
    return kept


def _corners(points: Sequence[Timed]) -> list[Timed]:
    """Of a smooth track: all but repeats, and points in the middle of a level stretch."""
    kept: list[Timed] = []
    for point in points:
        if len(kept) > 1 and kept[-2][1] == kept[-1][1] == point[1]:
            kept.pop()
        if not kept or kept[-1] != point:
            kept.append(point)
    return kept
