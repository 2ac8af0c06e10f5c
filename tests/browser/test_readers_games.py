"""The links that readers sent, and the games that their browsers kept, open whole in every release.

``tests/data/saved-*/`` and ``format-*/`` have them as pages wrote them. They are never refreshed.
"""

import json

import markdown
import pytest

from generate import Game, loads, read_game
from generate.rules import format_address
from tests.browser.boards import CALM, board, button, choose, serve
from tests.support import DATA

# A stored game's key has the page's path in it. The test answers for this address itself.
ADDRESS = "https://blog.test/games/page.html"


def each_saved(name):
    cases = {
        f"{path.parent.name} {case['name']}": case
        for path in sorted(DATA.glob(f"*/{name}"))
        for case in json.loads(path.read_text())
    }
    return pytest.mark.parametrize("case", cases.values(), ids=cases)


def todays_page(case):
    if "game" in case:
        return loads(case["game"]).to_bytes("html").decode()
    article = markdown.markdown(case["article"], extensions=["tictactoe"])
    return f'<!doctype html><meta charset="utf-8">{article}'


@each_saved("links.json")
def test_a_link_opens_the_moves_that_it_held(opened, case):
    page = opened(todays_page(case), case["link"], **CALM)
    linked = page.locator("tictactoe-board").nth(case.get("board", 0))
    assert linked.evaluate("board => board.moves") == case["moves"]
    if "heading" in case:
        assert linked.locator("#label").text_content() == case["heading"]
        assert linked.evaluate("board => board.opponent") == case["opponent"]
    if "later" in case:
        page.keyboard.press("End")
        assert linked.evaluate("board => board.moves") == case["moves"] + case["later"]


@each_saved("stored-games.json")
def test_a_stored_game_is_found_and_goes_on(opened, case):
    page = opened.at("about:blank", **CALM)
    serve(page, "")
    page.goto(ADDRESS)
    page.evaluate("items => Object.assign(localStorage, items)", case["localStorage"])
    serve(page, todays_page(case))
    page.reload()

    boards = page.locator("tictactoe-board")
    found = boards.evaluate_all("all => all.map(({ moves, opponent }) => ({ moves, opponent }))")
    assert found == case["boards"]
    if "message" in case:
        assert boards.first.locator("#message").text_content() == case["message"]
    if "reviewed_game" in case:
        choose(page, "Back to the review")
        button(page, "Show the answer").wait_for()
        choose(page, "Back to your game")
        assert board(page, "board.moves") == case["reviewed_game"]
    elif "last_game" in case:
        choose(page, "Bring back the last game")
        assert board(page, "board.moves") == case["last_game"]
    elif found[0]["opponent"]:
        # The reader still has the side to move, or the page would refuse this.
        game = Game.from_position(read_game(case.get("game", "depth: 2")).start)
        for move in found[0]["moves"]:
            game.play(move)
        assert board(page, "board.play(given[0])", format_address(next(game.legal_moves())))
