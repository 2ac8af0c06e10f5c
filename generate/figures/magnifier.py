"""The magnifier: the newest cell in its own small board, beside the main one."""

import math
from collections import defaultdict
from collections.abc import Sequence

from ..rules import Address, Turn
from ..scene import Group, Node, slides
from ..shapes import Path, Shape, Style, circle, line
from .geometry import FRAME, Box
from .grid import board_lines
from .lettering import centred
from .marks import highlight, ring_radius, sign, winning_line
from .sheet import Sheet, Story

WIDTH = 40
"""What it adds to the picture."""

_RADIUS = 17
_X, _Y = FRAME.x + FRAME.width + WIDTH / 2 - 0.5, 50
_LABEL_Y = _Y + _RADIUS + 4
_BOARD = Box(_X - 15, _Y - 15, 30)


def magnifier(sheet: Sheet, story: Story) -> Group:
    theme = sheet.theme
    boards: dict[Address, list[Turn]] = defaultdict(list)
    beneath, above, labels = [], [], []
    for time, turn in story.arrivals(sheet.turns):
        neighbours = boards[turn.cell[:-1]]
        neighbours.append(turn)
        if turn.number >= story.newest[0][1].number:
            cell = sheet.within_view(turn.cell)
            beneath.append((time, _highlights(sheet, story, turn, cell) if cell else ()))
            above.append((time, _contents(sheet, neighbours) if cell else ()))
            label = "magnified" if cell else "move out of view"
            labels.append((time, [centred(label, _X, _LABEL_Y, sheet.em * 0.85, theme["text"])]))
    nodes: tuple[Node, ...] = (
        Path(circle(_X, _Y, _RADIUS), Style(theme["paper"], theme["arrow"], 0.6)),
        *slides(beneath),
        board_lines(_BOARD, theme["grid"], 0.4),
        *slides(above),
        *slides(labels),
    )
    return Group("magnifier", nodes)


def _highlights(sheet: Sheet, story: Story, turn: Turn, cell: Box) -> Sequence[Shape | None]:
    """The line that ties the lens to ``cell``, the small board's colour, and the cell's."""
    x, y = cell.centre
    distance = math.dist((x, y), (_X, _Y))
    dx, dy = (_X - x) / distance, (_Y - y) / distance
    near = ring_radius(cell)
    tie = line(x + dx * near, y + dy * near, _X - dx * _RADIUS, _Y - dy * _RADIUS)
    return (
        Path(tie, Style(stroke=sheet.theme["arrow"], width=0.35)),
        story.board_tone and highlight(_BOARD, story.board_tone),
        highlight(_BOARD.inner(turn.cell[-1:]), story.cell_tone),
    )


def _contents(sheet: Sheet, turns: Sequence[Turn]) -> Sequence[Shape | None]:
    """The marks of ``turns``, which share a board, and its winning line."""
    layers: list[Shape | None] = []
    for player in "XO":
        signs = [
            sign(player, _BOARD.inner(turn.cell[-1:]), sheet.theme[player])
            for turn in turns
            if turn.player == player
        ]
        steps = tuple(step for each in signs for step in each.steps)
        layers.append(Path(steps, signs[0].style) if signs else None)
    won = (each for turn in turns for each in turn.settled[:1] if each.board == turn.cell[:-1])
    if (verdict := next(won, None)) and verdict.line:
        layers.append(winning_line(_BOARD, verdict.line, sheet.theme[verdict.result]))
    return layers
