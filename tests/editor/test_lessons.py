"""A lesson's keys as its author edits it."""

import pytest

from generate import InputError
from tests.editor.sessions import Desk

MOVES = "1,1 1,0 0,0 2,2 {Question.} 0,2 (0,1 2,1) 2,0"


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path / "a.game", f"depth: 1\nlesson: yes\nmoves: 5-6\n{MOVES}")


def keys(desk):
    """The file's keys, and then its comments."""
    study = desk.saved
    return [*(f"{key}: {value}" for key, (value,) in study.settings.items()), *study.comments]


@pytest.mark.parametrize(
    ("node", "expected"),
    [
        (lambda study: study.root, []),
        (lambda study: study.root.end.back_to(2), ["moves: 3-6"]),
        (lambda study: study.side_lines()["5a"], ["line: 5a", "moves: 6-6"]),
    ],
)
def test_a_lesson_starts_where_the_author_is_and_replaces_a_quiz(tmp_path, node, expected):
    desk = Desk(tmp_path / "a.game", f"depth: 1\nquiz: yes\nmoves: 2\n{MOVES}")
    notice = desk.do("lesson_from_here", node(desk.draft.study)).notice
    assert keys(desk) == [*expected, "lesson: yes", " quiz: yes"]
    assert "now a comment in the file: the key \u201cquiz: yes\u201d" in notice


def test_it_needs_a_move_to_play(desk):
    with pytest.raises(InputError, match="play the lesson's moves first"):
        desk.do("lesson_from_here")


def test_it_keeps_its_start_and_ends_with_its_line(desk):
    desk.do("play", place="0,1")
    assert keys(desk) == ["moves: 5-7", "lesson: yes"]
    desk.do("promote", desk.draft.study.side_lines()["5a"])
    assert keys(desk) == ["moves: 5-6", "lesson: yes"]
    desk.do("delete")
    assert keys(desk) == ["moves: 5-5", "lesson: yes"]
    desk.do("start_here", 2)
    assert keys(desk)[:2] == ["moves: 3-3", "lesson: yes"]
    desk.do("start_here", 2)
    assert [each for each in keys(desk) if "moves" in each] == []


def test_one_that_stops_before_its_line_ends_stays_as_it_is(tmp_path):
    desk = Desk(tmp_path / "a.game", f"depth: 1\nlesson: yes\nmoves: 3-5\n{MOVES}")
    desk.do("play", place="0,1")
    assert keys(desk) == ["moves: 3-5", "lesson: yes"]


def test_one_whose_side_line_is_gone_does_not_pass_for_the_main_line(desk):
    desk.do("lesson_from_here", first := desk.draft.study.side_lines()["5a"])
    desk.do("delete", desk.draft.study.side_lines()[str(first.line_name)])
    assert keys(desk) == ["lesson: yes", " line: 5a", " moves: 6-6"]


def test_it_stays_a_lesson_with_no_moves(desk):
    assert "moves: 5-6" in desk.do("delete", 1).notice
    assert keys(desk) == ["lesson: yes", " moves: 5-6"]
    assert Desk(desk.path).draft.choices.options.lesson


def test_without_it_the_figure_is_the_whole_game_again(desk):
    with pytest.raises(InputError, match="cannot be a quiz too"):
        desk.do("options", options={"quiz": True})
    desk.do("options", options={"lesson": False})
    assert keys(desk) == [" moves: 5-6"]
