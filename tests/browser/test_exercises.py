"""Quizzes, puzzles and lessons."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from generate import load, loads, render, sheet, solve
from generate.rules import format_address
from tests.browser.boards import (
    PHONE,
    board,
    button,
    choose,
    is_in_view,
    pad,
    place,
    stop_the_clock,
)
from tests.support import ONE_LEVEL_UP, OPENING, SENT_ANYWHERE, played, random_game

PUZZLE = random_game(2, 54, seed=49)


def test_a_quiz_waits_and_every_answer_can_be_checked(opened):
    page = opened(render(played(SENT_ANYWHERE), quiz=True))
    verdict = page.locator("#message")
    expect(page.locator("#label")).to_contain_text("Move 1")
    assert page.locator(".frame").count() == 0 and page.locator("#list a").count() == 2
    assert "board" not in page.locator("desc").text_content()
    place(page, "Board 2,2").dblclick()
    expect(verdict).to_have_text(re.compile("Right! .* O must play in the bottom-right board."))
    page.keyboard.press("End")
    expect(verdict).to_contain_text("Choose the board")
    place(page, "Board 0,0").click()
    expect(verdict).to_have_text("Not there. That board is closed: X has won it.")
    place(page, "Board 2,1").click()
    expect(verdict).to_contain_text("Right! X wins a board. O is sent to a board that X has")
    assert page.locator(".open").count() == 8


def test_a_quiz_does_not_reveal_escalations(opened):
    page = opened(render(played(ONE_LEVEL_UP), quiz=True), "#move-10")
    assert page.locator(".escalation").count() == 0
    assert "is sent" not in page.locator("#frame").inner_text()


def test_a_closed_board_in_the_region_is_a_wrong_answer(opened):
    page = opened(render(random_game(3), quiz=True), "#move-417", **PHONE)
    pad(page, (1, 2)).tap()
    pad(page, (2, 2)).tap()
    expect(page.locator("#message")).to_contain_text("Not there.")


def test_a_note_and_its_marks_wait_for_the_guess_and_the_answer_stays_in_view(opened):
    page = opened(loads("1,1/0,0 2,1 {Left! [label 2,1=Z]} 0,1", quiz=True), "#move-2", **PHONE)
    assert not re.search("Left!|Z", page.locator("#frame").inner_text())
    button(page, "Show the answer").tap()
    expect(page.locator("#note")).to_have_text("Left!")
    expect(page.locator(".square").get_by_text("Z")).to_be_visible()
    assert is_in_view(page, page.locator("#message")) and is_in_view(page, page.locator(".square"))


@pytest.mark.parametrize(
    ("moves", "options", "keys"),
    [
        ("1,1", {}, ["Enter"]),
        ("1,1/1,0", {"focus": "1,1"}, ["ArrowRight", "Enter"]),
        (OPENING, {"animate": False}, ["Enter", "Enter"]),
    ],
)
def test_any_quiz_can_be_answered_by_keyboard(opened, moves, options, keys):
    page = opened(render(played(moves), quiz=True, **options))
    for key in ("Tab", *keys):
        page.keyboard.press(key)
    expect(page.locator("#message")).to_contain_text("Right!")


def play(page, cell):
    assert board(page, "board.play(given[0])", format_address(cell))


def exchange(page, cell):
    """Make a move, and run the page's stopped clock until it has replied."""
    before = board(page, "board.moves.length")
    play(page, cell)
    page.clock.run_for(1_000)
    assert board(page, "board.moves.length") == before + 2


def test_a_puzzle_refutes_hints_defends_and_is_solved(opened):
    page, answer = (
        opened(loads("", depth=2, random=54, seed=49, solve=3, quiz=True)),
        solve(PUZZLE, 3),
    )
    expect(page.locator("#label")).to_have_text("X to play and win in 3 moves")
    assert board(page, "board.moves.length") == 54
    stop_the_clock(page)
    exchange(page, next(cell for cell in PUZZLE.legal_moves() if cell not in answer.first_moves))
    expect(page.locator("#message")).to_contain_text("O wins a board, and X cannot win in time")
    expect(page.locator("#label")).to_have_text("Not solved yet")
    expect(page.locator(".square .frame")).to_be_visible()
    button(page, "Try another move").click()
    choose(page, "Hint")
    expect(page.locator("#message")).to_have_text("Try the pale mark.")
    assert page.locator(".square .ghost-X").count() == 1
    exchange(page, answer.moves[0])
    exchange(page, answer.moves[2])
    play(page, answer.moves[4])
    expect(page.locator("#label")).to_have_text("Solved")
    assert board(page, "board.moves.slice(54)") == list(map(format_address, answer.moves))


def test_starting_again_cancels_the_reply(opened):
    page = opened(render(PUZZLE, solve=3, quiz=True))
    stop_the_clock(page)
    play(page, solve(PUZZLE, 3).moves[0])
    button(page, "Start again").click()
    page.clock.run_for(5_000)
    assert board(page, "board.moves.length") == 54


def test_a_set_shows_which_are_solved_even_after_a_reload(opened):
    plain = played("0,0 0,1 1,0 1,1")
    figures = [render(game, solve=3, quiz=True, caption="<i>") for game in (plain, PUZZLE)]
    page = opened(sheet(figures), **PHONE)
    expect(page.locator(".ttt-solved b")).to_have_text("0 of 2 solved")
    assert board(page, "board.play('2,0')")
    button(page, "Next puzzle").tap()
    expect(page.locator(".square").last).to_be_in_viewport(ratio=1)
    page.evaluate("sessionStorage.clear()")
    page.reload()
    expect(page.locator(".ttt-solved b")).to_have_text("1 of 2 solved")
    assert page.locator("h2").all_inner_texts() == ["1. <i> \u2713 Solved", "2. <i>"]
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_double_tap_on_next_puzzle_presses_nothing_in_the_next(opened):
    puzzle = render(played("0,0 0,1 1,0 1,1"), solve=3, quiz=True)
    page = opened(sheet([puzzle, puzzle]), **PHONE)
    assert board(page, "board.play('2,0')")
    message, hint = page.locator("#message").last, button(page, "Hint").last
    asked = message.inner_text()
    # What scrolls under the finger depends on the fonts, so both taps are aimed by hand.
    page.evaluate(
        """(buttons) => buttons.forEach((button, index) =>
            button.dispatchEvent(new MouseEvent("click", { bubbles: true, detail: index + 1 })))""",
        [button(page, "Next puzzle").element_handle(), hint.element_handle()],
    )
    assert message.inner_text() == asked
    hint.press("Enter")
    expect(message).not_to_have_text(asked)


def test_a_lesson_on_a_phone_never_moves_its_board_and_stays_done(opened):
    page = opened(load(Path(__file__).parents[2] / "examples" / "lesson.game"), **PHONE)
    stop_the_clock(page)
    heading, square = page.locator("#label"), page.locator(".square")
    where = square.bounding_box()

    def play(cell):
        for _ in range(2):
            place(page, f"Cell {cell}").tap()
        page.clock.run_for(3_000)
        assert square.bounding_box() == where and is_in_view(page, page.locator("#question"))

    play("1,1/2,0")
    expect(heading).to_have_text("Not that move. Try again.")
    assert len(board(page, "board.moves")) == 12
    play("1,1/0,2")
    expect(page.locator("#question")).to_contain_text("Stop O's two in a row.")
    play("2,0/0,2")
    page.reload()
    expect(heading).to_have_text("Done \u2713")
    page.emulate_media(media="print")
    assert page.locator("svg[slot]").is_visible() and not square.is_visible()
    assert page.locator("#frame").inner_text().strip().endswith("gives O nothing in return?")
    page.emulate_media(media="screen")
    button(page, "Start again").tap()
    page.reload()
    expect(heading).to_have_text("Your move, X")
