"""Real sites, built by their own programs and looked at in Chromium."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
import zipfile
from pathlib import Path
from textwrap import indent
from urllib.request import urlopen

import markdown
import pypdfium2
import pytest
from playwright.sync_api import expect

from generate import InputError
from tests.browser.boards import PHONE, place
from tests.support import ROOT

pytestmark = pytest.mark.slow

BLOCK = "```tictactoe\ntitle: The <same> one\n1,1/0,0 2,1\n```\n"
PAGE = f"""\
# Page

{BLOCK}
- An item

{indent(BLOCK, "    ")}
> A quote
>
{indent(BLOCK, "> ")}
````text
```tictactoe
quoted
```
````

```tictactoe
file: games/a.game
steps: yes
```

```tictactoe
format: png
1,1/2,2
```

```tictactoe
format: html
depth: 2
```

```tictactoe
format: html
caption: {{{{% braces %}}}}
solve: 1
quiz: yes
depth: 1
0,0 0,1 1,0 1,1
```
"""
BAD = "---\ntitle: Bad\n---\n\n# Bad\n\n> ```tictactoe\n> 1,1/0,0\n> 2,2/0,0\n> ```\n"
DOUBTFUL = "# Doubt\n\n```tictactoe\ndepth: 1\n1,1 0,0 (1,0) 2,2\n```\n"
LIGHT_LINES, DARK_LINES = "rgb(36, 41, 47)", "rgb(201, 209, 217)"
MATERIAL = """\
site_name: Site
use_directory_urls: false
plugins: [tictactoe]
markdown_extensions: [admonition, pymdownx.superfences, pymdownx.tabbed: {alternate_style: true}]
theme:
  name: material
  font: false
  language: de
  palette:
    - {scheme: default, toggle: {icon: material/weather-night, name: Dark}}
    - {scheme: slate, toggle: {icon: material/weather-sunny, name: Light}}
"""


@pytest.fixture(autouse=True)
def in_a_project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    write("docs/games/a.game", "1,0 2,1 0,2")


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)


def run(line, *, fails=False, cwd=None):
    if not shutil.which(program := line.split()[0]):
        pytest.skip(f"{program} is not on the PATH")
    done = subprocess.run(line.split(), capture_output=True, text=True, cwd=cwd)
    assert bool(done.returncode) == fails, done.stdout + done.stderr
    return done.stdout + done.stderr


def looked_at(browser, path, *, identical=3):
    """Open a page that was built from ``PAGE`` on a phone, and check what every host promises."""
    page, problems = browser.new_page(**PHONE), []
    page.on("pageerror", problems.append)
    page.route("http*://**", lambda route: route.abort())
    page.goto(Path(path).absolute().as_uri())
    assert page.locator('[aria-label="The <same> one"], [alt*="<same>"]').count() == identical
    assert page.locator("li :is(.ttt-figure, img), blockquote :is(.ttt-figure, img)").count() >= 2
    expect(page.locator("pre").filter(has_text="quoted")).to_contain_text("```tictactoe")
    pictures = page.locator('.ttt-figure :is(svg[id], img):visible, img[src*="-ttt-"]').all()
    boxes = [each.bounding_box() for each in pictures]
    assert len(boxes) >= 5 and all(200 < box["width"] <= 360 for box in boxes)
    assert Path(path).read_text().count("customElements.define") <= 1
    empty, puzzle = page.locator("tictactoe-board").all()
    for _ in range(2):
        empty.locator(".picker button").first.tap()
    assert empty.evaluate("board => board.moves") == ["0,0/0,0"]
    assert puzzle.evaluate("board => board.play('2,0') && board.result") == "X"
    expect(puzzle.locator("#caption")).to_have_text("{{% braces %}}")
    assert problems == []
    return page


def expect_lines(page, color):
    for grid in (".ttt-figure .ttt-grid path", "tictactoe-board .grid path"):
        expect(page.locator(grid).first).to_have_css("stroke", color)


def test_mkdocs_material(browser):
    write("mkdocs.yml", MATERIAL.replace("[tictactoe]", "[search, tictactoe]"))
    nested = indent(BLOCK, "    ")
    write("docs/index.md", f'{PAGE}\n!!! note\n{nested}\n=== "A"\n{nested}\n=== "B"\n\n{nested}')
    run("mkdocs build --strict")
    with looked_at(browser, "site/index.html", identical=6) as page:
        assert page.locator(".admonition .ttt-figure, .tabbed-block .ttt-figure").count() == 3
        expect(page.get_by_role("button", name="Von vorn").first).to_be_visible()
        page.emulate_media(color_scheme="dark")
        expect_lines(page, LIGHT_LINES)
        page.get_by_title("Dark").click()
        expect_lines(page, DARK_LINES)
    assert Path("site/search/search_index.json").stat().st_size < 5_000


def test_mkdocs_fails_on_a_bad_block_and_when_strict_on_a_warning():
    write("mkdocs.yml", "site_name: Site\nplugins: [tictactoe]")
    write("docs/index.md", BAD)
    assert "index.md, line 9: move 2 (O)" in run("mkdocs build", fails=True)
    write("docs/index.md", DOUBTFUL)
    assert "index.md, line 5: (1,0) is read as a side line" in run(
        "mkdocs build --strict", fails=True
    )


def test_mkdocs_serve_follows_a_block_and_its_file():
    write("mkdocs.yml", "site_name: Site\nplugins: [tictactoe]")
    write("outside.game", "title: First\n1,1")
    write("docs/index.md", block := "```tictactoe\nfile: ../outside.game\n```\n")
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"

    def comes_to_show(title):
        deadline = time.monotonic() + 60
        while time.monotonic() < deadline:
            try:
                if f'aria-label="{title}"' in urlopen(f"http://{address}/").read().decode():
                    return True
            except OSError:
                pass
            time.sleep(0.2)
        return False

    with subprocess.Popen(["mkdocs", "serve", "--quiet", "--livereload", "-a", address]) as server:
        try:
            assert comes_to_show("First")
            write("outside.game", "title: Second\n1,1")
            assert comes_to_show("Second")
            write("docs/index.md", block.replace("file:", "title: Third\nfile:"))
            assert comes_to_show("Third")
        finally:
            server.terminate()


def test_python_markdown(browser, caplog):
    def convert(text):
        settings = {"tictactoe": {"page": "docs/index.md"}}
        return markdown.markdown(
            text, extensions=["extra", "meta", "tictactoe"], extension_configs=settings
        )

    left_alone = f"\nCode:\n\n{indent(BLOCK, '    ')}\n<!--\n```tictactoe\nbad\n```\n-->\n"
    write(
        "page.html",
        f'<meta name="viewport" content="width=device-width">{convert(PAGE + left_alone)}',
    )
    with looked_at(browser, "page.html") as page:
        expect(page.locator("pre").last).to_have_text(BLOCK)
    with pytest.raises(InputError, match=r"docs/index.md, line 9: move 2"):
        convert(BAD)
    convert(DOUBTFUL)
    assert "line 5: (1,0) is read as a side line" in caplog.text


def sphinx_project(**pages):
    conf = 'extensions = ["myst_parser", "generate.sphinx"]\nhtml_theme = "furo"\nlanguage = "fr"'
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
        r"sphinxincludegraphics\{\{(.*)\}\.pdf\}", next(Path("paper").glob("*.tex")).read_text()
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


def test_sphinx_sees_a_warning():
    sphinx_project(index_md=DOUBTFUL)
    assert "index.md, line 5: (1,0)" in run("sphinx-build -W -q docs site", fails=True)


def test_pandoc(browser):
    write("docs/index.md", f"---\ntitle: Page\nlang: es\n---\n{PAGE}")
    pandoc = "pandoc index.md --filter generate-pandoc"
    run(f"{pandoc} -s -o page.html", cwd="docs")
    with looked_at(browser, "docs/page.html") as page:
        expect(page.get_by_role("button", name="Empezar de nuevo").first).to_be_visible()
    run(f"{pandoc} -o page.docx", cwd="docs")
    names = zipfile.ZipFile("docs/page.docx").namelist()
    assert {Path(name).suffix for name in names if "media" in name} == {".png"}

    write("docs/index.md", BAD)
    assert re.search(r"block 1 \('1,1/0,0.*line 2: move 2", run(pandoc, cwd="docs", fails=True))
    write("docs/index.md", DOUBTFUL)
    assert "[WARNING] tictactoe block 1" in run(pandoc, cwd="docs")
    run(f"{pandoc} -M tictactoe-strict", cwd="docs", fails=True)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not on the PATH")
def test_pandocs_pdf_has_vector_stills():
    write("docs/index.md", PAGE)
    run("pandoc index.md --filter generate-pandoc -o page.pdf", cwd="docs")
    pages = pypdfium2.PdfDocument("docs/page.pdf")
    assert "".join(page.get_textpage().get_text_range() for page in pages).count("X to play") == 4


def test_hugo(browser):
    write("docs/index.md", f"---\ntitle: Page\n---\n{PAGE}")
    write("hugo/config.toml", "[markup.goldmark.renderer]\nunsafe = true\n")
    head = '<meta name="viewport" content="width=device-width"><style>img{max-width:100%}</style>'
    write("hugo/layouts/_default/single.html", f"<!doctype html>{head}{{{{ .Content }}}}")
    run("generate docs/index.md -o hugo/content/post/index.md")
    run("hugo --quiet", cwd="hugo")
    with looked_at(browser, "hugo/public/post/index.html") as page:
        assert page.evaluate("[...document.images].every((image) => image.naturalWidth == 360)")


def test_the_example_article(browser):
    run(f"mkdocs build --strict -f {ROOT}/examples/article/mkdocs.yml -d {Path.cwd()}/site")
    with browser.new_page(**PHONE) as page:
        page.goto(Path("site/index.html").absolute().as_uri())
        expect(place(page, "Cell 1,1/1,1").first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") == 360
