"""What the ladder shows: a path from the whole board inward, as one small board for each level.

The ladder is the one or two rows of enlarged boards under a deep figure.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ..rules import Address, Player, Result, Spot, Turn
from ..scene.shapes import Paint
from .board_states import EMPTY, BoardStates, Places
from .theme import HighlightStyle

MOST_BOARDS = 10
LEVELS_BEFORE_GAP = 5
"""The number of levels shown before the gap, in a path too long to show whole."""

Win = tuple[Result, tuple[Spot, Spot]]
"""The winner of a board, and the ends of the winning line."""


class PathStep(NamedTuple):
    """One step of a path: the spot at which it continues into the next board, and its colour."""

    spot: Spot
    tone: HighlightStyle
    player: Player | None = None
    """Whose mark this is, if it is the cell that was just played."""


class LadderBoard(NamedTuple):
    """One slot in a row of the ladder: a small board, a gap for several levels, or nothing."""

    levels: range
    """The levels that the slot stands for, as lengths of address. Only a gap has more than one."""
    places: Places = EMPTY
    closed_boards: frozenset[Spot] = frozenset()
    way: PathStep | None = None
    shading: Paint | None = None
    """The fill of the board to play in, or ``None`` for any other board."""
    win: Win | None = None
    """The line with which the move has just won this board, if it has."""
    has_name: bool = True

    @property
    def named(self) -> Spot | None:
        """The spot whose name is written beside this board, if any is."""
        return self.way.spot if self.way and self.has_name else None

    @property
    def kind(self) -> Literal["nothing", "board", "gap"]:
        return "gap" if len(self.levels) > 1 else "board" if self.levels else "nothing"


LadderRow = Sequence[LadderBoard]


def move_row(board_states: BoardStates, turn: Turn, tones: Sequence[HighlightStyle]) -> LadderRow:
    """Return the ladder's row of boards that leads to the cell of ``turn``.

    ``tones`` has a colour for each spot of that cell.
    """
    board = turn.cell[:-1]
    played = PathStep(turn.cell[-1], tones[len(board)], turn.player)
    row = [*_path(board_states, board, tones), _board_in_row(board_states, board, played)]
    wins = {
        range(len(at), len(at) + 1): (result, ends) for at, result, ends in turn.settled if ends
    }
    return [each._replace(win=wins.get(each.levels)) for each in row] if wins else row


def region_row(
    board_states: BoardStates,
    sent_to: Address,
    region: Address,
    tones: Sequence[HighlightStyle],
    shading: Paint | None,
) -> LadderRow:
    """Return the ladder's row of boards that leads to ``region``, which ``shading`` fills.

    After an escalation, that last board also shows the closed place on the way to ``sent_to``.
    """
    level = len(region)
    blocked = PathStep(sent_to[level], tones[level]) if sent_to[level:] else None
    return [
        *_path(board_states, region, tones),
        # The last board is not the one that the blocked step would name.
        _board_in_row(board_states, region, blocked, shading)._replace(has_name=False),
    ]


def at_a_glance(row: LadderRow) -> LadderRow:
    """Return ``row`` without what takes time to read: its winning lines and its steps' names."""
    return [each._replace(win=None, has_name=False) for each in row]


def links(upper: LadderRow, lower: LadderRow) -> tuple[tuple[int, HighlightStyle], ...]:
    """Return the slot in ``lower``, and the colour, of each arrow between the ladder's two rows.

    An arrow points to each step of ``lower`` that repeats a step of ``upper``. Since sending drops
    the first step, the arrow starts one slot further right.
    """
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
    """Return the slots that lead to ``board``, with a gap for the middle of a long path."""

    def boards_in_row(levels: range) -> list[LadderBoard]:
        return [
            _board_in_row(board_states, board[:n], PathStep(board[n], tones[n])) for n in levels
        ]

    count = len(board)
    if count < MOST_BOARDS:
        return boards_in_row(range(count))
    gap = range(LEVELS_BEFORE_GAP, count - (MOST_BOARDS - LEVELS_BEFORE_GAP - 2))
    return [
        *boards_in_row(range(gap.start)),
        LadderBoard(gap),
        *boards_in_row(range(gap.stop, count)),
    ]
