"""Whole games, played by the search or by chance."""

from . import alpha_beta
from .chance import next_random, random_move
from .compiler import Integers, compiled
from .estimate import update_all, update_path
from .rules import OVER, RESULT, Rules, play, scrambled, sent_to

OUTCOME, LENGTH, ESCALATIONS = range(3)
"""The columns of a row of tallies."""


@compiled
def play_games(
    space: alpha_beta.Workspace | None,
    boards: Integers,
    start: Integers,
    rules: Rules,
    start_region: int,
    start_player: int,
    positions: int,
    opening_moves: int,
    first_seed: int,
    moves: Integers,
    tallies: Integers,
    stop: Integers,
) -> None:
    """Play a game from ``start`` for each row of ``tallies``, and write its outcome in that row.

    The games are played on ``boards``, and ``moves`` is left with the cells of the last one.
    With a ``space`` around those boards, each move is a search of so many ``positions``, and the
    first ``opening_moves`` are more varied than the rest. With none, the moves are random, and
    numba does not compile the search.
    """
    for game in range(len(tallies)):
        for board in range(len(start)):  # To assign a whole array, numba would allocate.
            boards[board] = start[board]
        if space is not None:
            update_all(space.outlook)
        region, player, rng_state = start_region, start_player, scrambled(first_seed + game)
        length = escalations = 0
        while region != OVER and not stop[0]:
            if space is None:
                board, spot, rng_state = random_move(boards, rules, region, rng_state)
            else:
                style, rng_state = space.style, next_random(rng_state)
                variety = style.opening_variety if length < opening_moves else style.variety
                cell, _, _ = alpha_beta.search(
                    space, region, player, positions, variety, scrambled(rng_state)
                )
                board, spot = divmod(cell - 1, 9)
            region = play(boards, rules, board, spot, player, None)
            moves[length] = 9 * board + 1 + spot
            if space is not None:
                update_path(space.outlook, moves[length])
            escalations += OVER < region < sent_to(rules, board, spot)
            length, player = length + 1, player ^ 1
        tallies[game, OUTCOME], tallies[game, LENGTH] = boards[0] >> RESULT, length
        tallies[game, ESCALATIONS] = escalations
