"""Pandoc, and Quarto, which is built on it."""

import re
import shutil
import zipfile
from pathlib import Path
from textwrap import indent

import pypdfium2
import pytest
from playwright.sync_api import expect

from tests.browser.boards import PHONE
from tests.hosts.sites import (
    BAD,
    BLOCK,
    DARK_LINES,
    DOUBTFUL,
    LIGHT_LINES,
    PAGE,
    PANELS,
    expect_lines,
    looked_at,
    run,
    write,
)
from tests.support import ROOT

pytestmark = [pytest.mark.thorough, pytest.mark.usefixtures("in_a_project")]

NEEDS_LATEX = pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not on the PATH")
PANDOC = "pandoc index.md --filter generate-pandoc"
CAPTIONED = '```{#fig-a .tictactoe caption="Mine <b>" width=30%}\n1,1/0,0\n```\n'


def test_pandoc(browser):
    write("docs/index.md", f"---\ntitle: Page\nlang: es\n---\n{PAGE}")
    run(f"{PANDOC} -s -o page.html", cwd="docs")
    with looked_at(browser, "docs/page.html") as page:
        expect(page.get_by_role("button", name="Empezar de nuevo").first).to_be_visible()
    run(f"{PANDOC} -o page.docx", cwd="docs")
    names = zipfile.ZipFile("docs/page.docx").namelist()
    assert {Path(name).suffix for name in names if "media" in name} == {".png"}

    write("docs/index.md", BAD)
    assert re.search(r"block 1 \('1,1/0,0.*line 2: move 2", run(PANDOC, cwd="docs", fails=True))
    write("docs/index.md", DOUBTFUL)
    assert "[WARNING] tictactoe block 1" in run(PANDOC, cwd="docs")
    run(f"{PANDOC} -M tictactoe-strict", cwd="docs", fails=True)


@NEEDS_LATEX
def test_pandocs_pdf_has_vector_stills():
    write("docs/index.md", PAGE)
    run("pandoc index.md --filter generate-pandoc -o page.pdf", cwd="docs")
    pages = pypdfium2.PdfDocument("docs/page.pdf")
    assert "".join(page.get_textpage().get_text_range() for page in pages).count("X to play") == 4


def test_a_blocks_attributes_are_used_or_warned_of(page):
    write("index.md", CAPTIONED + "\n```{.tictactoe explain=yes}\ncaption: Its own\n1,1\n```\n")
    assert "the attribute 'explain=yes' is not used" in run(f"{PANDOC} -o page.html")
    page.set_content(f'<body style="width: 500px">{Path("page.html").read_text()}')
    assert page.locator("figcaption").all_text_contents() == ["Mine <b>", "Its own"]
    assert page.locator("#fig-a svg").bounding_box()["width"] <= 150
    assert page.locator("svg text", has_text="Its own").count() == 0


@NEEDS_LATEX
def test_in_latex_a_caption_is_numbered_and_panels_fit_the_pages():
    write("index.md", f"{CAPTIONED}\n# A heading\n\n{PANELS}")
    run(f"{PANDOC} -o page.pdf")
    pages = list(pypdfium2.PdfDocument("page.pdf"))
    text = "".join(page.get_textpage().get_text_range() for page in pages)
    assert "Figure 1: Mine <b>" in text and len(re.findall(r"Move \d", text)) == 7
    panels = [each.get_bounds() for page in pages for each in page.get_objects(max_depth=0)]
    assert min(bottom for _, bottom, _, _ in panels) > 72  # Nothing runs into the margin.


def test_slides_have_their_pictures_or_a_warning():
    write("index.md", f"# One\n\n{CAPTIONED}\n# Two\n\n- An item\n\n{indent(BLOCK, '    ')}")
    said = run(f"{PANDOC} -o slides.pptx")
    assert "block 2" in said and "block 1" not in said
    assert sum("media" in name for name in zipfile.ZipFile("slides.pptx").namelist()) == 1


def test_powerpoint_keeps_the_description_for_screen_readers_off_the_slide():
    write("index.md", "# One\n\n```tictactoe\n1,1/0,0\n```\n")
    run(f"{PANDOC} -o slides.pptx")
    slide = zipfile.ZipFile("slides.pptx").read("ppt/slides/slide1.xml").decode()
    assert re.findall("<a:t>(.*?)</a:t>", slide) == ["One"]
    assert 'descr="Ultimate tic-tac-toe, after 1 move' in slide


def test_a_block_that_pandoc_reads_as_something_else_is_noticed():
    write("index.md", '```tictactoe title="x"\n1,1\n```\n\n::: tictactoe\n1,1\n:::\n')
    assert run(f"{PANDOC} -M tictactoe-strict", fails=True).count("is not drawn") == 2


def test_markdown_says_where_its_links_lead():
    write("index.md", BLOCK)
    assert "links to tictactoe-images/" in run(f"{PANDOC} -M tictactoe-strict -t gfm -o out.md")
    [link] = re.findall(r"\]\((.*)\)", Path("out.md").read_text())
    assert Path(link).read_text().startswith("<svg")


def test_a_caption_takes_no_width_from_a_figure_and_stands_under_its_middle(opened):
    blocks = "```tictactoe\n1,1\n```\n\n```tictactoe\ncaption: Mine\n1,1\n```\n"
    write("index.md", f"---\ntitle: Page\n---\n{blocks}")
    page = opened(run(f"{PANDOC} -s"), **PHONE)
    plain, captioned = (each.bounding_box() for each in page.locator(".ttt-figure > svg").all())
    assert captioned["width"] == plain["width"]
    expect(page.locator("figcaption")).to_have_css("text-align", "center")


@pytest.mark.parametrize(("theme", "lines"), [("", DARK_LINES), ("-V theme=white", LIGHT_LINES)])
def test_figures_are_dark_on_pandocs_usual_black_slides(page, theme, lines):
    write("index.md", BLOCK)
    run(f"{PANDOC} -s -t revealjs -V revealjs-url=absent {theme} -o slides.html")
    page.goto(Path("slides.html").absolute().as_uri())
    expect(page.locator(".ttt-grid path").first).to_have_css("stroke", lines)


@pytest.fixture
def filters():
    """Save the manual's filter for Quarto, and give the front matter that names it."""
    manual = (ROOT / "docs/publishing.md").read_text()
    write("docs/tictactoe.lua", re.search(r"(?s)```lua\n(.*?)```", manual)[1])
    return re.search(r"(?s)```yaml\n(filters:.*?)```", manual)[1]


@pytest.mark.more_hosts
def test_quartos_slides_are_dark_and_have_room_for_each_puzzle_of_a_set(browser, filters):
    for number, moves in enumerate(["0,0 0,1 1,0 1,1", "0,0 1,0 0,1 1,1", "0,0 1,0 1,1 0,1"]):
        write(f"docs/puzzles/{number}.game", f"depth: 1\npuzzle: 1\n{moves}")
    puzzles = "```tictactoe\nfile: puzzles/*.game\nformat: html\n```\n"
    slides = f"## One\n\n{puzzles}\n## Two\n\n{puzzles}\n## Three\n\n{BLOCK}"
    write("docs/slides.qmd", f"---\n{filters}format: {{revealjs: {{theme: dark}}}}\n---\n{slides}")
    run("quarto render slides.qmd", cwd="docs")
    with browser.new_page(viewport={"width": 1920, "height": 1080}) as page:
        page.goto(Path("docs/slides.html").absolute().as_uri() + "#/two")
        expect(page.locator("#three .ttt-grid path").first).to_have_css("stroke", DARK_LINES)
        for index in (2, 0, 1):
            page.locator("#two .ttt-solved a").nth(index).click()
            expect(page.locator("#two #frame").nth(index)).to_be_in_viewport(ratio=0.99)
        assert page.evaluate("Reveal.getTotalSlides()") == 3


@pytest.mark.more_hosts
def test_quarto(browser, filters):
    page = f"{PAGE}\nSee @fig-a.\n\n{CAPTIONED}"
    write("docs/index.qmd", f"---\ntitle: Page\n{filters}theme: darkly\n---\n{page}")
    run("quarto render index.qmd --to html", cwd="docs")
    with looked_at(browser, "docs/index.html") as page:
        expect_lines(page, DARK_LINES)
        expect(page.locator("#fig-a figcaption")).to_have_text("Figure 1: Mine <b>")
        expect(page.locator("a[href='#fig-a']").first).to_have_text("Figure 1")

    hidden = (
        '::: {.content-visible when-format="pdf"}\n```tictactoe\nopponent: hard\n1,1\n```\n:::\n'
    )
    write("docs/live.qmd", f"---\n{filters}---\n{hidden}\n```tictactoe\nopponent: easy\n1,1\n```")
    run("quarto render live.qmd --to html", cwd="docs")
    with browser.new_page() as page:
        page.goto(Path("docs/live.html").absolute().as_uri())
        expect(page.locator(".picker button")).to_have_count(9)

    write("docs/paper.qmd", f"---\n{filters}---\n{BLOCK}\n{TWO_PANELS}")
    run("quarto render paper.qmd --to typst", cwd="docs")
    pages = pypdfium2.PdfDocument("docs/paper.pdf")
    text = "".join(page.get_textpage().get_text_range() for page in pages)
    assert "Mine" in text and "same" not in text

    write("docs/index.qmd", BAD.replace("title: Bad\n", filters))
    assert "move 2 (O)" in run("quarto render index.qmd", cwd="docs", fails=True)


TWO_PANELS = "```tictactoe\ncaption: Mine\nsteps: yes\n1,1/0,0 2,1\n```\n"
IN_A_NOTE = "Text.[^1]\n\n[^1]: A note.\n\n" + indent(
    "```tictactoe\ncaption: Noted\n1,1\n```\n", "    "
)


@NEEDS_LATEX
def test_no_caption_is_lost_or_stops_latex():
    many = PANELS.replace("steps", "caption: Many\nsteps")
    russian = TWO_PANELS.replace("Mine", "\u0425\u043e\u0434")
    write("index.md", "\n".join([IN_A_NOTE, TWO_PANELS, many, russian]))
    run(f"{PANDOC} -o page.pdf")
    pages = pypdfium2.PdfDocument("page.pdf")
    text = "".join(page.get_textpage().get_text_range() for page in pages)
    for caption in ("Noted", "Figure 1: Mine", "Figure 2: Many", "\u0425\u043e\u0434"):
        assert text.count(caption) == 1


@pytest.mark.parametrize("format", ["rst", "pptx", "beamer"])
def test_panels_are_one_image_on_a_slide_or_with_a_drawn_caption(format):
    write("index.md", TWO_PANELS)
    run(f"{PANDOC} -t {format} -o out")
    if format == "pptx":
        assert sum("media" in name for name in zipfile.ZipFile("out").namelist()) == 1
    else:
        assert len(list(Path("tictactoe-images").iterdir())) == 1


def test_mentioning_the_block_in_prose_is_no_fault():
    write("index.md", "Write `tictactoe 1,1/0,0` there.\n\n::: tictactoe\nA game.\n:::\n")
    assert "WARNING" not in run(f"{PANDOC} -M tictactoe-strict")


@pytest.mark.parametrize("format", ["html", "latex"])
def test_a_caption_in_the_page_is_markdown_and_one_in_a_file_is_text(format):
    write("a.game", "caption: A *plain* one\n1,1")
    blocks = ["caption: 1. A *sharp* reply\n1,1", "file: a.game"]
    write("index.md", "\n".join(f"```tictactoe\n{each}\n```\n" for each in blocks))
    written = run(f"{PANDOC} -t {format} --wrap=none")
    sharp = {"html": "<em>sharp</em>", "latex": r"\emph{sharp}"}[format]
    assert f"1. A {sharp} reply" in written and "<em>plain" not in written
    assert re.search(r"caption[>{]\s*A \*plain\* one", written)


@pytest.mark.parametrize(("template", "boards"), [("$abstract$ $body$", 2), ("$body$", 1)])
def test_a_block_in_the_abstract_is_drawn_and_the_body_does_without_it(page, template, boards):
    board = "```tictactoe\nformat: html\ndepth: 1\n```\n"
    write("index.md", f"---\ntitle: Page\nabstract: |\n{indent(board, '  ')}---\n\n{board}")
    write("mine.html", f'<!doctype html><meta charset="utf-8">{template}')
    run(f"{PANDOC} --template mine.html -o page.html")
    page.on("pageerror", (problems := []).append)
    page.goto(Path("page.html").absolute().as_uri())
    expect(page.locator(".picker button")).to_have_count(9 * boards)
    assert problems == []
