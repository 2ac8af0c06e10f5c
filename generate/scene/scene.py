"""A figure described once, as shapes with keyframes.

SMIL is this description written out. The still, each panel and each GIF frame are `Scene.at`.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from .keyframes import Actor, Arrivals, Node, leaves, sample
from .shapes import Paint, Rect, Shape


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
        return any(isinstance(node, Actor | Arrivals) and node.moves for node in self.leaves())

    def at(self, time: float) -> "Scene":
        """The still scene that is showing ``time`` seconds after the start."""
        if self.loops and self.duration:
            time %= self.duration
        return self._replace(nodes=sample(self.nodes, time), holds=(), still=0)

    def leaves(self) -> Iterator[Shape | Actor | Arrivals]:
        """Every node that is not a group, back to front."""
        return leaves(self.nodes)

    def glides(self) -> list[tuple[float, float]]:
        """The start and end of each stretch of steady motion, in order."""
        actors = (node for node in self.leaves() if isinstance(node, Actor))
        pairs = (pair for actor in actors for pair in pairwise(actor.keys))
        return sorted({(start.time, end.time) for start, end in pairs if end.glide})
