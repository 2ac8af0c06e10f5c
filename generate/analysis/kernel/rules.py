"""The rules on bit masks. Those in ``rules/`` are the reference, and tests hold these to them.

A board is one number: X's places, O's places and the open places as nine bits each, and then its
result. Nothing is open in a closed board, nor in any board inside it. Player 0 is X, and 1 is O.
"""

from typing import NamedTuple

import numpy as np

from ...rules.board import ALL_PLACES, LINES
from .compiler import Integers, bit_count, compiled

OPEN, RESULT = 18, 27  # where those fields start
UNDECIDED, X_WON, O_WON, DRAWN = range(4)
RECIPROCAL_BITS = 40
OVER = -1
"""The region of a finished game."""

_LINE_MASKS = [sum(1 << spot for spot in line) for line in LINES]
_SPOTS_OF = [[spot for spot in range(9) if mask >> spot & 1] for mask in range(512)]
COUNT = np.array(list(map(len, _SPOTS_OF)), np.uint8)
NTH_SPOT = np.array([spots + [0] * (16 - len(spots)) for spots in _SPOTS_OF], np.uint8)
HAS_LINE = np.array([any(mask & line == line for line in _LINE_MASKS) for mask in range(512)])
COMPLETING = np.array(
    [sum(1 << spot for spot in range(9) if HAS_LINE[mask | 1 << spot]) for mask in range(512)],
    np.uint16,
)
"""For each set of places that a player may hold, the places that would give them a line."""

TRAIL_LENGTH, TRAIL_HASH, TRAIL_START = range(3)
"""A trail is an undo log: its length, the position's hash, then pairs of index and old value."""


class Rules(NamedTuple):
    """The shape of a game's array of boards, and its rule set."""

    first_leaf: int
    """The index of the first leaf, which is a board that is made of cells."""
    leaves: int
    reciprocal: int
    """1 / leaves in fixed point, so that `sent_to` can multiply instead of dividing."""
    won_boards_stay_open: bool
    goes_by_majority: bool


@compiled
def board_bits(boards: Integers, board: int) -> int:
    """Return ``boards[board]``. With an unsigned index, numba skips its test for a negative one."""
    return int(boards[np.uint64(board)])


@compiled
def open_places(boards: Integers, board: int) -> int:
    return board_bits(boards, board) >> OPEN & ALL_PLACES


@compiled
def parent_of(place: int) -> int:
    """Return the index of the board that holds the cell or board ``place``."""
    return int(np.int64(np.uint32(place - 1) // np.uint32(9)))


@compiled
def held_by(word: int, player: int) -> int:
    """Return the places that ``player`` holds in a board's ``word``, as nine bits."""
    return word >> 9 * player & ALL_PLACES


@compiled
def sent_to(rules: Rules, board: int, spot: int) -> int:
    """Return the board that a move sends to, which is the move's path without its first step."""
    path = 9 * (board - rules.first_leaf)
    rest = path - (path * rules.reciprocal >> RECIPROCAL_BITS) * rules.leaves
    return rules.first_leaf + rest + (spot if rules.first_leaf else 0)


@compiled
def play(
    boards: Integers, rules: Rules, board: int, spot: int, player: int, trail: Integers | None
) -> int:
    """Make a legal move, and return the opponent's region. A ``trail`` lets it be undone."""
    word = (board_bits(boards, board) | 1 << spot + 9 * player) & ~(1 << spot + OPEN)
    if word >> OPEN & ALL_PLACES and not HAS_LINE[held_by(word, player)]:
        _write(boards, board, word, trail)
    elif _settle(boards, rules, board, word, player, trail):
        return OVER
    return open_board_around(boards, sent_to(rules, board, spot))


@compiled
def open_board_around(boards: Integers, board: int) -> int:
    """Return the region of a player who is sent to ``board``: the nearest open board outward."""
    while not open_places(boards, board):
        board = parent_of(board)
    return board


@compiled
def play_cell(
    boards: Integers, rules: Rules, cell: int, player: int, trail: Integers | None
) -> int:
    """Play the ``cell`` with this index on ``boards``, and return the opponent's region or `OVER`.

    If a ``trail`` is given, the changes are logged in it, so that `take_back_to` can undo them.
    """
    return play(boards, rules, parent_of(cell), cell - 1 - 9 * parent_of(cell), player, trail)


@compiled
def take_back_to(boards: Integers, trail: Integers, length: int, hashed: int) -> None:
    """Undo moves until the ``trail`` has this ``length`` again, and restore its hash."""
    for entry in range(trail[TRAIL_LENGTH] - 2, length - 1, -2):
        boards[trail[entry]] = trail[entry + 1]
    trail[TRAIL_LENGTH], trail[TRAIL_HASH] = length, hashed


@compiled
def list_moves(boards: Integers, rules: Rules, region: int, cells: Integers, start: int) -> int:
    """Put the legal moves in ``cells`` from ``start`` on, and return where they end."""
    first, count = region, 1
    while first < rules.first_leaf:
        first, count = 9 * first + 1, 9 * count
    for board in range(first, first + count):
        places = open_places(boards, board)
        for index in range(bit_count(places)):
            cells[start] = 9 * board + 1 + NTH_SPOT[places, index]
            start += 1
    return start


@compiled
def scrambled(number: int) -> int:
    """Return a hash of ``number``, by the last step of SplitMix64."""
    bits = np.uint64(number) + np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return int(np.int64(bits ^ bits >> np.uint64(31)))


@compiled
def _write(boards: Integers, board: int, word: int, trail: Integers | None) -> None:
    if trail is not None:
        entry, old = trail[TRAIL_LENGTH], boards[board]
        trail[entry], trail[entry + 1], trail[TRAIL_LENGTH] = board, old, entry + 2
        trail[TRAIL_HASH] ^= scrambled(board << 32 | old) ^ scrambled(board << 32 | word)
    boards[np.uint64(board)] = word


@compiled
def _settle(
    boards: Integers, rules: Rules, board: int, word: int, player: int, trail: Integers | None
) -> bool:
    """Store ``word`` as a board, carry any result outward, and return whether the game is over."""
    while True:
        result, is_full = word >> RESULT, not word >> OPEN & ALL_PLACES
        is_won = result == UNDECIDED and HAS_LINE[held_by(word, player)]
        if is_won:
            result = X_WON + player
        elif result == UNDECIDED and is_full:
            lead = bit_count(held_by(word, 0)) - bit_count(held_by(word, 1))
            is_counted = board == 0 and rules.goes_by_majority and lead != 0
            result = (X_WON if lead > 0 else O_WON) if is_counted else DRAWN
        is_closed = is_full or (is_won and not rules.won_boards_stay_open)
        # A closed board forgets its marks, so that more positions are the same.
        _write(boards, board, (0 if is_closed else word) | result << RESULT, trail)
        if board == 0 or not (is_won or is_closed):
            return board == 0 and result != UNDECIDED
        if is_closed and not is_full:
            _close_inner_boards(boards, board, trail)
        board, spot = parent_of(board), board - 1 - 9 * parent_of(board)
        word = board_bits(boards, board) | int(is_won) << spot + 9 * player
        word &= ~(int(is_closed) << spot + OPEN)


@compiled
def _close_inner_boards(boards: Integers, board: int, trail: Integers | None) -> None:
    first, count = 9 * board + 1, 9
    while first < len(boards):
        for inner in range(first, first + count):
            if open_places(boards, inner):
                _write(boards, inner, 0, trail)
        first, count = 9 * first + 1, 9 * count
