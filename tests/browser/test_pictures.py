"""What Chromium really shows, against the geometry and against the scene."""

import pytest
from lxml import etree
from PIL import ImageColor

from generate import Note, render
from generate.figures.theme import Theme
from generate.rules import format_address
from generate.writers.svg import document as svg
from tests.fonts import require_font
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
    root = etree.fromstring(render(game, size=920, magnify=False).svg)
    for name in ("grid", "marks", "newest"):
        for group in root.findall(f".//*[@class='ttt-{name}']"):
            group.getparent().remove(group)
    for frame in root.xpath(f"//*[@stroke='{Theme('light')['frame'].color}']"):
        frame.set("stroke", "none")
    at = show(etree.tostring(root).decode())
    [cell], tones, checked = game.moves, Theme("light").zoom_tones(game.depth), 0
    for stage in range(game.depth):
        for time, share in ((2 * stage + 1, 0), (2 * stage + 1.55, 0.5)):
            share *= stage + 1 < game.depth
            image = at(time)
            # The card hides the board's own highlights, and the outermost one on it is fading.
            for length in range(max(2, stage + 1 + bool(share)), min(game.depth, stage + 2) + 1):
                ends = zip(
                    square(cell[stage:length]), square(cell[stage + 1 : length]), strict=True
                )
                x, y, side = (a + (b - a) * share for a, b in ends)
                expected = [(value - 4) * 10 for value in (x, y, x + side, y + side)]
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
        (random_game(2, 54, seed=49), {"solve": 3}),
        (random_game(3, 399, seed=3), {"view": "flight", "explain": True}),
        (played(ONE_LEVEL_UP), {"view": "flight", "theme": "dark"}),
    ],
    ids=str,
)
def test_the_scene_agrees_with_the_browser(show, show_smooth, game, options):
    figure = render(game, **options)
    show = show_smooth if game.move_count > 100 else show  # Many tiny marks are smoothed unevenly.
    scene, at = figure.scene, show(figure.svg)
    moments = [hold.middle for hold in scene.holds[-4:]]
    moments += [start + (end - start) * 0.4 for start, end in scene.glides()[-4:]]
    for time in moments:
        assert_agree(at(time), show(svg.to_svg(scene.at(time)))(), time)


def assert_agree(played, sampled, time):
    # A growing stroke's width is set at intervals, so its edges may be a shade off. So may a line
    # where a flight's frame cuts it.
    assert differing(played, sampled, tolerance=100) <= 20, time
    assert differing(played.reduce(4), sampled.reduce(4), tolerance=30) <= 4, time


@pytest.mark.parametrize("view", ["zoom", "flight"])
def test_the_browser_agrees_in_mid_motion_at_depth_30(show, view):
    figure = render(deep_move(30), view=view, size=500)
    scene, at = figure.scene, show(figure.svg)
    for start, end in scene.glides()[1::13]:
        time = start + (end - start) * 0.43
        assert_agree(at(time), show(svg.to_svg(scene.at(time)))(), time)
        assert differing(at(time), at(start + (end - start) * 0.8), tolerance=25) > 100


def test_no_seam_shows_between_the_levels_of_a_flight(show):
    figure = render(random_game(5, 40), view="flight", magnify=False)
    at = show(figure.svg)
    for hold in figure.scene.holds[1:-1]:
        for seam in {hold.start, hold.end}:
            # The ends of one level's lines turn round here, which changes a few pixels.
            before, after = (at(seam + step).reduce(3) for step in (-0.0006, 0.0006))
            assert differing(before, after, tolerance=70) <= 10, seam


@pytest.mark.parametrize("view", ["zoom", "replay", "flight"])
def test_changing_any_spot_of_a_depth_8_move_changes_the_picture_on_a_phone(show, view):
    def wordless(cell):
        figure = render(played(format_address(cell)), view=view, size=360, animate=False)
        return show(f"<style>text {{ display: none }}</style>{figure.svg}")()

    [cell] = deep_move(8).moves
    picture = wordless(cell)
    for level, (x, y) in enumerate(cell):
        changed = (*cell[:level], ((x + 1) % 3, y), *cell[level + 1 :])
        assert differing(picture, wordless(changed)) > 60, level


@pytest.mark.parametrize(
    ("depth", "numbers"),
    [(2, (1, 2, 17, 40, 56, 57)), (3, (1, 2, 99, 300, 451)), (4, (1500, 3001, 4200))],
)
def test_a_replay_holds_each_still_on_the_first_loop_and_the_second(show_smooth, depth, numbers):
    game = random_game(depth, seed=3)
    # A long replay is too quick for a won board's line. At depth 4 its marks are pale throughout,
    # but a still's only once a board has a result.
    if depth > 2:
        numbers = [next(t.number for t in game.turns[n - 1 :] if not t.settled) for n in numbers]
    figure = render(game)
    at = show_smooth(figure.svg)
    for number in (*numbers, game.move_count):
        still = show_smooth(render(game, moves=number, animate=False).svg)()
        for loop in (0, 1):
            time = figure.scene.holds[number - 1].middle + loop * figure.scene.duration
            shown = at(time)
            if shown.size != still.size:  # A still has room only for its own rows and sentences.
                assert depth == 4
                shown, still = (each.crop((0, 0, 600, 700)) for each in (shown, still))
            assert_alike(shown, still)


@pytest.mark.parametrize("view", ["zoom", "replay"])
def test_once_rests_on_the_last_frame(show_smooth, view):
    figure = render(played(ONE_LEVEL_UP), view=view, once=True)
    at = show_smooth(figure.svg)
    assert_alike(at(figure.scene.duration * 2.01), show_smooth(svg.to_svg(figure.scene.at(999)))())
    assert differing(at(0.1), at(999)) > 100


LONG = "WWW MMM Wide Words, 0123456789 @ \u0416\u0429\u042e \u039c\u03a9 "
OUTSIDE = """svg => {
    const frame = svg.getBoundingClientRect();
    return [...svg.querySelectorAll("text")].filter(text => {
        const box = text.getBoundingClientRect(), panel = text.closest(".ttt-panel");
        const {left, right, top, bottom} = panel?.firstElementChild.tagName == "rect"
            ? panel.firstElementChild.getBoundingClientRect() : frame;
        const slack = box.height / 6;  // A line's box is higher than its letters.
        return box.left < left || box.right > right || box.top < top - slack
            || box.bottom > bottom + slack;
    }).map(text => text.textContent);
}"""


@pytest.mark.parametrize("font", ["Liberation Sans", "DejaVu Sans"])
@pytest.mark.parametrize(
    "options",
    [
        {"animate": False, "names": "algebraic"},
        {"animate": False, "view": "zoom", "focus": "1,1", "names": "index"},
        {"steps": True, "moves": "8-10"},
        {"animate": False, "size": "1200x630", "explain": False},
        {"panels": "2x1", "size": "a4", "moves": "9-10"},
    ],
    ids=str,
)
@pytest.mark.filterwarnings("ignore:--focus")
def test_no_text_leaves_the_picture(page, font, options):
    require_font(font)
    game = played(ONE_LEVEL_UP)
    game.notes[10] = Note(LONG * 4, "!?", (("label", "0,0/0,0/0,0=Corner"),))
    words = {"caption": "W" * 70 + LONG * 3, "say": {"x": LONG, "o": "Maximilian"}}
    marks = {"heat": {"0,0": -1234.5, "2,2": 1e9}, "label": "2,0=Wide Words"}
    figure = render(game, **{"explain": True, "coordinates": True} | words | marks | options)
    page.set_content(f"<style>text {{ font-family: '{font}' }}</style>{figure.svg}")
    assert page.locator("text").count() > 10
    assert page.locator("svg").evaluate(OUTSIDE) == []
