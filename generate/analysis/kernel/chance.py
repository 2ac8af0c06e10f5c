"""Games played to their end by chance."""

import numpy as np

from .compiler import Integers, bit_count, compiled
from .rules import (
    COMPLETING,
    NTH_SPOT,
    OVER,
    RESULT,
    Rules,
    board_bits,
    held_by,
    open_places,
    play,
)


@compiled
def next_random(rng_state: int) -> int:
    """Return the next state of a linear congruential generator, which has Knuth's constants."""
    stepped = np.uint64(rng_state) * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return int(np.int64(stepped))


@compiled
def random_below(limit: int, rng_state: int) -> int:
    """Return a number from 0 to ``limit - 1``, made from the high bits of the generator's state."""
    return int(
        np.int64((np.uint64(rng_state) >> np.uint64(32)) * np.uint64(limit) >> np.uint64(32))
    )


@compiled
def random_move(
    boards: Integers, rules: Rules, region: int, player: int, rng_state: int, is_greedy: bool
) -> tuple[int, int, int]:
    """Return a random move's board and spot, and the generator's new state.

    Each level's spot is drawn from its open places.
    A player who ``is_greedy`` completes a line where they can.
    """
    board = region
    while True:
        places, word = open_places(boards, board), board_bits(boards, board)
        if is_greedy and not word >> RESULT:
            completing = COMPLETING[held_by(word, player)] & places
            places = completing if completing else places
        rng_state = next_random(rng_state)
        spot = np.int64(NTH_SPOT[places][np.uint64(random_below(bit_count(places), rng_state))])
        if board >= rules.first_leaf:
            return board, int(spot), rng_state
        board = 9 * board + 1 + int(spot)


@compiled
def play_out(boards: Integers, rules: Rules, region: int, player: int, rng_state: int) -> int:
    """Finish the game on ``boards`` with greedy random moves, and return the generator's state."""
    while region != OVER:
        board, spot, rng_state = random_move(boards, rules, region, player, rng_state, True)
        region = play(boards, rules, board, spot, player, None)
        player ^= 1
    return rng_state
