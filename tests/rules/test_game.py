from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generate.errors import InputError
from generate.rules import RULES, Game, IllegalMove, format_address
from tests.rules.naive import Naive
from tests.support import (
    ONE_LEVEL_UP,
    SENT_ANYWHERE,
    X_WINS_PLAIN,
    address,
    played,
    random_game,
    rows,
)


@pytest.mark.parametrize("case", rows("rules.jsonl"), ids=lambda case: case["name"])
def test_known_positions(case):
    game = played(case["moves"], case["rules"])
    assert game.region == (None if case["region"] is None else address(case["region"]))
    assert game.escalated == case["escalated"]
    assert game.result == case["result"]
    assert len(list(game.legal_moves())) == case["legal_moves"]


def test_agrees_with_games_played_by_openspiel():
    for record in rows("openspiel.jsonl"):
        game, counts = Game(2), []
        for move in record["moves"].split():
            counts.append(len(list(game.legal_moves())))
            game.play(address(move))
        assert (counts, game.result) == (record["legal_counts"], record["result"])


def perft(game, plies):
    if plies == 1:
        return sum(1 for _ in game.legal_moves())
    total = 0
    for move in game.legal_moves():
        child = game.copy()
        child.play(move)
        total += perft(child, plies - 1)
    return total


@pytest.mark.slow
@pytest.mark.parametrize(
    ("depth", "rules", "counts"),
    [
        (2, "standard", [81, 720, 6_336, 55_080, 473_256]),
        (2, "open", [81, 720, 6_336, 55_080]),
        (3, "standard", [729, 6_552, 58_824, 527_472]),
    ],
)
def test_perft(depth, rules, counts):
    assert [perft(Game(depth, rules), n + 1) for n in range(len(counts))] == counts


@pytest.mark.slow
@settings(max_examples=30)
@given(st.integers(1, 3), st.sampled_from(RULES), st.randoms(use_true_random=True))
def test_agrees_with_a_naive_model(depth, rules, chance):
    game, model = Game(depth, rules), Naive(depth, rules)
    while legal := model.legal_moves():
        assert list(game.legal_moves()) == legal
        if (stray := chance.choice(model.cells)) not in legal:
            with pytest.raises(IllegalMove):
                game.play(stray)
        move = chance.choice(legal)
        game.play(move)
        model.play(move)
        assert (game.region, game.result) == (model.region, model.owner.get(()))
    assert game.boards == {a: who for a, who in model.owner.items() if 0 < len(a) < depth}
    closed = {settled.board for turn in game.turns for settled in turn.closed}
    assert closed == {a for a in model.closed if len(a) < depth}


@pytest.mark.parametrize(
    ("moves", "move", "message"),
    [
        ("1,1/0,0", "2,2/0,0", "move 2 (O): 2,2/0,0 is outside board 0,0, where move 1 sent O"),
        ("1,1/1,1", "1,1/1,1", "move 2 (O): 1,1/1,1 was taken by X at move 1; 1,1/0,0, for one,"),
        (SENT_ANYWHERE, "0,0/1,0", "move 6 (O): 0,0/1,0 is in board 0,0, which is closed (won by"),
        (X_WINS_PLAIN, "2,2", "move 6 (O): the game is over: it was won by X at move 5"),
        ("1,1/0,0", "0,0", "move 2 (O): 0,0 has 1 spot, but a cell at depth 2 has 2"),
        ("1,1/0,0", "0,0/3,0", "spots that run from 0 to 2"),
    ],
)
def test_an_illegal_move_says_why_and_changes_nothing(moves, move, message):
    game = played(moves)
    before = (game.moves, list(game.legal_moves()))
    with pytest.raises(IllegalMove) as error:
        game.play(address(move))
    assert message in str(error.value)
    assert (game.moves, list(game.legal_moves())) == before


@pytest.mark.parametrize("move", [None, 5, "1,3", (1, 1), ((1, 1, 1),), (([], 1),)])
def test_what_is_not_an_address_is_an_illegal_move(move):
    with pytest.raises(IllegalMove, match="is not an address"):
        Game(1).play(move)


@pytest.mark.parametrize("arguments", [(0,), (101,), ("3",), (True,), (2, "house")])
def test_bad_settings_are_refused(arguments):
    with pytest.raises(InputError):
        Game(*arguments)


def test_copies_are_independent():
    game = played("1,1/0,0")
    twin = game.copy()
    twin.play([[0, 0], [2, 2]])
    assert game.moves == (address("1,1/0,0"),)
    assert twin.after(1).moves == game.moves
    assert address("0,0/2,2") in game.legal_moves()


def test_depth_100_is_never_walked():
    game = Game(100)
    assert len(list(islice(game.legal_moves(), 20))) == 20
    game.play(((1, 2),) * 100)
    assert len(list(game.legal_moves())) == 8


@pytest.mark.parametrize(
    ("moves", "stages"),
    [
        ("1,0/2,1/0,2", ["1,0/2,1/0,2", "2,1/0,2", "0,2"]),
        (ONE_LEVEL_UP, ["1,1/1,1/0,0", "1,1"]),
        (SENT_ANYWHERE, ["0,0/0,0", ""]),
        (X_WINS_PLAIN, ["2,0"]),
        ("1,1", ["1,1"]),
    ],
)
def test_stages_end_with_the_last_that_fixes_something(moves, stages):
    assert [format_address(stage) for stage in played(moves).turns[-1].stages] == stages


def test_a_seed_gives_the_same_game_in_every_release():
    assert " ".join(map(format_address, random_game(2, 6, seed=7).moves)) == (
        "2,0/1,0 1,0/2,1 2,1/0,0 0,0/1,1 1,1/0,1 0,1/0,0"
    )
    whole = random_game(3)
    assert (whole.move_count, whole.result) == (486, "draw")


@pytest.mark.parametrize(
    ("move", "legal"),
    [
        ([[2, 1], [0, 0]], True),
        (((2, 1), (5, 5)), False),
        (((0, 0), (0, 0)), False),
        (((2, 1),), False),
        ("2,1/0,0", True),
    ],
)
def test_is_legal_takes_what_play_takes(move, legal):
    assert played("1,1/0,0 0,0/2,1").is_legal(move) == legal


@pytest.mark.parametrize("count", [-1, 3])
def test_after_needs_a_count_within_the_game(count):
    with pytest.raises(ValueError, match="from 0 to 2"):
        played("1,1/0,0 0,0/2,1").after(count)


def test_plain_tic_tac_toe_is_never_won_by_majority():
    assert played("0,0 1,1 2,2 0,1 2,1 2,0 0,2 1,2 1,0", "majority").result == "draw"


@pytest.mark.parametrize("text", ["1,1/0,2", " 1, 1 / 0, 2\n", "1,1 0,2", "(1,1)/(0,2)"])
def test_an_address_may_be_given_as_text(text):
    game, cell = Game(2), ((1, 1), (0, 2))
    assert game.is_legal(text) and game.continued([text]).moves == (cell,)
    assert game.position.after(text) == game.position.after(cell)
    game.play(text)
    assert game.moves == (cell,) and game.holder(text) == "X" and not game.is_legal(text)


@pytest.mark.parametrize("text", ["1,1/0,3", "1,1/0,0/", "1,10,0", "1,1; 0,0", "C/NW", "1,1", ""])
def test_text_that_is_no_whole_address_is_an_illegal_move(text):
    game = Game(2)
    with pytest.raises(IllegalMove, match=r"is not an address|a cell at depth 2 has 2"):
        game.play(text)
    assert not game.is_legal(text) and game.moves == ()
