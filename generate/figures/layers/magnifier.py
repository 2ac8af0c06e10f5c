"""The magnifier: the newest cell in its own small board, beside the main one."""

import math
from collections import defaultdict
from collections.abc import Sequence

from ...rules import Address, Turn
from ...scene.keyframes import Group, Node, slides
from ...scene.shapes import (
    Path,
    Shape,
    Style,
    circle,
    line,
)
from ..lettering import centred
from ..look import Look
from ..signs import (
    board_lines,
    highlight,
    ring_radius,
    sign,
    winning_line,
)
from ..timeline import Staging
from ..viewport import FRAME, Box, Viewport

WIDTH = 40
"""What it adds to the picture."""

_RADIUS = 17
_X, _Y = FRAME.x + FRAME.width + WIDTH / 2 - 0.5, 50
_LABEL_Y = _Y + _RADIUS + 4
_BOARD = Box(_X - 15, _Y - 15, 30)


def magnifier(view: Viewport, look: Look, staging: Staging, turns: Sequence[Turn]) -> Group:
    boards: dict[Address, list[Turn]] = defaultdict(list)
    beneath, above, labels = [], [], []
    for time, turn in staging.timeline.arrivals(turns):
        neighbours = boards[turn.cell[:-1]]
        neighbours.append(turn)
        if turn.number >= staging.timeline.newest[0][1].number:
            cell = view.within_view(turn.cell)
            beneath.append((time, _highlights(look, staging, turn, cell) if cell else ()))
            above.append((time, _contents(look, neighbours) if cell else ()))
            label = "magnified" if cell else "move out of view"
            labels.append((time, [centred(label, _X, _LABEL_Y, look.em * 0.85, look["text"])]))
    nodes: tuple[Node, ...] = (
        Path(circle(_X, _Y, _RADIUS), Style(look["paper"], look["arrow"], 0.6)),
        *slides(beneath),
        board_lines(_BOARD, look["grid"], 0.4),
        *slides(above),
        *slides(labels),
    )
    return Group("magnifier", nodes)


def _highlights(look: Look, staging: Staging, turn: Turn, cell: Box) -> Sequence[Shape | None]:
    """The line that ties the lens to ``cell``, the small board's colour, and the cell's."""
    x, y = cell.centre
    distance = math.dist((x, y), (_X, _Y))
    dx, dy = (_X - x) / distance, (_Y - y) / distance
    near = ring_radius(cell)
    tie = line(x + dx * near, y + dy * near, _X - dx * _RADIUS, _Y - dy * _RADIUS)
    return (
        Path(tie, Style(stroke=look["arrow"], width=0.35)),
        staging.board_tone and highlight(_BOARD, staging.board_tone),
        highlight(_BOARD.inner(turn.cell[-1:]), staging.cell_tone),
    )


def _contents(look: Look, turns: Sequence[Turn]) -> Sequence[Shape | None]:
    """The marks of ``turns``, which share a board, and its winning line."""
    layers: list[Shape | None] = []
    for player in "XO":
        signs = [
            sign(player, _BOARD.inner(turn.cell[-1:]), look[player])
            for turn in turns
            if turn.player == player
        ]
        steps = tuple(step for each in signs for step in each.steps)
        layers.append(Path(steps, signs[0].style) if signs else None)
    won = (each for turn in turns for each in turn.settled[:1] if each.board == turn.cell[:-1])
    if (verdict := next(won, None)) and verdict.line:
        layers.append(winning_line(_BOARD, verdict.line, look[verdict.result]))
    return layers
