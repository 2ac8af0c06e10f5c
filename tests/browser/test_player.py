import re

import pytest
from playwright.sync_api import expect

from generate import Note, loads, render, sheet
from tests.browser.boards import CLIPBOARD, PHONE, board, button, choose, copied, is_in_view
from tests.pixels import assert_alike, differing, screenshot
from tests.support import ONE_LEVEL_UP, OPENING, ROOT, played, random_game

SLOWLY = 0.05  # At this speed, a label stays long enough for a busy machine to see it.


@pytest.fixture
def player(page):
    problems = []
    page.on("pageerror", problems.append)
    page.on("request", lambda request: problems.append(request.url))

    def opened(figure):
        page.set_content(figure.to_bytes("html").decode())
        return page.locator("#label")

    yield opened
    assert problems == []


def is_paused(page):
    return page.evaluate("document.querySelector('svg').animationsPaused()")


def test_it_plays_names_the_move_and_pauses(page, player):
    label = player(render(played(OPENING), speed=3))
    expect(label).to_contain_text(re.compile("Move ([357], by X|[246], by O)"), timeout=30_000)
    page.get_by_role("button", name="Pause").click()
    assert is_paused(page)
    page.keyboard.press("Space")
    assert not is_paused(page)


def test_stepping_and_scrubbing_a_long_game(page, player):
    game = random_game(3)
    label = player(render(game))
    for key in ("Home", "ArrowLeft"):
        page.keyboard.press(key)
        expect(label).to_have_text("The start")
    for action, number in [
        (lambda: page.keyboard.press("ArrowRight"), 1),
        (lambda: page.keyboard.press("ArrowRight"), 2),
        (lambda: page.keyboard.press("PageDown"), 12),
        (page.get_by_role("button", name="Step forward").click, 13),
        (lambda: choose(page, "Last"), game.move_count),
        (lambda: page.get_by_role("slider").fill("300"), 300),
        (lambda: page.keyboard.press("ArrowRight"), 301),
        (page.get_by_role("button", name="Step back").click, 300),
    ]:
        action()
        expect(label).to_contain_text(f"Move {number},")
        expect(page.locator("#count")).to_have_text(f"{number} of {game.move_count}")
        assert is_paused(page)
    shown = screenshot(page.locator("svg[slot]"))
    still = render(game, moves=300, animate=False).svg
    page.locator("svg[slot]").evaluate(
        "(figure, svg) => figure.outerHTML = svg", still.replace("<svg", '<svg slot="figure"')
    )
    assert differing(shown, screenshot(page.locator("svg[slot]"))) < 5  # A mark is some 30.


def test_reduced_motion_starts_paused_but_can_step(page, player, show_smooth):
    page.emulate_media(reduced_motion="reduce")
    figure = render(played("1,0/2,1/0,2"))
    label = player(figure)
    expect(label).to_have_text("Stage 0: X plays")
    assert is_paused(page)
    page.keyboard.press("End")
    expect(label).to_have_text("Stage 2: X must play in the bottom-left group")
    assert_alike(screenshot(page.locator("svg[slot]")), show_smooth(figure.svg)(5))


def test_once_stops_at_the_end(page, player):
    label = player(render(played(OPENING), speed=20, once=True))
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    expect(label).to_contain_text("Move 7")


def test_once_starts_again_when_it_is_played_at_its_end(page, player):
    label = player(render(played(OPENING), once=True, speed=SLOWLY))
    page.keyboard.press("End")
    page.keyboard.press("Space")
    expect(label).to_have_text("The start")
    assert not is_paused(page)


def test_a_still_only_offers_a_move(page, player):
    player(render(played(OPENING), animate=False))
    assert page.get_by_role("button").all_text_contents() == ["Try a move", "More"]


def test_pause_rests_on_a_hold_and_space_plays_after_a_click(page, player):
    figure = render(played(OPENING), speed=SLOWLY)
    player(figure)
    page.evaluate("time => document.querySelector('svg').setCurrentTime(time)", 3.05 / SLOWLY)
    expect(page.locator("#label")).to_contain_text("Move 2")
    page.get_by_role("button", name="Pause").click()
    time = page.evaluate("document.querySelector('svg').getCurrentTime()")
    rests = [hold.middle + 1.5 / SLOWLY for hold in figure.scene.holds[:-1]]
    assert any(time == pytest.approx(rest) for rest in rests)
    page.get_by_role("button", name="Step back").click()
    page.keyboard.press("Space")
    assert not is_paused(page)


def test_the_list_the_marks_the_link_and_the_description(opened):
    game = played(ONE_LEVEL_UP)
    game.notes[4] = Note("</script><b id=x>Sly & quiet", "!")
    page = opened(render(game), "#move-2", **PHONE)
    expect(page.locator("#count")).to_have_text("2 of 10")
    page.locator("#list").get_by_text("<b id=x>Sly & quiet").tap()
    expect(page.locator("#label")).to_have_text("Move 4: a good move by O")
    said = page.locator("desc").text_content()
    assert "X must play in board 1,1/0,0" in said and "Sly" in said and "Move 5" not in said
    assert said.startswith("Move 4: O plays 2,2/1,1/0,0!")
    assert page.url.endswith("#move-4") and page.locator("#x").count() == 0
    page.reload()
    expect(page.get_by_role("slider")).to_have_value("4")
    assert page.locator("#marks i").count() == 2
    assert page.locator("#key span").all_text_contents() == [
        "X wins a board",
        "Sent to a closed board",
    ]
    page.keyboard.press("n")
    expect(page.locator("[aria-current]")).to_contain_text("X wins a board.")
    page.keyboard.press("N")
    expect(page.locator("#count")).to_have_text("10 of 10")


@pytest.mark.parametrize("size", [(360, 640), (700, 340)], ids=["upright", "sideways"])
def test_on_a_phone_the_figure_and_the_buttons_fit(opened, size):
    width, height = size
    page = opened(
        render(random_game(2)), **PHONE | {"viewport": {"width": width, "height": height}}
    )
    for part in [page.locator("svg[slot]"), *page.locator("#buttons button").all()]:
        box = part.bounding_box()
        assert box["x"] + box["width"] <= width and box["y"] + box["height"] <= height
        assert min(box["width"], box["height"]) >= 32


def test_panels_keep_their_size_and_wrap_to_the_window(opened):
    page = opened(render(random_game(2), steps=True), **PHONE)
    boxes = [panel.bounding_box() for panel in page.locator("figure > svg").all()]
    assert len(boxes) == 71 and {round(box["width"]) for box in boxes} == {300}
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_each_stop_of_a_flight_has_a_name_of_its_own(page, player):
    player(render(played(OPENING), view="flight"))
    assert len(set(page.locator("#list a").all_text_contents())) == 5


@pytest.mark.parametrize(("theme", "scheme"), [("dark", "light"), ("auto", "dark")])
def test_without_a_background_the_page_follows_the_theme(opened, theme, scheme):
    page = opened(
        render(played(OPENING), theme=theme, color="background=none"), color_scheme=scheme
    )
    assert screenshot(page.locator("main")).getpixel((1, 1)) == (0x15, 0x18, 0x1E)


def test_a_flights_label_agrees_with_its_picture_and_pausing_does_not_jump(opened):
    figure = render(random_game(8, 1), view="flight", speed=SLOWLY)
    page, holds = opened(figure), figure.scene.holds
    for share, level in ((0.4, 6), (0.6, 5)):
        time = holds[2].end + (holds[3].start - holds[2].end) * share
        page.evaluate("time => document.querySelector('svg').setCurrentTime(time)", time)
        expect(page.locator("#label")).to_contain_text(f"Level {level} of 8")
    button(page, "Pause").click()
    assert 0 <= page.evaluate("document.querySelector('svg').getCurrentTime()") - time < 2


def test_the_count_copies_its_link_and_says_so(opened):
    page = opened(render(random_game(2)), "#move-37", **CLIPBOARD)
    entries = page.evaluate("history.length")
    page.get_by_text("37 of 71").click()
    expect(page.get_by_text("The link is copied.")).to_be_visible()
    assert copied(page) == page.url and page.evaluate("history.length") == entries


def test_a_move_that_is_not_there_is_named(opened):
    page = opened(render(random_game(2)), "#move-999")
    expect(page.get_by_text("This page has no move 999.")).to_be_visible()
    assert is_paused(page)


def test_the_buttons_stay_put_and_a_long_note_is_page_text(opened):
    game = played(OPENING)
    game.notes[2] = Note("word " * 154)
    page = opened(render(game, say={"o": "Bartholomew the Second"}), "#move-1", **PHONE)
    before = button(page, "Step forward").bounding_box()
    button(page, "Step forward").tap()
    assert button(page, "Step forward").bounding_box() == before
    expect(page.locator("#note")).to_have_css("font-size", "16px")
    assert page.locator("#note").inner_text().count("word") == 154


def test_the_focus_follows_the_move_in_the_list(opened):
    page = opened(render(played(OPENING)), "#move-2")
    page.locator("[aria-current]").focus()
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#count")).to_have_text("4 of 7")


def test_side_lines_are_listed_and_shown_with_their_marks(opened):
    text = "1,1/0,0 2,1 (2. 1,1 {Wiser [label 0,2=<Z>]} 3. 2,2 (3. 0,1)) 0,1"
    page = opened(loads(text), "#move-1")
    assert page.locator("#list .side-line").count() == 3
    page.locator("#list").get_by_text("Wiser").click()
    assert board(page, "board.moves") == ["1,1/0,0", "0,0/1,1"]
    expect(page.locator(".square").get_by_text("<Z>")).to_be_visible()
    page.keyboard.press("End")
    page.reload()
    assert board(page, "board.moves")[1:] == ["0,0/1,1", "1,1/2,2"]
    button(page, "Back to the game").click()
    expect(page.locator("#count")).to_have_text("1 of 3")


@pytest.mark.parametrize("options", [{"line": "2a"}, {"moves": 1, "then": "1,1 2,2"}], ids=str)
def test_the_line_that_was_asked_for_is_the_pages_game(opened, options):
    page = opened(loads("1,1/0,0 2,1 (2. 1,1 3. 2,2) 0,1", **options), "#move-3")
    assert board(page, "board.moves") == ["1,1/0,0", "0,0/1,1", "1,1/2,2"]


@pytest.mark.parametrize("depth", [2, 3])
def test_in_the_manuals_frame_the_board_and_controls_are_in_view_together(opened, tmp_path, depth):
    render(random_game(depth)).save(tmp_path / "player.html")
    [frame] = re.findall("<iframe.*</iframe>", (ROOT / "docs" / "publishing.md").read_text())
    head = '<meta name="viewport" content="width=device-width">'
    page = opened(head + re.sub('src=".*?"', 'src="player.html#move-9"', frame), **PHONE)
    inside = page.frame_locator("iframe")
    inside.locator("[aria-current]").focus()
    for part in (inside.locator("svg[slot]"), inside.locator("#buttons")):
        assert is_in_view(page, part)
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_panels_of_a_sheet_wrap(opened):
    page = opened(sheet([render(random_game(2, 9, seed)) for seed in range(12)]), **PHONE)
    assert page.locator("figure > svg").count() == 12
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_click_on_the_graph_goes_to_that_move(opened):
    game = random_game(2, 40)
    game.notes = {number: Note(marks=(("eval", "0.5"),)) for number in range(41)}
    page = opened(render(game, graph=True), "#move-3")
    box = page.locator(".ttt-plot").bounding_box()
    page.mouse.click(box["x"] + box["width"] * 0.75, box["y"] + 5)
    expect(page.locator("#count")).to_have_text("30 of 40")
    expect(page.locator("svg[slot]")).to_be_visible()
