"""Positions, moves and seeds in the form that the kernel takes."""

from collections.abc import Iterable, Iterator
from itertools import takewhile
from random import Random
from typing import NamedTuple, TypeVar

import numpy as np

from ...rules import SPOTS, Address, Position, Result
from ...rules.board import ALL_PLACES
from ..kernel import rules
from ..kernel.compiler import Integers

RESULTS: tuple[Result | None, ...] = (None, "X", "O", "draw")
"""The results, by the numbers that the kernel has for them."""

_SEED_BITS = 62

ItemT = TypeVar("ItemT")


class Stop:
    """A flag by which one thread can end the searches that run in others."""

    def __init__(self) -> None:
        self.flag = np.zeros(1, np.int64)

    def set(self) -> None:
        self.flag[0] = 1

    def until_set(self, items: Iterable[ItemT]) -> Iterator[ItemT]:
        """Yield the ``items`` until the flag is set, so that a long loop in Python ends too."""
        return takewhile(lambda _: not self.flag[0], items)


class State(NamedTuple):
    """A position as the kernel takes it: its boards, rules, region and player to move."""

    boards: Integers
    rules: rules.Rules
    region: int
    player: int


def index_of(address: Address) -> int:
    """Return the number by which the kernel knows a cell or board."""
    index = 0
    for x, y in address:
        index = 9 * index + 1 + 3 * y + x
    return index


def address_of(index: int) -> Address:
    """Return the address of the cell or board that the kernel knows by this ``index``."""
    spots = []
    while index:
        index, spot = divmod(index - 1, 9)
        spots.append(SPOTS[spot])
    return tuple(reversed(spots))


def state_of(position: Position) -> State:
    """Return ``position`` in the kernel's form, with a number for every board of its depth."""
    leaves = 9 ** (position.depth - 1)
    first_leaf = (leaves - 1) // 8
    boards = np.full(first_leaf + leaves, ALL_PLACES << rules.OPEN, np.int64)
    for address, board in position.masks.items():
        marks = board.x | board.o << 9 | (ALL_PLACES & ~board.closed) << rules.OPEN
        result = RESULTS.index(board.result) << rules.RESULT
        boards[index_of(address)] = result | (0 if board.is_closed(position.rules) else marks)
    for level in range(1, position.depth):  # What is inside a closed board is closed too.
        outer, first, end = ((9**each - 1) // 8 for each in (level - 1, level, level + 1))
        is_open = boards[outer:first] >> rules.OPEN & ALL_PLACES != 0
        boards[first:end] *= np.repeat(is_open, 9)
    reciprocal = -(-(1 << rules.RECIPROCAL_BITS) // leaves)
    stays_open, by_majority = position.rules == "open", position.goes_by_majority(())
    own = rules.Rules(first_leaf, leaves, reciprocal, stays_open, by_majority)
    region = rules.OVER if position.region is None else index_of(position.region)
    return State(boards, own, region, int(position.to_move == "O"))


def empty_trail(state: State, plies: int) -> Integers:
    """Return an undo log with room for a line of so many moves from ``state``."""
    depth = len(address_of(len(state.boards)))
    trail = integers(rules.TRAIL_START + 2 * (plies * depth + len(state.boards)))
    trail[: rules.TRAIL_START] = rules.TRAIL_START, 0
    return trail


def integers(*shape: int) -> Integers:
    """Return an array of this ``shape`` for the kernel to fill."""
    return np.empty(shape, np.int64)


def seeded(seed: int) -> int:
    """Return a state for the kernel's random generator, far from that of any nearby ``seed``."""
    return Random(seed).getrandbits(_SEED_BITS)
