"""What is on the boards, and from when: a start position, and the events that follow it."""

import math
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from operator import itemgetter
from typing import NamedTuple, Self

from ..rules import Address, Player, Position, Settled, Turn, is_inside


class PlacedMark(NamedTuple):
    time: float
    cell: Address
    player: Player


class Contents(NamedTuple):
    """A game's marks and board results, each with the time in seconds at which it appears.

    Each sequence is in time order.
    """

    marks: Sequence[PlacedMark]
    settled: Sequence[tuple[float, Settled]]
    """The boards that are won or drawn, each paired with the time at which it gets its result."""
    closed: Sequence[tuple[float, Settled]]
    """The boards that can no longer be played in, each paired with the time at which it closes.

    These are the same as ``settled``, except that under ``open`` rules a won board only closes once
    it is full.
    """
    fresh: Sequence[tuple[float, tuple[Settled, ...]]] = ()
    """The boards that have only just been won or drawn, and the time from which they are those.

    Such a board keeps its marks and shows its line. It joins ``settled`` when its time is up.
    """
    numbered: Collection[Address] = ()
    """The cells that show their move's number, and the boards around those.

    Such a board still shows its marks once it is closed.
    """

    @classmethod
    def of(cls, start: Position, moves: Iterable[tuple[float, Turn]]) -> Self:
        """Return the marks and results of ``start`` at time 0, followed by those of ``moves``.

        ``moves`` pairs each move with the time, in seconds, at which its mark appears.
        """
        marks = [PlacedMark(0, cell, player) for cell, player in sorted(start.marks.items())]
        settled = [(0.0, each) for each in sorted(start.settled())]
        closed = [(time, each) for time, each in settled if start.is_closed(each.board)]
        for time, turn in moves:
            marks.append(PlacedMark(time, turn.cell, turn.player))
            settled += [(time, each) for each in turn.settled]
            closed += [(time, each) for each in turn.closed]
        return cls(marks, settled, closed)

    def with_fresh_boards(self, shown: Sequence[tuple[float, Sequence[Turn]]]) -> "Contents":
        """Return a copy in which the boards that the newest moves have settled are `fresh`.

        ``shown`` pairs a time in seconds with the moves that are the newest from then on.
        """
        ends = [*(time for time, _ in shown[1:]), math.inf]
        fresh = []
        settled_from: dict[Address, float] = {}
        closed_from: dict[Address, float] = {}
        for (time, turns), end in zip(shown, ends, strict=False):
            boards = tuple(each for turn in turns for each in turn.settled if each.board)
            fresh.append((time, boards))
            settled_from |= {each.board: end for each in boards}
            closed_from |= {each.board: end for turn in turns for each in turn.closed if each.board}
        settled, closed = _delayed(self.settled, settled_from), _delayed(self.closed, closed_from)
        return self._replace(settled=settled, closed=closed, fresh=fresh)

    def marks_in_sight(self, focus: Address) -> Iterator[PlacedMark]:
        """Yield the marks, less those that a closed board inside ``focus`` hides from the first."""
        closed = (each.board for time, each in self.closed if time == 0)
        hiding = {board for board in closed if len(board) > len(focus)} - set(self.numbered)
        lengths = set(map(len, hiding))
        return (mark for mark in self.marks if not any(mark.cell[:n] in hiding for n in lengths))

    def until(self, time: float) -> "Contents":
        settled, closed = (
            [e for e in some if e[0] <= time] for some in (self.settled, self.closed)
        )
        marks = [mark for mark in self.marks if mark.time <= time]
        return self._replace(marks=marks, settled=settled, closed=closed)

    def inside(self, board: Address) -> "Contents":
        """Return only the marks and results within ``board``, including its own result."""
        marks = [mark for mark in self.marks if is_inside(mark.cell, board)]
        return self.with_boards(lambda each: is_inside(each, board))._replace(marks=marks)

    def occupied_places(self, places: Iterable[Address], time: float = math.inf) -> set[Address]:
        """Return the subset of ``places`` that contain a mark or a result at ``time``."""
        wanted = set(places)
        held = [mark.cell for mark in self.marks if mark.time <= time]
        held += [each.board for since, each in self.settled if since <= time]
        return wanted & {place[:length] for length in set(map(len, wanted)) for place in held}

    def with_boards(self, is_wanted: Callable[[Address], bool]) -> "Contents":
        """Return the same marks, with the results of only the boards that pass ``is_wanted``."""
        settled = [(time, each) for time, each in self.settled if is_wanted(each.board)]
        closed = [(time, each) for time, each in self.closed if is_wanted(each.board)]
        fresh = [
            (time, tuple(each for each in boards if is_wanted(each.board)))
            for time, boards in self.fresh
        ]
        return self._replace(settled=settled, closed=closed, fresh=fresh)


def _delayed(
    results: Sequence[tuple[float, Settled]], times: Mapping[Address, float]
) -> list[tuple[float, Settled]]:
    """Return ``results`` with the boards in ``times`` put off until then, or dropped if never."""
    timed = ((times.get(each.board, time), each) for time, each in results)
    return sorted((each for each in timed if each[0] < math.inf), key=itemgetter(0))
