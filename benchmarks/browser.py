"""What figures cost Chromium to show, without a GPU."""

import shutil
import time
from collections.abc import Callable, Iterator
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from generate import read_game, render

from .measure import Row, move, ratio

FLAGS = (
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
)
_WINDOW = 5  # seconds of play to measure
_COUNT_FRAMES = """seconds => new Promise(done => {
    const end = performance.now() + 1000 * seconds;
    let frames = 0;
    const tick = () => {
        frames++;
        if (performance.now() < end) requestAnimationFrame(tick); else done(frames);
    };
    tick();
})"""


def chromium() -> Iterator[Row]:
    if not (path := shutil.which("chromium")):
        print("Chromium is not on the PATH, so what it costs is not measured.")
        return
    deep, shallow = (render(read_game(" ".join(move(depth)))).svg for depth in (8, 4))
    # Both play 20 moves a second, and each is measured near its end, with the most on the board.
    long = render(read_game("", depth=4, random=4500, seed=1))
    short = render(read_game("", depth=4, random=500, seed=1), speed=4.8)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
        paints = _medians(9, lambda svg: _first_paint(browser, svg), deep, shallow)
        yield ratio("Chromium: first paint, depth 8 / depth 4", *paints, 1.5)
        frames = _medians(3, lambda svg: _play(browser, svg, 0)[1], deep, shallow)
        yield ratio("Chromium: CPU a frame, depth 8 / depth 4", *frames, 1.5)
        starts = {f.svg: f.scene.duration - _WINDOW - 5 for f in (long, short)}
        seconds = _medians(3, lambda svg: _play(browser, svg, starts[svg])[0], long.svg, short.svg)
        yield ratio("Chromium: CPU a second, 4,500 moves / 500", *seconds, 2)


def _medians(repeats: int, measure: Callable[[str], float], a: str, b: str) -> tuple[float, float]:
    first, second = zip(*((measure(a), measure(b)) for _ in range(repeats)), strict=True)
    return median(first), median(second)


def _blank(browser: Browser) -> Page:
    return browser.new_page(viewport={"width": 900, "height": 700})


def _first_paint(browser: Browser, svg: str) -> float:
    """From handing over the markup to having the pixels."""
    with _blank(browser) as page:
        start = time.perf_counter()
        page.set_content(svg)
        page.screenshot()
        return time.perf_counter() - start


def _play(browser: Browser, svg: str, start: float) -> tuple[float, float]:
    """The CPU time of all Chromium's processes for a second of play, and for a frame."""
    session = browser.new_browser_cdp_session()

    def cpu() -> dict[int, float]:
        processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
        return {process["id"]: process["cpuTime"] for process in processes}

    with _blank(browser) as page:
        page.set_content(svg)
        page.evaluate("time => document.querySelector('svg').setCurrentTime(time)", start)
        page.wait_for_timeout(1000)
        before = cpu()
        frames: int = page.evaluate(_COUNT_FRAMES, _WINDOW)
        spent = sum(now - before.get(process, 0) for process, now in cpu().items())
    return spent / _WINDOW, spent / frames
