"""Putting the parts of a figure one under another."""

from collections.abc import Iterable
from typing import NamedTuple

from ..scene.keyframes import Group, Node
from ..scene.motion import Pose


class Block(NamedTuple):
    """A part of a figure, drawn downward from a height of 0."""

    name: str
    nodes: tuple[Node, ...]
    height: float


def stacked(blocks: Iterable[Block], top: float) -> tuple[tuple[Node, ...], float]:
    """The blocks in their places from ``top`` down, and where the last one ends."""
    nodes = []
    for block in blocks:
        nodes.append(Group(block.name, block.nodes, Pose(y=top)))
        top += block.height
    return tuple(nodes), top
