"""No command replaces or removes a file that is not ours, or an input that has changed."""

import shlex
import shutil
from pathlib import Path

import pytest

from generate import InputError, analysis, load, loads
from generate.analysis import reviewing
from generate.formats import FORMATS
from generate.system.ownership import LEDGER_NAME
from generate.writers.svg.identity import is_intact
from tests.support import DATA, ROOT

GAME = "depth: 1\nspeed: 50\nsize: 60\n1,1 1,0"
OTHER_GAME = "depth: 1\nspeed: 50\nsize: 60\n0,0 1,0"
BLOCK = "```tictactoe\n1,1/0,0 2,1\n```\n"

# Each command, and a file that it writes though the user has only named its folder.
UNNAMED = {
    **{f"a.game -o out/ --format {format}": f"out/a.{format}" for format in FORMATS},
    "log.txt -o out/": "out/log-2.svg",
    "a.game -o out/ --index": "out/index.html",
    "a.md -o out/ --format md": "out/a.md",
    "analyze review a.game -o out/": "out/a.game",
    "analyze review log.txt -o out/": "out/log-1.game",
    "analyze moves a.game -o out/": "out/a.game",
    "analyze play a.game -o out/": "out/game-1.game",
    "analyze puzzles -d 1 --count 2 -o out/": "out/puzzle-2.game",
}
each_unnamed_output = pytest.mark.parametrize(
    ("line", "path"),
    [
        pytest.param(line, Path(path), id=line, marks=[pytest.mark.slow] * ("analyze" in line))
        for line, path in UNNAMED.items()
    ],
)


def write_inputs(game):
    Path("a.game").write_text(game)
    Path("log.txt").write_text(f"{game} *\n{game.splitlines()[-1]} 2,2 *")
    Path("a.md").write_text(f"```tictactoe\n{game}\n```\n")


@pytest.fixture
def run(command, analyze):
    write_inputs(GAME)
    return lambda line: analyze(line[8:]) if line.startswith("analyze ") else command(line)


def contents(folder="."):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def assert_refused(run, line, message):
    before = contents()
    result = run(line)
    assert result.exit_code == 2 and message in result.stderr, result.stderr
    assert {path: path.read_bytes() for path in before} == before


@each_unnamed_output
def test_the_users_own_file_survives(run, line, path):
    path.parent.mkdir()
    path.write_text("1,1 {My own work}")
    assert_refused(run, line, f"{path} was not written by generate")


@each_unnamed_output
def test_a_file_of_ours_that_the_user_has_changed_survives(run, line, path):
    assert run(line).exit_code == 0
    path.write_bytes(path.read_bytes() + b"<!-- Mine -->\n")
    assert_refused(run, line, "has been changed since")


@each_unnamed_output
def test_a_file_of_ours_is_renewed_even_in_a_copy_of_its_folder(run, line, path):
    assert run(line).exit_code == 0
    shutil.copytree(Path("out").rename("elsewhere"), "out")
    before = path.read_bytes()
    write_inputs(OTHER_GAME)
    assert run(f"{line} --seed 5" if "puzzles" in line else line).exit_code == 0
    assert path.read_bytes() != before


@pytest.mark.parametrize("options", ["a.game --index", "a.game --format game", "a.md --format md"])
def test_gits_line_endings_are_no_change(run, options):
    run(f"-o out/ {options}")
    for path, content in contents("out").items():
        path.write_bytes(content.replace(b"\n", b"\r\n"))
    assert run(f"-o out/ {options}").exit_code == 0
    write_inputs(OTHER_GAME)
    assert run(f"-o out/ {options}").exit_code == 0


def test_a_file_that_is_named_is_replaced_and_one_that_would_not_change_is_adopted(run):
    Path("a.json").write_text("mine")
    assert run("a.game -o a.json").exit_code == 0 and not Path(LEDGER_NAME).exists()
    assert run("a.game -o ./ --format json").exit_code == 0
    write_inputs(OTHER_GAME)
    assert run("a.game -o ./ --format json").exit_code == 0


@pytest.mark.parametrize(
    "path",
    [DATA / "format-2/sheet.svg", *DATA.glob("format-3/*.svg"), *ROOT.glob("docs/figures/*.svg")],
    ids=lambda path: f"{path.parent.name}/{path.name}",
)
def test_an_svg_shows_whether_it_has_been_changed(path):
    content = path.read_bytes()
    assert is_intact(content)
    assert not is_intact(content.replace(b"</title>", b"!</title>"))
    assert not is_intact(content.replace(b"</svg>", b'<circle r="5"/></svg>'))


@pytest.mark.parametrize("options", ["--theme auto", "--caption ' '", "--caption 'a\n\n* b'"])
def test_an_svg_of_any_kind_is_renewed_without_a_ledger(run, options):
    run(f"a.game -o out/ {options}")
    assert run("a.game -o out/").exit_code == 0
    assert [path.name for path in contents("out")] == ["a.svg"]


@pytest.mark.slow
def test_a_file_that_was_reviewed_in_its_folder_stays_the_users(run):
    Path("out").mkdir()
    Path("out/a.game").write_text("depth: 1\n1,1 {Mine.}")
    assert run("analyze review out/a.game -o out/").exit_code == 0
    assert_refused(run, "analyze review a.game -o out/", "was not written by generate")


def test_a_file_that_was_rewritten_in_its_folder_stays_the_users(run):
    Path("out").mkdir()
    Path("out/a.game").write_text("depth: 1\n1,1 {Mine.}")
    assert run("out/a.game -o out/ --format game").exit_code == 0
    assert_refused(run, "a.game -o out/ --format game", "was not written by generate")


def saved_in_place(path, text):
    Path(path).write_text(text)


def saved_by_renaming(path, text):
    Path("new").write_text(text)
    Path("new").replace(path)


@pytest.mark.slow
@pytest.mark.parametrize("save", [saved_in_place, saved_by_renaming])
@pytest.mark.parametrize(
    ("output", "path"), [("a.game", "a.game"), ("./", "a.game"), ("out/", "out/a.game")]
)
def test_a_note_that_is_saved_during_a_review_survives(run, monkeypatch, save, output, path):
    def review_slowly(*arguments, **keywords):
        Path(path).parent.mkdir(exist_ok=True)
        save(path, f"{GAME} {{Just thought of this.}}")
        return analysis.review(*arguments, **keywords)

    monkeypatch.setattr(reviewing, "review", review_slowly)
    result = run(f"analyze review a.game -o {output}")
    assert result.exit_code == 2 and "changed since" in result.stderr
    assert "Just thought" in Path(path).read_text()


@pytest.mark.parametrize("save", [saved_in_place, saved_by_renaming])
def test_a_figure_does_not_replace_its_input_once_that_has_changed(run, save):
    figure = load("a.game", theme="dark")
    figure.save("a.game")
    figure.save("a.game")
    save("a.game", OTHER_GAME)
    with pytest.raises(InputError, match="has changed since it was read"):
        figure.save("a.game")
    assert Path("a.game").read_text() == OTHER_GAME


@pytest.mark.parametrize(
    ("name", "text"), [("post.md", "My game\n1,1/0,0"), ("post.txt", f"# A post\n\n{BLOCK}")]
)
@pytest.mark.parametrize("line", ["{0} --format game -o {0}", "analyze review {0} -o {0}"])
def test_an_article_is_not_replaced_by_its_game(run, line, name, text):
    Path(name).write_text(text)
    assert_refused(run, line.format(name), "writing game would destroy it")


def test_a_page_does_not_replace_a_file_that_a_block_reads(run):
    Path("q.md").write_text("```tictactoe\nfile: a.game\n```\n")
    assert_refused(run, "q.md --format md -o a.game", "a.game is an input")


def test_a_log_is_not_replaced_by_one_of_its_games_twice(run):
    assert_refused(run, "analyze review log.txt log.txt --game 1 -o log.txt", "its other games")


def test_a_what_if_is_not_replaced_by_another(run):
    Path("a.game").write_text("depth: 1\nthen: 0,0 2,2 {Mine.}\n1,1")
    assert_refused(run, "a.game -m 2 --then 0,1 -o a.game", "the moves of its then: key")


@pytest.mark.parametrize("lines", [["pages"], ["pages/a.md", "pages/a.markdown"]])
def test_two_pages_with_one_stem_keep_each_others_images(run, lines):
    Path("pages").mkdir()
    Path("pages/a.md").write_text(BLOCK)
    for move in ("1,1", "0,1"):
        Path("pages/a.markdown").write_text(BLOCK.replace("2,1", move))
        for line in lines:
            assert run(f"{line} -o site/ --format md").exit_code == 0
        drawn = {load(path).game.moves for path in Path("site").glob("*.svg")}
        assert drawn == {loads(f"1,1/0,0 {last}").game.moves for last in ("2,1", move)}


def test_an_articles_image_that_the_user_has_changed_survives(run):
    run("a.md -o site/a.md")
    [image] = Path("site").glob("*.svg")
    image.write_text("mine")
    assert_refused(run, "a.md -o site/a.md", f"{shlex.quote(str(image))} was not written by")
