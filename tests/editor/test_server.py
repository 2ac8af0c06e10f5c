"""The editor's server: what it refuses, and what it never loses."""

import json
import os
import pty
import shlex
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from pathlib import Path
from threading import Timer
from unittest.mock import MagicMock

import pytest
from click.testing import CliRunner

from generate import load
from generate.editor.command import main
from generate.editor.links import address_on_the_network
from generate.rules import format_address
from tests.editing import GENERATE_EDIT, Editor
from tests.editor.test_writing import COMMENTED
from tests.support import ROOT, random_game


def moves_in(editor):
    return list(map(format_address, load(editor.path).game.moves))


def test_it_listens_on_loopback_and_every_request_needs_a_key(edit):
    editor = edit()
    assert editor.parts.hostname == "127.0.0.1"
    key = editor.parts.path.strip("/")
    for path in (
        "/",
        "/state",
        "/main.js",
        f"/{key}",
        f"/{key[:-1]}/state",
        f"/x/{key}/state",
        "/%ff/",
    ):
        assert editor.send(path)[0] == 403, path
    assert editor.send("/change", "{}")[0] == 403
    assert editor.send("")[0] == 200
    second = edit()
    assert second.parts.path != editor.parts.path and "is in use" in second.stop()


def test_a_foreign_host_or_origin_is_refused(edit):
    editor = edit()
    own = editor.parts.netloc
    for headers in (
        {"Host": "example.test"},
        {"Host": f"127.0.0.1.example.test:{editor.parts.port}"},
        {"Host": "example.test@127.0.0.1"},
        {"Host": "192.0.2.1"},
        {"Host": "["},
        {"Origin": "http://example.test"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
    ):
        assert editor.send("state", **headers)[0] == 403, headers
        assert editor.send("change", "{}", **headers)[0] == 403, headers
    assert editor.send("state", Origin=f"http://{own}")[0] == 200
    assert editor.send("state", Host="localhost:9000")[0] == 200  # as through an SSH tunnel


def test_a_body_has_a_size_limit_and_must_be_an_order(edit):
    editor = edit()
    assert editor.send("change", " " * 40_000)[0] == 413
    assert editor.send("change", iter([b" " * 20_000] * 2))[0] == 413
    for body in ("", "[]", "[" * 20_000, b"\xff"):
        assert editor.send("change", body)[0] == 422
    for action, fields in [
        ("play", {"place": 5}),
        ("play", {"place": "1,1/1,1", "node": "seven"}),
        ("note", {"text": "\ud800"}),
        ("note", {"text": "a\0"}),
        ("mark", {"kind": "label", "value": "0,0/0,0=Unmistakable"}),
        ("mark", {"kind": "highlight", "value": "0,0; 1,1"}),
        ("mark", {"kind": "highlight", "value": "0,0/0,0/0,0"}),
        ("set_up", {"place": "0,0; 1,1", "result": "x"}),
        ("options", {"options": {"size": 10**5}}),
        ("options", {"options": {"theme": []}}),
        ("options", {"options": {"quiz": True, "explain": True}}),
        ("__init__", {}),
    ]:
        assert editor.change(action, **fields)[0] == 422, (action, fields)
    assert editor.path.read_text() == "depth: 2\n"


def test_it_touches_no_file_but_its_own(edit, tmp_path):
    editor = edit()
    (tmp_path / "secret.txt").write_text("secret")
    for path in ("secret.txt", "../secret.txt", "..%2fserver.py", "lesson.game", "figure.%2e%2e"):
        status, body = editor.send(path)
        assert status in (404, 422) and b"secret" not in body.replace(b"secret.txt", b"")
    assert editor.change("options", options={"caption": "a\noutput: b.svg"})[0] == 200
    assert editor.send("figure.svg") == (200, load(editor.path).to_bytes())
    assert sorted(path.name for path in tmp_path.iterdir()) == ["lesson.game", "secret.txt"]


def test_a_guest_can_only_make_that_sides_moves(edit):
    editor = edit()
    x, o = editor.guest("X"), editor.guest("O")
    assert o.change("play", place="1,1/1,1") == (403, {"error": "it is X's turn, and you play O"})
    assert x.change("play", place="1,1/0,0")[0] == o.change("play", place="0,0/1,1")[0] == 200
    assert x.change("play", place="2,2/2,2", at=0)[0] == 403
    for action in (
        "undo",
        "redo",
        "note",
        "set_up",
        "start_here",
        "options",
        "mark",
        "delete",
        "sit",
        "reply",
        "keep_old_version",
        "keep_new_version",
    ):
        assert x.change(action)[0] == 403
    assert x.send("links")[0] == x.send("links", "{}")[0] == x.send("figure.svg")[0] == 403
    assert str(editor.path.parent) not in json.dumps(x.get())
    assert moves_in(editor) == ["1,1/0,0", "0,0/1,1"]


def test_of_two_moves_for_one_turn_one_wins_and_the_other_is_told(edit):
    editor = edit()
    state, places = editor.get(), ["0,0/1,1", "1,1/1,1"]  # Either could legally follow the first.
    with ThreadPoolExecutor() as pool:
        answers = list(pool.map(lambda place: editor.change("play", state, place=place), places))
    [won] = (place for place, (status, _) in zip(places, answers, strict=True) if status == 200)
    [told] = (body["error"] for status, body in answers if status == 409)
    assert moves_in(editor) == [won] and "someone else changed the game first" in told


@pytest.mark.parametrize("delay", [0.1, 0.23])
def test_killing_it_leaves_every_move_that_it_acknowledged(edit, delay):
    editor, acknowledged = edit("-d", 4), []
    state, moves = editor.get(), random_game(4, 1_000).moves
    Timer(delay, editor.process.kill).start()
    with pytest.raises((OSError, HTTPException)):
        for move in map(format_address, moves):
            _, state = editor.change("play", state, place=move)
            acknowledged.append(move)
    saved = moves_in(editor)
    assert saved[: len(acknowledged)] == acknowledged and len(saved) - len(acknowledged) <= 1


def test_a_change_in_a_text_editor_appears_and_is_never_overwritten(edit):
    editor = edit()
    _, state = editor.change("play", place="1,1/0,0")
    editor.path.write_text(theirs := "# mine\n2,2/0,0 1,1\n")
    assert editor.change("play", state, place="0,0/0,0")[0] == 409
    assert editor.get(f"wait?version={state['version']}")["version"] > state["version"]
    assert (editor.get()["study"]["moves"], editor.path.read_text()) == (["80", "04"], theirs)

    for unusable in ("2,2/0,0 oops", "notation: compass\nC/N E"):
        editor.path.write_text(unusable)
        assert "lesson.game" in editor.get()["problems"][0]
        assert editor.change("note", text="Hello")[0] == 409
        assert editor.path.read_text() == unusable
    editor.path.write_text(theirs)
    assert editor.change("note", text="Hello")[0] == 200


@pytest.mark.parametrize(
    ("text", "arguments", "message"),
    [
        (
            "notation: algebraic\nE5 E4",
            [],
            "never rewritten, since it is in the notation algebraic",
        ),
        ('{"depth": 2, "rules": "standard", "moves": []}', [], "a new name"),
        ("1,1/0,0 1-0\n2,2/0,0 0-1", [], "holds 2 games"),
        ("1,1/0,0", ["-d", "3"], "has depth 2"),
        ("1,1/0,0 9,9", [], "lesson.game, line 1"),
    ],
)
def test_a_file_that_cannot_be_edited_is_left_alone(tmp_path, text, arguments, message):
    (path := tmp_path / "lesson.game").write_text(text)
    done = CliRunner().invoke(main, [str(path), "--no-browser", *arguments])
    assert (done.exit_code, done.stdout, path.read_text()) == (2, "", text)
    assert message in done.stderr


def test_on_a_terminal_it_asks_for_a_new_name(tmp_path):
    (tmp_path / "old.game").write_text(text := "notation: algebraic\ncaption: Hi\nE5 E4")
    keyboard, terminal = pty.openpty()
    line = [GENERATE_EDIT, "old.game", "--no-browser"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(line, cwd=tmp_path, stdin=terminal, text=True, **pipes) as process:
        os.write(keyboard, b"old.game\nnew.game\n")
        first_line = process.stdout.readline()
        process.terminate()
    os.close(keyboard), os.close(terminal)
    assert "http://" in first_line and (tmp_path / "old.game").read_text() == text
    assert (tmp_path / "new.game").read_text() == "depth: 2\ncaption: Hi\n\n1,1/1,1\n1,2\n"


def test_without_a_file_it_says_where_the_game_is_and_ctrl_c_ends_it(tmp_path):
    editor = Editor("-d", 3, "--rules", "open", cwd=tmp_path)
    [path] = tmp_path.iterdir()
    assert str(path) in editor.process.stdout.readline()
    assert (editor.get()["study"]["moves"], path.read_text()) == ([], "depth: 3\nrules: open\n")
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(editor.get, "wait?version=0")
        time.sleep(0.3)
        editor.process.send_signal(signal.SIGINT)
        assert waiting.result() == {"version": 0}
    assert (editor.process.communicate(timeout=30)[1], editor.process.returncode) == ("", 0)


def test_a_port_in_use_is_a_plain_error(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = CliRunner().invoke(main, ["--no-browser", "--port", str(taken.getsockname()[1])])
    assert done.exit_code == 1 and "cannot listen on 127.0.0.1" in done.stderr
    assert list(tmp_path.iterdir()) == []


def test_the_plain_command_imports_none_of_the_extras():
    script = "import sys; from generate.cli import main;"
    script += "main(['1,0', '2,1'], standalone_mode=False); print(*sys.modules, file=sys.stderr)"
    modules = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, cwd=ROOT
    ).stderr.split()
    assert "generate.figures" in modules
    assert not {"generate.editor", "starlette", "uvicorn", "reportlab", "PIL"} & set(modules)


def test_a_png_is_the_commands(edit):
    editor = edit(text="1,1/0,0 2,1")
    assert editor.send("figure.png") == (200, load(editor.path).to_bytes("png"))
    editor.path.write_text("caption: \U0001f1e9\U0001f1ea\n1,1/0,0", "utf-8")
    editor.get()
    status, body = editor.send("figure.png")
    assert status == 422 and b"flag or joined emoji" in body


def test_links_outlast_a_restart_and_are_kept_from_others(edit, tmp_path):
    first = edit(text="1,1/0,0")
    guest, links = first.guest("O"), first.get("links")
    guest.get()
    first.stop()
    second = edit()
    assert (second.link, second.get("links")) == (first.link, links)
    assert second.get()["match"]["seats"] == {"X": "host", "O": "away"}
    assert guest.change("play", place="0,0/1,1")[0] == 200
    key = guest.parts.path.strip("/")
    [store] = (
        p for p in Path(os.environ["XDG_CONFIG_HOME"]).rglob("*.json") if key in p.read_text()
    )
    assert store.stat().st_mode & 0o077 == 0 and list(tmp_path.iterdir()) == [second.path]
    assert key not in second.path.read_text()

    assert second.send("links", "{}")[0] == 200
    assert guest.send("state")[0] == 403 and second.guest("O").get()["guest"] == "O"
    second.stop()
    third = edit()
    assert guest.send("state")[0] == 403
    third.stop()
    third.path.unlink()
    assert edit().parts.path != first.parts.path


def test_guest_links_have_the_address_that_the_server_listens_on(edit):
    editor = edit("--host", "127.0.0.2")
    assert (
        editor.guest("X").parts.hostname == "127.0.0.2" and editor.guest("X").get()["guest"] == "X"
    )


def test_on_every_address_a_guest_link_has_the_one_that_reaches_the_network(monkeypatch):
    probe = MagicMock()
    probe.__enter__.return_value.getsockname.return_value = ("192.168.1.20", 50000)
    monkeypatch.setattr(socket, "socket", lambda *_: probe)
    assert address_on_the_network(socket.AF_INET) == "192.168.1.20"


def test_a_game_download_is_whole_and_the_command_works_elsewhere(edit, command):
    editor = edit(text=COMMENTED)
    assert editor.send("figure.game") == (200, COMMENTED.encode())
    os.chdir(Path.cwd().parent)
    assert command(shlex.split(editor.get()["commands"]["txt"])[1:2]).exit_code == 0
    assert editor.send("figure.svg?line=2a") == (200, load(editor.path, line="2a").to_bytes())


def test_ctrl_c_during_a_download_and_a_dropped_request_are_quiet(tmp_path):
    (tmp_path / "long.game").write_text("depth: 3\nrandom: all")
    editor = Editor("long.game", cwd=tmp_path)
    with socket.create_connection((editor.parts.hostname, editor.parts.port)) as dropped:
        head = f"POST {editor.parts.path}change HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99"
        dropped.sendall(f"{head}\r\n\r\n{{".encode())
        time.sleep(0.2)
    with ThreadPoolExecutor() as pool:
        download = pool.submit(editor.send, "figure.gif")
        time.sleep(1)
        editor.process.send_signal(signal.SIGINT)
        assert b"stopped" in download.result()[1]
    assert (editor.process.communicate(timeout=30)[1], editor.process.returncode) == ("", 0)
