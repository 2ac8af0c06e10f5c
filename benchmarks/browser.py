"""What figures cost Chromium to show, without a GPU."""

import shutil
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from typing import NamedTuple

from playwright.sync_api import Browser, Page, sync_playwright

from generate import read_game, render

from .measure import GENERATE, Measurement, in_turn, median_ratio, move, ratio
from .release import first_release

FLAGS = (
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
)
_SAMPLE = 1  # second of play
_LOOP = 6  # seconds that a zoom at depth 3 lasts
_SAMPLES = 8  # of each figure whose loop is too long to play whole
_LOADING_MS = 1_000
# A seek repaints the whole figure, which must be over before the measuring starts.
_SEEK = """time => new Promise(done => {
    document.querySelector("svg").setCurrentTime(time);
    requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(done, 200)));
})"""
_PAUSE = "() => document.querySelector('svg').pauseAnimations()"
_PLAY_AND_COUNT_FRAMES = """seconds => new Promise(done => {
    const svg = document.querySelector("svg"), end = performance.now() + 1000 * seconds;
    let frames = 0;
    const tick = () => {
        frames++;
        if (performance.now() < end) return requestAnimationFrame(tick);
        svg.pauseAnimations();
        done(frames);
    };
    svg.unpauseAnimations();
    tick();
})"""

_Sampled = tuple[str, Sequence[float]]
"""An SVG, and the times in its loop at which its samples start."""


class _Cost(NamedTuple):
    """The CPU time of all Chromium's processes."""

    per_second: float
    per_frame: float


def in_chromium(rows: Callable[[Browser], Iterator[Measurement]]) -> Iterator[Measurement]:
    if not (path := shutil.which("chromium")):
        print("Chromium is not on the PATH, so what it costs is not measured.")
        return
    with sync_playwright() as playwright:
        yield from rows(playwright.chromium.launch(executable_path=path, args=FLAGS))


def chromium() -> Iterator[Measurement]:
    """Measure how the cost grows with depth and length."""
    return in_chromium(_growth)


def releases() -> Iterator[Measurement]:
    """Measure what figures cost, against the same ones from the first release."""
    return in_chromium(_against_the_first_release)


def _against_the_first_release(browser: Browser) -> Iterator[Measurement]:
    # A zoom is measured over its whole loop, and a replay from the middle of its game.
    # Each has its arguments, the time at which it starts, its limit and its rounds. A zoom costs
    # so little that one round's ratio is mostly noise.
    figures = {
        "depth-3 zoom": (move(3), 1, 1.55, 9),
        "depth-3 replay": (["-d3", "--random=all"], 61, 2, 3),
    }

    def per_second(svg: str, start: float) -> float:
        [cost] = _costs(browser, (svg, [start]), seconds=_LOOP)
        return cost.per_second

    with first_release() as drawn_then:
        for name, (arguments, start, most, rounds) in figures.items():
            svgs = subprocess.check_output([GENERATE, *arguments], text=True), drawn_then(arguments)
            measures = (partial(per_second, svg, start) for svg in svgs)
            now, then = in_turn(*measures, rounds=rounds)
            yield median_ratio(f"Chromium: CPU a second, {name} / first release's", now, then, most)


def _growth(browser: Browser) -> Iterator[Measurement]:
    zooms = [render(read_game(" ".join(move(depth)))).svg for depth in (8, 4)]
    slow, quick = in_turn(*(partial(_first_paint, browser, svg) for svg in zooms), rounds=11)
    yield median_ratio("Chromium: first paint, depth 8 / depth 4", slow, quick, 1.7)
    deep, shallow = _costs(browser, *((svg, range(1, 6)) for svg in zooms))
    yield ratio("Chromium: CPU a frame, depth 8 / depth 4", deep.per_frame, shallow.per_frame, 1.55)

    flights = [render(read_game(" ".join(move(depth))), view="flight") for depth in (30, 8)]
    deep, shallow = _costs(browser, *((each.svg, _spread(each.scene.duration)) for each in flights))
    what = "Chromium: CPU a second, flight at depth 30 / depth 8"
    yield ratio(what, deep.per_second, shallow.per_second, 1.6)

    replays = [  # Both play 20 moves a second.
        render(read_game("", depth=4, random=4500, seed=1)),
        render(read_game("", depth=4, random=500, seed=1), speed=4.8),
    ]
    long, short = _costs(browser, *((r.svg, _spread(r.scene.holds[-1].start)) for r in replays))
    what = "Chromium: CPU a second, 4,500 moves / 500"
    yield ratio(what, long.per_second, short.per_second, 2.45)


def _spread(seconds: float) -> list[float]:
    """Return the starts of samples that lie in the middles of equal parts of so many seconds."""
    return [seconds * (part + 0.5) / _SAMPLES - _SAMPLE / 2 for part in range(_SAMPLES)]


def _blank(browser: Browser) -> Page:
    return browser.new_page(viewport={"width": 900, "height": 1000})


def _first_paint(browser: Browser, svg: str) -> float:
    """Return the seconds from handing over the markup to having the pixels."""
    with _blank(browser) as page:
        start = time.perf_counter()
        page.set_content(svg)
        page.screenshot()
        return time.perf_counter() - start


def cpu_meter(browser: Browser) -> Callable[[], float]:
    """Return a function that gives the CPU seconds used by all of Chromium since this call."""
    session = browser.new_browser_cdp_session()

    def cpu() -> dict[int, float]:
        processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
        return {process["id"]: process["cpuTime"] for process in processes}

    before = cpu()
    return lambda: sum(now - before.get(process, 0) for process, now in cpu().items())


def _costs(browser: Browser, *figures: _Sampled, seconds: float = _SAMPLE) -> list[_Cost]:
    """Return each figure's cost. Samples of so many ``seconds`` play in turn, to share noise."""
    spent, frames = [0.0] * len(figures), [0] * len(figures)
    with ExitStack() as stack:
        pages = [stack.enter_context(_blank(browser)) for _ in figures]
        for page, (svg, _) in zip(pages, figures, strict=True):
            page.set_content(svg)
            page.evaluate(_PAUSE)
        pages[0].wait_for_timeout(_LOADING_MS)
        for starts in zip(*(starts for _, starts in figures), strict=True):
            for index, (page, start) in enumerate(zip(pages, starts, strict=True)):
                page.evaluate(_SEEK, start)
                spent_since = cpu_meter(browser)
                frames[index] += page.evaluate(_PLAY_AND_COUNT_FRAMES, seconds)
                spent[index] += spent_since()
    played = seconds * len(figures[0][1])
    return [_Cost(cpu / played, cpu / count) for cpu, count in zip(spent, frames, strict=True)]
