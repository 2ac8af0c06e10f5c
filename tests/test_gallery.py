import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from lxml import html

from generate import load
from generate.formats import FORMATS
from generate.system.ownership import LEDGER_NAME
from tests.support import DATA, OPENING


@pytest.fixture
def sources(command):
    Path("a.game").write_text("caption: <b>bold</b> & more\nspeed: 20\nsize: 80\n1,0 2,1")
    Path("b #2.game").write_text(f"speed: 20\nsize: 80\n{OPENING}")
    return "a.game 'b #2.game'"


def names(folder):
    return sorted(path.name for path in Path(folder).iterdir() if path.name != LEDGER_NAME)


@pytest.mark.parametrize("format", FORMATS)
def test_many_files_in_any_format(command, sources, format):
    assert command(f"{sources} -o new/out/ --format {format}").exit_code == 0
    assert names("new/out") == [f"a.{format}", f"b #2.{format}"]
    assert Path(f"new/out/a.{format}").read_bytes() == load("a.game").to_bytes(format)


def test_bad_files_fail_the_run_but_cost_no_others(command, sources):
    Path("bad.game").write_text("1,1/0,0 2,2/0,0")
    Path("long.game").write_text("depth: 3\nrandom: 200\nsteps: yes")
    result = command(f"bad.game gone.game long.game {sources} -o out --index")
    assert result.exit_code == 2
    blamed = [line.split()[1] for line in result.stderr.splitlines()]
    assert blamed == ["bad.game,", "gone.game:", "long.game:"]
    assert names("out") == ["a.svg", "b #2.svg", "index.html"]


@pytest.mark.parametrize("line", ["a.game A.txt", "index.game --index --format html"])
def test_two_outputs_with_one_name_are_an_error(command, sources, line):
    Path("A.txt").write_text("1,1")
    Path("index.game").write_text("1,1")
    result = command(f"{line} -o out/")
    assert result.exit_code == 2
    assert "would both be written to" in result.stderr
    assert not Path("out").exists()


def test_the_index_shows_each_figure_with_a_command_that_makes_it(command, sources):
    command(f"{sources} -o out/ --index --theme dark -n --highlight '1,1=rgb(1, 2, 3)'")
    page = html.parse("out/index.html")
    assert page.xpath("//img/@src") == ["a.svg", "b%20%232.svg"]
    assert page.xpath("//figcaption/p/text()") == ["<b>bold</b> & more"]
    for line in page.xpath("//code/text()"):
        _, *arguments = shlex.split(line)
        assert command(arguments).exit_code == 0
        assert Path(arguments[-1]).read_bytes() == Path("out", arguments[-1]).read_bytes()


def test_renewing_the_index_leaves_unchanged_figures_alone(command, sources):
    command(f"{sources} -o out/ --index")
    for path in Path("out").iterdir():
        os.utime(path, (0, 0))
    Path("a.game").write_text("1,1")
    command(f"{sources} -o out/ --index")
    assert [name for name in names("out") if Path("out", name).stat().st_mtime == 0] == ["b #2.svg"]


def test_typed_moves_may_go_to_a_folder(command):
    assert command("1,0 2,1 -o out/ --index").exit_code == 0
    assert names("out") == ["figure.svg", "index.html"]


def listed(folder):
    return html.parse(f"{folder}/index.html").xpath("//figure/a/@href")


def test_the_users_own_index_is_refused_before_anything_is_drawn(command, sources):
    Path("site").mkdir()
    Path("site/index.html").write_text("<title>Nested tic-tac-toe</title><p>My home page")
    result = command(f"{sources} -o site/ --index")
    assert (result.exit_code, names("site")) == (2, ["index.html"])
    assert "site/index.html was not written by generate" in result.stderr
    assert "My home page" in Path("site/index.html").read_text()


@pytest.mark.parametrize("release", ["0.3", "0.4"])
def test_a_paragraph_that_was_added_to_an_earlier_index_survives(command, sources, release):
    shutil.copytree(DATA / f"saved-{release}" / "gallery", "out")
    index = Path("out/index.html")
    index.write_text(index.read_text().replace("<main>", "<p>My own words</p><main>"))
    result = command("a.game -o out/ --index")
    assert result.exit_code == 2 and "out/index.html was not written by generate" in result.stderr
    assert "My own words" in index.read_text()


def test_the_last_releases_index_is_renewed(command, sources):
    shutil.copytree(DATA / "saved-0.4" / "gallery", "out")
    result = command("a.game -o out/ --index")
    assert (result.exit_code, listed("out")) == (0, ["plain.svg", "quiz.svg", "a.svg"])


@pytest.mark.parametrize("format", ["svg", "html", "json"])
def test_redrawing_one_file_keeps_the_others_in_the_index(command, sources, format):
    command(f"{sources} -o out/ --index --format {format}")
    before = Path("out/index.html").read_text()
    for source in shlex.split(sources):
        assert command([source, "-o", "out/", "--index", "--format", format]).stderr == ""
        assert Path("out/index.html").read_text() == before


def test_a_deleted_figure_leaves_the_index(command, sources):
    command(f"{sources} -o out/ --index")
    Path("out/b #2.svg").unlink()
    command("a.game -o out/ --index")
    assert listed("out") == ["a.svg"]


@pytest.mark.filterwarnings("error")
def test_a_figure_that_the_index_leaves_out_gets_a_warning(command, sources):
    command(f"{sources} -o out/")
    result = command("a.game -o out/ --index")
    assert result.exit_code == 0
    assert result.stderr.startswith("generate: warning: out/index.html leaves out 1 svg file")
    assert result.stderr.count("\n") == 1


@pytest.mark.parametrize(
    ("arguments", "stdin"),
    [
        ("-- -dash.game", None),
        ("-", "set: 0,0=x\nto-move: o\nsay: x=Al\n{It's on.} 1,1/2,2! {[arrow 0,0:1,1]} 0,1"),
        ("--format png --size 99 --notation compass --steps C/N E", None),
    ],
)
def test_a_command_in_the_index_needs_none_of_the_authors_files(command, arguments, stdin):
    Path("-dash.game").write_text("caption: -1\nrules: open\n1,1/0,0 2,2")
    assert command(f"-o out/ --index {arguments}", stdin).exit_code == 0
    Path("-dash.game").unlink()
    [line] = html.parse("out/index.html").xpath("//code/text()")
    _, *words = shlex.split(line)
    assert command(words).exit_code == 0
    assert Path(words[-1]).read_bytes() == Path("out", words[-1]).read_bytes()


def test_a_sheets_command_needs_no_file_either(command, sources, tmp_path_factory):
    command(f'{sources} --caption "It\'s <both>" -o both.svg')
    command("both.svg -o out/ --index")
    [line] = html.parse("out/index.html").xpath("//code/text()")
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(["sh", "-c", line], cwd=elsewhere, env=os.environ | {"PATH": path}, check=True)
    assert (elsewhere / "both.svg").read_text() == Path("both.svg").read_text()
