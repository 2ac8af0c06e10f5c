"""How games end, how long they last and how often they escalate."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

from ..errors import InputError
from ..rules import Game, Position, Result
from ..study import Study
from ..study.results import stated_result
from ..system.progress import Progress
from .efforts import effort_to_play_on
from .inputs import each_game
from .threads import each_answer
from .values import Tally

if TYPE_CHECKING:
    from .engine import Stop
    from .kernel.compiler import Integers

Interval = tuple[float, float]

_Z = 1.96  # standard deviations, for 95%
_STUDENTS_T = (12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228)
"""What takes the place of `_Z` with 1 to 10 degrees of freedom."""
_MOVES_A_BATCH = 1_000_000


class Statistics(NamedTuple):
    """The results, lengths and escalations of some games."""

    tallies: Mapping[Tally, int]
    """How many games there were with each result, length and count of escalations."""

    @property
    def games(self) -> int:
        """How many games were counted."""
        return sum(self.tallies.values())

    def count_of(self, result: Result | None) -> int:
        """Return how many games had this ``result``. ``None`` counts the unfinished ones."""
        return sum(count for tally, count in self.tallies.items() if tally.result == result)

    @property
    def mean_moves(self) -> float:
        """The mean length of a game, in moves."""
        return sum(tally.length * count for tally, count in self.tallies.items()) / self.games

    @property
    def escalation_rate(self) -> float:
        """The share of all moves that sent the opponent to a closed board."""
        escalations = sum(tally.escalations * count for tally, count in self.tallies.items())
        return escalations / (self.mean_moves * self.games or 1)

    def interval_of(self, result: Result | None) -> Interval:
        """Return a 95% confidence interval for the share of games that have this ``result``."""
        return wilson_interval(self.count_of(result), self.games)

    @property
    def mean_moves_interval(self) -> Interval | None:
        """A 95% confidence interval for `mean_moves`. One game alone gives none."""
        mean = self.mean_moves
        return self._interval_around(mean, {tally: tally.length - mean for tally in self.tallies})

    @property
    def escalation_rate_interval(self) -> Interval | None:
        """A 95% confidence interval for `escalation_rate`. One game alone gives none.

        The moves of a game are not independent, so it is the games that are the sample.
        """
        rate, length = self.escalation_rate, self.mean_moves or 1
        errors = {each: (each.escalations - rate * each.length) / length for each in self.tallies}
        return self._interval_around(rate, errors, most=1)

    def _interval_around(
        self, middle: float, errors: Mapping[Tally, float], most: float = math.inf
    ) -> Interval | None:
        """Return a 95% interval for a mean, given how far each kind of game lies from it."""
        if self.games < 2:
            return None
        squares = sum(errors[tally] ** 2 * count for tally, count in self.tallies.items())
        margin = students_t(self.games - 1) * math.sqrt(squares / (self.games - 1) / self.games)
        return max(0, middle - margin), min(most, middle + margin)


def stats(
    source: Iterable[Study | Game] | Study | Game | Position,
    games: int = 1_000,
    *,
    effort: int | None = None,
    seed: int = 0,
    progress: Progress = iter,
) -> Statistics:
    """Return the statistics of the games in ``source``, or of new ``games`` from a position.

    A study counts as its main line, with any result that it states, as after a resignation. New
    games are random unless an ``effort`` is given. For given games, only ``source`` is used.
    """
    counts: Counter[Tally] = Counter()
    if isinstance(source, Position):
        batches = _batches(source, games, effort, seed, progress)
        from .engine import counted

        for rows in batches:
            counts.update(counted(rows))
    else:
        counts.update(map(tally, each_game(source)))
    if not counts:
        raise InputError("there are no games to count")
    return Statistics(counts)


def new_tallies(
    start: Position, games: int, effort: int | None, seed: int, progress: Progress
) -> Iterator[Tally]:
    """Yield the tally of each of the new ``games`` that `stats` would count."""
    batches = _batches(start, games, effort, seed, progress)
    from .engine import tally_of

    return (tally_of(row) for rows in batches for row in rows.tolist())


def tally(game: Study | Game) -> Tally:
    """Return the tally of a game, or of a study's main line with any result that it states."""
    if isinstance(game, Study):
        played = tally(game.root.end.game())
        return played._replace(result=played.result or stated_result(game))
    return Tally(game.result, game.move_count, sum(turn.escalated for turn in game.turns))


def students_t(freedom: int) -> float:
    """Return Student's t for a 95% interval, with so many degrees of ``freedom``."""
    if freedom <= len(_STUDENTS_T):
        return _STUDENTS_T[freedom - 1]
    # Fisher's expansion, which from here on is good to 0.003.
    first, second = (_Z**3 + _Z) / 4, (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96
    return _Z + first / freedom + second / freedom**2


def wilson_interval(hits: float, tries: int) -> Interval:
    """Return Wilson's 95% confidence interval for a share of ``hits`` in so many ``tries``."""
    middle = (hits + _Z**2 / 2) / (tries + _Z**2)
    margin = _Z * math.sqrt(hits * (tries - hits) / tries + _Z**2 / 4) / (tries + _Z**2)
    return max(0, middle - margin), min(1, middle + margin)


def _batches(
    start: Position, games: int, effort: int | None, seed: int, progress: Progress
) -> Iterator["Integers"]:
    """Play new games in batches, and yield each batch's tallies as the kernel writes them."""
    strength = effort_to_play_on("stats", start, effort)
    size = 1 if strength else max(1, _MOVES_A_BATCH // 9**start.depth)

    def played(first: int, stop: "Stop") -> "Integers":
        from .engine import tallies

        return tallies(start, strength, seed, range(first, min(games, first + size)), stop)

    return each_answer(played, range(0, games, size), progress)
