"""A study's mistakes: the line that punishes each, the better move, and each player's totals.

A review's lines are ordinary moves of the tree, and may run along the game or along each other. So
a reviewed mistake lists their moves in commands such as ``[%review better 1,1/0,0 0,0/2,2]``.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from ..notes.annotation import Value, score_of
from ..phrases.glyphs import BAD_GLYPHS, is_bad, judgement
from ..rules import Player, Result, Turn, format_address
from ..rules.consequences import Reason, reason_for
from .reviews import ADDED_BY_REVIEW, LineKind, listed_moves
from .tree import Node

LEAST_COSTS = {"?!": 0.02, "?": 0.12, "??": 0.3}
"""How much of their expected score a player must lose by a move, for a review to mark it so."""
SHORT_LINE = 5
"""The most moves that a line usually needs to make its point."""


class Mistake(NamedTuple):
    """A bad move, the line that punishes it, the better line, and why that is better.

    Reports, forks and pages all take what they say of a mistake from this record.
    """

    played: Sequence[Node]
    """The mistake, and then the punishing line.

    Where the game stops before that line does, the rest is in a side line that repeats the game's
    last move. So a node here may be the child of a twin of the node before it.
    """
    better: Sequence[Node]
    """The better move and its continuation. It is empty if the study offers none."""
    better_value: Value | None
    """The value of the position after the better move, if that is known."""
    reason: Reason | None
    """The weightiest fact that tells the two lines apart, if there is one."""
    is_from_a_review: bool


class Totals(NamedTuple):
    """How many of a player's moves are marked ``?!``, ``?`` and ``??``."""

    doubtful: int
    mistakes: int
    blunders: int


def mistake_at(node: Node) -> Mistake | None:
    """Return the record of a move that is judged ``?``, ``??`` or ``?!``, or else ``None``.

    Its lines are those that a review listed. Failing that, they are taken from the moves around it.
    """
    if not (node.parent and _is_bad(node)):
        return None
    punished, reviewed = listed_line(node, "played"), listed_line(node, "better")
    played = [node, *punished[1:]] if punished else _unlisted_punishment(node)
    better = reviewed or _unlisted_alternative(node)
    value = better[0].value if better else None
    if reviewed and value is None:  # A review writes no value on a move that the author had given.
        value = node.parent.value
    reason = reason_for(_turns(played), _turns(better), _proof(node.value), _proof(value))
    if listed_moves(node, "better") and not better:  # With one line gone, nothing can be compared.
        reason = None
    return Mistake(played, better, value, reason, bool(punished))


def totals(line: Sequence[Node]) -> dict[Player, Totals]:
    """Count each player's doubtful moves, mistakes and blunders among the moves of a line."""
    counts = Counter((n.turn.player, judgement(n.annotation.glyph)) for n in line if n.turn)
    players: tuple[Player, ...] = ("X", "O")
    return {each: Totals(*(counts[each, glyph] for glyph in BAD_GLYPHS)) for each in players}


def listed_line(node: Node, kind: LineKind) -> list[Node]:
    """Return the nodes of a line that a review listed at a mistake, as far as the tree has them."""
    steps = listed_nodes(node, kind)
    return [steps[-1][0].back_to(each[0].number) for each in steps]


def listed_nodes(node: Node, kind: LineKind) -> list[list[Node]]:
    """Return the nodes for each move of a listed line: several, where a side line repeats it."""
    reached = [node.parent] if node.parent else []
    steps: list[list[Node]] = []
    for written in listed_moves(node, kind):
        children = (child for each in reached for child in each.children)
        reached = [child for child in children if format_address(child.move or ()) == written]
        if not reached:
            break
        steps.append(reached)
    if not steps or (steps[0][0].move == node.move) != (kind == "played"):
        return []  # The author has changed the move that the lines were about.
    return steps


def _unlisted_punishment(node: Node) -> list[Node]:
    """Return a mistake with the side line that it starts, or with a reply that wins something."""
    assert node.parent
    if node is not node.parent.children[0]:
        return list(node.onward())
    reply = node.children[0].turn if node.children else None
    wins = reply and any(each.result == reply.player for each in reply.settled)
    return [node, node.children[0]] if wins else [node]


def _unlisted_alternative(node: Node) -> list[Node]:
    """Return a line that replaces a mistake with a move not judged bad. A review's comes first."""
    assert node.parent
    siblings = node.parent.children
    others = [each for each in siblings if each.move != node.move and not _is_bad(each)]
    others = [each for each in others if not _is_valued_lower(each, node)]
    others.sort(key=lambda each: ADDED_BY_REVIEW not in each.annotation.commands)
    if not others:
        return []
    is_the_game = others[0] is siblings[0]
    return list(islice(others[0].onward(), SHORT_LINE if is_the_game else None))


def _is_bad(node: Node) -> bool:
    return is_bad(node.annotation.glyph)


def _turns(line: Sequence[Node]) -> list[Turn]:
    return [node.turn for node in line if node.turn]


def _proof(value: Value | None) -> Result | None:
    """Return the result that a value proves, if it is not an estimate."""
    return value if isinstance(value, str) else None


def _is_valued_lower(alternative: Node, played: Node) -> bool:
    """Return whether the values say that a move is worse for its player than the one ``played``."""
    if alternative.value is None or played.value is None or played.turn is None:
        return False
    gain_for_x = score_of(alternative.value) - score_of(played.value)
    return gain_for_x < 0 if played.turn.player == "X" else gain_for_x > 0
