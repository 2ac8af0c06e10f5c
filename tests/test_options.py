import ast
import re
import subprocess
import sys
from itertools import product
from typing import get_type_hints

import pytest

from generate import Game, InputError, load, render
from generate.options import DECLARED
from generate.options.keywords import GameKeywords, Keywords
from generate.options.table import GAME_OPTIONS
from tests.support import ONE_LEVEL_UP, OPENING, ROOT, address, played

VALUES = {
    "focus": "1,1",
    "highlight": "1,1/0,0",
    "arrow": "0,0:2,2",
    "label": "0,0=A",
    "heat": "0,0=1",
    "say": "x=Anna",
    "caption": "Words",
    "title": "Name",
    "theme": "dark",
    "color": "grid=teal",
    "size": 400,
    **dict.fromkeys(("magnify", "explain", "coordinates", "numbers"), True),
}
PRESENTATIONS = ({}, {"animate": False}, {"steps": True})


@pytest.mark.parametrize("name", VALUES)
def test_every_option_changes_every_subject_and_presentation(name):
    for view, presentation in product(("zoom", "replay", "flight"), PRESENTATIONS):
        common = {"game": played(ONE_LEVEL_UP), "view": view, "magnify": False, **presentation}
        if (view, name) != ("flight", "focus"):
            assert render(**common | {name: VALUES[name]}).scene != render(**common).scene


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"animate": False, "speed": 2}, "speed: needs an animation"),
        ({"steps": True, "once": True}, "once: needs an animation"),
        ({"steps": True, "animate": False}, "choose one presentation"),
        ({"quiz": True, "view": "zoom"}, "quiz: needs a replay"),
        ({"quiz": True, "explain": True}, "would give away"),
        ({"seed": 1}, "needs random"),
        ({"moves": 8}, "the game has only 7 moves"),
        ({"moves": "5-3"}, "a rising range"),
        ({"speed": float("nan")}, "a number from 0.01 to 100"),
        ({"speed": 0}, "a number from 0.01 to 100"),
        ({"size": 1.5}, "a whole number"),
        ({"theme": "blue"}, "light, dark, auto or print"),
        ({"thme": "dark"}, "did you mean theme?"),
        ({"depth": 2}, "is settled when a game is made"),
        ({"focus": "1,1/1,1/1,1"}, "is not a board"),
        ({"highlight": "1,1/1,1/1,1/1,1"}, "is too deep"),
        ({"highlight": "=red"}, "needs the address"),
        ({"highlight": [5]}, "must be an address"),
        ({"arrow": "1,1"}, "two addresses with a colon"),
        ({"arrow": "1,1:1,1"}, "is both ends"),
        ({"color": "red"}, "ROLE=COLOR"),
        ({"color": "gird=red"}, "did you mean grid?"),
        ({"color": "x=none"}, "only the background can be none"),
        ({"color": "x=url(#a)"}, "is not a colour"),
        ({"color": "x=red;}svg{"}, "is not a colour"),
        ({"color": "x=currentColor"}, "is not a colour"),
        ({"caption": "a\x07"}, "character 2 is U+0007, which XML forbids"),
        ({"title": "\udc80"}, "U+DC80"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(InputError) as error:
        render(played(OPENING), **options)
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("python", "text"),
    [
        ({"focus": ((1, 1),)}, {"focus": "1,1"}),
        ({"highlight": ((1, 1), (0, 0))}, {"highlight": "1,1/0,0"}),
        ({"highlight": [((1, 1),), "0,0=red"]}, {"highlight": ["1,1", "0,0=red"]}),
        ({"highlight": {"0,0": "red"}}, {"highlight": "0,0=red"}),
        ({"arrow": [(((0, 0),), ((2, 2),))]}, {"arrow": "0,0:2,2"}),
        ({"color": {"x": "hsl(0,100%,50%)"}}, {"color": "X=#F00"}),
        ({"moves": (2, 4)}, {"moves": "2-4"}),
        ({"no_animate": True, "caption": None}, {"animate": "no"}),
    ],
)
def test_python_values_mean_what_their_text_does(python, text):
    assert render(played(OPENING), **python).svg == render(played(OPENING), **text).svg


@pytest.fixture
def with_keys(tmp_path):
    def opened(keys, **options):
        (tmp_path / "a.game").write_text(f"{keys}\n{OPENING}")
        return load(tmp_path / "a.game", **options)

    return opened


@pytest.mark.parametrize(
    ("keys", "asked", "same_as"),
    [
        ("theme: dark", {"theme": "print"}, {"theme": "print"}),
        ("highlight: 1,1\nhighlight: 0,0", {"highlight": "2,2"}, {"highlight": "2,2"}),
        ("highlight: 1,1", {"highlight": ""}, {}),
        ("quiz: yes", {"quiz": False}, {}),
        ("quiz: yes", {"explain": True}, {"explain": True}),
        ("explain: yes", {"quiz": True}, {"quiz": True}),
        ("quiz: yes", {"view": "zoom"}, {"view": "zoom"}),
        ("speed: 3\nonce: yes", {"steps": True}, {"steps": True}),
        ("steps: yes", {"animate": False}, {"animate": False}),
        ("steps: yes", {"animate": True}, {}),
        ("no-animate: yes", {"steps": True}, {"steps": True}),
        ("animate_limit: 0\nseed: 4", {"animate": False}, {"animate": False}),
        ('caption: " a\\tb "', {}, {"caption": " a\tb "}),
    ],
)
def test_a_file_gives_way_to_what_is_asked(with_keys, keys, asked, same_as):
    assert with_keys(keys, **asked).svg == render(played(OPENING), **same_as).svg


def test_one_file_serves_every_format(with_keys):
    figure = with_keys("animate: no\nspeed: 50\nsize: 60\nexplain: yes")
    assert figure.to_bytes("gif").count(b"\x21\xf9\x04") > 1
    assert figure.to_bytes("json") == render(played(OPENING)).to_bytes("json")
    assert b"speed: 50" in figure.to_bytes("game")


def test_help_lists_every_option(command):
    text = command("--help").stdout
    assert all(f"--{name.replace('_', '-')}" in text for name in DECLARED)
    assert text.index("The game:") < text.index("The figure:") < text.index("Output:")


def test_short_help_has_a_dozen_options(command):
    text = command("-h").stdout
    assert len(re.findall(r"^  -", text, re.MULTILINE)) == 12
    assert "--help shows them all" in text and "--seed" not in text


def test_a_files_quiz_is_never_dropped_in_silence(with_keys, tmp_path):
    for rival in ("explain: yes", "view: zoom"):
        with pytest.raises(InputError, match="line 1: quiz"):
            with_keys(f"quiz: yes\n{rival}")
    (tmp_path / "one.game").write_text("quiz: yes\n1,1/0,0")
    assert load(tmp_path / "one.game").scene.description.endswith("O to play.")


def test_an_overridden_quiz_is_not_saved(with_keys):
    assert b"quiz" not in with_keys("quiz: yes", explain=True).to_bytes("game")


def test_the_typed_keywords_are_the_tables_options():
    written = subprocess.check_output(
        [sys.executable, ROOT / ".ci" / "write_keywords.py"], text=True
    )
    saved = (ROOT / "generate" / "options" / "keywords.py").read_text()
    assert ast.dump(ast.parse(saved)) == ast.dump(ast.parse(written)), "run make keywords"
    assert get_type_hints(Keywords).keys() == DECLARED.keys()
    assert get_type_hints(GameKeywords).keys() == set(GAME_OPTIONS)


@pytest.mark.parametrize(
    ("depth", "written", "places"),
    [
        (2, "0,0; 2,2", "0,0 2,2"),
        (2, "0,0, 2,2", "0,0 2,2"),
        (2, "(0, 0), (2, 2)", "0,0 2,2"),
        (2, "0,0 2,2", "0,0/2,2"),
        (2, [address("0,0/1,1"), address("1,1/2,2")], "0,0/1,1 1,1/2,2"),
        (4, [address("0,0/1,1"), address("1,1/2,2")], "0,0/1,1 1,1/2,2"),
        (2, (address("0,0"), address("2,2")), "0,0 2,2"),
        (2, {address("0,0/1,1"): None}, "0,0/1,1"),
    ],
)
def test_several_addresses_never_fuse_into_one(depth, written, places):
    expected = render(Game(depth), highlight=places.split())
    assert render(Game(depth), highlight=written).svg == expected.svg


@pytest.mark.parametrize("options", [{"focus": "0,0; 1,1"}, {"arrow": "0,0, 1,1:2,2"}])
def test_several_addresses_where_one_is_needed_are_an_error(options):
    with pytest.raises(InputError, match="is several addresses"):
        render(played(OPENING), **options)


def test_a_comment_may_follow_any_value_but_text(with_keys):
    keys = "highlight: 1,1 # note\ncolor: x= #f00  # red\nsize: 300\t#wide\ncaption: Game #1 # two"
    options = {"highlight": "1,1", "color": "x=#f00", "size": 300, "caption": "Game #1 # two"}
    assert with_keys(keys).svg == render(played(OPENING), **options).svg
