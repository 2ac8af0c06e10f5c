"""A figure survives the tools that lie between its author and its readers.

Each result is compared with Chromium's picture of the untouched figure, so these tests hold however
the figures are drawn.
"""

import shlex
import shutil
import subprocess
from itertools import product
from pathlib import Path

import pytest
from lxml import etree
from markdown import markdown
from markdown_it import MarkdownIt
from PIL import ImageFilter

from generate import load
from generate.writers.svg.elements import FONTS
from tests.browser.blurred import changed_pixels
from tests.fonts import require_font
from tests.pixels import SCREEN, differing, picture
from tests.support import ONE_LEVEL_UP

pytestmark = pytest.mark.slow

NODE_PROGRAMS = Path(__file__).parent / "node_modules" / ".bin"

EXPLAINED = "1,0 2,1 0,2 --explain"
NUMBERED = "-d 2 --random 45 -n --numbers"
PANELS = "1,0 2,1 0,2 --steps --explain"
STILLS = [
    "1,0 2,1 0,2 1,1 0,0 -n",
    "-d 3 --random 200 -n",
    "-d 4 --random 9 -n",
    PANELS,
    NUMBERED,
    "-d 2 --random 45 -n --color o=#f008",
]
ANIMATIONS = [
    EXPLAINED,
    f"{ONE_LEVEL_UP} --view replay",
    "-d 3 --random 330",
    "1,0 2,1 0,2 --view flight",
]

# Renderers set type a little apart, so text is compared under a blur of this many pixels.
TEXT_BLUR = 2.5
# Out of 255. The same words then differ by under 20, and digits under their halo by over 90.
TEXT_TOLERANCE = 45
# Some converters draw round ends and corners square, which changes this many pixels. A stray line
# changes more.
LINE_ENDS = 1200
# An animation is compared at these shares of its length.
SHARES_OF_A_LOOP = (0.1, 0.29, 0.62, 0.9)


@pytest.fixture
def draw(command):
    """What comes back gives the SVG that the command draws for a line of arguments."""

    def drawn(arguments):
        result = command([*shlex.split(arguments), "-o", "figure.svg"])
        assert result.exit_code == 0, result.output
        return Path("figure.svg").read_text()

    return drawn


def through(program, *arguments, text):
    """What one of the programs in package.json makes of a text."""
    path = NODE_PROGRAMS / program
    if not (path.exists() and shutil.which("node")):
        pytest.skip(f"{program} is not installed; `make test-tools` gets it with npm")
    done = subprocess.run([path, *arguments], input=text, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


def times_to_compare(svg):
    Path("timed.svg").write_text(svg)
    duration = load("timed.svg").scene.duration
    return sorted({duration * share for share in SHARES_OF_A_LOOP})


def without_text(svg):
    root = etree.fromstring(svg)
    etree.strip_elements(root, "{*}text")
    return etree.tostring(root).decode()


@pytest.fixture
def in_cairosvg():
    """What comes back gives CairoSVG's picture of an SVG, smoothed as a screenshot is."""
    try:
        import cairosvg
    except OSError:
        pytest.skip("CairoSVG cannot find the Cairo library")
    scale = SCREEN["device_scale_factor"]
    return lambda svg: picture(cairosvg.svg2png(svg.encode(), scale=scale)).reduce(scale)


def test_svgo_keeps_the_picture(draw, show):
    """svgo takes a second to start, so one run gets all the figures."""
    figures = {arguments: draw(arguments) for arguments in STILLS + ANIMATIONS}
    paths = [Path(f"{number}.svg") for number in range(len(figures))]
    for path, svg in zip(paths, figures.values(), strict=True):
        path.write_text(svg)
    through("svgo", *paths, text="")
    for path, (arguments, svg) in zip(paths, figures.items(), strict=True):
        assert path.read_text() != svg, arguments
        before, after = show(svg), show(path.read_text())
        for time in times_to_compare(svg):
            assert changed_pixels(before(time), after(time)) == 0, (arguments, time)


MARKDOWN_CAPTION = "--caption 'A *starred*, _lined_, `coded` and [linked](caption) \\* one'"


@pytest.mark.parametrize("convert", [MarkdownIt("commonmark").render, markdown], ids=["it", "py"])
@pytest.mark.parametrize(
    "arguments",
    [
        "1,1/0,0 2,1",
        f"{NUMBERED} --theme auto",
        f"{EXPLAINED} {MARKDOWN_CAPTION}",
        "--set 0,0/0,0=x --title '*a*\n# b  \n---\n1. c' 0,0/1,1 '{*d* [arrow 0,0:1,1]}' -n",
    ],
)
def test_a_figure_pasted_into_markdown_is_not_changed(draw, convert, arguments):
    svg = draw(arguments)
    page = convert(f"Before.\n\n{svg}\nThe *next* paragraph.\n")
    assert page.strip().endswith("<p>The <em>next</em> paragraph.</p>")
    pasted = page[page.index("<svg") : page.index("</svg>")] + "</svg>"
    assert etree.tostring(etree.fromstring(pasted)) == etree.tostring(etree.fromstring(svg))


def converted(*line):
    """The picture that a program makes of figure.svg, at twice its size."""
    if not shutil.which(line[0]):
        pytest.skip(f"{line[0]} is not installed")
    if (run := subprocess.run(line, capture_output=True, text=True)).returncode:
        pytest.skip(f"this {line[0]} does not read SVG: {run.stderr}")
    return picture(Path("out.png").read_bytes())


MUPDF = ("mutool", "draw", "-r", "144", "-o", "out.png", "figure.svg")
IMAGEMAGICK = ("convert-im6", "-density", "192", "msvg:figure.svg", "out.png")


@pytest.mark.parametrize(
    ("line", "arguments"),
    list(
        product(
            (MUPDF, IMAGEMAGICK),
            ("-d 2 -n", "-d 2 --random 12", "1,0 2,1 0,2", "-d 3 --random 150 -n"),
        )
    ),
    ids=str,
)
def test_converters_that_know_little_svg_draw_the_still(draw, show, line, arguments):
    Path("figure.svg").write_text(svg := without_text(draw(arguments)))
    still = show(svg, reduced_motion="reduce")()
    blur = ImageFilter.GaussianBlur(TEXT_BLUR)
    drawn = converted(*line).resize(still.size, reducing_gap=2)
    assert differing(drawn.filter(blur), still.filter(blur), TEXT_TOLERANCE) <= LINE_ENDS


@pytest.mark.parametrize("arguments", STILLS)
def test_cairosvg_draws_the_shapes(draw, show_smooth, in_cairosvg, arguments):
    svg = without_text(draw(arguments))
    assert changed_pixels(in_cairosvg(svg), show_smooth(svg)()) == 0


@pytest.mark.parametrize("arguments", [NUMBERED, PANELS])
def test_cairosvg_draws_the_numbers_and_words(draw, show_smooth, in_cairosvg, arguments):
    require_font("Liberation Sans")  # The two would each pick another stand-in for Helvetica.
    svg, blur = (
        draw(arguments).replace(FONTS, "Liberation Sans"),
        ImageFilter.GaussianBlur(TEXT_BLUR),
    )
    expected = show_smooth(svg)().filter(blur)
    assert differing(in_cairosvg(svg).filter(blur), expected, TEXT_TOLERANCE) == 0
    # The blur is not so wide that missing text would pass.
    assert differing(in_cairosvg(without_text(svg)).filter(blur), expected, TEXT_TOLERANCE) > 0


@pytest.mark.parametrize("arguments", ["1,0 2,1 0,2", EXPLAINED, NUMBERED])
def test_after_prettier_a_figure_opens_or_the_error_blames_a_formatter(draw, command, arguments):
    svg = draw(arguments)
    Path("tidied.svg").write_text(through("prettier", "--parser", "html", text=svg))
    result = command("tidied.svg -o redrawn.svg")
    if result.exit_code == 0:
        assert Path("redrawn.svg").read_text() == svg
    else:
        assert "formatter" in result.stderr
