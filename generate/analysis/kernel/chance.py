"""Random numbers, and random moves."""

import numpy as np

from .compiler import Integers, bit_count, compiled
from .rules import NTH_SPOT, Rules, open_places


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
    boards: Integers, rules: Rules, region: int, rng_state: int
) -> tuple[int, int, int]:
    """Return a random move's board and spot, and the generator's new state.

    Each level's spot is drawn from its open places.
    """
    board = region
    while True:
        places, rng_state = open_places(boards, board), next_random(rng_state)
        spot = np.int64(NTH_SPOT[places][np.uint64(random_below(bit_count(places), rng_state))])
        if board >= rules.first_leaf:
            return board, int(spot), rng_state
        board = 9 * board + 1 + int(spot)
