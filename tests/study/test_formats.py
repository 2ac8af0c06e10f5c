"""An SVG states the format of its game, and one that does not is still read rightly."""

import re
from pathlib import Path

import pytest

from generate import InputError, load, loads, read_study
from tests.support import DATA, texts

VALUED = "1,0/2,1/0,2 {[eval 0.6]}"


def unstated(svg):
    return svg.replace(' data-format="5"', "")


@pytest.mark.parametrize("caption", ["", "With text"])
def test_a_value_is_read_back_whether_or_not_the_format_is_stated(caption):
    svg = loads(VALUED, animate_limit=1, caption=caption).svg
    assert unstated(svg) != svg
    assert [read_study(each).root.end.value for each in (svg, unstated(svg))] == [0.6, 0.6]


def test_a_value_was_only_text_in_format_2():
    old = (DATA / "format-2/every-key.svg").read_text()
    svg = re.sub("(?s)<metadata>.*</metadata>", f"<metadata>depth: 3\n{VALUED}</metadata>", old)
    assert read_study(svg).root.end.note.text == "[eval 0.6]"


def test_a_later_format_is_refused():
    with pytest.raises(InputError, match=r"has format '6'.*upgrade generate"):
        read_study(loads(VALUED).svg.replace('data-format="5"', 'data-format="6"'))


TREE = "1,1/0,0 2,1? (2. 1,1 3. 2,2 4. 0,1 (4. 1,0)) (2. 0,2) 0,1 1,1"


@pytest.mark.parametrize("options", [{"line": 2}, {"line": "2a.4"}, {"line": 2, "numbers": False}])
def test_a_fork_is_drawn_again_from_its_svg(options):
    svg = loads(TREE, caption="Mine", **options).svg
    assert loads(svg).svg == svg


def test_a_saved_fork_gives_its_panels_and_its_side_lines():
    fork = loads(TREE, line=2)
    assert [loads(fork.svg, game=n).game.moves for n in (1, 2, 3)] == [
        panel.game.moves for panel in fork.figures
    ]
    assert loads(fork.svg, line="2b").game.moves == loads(TREE, line="2b").game.moves


def test_a_fork_of_format_3_is_still_a_fork():
    assert "As played" in texts(load(DATA / "format-3/fork.svg").scene)


def test_two_games_that_look_like_a_fork_are_a_plain_sheet(command):
    Path("a.game").write_text("moves: 2-2\n1,1/0,0 2,1")
    Path("b.game").write_text("moves: 2-2\nthen: 0,0/1,1\n1,1/0,0")
    sheet = load(["a.game", "b.game"])
    assert "As played" not in texts(sheet.scene) + texts(loads(sheet.svg).scene)


@pytest.mark.parametrize("name", ["reviewed.game", "reviewed.json", "fork.svg"])
def test_a_review_of_format_5_is_still_true_of_its_game(name):
    text = (DATA / "format-5" / name).read_text()
    first, second, *_ = read_study(text).main_line()
    assert (first.value, second.value, second.note.glyph) == (0.73, "X", "??")
    assert "This lets Anna force a win." in texts(loads(text, line=2).scene)


def test_a_value_of_format_5_is_read():
    assert read_study((DATA / "format-5/valued.svg").read_text()).root.end.value == 0.6
