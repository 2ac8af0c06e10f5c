"""Programs keep working: what the last release's manual offered is run here as it was given.

``tests/data/release-0.4/`` holds the examples, the manual's commands and Python, and what came of
them in that release. Those files are never refreshed. Games, JSON and exit codes are compared;
pictures, wording and the search's estimates are free to improve.

docs/upgrading.md lists what has been broken since. Of that, only `is_searched_anew` and
`with_its_start_stated` touch anything that is compared here.
"""

import csv
import doctest
import inspect
import json
import os
import re
import shutil
import subprocess
import sys
from functools import reduce
from pathlib import Path

import pytest
from PIL import Image

import generate
import generate.analysis
from generate.rules import format_address
from tests.support import DATA

RELEASE = DATA / "release-0.4"
PROMISED = json.loads((RELEASE / "promises.json").read_text())


def is_searched_anew(promise):
    """Since 0.4, `play`, `puzzles` and `stats` have another search at depths 1 and 2.

    So a seed gives other games there, unless they are random games.
    """
    return promise.get("tree_search", False)


def with_its_start_stated(promise):
    """The output, with the key that two game files have gained since 0.4.

    A side line now starts at its branch, so a file has to say that ``-m`` showed it from move 1.
    """
    gained = {
        "--line 2a.4a -m 3 --format game": "moves: 3",
        "--line 2a -m 3 --then 0,0 --random 2 --seed 3 --format game": "moves: 6",
    }
    key = gained.get(promise["arguments"].rpartition('" ')[2])
    return promise["stdout"].replace("\n\n", f"\n{key}\n\n", 1) if key else promise["stdout"]


def each_promise(kind):
    cases = PROMISED[kind]
    return pytest.mark.parametrize("promise", cases, ids=[each["arguments"][:70] for each in cases])


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    shutil.copytree(RELEASE / "examples", "examples")


def content(path):
    """What a program can rely on finding in a file that the command wrote."""
    if path.suffix in (".png", ".gif"):
        return Image.open(path).format
    if path.suffix == ".pdf":
        return path.read_bytes()[1:4].decode()
    text = path.read_text()
    if path.suffix == ".md":
        return [content(path.with_name(name)) for name in re.findall(r"\]\((\S+\.svg)\)", text)]
    if path.name == "index.html":
        return sorted(set(re.findall(r'href="([^"#]+)"', text)))
    if path.suffix == ".html":
        pictures = re.findall(r"(?s)<svg.*?</svg>", re.sub(r"(?s)<script.*?</script>", "", text))
        return [games_in(svg) for svg in pictures if "<metadata" in svg]
    return games_in(text)


def games_in(text):
    drawn = generate.loads(text)
    figures = drawn.figures if isinstance(drawn, generate.Sheet) else [drawn]
    return [summary(figure.game) for figure in figures]


def summary(game):
    moves = " ".join(map(format_address, game.moves[-3:]))
    return (
        f"depth {game.depth}, {game.rules}, {game.move_count} moves ending {moves}: {game.result}"
    )


def all_moves(path):
    return " ".join(map(format_address, generate.load(path).game.moves))


def holds(now, then):
    """Whether JSON has all that it had. An object may have gained keys."""
    if isinstance(then, dict) and then:
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def assert_same_output(command_line, now, then):
    if "--format json" in command_line and then:
        assert holds(json.loads(now), json.loads(then))
    else:
        assert now == then


@pytest.mark.thorough
@pytest.mark.parametrize("page", PROMISED["commands"])
def test_the_manuals_commands(folder, page):
    for step in PROMISED["commands"][page]:
        if "lesson.game" in step:
            Path("lesson.game").write_text(step["lesson.game"])
            continue
        done = subprocess.run(["sh", "-ec", step["run"]], capture_output=True, encoding="utf-8")
        assert done.returncode == step["exit"], (step["run"], done.stderr)
        if is_searched_anew(step):
            # The page's later commands name moves of the old games, so those are put back.
            for name, text in step["texts"].items():
                assert generate.load(name).game.move_count
                Path(name).write_text(text)
        assert {name: content(Path(name)) for name in step["files"]} == step["files"]
        assert_same_output(step["run"], done.stdout, step["stdout"])


def test_the_manuals_python(folder):
    failed, tried = doctest.testfile(str(RELEASE / "python.txt"), module_relative=False)
    assert tried and not failed


@each_promise("options")
def test_each_option_is_taken_and_saved_as_it_was(command, promise):
    result = command(promise["arguments"])
    assert result.exit_code == promise["exit"], result.stderr
    assert_same_output(promise["arguments"], result.stdout, with_its_start_stated(promise))


@pytest.mark.thorough
@each_promise("seeds")
def test_a_seed_gives_the_games_that_it_gave(analyze, promise):
    assert analyze(f"{promise['arguments']} -o games/").exit_code == 0
    games = list(map(all_moves, sorted(Path("games").glob("*.game"))))
    if is_searched_anew(promise):
        assert len(games) == len(promise["games"])
    else:
        assert games == promise["games"]


@pytest.mark.thorough
@each_promise("analysis")
def test_the_analysis_gives_the_proofs_and_counts_that_it_gave(folder, analyze, promise):
    result = analyze(promise["arguments"])
    assert result.exit_code == 0, result.stderr
    if "json" in promise:
        assert holds(json.loads(result.stdout), promise["json"])
        return
    rows = list(csv.DictReader(result.stdout.splitlines()))
    if is_searched_anew(promise):
        assert len(rows) == len(promise["csv"]) and rows[0].keys() >= promise["csv"][0].keys()
    else:
        assert holds(rows, promise["csv"])


@pytest.mark.parametrize(("name", "parameters"), PROMISED["python"].items(), ids=PROMISED["python"])
def test_each_python_name_takes_what_it_took(name, parameters):
    game, study = generate.read_game("1,1 1,0", depth=1), generate.read_study("1,1/0,0")
    # Some members are only found on an instance.
    instances = {
        "Game": game,
        "Position": game.position,
        "Study": study,
        "Node": study.root,
        "Figure": generate.render(game),
        "Sheet": generate.sheet([generate.render(game)]),
    }
    first, *members = name.split(".")
    owner = instances[first] if members and first in instances else getattr(generate, first)
    found = reduce(getattr, members, owner)
    if parameters is not None:
        assert list(inspect.signature(found).parameters)[: len(parameters)] == parameters


def test_errors_are_of_the_kinds_that_they_were():
    assert issubclass(generate.IllegalMove, generate.InputError)
    assert issubclass(generate.SearchTooLong, generate.InputError)
    assert issubclass(generate.InputError, ValueError)
    assert issubclass(generate.InputWarning, Warning)
