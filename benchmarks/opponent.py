"""How the page's opponent plays, and how long it takes."""

import json
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean

from playwright.sync_api import Browser

from generate import Game, read_game, render
from generate.analysis.engine import AlphaBeta, Stop
from generate.analysis.values import score_for
from generate.pages.study_data import digits, start_data
from generate.rules import SPOTS, Address

from .browser import in_chromium
from .measure import Measurement

Mover = Callable[[Game, int], Address]
"""A player, who is given a game and a seed."""

_CHOOSE = Path(__file__).parents[1] / "tests" / "web" / "choose.js"
_GAMES = {2: 100, 3: 40}  # by depth
_GAMES_WITH_HARD = {2: 30, 3: 6}
_WEAKER_EFFORT = 500
_REPLIES = 6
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
    with _pages_search() as page:
        easy, medium, hard = (partial(page, name) for name in ("easy", "medium", "hard"))
        for depth in (2, 3):
            many, few = _GAMES[depth], _GAMES_WITH_HARD[depth]
            yield _score("a beginner against easy", _beginner, easy, depth, many, 50)
            yield _score("medium against easy", medium, easy, depth, many, 75)
            yield _score("medium against chance", medium, _chance, depth, many, 95)
            yield _score("hard against medium", hard, medium, depth, few, 75)
        yield _score(f"hard against `play --effort {_WEAKER_EFFORT}`", hard, _searched, 2, 40, 50)
    yield from in_chromium(_replies)


@contextmanager
def _pages_search() -> Iterator[Callable[[str, Game, int], Address]]:
    pipe = subprocess.PIPE
    with subprocess.Popen(["node", _CHOOSE], stdin=pipe, stdout=pipe, text=True) as node:

        def move(strength: str, game: Game, _seed: int) -> Address:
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
    return AlphaBeta(game.position, Stop()).verdict(_WEAKER_EFFORT, seed).best or ()


def _score(
    what: str, first: Mover, second: Mover, depth: int, games: int, least: int
) -> Measurement:
    """Measure the score of the ``first`` player, who is X in every other game."""
    scores = []
    for number in range(games):
        game = Game(depth)
        while not game.result:
            mover = first if game.to_move == "XO"[number % 2] else second
            game.play(mover(game, number << 16 | game.move_count))
        scores.append(score_for("O" if number % 2 else "X", game.result))
    what = f"The page's opponent at depth {depth}: {what}"
    return Measurement(what, 100 * fmean(scores), "%", None, f"{games} games", least)


def _replies(browser: Browser) -> Iterator[Measurement]:
    times = []
    for depth in range(2, 9):
        game = read_game("", depth=depth, random=min(300, 9**depth // 10), seed=1)
        with browser.new_page(viewport={"width": 360, "height": 640}) as page:
            page.set_content(render(game, opponent="hard").to_bytes("html").decode())
            page.wait_for_timeout(_LOADING_MS)
            page.evaluate(_TIME_THE_TIMERS)
            times += [page.evaluate(_PLAY_AND_WAIT) for _ in range(_REPLIES)]
    reply, held_up = map(max, zip(*times, strict=True))
    yield Measurement("Hard's slowest reply at depths 2 to 8", reply, "ms", 1_000)
    yield Measurement("The longest that its script holds the page up", held_up, "ms", 50)
