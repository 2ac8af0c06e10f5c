"""Everything that can happen in a puzzle, so that a page can play the defence with no search."""

from collections.abc import Hashable
from typing import NamedTuple

from .address import Address
from .position import Position
from .solver import Search, SearchNode

_MOST_REFUTATIONS = 729  # in one step; a wider region's further wrong moves are only called wrong


class Defence(NamedTuple):
    reply: Address
    next_step: int | None
    """There is none if even this reply ends the game."""


class Step(NamedTuple):
    """A position with the solver to move, and enough moves left to win."""

    wins: dict[Address, Defence | None]
    """Every move that wins in time. One that ends the game has no defence."""
    refutations: dict[Address, Address]
    """For another move, a reply after which there is no win in time."""


def strategy(position: Position, length: int) -> list[Step]:
    """The steps of a puzzle that is known to be a win in ``length``. The first is its start."""
    assert position.to_move
    search = Search(position, position.to_move, length, lambda: None)
    reached = [(search.root, length)]
    indexes: dict[Hashable, int] = {}

    def defence(node: SearchNode, left: int) -> Defence | None:
        if node.position.result:
            return None
        _, reply, after = search.longest_defence(node, left)
        if after.position.result:
            return Defence(reply, None)
        index = indexes.setdefault((after.changes, after.position.region, left), len(reached))
        if index == len(reached):
            reached.append((after, left))
        return Defence(reply, index)

    steps = []
    for node, left in reached:  # It grows as new positions are reached.
        steps.append(step := Step({}, {}))
        for cell, after in search.moves(node):
            if search.cannot_escape(after, left - 1):
                step.wins[cell] = defence(after, left - 1)
            elif left > 1 and after.position.to_move and len(step.refutations) < _MOST_REFUTATIONS:
                step.refutations[cell] = _refutation(search, after, left - 1)
    return steps


def _refutation(search: Search, node: SearchNode, left: int) -> Address:
    """A reply that wins on the spot is the plainest, and next one that takes a board."""
    defender = node.position.to_move

    def gains(reply: tuple[Address, SearchNode]) -> tuple[bool, int]:
        _, after = reply
        return after.position.result == defender, len(after.changes)

    replies = sorted(search.moves(node), key=gains, reverse=True)
    return next(cell for cell, after in replies if not search.can_win(after, left))
