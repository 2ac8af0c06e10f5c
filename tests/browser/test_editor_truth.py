"""The editor's page when two things happen together, or its user changes their mind."""

import os
import random
import re
import signal
import socket
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from generate import load, read_study
from generate.rules import format_address
from tests.browser.boards import board, button, is_in_view, place
from tests.browser.test_editor import LESSON, saved

STEPS = 30


def press(page, name):
    """Press a button by keyboard, which is never taken for the second half of a double tap."""
    button(page, name).first.press("Enter")


def write_note(page, text):
    page.locator("#note").fill(text)
    page.locator("#note").blur()


def test_notes_that_wait_for_the_server_stay_on_their_own_moves(edit, visit):
    page = visit((editor := edit()).link)
    editor.stop()
    for move, note in (("1,1/0,0", "One."), ("0,0/2,2", "Two.")):
        assert board(page, "board.play(given[0])", move)
        write_note(page, note)
    edit()
    saved(page)
    assert [note.text for note in load(editor.path).game.notes.values()] == ["One.", "Two."]


def test_ctrl_z_in_a_field_undoes_all_that_was_typed_in_this_visit_and_no_more(edit, visit):
    page = visit((editor := edit(text=LESSON)).link)
    write_note(page, "Earlier")
    note = page.locator("#note")
    note.press("End")
    page.keyboard.type(" and later")
    for keys, text in [
        ("Control+z", "Earlier"),
        ("Control+z", "Fourth."),
        ("Control+Shift+z", "Earlier"),
    ]:
        page.keyboard.press(keys)
        expect(note).to_have_value(text)
        expect(note).to_be_focused()
        assert load(editor.path).game.notes[4].text == text


def test_an_overwritten_file_is_compared_and_either_version_is_kept(edit, visit):
    mine = f"# Precious <b>\n{LESSON}"
    editor = edit(text=mine)
    page = visit(editor.link)
    square, box = page.locator(".square").bounding_box(), page.locator("#versions")
    editor.path.write_text(theirs := LESSON.replace("Third.", "Other."))
    expect(box.locator("del")).to_have_text(mine.splitlines())
    expect(box.locator("ins")).to_have_text(theirs.splitlines())
    expect(box.locator("del mark")).to_have_text(["# Precious <b>", "{Third.}"])
    assert page.locator(".square").bounding_box() == square
    assert is_in_view(page, box) and is_in_view(page, page.locator("#undo"))
    press(page, "Keep the old version")
    expect(page.locator("#list")).to_contain_text("Third.")
    expect(box).to_be_hidden()
    assert editor.path.read_text() == mine

    editor.stop()
    editor.path.write_text(theirs)
    edit()
    press(page, "Keep the new version")
    expect(page.locator("#notice")).to_contain_text("The old version is kept in")
    expect(box).to_be_hidden()
    assert editor.path.read_text() == theirs
    page.locator("#undo").click()
    expect(page.locator("#list")).to_contain_text("Third.")


def test_a_new_request_replaces_the_old_answer_and_a_stopped_game_has_a_rematch(edit, visit):
    editor = edit(text=LESSON)
    guest, host = visit(editor.guest("O").link), visit(editor.link)
    press(guest, "Ask to take back")
    press(host, "Refuse")
    expect(guest.locator("#notice")).to_contain_text("X has said no")
    press(guest, "Ask to take back")
    for page in (guest, host):
        expect(page.locator("#offer")).to_contain_text("to take back O's move 4")
        expect(page.locator("#notice")).to_be_hidden()
    press(host, "Stop playing")
    expect(guest.locator("#turn")).to_have_text("The host is not playing just now.")
    expect(guest.locator("#seat-X, #seat-O")).to_have_text(["X: the host", "O: you"])
    press(host, "Ask for a rematch")
    press(guest, "Agree")
    expect(host.locator("#turn")).to_have_text("You play X. It is your turn.")
    expect(guest.locator("#count")).to_have_text("0 of 0")


def test_messages_end_with_their_causes(edit, visit):
    editor = edit(text=LESSON)
    page, notice = visit(editor.link), "#notice"
    editor.path.write_text("depth: nine")
    expect(page.locator("#problems")).to_contain_text("depth")
    press(page, "Delete from here")
    expect(page.locator(notice)).to_contain_text("Nothing can be saved")
    editor.path.write_text(LESSON)
    expect(page.locator(notice)).to_be_hidden()

    press(page, "Delete from here")
    expect(page.locator(notice)).to_contain_text("Undo brings them back")
    editor.stop()
    press(page, "Download")
    expect(page.locator("#figure-problem")).to_contain_text("cannot be reached")
    edit()
    for each in (notice, "#figure-problem", "#problems"):
        expect(page.locator(each)).to_have_text("")


def test_back_to_the_game_goes_to_the_game_as_it_is_now(edit, visit):
    editor = edit(text=LESSON)
    host, friend = visit(editor.link), editor.guest("O")
    friend.get()
    press(host, "First")
    friend.change("take_back")
    press(host, "Agree")
    expect(host.locator("#count")).to_have_text("3 of 3")
    press(host, "First")
    friend.change("play", place="0,2/0,0")
    expect(host.locator("#count")).to_have_text("0 of 4")
    press(host, "Back to the game")
    assert board(host, "board.moves")[-1] == "0,2/0,0"


def test_a_double_click_does_a_thing_once_and_the_computer_is_remembered(edit, visit):
    editor = edit(text="depth: 2\n1,1/0,0 2,1 0,2")
    page = visit(editor.link)
    button(page, "Play a friend").dblclick()
    expect(button(page, "Stop playing")).to_be_visible()
    page.get_by_label("Your side").select_option("O")
    expect(page.locator("#turn")).to_contain_text("You play O")
    page.get_by_label("Your opponent").select_option("easy")
    expect(page.locator("#seat-X")).to_have_text("X: the computer")
    for count in (5, 7):
        move = format_address(next(load(editor.path).game.legal_moves()))
        assert board(page, "board.play(given[0])", move)
        expect(page.locator("#count")).to_have_text(f"{count} of {count}")
    button(page, "Ask to take back").dblclick(delay=120)
    expect(page.locator("#count")).to_have_text("5 of 5")
    press(page, "Stop playing")
    for _ in range(4):
        press(page, "Step back")
    press(page, "Play the computer")
    expect(page.locator("#turn")).to_have_text("You play O. It is your turn.")
    expect(page.get_by_label("Your opponent")).to_have_value("easy")
    assert board(page, "board.play('0,0/1,1')")
    expect(page.locator("#count")).to_have_text("3 of 3")
    assert load(editor.path).game.move_count == 5


def test_a_move_that_cannot_be_saved_during_play_is_said_and_then_goes_through(edit, visit):
    resource = pytest.importorskip("resource")
    editor = edit(text="depth: 1\n1,1")
    page = visit(editor.link)
    editor.change("sit", side="X", computer="easy")
    expect(page.locator("#count")).to_have_text("2 of 2")
    size, unlimited = editor.path.stat().st_size, resource.RLIM_INFINITY
    resource.prlimit(editor.process.pid, resource.RLIMIT_FSIZE, (size, unlimited))
    move = format_address(next(load(editor.path).game.legal_moves()))
    board(page, "board.play(given[0])", move)
    expect(page.locator("#notice")).to_contain_text("could not be saved")
    expect(page.locator("#count")).to_have_text("2 of 2")
    page.get_by_label("Your side").select_option("O")
    expect(page.locator("#turn")).to_contain_text("cannot move: the file could not be saved")
    resource.prlimit(editor.process.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
    expect(page.locator("#turn")).to_have_text("You play O. It is your turn.")


def test_the_figure_says_what_it_shows_and_can_show_the_move_in_view(edit, visit):
    page = visit(edit(text=f"moves: 1\n{LESSON}").link)
    shows = page.get_by_label("What the figure shows")
    expect(shows.locator(":checked")).to_have_text("What the file picks (moves: 1)")
    expect(page.locator("#figure")).to_be_visible()
    page.route("**/figure.svg*", lambda _: None)
    with page.expect_request("**/figure.svg*"):
        shows.select_option(label="The whole game")
    expect(page.locator("#drawing")).to_be_visible()
    page.unroute("**/figure.svg*")
    expect(page.locator("#drawing")).to_be_hidden()
    press(page, "Step back")
    for label, count in (("The position in view: X's move 3", 3), ("The whole game", 4)):
        shows.select_option(label=label)
        with page.expect_download() as download:
            press(page, "Download")
        assert read_study(Path(download.value.path()).read_text()).root.end.number == count


def test_the_keyboard_enters_a_side_line_and_undoes_from_the_glyph_menu(edit, visit):
    page = visit(edit(text="1,1/0,0 2,1 (2. 1,1) 0,2").link)
    page.locator("[aria-current]").press("ArrowUp")
    assert board(page, "board.moves") == ["1,1/0,0", "0,0/1,1"]
    glyph = page.get_by_label("Glyph")
    glyph.select_option("!")
    expect(page.locator("#undo")).to_be_enabled()
    glyph.press("Control+z")
    expect(glyph).to_have_value("")


def test_a_second_tab_shows_the_new_links_and_ctrl_c_says_how_to_go_on(edit, visit):
    editor = edit()
    page, old = visit(editor.link), editor.get("links")["O"]
    expect(page.locator("#link-O")).to_have_value(old)
    editor.send("links", "")
    expect(page.locator("#link-O")).to_have_value(editor.get("links")["O"])
    os.kill(editor.process.pid, signal.SIGINT)
    assert "go on with this game: generate-edit lesson.game" in editor.process.communicate()[0]


def test_a_guest_plays_by_a_name_that_is_not_loopback(edit, launch):
    """Such a page is no secure context. The name only leads to this machine in this browser."""
    editor, name = edit("--host", "0.0.0.0"), f"{socket.gethostname().lower()}.local"
    link = urlsplit(editor.get("links")["X"])
    with launch(f"--host-resolver-rules=MAP {name} 127.0.0.1") as browser:
        page, problems = browser.new_page(), []
        page.on("pageerror", problems.append)
        page.goto(f"http://{name}:{link.port}{link.path}")
        place(page, "Cell 1,1/0,0").click()
        expect(page.locator("#turn")).to_have_text("You play X. It is O's turn.")
        assert not page.evaluate("isSecureContext") and not problems
    assert load(editor.path).game.move_count == 1


class Table:
    """A host, a guest, a text editor and a server, each of which acts at random."""

    def __init__(self, edit, visit, seed):
        self.chance, self.edit = random.Random(seed), edit
        self.editor = edit(text="depth: 2\n1,1/0,0\n")
        self.path, self.copies = self.editor.path, [self.editor.path.read_text()]
        self.host = visit(self.editor.link, reduced_motion="reduce")
        self.guest = visit(self.editor.guest("O").link, reduced_motion="reduce")
        self.is_up = True
        self.notes = {}
        """The moves that lead to each note's own move, by the note's text."""

    def act(self):
        acts = [self.move] * 4 + [self.note] * 4 + [self.look] * 2
        self.chance.choice([*acts, self.copy, self.save_an_old_copy, self.stop_or_start])()

    def move(self):
        page = self.chance.choice([self.host, self.guest])
        board(page, "board.show(99)")
        if not board(page, "board.result"):
            game = read_study(" ".join(board(page, "board.moves")), depth=2).root.end.game()
            move = self.chance.choice(list(game.legal_moves()))
            board(page, "board.play(given[0])", format_address(move))

    def note(self):
        text, field = f"n{len(self.notes)}x", self.host.locator("#note")
        self.notes[text] = board(self.host, "board.moves")
        write_note(self.host, f"{field.input_value()} {text}".strip())

    def look(self):
        board(self.host, "board.show(given[0])", self.chance.randrange(4))

    def copy(self):
        self.copies.append(self.path.read_text())

    def save_an_old_copy(self):
        self.path.write_text(self.chance.choice(self.copies))

    def stop_or_start(self):
        if self.is_up:
            assert self.editor.stop() == ""
        else:
            self.editor = self.edit()
        self.is_up = not self.is_up

    def disagreement(self):
        """What is untrue of the pages just now, if anything."""
        if not self.is_up:
            told = (page.locator("#problems").inner_text() for page in (self.host, self.guest))
            return None if all("cannot be reached" in each for each in told) else "not told"
        study = read_study(self.path.read_text())
        main_line = [format_address(node.move) for node in study.main_line()]
        for page in (self.host, self.guest):
            rows = page.locator("#list li:not(.side-line) a").all_inner_texts()
            shown = re.findall(r"plays (\S+)", "\n".join(rows))
            if shown != main_line or "Waiting" in "".join(rows):
                return f"{shown} is not {main_line}"
        found = {
            word: [format_address(each.move) for each in node.path]
            for node in study.root.walk()
            for word in node.note.text.split()
        }
        named = self.host.locator("#note-problem").text_content()
        named += " ".join(self.host.locator("#differences del").all_text_contents())
        for text, moves in self.notes.items():
            if found.get(text, moves) != moves or not (text in found or text in named):
                return f"{text} belongs at {moves}, and is at {found.get(text)}"
        return None


@pytest.mark.parametrize("seed", [3, 6])
def test_whatever_happens_the_pages_tell_the_truth_and_no_note_is_lost(edit, visit, seed):
    table = Table(edit, visit, seed)
    for step in range(STEPS):
        table.act()
        if step == STEPS - 1 and not table.is_up:
            table.stop_or_start()
        for _ in range(300):
            if not (problem := table.disagreement()):
                break
            table.host.wait_for_timeout(50)
        assert not problem, f"step {step}"
