"""A page shows only what is true of the position that it is at."""

import pytest
from playwright.sync_api import expect

from generate import Game, gallery, loads, render, sheet
from generate.rules import format_address
from generate.sites.block import BlockContext, draw
from generate.sites.media import Medium
from generate.sites.pages import with_assets
from tests.browser.boards import (
    CALM,
    CLIPBOARD,
    PHONE,
    board,
    button,
    choose,
    copied,
    is_in_view,
    place,
)
from tests.pixels import differing, screenshot
from tests.support import played, random_game

X_WINS = "0,0 0,1 1,0 1,1 2,0"
REVIEWED = """depth: 1
graph: yes
{[eval draw]} 1,1 {[eval draw]} 1,0?? {[eval X]} (2. 0,0 {[eval draw]}) 1,2?? {[eval draw]}
(3. 0,0 {[eval X]}) 0,0 {[eval draw]}
"""


def test_trying_a_move_in_a_zoom_starts_at_the_move_shown(opened):
    page = opened(render(random_game(2), moves=34, view="zoom"))
    choose(page, "Try a move")
    assert board(page, "board.moves.length") == 34


def test_heat_belongs_to_its_position(opened):
    page = opened(
        render(played("1,1/0,0"), view="replay", animate=False, heat="0,0/1,1=37%", label="2,2=A")
    )
    choose(page, "Try a move")
    shown = page.locator(".square text")
    assert sorted(shown.all_text_contents()) == ["37%", "A"]
    board(page, "board.play('0,0/2,2')")
    assert shown.all_text_contents() == ["A"]
    choose(page, "Step back")
    assert shown.count() == 2


def test_in_a_game_by_link_each_player_knows_what_to_do_next(opened):
    anna = opened(render(Game(2), say={"x": "Anna", "o": "Ben"}), **CLIPBOARD)
    expect(anna.locator("#label")).to_have_text("Anna (X) to play")
    board(anna, "board.play('1,1/0,0')")
    expect(anna.locator("#message")).to_contain_text("To play a friend, send them the link.")
    anna.keyboard.press("Home")
    choose(anna, "Copy link")
    expect(anna.locator("#message")).to_contain_text("copied. Send it to Ben")
    expect(anna.locator("#label")).to_have_text("Ben (O) to play")

    ben = opened.at(copied(anna))
    expect(ben.locator("#label")).to_have_text("Your move, Ben (O)")
    board(ben, "board.play('0,0/2,2')")
    ben.reload()
    expect(ben.locator("#message")).to_have_text("Now copy the link, and send it to Anna.")
    place(ben, "Cell 2,2/1,1").click(force=True)
    assert board(ben, "board.moves.length") == 2
    choose(ben, "Play both sides")
    place(ben, "Cell 2,2/1,1").click()
    assert board(ben, "board.moves.length") == 3


def test_a_better_move_is_labelled_valued_and_in_sight_on_a_phone(opened):
    page = opened(loads(REVIEWED), "#move-0", **PHONE)
    choose(page, "Next mistake")
    expect(page.locator("#label")).to_have_text("Move 2: a bad mistake by O")
    page.locator("#list .side-line a").first.tap()
    expect(page.locator("#where")).to_have_text("Better moveInstead of move 2")
    expect(page.locator("#message")).to_contain_text("O's chances are 50% here, and 0% after")
    assert all(is_in_view(page, page.locator(each)) for each in (".square", "#graph", "#buttons"))
    assert page.locator(".square .ghost-O").count() == 1
    choose(page, "Next mistake")
    choose(page, "Better move")
    assert board(page, "board.moves") == ["1,1", "1,0", "0,0"]
    choose(page, "As played")
    expect(page.locator("#label")).to_have_text("Move 3: a bad mistake by X")
    choose(page, "Next mistake")
    expect(page.locator("#label")).to_contain_text("Move 2")


def test_a_tap_near_a_mistakes_dot_goes_to_that_mistake(opened):
    game = random_game(2, 60)
    text = " ".join(
        f"{format_address(move)}{'??' if number == 30 else ''} {{[eval 0.5]}}"
        for number, move in enumerate(game.moves, start=1)
    )
    page = opened(loads(text, graph=True), "#move-3", **PHONE)
    box = page.locator(".ttt-plot").bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] / 2 + 9, box["y"] + 20)
    expect(page.locator("#count")).to_have_text("30 of 60")


def test_a_quiz_has_numbers_a_next_button_and_an_ending(opened):
    page = opened(render(played("1,1/0,0/2,2 0,0/2,2/1,0"), quiz=True, numbers=True), **CALM)
    expect(page.locator(".beside text")).to_have_text("1")
    for name in ("Group 0,0", "Board 0,0/2,2"):
        place(page, name).click()
    expect(page.locator("#message")).to_contain_text("Right!")
    expect(page.locator("#message")).not_to_contain_text("Pick a")
    choose(page, "Next")
    choose(page, "Show the answer")
    expect(page.locator("#message")).to_contain_text("You got 1 of 2 right.")
    choose(page, "Start again")
    expect(page.locator("#message")).to_have_text("Choose the board where the next move must go.")


def test_an_answers_last_stop_is_the_won_game(opened):
    page = opened(render(played("1,1 1,0"), solve=3), "#move-5", **CALM)
    assert board(page, "board.result") == "X" and page.locator(".ttt-answer").count() == 0
    still = opened(render(played("1,1 1,0"), solve=3, animate=False))
    expect(still.locator("#label")).to_have_text("The start")


def test_a_puzzle_states_its_task_once_and_knows_a_slower_win(opened):
    game = played("0,0 1,0 1,1 2,1")
    page = opened(sheet([render(game, solve=1, quiz=True, caption="Puzzle 1: X wins in 1")] * 2))
    assert page.locator("h2").first.inner_text() == "Puzzle 1"
    board(page, "board.play('0,2')")
    expect(page.locator("#message").first).to_have_text("That wins, but not in time.")


def test_a_retry_meets_another_defence(opened):
    page, replies = opened(render(played("0,0 1,0 1,1 2,2"), solve=2, quiz=True)), set()
    page.clock.install()
    for _ in range(2):
        assert board(page, "board.play('0,2')")
        page.clock.run_for(2_000)
        replies.add(board(page, "board.moves[5]"))
        choose(page, "Start again")
    assert len(replies) == 2


@pytest.mark.parametrize("depth", [2, 3])
def test_the_second_half_of_a_double_click_presses_nothing_new(opened, depth):
    page = opened(render(random_game(depth, 9)), "#move-5", **CLIPBOARD)
    page.evaluate("navigator.clipboard.writeText('mine')")
    button(page, "Try a move").dblclick()
    expect(button(page, "Back to the game")).to_be_visible()
    assert (copied(page), board(page, "board.moves.length")) == ("mine", 5)
    button(page, "Step back").dblclick()
    assert board(page, "board.moves.length") == 3


@pytest.mark.parametrize("lang", ["de", "fr", "es"])
def test_long_names_and_words_leave_every_button_in_sight(opened, lang):
    names = {"x": "Maximiliane von Hohenzollern", "o": "Bartholom\xe4us Oberhuber"}
    page = opened(render(random_game(3, 60), lang=lang, say=names), "#move-60", **PHONE)
    for _ in range(2):
        buttons = page.locator("#buttons button")
        assert all(is_in_view(page, each) for each in buttons.all())
        fits = "(each) => each.scrollHeight <= each.clientHeight"
        assert buttons.evaluate_all(f"all => all.every({fits})")
        assert page.locator("#message").evaluate(fits)
        board(page, "board.opponent = 'medium'")


def test_a_set_of_puzzles_fits_a_phone_held_sideways(opened):
    puzzle = render(random_game(2, 54, seed=49), solve=3, quiz=True)
    page = opened(sheet([puzzle] * 2), **PHONE | {"viewport": {"width": 640, "height": 360}})
    first = page.locator(".ttt-puzzle").first
    first.evaluate("section => section.scrollIntoView()")
    assert all(is_in_view(page, first.locator(each)) for each in (".square", "#status", "#buttons"))


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_browser_without_light_dark_gets_the_same_board(opened, scheme):
    text = render(random_game(3, 60), theme="auto", opponent="easy").to_bytes("html").decode()
    pages = text, text.replace("light-dark", "light-unknown")
    usual, old = (screenshot(opened(each, color_scheme=scheme).locator("#frame")) for each in pages)
    assert differing(usual, old) == 0


def test_a_gallery_finds_a_player_keeps_its_filter_and_shows_pages_whole(opened, tmp_path):
    for name in ("Anna", "Ben"):
        (tmp_path / f"{len(name)}.game").write_text(f'depth: 1\n[X "{name}"]\n{X_WINS}')
    assert not gallery(tmp_path.glob("*.game"), tmp_path / "out", format="html", index=True)
    page = opened.at((tmp_path / "out" / "index.html").as_uri())
    page.get_by_role("searchbox").fill("anna")
    page.locator("figure:visible img").click()
    page.wait_for_url("**/4.html*")
    page.go_back()
    expect(page.locator("output")).to_have_text("1 shown")
    page.get_by_role("searchbox").fill("Ben wins")
    page.reload()
    expect(page.locator("figure:visible h2")).to_have_text("3")


def test_a_review_counts_each_players_mistakes_and_says_why(opened):
    page = opened(loads(REVIEWED.replace("{[eval X]} (2.", "{[eval X] [%review ??]} (2.")), **PHONE)
    expect(page.locator("#totals tr").last).to_have_text("Bad mistakes11")
    choose(page, "Next mistake")
    expect(page.locator("#message")).to_have_text("This lets X force a win.")
    assert is_in_view(page, page.locator("#message"))
    expect(page.get_by_role("slider")).to_be_visible()


@pytest.mark.parametrize(
    ("moves", "width", "rows", "narrowest"),
    [
        ("1,1/0,0 2,1 0,2", 360, 3, 240),
        ("1,1/0,0 2,1 0,2", 800, 1, 240),
        ("1,0 2,1 0,2", 360, 3, 320),
        ("1,0 2,1 0,2", 1300, 1, 320),
    ],
)
def test_three_panels_in_an_article_share_a_row_if_they_fit(
    opened, tmp_path, moves, width, rows, narrowest
):
    context = BlockContext("post.md", 1, tmp_path, tmp_path)
    drawn = draw(f"steps: yes\n{moves}", context, Medium.PAGE)
    page = opened(*with_assets([drawn]), viewport={"width": width, "height": 640})
    boxes = [each.bounding_box() for each in page.locator(".ttt-row > svg").all()]
    assert len({box["y"] for box in boxes}) == rows
    assert all(box["width"] > narrowest for box in boxes)


def test_a_tap_or_a_key_pauses_an_articles_animation(opened, tmp_path):
    drawn = draw("1,1/0,0 2,1 0,2", BlockContext("post.md", 1, tmp_path, tmp_path), Medium.PAGE)
    figure = opened(*with_assets([drawn])).locator(".ttt-figure > svg")
    figure.click()
    assert figure.evaluate("figure => figure.animationsPaused()")
    figure.press("Space")
    assert not figure.evaluate("figure => figure.animationsPaused()")


@pytest.mark.parametrize("depth", [2, 3])
def test_the_lists_current_row_is_on_a_phones_screen(opened, depth):
    page = opened(render(random_game(depth, 40)), "#move-40", **PHONE)
    assert is_in_view(page, page.locator("[aria-current]"))
