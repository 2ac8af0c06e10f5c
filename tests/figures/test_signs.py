"""The reversed mark and the frame each mean one thing, in every subject and theme."""

import pytest
from pytest import approx

from generate import Game, InputWarning, Note, read_game, render
from generate.figures.theme import Theme
from generate.scene.shapes import Rect, Text
from tests.support import (
    ONE_LEVEL_UP,
    OPENING,
    SENT_ANYWHERE,
    deep_move,
    played,
    random_game,
    shapes,
    square,
    strokes,
    texts,
)

GAMES = [played(OPENING), played(ONE_LEVEL_UP), played(SENT_ANYWHERE), deep_move(8)]
PUZZLE = random_game(2, 54, seed=49)


def middle(x, y, side):
    return approx((x + side / 2, y + side / 2), abs=0.02)


@pytest.mark.parametrize("theme", ["light", "dark", "print"])
@pytest.mark.parametrize("view", ["zoom", "replay", "flight"])
@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_the_region_has_the_one_frame_and_the_move_stands_out(game, view, theme):
    scene = render(game, view=view, theme=theme, explain=True, animate=False).scene
    look = Theme(theme)
    [frame] = shapes(scene, name="frame")
    assert (frame.style.stroke, frame.style.fill) == (look["frame"], None)
    assert (frame.x + frame.width / 2, frame.y + frame.width / 2) == middle(*square(game.region))
    assert frame.width > square(game.region)[2]
    # A zoom points its move out with highlights, and a flight with a ring if it is tiny.
    if view == "replay":
        *_, pointer = (each for each in shapes(scene, name="newest") if isinstance(each, Rect))
        assert look[game.turns[-1].player] in (pointer.style.fill, pointer.style.stroke)
        assert (pointer.x + pointer.width / 2, pointer.y + pointer.width / 2) == middle(
            *square(game.moves[-1])
        )
    empty_board = shapes(scene, name="grid") + shapes(scene, name="tiles")
    assert not any(each.style.dashes for each in shapes(scene) if each not in empty_board)


def test_only_an_authors_highlight_is_dashed():
    scene = render(played(SENT_ANYWHERE), highlight="1,1=gold", animate=False).scene
    assert (
        [each for each in shapes(scene) if each.style.dashes]
        == shapes(scene, name="outlines")
        != []
    )


def test_a_flight_rings_its_mark_while_that_is_tiny_and_frames_the_region_on_the_way_in():
    scene = render(deep_move(5), view="flight").scene
    signs = [
        tuple(bool(shapes(scene, hold.middle, name)) for name in ("newest", "frame"))
        for hold in scene.holds
    ]
    assert signs == [(False, False)] * 3 + [(True, False), (True, True)] + [(False, True)] * 4


def test_a_closed_board_of_a_later_stage_has_no_frame():
    scene = render(random_game(3, 424), view="zoom").scene
    assert [bool(shapes(scene, hold.middle, "frame")) for hold in scene.holds] == [
        False,
        True,
        False,
    ]


@pytest.mark.parametrize("options", [{"animate": False}, {"animate": False, "numbers": True}, {}])
def test_an_answer_has_its_moves_numbered_and_shows_the_lines_that_win(options):
    answer, puzzle = (
        render(PUZZLE, **own).scene for own in ({"solve": 3, **options}, {"puzzle": 3})
    )
    assert strokes(shapes(answer, name="results")) == strokes(shapes(puzzle, name="results")) != {}
    assert texts(answer, name="numbers") == ["1", "2", "3", "4", "5"]
    assert (
        " ".join(texts(answer, name="moves"))
        == "Answer: X plays move 1, then 3, then 5. O's best defence is move 2, then 4."
    )
    assert "X to play and win in 3 moves" in texts(answer)
    assert len(shapes(answer, name="fresh")) == 4 and shapes(answer, name="win")


def test_an_answer_is_written_out_if_the_author_asks_for_addresses():
    written = " ".join(texts(render(PUZZLE, solve=3, names="xy").scene, name="moves")).split()
    assert " ".join(written) == "1. 2,0/2,0 2. 2,0/1,2 3. 1,2/1,2 4. 1,2/2,0 5. 2,0/0,0"


def test_an_animated_answer_shows_the_win_before_it_ends_on_its_still():
    scene = render(PUZZLE, solve=3).scene
    assert shapes(scene, scene.holds[-1].start - 0.1, "win")


@pytest.mark.parametrize("game", [played(ONE_LEVEL_UP), random_game(3, 424)], ids=repr)
@pytest.mark.parametrize("options", [{"view": "zoom"}, {"moves": "8-10", "explain": True}], ids=str)
def test_panels_stack_on_a_phone_and_their_words_can_be_read(game, options):
    scene = render(game, steps=True, size=360, **options).scene
    pixel = scene.bounds.width / 360
    words = [each for each in shapes(scene) if isinstance(each, Text)]
    assert scene.bounds.width < 110  # one board, with its margins
    assert min(each.size for each in words) / pixel >= 10


def test_marks_that_the_focus_leaves_out_are_named():
    game = read_game("1,1/2,0")
    game.notes[1] = Note(marks=(("arrow", "0,0:0,1"),))
    marks = {"highlight": ["0,0", "1,1"], "label": ["0,0/0,0=A", "1,1/0,0=B"], "heat": "2,2=1"}
    left_out = "the heat at 2,2, the highlight at 0,0, the label at 0,0/0,0 and 1 more mark$"
    with pytest.warns(InputWarning, match=left_out):
        assert render(game, focus="1,1", animate=False, **marks).svg


def test_a_heat_value_that_is_not_0_is_never_shown_as_0():
    heat = {"0,0": 0.4, "1,0": -0.04, "2,0": 1000, "0,1": 0}
    scene = render(Game(1), heat=heat).scene
    assert texts(scene, name="heat-values") == ["0.4", "\u22120.04", "1000", "0"]


@pytest.mark.parametrize("format", ["svg", "txt"])
def test_a_range_from_0_has_the_start_as_a_list_has(command, format):
    def panels(moves):
        drawn = command(f"1,1/0,0 2,1 -m {moves} --steps --format {format}").stdout
        return [line for line in drawn.splitlines() if "ttt-" not in line and "moves:" not in line]

    assert panels("0-2") == panels("0,1,2")
    assert "The start" in "".join(panels("0-2"))
