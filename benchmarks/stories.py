"""How well a review tells why a deep game was lost, judged by what its report says."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from generate import Position, Study, analysis, render
from generate.notes.annotation import score_for
from generate.rules import Player, opponent_of
from generate.study.mistakes import mistake_at

from .measure import Measurement

_GAMES, _PLAYERS_EFFORT = 20, 200
_REVIEWS_EFFORT = 2_000  # a fifth of the usual, which saves most of a minute
_WINDOW = 20  # moves
_NAMED_MOVES = re.compile(r"Move (\d+): a [a-z ]+ by ([XO])|Moves (\d+) to (\d+): ([XO]) loses")


def stories() -> Iterator[Measurement]:
    games = analysis.play(Position(3), 5 * _GAMES, effort=_PLAYERS_EFFORT)
    decided = list(islice((game for game in games if game.result != "draw"), _GAMES))
    reviews = [analysis.review(game, effort=_REVIEWS_EFFORT) for game in decided]
    what = f"Of {len(reviews)} decided games at depth 3, reports that tell the loser's largest fall"
    yield Measurement(what, sum(map(is_told, reviews)), "games", least=18)
    marked = [found for each in reviews for found in map(mistake_at, each.main_line()) if found]
    explained = sum(each.reason is not None for each in marked)
    what, detail = "Their marked moves that have a reason", f"{explained} of {len(marked)}"
    yield Measurement(what, 100 * explained / len(marked), "%", detail=detail, least=80)


def is_told(review: Study) -> bool:
    """Return whether a report names moves over which half of the loser's largest fall happens.

    This shares no code with the review's own search for falls, and reads only the report's words.
    """
    winner = review.root.end.value
    assert winner in ("X", "O")
    loser = opponent_of(winner)
    values = (node.value for node in (review.root, *review.main_line()))
    scores = [score_for(loser, value) for value in values if value is not None]
    top, foot = _largest_fall(scores)
    named = _moves_named(review, loser).intersection(range(top + 1, foot + 1))
    return sum(scores[n - 1] - scores[n] for n in named) >= (scores[top] - scores[foot]) / 2


def _largest_fall(scores: Sequence[float]) -> tuple[int, int]:
    """Return the `_WINDOW` moves or fewer in which the most is lost that is never won back."""
    best_later = [max(scores[foot:]) for foot in range(len(scores))]
    spans = ((top, foot) for foot in range(len(scores)) for top in range(foot)[-_WINDOW:])
    return max(spans, key=lambda span: (scores[span[0]] - best_later[span[1]], span[0] - span[1]))


def _moves_named(review: Study, player: Player) -> set[int]:
    """Return the moves that a report holds against ``player``, alone or as part of a stretch."""
    named: set[int] = set()
    report = render(review, moves="mistakes", steps=True)
    for move, by, first, last, loser in _NAMED_MOVES.findall(report.alt_text):
        if player in (by, loser):
            named.update(range(int(move or first), int(move or last) + 1))
    return named
