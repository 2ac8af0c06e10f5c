"""What Chromium really shows, against the geometry and against the scene."""

import pytest
from lxml import etree
from PIL import ImageColor

from generate import render
from generate.figures.look import Look
from generate.writers.svg import document as svg
from tests.pixels import assert_alike, differing, extent
from tests.support import ONE_LEVEL_UP, SENT_ANYWHERE, deep_move, played, random_game, square

POST = ["1,0/2,1/0,2", "1,1/1,1/0,1", "2,0/0,2/2,0", "0,1/1,2/2,1/1,0"]


@pytest.mark.parametrize(
    "game",
    [*map(played, POST), *map(deep_move, (2, 8, 30))],
    ids=lambda game: f"depth {game.depth}",
)
def test_highlights_are_where_the_geometry_puts_them(show, game):
    # With no lines or ring over it, a highlight shows right up to its outline. A unit is 10 pixels.
    root = etree.fromstring(render(game, size=880, magnify=False).svg)
    for name in ("grid", "expanding-board", "ring"):
        for group in root.findall(f".//*[@class='ttt-{name}']"):
            group.getparent().remove(group)
    at = show(etree.tostring(root).decode())
    [cell], tones, checked = game.moves, Look("light").zoom_tones(game.depth), 0
    for stage in range(game.depth):
        for time, share in ((2 * stage + 1, 0), (2 * stage + 1.75, 0.5)):
            share *= stage + 1 < game.depth
            image = at(time)
            for length in range(max(2, stage + 1), min(game.depth, stage + 2) + 1):
                ends = zip(
                    square(cell[stage:length]), square(cell[stage + 1 : length]), strict=True
                )
                x, y, side = (a + (b - a) * share for a, b in ends)
                expected = [(value - 6) * 10 for value in (x, y, x + side, y + side)]
                found = extent(image, ImageColor.getrgb(tones[length].fill.color))
                assert found == pytest.approx(expected, abs=4), (time, length)
                checked += 1
    assert checked >= 2 * game.depth


@pytest.mark.parametrize(
    ("game", "options"),
    [
        (played("1,0/2,1/0,2"), {"explain": True}),
        (deep_move(12), {"explain": True, "theme": "dark", "speed": 3}),
        (deep_move(5), {"focus": deep_move(5).moves[0][1:3]}),
        (played(ONE_LEVEL_UP), {"view": "zoom"}),
        (played(SENT_ANYWHERE), {"view": "zoom", "explain": True}),
        (played(ONE_LEVEL_UP), {"numbers": True, "magnify": True, "moves": "6-10"}),
        (played(ONE_LEVEL_UP), {"focus": "1,1/0,0", "moves": "7-10"}),
        (played(SENT_ANYWHERE), {"explain": True, "numbers": True}),
        (random_game(6, 4), {}),
    ],
    ids=str,
)
def test_the_scene_agrees_with_the_browser(show, page, game, options):
    figure = render(game, **options)
    scene, at = figure.scene, show(figure.svg)
    moments = [hold.middle for hold in scene.holds[-4:]]
    moments += [start + (end - start) * 0.4 for start, end in scene.glides()[-4:]]
    for time in moments:
        sampled = show(svg.to_svg(scene.at(time)))()
        # A growing stroke's width is set at intervals, so its edges may be a shade off.
        assert differing(at(time), sampled, tolerance=100) <= 10, time
        assert differing(at(time).reduce(4), sampled.reduce(4), tolerance=30) == 0, time


@pytest.mark.parametrize(
    ("depth", "numbers"),
    [(2, (1, 2, 17, 40, 56, 57)), (3, (1, 2, 99, 300, 451)), (4, (1, 778, 3001, 4200))],
)
def test_a_replay_holds_each_still_on_the_first_loop_and_the_second(show, depth, numbers):
    game = random_game(depth, seed=3)
    figure = render(game)
    at = show(figure.svg)
    for number in (*numbers, game.move_count):
        still = show(render(game, moves=number, animate=False).svg)()
        for loop in (0, 1):
            time = figure.scene.holds[number - 1].middle + loop * figure.scene.duration
            assert_alike(at(time), still)


@pytest.mark.parametrize("view", ["zoom", "replay"])
def test_once_rests_on_the_last_frame(show, view):
    figure = render(played(ONE_LEVEL_UP), view=view, once=True)
    at = show(figure.svg)
    assert_alike(at(figure.scene.duration * 2.01), show(svg.to_svg(figure.scene.at(999)))())
    assert differing(at(0.1), at(999)) > 100
