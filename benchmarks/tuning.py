"""The measurements behind the numbers in ``generate/analysis/engine/tuning.py``.

Name parts to run only those: ideas numbers slopes tenths. All are seeded, and both sides of a
match get the same number of positions, so no result depends on the machine.
"""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, product
from statistics import fmean
from typing import Any

from generate import Game, Position, analysis
from generate.analysis.engine import AlphaBeta, Stop
from generate.analysis.engine.tuning import STYLE, WEIGHTS, expected_score, slope_for
from generate.analysis.threads import in_threads
from generate.notes.annotation import score_for
from generate.rules import RULES

from .matches import EVERY_MOVE, NO_WEIGHTS, alpha_beta, match

_EFFORT, _GAMES = 50, 400
_OTHER_VALUES = {
    "turn": (0.25, 0.65),
    "free_move": (0.6, 1.0),
    "fading": (0.3, 0.8),
    "majority": (0.0, 0.2, 0.8),
    "first_moves": (12, 48),
    "later_moves": (6, 24),
    "forcing_plies": (0, 4),
    "variety": (0.0, 0.15),
}
_FITTED_SEED, _CHECKED_SEED = 1, 2
_GAMES_AND_EFFORTS = {2: (600, 1_000), 3: (400, 100), 4: (200, 20)}  # by depth
_VALUED_EFFORT = 500
_SAMPLES_A_GAME = 20
_FEWEST_GAMES_A_TENTH = 20


def ideas() -> Iterator[str]:
    """Add one idea at a time to the untuned search, and play each version against the last."""
    narrow = STYLE._replace(forcing_plies=0, variety=0.0)
    versions = {
        "untuned": (NO_WEIGHTS, EVERY_MOVE),
        "only the best moves of a wide region": (NO_WEIGHTS, narrow),
        "the worth of a free move": (WEIGHTS._replace(turn=0.0), narrow),
        "whose turn it is": (WEIGHTS, narrow),
        "following forcing moves": (WEIGHTS, STYLE._replace(variety=0.0)),
    }
    contestants = [alpha_beta(_EFFORT, *each) for each in versions.values()]
    for name, new, old in zip(list(versions)[1:], contestants[1:], contestants, strict=False):
        yield f"{name}: {match(new, old, Position(3), _GAMES)}"


def numbers() -> Iterator[str]:
    """Play other values of each tuned number against the one in use."""
    for name, values in _OTHER_VALUES.items():
        start = Position(3, "majority" if name == "majority" else "standard")
        for value in values:
            change: dict[str, Any] = {name: value}
            weights = WEIGHTS._replace(**change) if name in WEIGHTS._fields else WEIGHTS
            style = STYLE._replace(**change) if name in STYLE._fields else STYLE
            other, usual = alpha_beta(_EFFORT, weights, style), alpha_beta(_EFFORT)
            yield f"{name} = {value}: {match(other, usual, start, _GAMES)}"


def slopes() -> Iterator[str]:
    """Find the slope with which leads best predict the results of games, for each rule set."""
    for depth, rules in product((2, 3), RULES):
        start, (games, effort) = Position(depth, rules), _GAMES_AND_EFFORTS[depth]
        played = analysis.play(start, games, effort=effort, seed=_FITTED_SEED)
        leads, scores = zip(*chain.from_iterable(in_threads(_leads, played)), strict=True)
        slope = _best_slope(leads, scores)
        yield f"depth {depth}, {rules}: {slope}, and {slope_for(start)} is in use"


def tenths() -> Iterator[str]:
    """Compare values with the results of other games than those that they were fitted to."""
    for depth, rules in (*product((2, 3), RULES), (4, "standard")):
        start, (count, effort) = Position(depth, rules), _GAMES_AND_EFFORTS[depth]
        games = analysis.play(start, count, effort=effort, seed=_CHECKED_SEED)
        by_tenth = defaultdict(list)
        for number, samples in enumerate(in_threads(_leads, games)):
            for lead, score in samples:  # Each position counts for the player who is ahead.
                value = expected_score(abs(lead), slope_for(start))
                by_tenth[round(value, 1)].append((value, score if lead > 0 else 1 - score, number))
        for _, rows in sorted(by_tenth.items()):
            values, scores, numbers = zip(*rows, strict=True)
            if len(set(numbers)) >= _FEWEST_GAMES_A_TENTH:
                found = f"valued {fmean(values):.0%}, scored {fmean(scores):.0%}"
                yield f"depth {depth}, {rules}: {found} in {len(set(numbers))} games"


def _best_slope(leads: Sequence[float], results: Sequence[float]) -> float:
    """Return the slope with which ``leads`` predict ``results`` with the least squared error."""

    def squared_error(slope: float) -> float:
        pairs = zip(leads, results, strict=True)
        return fmean((expected_score(lead, slope) - result) ** 2 for lead, result in pairs)

    return min((step / 20 for step in range(10, 100)), key=squared_error)


def _sampled(game: Game, count: int) -> range:
    """Return the numbers of about ``count`` positions of a game, with either player to move."""
    return range(0, game.move_count, game.move_count // count | 1)


def _lead_of_x(search: AlphaBeta, position: Position, effort: int) -> float:
    lead = max(-1.0, min(1.0, search.lead(effort, 0)[1]))
    return lead if position.to_move == "X" else -lead


def _leads(game: Game, stop: Stop) -> list[tuple[float, float]]:
    """Return X's lead in some positions of a game, each with X's score at the end."""
    position, score = game.start, score_for("X", game.result or "draw")
    search, sampled, leads = AlphaBeta(position, stop), _sampled(game, _SAMPLES_A_GAME), []
    for number, move in enumerate(game.moves):
        if number in sampled:
            leads.append((_lead_of_x(search, position, _VALUED_EFFORT), score))
        position.play(move)
        search.play(move)
    return leads


_PARTS: dict[str, Callable[[], Iterator[str]]] = {
    part.__name__: part for part in (ideas, numbers, slopes, tenths)
}

if __name__ == "__main__":
    for part in sys.argv[1:] or _PARTS:
        for line in _PARTS[part]():
            print(f"{part}: {line}", flush=True)
