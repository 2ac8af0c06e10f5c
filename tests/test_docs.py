"""The manual is run, page by page, as a reader would follow it."""

import doctest
import inspect
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import generate
from generate import analysis, load, loads
from generate.cli import main
from generate.syntax.values import ROLES
from tests.support import ROOT, texts

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
FIGURES = ROOT / "docs" / "figures"
PHRASES = ROOT / "docs" / "phrases.txt"


def blocks(page):
    found = re.findall(r"(?ms)^(```+)(\w+)\n(.*?)^\1$", page.read_text())
    return [(language, text) for _, language, text in found]


def each_page(*languages):
    pages = [p for p in PAGES if not languages or any(k in languages for k, _ in blocks(p))]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pytest.fixture
def shell(tmp_path, monkeypatch):
    """Run a script in a folder with only the examples and the manual. Returns all it printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    for name in ("MAKEFLAGS", "MAKELEVEL"):
        monkeypatch.delenv(name, raising=False)
    for name in ("examples", "docs"):
        Path(name).symlink_to(ROOT / name)

    def run(script, *, check=True):
        done = subprocess.run(["sh", "-ec", script], capture_output=True, encoding="utf-8")
        assert not (check and done.returncode), f"{script}\n{done.stderr}"
        return done.stdout + done.stderr

    return run


@pytest.mark.slow
@each_page("sh", "console")
def test_commands_work_and_draw_the_figures_shown(page, shell):
    for language, text in blocks(page):
        if language == "game":
            Path("lesson.game").write_text(text)
        elif language == "sh":
            shell(text)
        elif language == "console":
            command, *shown = text.splitlines()
            printed = shell(command.removeprefix("$ "), check=False)
            assert [line.rstrip() for line in printed.splitlines()] == shown
    for name in re.findall(r'[("](?:docs/)?figures/([\w-]+\.svg)', page.read_text()):
        assert Path(name).read_text() == (FIGURES / name).read_text(), f"{name} is stale"


@each_page("pycon")
def test_python_gives_what_is_shown(page, shell):
    source = "\n".join(text for language, text in blocks(page) if language == "pycon")
    session = doctest.DocTestParser().get_doctest(source, {}, page.name, str(page), 0)
    failed, tried = doctest.DocTestRunner().run(session)
    assert tried and not failed


@pytest.mark.slow
@each_page("make")
def test_the_makefile_to_copy(page, shell):
    Path("Makefile").write_text(dict(blocks(page))["make"])
    shell("mkdir games; cp examples/anim-1.game examples/plain.game games")
    shell("make -j2 all figures/plain.png")
    assert load("figures/plain.svg").game.depth == 1
    assert Path("figures/plain.png").read_bytes().startswith(b"\x89PNG")
    assert "generate" not in shell("make")


@each_page()
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)
    for path, anchor in re.findall(r'(?:\]\(|src=")(?!https:)([^#)"]*)#?([^)"]*)', prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_every_option_and_exported_name_is_in_the_manual():
    reference = (ROOT / "docs" / "command-line.md").read_text()
    flags = [flag for option in main.params for flag in option.opts if flag.startswith("-")]
    roles = [role for role in ROLES if not role.startswith("zoom")]
    assert [word for word in flags + roles if f"`{word}" not in reference] == []
    python = (ROOT / "docs" / "python.md").read_text()
    assert [name for name in generate.__all__ if f"| `{name}" not in python] == []


def test_every_key_of_the_json_is_in_the_manual():
    page = (ROOT / "docs" / "game-files.md").read_text().partition("## JSON")[2]
    figure = loads("1,1 1,0 (2. 0,0)", depth=1, solve=3)
    assert [key for key in json.loads(figure.to_bytes("json")) if f"`{key}`" not in page] == []


def test_the_analysis_page_has_every_argument_and_every_member_of_a_result():
    page = (ROOT / "docs" / "analysis.md").read_text().partition("## In Python")[2]
    tables = "\n".join(line for line in page.splitlines() if line.startswith("|"))
    for name in analysis.__all__:
        exported = getattr(analysis, name)
        if inspect.isfunction(exported):
            parameters = inspect.signature(exported).parameters.values()
            plain = [each.replace(annotation=each.empty) for each in parameters]
            by_position = [str(each) for each in plain if each.kind is not each.KEYWORD_ONLY]
            keywords = [each.name for each in plain if each.kind is each.KEYWORD_ONLY]
            wanted = [f"`{name}({', '.join(by_position)})`", *(f"`{each}=" for each in keywords)]
        else:
            wanted = [f"`{each}" for each in (name, *vars(exported)) if not each.startswith("_")]
        assert [each for each in wanted if each not in tables] == []


@pytest.mark.thorough
def test_the_slides_that_teach_the_rules(shell):
    if not shutil.which("pandoc"):
        pytest.skip("pandoc is not installed")
    page = ROOT / "docs" / "recipes.md"
    scripts = [text for _, text in blocks(page) if "slides.md" in text]
    assert shell("".join(scripts)) == ""
    slides = Path("slides.html").read_text()
    for words in (
        "O must play in the",
        "X wins the middle board",
        "any open board",
        "<tictactoe-b",
    ):
        assert words in slides
    assert sum("media/" in name for name in zipfile.ZipFile("slides.pptx").namelist()) == 5


def test_the_translators_file_has_the_catalogues_phrases():
    script = [sys.executable, "-X", "utf8", ROOT / ".ci" / "write_phrases.py"]
    written = subprocess.check_output(script, encoding="utf-8")
    assert PHRASES.read_text("utf-8") == written, "run make phrases"


@pytest.mark.parametrize("options", [{"steps": True}, {"focus": "1,1"}, {"names": "xy"}])
def test_the_translators_file_changes_no_words_until_it_is_translated(options):
    game = '[X "Anna"]\nexplain: yes\n1,1/2,0 1,1 0,2'
    alone, with_phrases = (
        texts(loads(top + game, **options).scene) for top in ("", PHRASES.read_text("utf-8"))
    )
    assert "Anna" in " ".join(alone)
    assert with_phrases == alone


def test_a_page_with_every_phrase_replaced_gains_no_addresses():
    page = loads(PHRASES.read_text("utf-8") + "1,1/2,0 1,1").to_bytes("html").decode()
    assert '"chosen":[]' in page
    assert '"chosen":["move"]' in loads("say: move=At {address}\n1,1").to_bytes("html").decode()
