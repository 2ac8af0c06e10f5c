import pytest
from playwright.sync_api import expect

from generate import render
from tests.pixels import assert_alike, screenshot
from tests.support import OPENING, played, random_game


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


def test_stepping_and_scrubbing_a_long_game(page, player, show):
    game = random_game(3)
    label = player(render(game))
    for action, number in [
        (lambda: page.keyboard.press("Home"), 1),
        (lambda: page.keyboard.press("ArrowLeft"), 1),
        (lambda: page.keyboard.press("ArrowRight"), 2),
        (lambda: page.keyboard.press("PageDown"), 12),
        (page.get_by_role("button", name="Step forward").click, 13),
        (page.get_by_role("button", name="Last").click, game.move_count),
        (lambda: page.get_by_role("slider").fill("299"), 300),
        (lambda: page.keyboard.press("ArrowRight"), 301),
        (page.get_by_role("button", name="Step back").click, 300),
    ]:
        action()
        expect(label).to_contain_text(f"Move {number}:")
        assert is_paused(page)
    still = show(render(game, moves=300, animate=False).svg)()
    assert_alike(screenshot(page.locator("figure > svg")), still)


def test_reduced_motion_starts_paused_but_can_step(page, player, show):
    page.emulate_media(reduced_motion="reduce")
    figure = render(played("1,0/2,1/0,2"))
    label = player(figure)
    expect(label).to_have_text("Stage 0: X plays")
    assert is_paused(page)
    page.keyboard.press("End")
    expect(label).to_have_text("Stage 2: X must play in the bottom-left board")
    assert_alike(screenshot(page.locator("figure > svg")), show(figure.svg)(5))


def test_once_stops_at_the_end(page, player):
    label = player(render(played(OPENING), speed=20, once=True))
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    expect(label).to_contain_text("Move 7")


def test_a_still_has_no_controls(page, player):
    player(render(played(OPENING), animate=False))
    assert (page.locator("figure > svg").count(), page.locator("button").count()) == (1, 0)
