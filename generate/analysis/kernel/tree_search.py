"""Monte Carlo tree search. It also proves the results that come within its reach."""

import math
from typing import NamedTuple

from .chance import next_random, play_out, random_below
from .compiler import Floats, Integers, compiled
from .rules import DRAWN, OVER, RESULT, X_WON, Rules, copy, list_moves, play_cell

UNPROVED, LOSS, DRAW, WIN = range(4)
"""What is proved of a node. Like its mean score, this is for the player whose move led to it."""

FIRST_CHILD, CHILDREN, CELL, PROOF = range(4)
VISITS, MEAN, DOUBT = range(3)

_EXPLORATION = 0.55
_EXPANDED_AT = 2  # visits
_UNTRIED = 1e6  # a doubt so large that every move is tried once


class Tree(NamedTuple):
    """The arrays for one search. Node 0 is the root, and a node's children lie together."""

    links: Integers
    scores: Floats
    boards: Integers
    cells: Integers
    path: Integers


@compiled
def search(
    tree: Tree,
    start: Integers,
    rules: Rules,
    start_region: int,
    start_player: int,
    effort: int,
    rng_state: int,
    stop: Integers,
) -> int:
    """Run ``effort`` simulations, or fewer if the root is proved, and return its best child."""
    links, scores, boards, _, path = tree
    _reset(tree, 0, 0)
    used = 1
    for _ in range(effort):
        if links[0, PROOF] or stop[0]:
            break
        copy(start, boards)
        node, region, player, length = 0, start_region, start_player, 1
        path[0] = 0
        while not links[node, PROOF]:
            if not links[node, CHILDREN] and (node == 0 or scores[node, VISITS] >= _EXPANDED_AT):
                rng_state = next_random(rng_state)
                used = _expand(tree, node, used, rules, region, rng_state)
            if not links[node, CHILDREN]:
                break
            node = _most_promising(tree, node)
            region = play_cell(boards, rules, links[node, CELL], player, None)
            if region == OVER:
                links[node, PROOF] = _proof_of(boards[0] >> RESULT, player)
            path[length], length, player = node, length + 1, player ^ 1
        outcome = links[node, PROOF]
        if not outcome:
            rng_state = play_out(boards, rules, region, player, rng_state)
            outcome = _proof_of(boards[0] >> RESULT, player ^ 1)
        _record(tree, length, (outcome - LOSS) / 2)
    return _best_child(tree)


@compiled
def _proof_of(result: int, player: int) -> int:
    return DRAW if result == DRAWN else WIN if result == X_WON + player else LOSS


@compiled
def _reset(tree: Tree, node: int, cell: int) -> None:
    links, scores = tree.links, tree.scores
    links[node, CHILDREN], links[node, CELL], links[node, PROOF] = 0, cell, UNPROVED
    scores[node, VISITS], scores[node, MEAN], scores[node, DOUBT] = 0, 0.5, _UNTRIED


@compiled
def _expand(tree: Tree, node: int, used: int, rules: Rules, region: int, rng_state: int) -> int:
    """Give a node its children, unless the tree is full, and return how many nodes are used."""
    count = list_moves(tree.boards, rules, region, tree.cells, 0)
    if used + count > len(tree.links):
        return used
    index = random_below(count, rng_state)
    for child in range(used, used + count):
        _reset(tree, child, tree.cells[index])
        index = index + 1 if index + 1 < count else 0
    tree.links[node, FIRST_CHILD], tree.links[node, CHILDREN] = used, count
    return used + count


@compiled
def _most_promising(tree: Tree, node: int) -> int:
    """Return the child to try next, by UCB1. A proved loss has a doubt that rules it out."""
    links, scores = tree.links, tree.scores
    weight = _EXPLORATION * math.sqrt(math.log(scores[node, VISITS] + 2))
    best = first = int(links[node, FIRST_CHILD])
    highest = -math.inf
    for child in range(first, first + links[node, CHILDREN]):
        bound = scores[child, MEAN] + weight * scores[child, DOUBT]
        best, highest = (child, bound) if bound > highest else (best, highest)
    return best


@compiled
def _record(tree: Tree, length: int, score: float) -> None:
    """Carry a simulation's score, and any proof that it gave, up its path."""
    links, scores = tree.links, tree.scores
    may_be_proved = False
    for step in range(length - 1, -1, -1):
        node = tree.path[step]
        if may_be_proved:
            links[node, PROOF] = _proof_by_children(tree, node)
        proof, visits = links[node, PROOF], scores[node, VISITS] + 1
        may_be_proved = proof != UNPROVED
        scores[node, VISITS] = visits
        scores[node, MEAN] += (score - scores[node, MEAN]) / visits
        scores[node, DOUBT] = -_UNTRIED if proof == LOSS else 1 / math.sqrt(visits)
        if proof:
            scores[node, MEAN] = (proof - LOSS) / 2
        score = 1 - score


@compiled
def _proof_by_children(tree: Tree, node: int) -> int:
    links, best, is_complete = tree.links, LOSS, True
    first = links[node, FIRST_CHILD]
    for child in range(first, first + links[node, CHILDREN]):
        best = max(best, links[child, PROOF])
        is_complete = is_complete and links[child, PROOF] != UNPROVED
    return WIN + LOSS - best if is_complete or best == WIN else UNPROVED


@compiled
def _best_child(tree: Tree) -> int:
    """Return the root's child that is proved to win, or else the most visited that may not lose."""
    links, scores = tree.links, tree.scores
    best = first = int(links[0, FIRST_CHILD])
    highest = -math.inf
    for child in range(first, first + links[0, CHILDREN]):
        proof, merit = links[child, PROOF], scores[child, VISITS] + scores[child, MEAN]
        merit += 1e15 if proof == WIN else -1e15 if proof == LOSS else 0
        best, highest = (child, merit) if merit > highest else (best, highest)
    return best
