"""The search's strength beside other searches in the same run, and the speed of its tasks."""

import os
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import harmonic_mean
from tempfile import TemporaryDirectory

import pyspiel

from generate import Game, Position, analysis, render
from generate.analysis import engine
from generate.analysis.values import Verdict
from generate.rules import RULES, SPOTS, Address, play_randomly

from .matches import EVERY_MOVE, NO_WEIGHTS, Contestant, alpha_beta, at_equal_time, match
from .measure import ANALYZE, Measurement, beside_one_move, in_turn, median_ratio, seconds_of

_OPEN_CELLS = 16
_SPEED_UP = 400  # how many random games the kernel must play in the time that Python takes for one
_SHARE_OF_TWO_PROCESSES = 0.8
"""Where two processes do twice the work of one, two threads must do 1.6 times as much."""
_POSITIONS_AT_DEPTH_6 = {  # Each has its options, and its rounds.
    "of the 531,441 first moves": ([], 1),
    "of those as JSON": (["--format", "json"], 3),
    "after 1,000 moves": (["--random", "1000"], 1),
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
    yield from _random_games()
    yield Measurement("Proving every move of 16 open cells, the worst", max(_proofs()), "s", 1)
    yield from _commands()
    if sys.platform == "linux" and len(os.sched_getaffinity(0)) > 1:
        yield from _two_cores()


def _score(against: str, theirs: Contestant, *, depth: int, games: int, least: int) -> Measurement:
    ours = at_equal_time(alpha_beta(100), theirs, depth)
    outcome = match(ours, theirs, Position(depth), games)
    used = "we thought for {:.1f} s, and it for {:.1f} s".format(*outcome.seconds)
    what = f"Score in {games} games at depth {depth} against {against}, at equal time"
    return Measurement(what, outcome.percent, "%", None, used, least)


def _random_games() -> Iterator[Measurement]:
    def in_python(depth: int, count: int) -> None:
        for seed in range(count):
            play_randomly(Game(depth), 9**depth, seed)

    for depth, count in ((2, 400), (4, 5)):
        games = range(_SPEED_UP * count)
        compiled = partial(engine.tallies, Position(depth), 0, 0, games, engine.Stop())
        jobs = (partial(seconds_of, each) for each in (compiled, partial(in_python, depth, count)))
        ours, plain = in_turn(*jobs, rounds=7)
        what = f"{len(games):,} random games at depth {depth} / {count} by `--random all`"
        yield median_ratio(what, ours, plain, 1)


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
                    yield seconds_of(partial(_prove, last))


def _prove(position: Position) -> None:
    assert all(each.proven for each in analysis.moves(position))


def _sixty_moves() -> Game:
    """Return a random game at depth 2 that has about the usual length."""
    return next(each for each in analysis.play(Position(2), 200, effort=0) if each.move_count == 60)


def _commands() -> Iterator[Measurement]:
    for game, most in ((_sixty_moves(), 40), (next(analysis.play(Position(3))), 60)):
        with TemporaryDirectory() as folder:
            render(game).save(path := Path(folder, "a.game"))
            analysis.review(game, effort=1)  # The command must not have to compile anything.
            review, one = beside_one_move([ANALYZE, "review", str(path)], rounds=1)
        what = f"A `review` of {game.move_count} moves at depth {game.depth} / one move"
        yield median_ratio(what, review.times, one, most)
    for what, (options, rounds) in _POSITIONS_AT_DEPTH_6.items():
        moves, one = beside_one_move([ANALYZE, "moves", "-d", "6", *options], rounds=rounds)
        yield median_ratio(f"`moves` at depth 6, {what} / one move", moves.times, one, 40)


def _two_cores() -> Iterator[Measurement]:
    """Set a task's threads on two cores against two processes that have one of those cores each.

    The processes show what the two cores can do just now, which on a shared machine is less than
    twice what one can.
    """
    two_cores = sorted(os.sched_getaffinity(0))[:2]
    tasks: dict[str, Callable[[], object]] = {
        "review": partial(analysis.review, _sixty_moves(), effort=20_000),
        "stats": partial(analysis.stats, Position(2), 500_000),
    }
    with ProcessPoolExecutor(2) as pool:

        def apart(task: Callable[[], object]) -> float:
            runs = [pool.submit(_seconds_on, [core], task) for core in two_cores]
            return harmonic_mean([each.result() for each in runs]) / 2

        def together(task: Callable[[], object]) -> float:
            return pool.submit(_seconds_on, two_cores, task).result()

        for name, task in tasks.items():
            processes, threads = in_turn(partial(apart, task), partial(together, task), rounds=9)
            what = f"A `{name}` on two cores: by two processes at once / by our threads"
            row = median_ratio(what, processes, threads, None)
            yield row._replace(least=_SHARE_OF_TWO_PROCESSES)


def _seconds_on(cores: list[int], task: Callable[[], object]) -> float:
    """Confine this process to some ``cores``, and return how long a ``task`` then takes."""
    os.sched_setaffinity(0, cores)
    return seconds_of(task)
