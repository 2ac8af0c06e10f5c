"""What the ladder shows: a path from the whole board inward, as one small board for each level."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ..rules import Address, Spot
from ..scene.shapes import Paint
from .board_states import EMPTY, BoardStates, Places
from .theme import HighlightStyle

MOST_BOARDS = 10
HEAD = 5
"""Of a longer path, this many levels are shown before the gap."""


class PathStep(NamedTuple):
    """One step of a path: the place of a board at which it goes on."""

    spot: Spot
    tone: HighlightStyle
    is_move: bool = False
    """Whether this is the cell that was just played."""


class LadderBoard(NamedTuple):
    levels: range
    """How many spots its board's address has. Only a gap stands for more than one level."""
    places: Places = EMPTY
    closed_boards: frozenset[Spot] = frozenset()
    way: PathStep | None = None
    shading: Paint | None = None
    """The fill of the board to play in. No other board has one."""

    @property
    def kind(self) -> Literal["nothing", "board", "gap"]:
        return "gap" if len(self.levels) > 1 else "board" if self.levels else "nothing"


LadderRow = Sequence[LadderBoard]


def move_row(
    board_states: BoardStates, cell: Address, tones: Sequence[HighlightStyle]
) -> LadderRow:
    """The path to a move. ``tones`` has a colour for each of its spots."""
    board = cell[:-1]
    played = PathStep(cell[-1], tones[len(board)], is_move=True)
    return [*_path(board_states, board, tones), _board_in_row(board_states, board, played)]


def region_row(
    board_states: BoardStates,
    sent_to: Address,
    region: Address,
    tones: Sequence[HighlightStyle],
    shading: Paint | None,
) -> LadderRow:
    """The path to a region. If that is short of ``sent_to``, it ends on the closed place."""
    level = len(region)
    blocked = PathStep(sent_to[level], tones[level]) if sent_to[level:] else None
    return [
        *_path(board_states, region, tones),
        _board_in_row(board_states, region, blocked, shading),
    ]


def links(upper: LadderRow, lower: LadderRow) -> tuple[tuple[int, HighlightStyle], ...]:
    """The slot and colour of each lower step that comes from the next slot of the upper row."""
    return tuple(
        (slot, board_in_row.way.tone)
        for slot, (source, board_in_row) in enumerate(zip(upper[1:], lower, strict=False))
        if board_in_row.way and source.levels.start == board_in_row.levels.start + 1
    )


def _board_in_row(
    board_states: BoardStates, board: Address, way: PathStep | None, shading: Paint | None = None
) -> LadderBoard:
    levels = range(len(board), len(board) + 1)
    return LadderBoard(levels, board_states[board], board_states.closed_boards(board), way, shading)


def _path(
    board_states: BoardStates, board: Address, tones: Sequence[HighlightStyle]
) -> list[LadderBoard]:
    """The rungs that lead to ``board``. The middle of a long path is left out."""

    def boards_in_row(levels: range) -> list[LadderBoard]:
        return [
            _board_in_row(board_states, board[:n], PathStep(board[n], tones[n])) for n in levels
        ]

    count = len(board)
    if count < MOST_BOARDS:
        return boards_in_row(range(count))
    gap = range(HEAD, count - (MOST_BOARDS - HEAD - 2))
    return [
        *boards_in_row(range(gap.start)),
        LadderBoard(gap),
        *boards_in_row(range(gap.stop, count)),
    ]
