"""How the page's opponent plays, and how long it takes."""

import json
import subprocess
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count, islice
from pathlib import Path
from random import Random
from statistics import fmean
from typing import NamedTuple

from playwright.sync_api import Browser

from generate import Game, read_game, render
from generate.analysis.engine import AlphaBeta, Stop
from generate.notes.annotation import score_for
from generate.pages.study_data import digits, start_data
from generate.rules import SPOTS, Address, Player
from generate.system.workers import cores

from .browser import in_chromium
from .measure import Measurement


class _Match(NamedTuple):
    """Some games between two players, and the least that the first must score, in percent."""

    first: str
    second: str
    depth: int
    games: int
    least: int


# They are seeded, so that a few games give a steady result. The longest come first.
_MATCHES = (
    _Match("hard", "medium", depth=3, games=2, least=75),
    _Match("hard", "`play --effort 500`", depth=2, games=16, least=50),
    _Match("hard", "medium", depth=2, games=8, least=75),
    _Match("a beginner", "easy", depth=3, games=12, least=50),
    _Match("medium", "easy", depth=3, games=6, least=75),
    _Match("medium", "chance", depth=3, games=6, least=95),
    _Match("a beginner", "easy", depth=2, games=100, least=50),
    _Match("medium", "easy", depth=2, games=40, least=75),
    _Match("medium", "chance", depth=2, games=40, least=95),
)
_CHOOSE = Path(__file__).parents[1] / "tests" / "web" / "choose.js"
_REPLIES = 3
_LOADING_MS = 500
# The reader plays the first open cell. The opponent's search and its move all run in timers.
_PLAY_AND_WAIT = """async () => {
    const board = document.querySelector("tictactoe-board"), before = board.moves.length;
    const open = () => board.shadowRoot.querySelector('.picker [aria-disabled="false"]');
    while (board.moves.length === before) open().click();
    const began = performance.now();
    await new Promise(done => board.addEventListener("move", done, { once: true }));
    const reply = performance.now() - began;
    await new Promise(done => setTimeout(done));
    return [reply, longestTimer];
}"""
_TIME_THE_TIMERS = """() => {
    const plain = setTimeout;
    window.longestTimer = 0;
    window.setTimeout = (work, delay) => plain(() => {
        const began = performance.now();
        work();
        longestTimer = Math.max(longestTimer, performance.now() - began);
    }, delay);
}"""


def opponent() -> Iterator[Measurement]:
    with ThreadPoolExecutor(cores()) as pool:
        yield from pool.map(_score, _MATCHES)
    yield from in_chromium(_replies)


@contextmanager
def _pages_search() -> Iterator[Callable[[str, Game], Address]]:
    """Yield a function that gives the move of one of the page's strengths, from Node.js."""
    pipe = subprocess.PIPE
    with subprocess.Popen(["node", _CHOOSE], stdin=pipe, stdout=pipe, text=True) as node:

        def move(strength: str, game: Game) -> Address:
            assert node.stdin and node.stdout
            question = {"start": start_data(game.start), "moves": list(map(digits, game.moves))}
            print(json.dumps(question | {"strength": strength}), file=node.stdin, flush=True)
            return tuple(SPOTS[int(each)] for each in json.loads(node.stdout.readline())["move"])

        yield move


def _chance(game: Game, seed: int) -> Address:
    return Random(seed).choice(list(game.legal_moves()))


def _beginner(game: Game, seed: int) -> Address:
    """Win a small board where that is possible, and otherwise play at random."""
    position, moves = game.position, list(game.legal_moves())
    winning = [move for move in moves if position.after(move).holder(move[:-1]) == game.to_move]
    return Random(seed).choice(winning or moves)


def _searched(game: Game, seed: int) -> Address:
    return AlphaBeta(game.position, Stop()).verdict(500, seed).best or ()


_OTHER_PLAYERS = {"chance": _chance, "a beginner": _beginner, "`play --effort 500`": _searched}
"""The players that are none of the page's strengths. Each is given a game and a seed."""


def games_between(first: str, second: str, depth: int) -> Iterator[tuple[Game, Player]]:
    """Yield whole games without end, each with the side of ``first``, who is X in every other."""
    with _pages_search() as pages_move:
        for number in count():
            game = Game(depth)
            side: Player = "O" if number % 2 else "X"
            while not game.result:
                name = first if game.to_move == side else second
                other, seed = _OTHER_PLAYERS.get(name), number << 16 | game.move_count
                game.play(other(game, seed) if other else pages_move(name, game))
            yield game, side


def _score(match: _Match) -> Measurement:
    """Measure the score of a match's first player."""
    games = islice(games_between(match.first, match.second, match.depth), match.games)
    scores = [score_for(side, game.result) for game, side in games if game.result]
    what = f"The page's opponent at depth {match.depth}: {match.first} against {match.second}"
    return Measurement(what, 100 * fmean(scores), "%", None, f"{match.games} games", match.least)


def _replies(browser: Browser) -> Iterator[Measurement]:
    times = []
    for depth in (2, 3, 4, 6, 8):
        game = read_game("", depth=depth, random=min(300, 9**depth // 10), seed=1)
        with browser.new_page(viewport={"width": 360, "height": 640}) as page:
            page.set_content(render(game, opponent="hard").to_bytes("html").decode())
            page.wait_for_timeout(_LOADING_MS)
            page.evaluate(_TIME_THE_TIMERS)
            times += [page.evaluate(_PLAY_AND_WAIT) for _ in range(_REPLIES)]
    reply, held_up = map(max, zip(*times, strict=True))
    yield Measurement("Hard's slowest reply at depths 2 to 8", reply, "ms", 1_000)
    yield Measurement("The longest that its script holds the page up", held_up, "ms", 50)
