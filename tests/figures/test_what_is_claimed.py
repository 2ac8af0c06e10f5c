"""What a figure says of a move is true of that move, in games small enough to check by eye."""

import pytest

from generate import InputError, loads, read_game, render, sheet
from tests.support import groups, texts

# X has two cells of a small board, and that board would be X's third in the top-left board.
ONE_MOVE_FROM_TWO_BOARDS = """depth: 3
set: 0,0/0,0; 0,0/1,0; 0,0/2,0/0,0; 0,0/2,0/1,0=x
to-move: x
region: 0,0/2,0
"""
ONE_MOVE_FROM_A_SMALL_BOARD = """depth: 3
set: 0,0/2,0/0,0; 0,0/2,0/1,0=x
to-move: x
region: 0,0/2,0
"""


def said(text, **options):
    return " ".join(texts(loads(text, **options).scene))


def explanation(text):
    return said(text, view="replay", explain=True, steps=True)


def reason(text):
    """The reason that move 1 gets beside its alternative. A report must give the same."""
    found = []
    for options in ({"line": 1}, {"moves": "mistakes", "steps": True}):
        lines = texts(loads(text, size=1200, **options).scene, name="note")
        found.append(" ".join(lines))
    assert found[0] == found[1]
    return found[0]


@pytest.mark.parametrize(
    ("moves", "headings"),
    [
        ("1,0?? (2. 0,0)", ["As played", "Better"]),
        ("1,0?? (2. 0,1?)", ["As played", "Instead"]),
        ("1,0?? (2. 0,1?!) (2. 0,0)", ["As played", "Better", "Instead"]),
        ("1,0 (2. 0,0)", ["As played", "Instead"]),
    ],
)
def test_only_a_sound_move_in_place_of_a_bad_one_is_headed_better(moves, headings):
    drawn = texts(loads(f"depth: 1\n1,1 {moves}", line=2).scene)
    assert [each for each in drawn if each in ("As played", "Instead", "Better")] == headings


def test_a_report_passes_over_an_alternative_that_is_bad_too():
    game = "depth: 1\n0,0 1,1 1,0 2,2 0,1? (5. 0,2?) "
    options = {"moves": "mistakes", "steps": True}
    assert "Better" not in said(game, **options)
    assert "X could have won the game at once." in said(f"{game} (5. 2,0)", **options)


@pytest.mark.parametrize(
    ("start", "board"),
    [
        (ONE_MOVE_FROM_TWO_BOARDS, "the top-left group"),
        (ONE_MOVE_FROM_A_SMALL_BOARD, "a board inside the top-left group"),
    ],
    ids=["two boards", "a small board"],
)
def test_a_reason_names_the_largest_board_and_where_it_is(start, board):
    assert reason(f"{start}0,0/2,0/1,1? (1. 0,0/2,0/2,0)") == f"X could have won {board}."


def test_a_board_is_not_missed_if_the_move_wins_another_as_large():
    start = "depth: 2\nset: 0,0/0,0; 0,0/1,0; 1,1/0,1; 1,1/1,1=x\nto-move: x\nregion: any\n"
    assert reason(f"{start}0,0/2,2? (1. 1,1/2,1)") == "X could have won the middle board."
    assert reason(f"{start}0,0/2,0? (1. 1,1/2,1)") == ""


def test_a_board_is_put_down_to_a_move_if_it_is_won_within_three():
    start = "depth: 2\n2,2/2,2? (1. "
    in_three = "1,1/0,0 2. 1,1 3. 1,0 4. 1,1 5. 2,0) 0,0"
    in_four = "1,1/0,0 2. 1,1 3. 0,2 4. 1,1 5. 1,0 6. 1,1 7. 2,0) 0,0"
    assert reason(start + in_three) == "After the better move, X goes on to win the middle board."
    assert reason(start + in_four) == ""


def test_a_free_move_is_no_reason_if_the_better_move_gives_one_too():
    start = "depth: 2\nset: 0,0; 1,0=o\nto-move: x\nregion: 1,1\n"
    assert reason(f"{start}1,1/0,0? (1. 1,1/2,2)").startswith("This sends O to a closed board")
    assert reason(f"{start}1,1/0,0? (1. 1,1/1,0)") == ""


@pytest.mark.parametrize(
    ("start", "board"),
    [(ONE_MOVE_FROM_TWO_BOARDS, "a group"), (ONE_MOVE_FROM_A_SMALL_BOARD, "a board")],
    ids=["two boards", "a small board"],
)
def test_an_explanation_names_the_largest_board_won(start, board):
    assert f"X wins {board}" in explanation(f"{start}0,0/2,0/2,0")


@pytest.mark.parametrize(("closed", "where"), [("1,0/2,2", "to a board"), ("1,0", "into a group")])
def test_an_explanation_tells_a_closed_board_from_one_inside_a_closed_board(closed, where):
    game = f"depth: 3\nset: {closed}=o\nto-move: x\nregion: any\n0,0/1,0/2,2"
    assert f"O is sent {where} that O has won." in said(
        game, view="replay", explain=True, steps=True
    )


def test_a_close_up_shows_no_later_move():
    def close_ups(reply):
        scene = loads(f"0,0/0,0/0,0/1,1 (1. 1,1/1,1/1,1/1,1 2. {reply})", line=1).scene
        return groups(groups(scene.nodes, "close-ups")[-1].nodes, "")

    (first, second), (same_first, other_second) = close_ups("0,0"), close_ups("2,2")
    assert first == same_first and second != other_second


def test_a_sheets_heat_scale_spans_the_values_of_every_panel():
    maps = ("0,0=2; 1,0=10", "0,0=8; 1,0=20")
    scene = sheet([loads("depth: 1", heat=each) for each in maps]).scene
    assert texts(scene, name="legend") == ["2", "11", "20"] * 2


def test_a_puzzle_is_checked_even_if_solve_finds_a_longer_win():
    game = read_game("1,1 1,0", depth=1)
    assert "X to play and win in 3 moves" in texts(render(game, puzzle=3, solve=3).scene)
    with pytest.raises(InputError, match="X has no forced win in 2 moves"):
        render(game, puzzle=2, solve=3)


def test_a_description_names_the_largest_boards_first():
    figure = loads("depth: 3\nset: 0,0/1,0; 2,2=x\nto-move: o\nregion: any")
    assert "X has won group 2,2. X has won board 0,0/1,0." in figure.alt_text


def test_a_description_of_a_long_game_lists_its_latest_moves():
    figure = render(read_game("1,1/0,0 1,1 1,0 1,1 0,1 1,1 2,2 0,0 0,0 2,1 2,1"))
    listed = figure.alt_text.partition("Latest moves: ")[2].partition(".")[0].split("; ")
    assert (listed[0], listed[-1]) == ("X at 1,1/1,0", "X at 2,1/2,1")
