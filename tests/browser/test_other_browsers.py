"""WebKit and Firefox show what Chromium shows.

One page holds every frame: a row for each figure, and a column for each time. So each browser
starts once and takes one picture, and none needs a driver.
"""

import html
import json
import math
import os
import shutil
import signal
import subprocess
from itertools import pairwise
from pathlib import Path

import pytest
from lxml import etree

from generate import Game, read_game, render
from generate.rules import format_address
from tests.browser.blurred import changed_pixels
from tests.pixels import picture
from tests.support import ONE_LEVEL_UP, deep_move, random_game

SIZE = 400
TOO_SHORT = 200  # A frame of this height cannot hold a live board.
LIVE_DEPTHS = (2, 3)
ANIMATIONS = {
    "explained zoom": lambda: render(read_game("1,0 2,1 0,2"), explain=True, size=SIZE),
    "deep zoom": lambda: render(deep_move(12), theme="dark", size=SIZE),
    "flight": lambda: render(deep_move(4), view="flight", size=SIZE),
    "replay": lambda: render(read_game(ONE_LEVEL_UP), view="replay", size=SIZE),
}
FIGURES = ANIMATIONS | {
    "still": lambda: render(read_game("", depth=2, random=45), animate=False, size=SIZE),
}

# A frame taken at another time must differ in at least this many pixels.
CLEARLY_DIFFERENT = 20
# A frame in motion is taken this far from one hold to the next.
PART_WAY = 0.4
TIMEOUT_SECONDS = 120

SYSTEM_PYTHON = "/usr/bin/python3"
WEBKIT_SNAPSHOT = Path(__file__).with_name("webkit_snapshot.py")


def moments(scene):
    """Times by name: two holds, the motion after the first and before the last, a later loop."""
    if not scene.duration:
        return {"still": 0}
    holds = scene.holds
    motions = [
        before.end + (after.start - before.end) * PART_WAY for before, after in pairwise(holds)
    ]
    return {
        "first hold": holds[0].middle,
        "first motion": motions[0],
        "last motion": motions[-1],
        "last hold": holds[-1].middle,
        "second loop": scene.duration + holds[len(holds) // 2].middle,
    }


def paused(svg, time):
    """A page of the figure at one time. Its text is hidden, as each browser sets type its way."""
    style = "body { margin: 0; overflow: hidden } text { display: none !important }"
    seek = "const svg = document.querySelector('body > svg'); svg.pauseAnimations();"
    seek += f" svg.setCurrentTime({time})"
    hidden_copy = f"<div hidden>{svg}</div>" if "clip-path" in svg else ""
    return f'<!doctype html><style>{style}</style><body onload="{seek}">{hidden_copy}{svg}'


PLAY_BY_CLICKING = """
const board = document.querySelector("tictactoe-board"), root = board.shadowRoot;
for (const move of moves) {
  const spots = move.split("/");
  for (let length = 1; length <= spots.length; length++) {
    const name = spots.slice(0, length).join("/");
    const isNamed = (each) => each.getAttribute("aria-label").split(", ")[0].endsWith(` ${name}`);
    [...root.querySelectorAll(".picker button")].find(isNamed)?.click();
  }
}
board.show(0);
board.show(moves.length);
for (const part of root.querySelectorAll("#frame > :not(.board), .close-ups")) part.hidden = true;
root.querySelector(".square").style.cssText = "position: fixed; inset: 9px 0 0; max-width: none";
const edge = String(board.moves) === String(moves) ? "red" : "white";
document.documentElement.style.cssText = `overflow: hidden; border-top: 9px solid ${edge}`;
"""


CHECK_THE_BUTTONS_PLACE = """
const root = document.querySelector("tictactoe-board").shadowRoot;
const box = (selector) => root.querySelector(selector).getBoundingClientRect();
const edge = box(".square").bottom <= box("#buttons").top ? "red" : "white";
document.documentElement.style.borderTop = `9px solid ${edge}`;
"""


def empty_board_that_runs(script, depth):
    """The picture is taken after the load event. WebKit may run a module script later than that."""
    page = render(Game(depth)).to_bytes("html").decode()
    return f'{page}<script>addEventListener("load", () => {{ {script} }})</script>'


def played_by_clicking(game):
    """An empty board's page that plays the game. If that goes well, its top edge is red."""
    moves = json.dumps([format_address(cell) for cell in game.moves])
    return empty_board_that_runs(f"const moves = {moves};{PLAY_BY_CLICKING}", game.depth)


class Sheet:
    """The page of all the frames, and where each one is on it."""

    def __init__(self, folder):
        self.boxes, self.frames = {}, []
        self.width = self.height = 0
        for name, make in FIGURES.items():
            figure = make()
            width, height = map(math.ceil, pixel_size(figure.svg))
            for column, (moment, time) in enumerate(moments(figure.scene).items()):
                self.add((name, moment), paused(figure.svg, time), column * width, width, height)
            self.height += height
        for column, depth in enumerate(LIVE_DEPTHS):
            page = played_by_clicking(random_game(depth, 200))
            self.add(("live", depth), page, column * SIZE, SIZE, SIZE)
        self.height += SIZE
        for column, depth in enumerate(LIVE_DEPTHS):
            page = empty_board_that_runs(CHECK_THE_BUTTONS_PLACE, depth)
            self.add(("short frame", depth), page, column * SIZE, SIZE, TOO_SHORT)
        self.height += TOO_SHORT
        page = folder / "sheet.html"
        page.write_text(f'<!doctype html><html style="overflow: hidden">{"".join(self.frames)}')
        self.folder, self.url = folder, page.as_uri()

    def add(self, key, page, left, width, height):
        """Each frame has a document of its own, because copies of a figure have the same ids."""
        top = self.height
        self.boxes[key] = (left, top, left + width, top + height)
        self.width = max(self.width, left + width)
        self.frames.append(
            f'<iframe style="position: absolute; border: 0; left: {left}px; top: {top}px"'
            f' width="{width}" height="{height}" srcdoc="{html.escape(page)}"></iframe>'
        )

    def cut(self, path):
        """Each frame of a browser's picture, by its figure and its moment."""
        whole = picture(path.read_bytes())
        assert whole.size == (self.width, self.height)
        return {key: whole.crop(box) for key, box in self.boxes.items()}


def pixel_size(svg):
    root = etree.fromstring(svg)
    return float(root.get("width")), float(root.get("height"))


def run(*line):
    """Run a browser to its end. If it hangs, its helper processes are ended with it."""
    with subprocess.Popen(
        list(map(str, line)),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    ) as process:
        try:
            printed, _ = process.communicate(timeout=TIMEOUT_SECONDS)
        except BaseException:
            os.killpg(process.pid, signal.SIGKILL)
            raise
    assert process.returncode == 0, printed


def has_webkit():
    if not (shutil.which("xvfb-run") and shutil.which(SYSTEM_PYTHON)):
        return False
    probe = "import gi; gi.require_version('WebKit2', '4.1'); gi.require_foreign('cairo')"
    return subprocess.run([SYSTEM_PYTHON, "-c", probe], capture_output=True).returncode == 0


def photograph_in_webkit(sheet, path):
    if not has_webkit():
        pytest.skip(
            "WebKitGTK is not installed. On Debian it takes"
            " gir1.2-webkit2-4.1 python3-gi python3-gi-cairo xvfb xauth"
        )
    run(
        *(
            "xvfb-run",
            "--auto-servernum",
            f"--server-args=-screen 0 {sheet.width}x{sheet.height}x24",
        ),
        *("env", "GDK_BACKEND=x11", "GDK_SCALE=1"),
        *(SYSTEM_PYTHON, WEBKIT_SNAPSHOT, sheet.url, path, sheet.width, sheet.height),
    )


def photograph_in_firefox(sheet, path):
    firefox = shutil.which("firefox-esr") or shutil.which("firefox")
    if not firefox:
        pytest.skip("Firefox is not on the PATH")
    profile = sheet.folder / "firefox-profile"
    profile.mkdir()
    # Otherwise a desktop that has animations turned off would ask for reduced motion.
    (profile / "user.js").write_text('user_pref("ui.prefersReducedMotion", 0);\n')
    run(
        *(firefox, "--headless", "--offline", "--no-remote", "--profile", profile),
        *("--window-size", f"{sheet.width},{sheet.height}", "--screenshot", path, sheet.url),
    )


OTHER_BROWSERS = {"WebKit": photograph_in_webkit, "Firefox": photograph_in_firefox}


@pytest.fixture(scope="module")
def sheet(tmp_path_factory):
    return Sheet(tmp_path_factory.mktemp("browsers"))


@pytest.fixture(scope="module")
def in_chromium(browser, sheet):
    path = sheet.folder / "Chromium.png"
    with browser.new_page(viewport={"width": sheet.width, "height": sheet.height}) as page:
        page.goto(sheet.url)
        page.screenshot(path=path)
    return sheet.cut(path)


@pytest.fixture(scope="module", params=OTHER_BROWSERS)
def in_other(request, sheet):
    path = sheet.folder / f"{request.param}.png"
    OTHER_BROWSERS[request.param](sheet, path)
    return sheet.cut(path)


@pytest.mark.parametrize("name", [*FIGURES, "live"])
def test_each_frame_is_what_chromium_shows(in_other, in_chromium, sheet, name):
    counts = {
        moment: changed_pixels(frame, in_other[figure, moment])
        for (figure, moment), frame in in_chromium.items()
        if figure == name
    }
    assert set(counts.values()) == {0}, f"{counts}; the pictures are in {sheet.folder}"


@pytest.mark.parametrize("name", ANIMATIONS)
def test_a_frame_from_another_time_would_be_noticed(in_other, in_chromium, name):
    for one, other in [
        ("first hold", "last hold"),
        ("first hold", "first motion"),
        ("last motion", "last hold"),
    ]:
        count = changed_pixels(in_chromium[name, one], in_other[name, other])
        assert count >= CLEARLY_DIFFERENT, (one, other)


@pytest.mark.parametrize("depth", LIVE_DEPTHS)
def test_a_game_can_be_played_on_the_live_board(in_other, depth):
    assert in_other["live", depth].getpixel((SIZE // 2, 2)) == (255, 0, 0)


@pytest.mark.parametrize("depth", LIVE_DEPTHS)
def test_in_a_frame_that_is_too_short_the_buttons_stay_below_the_board(in_other, depth):
    assert in_other["short frame", depth].getpixel((SIZE // 2, 2)) == (255, 0, 0)
