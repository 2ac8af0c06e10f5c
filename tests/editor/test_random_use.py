"""Random edits, undos, outside saves, restarts and two players' crossing moves lose nothing."""

import re
import tempfile
from contextlib import suppress
from dataclasses import asdict
from itertools import count
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from generate import InputError, load
from generate.editor.actions import change
from generate.editor.match import Match
from generate.rules import format_address
from tests.editor.sessions import Desk

START = "# word0\ndepth: 2\n1,1/0,0 {word1} 2,1  # word2\n(2. 1,1 {word3}) 0,2\n"
picks = st.integers(0, 999)
sides = st.sampled_from(["X", "O"])


def words_in(text):
    return set(re.findall(r"word\d+", text))


def owned_moves(study):
    """Each move, as the way to it with the owner of every step."""
    return {way_to(node) for node in study.root.walk() if node.turn}


def way_to(node):
    return tuple((each.move, each.turn.player) for each in node.path)


class RandomUse(RuleBasedStateMachine):
    """Every note and comment is a word of its own. What must be in the file is tracked apart."""

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.desk = Desk(Path(self.folder.name, "a.game"), START)
        self.numbers, self.buffer, self.seen = count(4), START, {}
        self.texts, self.undone = [], []
        self.expect_the_file_as_it_is()

    def teardown(self):
        self.folder.cleanup()

    @property
    def text(self):
        return self.desk.path.read_text()

    @property
    def is_playing(self):
        return self.desk.session.match.is_playing

    def expect_the_file_as_it_is(self):
        self.words, self.moves = words_in(self.text), owned_moves(self.desk.saved)

    def node(self, pick):
        nodes = list(self.desk.draft.study.root.walk())
        return nodes[pick % len(nodes)]

    def attempt(self, action, node=None, guest=None, **fields):
        """Whether it was accepted. What is refused changes nothing."""
        before = self.text
        try:
            self.desk.do(action, node, guest, **fields)
        except InputError:
            assert self.text == before
            return False
        if self.text != before and action not in ("undo", "redo"):
            self.texts.append(before)
            self.undone.clear()
        return True

    @rule(pick=picks, choice=picks)
    def play(self, pick, choice):
        node = self.desk.draft.end if pick % 2 else self.node(pick // 2)
        if legal := list(node.game().legal_moves()):
            cell, player = legal[choice % len(legal)], node.game().to_move
            is_allowed = node is self.desk.draft.end and self.desk.session.match.host == player
            is_repeated = self.desk.session.match.host == player and cell in [
                each.move for each in node.children[:1]
            ]
            expected = is_allowed or is_repeated or not self.is_playing
            assert self.attempt("play", node, place=format_address(cell)) == expected
            self.moves |= {(*way_to(node), (cell, player))} if expected else set()

    @rule(pick=picks)
    def add_to_a_note(self, pick):
        node, word = self.node(pick), f"word{next(self.numbers)}"
        assert self.attempt("note", node, text=f"{node.note.text} {word}")
        self.words.add(word)

    @rule(pick=picks)
    def promote(self, pick):
        self.attempt("promote", self.node(pick))

    @rule(pick=picks, result=st.sampled_from(["x", "o"]))
    def set_up(self, pick, result):
        place = f"{pick % 3},{pick // 3 % 3}/{pick // 9 % 3},{pick // 27 % 3}"
        self.attempt("set_up", place=place, result=result)

    @rule(player=sides)
    def choose_who_is_first(self, player):
        self.attempt("to_move", player=player)

    @rule(pick=picks)
    def delete(self, pick):
        node = self.node(pick)
        gone = list(node.walk())
        if self.attempt("delete", node):
            self.moves -= set(map(way_to, gone))
            self.words -= words_in(" ".join(f"{each.note} {each.comments}" for each in gone))

    @rule(action=st.sampled_from(["undo", "redo"]))
    def undo_or_redo(self, action):
        source, target = (
            (self.texts, self.undone) if action == "undo" else (self.undone, self.texts)
        )
        before, moves = self.text, self.desk.moves
        if self.attempt(action, textVersion=self.desk.draft.text_version):
            assert self.text == source.pop()
            assert not self.is_playing or self.desk.moves == moves
            target.append(before)
            self.expect_the_file_as_it_is()
        else:
            assert self.is_playing or not source

    @rule()
    def open_in_a_text_editor(self):
        self.buffer = self.text

    @rule()
    def save_from_the_text_editor(self):
        """Its buffer may be old. What that overwrites must be shown, and one Undo away."""
        self.texts.append(self.text)
        self.undone.clear()
        self.buffer = f"# word{next(self.numbers)}\n{self.buffer}"
        self.desk.save_elsewhere(self.buffer)
        assert self.desk.session.history.to_undo.before.text == self.texts[-1]
        assert self.words - words_in(self.text) <= words_in(self.desk.went)
        self.expect_the_file_as_it_is()

    @rule()
    def restart(self):
        """The only step of Undo that outlasts it is a version that was just overwritten."""
        last, went = self.desk.session.history.to_undo, self.desk.went
        self.desk = Desk(self.desk.path, match=Match(**asdict(self.desk.session.match)))
        kept = self.desk.session.history.to_undo
        assert self.desk.went == went and (not kept or kept.before.text == last.before.text)
        self.texts, self.undone = [kept.before.text] if kept else [], []

    @rule(side=st.sampled_from(["X", "O", ""]))
    def sit(self, side):
        self.attempt("sit", side=side)

    @precondition(lambda self: self.is_playing)
    @rule()
    def stop_playing(self):
        assert self.attempt("stop_playing")

    @rule(guest=sides)
    def look(self, guest):
        self.seen[guest] = self.desk.draft

    @rule(guest=sides, choice=picks, has_looked=st.booleans())
    def guest_plays(self, guest, choice, has_looked):
        """The move is chosen in the game that the guest saw last, which may have changed since."""
        draft = self.desk.draft
        seen = draft if has_looked else self.seen.get(guest, draft)
        legal, before = list(seen.end.game().legal_moves()), self.text
        self.desk.session.match.hear_from(guest)
        for cell in legal[choice % max(1, len(legal)) :][:1]:
            fields = {"action": "play", "node": seen.ids[seen.end], "place": format_address(cell)}
            with suppress(InputError):
                change(self.desk.session, fields, guest)
                if self.text == before:  # It had arrived before.
                    assert (*way_to(seen.end), (cell, guest)) in self.moves
                    return
                assert way_to(self.desk.draft.end) == (*way_to(draft.end), (cell, guest))
                assert [node.move for node in seen.end.path] == [n.move for n in draft.end.path]
                self.moves.add(way_to(self.desk.draft.end))
                self.texts.append(before)
                self.undone.clear()

    @rule(guest=st.sampled_from(["X", "O", None]))
    def ask_to_take_back(self, guest):
        self.attempt("take_back", guest=guest)

    @precondition(lambda self: self.desk.session.match.offer)
    @rule(guest=st.sampled_from(["X", "O", None]))
    def agree(self, guest):
        asker, length = self.desk.session.match.offer.by, self.desk.draft.end.number
        if self.attempt("accept", guest=guest, offer="take_back"):
            end = self.desk.draft.end
            assert self.desk.session.match.side_of(guest) not in (asker, None)
            assert end.game().to_move == asker and length - end.number <= 2
            kept = way_to(end)
            self.moves = {way for way in self.moves if way[: len(kept)] != kept or way == kept}

    @invariant()
    def the_file_opens_and_has_lost_nothing(self):
        assert load(self.desk.path).game.move_count == self.desk.draft.end.number
        assert words_in(self.text) == self.words
        assert owned_moves(self.desk.saved) == self.moves


TestRandomUse = pytest.mark.slow(RandomUse.TestCase)
TestRandomUse.settings = settings(max_examples=40, stateful_step_count=50)
