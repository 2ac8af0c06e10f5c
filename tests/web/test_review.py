"""The parts of a page's review, held to Python's by shared cases."""

import json
from itertools import accumulate, product
from random import Random

import pytest

from generate import Game, analysis
from generate.analysis.engine.tuning import expected_score, slope_for
from generate.analysis.hindsight import loss
from generate.figures.theme import Theme
from generate.pages.look import look
from generate.pages.study_data import digits, start_data
from generate.phrases import Phrasebook
from generate.phrases.mistakes import why_mistaken
from generate.rules import RULES, consequences, opponent_of
from generate.rules.consequences import reason_for
from generate.study.falls import lasting_falls
from tests.support import random_game
from tests.web.test_rules import HERE, node
from tests.web.test_rules import pytestmark as needs_node

pytestmark = needs_node


def in_the_browser(part, cases, **more):
    given = json.dumps({"part": part, "cases": cases, **more})
    return json.loads(node(HERE / "review_parts.js", stdin=given))


def test_a_lead_gives_pythons_chances():
    starts = [Game(depth, rules=rules).position for depth in (1, 2, 3, 4) for rules in RULES]
    pairs = list(product(starts, (-1, -0.6, -0.01, 0, 0.2, 0.95)))
    found = in_the_browser("score", [{"start": start_data(at), "lead": lead} for at, lead in pairs])
    assert found == pytest.approx([expected_score(lead, slope_for(at)) for at, lead in pairs])


def test_the_lasting_falls_are_pythons():
    random = Random(1)

    def wander(score, _):
        return min(1, max(0, score + random.gauss(0, 0.04)))

    graphs = [list(accumulate(range(150), wander, initial=0.5)) for _ in range(30)]
    expected = [list(map(list, lasting_falls(scores))) for scores in graphs]
    assert in_the_browser("falls", graphs) == expected
    assert sum(map(len, expected)) > len(graphs)


def random_line(game, random):
    line = game.after(game.move_count)
    for _ in range(random.randint(1, 10)):
        if not line.result:
            line.play(random.choice(list(line.legal_moves())))
    return line.turns_after(game.move_count), random.choice([None] * 12 + ["X", "O", "draw"])


@pytest.mark.parametrize(("depth", "games", "last"), [(2, 25, 25), (3, 2, 200)])
def test_the_reasons_and_their_sentences_are_pythons(depth, games, last, monkeypatch):
    for weakest in ("_boards_in_other_groups", "_about_a_later_free_move"):
        monkeypatch.setattr(consequences, weakest, lambda *_: [])
    random, words, cases, expected = Random(1), Phrasebook({}, None, depth), [], []
    for seed in range(games):
        game = random_game(depth, seed=seed, rules=RULES[seed % len(RULES)])
        for _ in range(last):
            game.take_back_to(game.move_count - 1)
            (played, proof), (better, other) = (random_line(game, random) for _ in range(2))
            reason = reason_for(played, better, proof, other) or None
            sentence = reason and why_mistaken(words, reason, game.to_move, shows_lines=True)
            expected.append(reason and [reason.kind, digits(reason.board), reason.moves, sentence])
            lines = [[digits(turn.cell) for turn in line] for line in (played, better)]
            start = start_data(game.position)
            cases.append({"start": start, "played": [lines[0], proof], "better": [lines[1], other]})
    assert in_the_browser("reason", cases, look=look(Theme("light"), words, depth)) == expected
    kinds = {each[0] for each in expected if each}
    assert depth > 2 or len(kinds) == 6


@pytest.mark.slow
def test_python_agrees_with_the_worst_moment_of_a_random_game():
    game = random_game(2, seed=1)
    loser = opponent_of(game.result)
    question = {"start": start_data(game.start), "moves": list(map(digits, game.moves))}
    found = json.loads(node(HERE / "findings.js", stdin=json.dumps(question | {"player": loser})))
    worst = found["moments"][0]
    move = analysis.review(game, effort=2_000).root.end.back_to(worst["number"])
    assert loss(loser, move.parent.value, move.value) == pytest.approx(worst["cost"], abs=0.1)
