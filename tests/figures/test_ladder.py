"""The ladder, read back from its shapes as a reader would read it."""

import pytest
from pytest import approx

from generate import Game, render
from generate.figures.holdings import Holdings
from generate.figures.look import Look
from generate.figures.rungs import move_row, region_row
from generate.rules import SPOTS
from generate.scene.shapes import Path
from tests.support import ONE_LEVEL_UP, OPENING, deep_move, played, random_game, shapes, texts

PIXELS_A_UNIT = 360 / 88


def squares(scene, time=None):
    """Each square of the ladder as (top, left, side, fill), before any row has slid."""
    for shape in shapes(scene, time, "ladder"):
        steps = shape.steps
        for index, (command, values) in enumerate(steps):
            if command == "M" and [c for c, _ in steps[index + 1 : index + 5]] == list("hvhz"):
                yield values[1], values[0], steps[index + 1][1][0], shape.style.fill


def read(scene, time=None):
    """The spots that are marked in the upper row and in the lower one, and the boards' sides."""
    found = list(squares(scene, time))

    def holds(outer, inner):
        return all(-0.01 < inner[n] - outer[n] < outer[2] - 0.01 for n in (0, 1))

    boards = [a for a in found if not any(b[2] > a[2] and holds(b, a) for b in found)]
    upper_bottom = min(top + side for top, _, side, _ in boards)
    rows = [], []
    for board in sorted(boards, key=lambda each: each[1]):
        top, left, side, _ = board
        for y, x, size, _ in found:
            if size == approx(side / 3) and holds(board, (y, x)):
                rows[top > upper_bottom].append((round((x - left) / size), round((y - top) / size)))
    return *map(tuple, rows), sorted(side for _, _, side, _ in boards)


@pytest.mark.parametrize("view", ["zoom", "replay", "flight"])
@pytest.mark.parametrize("depth", range(2, 11))
def test_every_spot_of_the_move_and_its_region_can_be_read(view, depth):
    game = random_game(depth, 3, seed=depth)
    move, region, sides = read(render(game, view=view, magnify=True, animate=False).scene)
    assert (move, region) == (game.moves[-1], game.region)
    assert sides[0] / 3 * PIXELS_A_UNIT >= 7


@pytest.mark.parametrize("depth", [3, 11, 100])
def test_a_replays_two_boards_are_large_at_any_depth(depth):
    *_, sides = read(render(random_game(depth, 3), animate=False).scene)
    assert sides[-2] / 3 * PIXELS_A_UNIT >= 14


def test_a_long_path_leaves_out_its_middle():
    game = deep_move(40)
    move, region, _ = read(render(game, animate=False).scene)
    assert move == game.moves[0][:5] + game.moves[0][-4:]
    assert region == game.region[:5] + game.region[-3:]


def test_in_a_zoom_the_lower_row_loses_a_spot_at_each_stage():
    game = deep_move(8)
    scene, [cell] = render(game).scene, game.moves
    for stage in range(1, 8):
        assert read(scene, 2 * stage + 0.5)[:2] == (cell, cell[stage:])


def test_an_escalation_cuts_the_lower_row_short_at_the_closed_place():
    scene = render(played(ONE_LEVEL_UP), animate=False).scene
    assert read(scene)[1] == ((1, 1), (0, 0))
    [dashed] = (shape for shape in shapes(scene, name="ladder") if shape.style.dashes)
    top, left, side, _ = max(squares(scene), key=lambda each: each[2] * bool(each[0] > 20))
    assert dashed.steps[:2] == (("M", (left, top)), ("h", (side / 3,)))


@pytest.mark.parametrize("rules", ["standard", "open"])
def test_its_boards_hold_what_the_position_holds(rules):
    game = random_game(3, 420, seed=2, rules=rules)
    position, holdings = game.start, Holdings(game.start)
    tone = Look("light").tone("region")
    for turn in game.turns:
        position.play(turn.cell)
        holdings.add(turn)
        lower = region_row(holdings, turn.sent_to, turn.region, [tone] * 3, tone)
        for path, row in (
            (turn.cell, move_row(holdings, turn.cell, [tone] * 3)),
            (turn.region, lower),
        ):
            for level, rung in enumerate(row):
                assert rung.places == tuple(position.holder((*path[:level], s)) for s in SPOTS)


def test_it_draws_the_marks_of_the_board_just_played_in():
    ladder = shapes(render(played(OPENING), animate=False).scene, name="ladder")
    blue = [s for s in ladder if isinstance(s, Path) and s.style.stroke == Look("light")["x"]]
    largest = max(blue, key=lambda each: each.style.width)
    assert [command for command, _ in largest.steps].count("M") == 3


@pytest.mark.parametrize(
    ("depth", "options", "is_drawn"),
    [
        (4, {}, False),
        (5, {}, True),
        (5, {"magnify": False}, False),
        (5, {"focus": "1,1/1,1"}, False),
        (2, {"magnify": True}, True),
        (2, {"view": "replay"}, False),
        (3, {"view": "replay"}, True),
        (2, {"explain": True}, False),
        (3, {"explain": True}, True),
        (2, {"view": "flight"}, True),
    ],
)
def test_when_it_is_drawn_unasked(depth, options, is_drawn):
    scene = render(deep_move(depth), **options).scene
    assert bool(shapes(scene, name="ladder")) == is_drawn
    assert scene.size[0] == 600 == scene.bounds.width / 88 * 600


def test_a_quiz_has_no_lower_row():
    scene = render(played(OPENING), quiz=True, animate=False).scene
    assert read(scene)[1] == ()
    assert texts(scene) == ["X's path, from the whole board down to one cell", "O to play"]


def test_a_set_up_shows_only_the_way_to_its_region():
    game = random_game(4, 9)
    assert read(render(Game.from_position(game.position)).scene)[:2] == (game.region, ())
