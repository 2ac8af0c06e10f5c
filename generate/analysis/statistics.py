"""How games end, how long they last and how often they escalate."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

from ..errors import InputError
from ..rules import Game, Position, Result
from .efforts import effort_for
from .self_play import check_unfinished
from .threads import Progress, each_answer
from .values import Tally

if TYPE_CHECKING:
    from .engine import Stop
    from .kernel.compiler import Integers

Interval = tuple[float, float]

_Z = 1.96  # standard deviations, for 95%
_MOVES_A_BATCH = 1_000_000


class Statistics(NamedTuple):
    tallies: Mapping[Tally, int]
    """How many games went in each way."""

    @property
    def games(self) -> int:
        return sum(self.tallies.values())

    def count_of(self, result: Result | None) -> int:
        """``None`` counts the games that were not finished."""
        return sum(count for tally, count in self.tallies.items() if tally.result == result)

    @property
    def mean_moves(self) -> float:
        return sum(tally.length * count for tally, count in self.tallies.items()) / self.games

    @property
    def escalation_rate(self) -> float:
        """Of all moves."""
        escalations = sum(tally.escalations * count for tally, count in self.tallies.items())
        return escalations / (self.mean_moves * self.games or 1)

    def interval_of(self, result: Result | None) -> Interval:
        """Each interval holds the true value with 95% confidence."""
        return wilson_interval(self.count_of(result), self.games)

    @property
    def mean_moves_interval(self) -> Interval:
        mean = self.mean_moves
        return self._around(mean, {tally: tally.length - mean for tally in self.tallies})

    @property
    def escalation_rate_interval(self) -> Interval:
        """The moves of one game are not independent, so it is the games that are the sample."""
        rate, length = self.escalation_rate, self.mean_moves or 1
        errors = {each: (each.escalations - rate * each.length) / length for each in self.tallies}
        return self._around(rate, errors)

    def _around(self, middle: float, errors: Mapping[Tally, float]) -> Interval:
        squares = sum(errors[tally] ** 2 * count for tally, count in self.tallies.items())
        margin = _Z * math.sqrt(squares / max(1, self.games - 1) / self.games)
        return max(0, middle - margin), middle + margin


def stats(
    source: Iterable[Game] | Position,
    games: int = 1_000,
    *,
    effort: int | None = None,
    seed: int = 0,
    progress: Progress = iter,
) -> Statistics:
    """Of the given games, or of so many new ``games`` from a position."""
    counts: Counter[Tally] = Counter()
    if isinstance(source, Position):
        batches = _batches(source, games, effort, seed, progress)
        from .engine import counted

        for rows in batches:
            counts.update(counted(rows))
    else:
        counts.update(map(tally, source))
    if not counts:
        raise InputError("there are no games to count")
    return Statistics(counts)


def new_tallies(
    start: Position, games: int, effort: int | None, seed: int, progress: Progress
) -> Iterator[Tally]:
    """Those that `stats` counts, one by one."""
    batches = _batches(start, games, effort, seed, progress)
    from .engine import tally_of

    return (tally_of(row) for rows in batches for row in rows.tolist())


def tally(game: Game) -> Tally:
    return Tally(game.result, game.move_count, sum(turn.escalated for turn in game.turns))


def wilson_interval(hits: float, tries: int) -> Interval:
    middle = (hits + _Z**2 / 2) / (tries + _Z**2)
    margin = _Z * math.sqrt(hits * (tries - hits) / tries + _Z**2 / 4) / (tries + _Z**2)
    return max(0, middle - margin), min(1, middle + margin)


def _batches(
    start: Position, games: int, effort: int | None, seed: int, progress: Progress
) -> Iterator["Integers"]:
    strength = effort_for("stats", start.depth, effort)
    check_unfinished(start)
    size = 1 if strength else max(1, _MOVES_A_BATCH // 9**start.depth)

    def played(first: int, stop: "Stop") -> "Integers":
        from .engine import tallies

        return tallies(start, strength, seed, range(first, min(games, first + size)), stop)

    return each_answer(played, range(0, games, size), progress)
