"""Close-ups: under a deep board, the smallest board of each numbered move, enlarged."""

from collections.abc import Iterable, Iterator, Sequence

from ..rules import Turn
from ..scene.keyframes import Group, Node, sample
from ..scene.motion import Pose
from .board import position_layers
from .contents import Contents
from .context import Context
from .layers import grid
from .layers.marks import newest
from .layers.numbers import numbers
from .layout import Block
from .viewport import FRAME, WHOLE, Viewport

_PITCH, _SMALLEST_PITCH = 4.2, 18  # in ems, and in the board's units
_BOARD_SHARE = 0.9  # of the pitch. The rest parts each close-up from the next.


def close_ups(context: Context, turns: Sequence[Turn]) -> Iterator[Block]:
    """Yield rows with the smallest board of each of ``turns``, just after that move."""
    pitch = max(_SMALLEST_PITCH, context.theme.em * _PITCH)
    in_a_row, scale = int(FRAME.width / pitch), pitch * _BOARD_SHARE / WHOLE.size
    inset = pitch * (1 - _BOARD_SHARE) / 2
    for start in range(0, len(turns), in_a_row):
        row = turns[start : start + in_a_row]
        boards = (
            Group(
                "",
                _board_of(context, turn, scale),
                Pose(50 + (slot - len(row) / 2) * pitch + inset, inset, scale),
            )
            for slot, turn in enumerate(row)
        )
        yield Block("close-ups", tuple(boards), pitch)


def _board_of(context: Context, turn: Turn, scale: float) -> tuple[Node, ...]:
    game, labels = context.game, context.annotations.numbered
    view = Viewport(game.depth, turn.cell[:-1], context.view.pixel / scale)
    theme = context.theme.with_em(context.theme.em / scale)
    played = ((0.0, each) for each in game.turns[: turn.number])
    contents = Contents.of(game.start, played).with_fresh_boards([(0, [turn])])
    contents = contents._replace(numbered={turn.cell} if turn.number in labels else ())
    nodes = (
        grid.tiles(view, theme),
        grid.lines(view, theme),
        *position_layers(view, theme, contents.inside(view.focus)),
        numbers(view, theme, labels, [(0, turn)])
        if turn.number in labels
        else newest(view, theme, [(0, turn)]),
    )
    return tuple(_without_layers(sample(nodes, 0)))


def _without_layers(still: Iterable[Node]) -> Iterator[Node]:
    """Yield what is in the groups of ``still`` without their names, which are the main board's."""
    for node in still:
        yield (
            Group("", tuple(_without_layers(node.nodes)), node.pose)
            if isinstance(node, Group)
            else node
        )
