"""The ladder, read back from its shapes as a reader would read it."""

from itertools import combinations

import pytest
from pytest import approx

from generate import Game, render
from generate.figures.board_states import BoardStates
from generate.figures.ladder_rows import move_row, region_row
from generate.figures.theme import Theme
from generate.rules import SPOTS
from generate.scene.keyframes import Group
from generate.scene.shapes import Path, Rect, Text
from tests.support import (
    ONE_LEVEL_UP,
    OPENING,
    deep_move,
    groups,
    played,
    random_game,
    shapes,
    texts,
)

PIXELS_A_UNIT = 360 / 92


def squares(scene, time=None):
    """Each square of the ladder as (top, left, side, fill), from the ladder's own corner."""
    [ladder] = groups(scene.at(scene.still_time if time is None else time).nodes, "ladder")
    yield from squares_in(ladder.nodes, 0)


def squares_in(nodes, shift):
    for shape in nodes:
        if isinstance(shape, Rect) and shape.width != shape.height:  # This is the flight's cursor.
            continue
        if isinstance(shape, Group):
            if shape.name in ("dropped", "key"):  # The first is the paper that fades some steps.
                continue
            yield from squares_in(shape.nodes, shift + shape.pose.x)
            continue
        steps = () if isinstance(shape, Text) else shape.steps
        commands = "".join(command for command, _ in steps)
        for index, (_, values) in enumerate(steps):
            if commands.startswith("Mhvhz", index):
                yield values[1], values[0] + shift, steps[index + 1][1][0], shape.style.fill
            elif commands.startswith("Mhq", index) and shape.style.fill:
                corner = steps[index + 2][1][0]  # The move's own square is rounded.
                side = steps[index + 1][1][0] + 2 * corner
                yield values[1], values[0] - corner + shift, side, shape.style.fill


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
            if size == approx(side / 3, abs=0.01) and holds(board, (y, x)):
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
    *_, sides = read(render(random_game(depth, 3), magnify=True, animate=False).scene)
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
    scene = render(played(ONE_LEVEL_UP), magnify=True, animate=False).scene
    assert read(scene)[1] == ((1, 1), (0, 0))
    top, left, side, _ = next(s for s in squares(scene) if s[3] == Theme("light")["region"])
    veils = [(y, x) for y, x, _, fill in squares(scene) if fill == Theme("light")["x-board"]]
    assert any(0 < y - top < side / 9 and 0 < x - left < side / 9 for y, x in veils)


@pytest.mark.parametrize("rules", ["standard", "open"])
def test_its_boards_hold_what_the_position_holds(rules):
    game = random_game(3, 420, seed=2, rules=rules)
    position, holdings = game.start, BoardStates(game.start)
    tone = Theme("light").tone("region")
    for turn in game.turns:
        position.play(turn.cell)
        holdings.add(turn)
        lower = region_row(holdings, turn.sent_to, turn.region, [tone] * 3, tone.fill)
        for path, row in (
            (turn.cell, move_row(holdings, turn, [tone] * 3)),
            (turn.region, lower),
        ):
            for level, rung in enumerate(row):
                assert rung.places == tuple(position.holder((*path[:level], s)) for s in SPOTS)


def test_it_draws_the_marks_of_the_board_just_played_in():
    scene = render(played(OPENING), magnify=True, animate=False).scene
    ladder = [s for s in shapes(scene, name="ladder") if s not in shapes(scene, name="key")]
    blue = [s for s in ladder if isinstance(s, Path) and s.style.stroke == Theme("light")["x"]]
    blue = [s for s in blue if s.style.stroke_opacity == 1]  # The winning line is paler.
    left = max(left for _, left, side, _ in squares(scene) if side > 10)
    starts = [values for path in blue for command, values in path.steps if command == "M"]
    assert sum(x > left for x, _ in starts) == 3


@pytest.mark.parametrize(
    ("depth", "options", "is_drawn"),
    [
        (4, {}, False),
        (5, {}, True),
        (5, {"magnify": False}, False),
        (5, {"focus": "1,1/1,1"}, False),
        (2, {"magnify": True}, True),
        (2, {"view": "replay"}, False),
        (3, {}, False),
        (3, {"view": "replay"}, False),
        (4, {"view": "replay"}, True),
        (4, {"view": "replay", "focus": "1,1"}, False),
        (2, {"explain": True}, False),
        (3, {"explain": True}, True),
        (3, {"view": "flight"}, False),
        (4, {"view": "flight"}, True),
    ],
)
def test_when_it_is_drawn_unasked(depth, options, is_drawn):
    scene = render(deep_move(depth), **options).scene
    assert bool(shapes(scene, name="ladder")) == is_drawn
    assert scene.size[0] == 600 == scene.bounds.width / 92 * 600


def test_a_quiz_has_no_lower_row():
    scene = render(played(OPENING), magnify=True, quiz=True, animate=False).scene
    assert read(scene)[1] == ()
    assert texts(scene) == [
        "X's path through 3 levels",
        "played",
        "O to play",
    ]


def test_a_set_up_shows_only_the_way_to_its_region():
    game = random_game(4, 9)
    assert read(render(Game.from_position(game.position)).scene)[:2] == (game.region, ())


@pytest.mark.parametrize("view", ["zoom", "replay", "flight"])
def test_nothing_dangles_once_the_game_is_over(view):
    game = random_game(3, seed=3)
    scene = render(game, view=view, magnify=True, animate=False).scene
    assert read(scene)[:2] == (game.moves[-1], ())
    assert len(read(scene)[2]) == 3 and "to play" not in texts(scene)


@pytest.mark.parametrize("view", ["zoom", "replay", "flight"])
def test_steps_have_a_colour_of_their_own_unless_the_author_gives_one(view):
    def fills(**options):
        scene = render(deep_move(6), view=view, animate=False, **options).scene
        found = [(top > 19, left, fill) for top, left, side, fill in squares(scene) if side < 5.1]
        return [fill.color for *_, fill in sorted(found)]

    step, move = (Theme("light")[role].color for role in ("step", "x"))
    assert fills() == [step] * 5 + [move] + [step] * 5
    recoloured = fills(color={"zoom2": "gold"})
    assert [index for index, color in enumerate(recoloured) if color == "#ffd700"] == [2, 7]


@pytest.mark.parametrize(("depth", "count"), [(3, 9), (5, 9), (7, 9), (3, 10_000)])
def test_the_moves_steps_are_named_with_coordinates(depth, count):
    game = random_game(depth, count)
    scene = render(game, magnify=True, coordinates=True, animate=False).scene
    assert texts(scene, name="ladder")[:depth] == [f"{x},{y}" for x, y in game.moves[-1]]


@pytest.mark.parametrize("view", ["zoom", "replay", "flight"])
def test_each_row_says_whose_it_is(view):
    scene, look = render(random_game(5, 2), view=view, animate=False).scene, Theme("light")
    key = shapes(scene, name="key")
    assert [each.text for each in key if isinstance(each, Text)] == ["played", "to play"]
    inks = [each.style.stroke or each.style.fill for each in key if not isinstance(each, Text)]
    assert inks == [look["o"], look["paper"], look["x"]]


def test_each_stage_fades_one_more_step():
    scene = render(deep_move(6)).scene
    for stage in range(6):
        [veils] = shapes(scene, 2 * stage + 0.5, "dropped")
        assert [command for command, _ in veils.steps].count("M") == max(1, stage)
        assert veils.style.stroke is None
    assert not shapes(render(played(OPENING), magnify=True, quiz=True).scene, name="dropped")


@pytest.mark.parametrize("depth", [3, 6, 12])
def test_no_board_ever_lies_over_another(depth):
    scene = render(deep_move(depth), explain=True).scene
    for tenths in range(round(scene.duration * 10)):
        found = [each[:3] for each in squares(scene, tenths / 10) if each[2] > 5]
        for (top, left, side), (y, x, size) in combinations(found, 2):
            assert not (-size < x - left < side and -size < y - top < side), tenths
