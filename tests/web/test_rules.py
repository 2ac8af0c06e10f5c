"""The browser's rules and words, held to Python's."""

import json
import random
import shutil
import subprocess
from pathlib import Path

import pytest

from generate import Game
from generate.figures.theme import Theme
from generate.pages.look import look
from generate.pages.study_data import digits, start_data
from generate.phrases import Phrasebook
from generate.phrases.sending import destination_of, reason
from generate.rules import RULES, SPOTS
from generate.syntax.notations import NOTATIONS
from tests.support import random_game

HERE = Path(__file__).parent
GAMES = {1: 60, 2: 30, 3: 4, 4: 1, 5: 1}
LONGEST = 5_000

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not on the PATH")


def node(*arguments, stdin=""):
    done = subprocess.run(["node", *arguments], input=stdin, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def claim(words, game):
    """Python's sentence for where the next move has to go."""
    region = game.region
    key = "board-at" if len(region) == 1 else "board-address"
    board = words.say_of(key, region) if region else ""
    return destination_of(game.position.to_move, region, game.depth).spoken(words, board)


def settled_in_words(words, settled):
    if not settled.board:
        return words.outcome(settled.result)
    key = "about-drawn-board" if settled.result == "draw" else "about-won-board"
    blanks = {"player": words.name(settled.result), "list": words.place(settled.board)}
    return words.say_of(key, settled.board, **blanks)


def case(whole, skipped, notation, chance):
    """What the browser is given of a game after its ``skipped`` moves, and what it must say."""
    game = Game.from_position(whole.after(skipped).position)
    words = Phrasebook({}, notation, game.depth)
    given = {"start": start_data(game.start), "look": look(Theme("light"), words, game.depth)}
    given |= {"moves": list(map(digits, whole.moves[skipped:])), "probes": []}
    expected, results = [], whole.boards
    for cell in whole.moves[skipped:]:
        near = [(*cell[:n], chance.choice(SPOTS), *cell[n + 1 :]) for n in range(game.depth)]
        given["probes"].append([digits(each) for each in (cell, *near)])
        legal = [game.is_legal(each) for each in (cell, *near)]
        game.play(cell)
        [turn] = game.turns_after(game.move_count - 1)
        region = None if game.region is None else digits(game.region)
        settled = [[digits(each.board), each.result] for each in turn.settled]
        said = [words.place(cell), reason(words, turn, results, game.rules)]
        said.append([settled_in_words(words, each) for each in turn.settled])
        if game.region is not None:
            said.append(claim(words, game))
        expected.append([legal, region, game.escalated, game.result, settled, *said])
    return given, expected


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize(
    "depth", [1, 2, 3, *(pytest.param(n, marks=pytest.mark.slow) for n in (4, 5))]
)
def test_seeded_games_go_as_in_python(depth, rules):
    chance, cases = random.Random(depth), []
    for seed in range(GAMES[depth]):
        whole = random_game(depth, LONGEST if depth < 5 else 10 * LONGEST, seed, rules)
        for skipped in {whole.move_count // 2, 0} if depth < 5 else {whole.move_count - LONGEST}:
            cases.append(case(whole, skipped, chance.choice(list(NOTATIONS)), chance))
    given, expected = zip(*cases, strict=True)
    assert json.loads(node(HERE / "replay.js", stdin=json.dumps(given))) == list(expected)


def test_the_unit_tests_pass():
    assert "# fail 0" in node("--test", "--test-reporter=tap", HERE / "rules.test.js")
