"""The fewest marks that a player still needs for the game's line. A search is pruned by this."""

import math
from functools import lru_cache
from typing import NamedTuple

from .address import SPOTS, Address
from .board import LINES
from .position import Position
from .turn import Player, Turn

Needs = tuple[float, ...]
"""The marks needed to take each of a board's places. One that is lost needs infinitely many."""

_INDEX = {spot: index for index, spot in enumerate(SPOTS)}


class Distance(NamedTuple):
    player: Player
    marks: float
    """For the whole board, if the opponent were never to get in the way."""
    boards: dict[Address, Needs]
    """Only those that have been played in."""

    @classmethod
    def of(cls, position: Position, player: Player) -> "Distance":
        held = {**position.marks, **position.boards}
        touched = {place[:level] for place in held for level in range(len(place))}
        boards: dict[Address, Needs] = {}

        def need(place: Address) -> float:
            if place in held:
                return 0 if held[place] == player else math.inf
            if place in boards:
                return _cheapest_line(boards[place])
            return _untouched(position.depth - len(place))

        for board in sorted(touched, key=len, reverse=True):
            boards[board] = tuple(need((*board, spot)) for spot in SPOTS)
        return cls(player, need(()), boards)

    def after(self, turn: Turn) -> "Distance":
        cell, boards = turn.cell, self.boards.copy()
        lost = [each.board for each in turn.settled if each.result != self.player]
        need = 0 if turn.player == self.player else math.inf
        for level in reversed(range(len(cell))):
            board, index = cell[:level], _INDEX[cell[level]]
            needs = boards.get(board) or (_untouched(len(cell) - level - 1),) * len(SPOTS)
            # Under open rules a move may be made in a board that is taken or lost for good.
            if 0 < needs[index] < math.inf:
                needs = boards[board] = (*needs[:index], need, *needs[index + 1 :])
            need = math.inf if board in lost else _cheapest_line(needs)
        return Distance(self.player, need, boards)


def _untouched(levels: int) -> float:
    return 3.0**levels


@lru_cache(maxsize=65_536)
def _cheapest_line(needs: Needs) -> float:
    return min(needs[a] + needs[b] + needs[c] for a, b, c in LINES)
