"""The example article keeps its promises: it is light, steady, quiet, true, and fit to print."""

import gzip
import re
import shutil
from pathlib import Path
from urllib.parse import urlparse

import pypdfium2
import pytest
from playwright.sync_api import expect

from generate import load
from tests.browser.boards import PHONE, place
from tests.hosts.sites import run, served
from tests.support import ROOT

pytestmark = [pytest.mark.thorough, pytest.mark.usefixtures("in_a_project")]

ARTICLE = ROOT / "examples" / "article"
MOST_BYTES = 180_000


@pytest.fixture
def site():
    run(f"mkdocs build --strict -f {ARTICLE}/mkdocs.yml -d {Path.cwd()}/site")
    with served("site") as url:
        yield url


def test_it_is_light_idle_and_can_be_played_on_a_phone(browser, site):
    with browser.new_page(**PHONE) as page:
        paths, problems = set(), []
        page.on("request", lambda sent: paths.add(urlparse(sent.url).path[1:] or "index.html"))
        page.on("pageerror", problems.append)
        page.goto(site, wait_until="networkidle")
        files = [Path("site", each) for each in paths]
        assert sum(len(gzip.compress(each.read_bytes())) for each in files) <= MOST_BYTES
        assert page.evaluate("document.documentElement.scrollWidth") == 360

        playing = """() => [...document.querySelectorAll("svg[id]")]
            .filter((each) => each.querySelector("animateTransform") && !each.animationsPaused())
            .length"""
        page.locator(".ttt-usual-size > svg").first.scroll_into_view_if_needed()
        page.wait_for_function(f"({playing})() === 1")
        page.locator("#beat-the-computer").evaluate("heading => heading.scrollIntoView()")
        page.wait_for_function(f"({playing})() === 0")

        lesson = page.locator("tictactoe-board").nth(1)
        height = page.evaluate("document.body.scrollHeight")
        for _ in range(2):
            place(lesson, "Cell 1,1/2,0").tap()
        expect(lesson.locator(".closed-X")).to_have_count(1)
        assert page.evaluate("document.body.scrollHeight") == height and problems == []


def test_nothing_is_pushed_down_once_it_has_been_read(browser, site):
    index = Path("site/index.html")
    marker = "<p class=place style=margin:0></p><script>noteThePlace()</script>"
    noting = """<script>
        const topOf = (each) => Math.round(each.getBoundingClientRect().top + scrollY);
        const places = () => [...document.querySelectorAll(".place")].map(topOf);
        const tops = [], noteThePlace = () => tops.push(places().at(-1));
    </script>"""
    text = re.sub('<h2 id="(?!answers)', lambda found: marker + found[0], index.read_text())
    index.write_text(text.replace("</head>", f"{noting}</head>"))
    with browser.new_page(**PHONE) as page:
        page.goto(site, wait_until="networkidle")
        as_read, at_last = page.evaluate("[tops, places()]")
    assert len(as_read) == 11 and as_read == at_last


def test_what_it_says_of_its_games_is_true():
    game = load(ARTICLE / "pages/lost.game", moves=33).game
    mistake, reply = game.turns[-2:]
    assert (mistake.player, mistake.cell[-1], mistake.region) == ("O", (0, 0), ())
    assert reply.cell[0] == (0, 2) and game.boards[(1, 2),] == game.boards[(2, 2),] == "X"
    better = load(ARTICLE / "pages/lost.game", line="32a").game.turns[31:]
    assert better[0].region and better[1].settled[0].result == "X"
    assert load(ARTICLE / "pages/lost.game").game.result == "X"

    heat = re.findall(r"heat: (\S+)=(\d+)%", (ARTICLE / "pages/first-moves.game").read_text())
    chances = {cell: int(number) for cell, number in heat}
    assert chances.pop("1,1/1,1") > max(chances.values())
    worst = {cell for cell, number in chances.items() if number == min(chances.values())}
    assert worst == {f"{side}/1,1" for side in ("1,0", "0,1", "2,1", "1,2")}

    puzzles = [load(path) for path in sorted(ARTICLE.glob("pages/puzzles/*.game"))]
    tasks = [re.search(r"X to play and win in (\d)", each.alt_text)[1] for each in puzzles]
    assert tasks == ["1", "2", "3"]


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not on the PATH")
def test_pandoc_makes_a_pdf_of_it_without_a_warning():
    shutil.copytree(ARTICLE / "pages", "pages")
    run("pandoc index.md --filter generate-pandoc -M tictactoe-strict -o article.pdf", cwd="pages")
    pages = pypdfium2.PdfDocument("pages/article.pdf")
    text = "".join(page.get_textpage().get_text_range() for page in pages)
    assert text.count("X to play and win in") == 6 and text.count("Answer:") == 2
