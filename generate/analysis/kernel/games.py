"""Whole games, played by the search or by chance."""

from . import alpha_beta
from .chance import next_random, random_move
from .compiler import Integers, compiled
from .estimate import update_all, update_path
from .rules import OVER, RESULT, Rules, copy, play, scrambled, sent_to
from .tree_search import CELL, Tree, search

OUTCOME, LENGTH, ESCALATIONS = range(3)


@compiled
def play_games(
    tree: Tree,
    start: Integers,
    rules: Rules,
    start_region: int,
    start_player: int,
    effort: int,
    first_seed: int,
    boards: Integers,
    moves: Integers,
    tallies: Integers,
    stop: Integers,
) -> None:
    """Play a game from ``start`` for each row of ``tallies``, and write its outcome in that row.

    The tree search plays, or chance if ``effort`` is 0. ``boards`` is scratch space, and ``moves``
    is left with the cells of the last game.
    """
    for game in range(len(tallies)):
        copy(start, boards)
        region, player, rng_state = start_region, start_player, scrambled(first_seed + game)
        length = escalations = 0
        while region != OVER and not stop[0]:
            if effort:
                rng_state = next_random(rng_state)
                best = search(
                    tree, boards, rules, region, player, effort, scrambled(rng_state), stop
                )
                board, spot = divmod(tree.links[best, CELL] - 1, 9)
            else:
                board, spot, rng_state = random_move(
                    boards, rules, region, player, rng_state, False
                )
            if effort and stop[0]:
                return
            region = play(boards, rules, board, spot, player, None)
            escalations += OVER < region < sent_to(rules, board, spot)
            moves[length], length, player = 9 * board + 1 + spot, length + 1, player ^ 1
        tallies[game, OUTCOME], tallies[game, LENGTH] = boards[0] >> RESULT, length
        tallies[game, ESCALATIONS] = escalations


@compiled
def play_deep_games(
    space: alpha_beta.Workspace,
    start: Integers,
    rules: Rules,
    start_region: int,
    start_player: int,
    positions: int,
    opening_moves: int,
    first_seed: int,
    moves: Integers,
    tallies: Integers,
) -> None:
    """Do as `play_games` does, with an alpha-beta search of so many ``positions`` for each move.

    The first ``opening_moves`` are more varied than the rest.
    """
    boards, style = space.outlook.boards, space.style
    for game in range(len(tallies)):
        copy(start, boards)
        update_all(space.outlook)
        region, player, rng_state = start_region, start_player, scrambled(first_seed + game)
        length = escalations = 0
        while region != OVER and not space.stop[0]:
            rng_state = next_random(rng_state)
            variety = style.opening_variety if length < opening_moves else style.variety
            cell, _, _ = alpha_beta.search(
                space, region, player, positions, variety, scrambled(rng_state)
            )
            board, spot = divmod(cell - 1, 9)
            region = play(boards, rules, board, spot, player, None)
            update_path(space.outlook, cell)
            escalations += OVER < region < sent_to(rules, board, spot)
            moves[length], length, player = cell, length + 1, player ^ 1
        tallies[game, OUTCOME], tallies[game, LENGTH] = boards[0] >> RESULT, length
        tallies[game, ESCALATIONS] = escalations
