import json
import ntpath
import os
import pty
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from generate import __version__, read_game, render
from generate.cli.arguments import expand_as_a_shell_would
from tests.support import OPENING

PROGRAM = [sys.executable, "-m", "generate"]
ZOOM = render(read_game("1,0 2,1 0,2")).svg


def test_the_command_is_the_api(command):
    assert command("1,0 2,1 0,2").stdout == ZOOM
    assert command(["1,", "0 2,1", "0,2"]).stdout == ZOOM
    assert command("-", stdin="1,0 2,1 0,2").stdout == ZOOM
    assert command("-", stdin=ZOOM).stdout == ZOOM
    assert command("--version").stdout == f"generate {__version__}\n"


@pytest.mark.parametrize("flags", ["-l 1", "-l1", "--animate-limit=1", "--animate_limit 1"])
def test_every_spelling_of_the_limit(command, flags):
    assert command(f"{flags} 1,0 2,1 0,2").stdout == render(read_game(ZOOM), animate_limit=1).svg


def test_no_animate_wins_over_the_limit(command):
    assert command("-n -l 1 1,0 2,1 0,2").stdout == command("--no-animate 1,0 2,1 0,2").stdout


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("", "no moves"),
        ("1,1 3,0", "argument 2: '3,0' is off the board"),
        ("1,1 -1,0", "'-1,0' is off the board: spots run from 0 to 2"),
        ("-l abc 1,1", "--animate-limit: must be a whole number"),
        ("-l -1 1,1", "not '-1'"),
        ("1,1/0,0 2,2/0,0", "move 2 (O): 2,2/0,0 is outside board 0,0, where move 1 sent O"),
        ("missing.game", "is not a move"),
        ("missing.game", "no file 'missing.game'"),
        ("game1", "no file 'game1'"),
        ("1,1 out.svg", "put -o before its name"),
        ("1,1 \u2013n", "starts with a long dash"),
        ("--notation rowcol 4 4 3", "no file '3'"),
        ("a.game missing.game", "missing.game: no such file"),
        ("1.1/2.0", "'1.1/2.0' is not a move"),
        ("--notation algebraic E5 A1", "argument 2, at 'A1': move 2 (O)"),
        ("--random 10", "random game, a depth: -d 2"),
        ("1,1 --color x=color()", "'color()' is not a colour"),
        ("1,1 --color 'x=oklch(0.6 0.2 30)'", "oklch cannot be drawn; use a CSS name"),
        ("1,1 --highlight 1,1:red", "ADDRESS=COLOR"),
        ("a.game -m 0 -o a.game", "would lose its moves after move 0"),
        ("a.game 1,1", "moves or files, not both"),
        ("a.game a.game", "2 files need a folder"),
        ("a.game --index", "--index needs a folder"),
        ("a.game -o a.jpg", "no format ends in .jpg"),
        ("a.game -o a.png --format svg", "a.png is named as png, but the format is svg"),
        ("a.game -o ''", "-o needs the name"),
        ("a.game --format json --theme dark", "--theme: does not apply to json"),
        ("a.game --format txt --explain", "--explain: does not apply to txt"),
        ("a.game --format png --speed 2", "--speed: does not apply to png"),
        ("a.game --format png --animate", "--animate: does not apply to png"),
        ("a.game --format gif -n", "a gif is the animation"),
        ("a.game --format gif --steps", "a gif is the animation"),
        ("-d 101", "from 1 to 100"),
        ("-d 6 --random all", "100,000 moves"),
        ("-d 5 --random 10001", "10,001 moves are more than the 10,000"),
        ("-d 3 --random 101 --steps", "101 panels"),
        ("-d 3 --random 101 --steps --format txt", "101 panels"),
        ("-d 5 --format txt", "--focus 1,1,"),
        ("1,1 --size 8193 --format png", "over the limit of 8,192"),
        ("-d 100 --random 1 --speed 0.01 --format gif", "frames, and the limit is 10,000"),
    ],
)
def test_bad_input_exits_2_with_nothing_written(command, line, message):
    Path("a.game").write_text(OPENING)
    result = command(line)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
    assert [path.name for path in Path().iterdir()] == ["a.game"]


@pytest.mark.parametrize("line", [".", "1,1 -o nowhere/a.svg", "1,1 -o /dev/full"])
def test_a_failed_read_or_write_exits_1_and_names_the_file(command, line):
    result = command(line)
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith(f"generate: {line.split()[-1]}: ")


@pytest.mark.parametrize("notation", ["xy", "algebraic"])
def test_a_file_may_be_named_like_a_move(command, notation):
    Path("game1").write_text({"xy": "1,0/2,1", "algebraic": "F8"}[notation])
    result = command(f"game1 --notation {notation} --format json")
    assert json.loads(result.stdout)["moves"] == ["1,0/2,1"]


def test_output_follows_links_and_keeps_the_mode(command):
    Path("real.svg").write_text("old")
    Path("real.svg").chmod(0o640)
    Path("link.svg").symlink_to("real.svg")
    assert command("1,0 2,1 0,2 -o link.svg").exit_code == 0
    assert Path("link.svg").is_symlink()
    assert Path("real.svg").read_text() == ZOOM
    assert Path("real.svg").stat().st_mode & 0o777 == 0o640


def test_an_input_is_only_overwritten_in_its_own_format(command):
    Path("notes.txt").write_text(OPENING)
    Path("alias.svg").symlink_to("notes.txt")
    for output in ("notes.txt", "alias.svg", "."):
        result = command(f"notes.txt -o {output}" + " --format txt" * (output == "."))
        assert result.exit_code == 2
        assert "would destroy it" in result.stderr
    assert Path("notes.txt").read_text() == OPENING
    Path("figure.svg").write_text(ZOOM)
    assert command("figure.svg --theme dark -o figure.svg").exit_code == 0
    assert "theme: dark" in Path("figure.svg").read_text()


def test_a_disk_that_fills_leaves_the_old_file(tmp_path):
    (tmp_path / "a.svg").write_text("old")
    script = 'ulimit -f 1; "$@" 1,0 2,1 0,2 -o a.svg'
    done = subprocess.run(["sh", "-c", script, "sh", *PROGRAM], cwd=tmp_path, capture_output=True)
    assert (done.returncode, done.stderr) == (1, b"generate: a.svg: File too large\n")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"a.svg": "old"}


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_standard_output_that_fails(unbuffered):
    def run(stdout):
        environment = os.environ | {"PYTHONUNBUFFERED": unbuffered}
        done = subprocess.run(
            [*PROGRAM, "1,1"], stdout=stdout, stderr=subprocess.PIPE, env=environment
        )
        return done.returncode, done.stderr

    with Path("/dev/full").open("w") as full:
        assert run(full) == (1, b"generate: standard output: No space left on device\n")
    reader, writer = os.pipe()
    os.close(reader)
    assert run(writer) == (0, b"")
    os.close(writer)


def test_dev_stdout_appends_like_standard_output(tmp_path):
    (tmp_path / "log").write_text("before\n")
    with (tmp_path / "log").open("a") as log:
        subprocess.run([*PROGRAM, "1,0 2,1 0,2", "-o", "/dev/stdout"], stdout=log, check=True)
    assert (tmp_path / "log").read_text() == f"before\n{ZOOM}"


@pytest.fixture
def terminal():
    ends = pty.openpty()
    yield ends
    for end in ends:
        os.close(end)


def read_until_progress(terminal):
    shown = b""
    while b"%" not in shown:
        shown += os.read(terminal[0], 1000)
        assert b"Traceback" not in shown and b"generate:" not in shown
    return shown


def test_pixels_are_not_written_to_a_terminal(terminal):
    line = [*PROGRAM, "1,1", "--format", "png"]
    done = subprocess.run(line, stdout=terminal[1], stderr=subprocess.PIPE)
    assert done.returncode == 2
    assert b"-o figure.png" in done.stderr


def test_long_work_shows_progress_and_ctrl_c_leaves_nothing(terminal, tmp_path):
    line = [*PROGRAM, "-d3", "--random=all", "-o", "game.gif"]
    with subprocess.Popen(line, cwd=tmp_path, stderr=terminal[1]) as process:
        shown = read_until_progress(terminal)
        process.send_signal(signal.SIGINT)
    assert b"Drawing" in shown
    assert process.returncode == 130
    assert not list(tmp_path.iterdir())


def test_shell_completion_offers_an_options_values():
    asking = {
        "_GENERATE_COMPLETE": "bash_complete",
        "COMP_WORDS": "generate --theme d",
        "COMP_CWORD": "2",
    }
    done = subprocess.run(PROGRAM, env=os.environ | asking, capture_output=True, text=True)
    assert done.stdout == "plain,dark\n"


@pytest.mark.parametrize("flag", ["--help", "--version"])
def test_help_on_a_full_disk(flag):
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([*PROGRAM, flag], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "standard output: No space left" in done.stderr


def test_help_lists_itself(command):
    assert "-h, --help" in command("--help").stdout


@pytest.mark.parametrize("output", ["g.game", ". --format game"])
@pytest.mark.parametrize(
    "text",
    ["# mine\n1,1/0,0", "1,1/0,0  # mine", 'notation: algebraic\n[Event "mine"]\n1. E5'],
)
def test_a_source_that_is_rewritten_keeps_its_comments_and_tags(command, text, output):
    Path("g.game").write_text(text)
    assert command(f"g.game --theme dark -o {output}").exit_code == 0
    assert all(word in Path("g.game").read_text() for word in ("mine", "theme: dark"))


@pytest.mark.parametrize("output", ["nowhere/a.gif", "a.game/a.gif", "a.game/ --format gif"])
def test_an_output_that_cannot_be_written_fails_before_drawing(command, monkeypatch, output):
    Path("a.game").write_text(OPENING)
    monkeypatch.setattr("generate.figures.draw", lambda *_, **__: pytest.fail("it was drawn"))
    assert command(f"-d 2 --random 10 -o {output}").exit_code == 1


@pytest.mark.slow
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_during_a_gif_leaves_nothing(terminal, tmp_path, name):
    line = [*PROGRAM, "-d3", "--random=all", "-o", "game.gif"]
    with subprocess.Popen(
        line,
        cwd=tmp_path,
        stderr=terminal[1],
        env=os.environ | {"TMPDIR": str(tmp_path)},
        preexec_fn=lambda: signal.signal(signal.Signals[name], signal.SIG_DFL),
    ) as process:
        read_until_progress(terminal)
        process.send_signal(signal.Signals[name])
    assert process.returncode == 128 + signal.Signals[name]
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("module", ["click", "generate.rules", "svgwrite"])
@pytest.mark.parametrize(
    ("trouble", "code", "message"),
    [
        ("signal.raise_signal(signal.SIGINT)", 130, "generate: interrupted\n"),
        ("raise MemoryError", 1, "generate: out of memory; lower --size"),
    ],
)
def test_trouble_during_the_imports_gets_a_plain_message(module, trouble, code, message):
    script = f"""
import runpy, signal, sys
class Trouble:
    def find_spec(name, *_):
        if name == {module!r}: {trouble}
sys.meta_path.insert(0, Trouble)
runpy.run_module("generate", run_name="__main__")
"""
    done = subprocess.run([sys.executable, "-c", script, "1,1"], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (code, "", 1)
    assert done.stderr.startswith(message)


def run_as_on_windows(entry_point, line, folder):
    script = f"""
import os, types, click.core, generate.cli.arguments as arguments, generate.__main__
click.core.os = types.SimpleNamespace(**vars(os) | dict(name="nt"))
arguments.sys = types.SimpleNamespace(**vars(arguments.sys) | dict(platform="win32"))
generate.__main__.{entry_point}()
"""
    environment = os.environ | {"OUT": "out"}
    subprocess.run([sys.executable, "-c", script, *line], cwd=folder, env=environment, check=True)


@pytest.mark.slow
def test_on_windows_the_analysis_expands_only_the_names_of_files(tmp_path):
    (tmp_path / "a.game").write_text("depth: 1\n1,1")
    line = ["review", "*.game", "--then", "0,0 {$OUT}", "-o", "$OUT/"]
    run_as_on_windows("start_analysis", line, tmp_path)
    assert "{$OUT " in (tmp_path / "out" / "a.game").read_text()


def test_on_windows_only_the_names_of_files_are_expanded(tmp_path):
    for name in ("a.game", "b.game", "c.png"):
        (tmp_path / name).write_text("1,1")
    line = ["*.game", "--title", "*.png", "--caption", "$OUT", "-o", "$OUT/", "--format", "game"]
    run_as_on_windows("start", line, tmp_path)
    assert "caption: $OUT\ntitle: *.png" in (tmp_path / "out" / "b.game").read_text()


@pytest.mark.parametrize(
    ("arguments", "expanded"),
    [
        (["1,1/0,0", "{100%% sure, %OS% $OS ~}", "?", "*"], None),
        (["$OS.game", "b*"], ["a.game", "b.game"]),
        (["*"], ["./a.game", "./b.game"]),
    ],
)
def test_on_windows_notes_and_results_are_not_expanded(tmp_path, monkeypatch, arguments, expanded):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OS", "a")
    monkeypatch.setattr(os.path, "expandvars", ntpath.expandvars)
    for name in ("a.game", "b.game"):
        Path(name).touch()
    assert expand_as_a_shell_would(arguments, "-") == (expanded or arguments, "-")


PLAIN_GAME = "1,1 0,0 2,2 0,2 2,0 1,0 1,2"


@pytest.mark.parametrize(
    ("line", "depth"),
    [
        (PLAIN_GAME, 7),
        (f"{PLAIN_GAME} -o folder/", 7),
        ("C NW SE SW NE --notation compass", 5),
        ("1,1 0,0 2,2 0,2", None),
        ("1,1 0,0 2,2 0,2 1,1", None),
        (PLAIN_GAME.replace(" ", "/"), None),
        (f"{PLAIN_GAME} -d 7", None),
        (f"{PLAIN_GAME} -d 1", None),
    ],
)
def test_a_terminal_gets_a_hint_of_plain_tic_tac_toe(command, monkeypatch, line, depth):
    unwatched = command(line)
    monkeypatch.setattr("generate.cli.arguments.is_watched", lambda: True)
    watched = command(line)
    hint = f"these spots are one move, {depth} levels deep; for plain tic-tac-toe, add -d 1"
    assert watched.stderr == (f"generate: warning: {hint}\n" if depth else "")
    assert (watched.exit_code, watched.stdout, unwatched.stderr) == (0, unwatched.stdout, "")


def test_an_existing_file_among_moves_gets_a_hint_of_the_output_option(command):
    command("1,1 -o a.svg")
    assert "To write 'a.svg', put -o before its name" in command("1,1/0,0 2,1 a.svg").stderr


@pytest.mark.parametrize("text", ["1 X C/C", "1,X,C/C", "1 X C/C\n2 O C/N", "1\tC/C\n2\tN"])
def test_numbered_rows_get_a_hint_of_their_notation(command, text):
    assert "try --notation compass" in command("-", stdin=text).stderr
    assert command("- --notation compass", stdin=text).exit_code == 0


def test_a_typed_move_number_is_told_to_end_in_a_point(command):
    said = command("1 X C/C").stderr
    assert "ends in a point, as in 1.\n" in said and "try --notation compass" in said


@pytest.mark.parametrize("around", ["# Mine\n{}", "```json\n{}```\n", "depth: 2\n{}"])
def test_json_with_text_around_it_is_called_json(command, around):
    text = around.format(command("1,1/0,0 --format json").stdout)
    assert "line 2: this is JSON, which must be a file of its own" in command("-", text).stderr


@pytest.mark.parametrize(
    ("line", "text", "advice"),
    [
        ("- --say foo=bar", "1,1", "docs/phrases.txt lists them all"),
        ("- --color foo=red", "1,1", "docs/command-line.md lists them all"),
        ("- --color red", "1,1", "as in x=navy"),
        ("-", "zzz: 1\n1,1", "docs/command-line.md lists them all"),
    ],
)
def test_an_error_names_only_a_few_of_many_choices(command, line, text, advice):
    said = command(line, text).stderr
    assert advice in said and said.count(",") <= 4


@pytest.mark.parametrize(("output", "written"), [("out.md", "out.md"), ("out/", "out/e.md")])
def test_an_empty_article_becomes_an_empty_page(command, tmp_path, output, written):
    (tmp_path / "e.md").touch()
    assert command(f"e.md --format md -o {output}").exit_code == 0
    assert (tmp_path / written).read_bytes() == b""
