"""The example article keeps its promises: it is light, steady, quiet, true, and fit to print."""

import gzip
import re
import shutil
from pathlib import Path
from statistics import fmean
from urllib.parse import urlparse

import pypdfium2
import pytest
from playwright.sync_api import expect

from generate import analysis, load
from generate.rules import format_address
from tests.browser.boards import PHONE, place, stop_the_clock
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
            place(lesson, "Cell 1,1/2,1").tap()
        expect(lesson.locator("#question")).to_contain_text("Win the game.")
        assert page.evaluate("document.body.scrollHeight") == height and problems == []


def test_each_lesson_can_be_done_and_dark_mode_is_followed(browser, site):
    names = re.findall(r"file: (lessons/.*)", (ARTICLE / "pages/index.md").read_text())
    with browser.new_page(color_scheme="dark", **PHONE) as page:
        page.goto(site)
        expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "slate")
        stop_the_clock(page)
        lessons = page.locator("tictactoe-board:has(#question)").all()
        assert len(lessons) == 5
        for name, lesson in zip(names, lessons, strict=True):
            moves = load(ARTICLE / "pages" / name, lesson=False).game.moves
            for move in moves[lesson.evaluate("board => board.moves.length") :: 2]:
                assert lesson.evaluate("(board, move) => board.play(move)", format_address(move))
                page.clock.run_for(1_000)
            expect(lesson.locator("#label")).to_have_text("Right! Done \u2713")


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
    assert len(as_read) == 12 and as_read == at_last


def test_what_it_says_of_its_games_is_true():
    ending = load(ARTICLE / "pages/ending.game").game
    groups = {board[0]: result for board, result in ending.boards.items() if len(board) == 1}
    assert ending.to_move == "X" and groups[1, 0] == "X" and not {(1, 1), (1, 2)} & set(groups)
    assert groups[0, 0] == groups[2, 2] == "O"
    played_on = list(analysis.play(ending, 10, effort=500))
    assert {game.result for game in played_on} == {"X"}
    assert 8 <= fmean(game.move_count - ending.move_count for game in played_on) / 2 <= 12
    assert analysis.stats(ending.position, 20).count_of("O") > 2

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
