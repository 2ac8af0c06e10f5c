"""What the ladder shows: a path from the whole board inward, as one small board for each level."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ..rules import Address, Spot
from .holdings import EMPTY, Holdings, Places
from .look import Tone

MOST_RUNGS = 10
HEAD = 5
"""Of a longer path, this many levels are shown before the gap."""


class Way(NamedTuple):
    """The place of a board at which the path goes on."""

    spot: Spot
    tone: Tone | None
    """It has none if the place is closed, which cuts the path short."""
    leads_to: Literal["small board", "last board"] | None = None


class Rung(NamedTuple):
    levels: range
    """How many spots its board's address has. Only a gap stands for more than one level."""
    places: Places = EMPTY
    way: Way | None = None
    shading: Tone | None = None
    """The colour of the board to play in."""
    closed_boards: frozenset[Spot] = frozenset()
    """These stand out from the shading."""

    @property
    def kind(self) -> Literal["nothing", "board", "gap"]:
        return "gap" if len(self.levels) > 1 else "board" if self.levels else "nothing"


Row = Sequence[Rung]


def move_row(holdings: Holdings, cell: Address, tones: Sequence[Tone]) -> Row:
    """The path to a move. ``tones`` has a colour for each of its spots."""
    last = len(cell) - 1
    played_in = Rung(range(last, last + 1), holdings[cell[:last]], Way(cell[last], tones[last]))
    return [*_path(holdings, cell[:last], tones), played_in]


def region_row(
    holdings: Holdings, sent_to: Address, region: Address, tones: Sequence[Tone], shading: Tone
) -> Row:
    """The path to a region. If that is short of ``sent_to``, it shows the closed place."""
    last = len(region)
    blocked = Way(sent_to[last], None) if sent_to[last:] else None
    closed = holdings.closed_boards(region)
    return [
        *_path(holdings, region, tones),
        Rung(range(last, last + 1), holdings[region], blocked, shading, closed),
    ]


def final_row(holdings: Holdings) -> Row:
    """Once the game is over there is no region, so the whole board shows how it ended."""
    return [Rung(range(1), holdings[()])]


def linked_slots(upper: Row, lower: Row) -> tuple[int, ...]:
    """The slots of the lower row whose spot comes from the next slot of the upper row."""
    return tuple(
        slot
        for slot, (source, rung) in enumerate(zip(upper[1:], lower, strict=False))
        if rung.way and source.levels.start == rung.levels.start + 1
    )


def _path(holdings: Holdings, board: Address, tones: Sequence[Tone]) -> list[Rung]:
    """The rungs that lead to ``board``. The middle of a long path is left out."""
    count = len(board)
    gap = range(HEAD, count - (MOST_RUNGS - HEAD - 2)) if count >= MOST_RUNGS else range(0)

    def rung(level: int) -> Rung:
        way = Way(board[level], tones[level], "last board" if level + 1 == count else "small board")
        way = way._replace(leads_to=None) if level + 1 in gap else way
        return Rung(range(level, level + 1), holdings[board[:level]], way)

    if not gap:
        return list(map(rung, range(count)))
    return [*map(rung, range(gap.start)), Rung(gap), *map(rung, range(gap.stop, count))]
