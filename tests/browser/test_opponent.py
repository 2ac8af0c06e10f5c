"""Playing against the page, and finding the game again."""

from html import escape

import pytest
from playwright.sync_api import expect

from generate import Game, InputError, loads, read_game, render
from generate.pages.board import script
from generate.rules import format_address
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
    serve,
    stop_the_clock,
)
from tests.fonts import require_font
from tests.support import played, random_game


def article(*figures):
    boards = "<p style='height: 900px'>Text</p>".join(each.to_html("html") for each in figures)
    return f"<!doctype html><meta name=viewport content='width=device-width'>{boards}{script()}"


def moves(page):
    return board(page, "board.moves")


def wait_for_moves(page, count):
    page.wait_for_function(f"document.querySelector('tictactoe-board').moves.length === {count}")


def exchange(page, depth=2):
    """Play the first legal move, and wait for the reply, which a tap on the board hurries."""
    game = read_game(" ".join(moves(page)), depth=depth)
    assert board(page, "board.play(given[0])", format_address(next(game.legal_moves())))
    page.locator(".square").first.dispatch_event("click")
    page.wait_for_function(
        f"(({{ result, moves }}) => result || moves.length === {game.move_count + 2})"
        "(document.querySelector('tictactoe-board'))"
    )


def test_a_whole_game_ends_with_who_won_and_why_and_a_rematch(opened):
    page = opened(render(Game(2), opponent="medium"), **PHONE)
    board(page, "board.addEventListener('move', (e) => (window.heard ??= []).push(e.detail.move))")
    expect(page.locator("#label")).to_have_text("Your move, X")
    while not board(page, "board.result"):
        exchange(page)
    lost = moves(page)
    assert page.evaluate("heard") == lost and read_game(" ".join(lost)).result == "O"
    expect(page.locator("#label")).to_have_text("The computer wins")
    expect(page.locator("#message")).to_have_text(
        "O has three boards in a line, and wins the game."
    )
    choose(page, "Rematch")
    assert moves(page) == [] and page.locator("#list .tried").count() == 0
    choose(page, "Bring back the last game")
    assert moves(page) == lost
    choose(page, "Change sides")
    expect(page.locator("#label")).to_have_text("Your move, O")


def test_taking_back_a_hint_and_changing_sides(opened):
    page = opened(render(Game(2), opponent="easy"), **PHONE, **CALM)
    stop_the_clock(page)
    assert board(page, "[board.play('1,1/0,0'), board.play('0,0/0,0')]") == [True, False]
    expect(page.locator("#label")).to_have_text("O is thinking\u2026")
    choose(page, "Take back")
    page.clock.run_for(5_000)
    assert moves(page) == []

    page.clock.resume()
    exchange(page)
    choose(page, "Hint")
    expect(page.locator(".ghost-X")).to_be_visible()
    box = page.locator(".ghost-X").bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    wait_for_moves(page, 4)
    choose(page, "Take back")
    assert len(moves(page)) == 2
    choose(page, "Change sides")
    wait_for_moves(page, 3)
    expect(page.locator("#label")).to_have_text("Your move, O")


def test_the_computer_waits_while_the_reader_looks_back(opened):
    page = opened(render(Game(2), opponent="easy"))
    exchange(page)
    stop_the_clock(page)
    page.keyboard.press("ArrowLeft")
    assert board(page, "board.play('0,0/1,1')") is False
    page.clock.run_for(5_000)
    assert len(moves(page)) == 1
    choose(page, "Latest move")
    assert len(moves(page)) == 2 and board(page, "board.opponent") == "easy"


def test_it_can_be_started_from_any_move_of_a_game_and_leaves_that_game_whole(opened):
    game = random_game(2)
    page = opened(render(game), "#move-21")
    assert board(page, "board.opponent") is None
    choose(page, "Computer: Hard")
    expect(page.locator("#label")).to_have_text("Your move, O")
    exchange(page)
    choose(page, "Take back")
    expect(button(page, "Take back")).to_be_disabled()
    choose(page, "Back to the game")
    expect(page.locator("#count")).to_have_text(f"21 of {game.move_count}")
    assert board(page, "(board.opponent = 'medium', board.opponent)") == "medium"
    assert board(page, "(board.opponent = null, board.opponent)") is None
    with pytest.raises(Exception, match="RangeError"):
        board(page, "board.opponent = 'strong'")


@pytest.mark.parametrize("options", [{"quiz": True}, {"quiz": True, "solve": 3}], ids=str)
def test_a_quiz_or_a_puzzle_has_no_opponent(opened, options):
    page = opened(render(played("1,1 1,0"), **options))
    assert board(page, "(board.opponent = 'easy', board.opponent)") is None
    assert "Computer" not in page.locator("#frame").text_content()
    with pytest.raises(InputError, match="opponent"):
        render(played("1,1 1,0"), opponent="easy", **options).to_bytes("html")


def test_a_reload_or_a_later_visit_finds_the_game_and_an_old_tab_catches_up(opened):
    first = opened(render(Game(3), opponent="easy"))
    address = first.url
    choose(first, "Computer: Medium")
    choose(first, "Change sides")
    wait_for_moves(first, 1)
    exchange(first, 3)
    before, old_link = moves(first), first.url
    first.reload()
    assert board(first, "[board.moves, board.opponent]") == [before, "medium"]

    with first.expect_popup() as popup:
        first.evaluate("address => open(address)", address)
    (second := popup.value).wait_for_load_state()
    expect(second.locator("#label")).to_have_text("Your move, O")
    exchange(second, 3)
    first.wait_for_function("() => (dispatchEvent(new Event('focus')), true)")
    wait_for_moves(first, 5)
    first.goto("about:blank")
    first.goto(old_link)
    assert moves(first) == moves(second)


def test_a_game_that_another_tab_replaces_can_be_brought_back(opened):
    first = opened(article(render(Game(2))))
    with first.expect_popup() as popup:
        first.evaluate("open(location.href)")
    (second := popup.value).wait_for_load_state()
    for page, move in ((first, "1,1/0,0"), (second, "2,2/2,2")):
        assert board(page, "board.play(given[0])", move)
    first.reload()
    assert moves(first) == ["2,2/2,2"]
    choose(first, "Bring back the last game")
    assert moves(first) == ["1,1/0,0"]


def test_a_reload_during_the_computers_turn_gets_its_move(opened):
    page = opened(render(Game(2), opponent="easy"))
    board(page, "board.play('1,1/0,0')")
    page.reload()
    wait_for_moves(page, 2)


def test_each_board_of_an_article_keeps_its_own_game_and_can_share_it(opened):
    figures = render(Game(2), opponent="easy"), render(Game(2)), render(Game(2))
    page = opened(article(*figures), **CLIPBOARD)
    address, boards = page.url, page.locator("tictactoe-board")
    each_game = "boards => boards.map((board) => board.moves)"
    exchange(page)
    boards.last.evaluate("board => board.play('1,1/2,2')")
    games = boards.evaluate_all(each_game)
    page.reload()
    assert boards.evaluate_all(each_game) == games and list(map(len, games)) == [2, 0, 1]
    choose(boards.last, "Copy link")
    expect(boards.last.locator("#message")).to_contain_text("The link is copied.")
    assert page.url == address

    friend = opened.at(copied(page))
    assert friend.locator("tictactoe-board").evaluate_all(each_game) == [[], [], ["1,1/2,2"]]
    expect(friend.get_by_text("Your move, O")).to_be_in_viewport()
    assert friend.url == address


def test_it_plays_in_a_sandboxed_frame_where_storage_is_refused(opened):
    inside = escape(render(Game(2), opponent="hard").to_bytes("html").decode())
    page = opened(
        f'<iframe sandbox="allow-scripts" height=700 width=400 srcdoc="{inside}"></iframe>'
    )
    frame = page.frame_locator("iframe")
    place(frame, "Cell 1,1/0,0").click()
    expect(frame.locator("#list .tried")).to_have_count(2)


def test_a_damaged_stored_game_is_passed_over(opened):
    page = opened(render(Game(2), opponent="easy"))
    address = page.url
    exchange(page)
    for junk in ("{", '{"own": {"line": 5}, "isShown": true}', "7"):
        page.evaluate("junk => localStorage.setItem(localStorage.key(0), junk)", junk)
        page.goto("about:blank")
        page.goto(address)
        assert board(page, "[board.moves, board.opponent]") == [[], "easy"]


def test_a_game_belongs_to_its_board_on_its_page(opened):
    page = opened.at("about:blank")

    def games_at(address, caption="Mine"):
        figures = render(Game(2), caption=caption), render(Game(2), highlight="1,1")
        serve(page, article(*figures))
        page.goto(f"https://blog.test/{address}")
        return page.locator("tictactoe-board").evaluate_all("all => all.map((each) => each.moves)")

    games_at("post/?p=1")
    board(page, "board.play('1,1/0,0')")
    assert games_at("post/index.html?p=1&utm_source=mail", "Reworded") == [["1,1/0,0"], []]
    assert games_at("post/?p=2") == [[], []]


def test_with_storage_full_it_says_so_once_and_offers_the_link(opened):
    page = opened(render(Game(2), opponent="easy"), **CLIPBOARD, **CALM)
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new DOMException() } }")
    exchange(page)
    expect(page.locator("#message")).to_contain_text("cannot keep the game")
    button(page, "Copy link").click()
    expect(page.locator("#message")).to_have_text("The link is copied.")
    assert copied(page) == page.url
    exchange(page)
    expect(page.locator("#message")).not_to_contain_text("cannot keep the game")


def test_a_double_click_takes_back_one_turn(opened):
    page = opened(render(Game(1)), **CALM)
    board(page, "given.map((move) => board.play(move))", "0,0", "0,1", "1,0")
    button(page, "Take back").dblclick()
    assert moves(page) == ["0,0", "0,1"]


def test_a_board_in_an_article_leaves_the_page_its_keys(opened):
    page = opened(article(render(random_game(2, 9)), render(Game(2))), **CALM)
    page.evaluate("addEventListener('keydown', ({ key }) => (window.heard ??= []).push(key))")
    button(page, "Try a move").click()
    for key in ("Home", "ArrowLeft"):
        page.keyboard.press(key)
    assert len(moves(page)) == 8
    page.locator(".picker [tabindex='0']").first.press("ArrowRight")
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    page.locator("#frame").first.evaluate("frame => frame.focus({ preventScroll: true })")
    page.keyboard.press("ArrowLeft")
    assert len(moves(page)) == 8 and page.evaluate("heard") == ["Home", "ArrowLeft"]


def test_at_rest_it_has_no_timer(opened):
    page = opened(article(loads("", depth=2, opponent="hard")))
    exchange(page)
    page.evaluate("window.calls = 0; setTimeout = requestAnimationFrame = () => ++calls; 0")
    page.wait_for_timeout(1_200)
    assert [page.evaluate("calls"), board(page, "board.shadowRoot.getAnimations()")] == [0, []]


@pytest.mark.parametrize("column", [640, 690])
def test_a_reviews_heading_is_whole_in_an_articles_column(opened, column):
    require_font("Liberation Sans")
    figure = render(random_game(2, 40), opponent="easy")
    page = opened(f'{article(figure)}<body style="width: {column}px">')
    label = page.locator("#label")
    page.locator("#count").evaluate("count => count.textContent = '1 of 2'")
    label.evaluate("label => label.style.fontFamily = 'Liberation Sans'")
    label.evaluate("label => label.textContent = 'Move 40: find a better one'")
    assert label.evaluate("label => label.scrollWidth <= label.clientWidth")


def test_a_lost_game_is_reviewed_and_is_there_again_afterwards(opened):
    page = opened(render(Game(1)), **PHONE)
    moves = ["0,0", "1,1", "1,0", "0,2", "2,2", "2,0"]
    board(page, "(given.forEach(move => board.play(move)), board.opponent = 'easy')", *moves[:-1])
    button(page, "Review").tap()
    expect(page.locator("#label")).to_have_text("Move 5: find a better one")
    assert all(is_in_view(page, page.locator(part)) for part in ("#graph", "#buttons", ".square"))
    assert board(page, "board.play('1,2')")
    expect(page.locator("#label")).to_have_text("Not good enough")
    page.wait_for_function("document.querySelector('tictactoe-board').moves.length === 4")
    assert board(page, "board.play('2,0')")
    expect(page.locator("#label")).to_contain_text("Yes, that is better")
    page.locator("#graph svg").tap(position={"x": 2, "y": 10})
    expect(page.locator("#message")).to_have_text("X's chances: 50%")
    page.reload()
    assert board(page, "board.moves") == moves


def test_a_game_that_is_taken_over_has_a_still_for_its_figure_and_links_to_its_moves(opened):
    figure = render(random_game(2, 20), opponent="easy")
    assert "<animate" not in figure.to_html("html").split("<template>")[0]
    assert len(board(opened(figure, "#move-7"), "board.moves")) == 7
