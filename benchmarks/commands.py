"""What the command costs, and how large its figures are.

A GIF's memory is that of its largest process, and it has one worker for each core.
"""

import gc
import sys
from collections.abc import Iterator
from functools import partial
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from generate import Game, limits, read_game, render
from generate.rules import SPOTS
from generate.rules.solver import POSITIONS_A_REPORT, search

from .measure import (
    GENERATE,
    ONE_MOVE,
    Measurement,
    beside_one_move,
    compare,
    in_turn,
    median_ratio,
    move,
    run,
    seconds_of,
)

_MOVES_LEFT = 14
_SAMPLED_LEVELS = 1200  # The depths of a sample's zooms add up to this.
_START_UP_ROUNDS = 61  # This ratio is near its limit, so it is measured to about 2%.


def _random(depth: int, count: object, *more: str) -> list[str]:
    return [GENERATE, "-d", str(depth), "--random", str(count), *more]


def _first_moves(depth: int) -> list[Game]:
    """Return a game for every first move at depth 3, and for a random sample of them if deeper."""
    if depth == 3:
        return [Game(depth).continued([cell]) for cell in product(SPOTS, repeat=depth)]
    seeds = range(_SAMPLED_LEVELS // depth)
    return [read_game("", depth=depth, random=1, seed=seed) for seed in seeds]


def zooms() -> Iterator[Measurement]:
    for depth, most in ((3, 10_000), (4, 14_000), (6, 32_000), (30, 150_000), (100, 500_000)):
        games = _first_moves(depth)
        largest = max(len(render(game).svg) for game in games)
        detail = f"largest of {len(games):,} first moves"
        yield Measurement(f"Zoom, depth {depth}", largest, "B", most, detail)
    flight = run([GENERATE, *move(8), "--view=flight"])
    yield Measurement("Flight, depth 8", flight.bytes, "B", 50_000)
    imports = [sys.executable, "-c", "import click, svgwrite, lxml.etree"]
    ours, base = compare([GENERATE, *move(8)], imports, rounds=_START_UP_ROUNDS)
    yield median_ratio("Depth-8 command / importing its libraries", ours.times, base.times, 1.5)
    yield Measurement("Depth-8 command, memory", ours.megabytes, "MB", 50)


def engine() -> Iterator[Measurement]:
    def seconds(depth: int) -> float:
        gc.collect()  # Otherwise what earlier groups left behind is counted against the engine.
        return seconds_of(lambda: read_game("", depth=depth, random="all"))

    deep, base = in_turn(partial(seconds, 5), partial(seconds, 4), rounds=7)
    yield median_ratio("Engine: whole depth-5 game / depth-4 game", deep, base, 15)


def replays() -> Iterator[Measurement]:
    for depth, seeds in ((3, 20), (4, 2)):
        games = [read_game("", depth=depth, random="all", seed=seed) for seed in range(seeds)]
        worst = max(len(render(game).svg) / game.move_count for game in games)
        what = f"Whole depth-{depth} game, a move"
        yield Measurement(what, worst, "B", 300, f"worst of {seeds} games")
    whole, one = beside_one_move(_random(4, 4500, "--seed=1"), rounds=5)
    yield median_ratio("4,500 moves at depth 4 / one move", whole.times, one, 11.6)
    yield Measurement("4,500 moves, memory", whole.megabytes, "MB", 150)
    yield Measurement(
        "Still of a whole depth-5 game", run(_random(5, "all", "-n")).bytes, "B", 1_000_000
    )


def galleries() -> Iterator[Measurement]:
    with TemporaryDirectory() as folder:
        paths = [Path(folder, f"{seed}.game") for seed in range(200)]
        for seed, path in enumerate(paths):
            render(read_game("", depth=3, random=1, seed=seed)).save(path)
        every = [GENERATE, *map(str, paths), "-o", f"{folder}/out/"]
        many, one = beside_one_move(every, rounds=7)
    yield median_ratio("200 depth-3 figures / one move", many.times, one, 8.9)


def gifs() -> Iterator[Measurement]:
    # Each has its command, its rounds, and its limits in one-move commands and in bytes.
    figures = {
        "`1,0 2,1 0,2`": (ONE_MOVE, 3, 8, 600_000),
        # Moves that free the whole board cost the most. Of seeds 0 to 59, this one has many.
        "a whole depth-2 game": (_random(2, "all", "--seed=5"), 3, 30, 1_700_000),
        "a whole depth-3 game": (_random(3, "all"), 1, 40, None),
        "a flight at depth 8": ([GENERATE, *move(8), "--view=flight"], 1, 80, 8_000_000),
    }
    for what, (command, rounds, times, size) in figures.items():
        ours, svg = beside_one_move([*command, "--format=gif", "--size=600"], rounds=rounds)
        yield median_ratio(f"GIF of {what} / one-move SVG", ours.times, svg, times)
        yield Measurement("Its size", ours.bytes, "B", size)
        yield Measurement("Its largest process", ours.megabytes, "MB", 200)
    # Both play slowly enough for each move to grow, so one has ten times the other's frames.
    many, few = compare(*(_random(3, n, "--format=gif", "--size=300") for n in (80, 8)), rounds=1)
    yield median_ratio("GIF of 80 moves / 8 moves", many.times, few.times, 12)


def puzzles() -> Iterator[Measurement]:
    """Measure solving the endings of random games of ultimate, and printing puzzles."""
    lengths = [read_game("", depth=2, random="all", seed=seed).move_count for seed in range(20)]
    positions = [_random(2, n - _MOVES_LEFT, f"--seed={seed}") for seed, n in enumerate(lengths)]
    runs = [
        (run([*position, "--solve=5", "--format=json"], may_refuse=True), run(ONE_MOVE))
        for position in positions
    ]
    solving, base = ([each.seconds for each in side] for side in zip(*runs, strict=True))
    yield median_ratio("Win in 5 or none, median of 20 / one move", solving, base, 5)
    games = [read_game("", depth=2, random=n - _MOVES_LEFT, seed=s) for s, n in enumerate(lengths)]
    yield Measurement(
        "Win in 6 or none: the most positions of 20",
        max(map(_positions, games)),
        "",
        limits.SEARCHED_POSITIONS,
    )

    with TemporaryDirectory() as folder:
        paths = [str(Path(folder, f"{seed}.game")) for seed in range(60)]
        for seed, path in enumerate(paths):
            render(read_game("", depth=2, random=40, seed=seed), caption=f"Puzzle {seed}").save(
                path
            )
        layout = ["--size=a4", "--panels=2x3", "-o", f"{folder}/sheet.pdf"]
        many, few = compare([GENERATE, *paths, *layout], [GENERATE, *paths[:6], *layout], rounds=1)
    yield median_ratio("PDF of 60 puzzles / 6 puzzles", many.times, few.times, 12)


def _positions(game: Game) -> int:
    """How many positions a search visits, rounded up to the next report of its progress."""
    reports = [None]
    search(game.position, 6, lambda: reports.append(None))
    return len(reports) * POSITIONS_A_REPORT
