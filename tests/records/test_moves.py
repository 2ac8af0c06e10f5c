import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generate import IllegalMove, InputError, limits, read_game
from generate.syntax.notations import NOTATIONS
from tests.support import ONE_LEVEL_UP, OPENING, SENT_ANYWHERE, played, random_game, written


@pytest.mark.parametrize(
    ("text", "depth", "moves"),
    [
        ("1,0 2,1 0,2", None, "1,0/2,1/0,2"),
        ("1,1 0,0 2,2 2,2 1,1 0,0 1,1 0,0 0,0", 3, OPENING),
        ("1,1/0,0/2,2 2,2 1,1 0,0 1,1 0,0 0,0", None, OPENING),
        (OPENING.replace("/", " "), 3, OPENING),
        ("1,1/0,0 0,0/2,1 1,1", None, "1,1/0,0 0,0/2,1 2,1/1,1"),
        (f"{ONE_LEVEL_UP} 2,0/2,2", None, f"{ONE_LEVEL_UP} 1,1/2,0/2,2"),
        (f"{ONE_LEVEL_UP} 2,0 2,2", None, f"{ONE_LEVEL_UP} 1,1/2,0/2,2"),
        (f"{SENT_ANYWHERE} 2,1 0,1 2,2", None, f"{SENT_ANYWHERE} 2,1/0,1 0,1/2,2"),
        ("(1, 1) / (0, 0);\xa0(2, 1);\t1 , 1", None, "1,1/0,0 0,0/2,1 2,1/1,1"),
        ("1. 1,1/0,0 2.2,1 3) 1,1", None, "1,1/0,0 0,0/2,1 2,1/1,1"),
        ("(1,1), (0,0), (2,1)", 2, "1,1/0,0 0,0/2,1"),
        ("[1,0][2,1][0,2]", None, "1,0/2,1/0,2"),
        ("\u200b1,1/0,0\ufeff 2,1\x1a", None, "1,1/0,0 0,0/2,1"),
        ("1,1 0,0\n0,0 2,1\n", None, "1,1/0,0 0,0/2,1"),
        ("1,1 0,0\n0,0 2,1\n", 2, "1,1/0,0 0,0/2,1"),
        ("1,1\n0,0\n2,1\n", 2, "1,1/0,0 0,0/2,1"),
        ("1,1\n0,0\n2,1\n", 1, "1,1 0,0 2,1"),
        ("1,0 2,1\n0,2", None, "1,0/2,1/0,2"),
    ],
)
def test_moves_as_people_write_them(text, depth, moves):
    assert read_game(text, depth=depth, rules="standard").moves == played(moves).moves


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("3,0", {}, "line 1: '3,0' is off the board: spots run from 0 to 2"),
        ("1,1/0,0\n-1,0", {}, "line 2: '-1,0' is off the board"),
        ("1,1,1", {}, "'1,1,1' is not a move"),
        ("1,10,2", {}, "is not a move"),
        ("1,1/", {}, "is not a move"),
        ("1,1 0,0", {"depth": 3}, "move 1 (X) needs one more spot"),
        (f"{SENT_ANYWHERE} 1,1 1,1/1,1", {}, "move 6 (O) needs one more spot"),
        ("1,1/0,0/2,2 1,1/1,1", {}, "move 2 (O): 1,1/1,1 has 2 spots; at depth 3"),
        ("1,1/0,0", {"depth": 3}, "move 1 (X): 1,1/0,0 has 2 spots"),
        ("0,0 0,1 1,0 1,1 2,0 2,2", {"depth": 1}, "move 6 (O): the game is over"),
        ("1,1\n0,0\n", {}, "one spot a line needs a depth"),
        ("1,1 " * 5000, {}, "deeper than the limit of 100"),
        ("/".join(["1,1"] * 101), {}, "deeper than the limit of 100"),
        ("", {}, "no moves"),
        ("1,1\nOur game", {}, "A comment starts with #"),
        ("9 0", {"notation": "rowcol"}, "rows and columns run from 0 to 8"),
        ("4 4\n3", {"notation": "rowcol"}, "'3' is not a move"),
        ("81", {"notation": "index"}, "indexes run from 0 to 80"),
        ("x40x38", {"notation": "index"}, "move 2 (O) is marked as X's"),
        ("J1", {"notation": "algebraic"}, "9 columns from A"),
        ("A0", {"notation": "algebraic"}, "ranks 1 to 9"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_errors_name_the_cause(text, options, message):
    with pytest.raises(InputError) as error:
        read_game(text, **options)
    assert message in str(error.value)


def test_two_legal_readings_are_an_error_that_shows_both():
    with pytest.raises(InputError) as error:
        read_game("1,1 0,0 0,0 2,1", depth=2)
    assert "1,1/0,0 0,0/0,0 0,0/2,1 " in str(error.value)
    assert "1,1/0,0 0,0/2,1 " in str(error.value)


def test_of_two_illegal_readings_the_longer_is_blamed():
    text = OPENING.replace("/", " ").removesuffix("1,1 0,0 0,0") + "2,2 0,0 0,0"
    with pytest.raises(IllegalMove, match=r"move 7 \(X\): 2,2/0,0/0,0 is outside board 1,1/0,0"):
        read_game(text, depth=3)


def test_too_many_moves_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "MOVES", 6)
    with pytest.raises(InputError, match="a game may have 6 moves"):
        read_game(OPENING)


@pytest.mark.parametrize("notation", NOTATIONS)
@pytest.mark.parametrize("depth", [1, 2, 3])
def test_whole_games_round_trip(notation, depth):
    game = random_game(depth, seed=5)
    text = "\n".join(written(cell, notation) for cell in game.moves)
    for cased in (text, text.lower()):
        assert read_game(cased, depth=depth, notation=notation).moves == game.moves


@pytest.mark.parametrize(
    ("notation", "text"),
    [
        ("compass", "N/E s"),
        ("1-9", "2-6 8"),
        ("0-8", "1/5 7"),
        ("rowcol", "1 5\n5 7"),
        ("index", "14 52"),
        ("index", "X14O52"),
        ("index", "https://example.org/init?actions=x14o52&view=1"),
        ("index", "localhost:3000/init?actions=x14o52"),
        ("algebraic", '[Event "Game #1: at 12:30"]\n[Result "0-1"]\n\n1. F8 {good} H4# 0-1'),
    ],
)
def test_another_notation_is_read_when_named_and_never_guessed(notation, text):
    assert read_game(text, notation=notation).moves == played("1,0/2,1 2,1/1,2").moves
    with pytest.raises(InputError, match=f"notation='{notation}'"):
        read_game(text)


def test_xy_under_another_notation_is_pointed_out():
    with pytest.raises(InputError, match="notation='xy'"):
        read_game("1,0 2,1 0,2", notation="rowcol")


SCRAPS = [
    *'0123,,// \n\n\r;:#.-()[]{}"<>=&xoNEF\0\ufeff\u0130\u017f\u0661',
    *("1,1", "0,2", "9" * 5000, "depth: ", "moves: ", "color: x=", "focus: ", "arrow: ", "speed: "),
    *("caption: ", "random: 3\n", "actions=", "<svg><metadata>depth: 2\n", "</metadata></svg>"),
]


@pytest.mark.filterwarnings("ignore::generate.InputWarning")
@settings(max_examples=600)
@given(
    st.text() | st.lists(st.sampled_from(SCRAPS), max_size=25).map("".join),
    st.sampled_from(list(NOTATIONS)),
)
def test_any_text_gives_a_game_or_our_error(text, notation):
    try:
        game = read_game(text, notation=notation)
    except InputError as error:
        assert 0 < len(str(error)) < 700
    else:
        assert all(len(move) == game.depth for move in game.moves)


def test_a_pasted_list_of_indexes():
    assert read_game("[40, 36, 5]", notation="index").moves == read_game("1,1/1,1 0,0 2,1").moves
