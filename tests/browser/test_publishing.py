from base64 import b64encode

import pytest
from lxml import etree

from generate import render
from tests.pixels import SCREEN, assert_alike, differing, screenshot
from tests.support import ONE_LEVEL_UP, OPENING, deep_move, played, random_game

CASES = [
    (deep_move(6), {"explain": True}),
    (played(ONE_LEVEL_UP), {"explain": True, "numbers": True}),
    (random_game(2), {"numbers": True}),
    (random_game(4, 1200), {"size": 400}),
    (deep_move(8), {"view": "flight", "size": 400}),
]


def as_image(svg):
    return f'<img src="data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}">'


@pytest.mark.parametrize(("game", "options"), CASES, ids=str)
def test_without_smil_or_with_reduced_motion_it_is_the_still(show_smooth, game, options):
    animated = render(game, **options).svg
    still = show_smooth(render(game, animate=False, **options).svg)()
    assert differing(show_smooth(animated)(3.75), still) > 100

    root = etree.fromstring(animated)
    etree.strip_elements(root, "{*}set", "{*}animate", "{*}animateTransform")
    assert_alike(show_smooth(etree.tostring(root).decode())(3.75), still)

    calm = show_smooth(animated, reduced_motion="reduce")
    for time in (0.2, 3.75):
        assert_alike(calm(time), still)


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize(("game", "options"), CASES, ids=str)
def test_auto_follows_the_readers_scheme(show, scheme, game, options):
    options = options | {"say": "explanation="}  # Only the light theme's words name colours.
    auto = show(render(game, theme="auto", **options).svg, color_scheme=scheme)
    fixed = show(render(game, theme=scheme, **options).svg)
    for time in (3.25, 11.75):
        # Chromium may smooth an odd pixel differently. A wrong colour would change hundreds.
        assert differing(auto(time), fixed(time), tolerance=3) < 10


def test_figures_in_one_page_disturb_nothing(page, show_smooth):
    figures = [
        render(deep_move(5), theme="auto", size=240).svg,
        render(played(OPENING), theme="auto", color="x=lime", focus="1,1", size=240).svg,
        render(played(OPENING), theme="print", steps=True, moves="6-7", size=500).svg,
    ]
    page.emulate_media(color_scheme="dark")
    page.set_viewport_size({"width": 800, "height": 2000})
    bystander = '<svg width="20" height="20"><rect class="ttt-c0" width="20" height="20"/></svg>'
    page.set_content(
        f'<body style="margin:0;display:grid;place-content:start">{"".join(figures)}{bystander}'
    )
    page.evaluate(
        "for (const s of document.body.children) s.pauseAnimations(), s.setCurrentTime(7)"
    )
    *together, last = (screenshot(each) for each in page.locator("svg").all())
    for shown, figure in zip(together, figures, strict=True):
        assert_alike(shown, show_smooth(figure, color_scheme="dark")(7))
    assert last.getpixel((10, 10)) == (0, 0, 0)


@pytest.mark.parametrize("options", [{"view": "flight"}, {"focus": "1,1"}], ids=str)
def test_a_figure_is_right_after_a_hidden_copy_of_itself(show, options):
    svg = render(played(ONE_LEVEL_UP), size=300, **options).svg
    assert_alike(show(f'<div style="display:none">{svg}</div>{svg}')(2.3), show(svg)(2.3))


@pytest.mark.parametrize("caption", ["Is it good (for X)?", "\u05d8\u05d5\u05d1 (X)?"])
def test_the_page_does_not_change_the_text(show, caption):
    svg = render(played(OPENING), caption=caption, say="x=Anna", animate=False, size=300).svg
    style = "font:italic small-caps bold 9px serif;letter-spacing:3px;word-spacing:9px"
    assert_alike(show(f'<div dir="rtl" style="width:300px;{style}">{svg}</div>')(), show(svg)())


def test_it_plays_in_an_img(page):
    page.set_content(as_image(render(played(OPENING)).svg))
    first = screenshot(page.locator("img"))
    assert any(differing(screenshot(page.locator("img")), first) for _ in range(100))


def test_an_img_follows_the_readers_settings(launch):
    moving = render(played(OPENING), theme="auto").svg
    still = render(played(OPENING), theme="dark", animate=False).svg
    with launch("--force-prefers-reduced-motion") as browser:
        page = browser.new_page(**SCREEN, color_scheme="dark")
        page.set_content(f'<body style="margin:0">{as_image(moving)}{as_image(still)}')
        assert_alike(*map(screenshot, page.locator("img").all()))


@pytest.mark.parametrize("format", ["svg", "html"])
def test_an_awkward_caption_is_only_text_in_a_page(page, format):
    text = "</title></text></svg></script><b id=x>&lt; $body é"
    page.set_content(render(played(OPENING), caption=text).to_bytes(format).decode())
    assert page.locator("#x").count() == 0
    shown = page.locator(".ttt-caption text, #caption").all_text_contents()
    assert " ".join(shown).split() == text.split()
