"""What the ladder shows: a path from the whole board inward, as one small board for each level."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ..rules import Address, Spot
from ..scene.shapes import Paint
from .holdings import EMPTY, Holdings, Places
from .look import Tone

MOST_RUNGS = 10
HEAD = 5
"""Of a longer path, this many levels are shown before the gap."""


class Way(NamedTuple):
    """One step of a path: the place of a board at which it goes on."""

    spot: Spot
    tone: Tone
    is_move: bool = False
    """Whether this is the cell that was just played."""


class Rung(NamedTuple):
    levels: range
    """How many spots its board's address has. Only a gap stands for more than one level."""
    places: Places = EMPTY
    closed_boards: frozenset[Spot] = frozenset()
    way: Way | None = None
    shading: Paint | None = None
    """The fill of the board to play in. No other board has one."""

    @property
    def kind(self) -> Literal["nothing", "board", "gap"]:
        return "gap" if len(self.levels) > 1 else "board" if self.levels else "nothing"


Row = Sequence[Rung]


def move_row(holdings: Holdings, cell: Address, tones: Sequence[Tone]) -> Row:
    """The path to a move. ``tones`` has a colour for each of its spots."""
    board = cell[:-1]
    played = Way(cell[-1], tones[len(board)], is_move=True)
    return [*_path(holdings, board, tones), _rung(holdings, board, played)]


def region_row(
    holdings: Holdings,
    sent_to: Address,
    region: Address,
    tones: Sequence[Tone],
    shading: Paint | None,
) -> Row:
    """The path to a region. If that is short of ``sent_to``, it ends on the closed place."""
    level = len(region)
    blocked = Way(sent_to[level], tones[level]) if sent_to[level:] else None
    return [*_path(holdings, region, tones), _rung(holdings, region, blocked, shading)]


def links(upper: Row, lower: Row) -> tuple[tuple[int, Tone], ...]:
    """The slot and colour of each lower step that comes from the next slot of the upper row."""
    return tuple(
        (slot, rung.way.tone)
        for slot, (source, rung) in enumerate(zip(upper[1:], lower, strict=False))
        if rung.way and source.levels.start == rung.levels.start + 1
    )


def _rung(
    holdings: Holdings, board: Address, way: Way | None, shading: Paint | None = None
) -> Rung:
    levels = range(len(board), len(board) + 1)
    return Rung(levels, holdings[board], holdings.closed_boards(board), way, shading)


def _path(holdings: Holdings, board: Address, tones: Sequence[Tone]) -> list[Rung]:
    """The rungs that lead to ``board``. The middle of a long path is left out."""

    def rungs(levels: range) -> list[Rung]:
        return [_rung(holdings, board[:n], Way(board[n], tones[n])) for n in levels]

    count = len(board)
    if count < MOST_RUNGS:
        return rungs(range(count))
    gap = range(HEAD, count - (MOST_RUNGS - HEAD - 2))
    return [*rungs(range(gap.start)), Rung(gap), *rungs(range(gap.stop, count))]
