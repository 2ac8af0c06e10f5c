"""An exact search for forced wins, at any depth and under any rules.

The search deepens one move at a time, caches what it has proved of each position, and prunes any
line in which the attacker has fewer moves left than marks still needed. The attacker is the player
who is trying to win, and ``left`` always counts the attacker's own moves.
"""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from .. import limits
from ..errors import InputError, pluralize
from .address import Address
from .distance import Distance, could_fill_up
from .position import Position
from .turn import Player, Result

POSITIONS_A_REPORT = 20_000


class SearchTooLong(InputError):
    """Raised when a search uses up its budget of positions before it knows if there is a win."""


class Solution(NamedTuple):
    """A forced win for the player to move."""

    length: int
    """The number of the winner's own moves that the win takes."""
    moves: tuple[Address, ...]
    """Both players' moves in the quickest win against the longest defence.

    Among equally good moves, the first in reading order is chosen.
    """
    first_moves: tuple[Address, ...]
    """Every first move that wins in ``length`` moves, in reading order."""


def search(
    position: Position, most: int, report: Callable[[], object] = lambda: None
) -> Solution | None:
    """Return the quickest forced win for the player to move, or ``None`` if there is none.

    The win may take up to ``most`` of that player's own moves. ``report`` is a progress callback,
    called after every `POSITIONS_A_REPORT` positions. Raise `SearchTooLong` if the budget of
    positions runs out.
    """
    if position.to_move is None:
        return None
    return Search(position, position.to_move, most, report).solution()


class SearchNode(NamedTuple):
    """A position in the search tree, with the attacker's distance from a win."""

    position: Position
    distance: Distance
    changes: frozenset[tuple[Address, Result]]
    """The marks and results added since the root. With the region, they are the cache key."""


class Search:
    """One search for a win by ``attacker`` in up to ``most`` moves, with its caches and budget."""

    def __init__(
        self,
        start: Position,
        attacker: Player,
        most: int,
        report: Callable[[], object] = lambda: None,
    ) -> None:
        self._attacker, self._most, self._report = attacker, most, report
        self.root = SearchNode(start, Distance.of(start, attacker), frozenset())
        self.allow(limits.SEARCHED_POSITIONS)
        # A position is a win with at least _proved[key] moves left, and is not a win with at most
        # _refuted[key].
        self._proved: dict[Hashable, int] = {}
        self._refuted: dict[Hashable, int] = {}

    def allow(self, positions: int) -> None:
        """Start a new budget of so many ``positions``. What has been proved so far is kept."""
        self._budget, self._visited = positions, 0

    def solution(self) -> Solution | None:
        """Return the quickest forced win, or ``None`` if there is none in the moves allowed."""
        # No game outlasts its open cells, so there is no use in trying longer wins.
        anywhere = self.root.position.open_cells(())
        most = math.ceil(len(list(islice(anywhere, 2 * self._most))) / 2)
        if (length := self._quickest(self.root, most)) is None:
            return None
        first_moves = tuple(cell for cell, _ in self.winning_moves(self.root, length))
        return Solution(length, tuple(self._main_line(length)), first_moves)

    def _main_line(self, left: int) -> Iterator[Address]:
        node = self.root
        while not node.position.result:
            cell, node = next(self.winning_moves(node, left))
            yield cell
            if not node.position.result:
                left, [(cell, node), *_] = self.longest_defences(node, left - 1)
                yield cell

    def longest_defences(
        self, node: SearchNode, left: int
    ) -> tuple[int, list[tuple[Address, SearchNode]]]:
        """Return the defender's replies that delay the loss longest.

        The result is the number of moves that the attacker then needs, and each reply's cell with
        the node after it. Every reply at ``node`` must lose within ``left`` moves.
        """
        replies = [(self._quickest(move[1], left) or 0, move) for move in self.moves(node)]
        longest = max(length for length, _ in replies)
        return longest, [move for length, move in replies if length == longest]

    def _quickest(self, node: SearchNode, most: int) -> int | None:
        """Return the fewest moves, up to ``most``, in which the attacker to move forces a win."""
        return next((left for left in range(most + 1) if self.can_win(node, left)), None)

    def winning_moves(self, node: SearchNode, left: int) -> Iterator[tuple[Address, SearchNode]]:
        """Yield the attacker's moves at ``node`` that force a win within ``left`` moves."""
        return (move for move in self._tries(node, left) if self.cannot_escape(move[1], left - 1))

    def can_win(self, node: SearchNode, left: int) -> bool:
        """Return whether the attacker, who is to move, can force a win within ``left`` moves."""
        if (known := self._known_result(node, left, 2 * left)) is not None:
            return known
        tries = []
        for cell, after in self._tries(node, left):
            if (known := self._known_result(after, left - 1, 2 * left - 1)) is None:
                # Moves that come nearer to the line, and leave the defender few replies, go first.
                tries.append((after.distance.marks, -len(after.position.region or ()), cell))
            elif known:
                return True
        wins = any(self.cannot_escape(_after(node, cell), left - 1) for *_, cell in sorted(tries))
        (self._proved if wins else self._refuted)[node.changes, node.position.region] = left
        return wins

    def cannot_escape(self, node: SearchNode, left: int) -> bool:
        """Return whether the defender, who is to move, must lose within ``left`` attacker moves."""
        if (known := self._known_result(node, left, 2 * left + 1)) is not None:
            return known
        if left == 1:  # Each reply is so soon answered that it would not pay to sort them.
            return all(self.can_win(after, left) for _, after in self.moves(node))
        replies = []
        for cell, after in self.moves(node):
            if self._known_result(after, left, 2 * left) is False:
                return False
            replies.append((-after.distance.marks, cell))
        return all(self.can_win(_after(node, cell), left) for _, cell in sorted(replies))

    def _known_result(self, node: SearchNode, left: int, turns: int) -> bool | None:
        """Return whether the attacker wins within ``left`` moves, or ``None`` if it needs a search.

        ``turns`` is the number of moves that remain for both players together.
        """
        position = node.position
        if position.region is None:
            return position.result == self._attacker
        if node.distance.marks > left and not could_fill_up(position, turns):
            return False
        key = node.changes, position.region
        if left <= self._refuted.get(key, -1):
            return False
        return True if left >= self._proved.get(key, math.inf) else None

    def moves(self, node: SearchNode) -> Iterator[tuple[Address, SearchNode]]:
        """Yield each legal move at ``node`` with the node after it, charging each to the budget."""
        return self._played(node, node.position.legal_moves())

    def _tries(self, node: SearchNode, left: int) -> Iterator[tuple[Address, SearchNode]]:
        """Do as `moves` does for the attacker, who with no move to spare must near the line."""
        if node.distance.marks == left and not could_fill_up(node.position, 2 * left):
            return self._played(node, node.distance.nearing_moves(node.position))
        return self.moves(node)

    def _played(
        self, node: SearchNode, cells: Iterable[Address]
    ) -> Iterator[tuple[Address, SearchNode]]:
        for cell in cells:
            self._count_a_position()
            yield cell, _after(node, cell)

    def _count_a_position(self) -> None:
        self._visited += 1
        if self._visited % POSITIONS_A_REPORT == 0:
            self._report()
        if self._visited > self._budget:
            raise SearchTooLong(
                f"it is not known whether {self._attacker} can force a win in"
                f" {pluralize(self._most, 'move')}: the search ended at its budget of"
                f" {self._budget:,} positions; ask for fewer moves, or start later"
            )


def _after(node: SearchNode, cell: Address) -> SearchNode:
    position = node.position.copy()
    turn = position.play(cell)
    # Under open rules the order of the marks decides a board, so results are part of the key.
    changes = node.changes.union([(cell, turn.player), *(each[:2] for each in turn.settled)])
    return SearchNode(position, node.distance.after(turn), changes)
