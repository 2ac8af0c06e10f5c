"""Playing on a page's board: by touch, mouse, keyboard and script, and by sending links."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from generate import Game, loads, read_game, render
from generate.figures.theme import Theme
from generate.formats import FORMATS
from generate.pages.board import BoardElement, script
from generate.rules import format_address
from generate.syntax.addresses import one_address
from tests.browser.boards import (
    CALM,
    CLIPBOARD,
    PHONE,
    board,
    button,
    choose,
    copied,
    in_whole,
    is_in_view,
    lies_on,
    pad,
    place,
    spots_of,
)
from tests.pixels import assert_alike, differing, screenshot
from tests.support import SENT_ANYWHERE, played, random_game

# The zoom is so short that a busy machine could look before it and again after it.
WATCH_FOR_THE_ZOOM = """new MutationObserver(() => {
    window.hasSeenZoom ||= board.shadowRoot.querySelector(".lifted")?.checkVisibility();
}).observe(board.shadowRoot, { childList: true, subtree: true })"""
DESKTOP = {"viewport": {"width": 1280, "height": 720}}
# X is to play in 1,1/0,2. O can win the board that its top-right cell sends to.
O_WAITS = {"set": ["0,2/2,0/0,0=o", "0,2/2,0/1,1=o"], "to_move": "x", "region": "1,1/0,2"}


def written(game):
    return [format_address(cell) for cell in game.moves]


def assert_nearly_alike(one, other):
    """Hardly an edge has moved, and no area, not even a pale tile, has changed its tint."""
    assert differing(one, other, tolerance=90) < 20
    assert differing(one.reduce(8), other.reduce(8), tolerance=15) == 0


def without_the_aids(page):
    """A picture of the whole game, less what only a live board has."""
    aids = page.locator(".threats, .reach, [class^=just-won]")
    aids.evaluate_all("all => all.forEach((each) => each.remove())")
    return screenshot(page.locator(".square"))


def test_a_first_tap_shows_where_the_move_sends_and_a_second_plays_it(opened):
    page = opened(render(Game(2)), **PHONE)
    place(page, "Cell 1,1/2,0").tap()
    expect(page.locator("#message")).to_contain_text("O goes to top-right. Tap again")
    place(page, "Cell 1,1/0,0").tap()
    assert board(page, "board.moves") == []
    assert lies_on(page, page.locator(".destination"), [(0, 0)])
    board(page, WATCH_FOR_THE_ZOOM)
    place(page, "Cell 1,1/0,0").tap()
    assert board(page, "[board.moves, board.region, board.result]") == [["1,1/0,0"], "0,0", None]
    page.wait_for_function("window.hasSeenZoom")
    expect(page.locator(".lifted")).to_have_count(0)
    assert board(page, "board.shadowRoot.getAnimations().length") == 0


def test_a_mouse_points_to_see_and_clicks_once_and_reduced_motion_has_no_zoom(opened):
    page = opened(render(Game(2)), **CALM)
    place(page, "Cell 1,1/1,1").hover()
    expect(page.locator("#message")).to_have_text("O goes to middle.")
    place(page, "Cell 1,1/1,1").dblclick()
    assert board(page, "board.moves") == ["1,1/1,1"] and page.locator(".lifted").count() == 0


@pytest.mark.parametrize(
    ("moves", "cell", "why"),
    [
        ("1,1/0,0", "2,2/2,2", "Not there: O must play in the top-left board."),
        ("1,1/1,1", "1,1/1,1", "That cell is taken."),
        (SENT_ANYWHERE, "0,0/1,0", "That board is closed: X has won it."),
        ("0,0 0,1 1,0 1,1 2,0", "2,2", "The game is over."),
    ],
)
def test_a_refused_move_says_why(opened, moves, cell, why):
    page = opened(render(played(moves), animate=False))
    choose(page, "Try a move")
    place(page, f"Cell {cell}").click(force=True)
    expect(page.locator("#message")).to_have_text(why)
    assert board(page, "[board.play(given[0]), board.moves]", cell) == [False, moves.split()]


@pytest.mark.parametrize("size", [(360, 640), (640, 360)], ids=["upright", "sideways"])
@pytest.mark.parametrize("depth", [3, 8])
def test_a_deep_game_on_a_phone_is_all_in_sight_and_nothing_shifts(opened, depth, size):
    device = PHONE | CALM | {"viewport": dict(zip(("width", "height"), size, strict=True))}
    page, game = opened(render(Game(depth)), **device), random_game(depth, 2)
    parts = [page.locator(each) for each in (".square", ".close-ups", "#status", "#buttons")]
    boxes = [part.bounding_box() for part in parts]
    assert all(is_in_view(page, part) for part in parts)
    assert pad(page, (0, 0)).bounding_box()["width"] >= 44
    for cell, free in zip(game.moves, (depth, 1), strict=True):
        for spot in (*cell[-free:], cell[-1]):
            pad(page, spot).tap()
        assert [part.bounding_box() for part in parts] == boxes
    assert board(page, "board.moves") == written(game)


@pytest.mark.parametrize("device", [PHONE, {}], ids=["touch", "mouse"])
def test_seven_quick_presses_at_depth_6_all_count_and_make_one_move(opened, device):
    page = opened(render(Game(6)), **device)
    box = pad(page, (1, 1)).bounding_box()
    if device:
        for _ in range(7):
            page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    else:
        page.mouse.click(box["x"] + 20, box["y"] + 20, click_count=7)
    assert board(page, "board.moves") == ["/".join(["1,1"] * 6)]


def test_a_move_that_gives_a_board_away_is_seen_and_said_before_it_is_played(opened):
    page = opened(render(read_game("", depth=3, **O_WAITS)), **PHONE)
    assert (
        spots_of(page, ".hand", ".warning-O") == spots_of(page, ".beside", ".threat-O") == [(2, 0)]
    )
    pad(page, (2, 0)).tap()
    expect(page.locator("#message")).to_contain_text("O can then win a board. Tap again")
    assert spots_of(page, ".beside", ".destination") == [(2, 0)]
    assert lies_on(page, page.locator(".square .destination"), one_address("0,2/2,0"))
    assert lies_on(page, page.locator(".square .ghost-O"), one_address("0,2/2,0/2,2"))


def test_a_puzzle_does_not_give_its_answer_away(opened):
    page = opened(
        loads(
            "",
            depth=2,
            set=["0,0=x", "1,1=x", "2,2/0,0=x", "2,2/1,0=x"],
            to_move="x",
            region="2,2",
            puzzle=1,
        ),
        **PHONE,
    )
    said = []
    for cell in ("2,2/2,0", "2,2/2,1"):
        place(page, f"Cell {cell}").tap()
        assert lies_on(page, page.locator(".destination"), one_address(cell)[1:])
        said.append(page.locator("#message").inner_text().partition(" Tap")[0])
    assert said == ["O goes to top-right.", "O goes to middle-right."]
    assert page.locator("[class^=threat-]").count() == 0


def test_a_mouse_plays_straight_on_three_levels_and_a_finger_picks_a_board_there(opened):
    cell = one_address("2,0/0,1/1,2")
    desktop, phone = (opened(render(Game(3)), **each, **CALM) for each in (DESKTOP, PHONE))
    desktop.mouse.dblclick(*in_whole(desktop, cell))
    expect(place(desktop, "Cell 0,1/1,2/0,0")).to_be_visible()
    phone.touchscreen.tap(*in_whole(phone, [(0, 0), (0, 0)]))
    phone.touchscreen.tap(*in_whole(phone, cell))
    assert lies_on(phone, phone.locator(".square .hand"), cell[:2])
    for _ in range(2):
        pad(phone, cell[2]).tap()
    assert board(desktop, "board.moves") == board(phone, "board.moves") == ["2,0/0,1/1,2"]


@pytest.mark.parametrize("depth", [3, 5])
def test_the_authors_arrows_and_labels_show_in_the_close_up(opened, depth):
    inner = "/".join(["1,1"] * (depth - 1))
    start = read_game("", depth=depth, to_move="x", region=inner)
    figure = render(
        start, opponent="easy", label=f"{inner}/2,2=Z", arrow=f"{inner}/0,0:{inner}/2,0"
    )
    page = opened(figure, **PHONE)
    assert spots_of(page, ".hand", "text") == [(2, 2)]
    arrow = f'path[stroke="{Theme("light")["arrow"].color}"]'
    assert spots_of(page, ".hand", arrow)[0] == (1, 0)


def test_the_zoom_out_never_makes_a_quick_player_wait(opened):
    page = opened(render(played("1,1/0,0/2,2"), view="replay", animate=False), **PHONE)
    choose(page, "Try a move")
    taps = """[0, 0, 8, 8].map((spot) => {
        const cell = board.shadowRoot.querySelectorAll(".picker button")[spot];
        const touch = { pointerType: "touch", bubbles: true };
        cell.dispatchEvent(new PointerEvent("pointerdown", touch));
        cell.click();
        return [board.moves.length, Boolean(board.shadowRoot.querySelector(".cover"))];
    })"""
    assert board(page, taps) == [[1, False], [2, True], [2, False], [3, True]]
    expect(page.locator(".passing")).to_have_count(0)


def test_any_group_can_be_looked_into_and_one_tap_leads_back(opened):
    page = opened(render(played("1,1/0,0/2,2/1,0"), view="replay"), "#move-1", **CALM, **PHONE)
    choose(page, "Try a move")
    page.touchscreen.tap(*in_whole(page, [(1, 1), (0, 0)]))
    pad(page, (2, 2)).tap()
    expect(place(page, "Cell 1,1/0,0/2,2/1,0")).to_have_accessible_name(
        "Cell 1,1/0,0/2,2/1,0, X, the last move"
    )
    button(page, "Zoom out").tap()
    expect(place(page, "Board 1,1/0,0/0,1")).to_be_visible()
    button(page, "Back to play").tap()
    expect(place(page, "Cell 0,0/2,2/1,0/1,1")).to_be_visible()


def test_a_wrong_board_can_be_left_again(opened):
    page = opened(render(Game(3)), **CALM)
    pad(page, (0, 0)).click()
    button(page, "Other group").click()
    expect(place(page, "Group 2,2")).to_be_visible()


def test_a_game_by_keyboard(opened):
    page = opened(render(Game(2)))
    for key in ("Tab", "ArrowRight", "ArrowDown", "Enter", "ArrowRight", "Space"):
        page.keyboard.press(key)
    assert board(page, "board.moves") == ["0,0/1,1", "1,1/1,0"]
    expect(place(page, "Cell 1,0/0,0")).to_be_focused()
    expect(
        page.get_by_role("status").filter(has_text="X must play in the top-middle")
    ).to_be_visible()


@pytest.mark.parametrize(
    ("game", "options"),
    [
        (random_game(1, 4), {}),
        (random_game(2, 50), {}),
        (random_game(2, 50), {"theme": "dark"}),
        (random_game(2, 50), {"highlight": "1,1", "label": "0,0=A"}),
        (random_game(2, 50), {"numbers": True}),
        (random_game(2, 50), {"coordinates": True}),
        (random_game(2, seed=3), {}),
    ],
    ids=["plain", "light", "dark", "marked", "numbers", "coordinates", "won"],
)
def test_the_live_board_looks_like_the_figure_and_lies_where_it_did(opened, game, options):
    page = opened(render(game, animate=False, **options))
    figure, buttons = screenshot(page.locator("#stage")), page.locator("#buttons").bounding_box()
    button(page, "Try a move").click()
    live = without_the_aids(page)
    assert_nearly_alike(figure.crop((0, 0, *live.size)), live)
    assert page.locator("#buttons").bounding_box() == buttons


@pytest.mark.parametrize(
    ("game", "options"),
    [(random_game(3, 202), {}), (random_game(3, 60), {"numbers": True}), (random_game(4, 900), {})],
    ids=["three", "numbers", "four"],
)
def test_a_deep_games_whole_board_looks_like_the_figure(opened, game, options):
    tall = {"viewport": {"width": 700, "height": 1400}}
    page = opened(render(game, view="replay", animate=False, **options), **tall, **CALM)
    figure = screenshot(page.locator("#stage"))
    button(page, "Try a move").click()
    live = without_the_aids(page)
    assert_nearly_alike(figure.crop((0, 0, *live.size)), live)


def test_the_graph_lies_between_the_live_board_and_its_words(opened):
    page = opened(loads("1,1/0,0 {[eval 0.6]} 2,1 {[eval 0.4]}", graph=True), **PHONE, **CALM)
    choose(page, "Try a move")
    boxes = [page.locator(each).bounding_box() for each in (".square", "#graph", "#status")]
    for upper, lower in pairwise(boxes):
        assert upper["y"] + upper["height"] == pytest.approx(lower["y"], abs=1)


@pytest.mark.parametrize(("past_the_middle", "cell"), [(-2, "0,0/2,0"), (2, "1,0/0,0")])
def test_a_click_between_two_boards_goes_to_the_nearer_cell(opened, past_the_middle, cell):
    page = opened(render(Game(2)), **CALM)
    left, right = (place(page, f"Cell {each}").bounding_box() for each in ("0,0/2,0", "1,0/0,0"))
    middle = (left["x"] + left["width"] + right["x"]) / 2
    page.mouse.click(middle + past_the_middle, left["y"] + left["height"] / 2)
    assert board(page, "board.moves") == [cell]


@pytest.mark.parametrize("how", ["forced", "automatic"])
def test_a_browsers_own_dark_colours_leave_the_board_as_it_is(opened, how):
    figure = render(random_game(3, 40), opponent="easy")
    forced = "active" if how == "forced" else "none"
    plain, dark = opened(figure), opened(figure, color_scheme="dark", forced_colors=forced)
    if how == "automatic":
        session = dark.context.new_cdp_session(dark)
        session.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    assert_nearly_alike(*(screenshot(each.locator(".square")) for each in (plain, dark)))


def test_arrow_keys_stay_on_the_board_and_bring_the_focused_cell_into_sight(opened):
    page = opened(render(Game(2)), viewport={"width": 360, "height": 200})
    page.evaluate("addEventListener('keydown', () => window.hasLeaked = true)")
    place(page, "Cell 0,0/0,0").focus()
    for _ in range(9):
        page.keyboard.press("ArrowDown")
    assert is_in_view(page, place(page, "Cell 0,2/0,2")) and not page.evaluate("window.hasLeaked")


def test_the_auto_theme_follows_dark_mode(opened):
    page = opened(render(Game(2), theme="auto"), color_scheme="dark")
    dark = opened(render(Game(2), theme="dark"))
    assert screenshot(page.locator(".square")).getpixel((1, 1)) == (0x15, 0x18, 0x1E)
    assert_alike(*(screenshot(each.locator(".square")) for each in (page, dark)))


def test_the_reader_leaves_the_game_and_comes_back(opened):
    game = random_game(2)
    page = opened(render(game), "#move-20", **CLIPBOARD)
    other = next(each for each in game.after(20).legal_moves() if each != game.moves[20])
    board(page, "board.addEventListener('move', (event) => window.heard = event.detail.move)")
    assert board(page, "board.play(given[0])", format_address(other)) is True
    assert page.evaluate("heard") == format_address(other)
    choose(page, "Copy as a game file")
    expect(page.locator("#message")).to_contain_text("The game is copied.")
    assert read_game(copied(page)).moves == (*game.moves[:20], other)
    assert board(page, "(board.show(3), board.moves)") == written(game)[:3]
    assert board(page, "(board.show(21), board.moves)")[-1] == format_address(other)
    button(page, "Back to the game").click()
    expect(page.locator("#count")).to_have_text("20 of 71")
    page.reload()
    assert page.locator("#list .tried").count() == 1


@pytest.mark.parametrize(("rules", "sent"), [("standard", 81), ("majority", 6), ("open", 6)])
def test_two_people_play_a_whole_game_by_links(opened, rules, sent):
    """The last ``sent`` moves are each sent as a link, which holds all the earlier moves too."""
    start = read_game("", depth=2, rules=rules, set="1,1=draw", to_move="o")
    game = loads("", depth=2, rules=rules, set="1,1=draw", to_move="o", random="all").game
    first = opened(render(start), **CALM, **CLIPBOARD)
    pages = [first, opened.at(first.url, **CALM, **CLIPBOARD)]
    unsent = written(game)[:-sent]
    assert board(first, "given.every((move) => board.play(move))", *unsent)
    for number, move in enumerate(written(game)[-sent:], start=len(unsent)):
        mover, other = pages
        pages.reverse()
        assert board(mover, "board.play(given[0])", move)
        button(mover, "Copy link").dispatch_event("click")
        expect(mover.locator("#message")).to_contain_text("The link is copied. Send it to")
        other.goto(copied(mover))
        other.wait_for_function(f"document.querySelector('tictactoe-board').moves[{number}]")
    other.reload()
    assert board(other, "[board.moves, board.region, board.result]") == [
        written(game),
        None,
        game.result,
    ]
    choose(other, "Copy as a game file")
    expect(other.locator("#message")).to_contain_text("The game is copied.")
    assert read_game(copied(other)).position == game.position


@pytest.mark.parametrize("link", ["#move-0-then-40", "#move-0-then-44-zzz", "#move-<img/src=x>"])
def test_a_damaged_link_gets_a_plain_message(opened, link):
    page = opened(render(Game(2)), link)
    expect(page.locator("#message")).to_contain_text("This link is damaged")
    assert board(page, "board.moves") == [] and page.locator("img").count() == 0


def test_boards_share_a_page_without_touching_it(opened):
    figures = [render(random_game(2)), render(Game(3), theme="dark"), render(random_game(2))]
    boards = "".join(
        BoardElement(each._request.spec(FORMATS["html"])).element() for each in figures
    )
    styles = "<style>button, p, a { font-size: 70px; color: red } body { height: 9000px }</style>"
    page = opened(f"<!doctype html>{styles}<p id=own>Text</p>{boards}{script()}{script()}")
    url, entries = page.url, page.evaluate("history.length")
    one, _, twin = page.locator("tictactoe-board").all()
    choose(one, "First")
    page.keyboard.press("ArrowRight")
    assert [each.evaluate("board => board.moves.length") for each in (one, twin)] == [1, 71]
    top = page.evaluate("scrollY")
    twin.evaluate("board => board.show(5)")
    assert [page.url, *page.evaluate("[history.length, scrollY]")] == [url, entries, top]
    expect(button(one, "Try a move")).to_have_css("font-size", "14px")
    page.locator("#own").click()
    page.keyboard.press("End")
    page.wait_for_function("scrollY > 5000")
    assert one.evaluate("board => board.moves.length") == 1


def test_without_script_the_figure_and_its_words_show(opened):
    page = opened(loads("1,1/0,0 2,1 {A <b>note}", caption="Mine"), java_script_enabled=False)
    expect(page.locator("svg")).to_be_visible()
    assert page.locator("p").all_inner_texts() == ["Mine", "A <b>note"]


def test_a_won_board_shows_its_line_until_the_next_move(opened):
    page = opened(loads("1,1/2,0 1,1 0,2 1,1", animate=False), **CALM)
    lines, signs = (page.locator(f".square {each}") for each in ("[class*=line-]", ".closed-X"))
    board(page, "board.play('1,1/1,1')")
    assert (lines.count(), signs.count()) == (1, 0)
    board(page, "board.play('0,0/2,2')")
    assert (lines.count(), signs.count()) == (0, 1)


def test_a_win_stays_evident_through_the_reply_and_a_screen_reader_hears_of_it(opened):
    page = opened(loads("1,1/2,0 1,1 0,2 1,1", animate=False), **CALM)
    assert board(page, "board.play('1,1/1,1') && board.play('0,0/2,2')")
    assert lies_on(page, page.locator(".just-won-X"), [(1, 1)])
    expect(page.locator("#message")).to_contain_text("X wins a board.")
    name = "Cell 1,1/0,0, X has won board 1,1"
    expect(place(page, "Cell 1,1/0,0")).to_have_accessible_name(name)
    assert board(page, "board.play('2,2/0,0')") and page.locator(".just-won-X").count() == 0


def test_a_printed_page_shows_the_still_and_no_buttons(opened):
    page = opened(loads("1,0 2,1 0,2"))
    expect(page.locator("#label")).to_contain_text("Stage 1")
    page.emulate_media(media="print")
    assert page.locator("button:visible").count() == 0
    assert page.locator(".ttt-still .ttt-highlights").first.is_visible()
    assert page.locator(".ttt-moving:visible").count() == 0


@pytest.mark.parametrize(("region", "warned"), [("1,1/0,0", 0), ("1,1", 9)])
def test_a_board_that_every_move_gives_away_is_only_warned_of_if_there_is_a_way_out(
    opened, region, warned
):
    marks = ["0,0=x", "2,2/2,2/0,0=o", "2,2/2,2/1,0=o"]
    game = read_game("", depth=3, set=marks, to_move="x", region=region)
    page = opened(render(game, opponent="easy"), **PHONE, **CALM)
    if warned:
        pad(page, (0, 0)).tap()
    assert len(spots_of(page, ".hand", ".warning-O")) == warned


def test_with_a_free_choice_a_tap_on_the_last_moves_board_tries_that_cell(opened):
    game = read_game("1,1/0,0/0,0", depth=3, set=["0,0=x"], to_move="o")
    page = opened(render(game, opponent="easy"), **PHONE, **CALM)
    page.locator(".beside > .picture").tap()
    pad(page, (1, 1)).tap()
    assert board(page, "board.moves")[1] == "1,1/0,0/1,1"
