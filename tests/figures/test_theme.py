import math
from itertools import combinations, product

import pytest

from generate import render
from generate.figures.theme import Theme
from generate.scene.colors import contrast, from_rgb, parse_color
from generate.syntax.values import ZOOM_ROLES
from tests.support import OPENING, played

THEMES = ("light", "dark", "print")
BOARDS = ("background", "tile", "region", "x-board", "o-board", "draw-board")
# Matrices on linear RGB, from Machado, Oliveira and Fernandes (2009), at full severity.
SIGHTS = {
    "full colour": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protanopia": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deuteranopia": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritanopia": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}


def color(paint):
    return parse_color(paint.color)


def test_contrast_is_wcags():
    assert contrast(parse_color("black"), parse_color("white")) == pytest.approx(21)
    assert contrast(parse_color("#767676"), parse_color("#fff")) == pytest.approx(4.54, abs=0.01)


@pytest.mark.parametrize("name", THEMES)
def test_marks_and_text_stand_out_on_everything(name):
    theme = Theme(name)
    surfaces = [color(theme[role]) for role in (*BOARDS, *ZOOM_ROLES)]
    surfaces += [color(theme.tint(None, is_pale=is_pale)) for is_pale in (True, False)]
    for role, least in (("x", 3), ("o", 3), ("draw", 3), ("arrow", 3), ("text", 4.5)):
        assert min(contrast(color(theme[role]), surface) for surface in surfaces) >= least, role


@pytest.mark.parametrize("name", THEMES)
def test_outlines_stand_out_on_both_sides(name):
    theme = Theme(name)
    for role in ("region", *ZOOM_ROLES):
        around = [ZOOM_ROLES[ZOOM_ROLES.index(role) - 1]] if role in ZOOM_ROLES else []
        for surface in (role, *BOARDS, *around):
            assert contrast(color(theme.tone(role).outline), color(theme[surface])) >= 3
    for own in ("yellow", "navy", "white", "black"):
        outline = color(theme.tone("highlight", parse_color(own)).outline)
        assert all(contrast(outline, color(theme[s])) >= 3 for s in (*BOARDS, *ZOOM_ROLES))


def as_seen(paint, sight):
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in color(paint).rgb]
    mixed = (sum(a * b for a, b in zip(row, linear, strict=True)) for row in SIGHTS[sight])
    return from_rgb(
        [12.92 * c if c <= 0.0031308 else 1.055 * c ** (1 / 2.4) - 0.055 for c in mixed]
    )


@pytest.mark.parametrize("sight", SIGHTS)
@pytest.mark.parametrize("name", THEMES)
def test_all_that_is_on_a_tile_stands_out_for_every_reader(name, sight):
    theme = Theme(name)
    pairs = [*product(("x", "o", "x-last", "o-last", "frame"), ("tile", "region"))]
    pairs += [(f"{result}-sign", f"{result}-board") for result in ("x", "o", "draw")]
    pairs += [(f"{player}-on-last", f"{player}-last") for player in "xo"]
    for pair in pairs:
        assert contrast(*(as_seen(theme[role], sight) for role in pair)) >= 3, pair
    for ground, least in (("paper", 1.2), ("tile-line", 1.5)):
        assert contrast(as_seen(theme["tile"], sight), as_seen(theme[ground], sight)) >= least
    if name != "print":
        assert math.dist(as_seen(theme["x"], sight).rgb, as_seen(theme["o"], sight).rgb) > 0.4


@pytest.mark.parametrize("name", ["light", "dark"])
def test_x_and_o_differ_in_blue_which_red_green_blindness_spares(name):
    (_, _, x_blue), (o_red, _, o_blue) = (color(Theme(name)[role]).rgb for role in "xo")
    assert x_blue - o_blue > 0.5 and o_red > 0.5


def test_print_is_grey_and_tells_open_from_closed():
    theme = Theme("print")
    assert all(len(set(color(theme[r]).rgb)) == 1 for r in (*BOARDS, "x", "o", *ZOOM_ROLES))
    for a, b in combinations(("tile", "region", "x-board"), 2):
        assert math.dist(color(theme[a]).rgb, color(theme[b]).rgb) > 0.08


def test_in_print_the_region_outweighs_history():
    theme = Theme("print")
    region, paper = theme.tone("region"), color(theme["background"])
    assert contrast(color(region.fill), paper) > contrast(color(theme["x-board"]), paper)
    assert contrast(color(region.outline), paper) > contrast(color(theme["x-sign"]), paper) > 3
    assert region.width > 2 * theme.tone("zoom1").width


def test_overrides():
    scene = render(played(OPENING), color=["x=rebeccapurple", "background=none"]).scene
    assert scene.background is None
    assert Theme("light")["x"].color not in repr(scene)
    assert "#663399" in repr(scene)


@pytest.mark.parametrize(
    ("text", "css"),
    [
        ("Tomato", "Tomato"),
        ("#F00", "#ff0000"),
        ("rgb(1 2 3 / 50%)", "rgba(1,2,3,0.5)"),
        ("#ff000080", "rgba(255,0,0,0.502)"),
        ("red/*}*/", "#ff0000"),
        ("rgb(1e999 -5 0)", "#ff0000"),
    ],
)
def test_colours_are_respelled_for_any_renderer(text, css):
    assert parse_color(text).css == parse_color(css).css == css
