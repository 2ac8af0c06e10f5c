"""Matches between two searches."""

import math
import time
from collections.abc import Callable
from statistics import mean, stdev
from typing import NamedTuple, Protocol

from generate import Game, Position
from generate.analysis.engine import AlphaBeta, Stop
from generate.analysis.engine.tuning import STYLE, WEIGHTS
from generate.analysis.kernel.alpha_beta import Style
from generate.analysis.kernel.estimate import Weights
from generate.analysis.threads import in_threads
from generate.analysis.values import Verdict
from generate.notes.annotation import score_for
from generate.rules import Address, play_randomly

_OPENING_MOVES = 4
_TIMED_POSITIONS = 40

NO_WEIGHTS = Weights(turn=0.0, free_move=0.0, fading=0.0, majority=0.0)
EVERY_MOVE = STYLE._replace(first_moves=9**3, later_moves=9**3, forcing_plies=0, variety=0.0)
"""At depth 3, this leaves no move out, and follows none further than the rest."""


class Search(Protocol):
    """What a match needs of a search, which follows one game from move to move."""

    def verdict(self, effort: int, seed: int) -> Verdict: ...

    def play(self, move: Address) -> None: ...


class Contestant(NamedTuple):
    """One side of a match: how to start its search in a game, and its effort for each move."""

    search_of: Callable[[Game, Stop], Search]
    effort: int


class Outcome(NamedTuple):
    """How the first of two contestants did in a match."""

    scores: list[float]
    """Its score in each game."""
    seconds: tuple[float, float]
    """How long each contestant thought, in all."""

    @property
    def percent(self) -> float:
        return 100 * mean(self.scores)

    def __str__(self) -> str:
        margin = 196 * stdev(self.scores) / math.sqrt(len(self.scores))
        record = ", ".join(str(self.scores.count(score)) for score in (1, 0.5, 0))
        return f"{self.percent:.1f}% ± {margin:.1f} (won, drawn, lost: {record})"


def alpha_beta(effort: int, weights: Weights = WEIGHTS, style: Style | None = None) -> Contestant:
    """Return our search as a contestant, by default with the tuned numbers that are in use."""
    return Contestant(lambda game, stop: AlphaBeta(game.position, stop, weights, style), effort)


def seconds_an_effort(contestant: Contestant, depth: int) -> float:
    """Return the time that one more unit of effort takes, on average through a random game.

    Only the difference between two efforts counts, which leaves out the time to set a search up.
    """
    play_randomly(game := Game(depth), 9**depth, 0)
    extra, searches = 0.0, []
    for number in range(_TIMED_POSITIONS):
        so_far = game.after(game.move_count * number // _TIMED_POSITIONS)
        searches.append(contestant.search_of(so_far, Stop()))
    searches[0].verdict(1, 0)  # This may have to compile the search.
    for search in searches:
        for times, sign in ((1, -1), (5, 1)):
            began = time.thread_time()
            search.verdict(times * contestant.effort, 0)
            extra += sign * (time.thread_time() - began)
    return extra / len(searches) / (4 * contestant.effort)


def at_equal_time(ours: Contestant, theirs: Contestant, depth: int) -> Contestant:
    """Return ``ours``, with the effort at which it thinks for as long as ``theirs``."""
    speed = seconds_an_effort(theirs, depth) / seconds_an_effort(ours, depth)
    return ours._replace(effort=int(theirs.effort * speed))


def match(first: Contestant, second: Contestant, start: Position, games: int) -> Outcome:
    """Play so many ``games``. Each random opening is played twice, with the colours swapped."""

    def played(number: int, stop: Stop) -> tuple[float, list[float]]:
        play_randomly(game := Game.from_position(start), _OPENING_MOVES, number // 2)
        position, seconds = game.position, [0.0, 0.0]
        searches = [each.search_of(game, stop) for each in (first, second)]
        own, seed = "XO"[number % 2], number << 32
        while position.to_move:
            side, began, seed = int(position.to_move != own), time.thread_time(), seed + 1
            move = searches[side].verdict((first, second)[side].effort, seed).best or ()
            seconds[side] += time.thread_time() - began
            position.play(move)
            for search in searches:
                search.play(move)
        assert position.result
        return score_for("O" if number % 2 else "X", position.result), seconds

    scores, clocks = zip(*in_threads(played, range(games)), strict=True)
    ours, theirs = map(sum, zip(*clocks, strict=True))
    return Outcome(list(scores), (ours, theirs))
