"""The browser's estimate and search, held to Python's."""

import json

import pytest

from generate import Game, analysis, read_game
from generate.analysis.engine import AlphaBeta, Stop
from generate.analysis.engine.state import state_of
from generate.analysis.engine.tuning import style_for
from generate.analysis.kernel.estimate import estimate
from generate.pages.study_data import digits, start_data
from generate.rules import RULES
from generate.rules.solver import search
from tests.support import random_game
from tests.web.test_rules import HERE, node
from tests.web.test_rules import pytestmark as needs_node

pytestmark = [needs_node, pytest.mark.slow]


def answers(positions, strength):
    questions = [json.dumps({"start": start_data(at), "strength": strength}) for at in positions]
    return list(map(json.loads, node(HERE / "choose.js", stdin="\n".join(questions)).splitlines()))


def along(game, count):
    step = game.move_count // count + 1
    return [game.after(number).position for number in range(0, game.move_count, step)]


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize(("depth", "length"), [(1, 9), (2, 81), (3, 729), (4, 3_000), (6, 300)])
def test_the_estimate_is_pythons(depth, length, rules):
    positions = along(random_game(depth, length, rules=rules), 12)
    expected = [
        estimate(AlphaBeta(at, Stop())._space.outlook, *state_of(at)[2:]) for at in positions
    ]
    found = [each["estimate"] for each in answers(positions, "easy")]
    assert found == pytest.approx(expected, rel=1e-6, abs=1e-12)


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("depth", [2, 3])
def test_the_search_chooses_as_pythons_does(depth, rules):
    """Rounding may rank equal moves differently, so a few answers may differ."""
    games = [random_game(depth, seed=seed, rules=rules) for seed in range(2)]
    positions = [at for game in games for at in along(game, 20)[4:]]
    style = style_for(depth)._replace(variety=0.0)
    expected = [digits(AlphaBeta(at, Stop(), style=style).lead(200, 0)[0]) for at in positions]
    found = [each["move"] for each in answers(positions, {"positions": 2_000, "variety": 0})]
    assert sum(map(str.__eq__, found, expected)) >= 0.9 * len(positions)


def test_hard_solves_puzzles():
    puzzles = analysis.puzzles(Game(2).position, 6, 3)
    found = answers([each.game.position for each in puzzles], "hard")
    assert [each["move"] for each in found] == [digits(p.solution.moves[0]) for p in puzzles]


@pytest.mark.parametrize("depth", [1, 2, 3])
def test_hard_takes_a_win_in_two_before_a_slower_one(depth):
    games = [random_game(depth, seed=seed) for seed in range(12)]
    endings = [game.after(game.move_count - back).position for game in games for back in range(6)]
    wins = [(at, win) for at in endings if (win := search(at, 2)) and win.length == 2]
    found = answers([at for at, _ in wins], "hard")
    assert wins
    for (_, win), answer in zip(wins, found, strict=True):
        assert answer["move"] in map(digits, win.first_moves)


@pytest.mark.parametrize("depth", [1, 2, 3, 8])
def test_easy_takes_a_win_in_one(depth):
    held = [f"{'2,2/' * level}{column},2=x" for level in range(depth) for column in (0, 1)]
    position = read_game("", depth=depth, set=held, to_move="x").position
    assert {each["move"] for each in answers([position] * 10, "easy")} == {"8" * depth}


@pytest.mark.parametrize("depth", [8, 30])
def test_at_any_depth_it_prefers_to_win_a_board(depth):
    leaf = "/".join(["0,1"] * (depth - 1))
    held = [f"{leaf}/0,0=x", f"{leaf}/1,0=x"]
    position = read_game("", depth=depth, set=held, to_move="x", region=leaf).position
    [found] = answers([position], {"positions": 50, "variety": 0})
    assert found["move"] == "3" * (depth - 1) + "2"


@pytest.mark.parametrize("strength", ["easy", "medium", "hard"])
def test_its_games_vary(strength):
    position = read_game("1,1/1,1").position
    assert len({each["move"] for each in answers([position] * 8, strength)}) > 1
