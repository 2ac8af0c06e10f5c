from itertools import pairwise

import pytest
from pytest import approx

from generate import Game, InputError, render
from generate.scene.keyframes import Group
from generate.scene.shapes import Rect
from tests.support import (
    ONE_LEVEL_UP,
    SENT_ANYWHERE,
    deep_move,
    exactly,
    groups,
    played,
    random_game,
    shapes,
    square,
    texts,
)


def squares(scene, time):
    seen = (shape for shape in shapes(scene, time, "camera") if isinstance(shape, Rect))
    return [shape for shape in seen if shape.style.fill_opacity > 0.5]


@pytest.mark.parametrize("depth", [2, 3, 8, 100])
def test_each_level_is_exact(depth):
    game = deep_move(depth)
    scene, [cell] = render(game, view="flight").scene, game.moves
    boards = [(cell, n) for n in range(depth - 1, 0, -1)] + [(cell[1:], n) for n in range(depth)]
    assert len(scene.holds) == len(boards)
    for hold, (path, level) in zip(scene.holds, boards, strict=True):
        expected = square(path[: level + 1], path[:level])
        assert any(shape[:3] == exactly(expected) for shape in squares(scene, hold.middle))
        assert texts(scene, hold.middle, "level") == [f"Level {level + 1} of {depth}"]


def test_the_camera_has_no_jolt():
    game = deep_move(6)
    scene = render(game, view="flight").scene
    [*_, third_level, _, _, _], step = scene.holds, 0.001

    def place(time):
        # The region's own highlight is in view on both sides of the seam.
        shape = min(squares(scene, time), key=lambda each: each.width)
        return shape.x, shape.y, shape.width

    places = [place(third_level.start + n * step) for n in (-2, -1, 1, 2)]
    (before, _, after) = (
        [(b - a) / step for a, b in zip(*pair, strict=True)] for pair in pairwise(places)
    )
    assert after == approx(before, abs=1)
    assert max(map(abs, before)) > 5


def levels_drawn(nodes, pose):
    """Each visible path, as its paint and then its scale, opacity and width on the page."""
    for node in nodes:
        if isinstance(node, Group):
            yield from levels_drawn(node.nodes, node.pose.within(pose))
        elif (style := node.style).stroke_opacity > 0.01:
            # A tile is a broad dash, or else a square of side 8 with a stroke round it.
            width = style.width + (8 if style.fill else 0)
            yield style.stroke, pose.scale, style.stroke_opacity, width * pose.scale


@pytest.mark.parametrize("depth", [3, 4, 5, 6, 100])
@pytest.mark.parametrize("layer", ["tiles", "grid"])
def test_no_line_or_tile_jumps_between_two_steps(depth, layer):
    scene = render(deep_move(depth), view="flight").scene

    def seen(time):
        [camera] = groups(scene.at(time).nodes, "camera")
        [zoomed] = camera.nodes
        found = levels_drawn(groups(zoomed.nodes, layer), zoomed.pose)
        # The lines of the board around the one in view have left the frame.
        return [each for each in found if each[1] < 11]

    for hold in scene.holds[1:-1]:
        before, after = seen(hold.start - 1e-6), seen(hold.end + 1e-6)
        assert before and [paint for paint, *_ in before] == [paint for paint, *_ in after]
        assert [sizes for _, *sizes in before] == [approx(s, rel=0.001) for _, *s in after]


def test_the_position_comes_into_view_level_by_level():
    game = random_game(4, 900, rules="open")  # No board closes, and hides its marks.
    scene = render(game, view="flight").scene
    for level, hold in zip((3, 2, 1, 0), scene.holds, strict=False):
        board = game.moves[-1][: max(0, level - 1)]
        marks = sum(c == "M" for s in shapes(scene, hold.middle, "marks") for c, _ in s.steps)
        assert marks == sum(cell[: len(board)] == board for cell in game.moves)


@pytest.mark.parametrize(
    ("game", "levels"),
    [
        (played(ONE_LEVEL_UP), [3, 2, 1, 2]),
        (played(SENT_ANYWHERE), [2, 1]),
        (random_game(2, seed=3), [2, 1]),
        (Game.from_position(random_game(3, 5).position), [1, 2, 3]),
    ],
)
def test_it_ends_in_the_region_if_there_is_one(game, levels):
    scene = render(game, view="flight").scene
    assert [int(texts(scene, hold.middle, "level")[0].split()[1]) for hold in scene.holds] == levels
    assert len(groups(render(game, view="flight", steps=True).scene.nodes, "panel")) == len(levels)


@pytest.mark.parametrize("game", [Game(3), played("1,1")])
def test_with_nowhere_to_fly_it_is_the_position(game):
    assert not render(game, view="flight").scene.moves


@pytest.mark.parametrize("option", [{"focus": "1,1"}, {"quiz": True}, {"animate_limit": 1}])
def test_options_that_a_flight_cannot_honour_are_refused(option):
    with pytest.raises(InputError, match=next(iter(option))):
        render(deep_move(3), view="flight", **option)
