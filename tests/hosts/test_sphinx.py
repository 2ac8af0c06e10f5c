"""Sphinx, with reST and with MyST."""

import re
from pathlib import Path
from textwrap import indent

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
    expect_lines,
    looked_at,
    run,
    write,
)

pytestmark = [pytest.mark.thorough, pytest.mark.usefixtures("in_a_project")]


def sphinx_project(**pages):
    conf = 'extensions = ["myst_parser", "generate.sphinx"]\nhtml_theme = "furo"\nlanguage = "fr"'
    conf += "\nnumfig = True"
    write("docs/conf.py", conf)
    for name, text in pages.items():
        write(f"docs/{name.replace('_', '.')}", text)


def test_sphinx_with_myst_and_furo(browser):
    rest = ":orphan:\n\n.. note::\n\n   .. tictactoe::\n      :file: games/a.game\n"
    admonition = f"\n````{{note}}\n{BLOCK.replace('tictactoe', '{tictactoe}')}````\n"
    sphinx_project(index_md=PAGE + admonition, other_rst=rest)
    run("sphinx-build -W -q docs site")
    with looked_at(browser, "site/index.html", identical=4) as page:
        expect(page.get_by_role("button", name="Recommencer").first).to_be_visible()
        for system, theme, color in [
            ("dark", "auto", DARK_LINES),
            ("dark", "light", LIGHT_LINES),
            ("light", "dark", DARK_LINES),
        ]:
            page.emulate_media(color_scheme=system)
            page.evaluate("theme => document.body.dataset.theme = theme", theme)
            expect_lines(page, color)
    write("docs/games/a.game", "title: Changed\n1,1")
    run("sphinx-build -W -q docs site")
    assert 'aria-label="Changed"' in Path("site/other.html").read_text()

    run("sphinx-build -W -q -b latex -d site/.doctrees docs paper")
    included = re.findall(
        r"\{\{(figure-.*?)\}\.pdf\}", next(Path("paper").glob("*.tex")).read_text()
    )
    assert len(included) == 8 and all(Path("paper", f"{name}.pdf").exists() for name in included)


@pytest.mark.parametrize(
    ("name", "text", "line"),
    [
        ("index_md", BAD, 9),
        ("index_rst", "Bad\n===\n\n- a\n\n  .. tictactoe::\n\n     1,1/0,0\n     2,2/0,0\n", 9),
    ],
)
def test_sphinx_fails_on_a_bad_block_each_time(name, text, line):
    sphinx_project(**{name: text})
    for _ in range(2):
        said = run("sphinx-build -q docs site", fails=True)
        assert f"{name.replace('_', '.')}, line {line}: move 2 (O)" in said
        assert len(said.splitlines()) == 1


def test_sphinx_sees_a_warning():
    sphinx_project(index_md=DOUBTFUL)
    assert "index.md, line 5: (1,0)" in run("sphinx-build -W -q docs site", fails=True)


FIGURES = """\
Title
=====

See :numref:`first` and :numref:`second`.

.. tictactoe::
   :name: first
   :alt: What it shows
   :align: right
   :width: 50%
   :caption: One <b>

   1,1/0,0

.. _second:

.. tictactoe::

   caption: Two
   1,1/2,2

.. tictactoe::

   steps: yes
   size: 360
   1,1/0,0 2,1 0,2 1,1 2,2 0,1 1,0
"""


def test_a_block_is_one_of_sphinxs_own_figures(browser):
    markdown = "(third)=\n```tictactoe\ncaption: Three\n1,1\n```\nSee {numref}`third`.\n"
    sphinx_project(index_rst=f"{FIGURES}\n.. toctree::\n\n   more\n", more_md=f"# More\n{markdown}")
    run("sphinx-build -W -q docs site")
    with browser.new_page(**PHONE) as page:
        page.goto(Path("site/index.html").absolute().as_uri())
        expect(page.get_by_text("See Fig. 1 and Fig. 2.")).to_be_visible()
        first = page.locator("figure#first.align-right")
        expect(first.locator("figcaption")).to_contain_text("Fig. 1 One <b>")
        assert 100 < first.get_by_label("What it shows").bounding_box()["width"] < 180
        assert page.locator("svg text", has_text="One").count() == 0
    assert "Fig. 3" in Path("site/more.html").read_text()

    run("sphinx-build -W -q -b latex docs paper")
    paper = next(Path("paper").glob("*.tex")).read_text()
    assert re.findall(r"\\caption\{(\w+)", paper) == ["One", "Two", "Three"]
    assert paper.count("begin{figure}") + paper.count("begin{wrapfigure}") == 3


def test_a_directive_with_one_colon_is_noticed():
    sphinx_project(index_rst="Title\n=====\n\n.. tictactoe:\n\n   1,1\n")
    assert "this is a comment, and is not drawn" in run("sphinx-build -W docs site", fails=True)


AWKWARD = """\
Title
=====

See :numref:`many`, :numref:`live` and :ref:`this <bare>`. [#note]_

.. tictactoe::
   :name: many
   :caption: Many panels, with a caption
      of two lines
   :steps: yes

   1,1/0,0 2,1 0,2 1,1 2,2 0,1

.. tictactoe::
   :name: live
   :caption: Named board
   :opponent: easy

   1,1/0,0

.. tictactoe::
   :name: bare
   :file: games/*.game

.. [#note] A note.

   .. tictactoe::
      :caption: Noted

      1,1
"""


def test_references_and_captions_survive_panels_boards_footnotes_and_a_second_builder():
    sphinx_project(index_rst=AWKWARD)
    run("sphinx-build -W -q docs site")
    assert "See Fig. 1, Fig. 2" in re.sub("<.*?>", "", Path("site/index.html").read_text())
    write("docs/games/b.game", "1,1")
    run("sphinx-build -W -q docs site")
    sheet = re.search('(?s)id="bare".*?aria-label="(.*?)"', Path("site/index.html").read_text())[1]
    assert sheet.count("1 coup") == 2

    run("sphinx-build -W -q -b latex -d site/.doctrees docs paper")
    paper = next(Path("paper").glob("*.tex")).read_text()
    captions = ["Many panels, with a caption of two lines", "Named board"]
    assert re.findall(r"\\caption\{(.*?)\}", paper) == captions and "Noted" in paper
    assert all(f"\\label{{\\detokenize{{index:{name}}}}}" in paper for name in ("many", "bare"))


def test_myst_options_between_dashes_and_an_empty_option():
    block = "```{tictactoe}\n---\nname: one\ncaption: Mine\n---\n1,1\n```\n"
    sphinx_project(index_md=f"# Title\n{block}\n{{numref}}`one`\n```tictactoe\n:width:\n1,1\n```")
    [warning] = run("sphinx-build -q docs site").splitlines()
    assert ":width: is not used" in warning and "Fig. 1" in Path("site/index.html").read_text()


BOARD = ".. tictactoe::\n\n   format: html\n   depth: 1\n"


def test_boards_work_after_one_that_is_left_out_and_their_phrases_are_not_searched(page):
    hiders = {"ifconfig": ".. ifconfig:: False", "todo": ".. todo::", "only": ".. only:: latex"}
    for name, hider in hiders.items():
        write(f"docs/{name}.rst", f":orphan:\n\n{hider}\n\n{indent(BOARD, '   ')}\n{BOARD}")
    write("docs/index.rst", f"Title\n=====\n\n{BOARD}   caption: Zugzwang\n")
    extensions = ["generate.sphinx", "sphinx.ext.ifconfig", "sphinx.ext.todo"]
    write("docs/conf.py", f"extensions = {extensions}")
    run("sphinx-build -W -q docs site")
    for name in hiders:
        page.goto(Path(f"site/{name}.html").absolute().as_uri())
        expect(page.locator(".picker button")).to_have_count(9)
    index = Path("site/searchindex.js").read_text()
    assert "zugzwang" in index and "blunder" not in index


def test_a_caption_in_the_page_has_its_markup_and_one_in_a_file_is_text():
    block = "```tictactoe\ncaption: A *sharp* reply\n1,1\n```\n"
    rest = ".. tictactoe::\n   :caption: A *sharp* reply\n\n   1,1\n"
    from_a_file = ".. tictactoe::\n   :file: b.game\n"
    sphinx_project(index_md=f"# Title\n{block}", other_rst=f":orphan:\n\n{rest}\n{from_a_file}")
    write("docs/b.game", "caption: A *plain one\n1,1")
    run("sphinx-build -W -q docs site")
    index, other = (Path(f"site/{name}.html").read_text() for name in ("index", "other"))
    assert all("A <em>sharp</em> reply" in each for each in (index, other))
    assert '"caption-text">A *plain one<' in other
