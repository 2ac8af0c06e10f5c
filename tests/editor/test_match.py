"""A game with a friend is a fair one."""

import json
from dataclasses import asdict

import pytest

from generate import load, write_study
from generate.editor.match import Match
from generate.editor.refusals import Conflict, Forbidden
from generate.editor.state import state
from tests.editor.sessions import Desk


@pytest.fixture
def desk(tmp_path):
    """The host is X, and has made the first move. The guest has answered."""
    desk = Desk(tmp_path / "club.game", "depth: 1\ncaption: Club")
    desk.do("sit", side="X")
    desk.do("play", place="0,0")
    desk.do("play", guest="O", place="0,1")
    return desk


@pytest.mark.parametrize(
    ("action", "node", "fields"),
    [
        ("undo", None, {}),
        ("play", 0, {"place": "2,2"}),
        ("play", 1, {"place": "2,2"}),
        ("delete", None, {}),
        ("start_here", None, {}),
        ("set_up", None, {"place": "2,2", "result": "x"}),
        ("sit", None, {"side": "O"}),
    ],
)
def test_the_host_cannot_change_a_friends_move(desk, action, node, fields):
    with pytest.raises(Forbidden):
        desk.do(action, node, **fields)
    assert desk.moves == ["0,0", "0,1"]


def test_the_host_has_a_side_or_watches(desk):
    desk.do("play", place="1,0")
    with pytest.raises(Forbidden, match="it is O's turn, and you play X"):
        desk.do("play", place="2,2")
    desk.do("play", guest="O", place="1,1")
    with pytest.raises(Forbidden, match="X is taken"):
        desk.do("play", guest="X", place="2,2")
    desk.do("sit", side="")
    with pytest.raises(Forbidden, match="you are watching"):
        desk.do("play", place="2,2")
    desk.do("play", guest="X", place="2,2")


def test_taking_back_needs_the_other_player_and_keeps_the_notes(desk):
    desk.do("note", text="Weak?")
    desk.do("take_back")
    with pytest.raises(Forbidden):
        desk.do("accept", offer="take_back")
    desk.do("decline", guest="O", offer="take_back")
    assert len(desk.moves) == 2 and desk.session.news.for_host == "O has said no."
    desk.do("take_back")
    desk.do("accept", guest="O", offer="take_back")
    assert "X's move 1 and O's move 2" in desk.session.news.for_guests
    assert desk.moves == [] and "2. 0,1 {Weak?}" in desk.path.read_text()


def test_a_move_ends_what_was_asked(desk):
    desk.do("take_back", guest="O")
    desk.do("play", place="1,0")
    with pytest.raises(Conflict, match="no longer being asked"):
        desk.do("accept", offer="take_back")


def test_a_rematch_keeps_the_finished_game(desk):
    with pytest.raises(Forbidden, match="not over"):
        desk.do("rematch")
    for guest, place in ((None, "1,0"), ("O", "1,1"), (None, "2,0")):
        desk.do("play", guest=guest, place=place)
    desk.path.with_name("club-1.game").write_text("Someone else's")
    desk.do("rematch", guest="O")
    desk.do("accept", offer="rematch")
    assert load(desk.path.with_name("club-2.game")).game.result == "X"
    assert desk.path.read_text() == "depth: 1\ncaption: Club\n"


def test_the_players_of_a_stopped_game_keep_their_sides_and_can_agree_on_a_rematch(desk):
    desk.do("stop_playing")
    shown = state(desk.session, "O")["match"]
    assert shown["seats"] == {"X": "host", "O": "here"}
    assert (shown["canRematch"], shown["canTakeBack"]) == (True, False)
    with pytest.raises(Forbidden, match="has stopped"):
        desk.do("take_back", guest="O")
    desk.do("rematch", guest="O")
    assert len(desk.moves) == 2 and not desk.session.match.is_playing
    desk.do("accept", offer="rematch")
    desk.do("play", place="1,1")
    desk.do("play", guest="O", place="2,2")
    assert desk.moves == ["1,1", "2,2"] and told(desk) == ""
    assert load(desk.path.with_name("club-1.game")).game.move_count == 2


def test_a_guest_sees_the_game_and_none_of_the_hosts_writing(desk):
    desk.save_elsewhere(
        "depth: 1\n# secret\n# secret too\n0,0! {secret [label 2,2=s3]} (1. 1,1) 0,1"
    )
    desk.save_elsewhere(desk.path.read_text().replace("# secret too", ""))
    shown = state(desk.session, "O")
    assert shown["study"]["moves"] == ["0", "3"] and shown["match"]["seats"]["X"] == "host"
    assert not any(word in json.dumps(shown) for word in ("secret", "s3", "club.game", "0,0!"))


def told(desk):
    return " ".join(state(desk.session, "O")["problems"])


def test_a_guest_is_told_of_a_change_outside_of_play_until_they_play_on(desk):
    desk.do("stop_playing")
    with pytest.raises(Forbidden, match="has stopped"):
        desk.do("play", guest="O", place="1,1")
    assert told(desk) == ""
    desk.do("delete")
    desk.do("play", place="2,2")
    desk.do("sit", side="X")
    desk.do("play", place="1,0")
    assert "The host has changed this game's moves" in told(desk)
    desk.do("play", guest="O", place="1,1")
    assert told(desk) == ""
    desk.save_elsewhere("depth: 1\n0,0 2,2")
    assert "The host has changed this game's moves" in told(desk)


def test_a_move_that_is_sent_again_is_made_once_and_not_refused(desk):
    desk.do("play", 1, guest="O", place="0,1")
    assert desk.moves == ["0,0", "0,1"]


def test_a_request_that_lapses_is_told_to_both_and_one_that_waits_outlasts_a_restart(desk):
    desk.do("take_back", guest="O")
    saved = Match(**json.loads(json.dumps(asdict(desk.session.match))))
    assert saved.offer == desk.session.match.offer and saved.offer.by == "O"
    desk.do("play", place="1,1")
    _, for_host, for_guests = desk.session.news
    assert for_host == for_guests and "O's request to take a move back has lapsed" in for_host


@pytest.fixture
def lesson(tmp_path):
    """A game of five moves, at which the computer can sit down. The tests make its moves."""
    return Desk(tmp_path / "a.game", "depth: 1\n1,1 0,0 2,2 {Mine.} 2,0 1,0")


def exchange(desk, own, reply):
    desk.do("play", desk.session.match.end(desk.draft), place=own)
    desk.do("reply", desk.session.match.end(desk.draft), place=reply)


@pytest.mark.parametrize("first", [("2,2", "2,0"), ("2,2", "0,2"), ("0,1", "2,1")])
def test_the_computer_plays_from_the_move_in_view_and_changes_no_earlier_move(lesson, first):
    before, second = write_study(lesson.saved), lesson.draft.end.back_to(2)
    lesson.do("sit", side="X", computer="hard", **{"from": lesson.draft.ids[second]})
    exchange(lesson, *first)
    exchange(lesson, "1,2", "1,0")
    assert lesson.moves == ["1,1", "0,0", "2,2", "2,0", "1,0"]
    for _ in range(2):
        lesson.do("take_back")
    assert write_study(lesson.saved) == before
    with pytest.raises(Forbidden, match="no move to take back"):
        lesson.do("take_back")


def test_a_reply_that_is_no_longer_wanted_is_not_played(lesson):
    lesson.do("reply", place="0,1")  # The computer has no seat.
    lesson.do("sit", side="X", computer="easy")
    with pytest.raises(Forbidden):
        lesson.do("reply", guest="O", place="0,1")
    lesson.do("reply", place="1,2")
    lesson.do("reply", 5, place="2,1")  # A second page has searched the same position.
    lesson.do("reply", place="2,1")  # It is the host's turn.
    assert lesson.moves[5:] == ["1,2"] and not lesson.saved.side_lines()


def test_at_the_end_of_a_game_too_it_takes_back_only_what_was_played_with_it(lesson):
    lesson.do("sit", side="X", computer="easy")
    lesson.do("reply", place="0,1")
    with pytest.raises(Forbidden):
        lesson.do("take_back")
    lesson.do("play", place="1,2")
    lesson.do("rematch")
    assert len(lesson.moves) == 7 and lesson.session.match.end(lesson.draft).number == 5
    lesson.do("stop_playing")
    assert state(lesson.session, None)["play"]["lastChoice"] == ("X", "easy")


def test_the_computer_can_follow_a_friend_and_a_friend_who_comes_is_told_the_truth(lesson):
    lesson.do("sit", side="X")
    lesson.session.hear_from("O")
    with pytest.raises(Forbidden, match="stop playing first"):
        lesson.do("sit", side="X", computer="easy")
    lesson.do("stop_playing")
    lesson.do("sit", side="X", computer="easy")
    lesson.session.hear_from("O")
    lesson.do("reply", place="0,1")
    assert state(lesson.session, "O")["problems"] == []
    assert state(lesson.session, None)["play"]["hasWatcher"]


def test_a_rematch_from_a_finished_game_starts_from_the_start(lesson):
    lesson.save_elsewhere(finished := "depth: 1\n0,0 0,1 1,0 1,1 2,0 1-0")
    lesson.do("sit", side="X", computer="easy")
    lesson.do("rematch")
    assert lesson.session.match.end(lesson.draft).number == 0
    assert lesson.path.read_text() == finished


def test_a_guest_is_told_when_the_host_goes_back_to_an_overwritten_version(desk):
    desk.save_elsewhere("depth: 1\ncaption: Club")
    desk.session.match.agreed_version = desk.draft.game_version
    desk.do("keep_old_version")
    assert "changed this game's moves" in state(desk.session, "O")["problems"][0]
