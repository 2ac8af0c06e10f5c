"""Shapes that change with time, which is in seconds from the start of the loop."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from .shapes import Rect, Shape, blend, merged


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


class Arrivals(NamedTuple):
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


Node: TypeAlias = Shape | Actor | Arrivals | Group


def sample(nodes: Iterable[Node], time: float) -> tuple[Node, ...]:
    """``nodes`` as they are at ``time``, with nothing left that moves."""
    still: list[Node] = []
    for node in nodes:
        if isinstance(node, Group):
            still.append(node._replace(nodes=sample(node.nodes, time)))
        elif isinstance(node, Actor | Arrivals):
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


def leaves(nodes: Iterable[Node]) -> Iterator[Shape | Actor | Arrivals]:
    for node in nodes:
        if isinstance(node, Group):
            yield from leaves(node.nodes)
        else:
            yield node
