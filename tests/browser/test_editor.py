"""The editor's page in Chromium, against the real server."""

import shlex
from pathlib import Path

import pytest
from playwright.sync_api import expect

from generate import load, render
from generate.rules import format_address
from tests.support import address, random_game

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


@pytest.fixture
def visit(browser):
    """What comes back opens a link. No page may fail, or ask any other server for anything."""
    pages, problems = [], []

    def opened(link, **device):
        pages.append(
            page := browser.new_page(**{"viewport": {"width": 1200, "height": 900}} | device)
        )
        page.on("pageerror", lambda error: problems.append(error))
        page.on(
            "console", lambda line: "Security Policy" in line.text and problems.append(line.text)
        )
        own = (link, "blob:", "data:")
        page.on("request", lambda sent: sent.url.startswith(own) or problems.append(sent.url))
        page.goto(link)
        expect(page.locator("#count")).to_contain_text(" of ")
        return page

    yield opened
    for page in pages:
        page.close()
    assert problems == []


def at(page, place):
    return page.locator(f'#board [data-place="{place}"]')


def choose(page, *names):
    for name in names:
        page.locator(".segments").get_by_text(name, exact=True).click()


def play(page, cell):
    """Click on the way down to a cell, two levels at a time, and then on the cell."""
    count = int(page.locator("#count").inner_text().split()[0])
    while True:
        length = page.locator("#board [data-place]").first.get_attribute("data-place").count(",")
        target = at(page, format_address(cell[:length]))
        target.click()
        if length == len(cell):
            break
        expect(target).to_have_count(0)
    expect(page.locator("#count")).to_have_text(f"{count + 1} of {count + 1}")


@pytest.mark.parametrize(("depth", "count"), [(2, 81), (8, 6), (100, 2)])
def test_a_game_played_by_clicking_is_drawn_from_the_saved_file(edit, visit, depth, count):
    editor, game = edit("-d", depth), random_game(depth, count, seed=8)
    page = visit(editor.link)
    for cell in game.moves:
        play(page, cell)
    assert load(editor.path).svg == render(game).svg


def test_hovering_tells_where_a_move_sends_and_an_illegal_click_says_why(edit, visit):
    page = visit(edit(text="1,1/0,0").link)
    at(page, "0,0/2,1").hover()
    expect(page.locator("#hint")).to_have_text("Cell 0,0/2,1: X to play in board 2,1")
    sends, middle = page.locator("#sends").bounding_box(), at(page, "2,1/1,1").bounding_box()
    for start, size in (("x", "width"), ("y", "height")):
        assert sends[start] + sends[size] / 2 == pytest.approx(
            middle[start] + middle[size] / 2, abs=1
        )
    at(page, "2,2/0,0").click()
    expect(page.locator("#message")).to_contain_text("is outside board 0,0, where move 1 sent O")


def test_the_keyboard_plays_steps_and_undoes(edit, visit):
    editor = edit()
    page = visit(editor.link)
    at(page, "0,0/0,0").focus()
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
    assert load(editor.path).game.moves == (address("0,0/1,1"), address("1,1/0,0"))


def test_the_ladder_leads_out_and_in(edit, visit):
    page = visit(edit(text="1,0/2,1/0,2/1,1/2,2").link)
    expect(at(page, "2,1/0,2/1,1/2,2/0,0")).to_be_visible()
    page.get_by_role("button", name="Look at level 1 of 5").click()
    expect(at(page, "2,1/0,2")).to_have_class("is-legal")
    page.get_by_role("button", name="Look at level 5 of 5").click()
    expect(page.locator("#board [data-place]")).to_have_count(9)


def test_setting_up_marking_and_writing(edit, visit, command):
    editor, markup = edit(), "</textarea><b id=x>&amp; $1"
    page = visit(editor.link)
    choose(page, "Set up")
    at(page, "0,0/0,0").click()
    choose(page, "O", "Boards")
    at(page, "1,1").click()
    choose(page, "Region")
    at(page, "2,2").click()
    choose(page, "Play")
    play(page, address("2,2/0,1"))
    choose(page, "Arrow", "Cells")
    at(page, "2,2/0,1").drag_to(at(page, "0,1/1,1"))
    choose(page, "Highlight")
    page.get_by_label("Colour").select_option("gold")
    at(page, "0,1/0,0").click()
    choose(page, "Label")
    page.get_by_label("This move only").check()
    at(page, "0,1/2,2").click()
    page.locator("#note").fill(markup)
    page.get_by_label("Caption").fill(markup)
    page.keyboard.press("Tab")
    with page.expect_response(lambda answer: '"theme"' in (answer.request.post_data or "")):
        page.get_by_label("Theme").select_option("print")
    page.get_by_label("Format").select_option("png")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()

    game, saved = load(editor.path).game, editor.path.read_text()
    assert (game.start.marks, game.start.boards) == (
        {address("0,0/0,0"): "X"},
        {address("1,1"): "O"},
    )
    assert (game.start.to_move, game.start.region) == ("O", address("2,2"))
    assert game.notes[1] == (markup, "", (("label", "0,1/2,2=A"),))
    assert f"arrow: 2,2/0,1:0,1/1,1\nhighlight: 0,1/0,0=gold\ncaption: {markup}\n" in saved
    assert page.locator("#x").count() == 0
    page.wait_for_function("() => document.getElementById('figure').naturalWidth == 600")
    assert command(shlex.split(page.locator("#command").input_value())[1:]).exit_code == 0
    assert Path(download.value.path()).read_bytes() == Path("lesson.png").read_bytes()


def test_two_pages_play_each_other_through_a_reload_and_a_dropped_connection(edit, visit):
    editor = edit()
    owner = visit(editor.link)
    expect(owner.locator("#link-O")).not_to_be_empty()
    x, o = (visit(owner.locator(f"#link-{player}").input_value(), **PHONE) for player in "XO")
    assert o.evaluate("document.documentElement.scrollWidth") == 360
    expect(o.get_by_role("button", name="Undo")).to_be_hidden()

    at(o, "1,1/0,0").tap()
    expect(o.locator("#message")).to_have_text("It is X's turn, and you play O.")
    at(x, "1,1/0,0").tap()
    expect(o.locator("#whose")).to_have_text("You play O. It is your turn.")
    o.reload()
    x.context.set_offline(True)
    at(o, "0,0/2,2").tap()
    expect(owner.locator("#count")).to_have_text("2 of 2")
    x.context.set_offline(False)
    expect(x.locator("#whose")).to_have_text("You play X. It is your turn.")
    expect(x.locator("#problems")).to_be_hidden()

    editor.path.write_text(editor.path.read_text() + "1,1 {From a text editor.}\n")
    expect(o.locator("#guest-note")).to_have_text("From a text editor.")


def test_a_note_stays_on_its_move_while_a_guest_plays(edit, visit):
    editor = edit(text="1,1/0,0 1,1 2,2")
    page = visit(editor.link)
    with page.expect_response(lambda answer: "/change" in answer.url):
        page.locator("#note").press_sequentially("X threatens")
    editor.guest("O").change("play", place="2,2/0,1")
    expect(page.locator("#count")).to_have_text("4 of 4")
    page.keyboard.type(" the middle")
    page.locator("h1").click()
    expect(page.locator("#move")).to_contain_text("Move 4")
    expect(page.locator("#note")).to_be_empty()
    expect(page.locator("#count")).to_have_text("4 of 4")
    assert {n: note.text for n, note in load(editor.path).game.notes.items()} == {
        3: "X threatens the middle"
    }


def test_typing_is_saved_when_the_page_is_left(edit, visit):
    page = visit((editor := edit()).link)
    page.get_by_label("Caption").press_sequentially("Last words")
    page.reload()
    expect(page.get_by_label("Caption")).to_have_value("Last words")
    assert "caption: Last words" in editor.path.read_text()
