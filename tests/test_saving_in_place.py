"""An input is only written over if nothing that was in it is lost."""

import json
import shutil
from pathlib import Path

import pytest

from generate import InputError, load, loads
from tests.support import DATA

STUDY = "depth: 1\n0,0 1,1 {Mine. [arrow 0,0:1,0]} 1,0 2,2? (4. 2,0 {Better.}) 2,0"


def assert_refused(command, line, name, message):
    before = Path(name).read_bytes()
    result = command(line)
    assert result.exit_code == 2 and message in result.stderr, result.stderr
    assert Path(name).read_bytes() == before


@pytest.mark.parametrize("output", ["a.svg", "./"])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("</svg>", '<circle r="5"/></svg>'),
        ("</svg>", "</svg><!-- Mine -->"),
        ("</title>", " by me</title>"),
        ("</metadata>", "# Mine\n</metadata>"),
    ],
)
def test_an_svg_that_was_edited_by_hand_survives(command, output, old, new):
    Path("a.svg").write_text(loads(STUDY).svg.replace(old, new))
    assert_refused(command, f"a.svg -o {output}", "a.svg", "would lose what was changed in it")
    assert command("a.svg -o b.svg").exit_code == 0


def test_python_does_not_replace_an_edited_svg_either(command):
    Path("a.svg").write_text(loads(STUDY).svg.replace("</svg>", "<g/></svg>"))
    with pytest.raises(InputError, match="would lose"):
        load("a.svg").save("a.svg")


@pytest.mark.parametrize("path", sorted(DATA.glob("format-[3-9]/*.svg")), ids=lambda p: p.name)
def test_an_untouched_svg_is_redrawn_in_place(command, path):
    shutil.copy(path, "a.svg")
    assert command("a.svg --theme dark -o a.svg").exit_code == 0
    assert "theme: dark" in Path("a.svg").read_text()


def test_an_svg_whose_graph_goes_on_after_its_move_is_redrawn_in_place(command):
    loads("depth: 1\n0,0 {[eval 0.5]} 1,1 {[eval 0.6]}", moves=1, graph=True).save("a.svg")
    assert command("a.svg --theme dark -o a.svg").exit_code == 0
    assert_refused(command, "a.svg --no-graph -o a.svg", "a.svg", "its moves after move 1")


@pytest.mark.parametrize("options", [{"moves": "mistakes", "steps": True}, {"line": 4}])
def test_an_svg_keeps_its_side_lines(command, options):
    loads(STUDY, **options).save("a.svg")
    assert_refused(command, "a.svg --line main -m 5 -o a.svg", "a.svg", "would lose its")


@pytest.mark.parametrize(
    "where",
    [
        lambda data: data,
        lambda data: data["notes"][0],
        lambda data: data["lines"][0],
        lambda data: data["lines"][0]["notes"][0],
        lambda data: data["events"][0],
    ],
)
@pytest.mark.parametrize("key", ["author", "rules "])
def test_a_key_that_was_added_to_our_json_survives(command, where, key):
    data = json.loads(loads(STUDY).to_bytes("json"))
    where(data)[key] = "Me"
    Path("a.json").write_text(json.dumps(data))
    assert_refused(command, "a.json -o a.json", "a.json", f"would lose its key {key!r}")


@pytest.mark.parametrize("options", [{}, {"line": "4a"}])
def test_our_own_json_is_written_over_itself(command, options):
    loads(STUDY, **options).save("a.json")
    assert command("a.json -o a.json").exit_code == 0


def test_json_keeps_its_main_line(command):
    loads(STUDY).save("a.json")
    assert_refused(command, "a.json --line 4a -o a.json", "a.json", "would lose its main line")


def test_json_keeps_its_solutions(command):
    loads(STUDY, moves=4, solve=1).save("a.json")
    assert_refused(command, "a.json -o a.json", "a.json", "would lose its key 'solutions'")
