"""The editor's page in Chromium, against the real server."""

import re
import shlex
from pathlib import Path

import pytest
from playwright.sync_api import expect

from generate import load, read_study, render
from generate.rules import format_address
from tests.browser.boards import PHONE, board, button, in_whole, is_in_view, pad, place, spots_of
from tests.browser.firefox import firefox
from tests.editing import main_line
from tests.support import address, random_game

LESSON = "1,1/0,0 {First.} 2,1 0,2 {Third.} 1,2 {Fourth.}\n"


def choose(page, *names):
    for name in names:
        page.locator(".segments").get_by_text(name, exact=True).click()


def saved(page):
    expect(page.locator("#whose")).to_contain_text("Saved in")


def play(page, cell):
    """Click on the way down to a cell, and then on the cell."""
    labels = page.locator(".picker button").first.get_attribute("aria-label")
    first = len(cell) if labels.startswith("Cell") else len(board(page, "board.region").split(","))
    for length in range(first, len(cell) + 1):
        page.locator(".picker button").nth(index_of(cell[:length], len(cell))).press("Enter")


def index_of(spots, depth):
    (x, y), (left, top) = spots[-1], spots[0]
    return 9 * (3 * top + y) + 3 * left + x if depth == 2 else 3 * y + x


def all_but_the_last(count, game):
    """The text of a file with ``game``, less its last moves."""
    moves = map(format_address, game.moves[:-count])
    return f"depth: {game.depth}\n{' '.join(moves)}"


@pytest.mark.parametrize(("depth", "length", "clicked"), [(2, 81, 12), (8, 4, 4), (100, 2, 2)])
def test_a_game_played_on_the_board_is_drawn_from_the_saved_file(
    edit, visit, depth, length, clicked
):
    game = random_game(depth, length, seed=8)
    editor = edit(text=all_but_the_last(clicked, game))
    page = visit(editor.link, reduced_motion="reduce")
    for cell in game.moves[-clicked:]:
        play(page, cell)
    saved(page)
    assert load(editor.path).svg == render(game).svg


@pytest.mark.parametrize("depth", [2, 4])
def test_the_board_the_moves_and_the_note_are_on_the_first_screen(edit, visit, depth):
    page = visit(edit(text=f"depth: {depth}\nrandom: 40").link)
    for part in ("#board", "#steps", "#list", "[aria-current]", "#note", "#undo", "#command"):
        assert is_in_view(page, page.locator(part)), part


def test_a_finger_draws_an_arrow_without_scrolling_the_page(edit, visit):
    editor = edit(text="1,1/0,0")
    page = visit(editor.link, **PHONE)
    choose(page, "Arrow")
    page.locator(".square").scroll_into_view_if_needed()
    tail, head = ([dict(zip("xy", in_whole(page, [(1, y), (1, 1)]), strict=True))] for y in (2, 0))
    devtools = page.context.new_cdp_session(page)
    for kind, points in (("touchStart", tail), ("touchMove", head), ("touchEnd", [])):
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(page.locator("#undo")).to_contain_text("arrow")


def test_a_deep_games_marks_are_made_on_either_picture_and_show_in_the_close_up(edit, visit):
    editor = edit(text="depth: 3")
    page = visit(editor.link, viewport={"width": 1280, "height": 800}, reduced_motion="reduce")
    choose(page, "Arrow")
    page.mouse.move(*in_whole(page, address("1,1/0,0/0,0")))
    page.mouse.down()
    page.mouse.move(*in_whole(page, address("1,1/0,0/0,2")))
    page.mouse.up()
    choose(page, "Label")
    page.mouse.click(*in_whole(page, address("1,1/0,0/2,0")))
    pad(page, (2, 2)).click()
    expect(page.locator(".hand text")).to_have_text(["A", "A"])
    assert spots_of(page, ".hand", "text") == [(2, 0), (2, 2)]
    assert "1,1/0,0/0,0:1,1/0,0/0,2" in editor.path.read_text()


def test_on_a_phone_a_game_against_the_computer_has_its_controls_in_sight(edit, visit):
    page = visit(edit(text="depth: 3").link, **PHONE)
    button(page, "Play the computer").tap()
    expect(page.locator("#opponent")).to_be_visible()
    parts = (".square", ".close-ups", "#message", "#take-back", "#own-side", "#opponent")
    assert [each for each in parts if not is_in_view(page, page.locator(each))] == []


def test_the_keyboard_plays_steps_and_undoes(edit, visit):
    editor = edit()
    page = visit(editor.link)
    place(page, "Cell 0,0/0,0").focus()
    for key, shown in [
        ("ArrowRight", "0 of 0"),
        ("ArrowDown", "0 of 0"),
        ("Enter", "1 of 1"),
        ("Space", "2 of 2"),
        ("PageUp", "1 of 2"),
        ("End", "2 of 2"),
        ("Control+z", "1 of 1"),
        ("Control+Shift+z", "2 of 2"),
    ]:
        page.keyboard.press(key)
        expect(page.locator("#count")).to_have_text(shown)
        saved(page)
    assert load(editor.path).game.moves == (address("0,0/1,1"), address("1,1/0,0"))


def test_a_side_line_is_listed_drawn_promoted_and_deleted(edit, visit):
    editor = edit(text=LESSON)
    page = visit(editor.link)
    expect(page.locator("#undo")).to_be_disabled()
    page.locator("#list").get_by_text("Move 2").click()
    choose(page, "Set up", "Arrow", "Play")
    expect(page.locator("#count")).to_have_text("2 of 4")
    with page.expect_response(lambda answer: "line=3a" in answer.url):
        place(page, "Cell 2,1/1,1").click()
    expect(page.locator(".side-line")).to_have_text("3a \xb7 Move 3: X plays 2,1/1,1")
    button(page, "Make it the main line").click()
    expect(page.locator(".side-line")).to_have_count(2)
    page.locator("#list").get_by_text("Third.").click()
    button(page, "Delete from here").dblclick()
    expect(page.locator("#undo")).to_have_text("Undo deleting 2 moves and 2 notes")
    page.locator("#undo").click()
    expect(page.locator("#note")).to_have_value("Third.")
    assert read_study(editor.path.read_text()).side_lines()["3a"].end.note.text == "Fourth."


def test_setting_up_marking_and_writing(edit, visit, command):
    editor, markup = edit(), "</textarea><b id=x>&amp; $1"
    page = visit(editor.link)
    choose(page, "Set up")
    place(page, "Cell 0,0/0,0").click()
    choose(page, "O")
    page.get_by_label("Where").select_option("Boards")
    place(page, "Board 1,1").click()
    choose(page, "Region")
    place(page, "Board 2,2").click()
    choose(page, "Play")
    expect(page.locator("#message")).to_contain_text("O must play in the bottom-right board")
    place(page, "Cell 2,2/0,1").click()
    choose(page, "Arrow")
    page.get_by_label("Where").select_option("Cells")
    place(page, "Cell 2,2/0,1").drag_to(place(page, "Cell 0,1/1,1"))
    choose(page, "Highlight")
    page.get_by_label("Colour").select_option("gold")
    place(page, "Cell 0,1/0,0").click()
    choose(page, "Label")
    page.get_by_label("This move only").check()
    place(page, "Cell 0,1/2,2").click()
    page.locator("#note").fill(markup)
    page.get_by_label("Caption").fill(markup)
    page.keyboard.press("Tab")
    expect(page.locator("#undo")).to_have_text("Undo the caption")
    with page.expect_response(lambda answer: '"theme"' in (answer.request.post_data or "")):
        page.get_by_label("Theme").select_option("print")
    page.get_by_label("Format").select_option("png")
    with page.expect_download() as download:
        button(page, "Download").click()

    game, text = load(editor.path).game, editor.path.read_text()
    assert (game.start.marks, game.start.boards) == (
        {address("0,0/0,0"): "X"},
        {address("1,1"): "O"},
    )
    assert (game.start.to_move, game.start.region) == ("O", address("2,2"))
    assert game.notes[1] == (markup, "", (("label", "0,1/2,2=A"),))
    assert f"arrow: 2,2/0,1:0,1/1,1\nhighlight: 0,1/0,0=gold\ncaption: {markup}\n" in text
    assert page.locator("#x").count() == 0
    page.wait_for_function("() => document.getElementById('figure').naturalWidth == 600")
    assert command(shlex.split(page.locator("#command").input_value())[1:]).exit_code == 0
    assert Path(download.value.path()).read_bytes() == Path("lesson.png").read_bytes()


@pytest.mark.parametrize(
    ("field", "text"), [("#note", "1,1/0,0 {{{}}}"), ("#caption", "caption: {}\n1,1/0,0")]
)
def test_a_field_with_the_focus_follows_the_file_and_asks_if_both_changed(edit, visit, field, text):
    editor = edit(text=text.format("Old"))
    page = visit(editor.link)
    page.locator(field).click()
    editor.path.write_text(text.format("Theirs"))
    expect(page.locator(field)).to_have_value("Theirs")
    page.clock.install()
    page.clock.pause_at(2**41 / 1000)
    page.keyboard.type(" and mine")
    editor.path.write_text(text.format("Newer"))
    page.locator("h1").click()
    expect(page.get_by_text("changed elsewhere to \u201cNewer\u201d")).to_be_visible()
    assert "mine" not in editor.path.read_text()
    with page.expect_response(lambda answer: answer.url.endswith("change") and answer.ok):
        button(page, "Keep both").click()
    assert "Newer Theirs and mine" in editor.path.read_text()


def test_words_for_a_move_that_has_gone_are_not_put_on_another_unasked(edit, visit):
    editor = edit(text=LESSON)
    page = visit(editor.link)
    page.clock.install()
    page.clock.pause_at(2**41 / 1000)
    page.locator("#note").fill("Mine")
    editor.path.write_text(other := LESSON.replace("1,2 {Fourth.}", "2,2 {Other.}"))
    expect(page.locator("#list")).to_contain_text("Other.")
    page.locator("h1").click()
    expect(page.locator("#note-problem")).to_contain_text("its move is gone")
    assert editor.path.read_text() == other
    button(page, "Add it to the note on O's move 4").click()
    expect(page.locator("#list")).to_contain_text("Other. Mine")


def test_a_save_that_fails_says_so_and_keeps_the_words(edit, visit, tmp_path):
    editor = edit(text=LESSON)
    page = visit(editor.link)
    top = page.locator("#board").bounding_box()
    refusal = '{"error": "the file could not be saved: No space left on device"}'
    page.route(
        "**/change", lambda sent: sent.fulfill(status=500, content_type="text/json", body=refusal)
    )
    place(page, "Cell 1,2/0,0").click()
    expect(page.locator("#notice")).to_contain_text("No space left on device")
    expect(page.locator("#count")).to_have_text("4 of 4")
    page.locator("#note").fill("Precious")
    expect(page.locator("#note-problem")).to_contain_text("Not saved")
    button(page, "First").click()
    expect(page.locator("#note-problem")).to_contain_text("on O's move 4, \u201cPrecious\u201d")
    assert page.locator("#board").bounding_box() == top
    page.unroute("**/change")
    button(page, "Try again").click()
    saved(page)
    assert load(editor.path).game.notes[4].text == "Precious"


def test_a_long_note_is_kept_whole_and_says_what_is_drawn(edit, visit):
    page = visit((editor := edit(text=LESSON)).link)
    with page.expect_response(lambda answer: answer.url.endswith("change")):
        page.locator("#note").fill("word " * 599 + "last.")
    expect(page.locator("#note-length")).to_contain_text("All 3000 characters are kept")
    assert len(load(editor.path).game.notes[4].text) == 3_000


def test_an_illegal_move_is_mended_by_playing_the_right_one(edit, visit):
    editor = edit(text="1,1/0,0 2,2/2,1 {Two.} 0,2")
    page = visit(editor.link)
    expect(page.locator("#problems")).to_contain_text("2,2/2,1 is outside board 0,0")
    place(page, "Cell 0,0/2,1").click()
    expect(page.locator("#count")).to_have_text("2 of 3")
    expect(page.locator("#problems")).to_be_hidden()


def test_typing_is_saved_when_the_page_is_left(edit, visit):
    page = visit((editor := edit()).link)
    page.get_by_label("Caption").press_sequentially("Last words")
    page.reload()
    expect(page.get_by_label("Caption")).to_have_value("Last words")
    assert "caption: Last words" in editor.path.read_text()


def tap_twice(page, name):
    for _ in range(2):
        place(page, name).tap()


def test_friends_play_take_back_and_carry_on_through_a_restart(edit, visit):
    editor = edit("--host", "127.0.0.2")
    host = visit(editor.link)
    button(host, "Play a friend").click()
    expect(host.locator("#seat-O")).to_have_text("O: nobody has joined yet")
    link = host.locator("#link-O").input_value()
    guest = visit(link, **PHONE)
    assert link.startswith("http://127.0.0.2:")
    expect(host.locator("#seat-O")).to_have_text("O: a guest, who is here")
    assert guest.evaluate("document.documentElement.scrollWidth") == 360
    place(guest, "Cell 1,1/0,0").tap(force=True)
    expect(guest.locator("#message")).to_have_text("It is X's turn, and you play O.")

    place(host, "Cell 1,1/0,0").click()
    expect(guest.locator("#turn")).to_have_text("You play O. It is your turn.")
    button(host, "Ask to take back").click()
    button(guest, "Agree").tap()
    expect(host.locator("#count")).to_have_text("0 of 0")
    expect(guest.locator("#notice")).to_contain_text("Taken back, as agreed: X's move 1.")
    place(host, "Cell 1,1/2,2").click()
    expect(guest.locator("#count")).to_have_text("1 of 1")

    editor.stop()
    expect(guest.locator("#problems")).to_contain_text("The editor cannot be reached")
    tap_twice(guest, "Cell 2,2/0,1")
    expect(guest.locator("#turn")).to_contain_text("Your move is waiting to be sent.")
    edit("--host", "127.0.0.2")
    expect(host.locator("#count")).to_have_text("2 of 2")
    expect(guest.locator("#problems")).to_be_hidden()
    expect(host.locator("#undo")).to_be_disabled()

    button(guest, "First").tap()
    place(host, "Cell 0,1/1,1").click()
    expect(guest.locator("#turn")).to_contain_text("It is your turn.")
    expect(guest.locator("#count")).to_have_text("0 of 3")
    button(guest, "Back to the game").tap()
    expect(guest.locator("#count")).to_have_text("3 of 3")

    button(host, "New links").click()
    button(host, "Make new links").click()
    expect(guest.locator("#problems")).to_contain_text("This link is not valid")


def test_the_hosts_note_stays_on_its_move_and_does_not_disturb_the_guest(edit, visit):
    editor = edit(text="depth: 3\nregion: any\nto-move: x")
    host, guest = visit(editor.link), visit(editor.guest("X").link)
    place(guest, "Group 1,1").click()
    with guest.expect_response(lambda answer: "/state" in answer.url):
        host.locator("#note").press_sequentially("X is weak")
    expect(host.locator("#undo")).to_contain_text("the note")
    place(guest, "Board 1,1/0,0").click()
    place(guest, "Cell 1,1/0,0/2,2").press("Enter")
    expect(host.locator("#count")).to_have_text("1 of 1")
    host.keyboard.type(" here")
    host.locator("h1").click()
    expect(host.locator("#move")).to_contain_text("Move 1")
    expect(host.locator("#note")).to_have_value("")
    assert load(editor.path).game.notes == {0: ("X is weak here", "", ())}
    assert "weak" not in guest.content()


def test_a_refusal_of_crossed_actions_stays_until_it_is_read(edit, visit):
    editor = edit(text="1,1/0,0")
    friend = editor.guest("O")
    first = visit(friend.link)

    def move_first(sent):
        friend.change("play", place="0,0/1,1")
        sent.continue_()

    first.route("**/change", move_first)
    place(first, "Cell 0,0/2,2").click()
    expect(first.locator("#count")).to_have_text("2 of 2")
    with first.expect_response("**/state"):
        editor.change("note", text="More news")
    expect(first.locator("#notice")).to_contain_text("Another move was made first")
    expect(first.locator("#count")).to_have_text("2 of 2")  # The refused move has been replaced.
    assert board(first, "board.moves") == list(map(format_address, load(editor.path).game.moves))


FIND_WHEN_OPEN = """
const [name, done] = arguments;
const look = () => {
  const selector = `[aria-label="${name}"][aria-disabled="false"]`;
  const found = document.querySelector("#board").shadowRoot?.querySelector(selector);
  if (found) done(found); else setTimeout(look, 20);
};
look();
"""


def test_a_guest_plays_a_game_to_its_end_in_firefox(edit, tmp_path):
    game = random_game(2, seed=3)
    editor = edit(text=all_but_the_last(8, game))
    editor.change("sit", side="X")
    with firefox(tmp_path / "profile") as send:
        send("Navigate", url=editor.guest("O").link)
        for turn in game.turns[-8:]:
            cell = format_address(turn.cell)
            if turn.player == "X":
                assert editor.change("play", place=cell)[0] == 200
                continue
            found = send("ExecuteAsyncScript", script=FIND_WHEN_OPEN, args=[f"Cell {cell}"])
            send("ElementClick", id=next(iter(found["value"].values())))
            while len(main_line(state := editor.get())) <= turn.number:
                assert editor.get(f"wait?version={state['version']}")["version"] > state["version"]
    assert load(editor.path).game.moves == game.moves


def test_the_computer_takes_a_seat_and_then_reviews_the_game(edit, visit):
    editor = edit("-d", 1)
    page = visit(editor.link)
    button(page, "Play the computer").click()
    page.get_by_label("Your opponent").select_option("hard")
    expect(page.locator("#seat-O")).to_have_text("O: the computer")
    place(page, "Cell 0,0").click()
    expect(page.locator("#count")).to_have_text("2 of 2")
    assert board(page, "board.moves")[1] == "1,1"  # Every other reply loses.
    button(page, "Ask to take back").click()
    expect(page.locator("#count")).to_have_text("0 of 0")
    button(page, "Stop playing").click()
    for cell in ("1,1", "1,0"):
        place(page, f"Cell {cell}").click()
    saved(page)
    button(page, "Review").click()
    expect(page.locator("#list")).to_contain_text("Move 2: O plays 1,0??", timeout=90_000)
    expect(page.locator("#undo")).to_have_text("Undo the review")
    expect(page.get_by_label("Graph")).to_be_checked()


def test_a_lesson_is_clicked_together_and_tried(edit, visit):
    editor = edit(text="1,1/0,0 1,1 1,0 1,1 {Take the board.} 2,0")
    page = visit(editor.link, reduced_motion="reduce")
    page.keyboard.press("PageUp")
    button(page, "Lesson from here").click()
    expect(page.locator("#notice")).to_contain_text("The reader has to find X's move 5")
    expect(page.locator("#for-move")).to_be_checked()
    play(page, address("1,1/2,2"))
    saved(page)
    expect(page.locator("#line option:checked")).to_have_text("The lesson (moves: 5-5)")
    page.locator("#note").fill("That makes no line.")
    with page.context.expect_page() as opened:
        button(page, "Try the lesson").click()
    reader = opened.value
    expect(reader.locator("#frame")).to_contain_text("Take the board.")
    assert "That makes no line." in reader.content()
    assert reader.evaluate("origin") == "null"
    assert editor.guest("O").send("try")[0] == 403

    page.locator("#line").select_option("5")
    expect(page.locator("#command")).to_have_value(re.compile("--line 5 --no-lesson$"))
    assert b"That makes no line." in editor.send("figure.svg?line=5")[1].split(b"</metadata>")[1]
