"""An exact search for forced wins, at any depth and under any rules.

It tries one move, then two, and so on, remembers what it has proved of each position, and gives up
on any line in which the attacker has fewer moves left than marks to make.
"""

import math
from collections.abc import Callable, Hashable, Iterator
from itertools import islice
from typing import NamedTuple

from .. import limits
from ..errors import InputError, pluralize
from .address import Address
from .distance import Distance
from .position import Position
from .turn import Player, Result

POSITIONS_A_REPORT = 20_000


class SearchTooLong(InputError):
    """The search has used up its budget of positions, so whether there is a win is not known."""


class Solution(NamedTuple):
    length: int
    """How many of the winner's own moves it takes."""
    moves: tuple[Address, ...]
    """The quickest win against the longest defence. Of equal moves, it has the first."""
    first_moves: tuple[Address, ...]
    """Every move that wins as quickly, in reading order."""


def search(
    position: Position, most: int, report: Callable[[], object] = lambda: None
) -> Solution | None:
    """The quickest forced win in at ``most`` so many moves of the player to move, if there is one.

    ``report`` is called after every `POSITIONS_A_REPORT` positions.
    """
    if position.to_move is None:
        return None
    return Search(position, position.to_move, most, report).solution()


class SearchNode(NamedTuple):
    position: Position
    distance: Distance
    changes: frozenset[tuple[Address, Result]]
    """The marks and results since the start. With the region, they tell positions apart."""


class Search:
    def __init__(
        self, start: Position, attacker: Player, most: int, report: Callable[[], object]
    ) -> None:
        self._attacker, self._most, self._report = attacker, most, report
        self.root = SearchNode(start, Distance.of(start, attacker), frozenset())
        self._by_majority = start.goes_by_majority(())
        self._visited = 0
        # With so many moves left, or more, a position is a win; with so many, or fewer, it is not.
        self._proved: dict[Hashable, int] = {}
        self._refuted: dict[Hashable, int] = {}

    def solution(self) -> Solution | None:
        # No game outlasts its open cells, so there is no use in trying longer wins.
        anywhere = self.root.position.open_cells(())
        most = math.ceil(len(list(islice(anywhere, 2 * self._most))) / 2)
        if (length := self._quickest(self.root, most)) is None:
            return None
        first_moves = tuple(cell for cell, _ in self._winning_moves(self.root, length))
        return Solution(length, tuple(self._main_line(length)), first_moves)

    def _main_line(self, left: int) -> Iterator[Address]:
        node = self.root
        while not node.position.result:
            cell, node = next(self._winning_moves(node, left))
            yield cell
            if not node.position.result:
                left, cell, node = self.longest_defence(node, left - 1)
                yield cell

    def longest_defence(self, node: SearchNode, left: int) -> tuple[int, Address, SearchNode]:
        """The losing reply that takes the most of the attacker's moves to beat, and how many."""
        replies = ((self._quickest(after, left) or 0, c, after) for c, after in self.moves(node))
        return max(replies, key=lambda reply: reply[0])

    def _quickest(self, node: SearchNode, most: int) -> int | None:
        """With the attacker to move, the fewest moves that force a win."""
        return next((left for left in range(most + 1) if self.can_win(node, left)), None)

    def _winning_moves(self, node: SearchNode, left: int) -> Iterator[tuple[Address, SearchNode]]:
        return (move for move in self.moves(node) if self.cannot_escape(move[1], left - 1))

    def can_win(self, node: SearchNode, left: int) -> bool:
        """Whether the attacker, who is to move, can force a win with so many moves ``left``."""
        if (known := self._known_result(node, left, 2 * left)) is not None:
            return known
        tries = []
        for cell, after in self.moves(node):
            if (known := self._known_result(after, left - 1, 2 * left - 1)) is None:
                # Moves that come nearer to the line, and leave the defender few replies, go first.
                tries.append((after.distance.marks, -len(after.position.region or ()), cell))
            elif known:
                return True
        wins = any(self.cannot_escape(_after(node, cell), left - 1) for *_, cell in sorted(tries))
        (self._proved if wins else self._refuted)[node.changes, node.position.region] = left
        return wins

    def cannot_escape(self, node: SearchNode, left: int) -> bool:
        """Whether every reply of the defender loses to the attacker's moves that are ``left``."""
        if (known := self._known_result(node, left, 2 * left + 1)) is not None:
            return known
        replies = []
        for cell, after in self.moves(node):
            if self._known_result(after, left, 2 * left) is False:
                return False
            replies.append((-after.distance.marks, cell))
        return all(self.can_win(_after(node, cell), left) for _, cell in sorted(replies))

    def _known_result(self, node: SearchNode, left: int, turns: int) -> bool | None:
        """Whether the attacker wins, if that needs no search. ``turns`` counts both players'."""
        position = node.position
        if position.region is None:
            return position.result == self._attacker
        could_fill_up = self._by_majority and len(position.open_spots(())) <= turns
        if node.distance.marks > left and not could_fill_up:
            return False
        key = node.changes, position.region
        if left <= self._refuted.get(key, -1):
            return False
        return True if left >= self._proved.get(key, math.inf) else None

    def moves(self, node: SearchNode) -> Iterator[tuple[Address, SearchNode]]:
        for cell in node.position.legal_moves():
            self._count_a_position()
            yield cell, _after(node, cell)

    def _count_a_position(self) -> None:
        self._visited += 1
        if self._visited % POSITIONS_A_REPORT == 0:
            self._report()
        if self._visited > limits.SEARCHED_POSITIONS:
            raise SearchTooLong(
                f"it is not known whether {self._attacker} can force a win in"
                f" {pluralize(self._most, 'move')}: the search ended at its budget of"
                f" {limits.SEARCHED_POSITIONS:,} positions; ask for fewer moves, or start later"
            )


def _after(node: SearchNode, cell: Address) -> SearchNode:
    position = node.position.copy()
    turn = position.play(cell)
    # Under open rules the order of the marks decides a board, so its result is noted too.
    changes = node.changes.union([(cell, turn.player), *(each[:2] for each in turn.settled)])
    return SearchNode(position, node.distance.after(turn), changes)
