"""Changing one's mind in the editor loses nothing."""

import pytest

from generate import InputError, load
from generate.analysis.values import Verdict
from generate.editor import game_file
from generate.editor.actions import save_review
from generate.editor.refusals import BothChanged, Conflict, in_the_pages_words
from tests.editor.sessions import Desk
from tests.support import address

LESSON = """\
depth: 2
1,1/0,0 {First.} 2,1  # a comment
0,2 {Third. [arrow 0,0:1,1]} (3. 1,1 {Safer.}) 1,2 {Fourth.}
"""


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path / "lesson.game", LESSON)


def test_another_move_starts_a_side_line_that_can_be_promoted_or_deleted(desk):
    moves = desk.moves
    node, notice = desk.do("play", 1, place="0,0/2,2")
    assert desk.moves == moves and "side line 2a" in notice
    desk.do("promote", desk.draft.nodes[node])
    assert desk.moves == ["1,1/0,0", "0,0/2,2"]
    old = desk.saved.side_lines()["2a"]
    assert old.comments == (" a comment",) and old.end.note.text == "Fourth."
    assert old.children[0].marks and old.children[1].note.text == "Safer."
    assert (
        "Deleted 4 moves and 3 notes" in desk.do("delete", desk.draft.study.side_lines()["2a"])[1]
    )
    assert desk.saved.side_lines() == {}


def test_undo_and_redo_say_what_they_do_and_go_to_the_place(desk):
    third = desk.draft.ids[desk.draft.end.parent]
    for text, was in (("Bet", "Third."), ("Better", "Bet")):
        desk.do("note", 3, text=text, typing="once", was=was)
    played, _ = desk.do("play", place="1,2/0,0")
    assert desk.session.history.to_undo.what == "X's move 5"
    assert desk.do("undo").node == desk.draft.ids[desk.draft.end]
    assert desk.do("undo") == (third, "Undone: the note on X's move 3.")
    assert desk.path.read_text() == LESSON and desk.session.history.to_undo is None
    assert [desk.do("redo").node for _ in range(2)] == [third, played]


@pytest.mark.parametrize("action", ["undo", "delete"])
def test_what_was_meant_for_an_earlier_text_is_refused(desk, action):
    desk.do("note", text="Mine")
    seen = desk.draft.text_version
    desk.path.write_text(theirs := LESSON + "0,0 {Theirs.}")
    with pytest.raises(Conflict):
        desk.do(action, textVersion=seen)
    assert desk.path.read_text() == theirs


def test_words_that_both_have_changed_are_asked_about(desk):
    desk.save_elsewhere("caption: Theirs\n" + LESSON.replace("Fourth.", "Theirs"))
    for action, fields in (
        ("note", {"text": "Mine"}),
        ("options", {"options": {"caption": "Mine"}}),
    ):
        with pytest.raises(BothChanged) as refusal:
            desk.do(action, was="Fourth.", **fields)
        assert refusal.value.theirs == "Theirs"
    assert "Mine" not in desk.path.read_text()


def test_played_moves_never_change_owner(desk):
    desk.do("set_up", place="2,2/2,2", result="x")
    with pytest.raises(InputError, match="stays X's"):
        desk.do("to_move", player="o")
    assert [node.turn.player for node in desk.saved.main_line()] == list("XOXO")


def test_who_is_first_follows_the_count_until_it_is_chosen(tmp_path):
    desk = Desk(tmp_path / "a.game", "depth: 2")
    desk.do("set_up", place="0,0/0,0", result="x")
    assert desk.saved.start.to_move == "O"
    desk.do("to_move", player="o")
    desk.do("set_up", place="0,0/1,0", result="o")
    assert desk.saved.start.to_move == "O"


def test_starting_here_keeps_the_later_moves(desk):
    desk.do("start_here", 2)
    assert desk.moves == ["2,1/0,2", "0,2/1,2"] and list(desk.saved.side_lines()) == ["1a"]
    assert all(words in desk.path.read_text() for words in ("First.", "a comment", "Safer."))


BROKEN = "depth: 2\n1. 1,1/0,0 {One.}\n2. O: 2,2/2,1 {Two.} # mine\n3. 2,1/0,2 {Three.}\n"


@pytest.mark.parametrize(
    ("action", "count"), [("play", 3), ("skip_bad_move", 1), ("stop_at_bad_move", 1)]
)
def test_a_file_with_an_illegal_move_opens_there_and_is_mended(tmp_path, action, count):
    desk = Desk(tmp_path / "a.game", BROKEN)
    assert (desk.draft.end.number, desk.draft.bad_move.written) == (1, "2,2/2,1")
    with pytest.raises(Conflict, match="move 2 has to be mended first"):
        desk.do("note", text="Not yet")
    assert desk.path.read_text() == BROKEN
    desk.do(action, place="0,0/2,1")
    assert desk.draft.end.number == count
    assert (desk.draft.bad_move is not None) == (action == "skip_bad_move")
    assert all(words in desk.path.read_text() for words in ("One.", "Two.", "mine", "Three."))


def test_a_file_that_was_renamed_is_not_made_again_unasked(desk, monkeypatch):
    desk.path.rename(desk.path.with_name("other.game"))
    with pytest.raises(Conflict, match="moved or deleted"):
        desk.do("note", text="At once")
    monkeypatch.setattr(game_file, "_SAVING_TAKES", -1)
    with pytest.raises(Conflict, match="has been moved or deleted"):
        desk.do("note", text="Later")
    assert not desk.path.exists()
    desk.do("save_again")
    assert desk.path.read_text() == LESSON and not desk.session.problem


def test_a_key_that_a_change_outdates_becomes_a_comment(tmp_path):
    desk = Desk(tmp_path / "a.game", "depth: 1\nsolve: 1\n0,0 0,1 1,0 1,1")
    desk.do("play", place="2,0")
    assert load(desk.path).game.result == "X" and "# solve: 1" in desk.path.read_text()


@pytest.mark.parametrize(
    ("action", "fields"),
    [
        ("mark", {"kind": "label", "value": "0,0/0,0="}),
        ("mark", {"kind": "label", "value": "0,0/0,0=Unmistakable"}),
        ("options", {"options": {"quiz": True, "explain": True}}),
        ("options", {"options": {"caption": "a" * 3_000}}),
        ("set_up", {"place": "0,0/2,1", "result": "x"}),
    ],
)
def test_a_refusal_is_in_the_pages_words(tmp_path, action, fields):
    desk = Desk(
        tmp_path / "a.game", "set: 0,0/0,0; 0,0/1,0; 0,0/2,0=o\nset: 0,0/0,1; 0,0/1,1=x\nto-move: x"
    )
    with pytest.raises(InputError) as refusal:
        desk.do(action, **fields)
    said = in_the_pages_words(refusal.value.command_message)
    assert len(said) > 20 and not any(each in said for each in ("--", "ADDRESS", "settings"))


@pytest.mark.parametrize("where", ["page", "text editor"])
def test_a_review_keeps_what_was_written_while_it_ran_and_names_the_deciding_move(tmp_path, where):
    desk = Desk(tmp_path / "a.game", text := "depth: 1\n1,1 {Old.} 1,0 0,0 2,2 0,1 0,2 2,1")
    seen, verdicts = desk.draft, [Verdict("draw", ((0, 0),))] * 2 + [Verdict("X", None)] * 6
    if where == "page":
        desk.do("note", 1, text="Newer.")
    else:
        desk.path.write_text(text.replace("Old.", "Newer."))
    notice = save_review(desk.session, seen, verdicts).notice
    assert "1 mistake by O" in notice and "turned at O's move 2" in notice
    first, second, *_ = desk.saved.main_line()
    assert (first.note.text, second.note.glyph) == ("Newer.", "??")
    desk.do("delete", 7)
    with pytest.raises(Conflict, match="while it was being reviewed"):
        save_review(desk.session, seen, verdicts)


def test_a_review_that_finds_no_mistake_speaks_of_no_glyphs(desk):
    notice = save_review(desk.session, desk.draft, [Verdict(0.5, None)] * 5).notice
    assert notice == "The review found no mistake."


def test_only_one_visit_to_a_field_is_one_step_of_undo(desk):
    for visit, was, text in [(1, "Fourth.", "A"), (1, "A", "AB"), (2, "AB", "C")]:
        desk.do("note", typing=visit, was=was, text=text)
    for expected in ("AB", "Fourth."):
        desk.do("undo")
        assert desk.saved.root.end.note.text == expected


def test_our_own_tools_name_what_they_turn_into_comments(tmp_path):
    desk = Desk(tmp_path / "a.game", "depth: 1\nsolve: 3\n1,1 1,0 (2. 0,0) 1-0")
    notice = desk.do("promote", desk.draft.study.side_lines()["2a"]).notice
    assert "solve: 3" in notice and "the result 1-0" in notice
    desk.do("promote", desk.draft.study.side_lines()["2a"])
    assert desk.saved.result == "1-0" and "The result was" not in desk.path.read_text()
    notice = desk.do("start_here", desk.draft.study.side_lines()["2a"]).notice
    assert "1 move of other lines" in notice


def test_a_dropped_moves_note_joins_no_other_move(tmp_path):
    desk = Desk(tmp_path / "a.game", "1,1/0,0 {One.} 2,2/2,1?! {Two,\nlong.} 0,2 {Three.}")
    assert "note is now a comment" in desk.do("skip_bad_move").notice
    assert [node.note[:2] for node in desk.saved.main_line()] == [("One.", ""), ("Three.", "")]
    assert "# Dropped: 2,2/2,1?! {Two,\n# long.}" in desk.path.read_text()


def test_a_result_stays_out_if_the_author_has_deleted_its_comment(tmp_path):
    desk = Desk(tmp_path / "a.game", "depth: 1\n1,1 1,0 (2. 0,0) 1-0")
    desk.do("promote", desk.draft.study.side_lines()["2a"])
    before, comment, after = desk.path.read_text().partition("# The result was 1-0\n")
    assert comment
    desk.save_elsewhere(before + after)
    desk.do("promote", desk.draft.study.side_lines()["2a"])
    assert desk.moves == ["1,1", "1,0"] and "1-0" not in desk.path.read_text()


COMMENTED = """# My lesson
[Event "Club night"]
depth: 2  # ultimate
theme: dark   # for the blog
caption: Game #1

1,1/0,0 # the usual start
# Now the reply.
2,1 {Good. [%clk 0:05]} (0,0 1,1) 0,2
# The end.
"""


def test_the_authors_comments_are_kept(tmp_path):
    desk = Desk(tmp_path / "a.game", COMMENTED)
    desk.do("play", place="0,2/2,2")
    desk.do("options", options={"theme": "print"})
    assert desk.path.read_text() == (
        '# My lesson\n[Event "Club night"]\n# ultimate\ndepth: 2\ncaption: Game #1\n'
        "# for the blog\ntheme: print\n\n1,1/0,0  # the usual start\n# Now the reply.\n"
        "2,1 {Good. [%clk 0:05]}\n  (2. 0,0 3. 1,1)\n0,2  # The end.\n2,2\n"
    )
    desk.do("undo")
    desk.do("undo")
    with pytest.raises(InputError, match="nothing to undo"):
        desk.do("undo")
    assert desk.path.read_text() == COMMENTED


def test_a_set_up_keeps_the_moves_or_is_refused(tmp_path):
    desk = Desk(tmp_path / "a.game", "1,1/0,0 2,1")
    with pytest.raises(InputError, match="because of move 2"):
        desk.do("set_up", place="0,0", result="o")
    desk.do("set_up", place="2,2", result="o")
    assert desk.saved.start.holder(address("2,2")) == "O" and len(desk.moves) == 2


def test_starting_from_here_keeps_the_opening_note(tmp_path):
    desk = Desk(tmp_path / "a.game", "{Intro.} 1,1/0,0 1,1! {Now this.}")
    desk.do("start_here")
    game = load(desk.path).game
    assert (game.move_count, len(game.start.marks)) == (0, 2)
    assert game.notes == {0: ("Intro. Now this.", "", ())}
    assert "# 1,1/0,0\n# 1,1! {Now this.}" in desk.path.read_text()


def test_an_edit_after_an_undo_ends_what_could_be_redone(desk):
    desk.do("play", place="1,2/0,0")
    desk.do("undo")
    desk.do("play", place="1,2/1,1")
    with pytest.raises(InputError, match="nothing to redo"):
        desk.do("redo")
