"""Making thousands of shapes appear one by one, with only dozens of SMIL animations.

N shapes are cut into about sqrt(N) runs. A run is a batch of consecutive shapes, written as plain
paths and switched on when the last of them appears. Until then its shapes are shown by stand-ins:
about sqrt(N) elements that move into place, and are used again for each run.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from ...scene.keyframes import Key
from ...scene.shapes import Shape, Text, merged
from .lanes import Lane, lane
from .transforms import form

_FEW = 8  # so few arrivals are smaller with a track each
_AREA = 100 / 3  # the side of a ninth of the picture
_RUN_COST = 0.6  # what a run costs a browser, as a share of what a stand-in does


class Run(NamedTuple):
    """A batch of shapes that appear one after another, merged and switched on as one."""

    shapes: Sequence[Shape]
    time: float
    """The time, in seconds, at which the last of the shapes appears."""


def runs(entries: Sequence[tuple[float, Shape]], *, by_area: bool) -> tuple[list[Run], list[Lane]]:
    """Plan how to make many shapes appear one by one, with few SMIL animations.

    ``entries`` pairs a time in seconds with the shape that appears then, in time order. Return the
    runs, which are batches of consecutive shapes that are switched on once their last shape is due,
    and the stand-ins, which are reused elements that show each shape until its run is switched on.

    With ``by_area``, a run has separate paths for each ninth of the picture. That takes more
    bytes, but lets a browser repaint one ninth and skip the rest.
    """
    unique = isinstance(entries[0][1], Text)  # no text can stand in for another
    length = 1 if unique or len(entries) <= _FEW else round(math.sqrt(len(entries) * _RUN_COST))
    finished = []
    stand_ins: dict[Hashable, list[Key]] = defaultdict(list)
    for start in range(0, len(entries), length):
        run = entries[start : start + length]
        done = run[-1][0]
        areas: dict[Hashable, list[Shape]] = defaultdict(list)
        for _, shape in run:
            areas[by_area and _area(shape)].append(shape)
        paths = [path for shapes in areas.values() for path in merged(shapes)]
        finished.append(Run(paths, done))
        busy: Counter[Hashable] = Counter()
        for time, shape in run[:-1]:
            kind = shape.style, form(shape)
            busy[kind] += 1
            stand_ins[kind, busy[kind]] += [Key(time, shape), Key(done, None)]
    return finished, [lane(keys) for keys in stand_ins.values()]


def _area(shape: Shape) -> Hashable:
    start = (shape.x, shape.y) if isinstance(shape, Text) else shape.steps[0][1]
    return tuple(value // _AREA for value in start)
