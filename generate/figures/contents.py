"""What is on the boards, and from when: a start position, and the events that follow it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from ..rules import Address, Player, Position, Settled, Turn


class Mark(NamedTuple):
    time: float
    cell: Address
    player: Player
    number: int = 0
    """The move that made it; 0 for a mark of the start position."""


class Contents(NamedTuple):
    """Each sequence is in time order."""

    marks: Sequence[Mark]
    settled: Sequence[tuple[float, Settled]]
    closed: Sequence[tuple[float, Settled]]
    """Only under ``open`` rules do these differ from ``settled``."""

    @classmethod
    def of(cls, start: Position, moves: Iterable[tuple[float, Turn]]) -> Self:
        marks = [Mark(0, cell, player) for cell, player in sorted(start.marks.items())]
        settled = [(0.0, each) for each in sorted(start.settled())]
        closed = [(time, each) for time, each in settled if start.is_closed(each.board)]
        for time, turn in moves:
            marks.append(Mark(time, turn.cell, turn.player, turn.number))
            settled += [(time, each) for each in turn.settled]
            closed += [(time, each) for each in turn.closed]
        return cls(marks, settled, closed)
