import pytest
from pytest import approx

from generate import Game, render
from tests.support import (
    ONE_LEVEL_UP,
    OPENING,
    address,
    played,
    random_game,
    shapes,
    square,
    texts,
)


def region(scene, time=None):
    return [shape[:3] for shape in shapes(scene, time, "region")]


@pytest.mark.parametrize(
    ("count", "speed", "move", "hold"),
    [
        (7, 1, 1.5, 1),
        (7, 2, 0.75, 0.5),
        (240, 1, 0.5, 1 / 3),
        (500, 1, 0.24, 0.24),
        (2500, 1, 0.05, 0.05),
    ],
)
def test_pace(count, speed, move, hold):
    scene = render(random_game(4, count), speed=speed).scene
    assert scene.duration == approx(count * move + 3 / speed)
    assert scene.holds[1][1:] == approx((2 * move - hold, 2 * move))


@pytest.mark.parametrize(
    "options",
    [{}, {"explain": True}, {"numbers": True}, {"quiz": True}, {"magnify": True}, {"focus": "1,1"}],
    ids=str,
)
@pytest.mark.parametrize(("depth", "count"), [(2, 81), (3, 40), (6, 12)])
def test_each_hold_is_the_still_of_its_move(depth, count, options):
    game = random_game(depth, count, seed=3, rules="open" if options else "standard")
    scene = render(game, **options).scene
    for number, hold in enumerate(scene.holds, start=1):
        still = render(game, moves=number, animate=False, **options).scene
        assert (shapes(scene, hold.middle), scene.bounds) == (shapes(still), still.bounds)


def test_the_cell_grows_into_the_region():
    scene = render(played(OPENING)).scene
    cell, board = square(address("1,1/0,0/2,2")), square(address("0,0/2,2"))
    assert region(scene, 0) == [cell]
    assert region(scene, 0.25) == [approx([(a + b) / 2 for a, b in zip(cell, board, strict=True)])]
    assert region(scene, 0.5) == [board]
    assert region(render(played(OPENING), animate_limit=0).scene, 0) == [board]


def test_the_region_widens_from_a_closed_board():
    scene = render(played(ONE_LEVEL_UP), moves="10-10").scene
    assert region(scene, 0.3) == [approx(square(address("1,1/0,0")))]
    assert region(scene, 0.5) == [square(address("1,1"))]
    assert [hold.label for hold in scene.holds] == ["Move 10: O plays 1,1/1,1/0,0"]


@pytest.mark.parametrize(("rules", "covers"), [("standard", 1), ("open", 0)])
def test_a_won_board_shows_its_winner_and_is_covered_only_if_closed(rules, covers):
    scene = render(played(OPENING, rules)).scene
    assert len(shapes(scene, name="results")) == 2
    assert len(shapes(scene, name="closed")) == covers


@pytest.mark.parametrize(("seed", "words"), [(3, "X wins"), (0, "Draw")])
def test_the_end_shows_the_result(seed, words):
    scene = render(random_game(2, seed=seed)).scene
    assert (texts(scene), region(scene)) == ([words], [])


def test_an_empty_board_is_only_its_grid():
    scene = render(Game(5)).scene
    assert shapes(scene) == shapes(scene, name="grid")
    assert scene.size == (600, 600)


def test_a_quiz_gives_nothing_away():
    scene = render(played(OPENING), quiz=True).scene
    assert not any(region(scene, time / 4) for time in range(54))
    assert scene.description.endswith("O to play.")
    assert render(played(OPENING)).scene.description.endswith("O to play in board 0,0/0,0.")
