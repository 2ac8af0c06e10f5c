"""What a page's live board costs: its script, a tap, and standing still."""

import gzip
from collections.abc import Iterator
from functools import partial

from playwright.sync_api import Browser, Page

from generate import read_game, render
from generate.web import bundle

from .browser import cpu_meter, in_chromium
from .measure import Measurement, in_turn, median_ratio

_TAPS = 15
_MOTION_MS = 800  # for the last tap's mark and zoom to come to rest
_REST_SECONDS = 3
# The clock starts in the frame that takes the tap, and stops when that frame has been painted.
_TAP_AND_PAINT = """() => new Promise(done => requestAnimationFrame(() => {
    const board = document.querySelector("tictactoe-board"), before = board.moves.length;
    const start = performance.now(), painted = new MessageChannel();
    const open = () => board.shadowRoot.querySelector('.picker [aria-disabled="false"]');
    while (!open().ariaLabel.startsWith("Cell")) open().click();
    open().click();
    painted.port1.onmessage = () => {
        const seconds = (performance.now() - start) / 1000;
        done(board.moves.length === before + 1 ? seconds : null);
    };
    painted.port2.postMessage(0);
}))"""


def live_board() -> Iterator[Measurement]:
    script = gzip.compress(bundle.script("player/main.js").encode())
    yield Measurement("A page's script, gzipped", len(script), "bytes", 45_000)
    yield from in_chromium(_rows)


def _rows(browser: Browser) -> Iterator[Measurement]:
    with _trying(browser, 4, 4_000) as page:
        with _trying(browser, 2, 10) as small:
            deep, shallow = in_turn(partial(_tap, page), partial(_tap, small), rounds=_TAPS)
        what = "A tap's paint, move 4,000 of depth 4 / move 10 of depth 2"
        yield median_ratio(what, deep, shallow, 2.55)
        session = page.context.new_cdp_session(page)
        session.send("Performance.enable")

        def busy() -> float:
            metrics = session.send("Performance.getMetrics")["metrics"]
            return float(next(each["value"] for each in metrics if each["name"] == "TaskDuration"))

        page.wait_for_timeout(4_000)
        session.send("HeapProfiler.collectGarbage")  # or else it would fall in the measured time
        before, spent = busy(), cpu_meter(browser)
        page.wait_for_timeout(1_000 * _REST_SECONDS)
        whole = f"all of Chromium: {spent() * 1e3 / _REST_SECONDS:.0f} ms"
        at_rest = (busy() - before) * 1e3 / _REST_SECONDS
        yield Measurement(
            "The page's CPU a second, with that board at rest", at_rest, "ms", 1, whole
        )


def _trying(browser: Browser, depth: int, moves: int) -> Page:
    page = browser.new_page(viewport={"width": 360, "height": 640}, has_touch=True)
    figure = render(read_game("", depth=depth, random=moves, seed=1))
    page.set_content(figure.to_bytes("html").decode())
    page.keyboard.press("End")
    page.get_by_role("button", name="Try a move").press("Enter")
    return page


def _tap(page: Page) -> float:
    """Return the seconds from a tap on an open cell until its move has been painted."""
    page.wait_for_timeout(_MOTION_MS)
    return float(page.evaluate(_TAP_AND_PAINT))
