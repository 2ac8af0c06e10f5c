"""A figure described once, as shapes with keyframes.

SMIL is this description written out. The still, each panel and each GIF frame are `Scene.at`.
Times are seconds from the start of the loop.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, zip_longest
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from .shapes import Paint, Rect, Shape, blend, merged


class Key(NamedTuple):
    """From ``time`` on, an actor is ``shape``, or nothing."""

    time: float
    shape: Shape | None
    glide: bool = False
    """Whether it gets there steadily from the key before, instead of by a jump."""


class Actor(NamedTuple):
    """One shape that changes. Its keys are in time order; of two at one time, the later holds."""

    keys: tuple[Key, ...]

    def at(self, time: float) -> list[Shape]:
        index = bisect_right(self.keys, time, key=itemgetter(0))
        if index == 0 or (shape := self.keys[index - 1].shape) is None:
            return []
        if index < len(self.keys) and self.keys[index].glide:
            last, coming = self.keys[index - 1 : index + 1]
            return [blend(shape, coming.shape, (time - last.time) / (coming.time - last.time))]
        return [shape]

    @property
    def moves(self) -> bool:
        first = next(iter(self.at(0)), None)
        return any(key.time > 0 and key.shape != first for key in self.keys)


class Pile(NamedTuple):
    """Shapes that appear, in time order, and stay. All have appeared by the scene's still."""

    entries: tuple[tuple[float, Shape], ...]

    def at(self, time: float) -> list[Shape]:
        count = bisect_right(self.entries, time, key=itemgetter(0))
        return merged(shape for _, shape in self.entries[:count])

    @property
    def moves(self) -> bool:
        return bool(self.entries) and self.entries[-1][0] > 0


class Group(NamedTuple):
    """Nodes, back to front, named for what they are."""

    name: str
    nodes: tuple["Node", ...]
    offset: tuple[float, float] = (0, 0)
    scale: float = 1
    clip: Rect | None = None


Node: TypeAlias = Shape | Actor | Pile | Group


class Hold(NamedTuple):
    """A stretch of time in which nothing moves."""

    label: str
    start: float
    end: float

    @property
    def middle(self) -> float:
        return (self.start + self.end) / 2


class Scene(NamedTuple):
    bounds: Rect
    pixels: int
    """The picture's width."""
    background: Paint | None
    nodes: tuple[Node, ...]
    title: str
    description: str
    holds: tuple[Hold, ...] = ()
    still: int = 0
    """Which hold stands for the whole when nothing may move."""
    loops: bool = True

    @property
    def size(self) -> tuple[int, int]:
        return self.pixels, max(1, round(self.pixels * self.bounds.height / self.bounds.width))

    @property
    def duration(self) -> float:
        return self.holds[-1].end if self.holds else 0

    @property
    def still_time(self) -> float:
        return self.holds[self.still].middle if self.holds else 0

    @property
    def moves(self) -> bool:
        return any(isinstance(node, Actor | Pile) and node.moves for node in self.leaves())

    def at(self, time: float) -> "Scene":
        """The still scene that is showing ``time`` seconds after the start."""
        if self.loops and self.duration:
            time %= self.duration
        return self._replace(nodes=sample(self.nodes, time), holds=(), still=0)

    def leaves(self) -> Iterator[Shape | Actor | Pile]:
        """Every node that is not a group, back to front."""
        return _leaves(self.nodes)

    def glides(self) -> list[tuple[float, float]]:
        """The start and end of each stretch of steady motion, in order."""
        actors = (node for node in self.leaves() if isinstance(node, Actor))
        pairs = (pair for actor in actors for pair in pairwise(actor.keys))
        return sorted({(start.time, end.time) for start, end in pairs if end.glide})


def sample(nodes: Iterable[Node], time: float) -> tuple[Node, ...]:
    """``nodes`` as they are at ``time``, with nothing left that moves."""
    still: list[Node] = []
    for node in nodes:
        if isinstance(node, Group):
            still.append(node._replace(nodes=sample(node.nodes, time)))
        elif isinstance(node, Actor | Pile):
            still += node.at(time)
        else:
            still.append(node)
    return tuple(still)


def slides(frames: Iterable[tuple[float, Sequence[Shape | None]]]) -> tuple[Actor, ...]:
    """Actors that show each frame's shapes, back to front, from its time until the next's."""
    timed = list(frames)
    return tuple(
        Actor(tuple(Key(time, shape) for (time, _), shape in zip(timed, layer, strict=True)))
        for layer in zip_longest(*(shapes for _, shapes in timed))
    )


def _leaves(nodes: Iterable[Node]) -> Iterator[Shape | Actor | Pile]:
    for node in nodes:
        if isinstance(node, Group):
            yield from _leaves(node.nodes)
        else:
            yield node
