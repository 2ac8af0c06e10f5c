"""What the browser says that a move wins and gives away, held to Python's rules."""

import json
import shutil

import pytest

from generate import read_game
from generate.figures.theme import Theme
from generate.pages.look import look
from generate.pages.study_data import digits, start_data
from generate.phrases import Phrasebook
from generate.rules import RULES
from generate.rules.consequences import reason_for
from generate.syntax.addresses import one_address
from tests.support import random_game
from tests.web.test_rules import HERE, node

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not on the PATH")

# For each depth: how many games, and how many of each game's last moves.
SAMPLES = {1: (10, 9), 2: (40, 25), 3: (2, 200), 4: (1, 40)}


def in_the_browser(depth, moves):
    cases = [{"start": start_data(position), "move": digits(cell)} for position, cell in moves]
    given = {"look": look(Theme("light"), Phrasebook({}, None, depth), depth), "cases": cases}
    return json.loads(node(HERE / "consequences.js", stdin=json.dumps(given)))


def prize(turn):
    won = [each.board for each in turn.settled if each.result == turn.player]
    return won[-1] if won else None


def in_python(game, cell):
    """What a move wins, what its best reply wins, that reply, and any free move. All are tried."""
    game = game.continued([cell])
    turn, replies = game.turns[-1], []
    for each in list(game.legal_moves()):
        game.play(each)
        replies += game.turns_after(turn.number)
        game.take_back_to(turn.number)
    winning = [each for each in replies if prize(each) is not None]
    best = min(winning, key=lambda each: (len(prize(each)), digits(each.cell)), default=None)
    wins, gives = prize(turn), best and prize(best)
    free = turn.region if turn.escalated else None

    reason = reason_for([turn, best] if best else [turn], [], None, None)
    if best:
        assert (reason.kind, reason.board) == ("gives-board" if gives else "loses-game", gives)
    elif free is not None:
        assert (reason.kind, reason.board) == ("gives-free-move", free)
    places = wins, gives, best and best.cell, free
    return [None if place is None else digits(place) for place in places]


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("depth", [1, 2, 3, pytest.param(4, marks=pytest.mark.slow)])
def test_seeded_moves_win_and_give_away_what_they_do_in_python(depth, rules):
    games, last = SAMPLES[depth]
    moves, expected = [], []
    for seed in range(games):
        game = random_game(depth, seed=seed, rules=rules)
        for cell in reversed(game.moves[-last:]):
            game.take_back_to(game.move_count - 1)
            moves.append((game.position, cell))
            expected.append(in_python(game, cell))
    assert [places for places, _ in in_the_browser(depth, moves)] == expected
    assert any(gives is not None for _, gives, _, _ in expected)


@pytest.mark.parametrize(
    ("marks", "move", "rules", "sentence"),
    [
        ("", "1,1/2,0", "standard", "O goes to top-right."),
        ("", "1,1/2,0/0,1", "standard", "O goes to top-right \u203a middle-left."),
        ("", "1,1/2,0/0,1/0,0", "standard", "O goes to the outlined board."),
        ("0,0=o", "1,1/0,0", "standard", "O may go anywhere."),
        ("0,0/0,0=o", "1,1/0,0/0,0", "standard", "O may choose a board."),
        ("1,1/0,0=x 1,1/1,0=x", "1,1/2,0", "standard", "This wins a board. O goes to top-right."),
        ("0,0/0,0=x 0,0/1,1=x 1,1=x 2,2=x", "0,0/2,2", "standard", "This wins the game."),
        (
            "0,0/0,0=o 0,0/1,0=o 0,0/2,0/0,0=o 0,0/2,0/1,0=o",
            "1,1/0,0/2,0",
            "standard",
            "O goes to top-left \u203a top-right. O can then win a group.",
        ),
        (
            "0,0=o 1,0=o 2,0/0,0=o 2,0/1,0=o",
            "1,1/0,0",
            "standard",
            "O may go anywhere. O can then win the game.",
        ),
        # A board that stays open cannot be won a second time.
        (
            "0,0/0,0=x 0,0/1,0=x 0,0/2,0=x 0,0/0,1=o 0,0/1,1=o",
            "1,1/0,0",
            "open",
            "O goes to top-left.",
        ),
    ],
)
def test_the_preview_says_it_in_a_few_words(marks, move, rules, sentence):
    cell = one_address(move)
    start = read_game("", depth=len(cell), rules=rules, set=marks.split(), to_move="x").position
    assert in_the_browser(len(cell), [(start, cell)])[0][1] == sentence
