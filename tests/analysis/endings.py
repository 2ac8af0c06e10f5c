"""Endings of seeded games, and their exact values by the plain rules."""

from functools import cache

from generate.notes.annotation import score_for
from tests.support import random_game


def open_cells(position):
    return len(list(position.open_cells(())))


def minimax(position):
    """X's score with best play, by the plain rules and with no cleverness but a memory."""

    @cache
    def score(key):
        at = positions[key]
        if at.result:
            return score_for("X", at.result)
        return (max if at.to_move == "X" else min)(
            score(key_of(at.after(m))) for m in at.legal_moves()
        )

    def key_of(at):
        positions[key := (frozenset(at.masks.items()), at.region, at.to_move)] = at
        return key

    positions = {}
    return {move: score(key_of(position.after(move))) for move in position.legal_moves()}


def ending(depth, seed, rules, most):
    game = random_game(depth, seed=seed, rules=rules)
    last = None
    for length in reversed(range(game.move_count)):
        game.take_back_to(length)
        if open_cells(game.position) > most:
            break
        last = game.position
    return last
