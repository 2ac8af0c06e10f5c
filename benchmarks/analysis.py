"""The search's strength beside other searches in the same run, and the speed of its tasks."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import pyspiel

from generate import Game, Position, analysis, render
from generate.analysis import engine
from generate.analysis.values import Verdict
from generate.rules import RULES, SPOTS, Address, play_randomly

from .matches import EVERY_MOVE, NO_WEIGHTS, Contestant, alpha_beta, at_equal_time, match
from .measure import ANALYZE, ONE_MOVE, Measurement, compare, ratio

_OPEN_CELLS = 16
_POSITIONS_AT_DEPTH_6 = {
    "of the 531,441 first moves": [],
    "of those as JSON": ["--format", "json"],
    "after 1,000 moves": ["--random", "1000"],
}


class _OpenSpiel:
    """OpenSpiel's C++ ``MCTSBot`` at depth 2, with one simulation for each unit of effort.

    Where a player may choose the board, OpenSpiel makes that an action of its own.
    """

    _GAME = pyspiel.load_game("ultimate_tic_tac_toe")
    _EXPLORATION = 1.4  # for scores from -1 to 1
    _MEGABYTES = 1_000

    def __init__(self, game: Game, _stop: engine.Stop) -> None:
        self._position, self._state = game.start, self._GAME.new_initial_state()
        for move in game.moves:
            self.play(move)

    def verdict(self, effort: int, seed: int) -> Verdict:
        seed %= 2**31 - 1  # It has to fit in a C++ int.
        rollout = pyspiel.RandomRolloutEvaluator(1, seed)
        bot = pyspiel.MCTSBot(
            self._GAME, rollout, self._EXPLORATION, effort, self._MEGABYTES, True, seed, False
        )
        state, move = self._state.clone(), self._position.region or ()
        while len(move) < self._position.depth:
            state.apply_action(action := bot.step(state))
            move += (SPOTS[action],)
        return Verdict(0.5, move)

    def play(self, move: Address) -> None:
        for spot in move[len(self._position.region or ()) :]:
            self._state.apply_action(SPOTS.index(spot))
        self._position.play(move)
        assert self._state.is_terminal() == bool(self._position.result)


def search() -> Iterator[Measurement]:
    yield _score("OpenSpiel", Contestant(_OpenSpiel, 200), depth=2, games=50, least=85)
    untuned = alpha_beta(200, NO_WEIGHTS, EVERY_MOVE)
    yield _score("the untuned search", untuned, depth=3, games=40, least=65)
    for depth, count in ((2, 400), (4, 5)):
        games = range(400 * count)
        plain, compiled = _rates(
            (count, partial(_random_games, depth, count)),
            (len(games), partial(engine.tallies, Position(depth), 0, 0, games, engine.Stop())),
        )
        yield _at_least(
            f"Random games a second at depth {depth} / `--random all`", compiled, plain, 400
        )
    yield Measurement("Proving every move of 16 open cells, the worst", max(_proofs()), "s", 1)
    yield from _commands()
    yield from _cores_and_review()


def _score(against: str, theirs: Contestant, *, depth: int, games: int, least: int) -> Measurement:
    ours = at_equal_time(alpha_beta(100), theirs, depth)
    outcome = match(ours, theirs, Position(depth), games)
    used = "we thought for {:.1f} s, and it for {:.1f} s".format(*outcome.seconds)
    what = f"Score in {games} games at depth {depth} against {against}, at equal time"
    return Measurement(what, outcome.percent, "%", None, used, least)


def _commands() -> Iterator[Measurement]:
    [game] = analysis.play(Position(3))
    with TemporaryDirectory() as folder:
        render(game).save(path := Path(folder, "a.game"))
        review, one = compare([ANALYZE, "review", str(path)], ONE_MOVE, repeats=3)
    what = f"A `review` of {game.move_count} moves at depth 3 / one move"
    yield ratio(what, review.seconds, one.seconds, 60)
    for what, options in _POSITIONS_AT_DEPTH_6.items():
        moves, one = compare([ANALYZE, "moves", "-d", "6", *options], ONE_MOVE, repeats=3)
        yield ratio(f"`moves` at depth 6, {what} / one move", moves.seconds, one.seconds, 40)


def _at_least(what: str, ours: float, theirs: float, least: float) -> Measurement:
    return Measurement(what, ours / theirs, "x", None, f"{ours:,.0f} / {theirs:,.0f}", least)


def _seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def _rates(*jobs: tuple[int, Callable[[], object]]) -> list[float]:
    """Run the jobs in turn, and return each job's median rate in its own units a second."""
    rounds = [[count / _seconds(work) for count, work in jobs] for _ in range(7)]
    return [median(rates) for rates in zip(*rounds, strict=True)]


def _random_games(depth: int, count: int) -> None:
    for seed in range(count):
        play_randomly(Game(depth), 9**depth, seed)


def _proofs() -> Iterator[float]:
    """Time the proof of each random game's first position with `_OPEN_CELLS` or fewer open."""
    analysis.moves(Position(1))
    for rules in RULES:
        for depth, seeds in ((2, 100), (3, 10), (4, 2)):
            for seed in range(seeds):
                play_randomly(game := Game(depth, rules), 9**depth, seed)
                last = None
                for length in reversed(range(game.move_count)):
                    game.take_back_to(length)
                    if len(list(game.position.open_cells(()))) > _OPEN_CELLS:
                        break
                    last = game.position
                if last:
                    start, values = time.perf_counter(), analysis.moves(last)
                    assert all(each.proven for each in values)
                    yield time.perf_counter() - start


def _cores_and_review() -> Iterator[Measurement]:
    game = next(each for each in analysis.play(Position(2), 200, effort=0) if each.move_count == 60)
    with TemporaryDirectory() as folder:
        render(game).save(path := Path(folder, "a.game"))
        review, one = compare([ANALYZE, "review", str(path)], ONE_MOVE, repeats=5)
    yield ratio("A 60-move `review` / one move", review.seconds, one.seconds, 40)
    if sys.platform != "linux" or len(allowed := os.sched_getaffinity(0)) < 2:
        return

    def on(cores: int, work: Callable[[], object]) -> None:
        os.sched_setaffinity(0, sorted(allowed)[:cores])
        work()
        os.sched_setaffinity(0, allowed)

    tasks: dict[str, Callable[[], object]] = {
        "review": partial(analysis.review, game, effort=20_000),
        "stats": partial(analysis.stats, Position(2), 1_000_000),
    }
    for name, work in tasks.items():
        two, single = _rates((60, partial(on, 2, work)), (60, partial(on, 1, work)))
        yield _at_least(f"`{name}` runs a minute, on two cores / on one", two, single, 1.6)
