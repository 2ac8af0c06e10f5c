import pytest
from pytest import approx

from generate import Game, read_game, render
from generate.figures.signs import frame
from generate.figures.theme import Theme
from generate.figures.viewport import WHOLE
from generate.rules import SPOTS
from tests.support import (
    ONE_LEVEL_UP,
    OPENING,
    SENT_ANYWHERE,
    address,
    exactly,
    marks_in_sight,
    played,
    random_game,
    shapes,
    square,
    strokes,
    texts,
)


def region(scene, time=None):
    return [shape[:3] for shape in shapes(scene, time, "region")]


def all_but_marks(scene, time=None):
    """A still leaves out the marks that its closed boards cover, and an animation covers them."""
    return strokes(shapes(scene, time, "board")) - strokes(shapes(scene, time, "marks"))


def framed(place):
    """The square just outside a place, in which its frame runs."""
    return frame(WHOLE.inner(address(place)), Theme("light"))[:3]


@pytest.mark.parametrize(
    ("count", "speed", "move", "hold"),
    [
        (7, 1, 1.5, 1),
        (7, 2, 0.75, 0.5),
        (240, 1, 0.5, 1 / 3),
        (480, 1, 0.25, 0.25),
        (2500, 1, 0.05, 0.05),
    ],
)
def test_pace(count, speed, move, hold):
    scene = render(random_game(4, count), speed=speed).scene
    assert scene.duration == approx(count * move + 3 / speed)
    assert scene.holds[1][1:] == approx((2 * move - hold, 2 * move))


@pytest.mark.parametrize("count", [81, 99, 333, 500, 2399])
def test_a_long_replay_takes_two_minutes_and_its_rest_is_whole_beats(count):
    scene = render(random_game(4, count)).scene
    assert scene.duration == approx(123)
    assert scene.duration / scene.beat == approx(round(scene.duration / scene.beat))


@pytest.mark.slow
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
        # An animation has room for its longest sentence, and the end has one row of the ladder.
        has_sentences = "explain" in options or "magnify" in options
        assert scene.bounds == still.bounds or number == game.move_count or has_sentences
        # A still joins the ladder's shapes, so a browser test compares those.
        assert all_but_marks(scene, hold.middle) == all_but_marks(still)
        assert marks_in_sight(scene, hold.middle) == marks_in_sight(still)
        assert texts(scene, hold.middle) == texts(still)


def test_the_cell_grows_into_the_region():
    scene = render(played(OPENING)).scene
    cell, board = framed("1,1/0,0/2,2"), framed("0,0/2,2")
    assert region(scene, 0) == [cell]
    assert region(scene, 0.25) == [approx([(a + b) / 2 for a, b in zip(cell, board, strict=True)])]
    assert region(scene, 0.5) == [board]
    assert region(render(played(OPENING), animate_limit=0).scene, 0) == [board]


def test_the_region_widens_from_a_closed_board():
    scene = render(played(ONE_LEVEL_UP), moves="10-10").scene
    assert region(scene, 0.2999999) == [approx(framed("1,1/0,0"), abs=0.001)]
    assert shapes(scene, 0.4999999, "frame")[0][:3] == approx(framed("1,1"), abs=0.001)
    assert region(scene, 0.5) == [exactly(square(((1, 1), spot))) for spot in SPOTS[1:]]
    assert [hold.label for hold in scene.holds] == ["Move 10, by O"]


@pytest.mark.parametrize(("seed", "words"), [(3, "X wins"), (0, "Draw")])
def test_the_end_shows_the_result(seed, words):
    scene = render(random_game(2, seed=seed)).scene
    assert (texts(scene, name="status"), region(scene)) == ([words], [])


def test_an_empty_board_is_only_its_tiles_and_lines():
    for depth, name in ((3, None), (5, "board")):
        scene = render(Game(depth)).scene
        assert shapes(scene, name=name) == shapes(scene, name="tiles") + shapes(scene, name="grid")
        assert scene.size == (600, 600)


def test_a_quiz_gives_nothing_away():
    scene = render(played(OPENING), quiz=True).scene
    assert not any(region(scene, time / 4) for time in range(54))
    assert scene.description.endswith("O to play.")
    assert render(played(OPENING)).scene.description.endswith("O to play in board 0,0/0,0.")


def test_a_free_move_shades_the_open_boards_and_not_the_gutters():
    assert region(render(played(SENT_ANYWHERE)).scene) == [
        exactly(square([spot])) for spot in SPOTS[1:]
    ]


def test_a_won_board_that_is_still_open_has_no_tint():
    [sign] = shapes(render(played(ONE_LEVEL_UP, "open")).scene, name="results")
    assert sign.style.fill is None and sign.style.stroke_opacity < 0.3


@pytest.mark.parametrize(("focus", "is_shaded"), [("1,1/0,0", False), ("1,1/1,0", True)])
def test_a_board_in_focus_inside_a_wide_region_is_yellow_only_if_it_is_open(focus, is_shaded):
    scene = render(played(ONE_LEVEL_UP), focus=focus).scene
    assert region(scene) == [approx(square(()))] * is_shaded


def test_a_closed_board_in_focus_hides_the_shading_of_the_open_one_around_it():
    game = read_game("", depth=12, set={"1,1/" * 10 + "0,0": "x"}, to_move="o", region="any")
    for last, color in (("0,0", "#cedbec"), ("1,0", "#ffe58a")):
        scene = render(game, focus="1,1/" * 10 + last).scene
        *_, top = (shape for shape in shapes(scene, name="board") if shape.style.fill)
        assert top.style.fill.color == color
