"""How soon a page's review of a lost game shows its first moment, and whether that is true."""

import json
import subprocess
from collections.abc import Iterator, Sequence
from itertools import count, islice
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser

from generate import Game, analysis, read_game, render
from generate.analysis.hindsight import loss
from generate.pages.study_data import digits, start_data
from generate.rules import Player, opponent_of

from .browser import in_chromium
from .measure import Measurement
from .opponent import games_between

_Lost = tuple[Game, Player]

_GAMES, _LEAST_AGREED = 50, 45
_LEAST_COST = 0.08
_TIMED_GAMES = 3
_LONGEST_WAITS = {2: 3, 3: 10, 4: None}  # in seconds, by depth
_FINDINGS = Path(__file__).parents[1] / "tests" / "web" / "findings.js"
# A timer that asks to run at once waits as long as anything else holds the page up.
_REVIEW_AND_WAIT = """() => new Promise(done => {
    const parts = document.querySelector("tictactoe-board").shadowRoot;
    const began = performance.now();
    let [last, longest] = [began, 0];
    const watch = () => {
        const now = performance.now();
        [last, longest] = [now, Math.max(longest, now - last)];
        if (parts.getElementById("label").textContent === "Review") setTimeout(watch);
        else done([(now - began) / 1000, longest]);
    };
    [...parts.querySelectorAll("button")].find(each => each.textContent === "Review").click();
    setTimeout(watch);
})"""
_LOADING_MS = 1_000


def page_review() -> Iterator[Measurement]:
    games = _lost_by_a_beginner(2, _GAMES)
    agreed = sum(map(_python_agrees, games, _findings(games)))
    what = "Games in which `review` agrees that the page's worst moment cost 8 points"
    note = f"of {_GAMES} that a beginner lost to medium at depth 2"
    yield Measurement(what, agreed, "games", None, note, _LEAST_AGREED)
    yield from in_chromium(_waits)


def _lost_by_a_beginner(depth: int, number: int) -> list[_Lost]:
    games = games_between("a beginner", "medium", depth)
    lost = ((game, side) for game, side in games if game.result == opponent_of(side))
    return list(islice(lost, number))


def _lost_at_random(depth: int) -> _Lost:
    """Return a random game, which is as long as games get, and its loser."""
    games = (read_game("", depth=depth, random="all", seed=seed) for seed in count())
    game = next(each for each in games if each.result != "draw")
    return game, "X" if game.result == "O" else "O"


def _findings(games: Sequence[_Lost]) -> list[dict[str, Any]]:
    """Return what the page finds in each game, and the link to that game, from Node.js."""
    questions = (
        {"start": start_data(game.start), "moves": list(map(digits, game.moves)), "player": side}
        for game, side in games
    )
    text = "\n".join(map(json.dumps, questions))
    answers = subprocess.check_output(["node", _FINDINGS], input=text, text=True)
    return list(map(json.loads, answers.splitlines()))


def _python_agrees(lost: _Lost, findings: dict[str, Any]) -> bool:
    """Return whether the page found a moment, and Python's review says that it was a costly one."""
    if not findings["moments"]:
        return False
    game, side = lost
    move = analysis.review(game).root.end.back_to(findings["moments"][0]["number"])
    assert move.parent and move.parent.value is not None and move.value is not None
    return loss(side, move.parent.value, move.value) >= _LEAST_COST


def _waits(browser: Browser) -> Iterator[Measurement]:
    held_up = 0.0
    for depth, limit in _LONGEST_WAITS.items():
        games = _lost_by_a_beginner(depth, _TIMED_GAMES) if limit else [_lost_at_random(depth)]
        html = render(Game(depth), opponent="medium").to_bytes("html").decode()
        times = [_review(browser, html, each["link"]) for each in _findings(games)]
        wait, longest = map(max, zip(*times, strict=True))
        held_up = max(held_up, longest)
        yield Measurement(
            f"The wait for a review's first moment at depth {depth}", wait, "s", limit
        )
    yield Measurement("The longest that a review holds the page up", held_up, "ms", 50)


def _review(browser: Browser, html: str, link: str) -> tuple[float, float]:
    """Return the seconds until a review shows its first moment, and its longest hold-up in ms."""
    with browser.new_page(viewport={"width": 360, "height": 640}) as page:
        page.set_content(html)
        page.evaluate("link => { location.hash = link; }", link)
        page.wait_for_timeout(_LOADING_MS)
        wait, held_up = page.evaluate(_REVIEW_AND_WAIT)
    return wait, held_up
