"""A figure described once, as shapes with keyframes.

SMIL is this description written out. The still, each panel and each GIF frame are `Scene.at`.
"""

from itertools import pairwise
from typing import NamedTuple

from .keyframes import AnimatedShape, Group, Node, sample, walk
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
    pixels: float
    """The picture's width."""
    background: Paint | None
    nodes: tuple[Node, ...]
    title: str
    description: str
    holds: tuple[Hold, ...] = ()
    still: int = 0
    """Which hold stands for the whole when nothing may move."""
    loops: bool = True
    beat: float = 0
    """If most changes come at even steps from the start, the seconds between those."""
    paper: Paint = Paint("#ffffff")
    """What it is meant to be seen on, even if it has no background of its own."""
    pages: tuple[Rect, ...] = ()
    """If it is made of pages, where each lies. There is then one node for each."""

    @property
    def size(self) -> tuple[int, int]:
        return round(self.pixels), max(
            1, round(self.pixels * self.bounds.height / self.bounds.width)
        )

    @property
    def duration(self) -> float:
        return self.holds[-1].end if self.holds else 0

    @property
    def still_time(self) -> float:
        return self.holds[self.still].middle if self.holds else 0

    @property
    def moves(self) -> bool:
        return any(node.moves for node in walk(self.nodes) if not isinstance(node, Shape))

    def at(self, time: float) -> "Scene":
        """The still scene that is showing ``time`` seconds after the start."""
        if self.loops and self.duration:
            time %= self.duration
        return self._replace(nodes=sample(self.nodes, time), holds=(), still=0, beat=0)

    def glides(self) -> list[tuple[float, float]]:
        """The start and end of each stretch of smooth motion, in order."""
        found: set[tuple[float, float]] = set()
        for node in walk(self.nodes):
            if isinstance(node, AnimatedShape):
                found.update((a.time, b.time) for a, b in pairwise(node.keys) if b.glide)
            elif isinstance(node, Group):
                found.update((a.time, b.time) for a, b in pairwise(node.motion) if b.easing)
        return sorted(found)
