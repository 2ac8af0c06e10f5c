"""Whatever another program overwrites is shown, and either version can be kept."""

from pathlib import Path

import pytest

from generate.editor.refusals import Conflict
from generate.editor.versions import differences
from tests.editor.sessions import Desk

MINE = """\
# For the club
[Event "Club night"]
depth: 2
set: 2,2/2,2=o
to-move: x
1,1/0,0 {First. [eval 0.6]} 2,1
(2. 1,1 {Safer.})
0,2! {Third. [arrow 0,0:1,1]}
"""
OLDER = MINE.replace("# For the club\n", "")


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path / "lesson.game", MINE)


def copies(desk):
    """The texts that are kept on disk beside the copy that the page names."""
    folder = Path(desk.session.versions.overwrites[-1].copy).parent
    return lambda: {path.read_text() for path in folder.glob("*.game")}


@pytest.mark.parametrize(
    "lost",
    [
        "# For the club\n",
        '[Event "Club night"]\n',
        "set: 2,2/2,2=o\n",
        " [eval 0.6]",
        "(2. 1,1 {Safer.})\n",
        "0,2! {Third. [arrow 0,0:1,1]}\n",
    ],
)
def test_whatever_went_is_shown_and_comes_back_with_the_old_version(desk, lost):
    desk.save_elsewhere(MINE.replace(lost, ""))
    assert lost.strip() in desk.went
    desk.do("keep_old_version")
    assert desk.path.read_text() == MINE and not desk.went


def test_a_promoted_line_is_shown_and_the_page_goes_to_it_when_it_is_back(desk):
    desk.do("promote", desk.draft.study.side_lines()["2a"])
    desk.save_elsewhere(OLDER.replace("(2. 1,1 {Safer.})", ""))
    assert "Safer." in desk.went
    shown = desk.do("keep_old_version").node
    assert desk.moves == ["1,1/0,0", "0,0/1,1"] and desk.draft.nodes[shown].note.text == "Safer."


def test_a_main_line_that_has_become_a_side_line_is_shown(desk):
    desk.save_elsewhere("1,1/0,0 1,1 (2. 2,1)")
    desk.do("keep_new_version")
    desk.save_elsewhere("1,1/0,0 2,1 (2. 1,1)")
    assert desk.went == "1,1 2,1)"


def test_a_corrected_move_is_all_that_is_marked(desk):
    desk.save_elsewhere(MINE.replace("0,2!", "2,2!"))
    assert desk.went == "0,2!"


def test_the_lines_are_shown_whole_with_what_came_in_their_place():
    assert differences("a\nb c\nd\ne", "a\nb x\nd") == [
        ([("b", False), (" c", True)], [("b", False), (" x", True)]),
        ([("e", True)], [("", True)]),
    ]


@pytest.mark.parametrize("text", [MINE + "1,2\n", MINE.replace("\n", "\r\n"), MINE.rstrip()])
def test_a_save_that_takes_no_line_away_asks_nothing(desk, text):
    desk.save_elsewhere(text)
    assert not desk.session.versions.overwrites


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize(
    ("choice", "kept", "other"),
    [("keep_new_version", OLDER, MINE), ("keep_old_version", MINE, OLDER)],
    ids=["new", "old"],
)
def test_the_version_that_is_not_kept_is_a_step_of_undo_and_a_file(
    desk, choice, kept, other, restarts
):
    desk.save_elsewhere(OLDER)
    on_disk = copies(desk)
    notice = desk.do(choice).notice
    assert Path(notice.partition("kept in ")[2].removesuffix(".")).read_text() == other
    desk = Desk(desk.path) if restarts else desk
    assert desk.path.read_text() == kept and not desk.went
    desk.do("undo")
    assert desk.path.read_text() == other
    desk.do("redo")
    assert desk.path.read_text() == kept and on_disk() == {MINE, OLDER}


def test_a_comment_that_the_author_deleted_stays_deleted(desk):
    desk.save_elsewhere(OLDER)
    desk.do("keep_new_version")
    desk.do("note", text="Later.")
    assert "Later." in desk.path.read_text() and "For the club" not in desk.path.read_text()


def test_the_question_outlasts_edits_and_a_restart_and_going_back_keeps_those_edits(desk):
    desk.save_elsewhere(OLDER)
    desk.do("note", text="Written since.")
    since, desk = desk.path.read_text(), Desk(desk.path)
    assert desk.went == "# For the club" and desk.session.history.to_undo is None
    on_disk = copies(desk)
    desk.do("keep_old_version")
    assert desk.path.read_text() == MINE and since in on_disk()


def test_a_save_while_the_editor_was_stopped_is_compared_too(desk):
    desk = Desk(desk.path, OLDER)
    assert desk.went == "# For the club"
    desk.do("undo")
    assert desk.path.read_text() == MINE and not desk.went


def test_a_second_save_does_not_hide_what_the_first_one_lost(desk):
    desk.save_elsewhere(OLDER)
    desk.save_elsewhere(OLDER.replace("First.", "Opening."))
    assert desk.went == "# For the club {First."
    for expected in (OLDER, MINE):
        desk.do("keep_old_version")
        assert desk.path.read_text() == expected
    with pytest.raises(Conflict, match="no other version"):
        desk.do("keep_old_version")


def test_an_answer_to_an_earlier_question_does_not_accept_a_loss_unseen(desk):
    desk.save_elsewhere(OLDER)
    seen = desk.draft.text_version
    desk.path.write_text("depth: 2")
    with pytest.raises(Conflict):
        desk.do("keep_new_version", 0, textVersion=seen)
    assert "Third." in desk.went


def test_the_old_version_can_replace_one_with_an_illegal_move(desk):
    desk.save_elsewhere(MINE.replace("0,2!", "1,1/0,0"))
    assert desk.draft.bad_move
    desk.do("keep_old_version")
    assert desk.path.read_text() == MINE


def test_without_a_settings_folder_the_choice_still_works_and_names_no_copy(tmp_path, monkeypatch):
    (tmp_path / "settings").write_text("A file is in the folder's way.")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "settings"))
    desk = Desk(tmp_path / "lesson.game", MINE)
    desk.save_elsewhere(OLDER)
    assert "kept" not in desk.do("keep_old_version").notice
    assert desk.path.read_text() == MINE
