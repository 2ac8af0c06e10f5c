"""Alpha-beta search over the estimate. It looks ever further ahead until its budget is spent.

A value is for the player to move. One from -1 to 1 is an estimate. One beyond `DECISIVE` is a
proved win or loss, and the sooner the game ends, the further out it lies.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .candidates import (
    NO_CELL,
    Shortlist,
    completing_spots,
    insert,
    list_best,
    list_leaf,
    winning_cell,
)
from .chance import next_random, random_below
from .compiler import Floats, Integers, compiled
from .estimate import Outlook, estimate, update_path
from .rules import DRAWN, OVER, RESULT, TRAIL_LENGTH, X_WON, board_bits, play_cell, take_back_to

WON, DECISIVE = 1000.0, 2.0
MOST_PLIES = 64

FRAME_SIZE = WINDOW_SIZE = 3
_NEXT, _END, _TRAIL = range(FRAME_SIZE)
_ALPHA, _BETA, _BEST = range(WINDOW_SIZE)
_POSITIONS_LEFT, _GUESSES = range(2)
_NO_REPLIES = -MOST_PLIES  # a horizon so near that not even forcing moves are followed
_BONUS_STEPS = 1 << 16


class Style(NamedTuple):
    """The tuned numbers of the search."""

    first_moves: int
    """How many moves are tried in the position that is searched, if its region is wide."""
    later_moves: int
    """How many are tried in a wide region further down a line."""
    forcing_plies: int
    """How many moves further a line is followed, while the leaf to play in can be won at once."""
    variety: float
    """How much chance decides between moves that are nearly as good as each other: see `search`."""
    opening_variety: float
    """The same in a game's first moves, where it costs little and makes games differ."""
    opening_moves: int
    """How many moves of a game have the opening's variety."""


class Workspace(NamedTuple):
    """A position, and the arrays that its search works in, since compiled code allocates nothing.

    `frames`, `windows`, `moves` and `merits` have a row for each move of the line that is being
    tried. numba cannot cache a recursion.
    """

    outlook: Outlook
    style: Style
    trail: Integers
    frames: Integers
    windows: Floats
    moves: Integers
    merits: Floats
    spare: Integers
    counters: Integers
    """How many more positions may be looked at, and how often the search had to guess."""
    stop: Integers


@compiled
def search(
    space: Workspace, region: int, player: int, positions: int, variety: float, rng_state: int
) -> tuple[int, float, bool]:
    """Search so many ``positions``. Return the best cell, the value, and if that is proved.

    Each move gets a random bonus, of up to ``variety`` times the gap from the worst to the best.
    """
    cell = winning_cell(space.outlook, region, player, space.spare)
    if cell != NO_CELL:
        return cell, WON, True
    counters, cells, bonuses = space.counters, space.moves[0], space.merits[0]
    counters[_POSITIONS_LEFT] = positions
    count, is_cut = _sort_first_moves(space, region, player)
    value = earlier = float(bonuses[0])
    if value > DECISIVE:
        return int(cells[0]), value, True
    _draw_bonuses(bonuses[:count], variety, rng_state)

    for horizon in range(1, MOST_PLIES - space.style.forcing_plies):
        counters[_GUESSES], best, highest = is_cut, 0, -math.inf
        for index in range(count):
            found = _value_of(space, index, player, horizon, highest - bonuses[index])
            if _is_spent(space):
                break
            if found + bonuses[index] > highest:
                best, highest = index, found + bonuses[index]
        if _is_spent(space) and highest < -DECISIVE:
            _move_to_the_front(space, index)  # The moves before this one all lose.
            break
        earlier, value = value, highest - bonuses[best]
        _move_to_the_front(space, best)
        tried_every_move = not (is_cut or _is_spent(space))
        if value > DECISIVE or (tried_every_move and (value < -DECISIVE or not counters[_GUESSES])):
            return int(cells[0]), value, True
        if _is_spent(space) or value < -DECISIVE:
            break
    # Each further move favours the player who makes it, so the last two horizons are averaged.
    return int(cells[0]), (_as_estimate(value) + _as_estimate(earlier)) / 2, False


@compiled
def value_moves(
    space: Workspace,
    cells: Integers,
    player: int,
    positions: int,
    values: Floats,
    are_proved: NDArray[np.bool_],
) -> None:
    """Search so many ``positions`` after each of the ``cells``, and write down what it is worth.

    With no positions to search, a move is worth the estimate after it.
    """
    for index, cell in enumerate(cells):
        length = space.trail[TRAIL_LENGTH]
        region = _play(space, cell, player)
        if region == OVER:
            value, is_proved = _final_value(space, player ^ 1, 0), True
        elif not positions:
            value, is_proved = _as_estimate(estimate(space.outlook, region, player ^ 1)), False
        else:
            _, value, is_proved = search(space, region, player ^ 1, positions, 0.0, 0)
        values[index], are_proved[index] = -value, is_proved
        _take_back(space, cell, length)
        if space.stop[0]:
            return


@compiled
def _sort_first_moves(space: Workspace, region: int, player: int) -> tuple[int, bool]:
    """List the first moves by the estimate after each. Return how many, and if any are left out."""
    count, is_cut = _list_moves(space, 0, region, player, space.style.first_moves)
    shortlist = Shortlist(space.moves[0], space.merits[0])
    for index in range(count):
        merit = _value_of(space, index, player, _NO_REPLIES, -math.inf)
        insert(shortlist, index, count, space.moves[0, index], merit)
    return count, is_cut


@compiled
def _move_to_the_front(space: Workspace, first: int) -> None:
    """Make the ``first``-th first move the one that is tried first, and played if time runs out."""
    cells, bonuses = space.moves[0], space.merits[0]
    for index in range(first, 0, -1):
        cells[index - 1], cells[index] = cells[index], cells[index - 1]
        bonuses[index - 1], bonuses[index] = bonuses[index], bonuses[index - 1]


@compiled
def _draw_bonuses(merits: Floats, variety: float, rng_state: int) -> None:
    """Replace the sorted ``merits`` of the first moves with small random bonuses."""
    largest = variety * (_as_estimate(merits[0]) - _as_estimate(merits[-1]))
    for index in range(len(merits)):
        rng_state = next_random(rng_state)
        merits[index] = largest * random_below(_BONUS_STEPS, rng_state) / _BONUS_STEPS


@compiled
def _value_of(space: Workspace, first: int, mover: int, horizon: int, alpha: float) -> float:
    """Return the value of the ``first``-th first move, looking ``horizon`` moves ahead in all.

    A value of ``alpha`` or less is only an upper bound. Once the budget is spent, it means nothing.
    """
    frames, windows, ply = space.frames, space.windows, 0
    _enter(space, 0, first, first + 1, alpha, math.inf, -math.inf)
    while True:
        player = mover ^ ply & 1
        region = _play(space, space.moves[ply, frames[ply, _NEXT]], player)
        space.counters[_POSITIONS_LEFT] -= 1
        if region == OVER:
            value = _final_value(space, player, ply)
        elif ply + 1 < horizon + space.style.forcing_plies * _is_forcing(space.outlook, region):
            count, is_cut = _list_moves(space, ply + 1, region, player ^ 1, space.style.later_moves)
            space.counters[_GUESSES] += is_cut
            # A move that was left out might have saved the game, so no loss is proved without it.
            at_least = -1.0 if is_cut else -math.inf
            beta = -max(windows[ply, _ALPHA], windows[ply, _BEST])
            _enter(space, ply + 1, 0, count, -windows[ply, _BETA], beta, at_least)
            ply += 1
            continue
        else:
            value = -estimate(space.outlook, region, player ^ 1)
            space.counters[_GUESSES] += 1
        # The value goes up the line for as long as there is no other move to try.
        while True:
            _take_back(space, space.moves[ply, frames[ply, _NEXT]], frames[ply, _TRAIL])
            frames[ply, _NEXT] += 1
            best = windows[ply, _BEST] = max(windows[ply, _BEST], value)
            if ply == 0:
                return float(best)
            has_more = frames[ply, _NEXT] < frames[ply, _END]
            if has_more and best < windows[ply, _BETA] and not _is_spent(space):
                break
            value, ply = -best, ply - 1


@compiled
def _enter(
    space: Workspace, ply: int, start: int, end: int, alpha: float, beta: float, best: float
) -> None:
    frames, windows = space.frames, space.windows
    frames[ply, _NEXT], frames[ply, _END] = start, end
    frames[ply, _TRAIL] = space.trail[TRAIL_LENGTH]
    windows[ply, _ALPHA], windows[ply, _BETA], windows[ply, _BEST] = alpha, beta, best


@compiled
def _list_moves(
    space: Workspace, ply: int, region: int, player: int, limit: int
) -> tuple[int, bool]:
    """Fill a ``ply``'s row of moves, and return how many there are, and if any are left out."""
    outlook, shortlist = space.outlook, Shortlist(space.moves[ply], space.merits[ply])
    if region >= outlook.rules.first_leaf:
        return list_leaf(outlook, region, player, shortlist), False
    count, weighed, is_cut = list_best(outlook, region, player, limit, shortlist, space.spare)
    space.counters[_POSITIONS_LEFT] -= weighed
    return count, is_cut


@compiled
def _is_forcing(outlook: Outlook, region: int) -> bool:
    """Return whether ``region`` is a leaf that either player could win with one move."""
    boards = outlook.boards
    if region < outlook.rules.first_leaf or board_bits(boards, region) >> RESULT:
        return False
    return completing_spots(boards, region, 0) | completing_spots(boards, region, 1) != 0


@compiled
def _final_value(space: Workspace, player: int, ply: int) -> float:
    """Return what a game that ended with the move at ``ply`` is worth to ``player``."""
    result = space.outlook.boards[0] >> RESULT
    return 0.0 if result == DRAWN else WON - ply if result == X_WON + player else ply - WON


@compiled
def _as_estimate(value: float) -> float:
    return max(-1.0, min(1.0, value))


@compiled
def _is_spent(space: Workspace) -> bool:
    return bool(space.counters[_POSITIONS_LEFT] < 0 or space.stop[0])


@compiled
def _play(space: Workspace, cell: int, player: int) -> int:
    outlook = space.outlook
    region = play_cell(outlook.boards, outlook.rules, cell, player, space.trail)
    update_path(outlook, cell)
    return region


@compiled
def _take_back(space: Workspace, cell: int, trail_length: int) -> None:
    take_back_to(space.outlook.boards, space.trail, trail_length, 0)
    update_path(space.outlook, cell)
