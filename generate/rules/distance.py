"""A lower bound on the marks that a player needs to win by a line, which prunes the solver."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from .address import SPOTS, Address, Spot
from .board import LINES
from .position import Position
from .turn import Player, Turn

Needs = tuple[float, ...]
"""The number of marks needed to take each of a board's nine places; infinite for a lost place."""

_INDEX = {spot: index for index, spot in enumerate(SPOTS)}


class Distance(NamedTuple):
    """How far ``player`` is from three in a line on the outermost board."""

    player: Player
    marks: float
    """The fewest marks that would complete the line if the opponent never got in the way."""
    boards: dict[Address, Needs]
    """The needs of each undecided board that has been played in."""

    @classmethod
    def of(cls, position: Position, player: Player) -> "Distance":
        """Compute the distance of ``player`` in ``position`` from scratch."""
        touched = {board[:level] for board in position.masks for level in range(len(board) + 1)}
        boards: dict[Address, Needs] = {}

        def need(place: Address) -> float:
            if place and (holder := position.holder(place)):
                return 0 if holder == player else math.inf
            if place not in touched:
                return _marks_to_win_empty(position.depth - len(place))
            boards[place] = tuple(need((*place, spot)) for spot in SPOTS)
            return _cheapest_line(boards[place])

        return cls(player, need(()), boards)

    def after(self, turn: Turn) -> "Distance":
        """Return the distance after ``turn``, recomputing only the boards around its cell."""
        cell, boards = turn.cell, self.boards.copy()
        lost = [each.board for each in turn.settled if each.result != self.player]
        need = 0 if turn.player == self.player else math.inf
        for level in reversed(range(len(cell))):
            board, index = cell[:level], _INDEX[cell[level]]
            needs = boards.get(board) or (_marks_to_win_empty(len(cell) - level - 1),) * len(SPOTS)
            # Under open rules a move may be made in a board that is taken or lost for good.
            if 0 < needs[index] < math.inf:
                needs = boards[board] = (*needs[:index], need, *needs[index + 1 :])
            need = math.inf if board in lost else _cheapest_line(needs)
        return Distance(self.player, need, boards)

    def allows_a_win(self, position: Position, moves: int) -> bool:
        """Return whether the player, who is to move, might win in so many of their ``moves``."""
        if self.marks < moves or could_fill_up(position, 2 * moves):
            return True
        return self.marks == moves and any(self.nearing_moves(position))

    def nearing_moves(self, position: Position, inside: Address = ()) -> Iterator[Address]:
        """Yield the legal moves of ``position`` that would lower `marks`, in reading order.

        Such a move lies on a cheapest line of each board around it.
        """
        if len(inside) == position.depth:
            yield inside
            return
        needs, region = self.boards.get(inside), position.region or ()
        for spot in _spots_on_cheapest_lines(needs) if needs else SPOTS:
            if len(inside) >= len(region) or spot == region[len(inside)]:
                yield from self.nearing_moves(position, (*inside, spot))


def could_fill_up(position: Position, turns: int) -> bool:
    """Return whether a game might be won by majority, with no line, within so many ``turns``."""
    return position.goes_by_majority(()) and len(position.open_spots(())) <= turns


@lru_cache(maxsize=65_536)
def _spots_on_cheapest_lines(needs: Needs) -> list[Spot]:
    """Return the places of a board that are still to be taken in its cheapest lines."""
    cheapest = _cheapest_line(needs)
    lines = [line for line in LINES if sum(needs[index] for index in line) == cheapest]
    return [SPOTS[index] for index in sorted(set().union(*lines)) if needs[index]]


def _marks_to_win_empty(levels: int) -> float:
    """Return the marks needed to win an empty place that is ``levels`` deep."""
    return 3.0**levels


@lru_cache(maxsize=65_536)
def _cheapest_line(needs: Needs) -> float:
    return min(needs[a] + needs[b] + needs[c] for a, b, c in LINES)
