"""Programs keep working: whatever a release offered is run here as that release's manual gave it.

``tests/data/release-*/`` holds the examples, the manual's commands and Python, and what came of
them in that release. Those files are never refreshed. Games, JSON and exit codes are compared;
pictures and wording are free to improve.
"""

import doctest
import inspect
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

import generate
from tests.support import DATA

RELEASE = DATA / "release-0.1"
PROMISED = json.loads((RELEASE / "promises.json").read_text())


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    shutil.copytree(RELEASE / "examples", "examples")


def content(path):
    """What a program can rely on finding in a file that the command wrote."""
    if path.suffix in (".png", ".gif"):
        return Image.open(path).format
    text = path.read_text()
    if path.suffix == ".html" and "<metadata>" not in text:
        return sorted(set(re.findall(r'href="([^"#]+)"', text)))
    if path.suffix == ".html":
        text = re.search(r"<svg.*?</svg>", text, re.DOTALL)[0]
    return summary(generate.read_game(text))


def summary(game):
    moves = " ".join("/".join(f"{x},{y}" for x, y in move) for move in game.moves[-3:])
    return (
        f"depth {game.depth}, {game.rules}, {game.move_count} moves ending {moves}: {game.result}"
    )


@pytest.mark.slow
@pytest.mark.parametrize("page", PROMISED["commands"])
def test_the_manuals_commands(folder, page):
    for step in PROMISED["commands"][page]:
        if "lesson.game" in step:
            Path("lesson.game").write_text(step["lesson.game"])
            continue
        done = subprocess.run(step["run"], shell=True, capture_output=True, encoding="utf-8")
        assert done.returncode == step["exit"], (step["run"], done.stderr)
        assert {name: content(Path(name)) for name in step["files"]} == step["files"]
        if "--format json" in step["run"]:
            assert json.loads(done.stdout).items() >= json.loads(step["stdout"]).items()
        else:
            assert done.stdout == step["stdout"]


def test_the_manuals_python(folder):
    failed, tried = doctest.testfile(str(RELEASE / "python.txt"), module_relative=False)
    assert tried and not failed


@pytest.mark.parametrize("case", PROMISED["options"], ids=lambda case: case["arguments"])
def test_each_option_is_taken_and_saved_as_it_was(command, case):
    result = command(case["arguments"])
    assert result.exit_code == case["exit"], result.stderr
    if "--format json" in case["arguments"] and case["stdout"]:
        assert json.loads(result.stdout).items() >= json.loads(case["stdout"]).items()
    else:
        assert result.stdout == case["stdout"]


@pytest.mark.parametrize(("name", "parameters"), PROMISED["python"].items())
def test_each_python_name_takes_what_it_took(name, parameters):
    found = generate
    for part in name.split("."):
        found = getattr(found, part)
    if parameters is not None:
        now = [each.name for each in inspect.signature(found).parameters.values()]
        assert now[: len(parameters)] == parameters


def test_what_the_members_of_a_game_give():
    game = generate.read_game("1,1/2,0 1,1 0,2 1,1 1,1")
    turn = game.turns[-1]
    assert (game.depth, game.rules, game.closed_stage()) == (2, "standard", None)
    assert (turn.number, turn.player, turn.opponent, turn.result) == (5, "X", "O", None)
    assert (turn.cell, turn.sent_to, turn.region) == (((1, 1), (1, 1)), ((1, 1),), ())
    assert turn.escalated and turn.stages == turn.stages_within(1) == (turn.cell, ())
    assert turn.settled == turn.closed == ((((1, 1),), "X", ((2, 0), (0, 2))),)
    assert game.open_spots(())[3:5] == [(0, 1), (2, 1)]
    assert generate.render(game).scene.duration == 10.5
    assert issubclass(generate.IllegalMove, generate.InputError)
    assert issubclass(generate.InputError, ValueError)
