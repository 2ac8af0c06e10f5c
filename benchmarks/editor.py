"""How long the editor takes from a click to the new picture, in a real page."""

import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser

from generate import read_game, render

from .browser import in_chromium
from .measure import ONE_MOVE, Measurement, compare, ratio

_GENERATE_EDIT = str(Path(sys.executable).with_name("generate-edit"))
_CLICKS = 15
_PAUSE = 1200  # milliseconds between clicks, in which the figure beside the board is drawn
# The move is painted at once, so the clock runs on until the file is saved and the page says so.
_TIME_A_CLICK = """() => new Promise(done => {
    const start = performance.now(), status = document.querySelector("#whose");
    const stop = () => done(performance.now() - start);
    const changes = new MutationObserver(() => {
        if (status.textContent.startsWith("Saved")) requestAnimationFrame(() => setTimeout(stop));
    });
    changes.observe(status, {childList: true});
    const root = document.querySelector("#board").shadowRoot;
    const open = () => root.querySelector('.picker [aria-disabled="false"]');
    while (!open().ariaLabel.startsWith("Cell")) open().click();
    open().click();
})"""


def editor() -> Iterator[Measurement]:
    return in_chromium(_clicks)


def _clicks(browser: Browser) -> Iterator[Measurement]:
    for depth, moves, most in ((2, 10, 0.5), (4, 4000, 1)):
        click = median(_seconds_for_clicks(browser, depth, moves))
        [command] = compare(ONE_MOVE)
        what = f"Editor: click to saved picture at depth {depth}, move {moves:,} / one move"
        yield ratio(what, click, command.seconds, most)


def _seconds_for_clicks(browser: Browser, depth: int, moves: int) -> Iterator[float]:
    with TemporaryDirectory() as folder, browser.new_page() as page:
        render(read_game("", depth=depth, random=moves, seed=1)).save(
            path := Path(folder, "a.game")
        )
        line = [_GENERATE_EDIT, str(path), "--no-browser"]
        settings = os.environ | {"XDG_CONFIG_HOME": folder}
        with subprocess.Popen(line, stdout=subprocess.PIPE, text=True, env=settings) as server:
            try:
                assert server.stdout
                page.goto(server.stdout.readline().strip())
                for _ in range(_CLICKS):
                    page.wait_for_timeout(_PAUSE)
                    yield page.evaluate(_TIME_A_CLICK) / 1000
            finally:
                server.terminate()
