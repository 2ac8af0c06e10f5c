"""Putting a board and its words together: one under another, or side by side."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..scene.keyframes import Group, Node
from ..scene.motion import Pose
from ..scene.shapes import Paint, Rect
from .viewport import FRAME

_COLUMN_MARGIN = 1
_NARROWEST_WORDS = 0.6  # as a share of the height of the board that they stand beside


class Block(NamedTuple):
    """A board-wide strip of a figure, such as a caption or the ladder, with its top at y = 0."""

    name: str
    nodes: tuple[Node, ...]
    height: float


class Panel(NamedTuple):
    """One laid-out picture: a board, and the strips such as captions that go with it.

    ``bounds`` contains them all. A page has one panel, or a grid of them.
    """

    nodes: tuple[Node, ...]
    bounds: Rect
    background: Paint | None = None


def stacked(blocks: Iterable[Block], top: float, left: float = 0) -> tuple[list[Node], float]:
    """Stack the strips ``blocks`` downward from ``top``. Return their groups and the bottom's y."""
    nodes: list[Node] = []
    for block in blocks:
        nodes.append(Group(block.name, block.nodes, Pose(left, top)))
        top += block.height
    return nodes, top


def in_a_column(
    board: Sequence[Node], frame: Rect, above: Sequence[Block], below: Sequence[Block]
) -> Panel:
    """Return a panel of the ``frame`` of a ``board``, with strips above and below it."""
    top = frame.y - sum(block.height for block in above)
    (heading, _), (words, bottom) = stacked(above, top), stacked(below, frame.y + frame.height)
    return Panel((*board, *words, *heading), frame._replace(y=top, height=bottom - top))


def column_of(blocks: Iterable[Block]) -> Panel:
    """Return a panel that has only strips, and no board of its own."""
    nodes, bottom = stacked(blocks, _COLUMN_MARGIN)
    return Panel(tuple(nodes), FRAME._replace(y=0, height=bottom + _COLUMN_MARGIN))


def side_by_side(
    board: Sequence[Node], frame: Rect, blocks: Sequence[Block], aspect: float
) -> Panel:
    """Return a panel whose ``board`` fills its height, with the strips shrunk to fit beside it.

    ``aspect`` is the ratio of width to height that the panel is to fill, as far as it can.
    """
    words, height = stacked(blocks, 0)
    room = frame.height * min(1, max(_NARROWEST_WORDS, aspect - frame.width / frame.height))
    scale = min(room / FRAME.width, frame.height / (height + 2 * _COLUMN_MARGIN))
    middle, top = frame.x + frame.width + room / 2, frame.y + (frame.height - height * scale) / 2
    column = Group("", tuple(words), Pose(middle - 50 * scale, top, scale))
    return Panel((*board, column), frame._replace(width=frame.width + room))
