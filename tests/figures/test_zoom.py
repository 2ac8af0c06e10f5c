import pytest
from pytest import approx

from generate import render
from generate.figures.theme import Theme
from generate.rules import SPOTS
from generate.scene.colors import parse_color
from generate.scene.shapes import Rect
from tests.support import (
    ONE_LEVEL_UP,
    SENT_ANYWHERE,
    X_WINS_PLAIN,
    address,
    deep_move,
    exactly,
    groups,
    played,
    shapes,
    square,
    texts,
)


def highlights(scene, time):
    return [exactly(each[:3]) for each in shapes(scene, time, "highlights") if each.style.fill]


def test_the_posts_pink_square():
    scene = render(played("1,0/2,1/0,2")).scene
    assert [highlights(scene, time)[-1] for time in (0, 1.2, 2, 5.9, 6)] == [
        (55.085, 21.485, 2.43),
        (55.085, 21.485, 2.43),
        (66.95, 54.95, 8.1),
        (6.5, 66.5, 27),
        (55.085, 21.485, 2.43),
    ]
    assert scene.size == (600, 600)


POST = ["1,0/2,1", "1,0/2,1/0,2", "1,1/1,1/0,1", "2,0/0,2/2,0", "0,1/1,2/2,1/1,0"]


@pytest.mark.parametrize("move", POST)
def test_a_plain_zoom_is_a_square_with_no_words_and_has_one_still(move):
    scene, still = (render(played(move), animate=animate).scene for animate in (True, False))
    assert scene.size == still.size == (600, 600)
    assert not any(texts(scene, hold.middle) for hold in scene.holds)
    assert shapes(still) == shapes(scene) == shapes(scene, 0)


@pytest.mark.parametrize("move", POST)
def test_in_a_plain_zoom_only_the_card_moves(move):
    scene = render(played(move), animate_limit=1).scene

    def under_the_card(time):
        drawn = shapes(scene, time)
        return drawn[: len(drawn) - len(shapes(scene, time, "card"))]

    # The picture changes once, while the card fills the view and hides it.
    assert all(under_the_card(time) == shapes(scene, 0) for time in (1, 1.3, 1.55, 1.84))
    assert all(under_the_card(time) == shapes(scene, 2) for time in (1.86, 1.95, 3.9))
    assert shapes(scene, 1.3, "card") != shapes(scene, 1.55, "card") != []


def test_the_posts_colours_and_then_ones_that_differ_from_their_neighbours():
    scene = render(deep_move(30)).scene
    fills = [
        next(
            s.style.fill.color
            for s in shapes(scene, 2 * stage, "highlights")
            if s.width == exactly(27)
        )
        for stage in range(1, 30)
    ]
    posts = "LightGoldenRodYellow LightPink LightGreen LightBlue LightSalmon LightSeaGreen"
    assert fills[:6] == [parse_color(name).hex for name in posts.split()]
    assert all(len(set(fills[i : i + 5])) == 5 for i in range(25))


def test_depth_100_is_exact_at_every_stage():
    game = deep_move(100)
    scene, [cell] = render(game).scene, game.moves
    for stage in range(100):
        lengths = range(max(2, stage + 1), min(100, stage + 4) + 1)
        drawn = highlights(scene, 2 * stage + 1)
        assert all(square(cell[stage:j]) in drawn for j in lengths)


@pytest.mark.parametrize(
    ("options", "holds"),
    [
        ({}, [(0, 1.25), (2, 3.25), (4, 6)]),
        ({"animate_limit": 1}, [(0, 1.25), (2, 4)]),
        ({"animate_limit": 9}, [(0, 1.25), (2, 3.25), (4, 6)]),
        ({"animate_limit": 1, "speed": 2}, [(0, 0.625), (1, 2)]),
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
    [arrived], [fading] = (shapes(scene, time, "freed") for time in (2, 2.2))
    assert arrived[:3] == exactly(square(address("1,1/0,0")))
    assert fading.style.fill_opacity == approx(arrived.style.fill_opacity / 2)
    assert (highlights(scene, 3), shapes(scene, 3, "freed")) == ([square(address("1,1"))], [])
    assert scene.duration == 4


def test_a_free_move_shades_the_open_boards():
    shaded = shapes(render(played(SENT_ANYWHERE), view="zoom").scene, 3, "region")
    assert [each[:3] for each in shaded] == [exactly(square([spot])) for spot in SPOTS[1:]]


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
    drawn = [each for time in range(0, 200, 7) for each in shapes(scene, time, "highlights")]
    assert max(abs(number) for each in drawn for number in each[:3]) < 1e6


def pink(scene, time, name):
    squares = (shape for shape in shapes(scene, time, name) if isinstance(shape, Rect))
    [found] = (shape[:3] for shape in squares if shape.style.fill == Theme("light")["zoom2"])
    return found


def test_the_card_takes_its_highlights_from_one_stage_to_the_next_and_eases():
    scene = render(played("1,0/2,1/0,2")).scene
    start, end = pink(scene, 1, "highlights"), pink(scene, 3, "highlights")
    assert (pink(scene, 1.25, "card"), pink(scene, 1.85, "card")) == (approx(start), approx(end))
    assert pink(scene, 1.55, "card") == approx(
        [(a + b) / 2 for a, b in zip(start, end, strict=True)]
    )
    assert pink(scene, 1.31, "card")[2] - start[2] < (end[2] - start[2]) * 0.05
    assert shapes(scene, 1.2, "card") == shapes(scene, 2, "card") == []


def test_the_card_carries_the_marks_and_results_of_its_board():
    game = played(ONE_LEVEL_UP)
    [card] = groups(render(game, view="zoom").scene.at(1.5).nodes, "card")
    alone = render(game, focus="1,1", view="replay", animate=False).scene.nodes
    for layer in ("marks", "results"):
        assert groups(card.nodes, layer) == groups(alone, layer) != []


def test_a_highlight_that_outgrows_the_board_fades_away():
    scene = render(deep_move(12)).scene
    opacities = [shapes(scene, time, "outgrown")[0].style.fill_opacity for time in (7.25, 7.55)]
    assert opacities == approx([1, 0.5])
    for hold in scene.holds:
        assert max(each.width for each in shapes(scene, hold.middle, "highlights")) <= 27


def test_the_move_is_not_buried_in_the_board_that_it_wins():
    scene = render(played(SENT_ANYWHERE), view="zoom", animate=False).scene
    assert shapes(scene, name="highlights") and shapes(scene, name="fresh")
    assert not shapes(scene, name="results")
