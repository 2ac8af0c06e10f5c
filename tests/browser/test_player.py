import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from generate import Note, render
from tests.pixels import assert_alike, differing, screenshot
from tests.support import ONE_LEVEL_UP, OPENING, SENT_ANYWHERE, played, random_game, square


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
    expect(label).to_contain_text("Move 7: X plays 1,1/0,0/0,0", timeout=30_000)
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
        (page.get_by_role("button", name="Last", exact=True).click, game.move_count),
        (lambda: page.get_by_role("slider").fill("300"), 300),
        (lambda: page.keyboard.press("ArrowRight"), 301),
        (page.get_by_role("button", name="Step back").click, 300),
    ]:
        action()
        expect(label).to_contain_text(f"Move {number}:")
        expect(page.locator("#count")).to_have_text(f"{number} of {game.move_count}")
        assert is_paused(page)
    shown = screenshot(page.locator("figure > svg"))
    still = render(game, moves=300, animate=False).svg
    page.locator("figure").evaluate("(figure, svg) => figure.innerHTML = svg", still)
    assert differing(shown, screenshot(page.locator("figure > svg"))) < 5  # A mark is some 30.


def test_reduced_motion_starts_paused_but_can_step(page, player, show_smooth):
    page.emulate_media(reduced_motion="reduce")
    figure = render(played("1,0/2,1/0,2"))
    label = player(figure)
    expect(label).to_have_text("Stage 0: X plays")
    assert is_paused(page)
    page.keyboard.press("End")
    expect(label).to_have_text("Stage 2: X must play in the bottom-left board")
    assert_alike(screenshot(page.locator("figure > svg")), show_smooth(figure.svg)(5))


def test_once_stops_at_the_end(page, player):
    label = player(render(played(OPENING), speed=20, once=True))
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    expect(label).to_contain_text("Move 7")


def test_a_still_has_no_controls(page, player):
    player(render(played(OPENING), animate=False))
    assert (page.locator("figure > svg").count(), page.locator("button").count()) == (1, 0)


PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}


@pytest.fixture
def opened(browser, tmp_path):
    """What comes back opens a figure's player from a file, so that it has an address."""
    pages = []

    def open_it(figure, link="", **device):
        figure.save(path := tmp_path / "player.html")
        pages.append(page := browser.new_page(**device))
        page.goto(path.as_uri() + link)
        return page

    yield open_it
    for page in pages:
        page.close()


def test_pause_rests_on_a_hold_and_space_plays_after_a_click(page, player):
    figure = render(played(OPENING))
    player(figure)
    page.evaluate("document.querySelector('svg').setCurrentTime(3.05)")
    expect(page.locator("#label")).to_contain_text("Move 2")
    page.get_by_role("button", name="Pause").click()
    time = page.evaluate("document.querySelector('svg').getCurrentTime()")
    assert any(time == pytest.approx(hold.middle + 1.5) for hold in figure.scene.holds[:-1])
    page.get_by_role("button", name="Step back").click()
    page.keyboard.press("Space")
    assert not is_paused(page)


def test_the_list_the_marks_the_link_and_the_description(opened):
    game = played(ONE_LEVEL_UP)
    game.notes[4] = Note("</script><b id=x>Sly & quiet", "!")
    page = opened(render(game), "#move-2", **PHONE)
    expect(page.locator("#count")).to_have_text("2 of 10")
    page.locator("#list").get_by_text("<b id=x>Sly & quiet").tap()
    expect(page.locator("#label")).to_have_text("Move 4: O plays 2,2/1,1/0,0!")
    said = page.locator("figure desc").text_content()
    assert "X to play in board 1,1/0,0" in said and "Sly" in said and "Move 5" not in said
    assert page.url.endswith("#move-4") and page.locator("#x").count() == 0
    page.reload()
    expect(page.get_by_role("slider")).to_have_value("4")
    assert page.locator("#marks i").count() == 1
    page.keyboard.press("n")
    expect(page.locator("#count")).to_have_text("10 of 10")


@pytest.mark.parametrize("size", [(360, 700), (700, 340)], ids=["upright", "sideways"])
def test_on_a_phone_the_figure_and_the_buttons_fit(opened, size):
    width, height = size
    page = opened(
        render(random_game(2)), **PHONE | {"viewport": {"width": width, "height": height}}
    )
    for part in [page.locator("figure > svg"), *page.locator("#buttons button").all()]:
        box = part.bounding_box()
        assert box["x"] + box["width"] <= width and box["y"] + box["height"] <= height
        assert min(box["width"], box["height"]) >= 32


def point_at(page, place):
    x, y, side = square(place)
    on_screen = "([x, y]) => new DOMPoint(x, y).matrixTransform(figure.getScreenCTM()).toJSON()"
    point = page.evaluate(on_screen, [x + side / 2, y + side / 2])
    page.mouse.click(point["x"], point["y"])


def test_a_quiz_waits_and_every_answer_can_be_checked(page, player):
    label = player(render(played(SENT_ANYWHERE), quiz=True))
    verdict = page.locator("#verdict")
    expect(label).to_contain_text("Move 1")
    assert is_paused(page) and page.locator(".answer").count() == 0
    assert "Move 2" not in page.locator("main").inner_text()
    assert "board" not in page.locator("figure desc").text_content()
    point_at(page, [(2, 2)])
    expect(verdict).to_have_text(re.compile("Right! .* O must play in the bottom-right board."))
    page.keyboard.press("End")
    expect(verdict).to_contain_text("Point at the board")
    point_at(page, [(0, 0)])
    expect(verdict).to_have_text(re.compile("Not there. O is sent to a board that X has won."))
    assert page.locator(".answer").count() == 8


def test_a_still_quiz_can_be_answered_too(page, player):
    player(render(played(OPENING), quiz=True, animate=False))
    page.get_by_role("button", name="Show the answer").click()
    expect(page.locator("#verdict")).to_contain_text("O must play in board 0,0/0,0.")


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
    assert screenshot(page.locator("figure")).getpixel((1, 1)) == (0x15, 0x18, 0x1E)


def test_the_index_on_a_phone(command, browser):
    Path("long.game").write_text("depth: 2\nrandom: all\nseed: 3\ncolor: background=none")
    command("long.game -o out/ --index")
    with browser.new_page(
        **PHONE, color_scheme="dark", permissions=["clipboard-read", "clipboard-write"]
    ) as page:
        page.goto(Path("out/index.html").absolute().as_uri())
        expect(page.locator("figure small")).to_have_text("Depth 2 \xb7 57 moves \xb7 X wins")
        thumbnail = page.locator("figure img")
        assert thumbnail.get_attribute("src").startswith("data:")
        assert screenshot(thumbnail).getpixel((9, 9)) == (255, 255, 255)
        page.get_by_role("button", name="Copy command").press("Enter")
        expect(page.get_by_role("button", name="Copied")).to_be_visible()
        assert (
            page.evaluate("navigator.clipboard.readText()") == page.locator("code").text_content()
        )
        thumbnail.tap()
        large = page.locator("dialog img")
        expect(large).to_have_attribute("src", re.compile("long.svg"))
        assert large.bounding_box()["width"] > thumbnail.bounding_box()["width"]
