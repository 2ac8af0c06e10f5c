import pytest
from pytest import approx

from generate import render
from generate.scene.colors import parse_color
from tests.support import (
    ONE_LEVEL_UP,
    SENT_ANYWHERE,
    X_WINS_PLAIN,
    address,
    deep_move,
    played,
    random_game,
    shapes,
    square,
    texts,
)


def highlights(scene, time):
    return [shape[:3] for shape in shapes(scene, time, "highlights")]


def test_the_posts_pink_square():
    scene = render(played("1,0/2,1/0,2")).scene
    assert [highlights(scene, time)[1] for time in (0, 1.49, 2, 5.9, 6)] == [
        (54.1015625, 25.9765625, 1.171875),
        (54.1015625, 25.9765625, 1.171875),
        (66.40625, 53.90625, 4.6875),
        (15.625, 65.625, 18.75),
        (54.1015625, 25.9765625, 1.171875),
    ]
    assert highlights(scene, 1.75)[1] == approx((60.25390625, 39.94140625, 2.9296875))
    assert scene.size == (600, 600)


def test_the_posts_colours_and_then_ones_that_differ_from_their_neighbours():
    scene = render(deep_move(30)).scene
    fills = [
        next(s.style.fill.color for s in shapes(scene, 2 * stage, "highlights") if s.width == 18.75)
        for stage in range(1, 30)
    ]
    posts = "LightGoldenRodYellow LightPink LightGreen LightBlue LightSalmon LightSeaGreen"
    assert fills[:6] == [parse_color(name).hex for name in posts.split()]
    assert all(len(set(fills[i : i + 5])) == 5 for i in range(25))


def test_depth_100_is_exact_at_every_stage():
    game = deep_move(100)
    scene, [cell] = render(game).scene, game.moves
    for stage in range(100):
        lengths = range(max(2, stage), min(100, stage + 4) + 1)
        assert {square(cell[stage:j]) for j in lengths} <= set(highlights(scene, 2 * stage + 1))


@pytest.mark.parametrize(
    ("options", "holds"),
    [
        ({}, [(0, 1.5), (2, 3.5), (4, 6)]),
        ({"animate_limit": 1}, [(0, 1.5), (2, 4)]),
        ({"animate_limit": 9}, [(0, 1.5), (2, 3.5), (4, 6)]),
        ({"animate_limit": 1, "speed": 2}, [(0, 0.75), (1, 2)]),
        ({"animate_limit": 0}, [(0, 2)]),
    ],
)
def test_timing(options, holds):
    scene = render(played("1,0/2,1/0,2"), **options).scene
    assert [hold[1:] for hold in scene.holds] == holds
    assert scene.moves == (len(holds) > 1)


def test_depth_1_highlights_the_cell():
    assert highlights(render(played("2,0")).scene, 1) == [square(address("2,0"))]


def test_a_highlight_on_a_closed_board_arrives_and_fades():
    scene = render(played(ONE_LEVEL_UP), view="zoom").scene
    assert highlights(scene, 2) == [square(address("1,1")), square(address("1,1/0,0"))]
    assert shapes(scene, 2.2, "highlights")[1].style.fill_opacity == approx(0.5)
    assert highlights(scene, 3) == [square(address("1,1"))]
    assert scene.duration == 4


def test_a_free_move_shades_the_whole_board():
    assert highlights(render(played(SENT_ANYWHERE), view="zoom").scene, 3) == [square(())]


def test_a_move_that_ends_the_game_has_one_stage():
    scene = render(played(X_WINS_PLAIN), view="zoom").scene
    assert not scene.moves
    assert texts(scene) == ["X wins"]


@pytest.mark.parametrize("hidden", [2, 5, 20, 98])
def test_focus_is_an_exact_crop(hidden):
    game = deep_move(100)
    [cell] = game.moves
    scene = render(game, focus=cell[:hidden]).scene
    assert square(cell[: hidden + 2], cell[:hidden]) in highlights(scene, 1)
    assert max(abs(n) for t in range(0, 200, 7) for h in highlights(scene, t) for n in h) < 1e6


def test_a_later_stage_does_not_claim_a_move_in_a_closed_board():
    game = random_game(3, 424)
    assert game.boards[address("2,1")] == "X"
    scene = render(game, view="zoom", explain=True).scene
    assert scene.holds[2].label == "Stage 2: O is sent to closed board 2,1"
    assert "board 2,1 is closed" in " ".join(texts(scene, scene.holds[2].middle))
