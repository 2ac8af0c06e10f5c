"""axe-core finds nothing wrong with any kind of page."""

from pathlib import Path

import pytest

from generate import Game, loads, render, sheet
from tests.browser.boards import CALM, PHONE, board, button
from tests.support import random_game

pytestmark = pytest.mark.slow

AXE = Path(__file__).parent / "node_modules" / "axe-core" / "axe.min.js"
# The rule for the size of targets, from WCAG 2.2, is off unless it is asked for.
FINDINGS = """async () => {
    const { violations } = await axe.run({ rules: { "target-size": { enabled: true } } });
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}"""
REVIEWED = """depth: 1
graph: yes
{[eval draw]} 1,1 {[eval draw]} 1,0?? {Too far out. [eval X] [%review ??]} (2. 0,0) 1,2 {[eval X]}
"""


@pytest.fixture
def findings():
    if not AXE.exists():
        pytest.skip("axe-core is not installed; run make test-tools")

    def of(page):
        page.evaluate(AXE.read_text())
        return page.evaluate(FINDINGS)

    return of


def test_a_reviewed_game_and_its_menu(opened, findings):
    page = opened(loads(REVIEWED), "#move-2", **CALM)
    assert findings(page) == []
    button(page, "More").click()
    assert findings(page) == []


@pytest.mark.parametrize(("depth", "theme"), [(2, "light"), (3, "dark")])
def test_a_game_on_a_phone(opened, findings, depth, theme):
    page = opened(render(Game(depth), theme=theme), **PHONE, **CALM)
    assert board(page, "board.play(given[0])", "/".join(["1,1"] * depth))
    assert findings(page) == []


def test_a_set_of_puzzles(opened, findings):
    puzzle = render(random_game(2, 54, seed=49), solve=3, quiz=True)
    assert findings(opened(sheet([puzzle] * 2), **PHONE, **CALM)) == []


def test_a_lesson(opened, findings):
    lesson = loads("depth: 1\nlesson: yes\n{Take the middle.} 1,1 {Good.}")
    assert findings(opened(lesson, **PHONE, **CALM)) == []


def test_the_review_of_a_game_against_the_page(opened, findings):
    page = opened(render(Game(1)), **PHONE, **CALM)
    moves = "0,0", "1,1", "1,0", "0,2", "2,2"
    board(page, "(given.forEach(move => board.play(move)), board.opponent = 'easy')", *moves)
    button(page, "Review").tap()
    button(page, "Show the answer").wait_for()
    assert findings(page) == []
