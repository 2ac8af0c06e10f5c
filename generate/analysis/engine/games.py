"""Whole games that the kernel plays, and their tallies."""

from collections.abc import Iterator, Sequence

import numpy as np

from ...rules import Address, Position
from ..kernel import games
from ..kernel.compiler import Integers
from ..values import Tally
from .searches import POSITIONS_AN_EFFORT, workspace_for
from .state import RESULTS, Stop, address_of, integers, seeded, state_of
from .tuning import style_for


def self_play(
    position: Position, effort: int, seed: int, number: int, stop: Stop
) -> Iterator[Address]:
    """Yield the moves of the ``number``-th game that a ``seed`` gives from ``position``."""
    rows, cells = _played(position, effort, seed, range(number, number + 1), stop)
    return stop.until_set(map(address_of, cells[: rows[0, games.LENGTH]].tolist()))


def tallies(position: Position, effort: int, seed: int, numbers: range, stop: Stop) -> Integers:
    """Play a ``seed``'s games with these ``numbers``, and return a row for `tally_of` of each."""
    return _played(position, effort, seed, numbers, stop)[0]


def tally_of(row: Sequence[int]) -> Tally:
    """Return the tally that one row of `tallies` stands for."""
    return Tally(RESULTS[row[games.OUTCOME]], row[games.LENGTH], row[games.ESCALATIONS])


def counted(rows: Integers) -> dict[Tally, int]:
    """Count how often each tally occurs in ``rows``. Python would be slower than the games."""
    length, escalations = rows[:, games.LENGTH], rows[:, games.ESCALATIONS]
    keys, counts = np.unique(
        rows[:, games.OUTCOME] << 48 | length << 24 | escalations, return_counts=True
    )
    pairs = zip(keys.tolist(), counts.tolist(), strict=True)
    return {Tally(RESULTS[key >> 48], key >> 24 & 0xFFFFFF, key & 0xFFFFFF): n for key, n in pairs}


def _played(
    position: Position, effort: int, seed: int, numbers: range, stop: Stop
) -> tuple[Integers, Integers]:
    """Return a row of tallies for each of the games, and the cells of the last one."""
    state, style = state_of(position), style_for(position.depth)
    space = workspace_for(state, style, stop) if effort else None
    boards = space.outlook.boards if space else state.boards.copy()
    opening_moves = 0 if position.boards else style.opening_moves - len(position.marks)
    positions, first_seed = POSITIONS_AN_EFFORT * effort, seeded(seed) + numbers.start
    moves, rows = integers(9**position.depth), np.zeros((len(numbers), 3), np.int64)
    games.play_games(
        space, boards, *state, positions, opening_moves, first_seed, moves, rows, stop.flag
    )
    return rows, moves
