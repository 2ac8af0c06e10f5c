"""MkDocs, and the other hosts that are built on Python-Markdown."""

import re
import socket
import subprocess
import time
from pathlib import Path
from textwrap import indent
from urllib.request import urlopen

import markdown
import pytest
from playwright.sync_api import expect

from generate import InputError
from tests.hosts.sites import (
    BAD,
    BLOCK,
    DARK_LINES,
    DOUBTFUL,
    LIGHT_LINES,
    PAGE,
    VIEWPORT,
    expect_lines,
    looked_at,
    run,
    served,
    write,
)

pytestmark = [pytest.mark.thorough, pytest.mark.usefixtures("in_a_project")]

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
        VIEWPORT + convert(PAGE + left_alone),
    )
    with looked_at(browser, "page.html") as page:
        expect(page.locator("pre").last).to_have_text(BLOCK)
    with pytest.raises(InputError, match=r"docs/index.md, line 9: move 2"):
        convert(BAD)
    convert(DOUBTFUL)
    assert "line 5: (1,0) is read as a side line" in caplog.text


@pytest.mark.parametrize("plugins", ["minify, tictactoe", "tictactoe, minify"])
def test_a_minifier_may_come_first_or_last(browser, plugins):
    plugins = plugins.replace("minify", "minify: {minify_html: true}")
    write("mkdocs.yml", MATERIAL.replace("[tictactoe]", f"[{plugins}]"))
    write("docs/index.md", PAGE)
    run("mkdocs build --strict")
    with looked_at(browser, "site/index.html") as page:
        expect_lines(page, LIGHT_LINES)


def test_a_figure_that_another_plugin_loses_is_noticed():
    write("mkdocs.yml", "site_name: Site\nplugins: [tictactoe]\nhooks: [hook.py]")
    write("hook.py", "def on_page_content(html, **_): return html.replace('<div ', '<div  ')")
    write("docs/index.md", BLOCK)
    assert "index.md: 1 figure did not reach" in run("mkdocs build --strict", fails=True)


def test_each_post_of_a_blog_has_its_own_file_on_the_index_too():
    write("mkdocs.yml", MATERIAL.replace("[tictactoe]", "[blog, tictactoe]"))
    write("docs/index.md", "# Home")
    for day, name in enumerate(("one", "two"), start=1):
        block = "```tictactoe\nfile: a.game\n```"
        post = f"---\ndate: 2026-01-0{day}\nslug: {name}\n---\n{block}\n\n<!-- more -->\n\n{BLOCK}"
        write(f"docs/blog/posts/{name}/post.md", post)
        write(f"docs/blog/posts/{name}/a.game", f"title: Game {name}\n1,1")
    run("mkdocs build --strict")

    def figures(path):
        return re.findall('ttt-figure[^>]* aria-label="(Game .*?)"', Path(path).read_text())

    assert figures("site/blog/index.html") == ["Game two", "Game one"]
    assert figures("site/blog/2026/01/01/one.html") == ["Game one"]


def test_python_markdown_takes_attributes_as_pandoc_does(caplog):
    block = '```{#fig1 .wide .tictactoe caption="A <b>" width=50% hue=red}\n1,1\n```'
    html = markdown.markdown(block, extensions=["extra", "tictactoe"])
    assert html.startswith('<div id="fig1" class="wide" style="width:50%;')
    assert ">A &lt;b&gt;</text>" in html and "<code" not in html
    assert "line 1: the attribute 'hue=red' is not used" in caplog.text


@pytest.mark.parametrize(
    ("style", "paper"),
    [
        ("color: #222", "0, 0, 0, 0"),
        ("color: #eee; background: #111", "255, 255, 255, 1"),
        ("color: #eee; color-scheme: dark", "0, 0, 0, 0"),
        ("color: #222; color-scheme: dark; background: #fff", "21, 24, 30, 1"),
    ],
)
def test_a_figure_gets_paper_if_its_page_is_not_of_the_scheme_that_it_says(page, style, paper):
    figure = markdown.markdown(BLOCK, extensions=["tictactoe"])
    page.set_content(f'<body style="{style}">{figure}')
    painted = page.locator(".ttt-figure > svg").evaluate("""(figure) => {
        const canvas = new OffscreenCanvas(1, 1).getContext("2d");
        canvas.fillStyle = getComputedStyle(figure).backgroundColor;
        canvas.fillRect(0, 0, 1, 1);
        const [red, green, blue, alpha] = canvas.getImageData(0, 0, 1, 1).data;
        return [red, green, blue, alpha / 255].join(", ");
    }""")
    assert painted == paper


@pytest.mark.parametrize(
    ("policy", "buttons"), [("default-src 'self'", 0), ("default-src 'self' 'unsafe-inline'", 81)]
)
def test_a_board_needs_a_policy_that_allows_inline_scripts(browser, policy, buttons):
    block = "```tictactoe\nopponent: easy\ndepth: 2\n```"
    write("site/index.html", markdown.markdown(block, extensions=["tictactoe"]))
    with served("site", Content_Security_Policy=policy) as url, browser.new_page() as page:
        page.goto(url)
        assert page.locator(".picker button").count() == buttons
        if buttons:
            page.locator(".picker button").first.click()
            expect(page.locator("#list .tried")).to_have_count(2)
        else:
            expect(page.locator("tictactoe-board > svg")).to_be_visible()


@pytest.mark.more_hosts
def test_zensical(browser):
    settings = '[project]\nsite_name = "Site"\n[project.theme]\nfont = false\n'
    extensions = (
        '[project.markdown_extensions]\npymdownx.superfences = {}\ntictactoe.project = "docs"'
    )
    write("zensical.toml", settings + extensions)
    write("docs/index.md", PAGE)
    run("zensical build")
    with served("site") as url, looked_at(browser, "site/index.html", url=url) as page:
        expect_lines(page, LIGHT_LINES)
    searched = Path("site/search.json").read_text()
    assert "An item" in searched and "depth:" not in searched and "ttt-" not in searched
    write("docs/index.md", BAD)
    assert "move 2 (O)" in run("zensical build", fails=True)


@pytest.mark.more_hosts
def test_pelican(browser):
    settings = [
        'MARKDOWN = {"extension_configs": {"extra": {}, "tictactoe": {"project": "docs"}}}',
        "SUMMARY_MAX_PARAGRAPHS = 1",
        'TIMEZONE = "UTC"',
        'THEME = "simple"',
    ]
    write("pelicanconf.py", "\n".join(settings))
    head = "Title: Post\nDate: 2026-01-01\n\nIt begins so.\n\n"
    write("docs/post.md", head + PAGE)
    run("pelican docs --fatal errors")
    looked_at(browser, "output/post.html").close()
    index = Path("output/index.html").read_text()
    assert "It begins so." in index and "<svg" not in index
    write("docs/post.md", head + BLOCK.replace("2,1", "2,2/0,0"))
    assert "move 2 (O)" in " ".join(run("pelican docs --fatal errors", fails=True).split())


def test_a_board_starts_though_the_first_with_its_look_is_in_a_footnote(page):
    deep, shallow = (f"```tictactoe\nformat: html\ndepth: {depth}\n```\n" for depth in (3, 2))
    text = f"{shallow}\nText.[^1]\n\n[^1]: A note.\n\n{indent(deep, '    ')}\n{deep}"
    write("page.html", markdown.markdown(text, extensions=["extra", "tictactoe"]))
    page.goto(Path("page.html").absolute().as_uri())
    expect(page.locator("tictactoe-board #frame")).to_have_count(3)


def test_a_block_that_is_never_closed_keeps_its_last_line():
    assert "after 2 moves" in markdown.markdown(
        "```tictactoe\n1,1/0,0\n2,1", extensions=["tictactoe"]
    )
