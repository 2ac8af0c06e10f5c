import subprocess
import sys
from functools import partial
from io import BytesIO

import pytest
from PIL import Image, ImageColor, ImageOps, ImageSequence

from generate import InputError, render
from generate.scene.scene import Scene
from generate.scene.shapes import Paint, Rect, Style, Text
from generate.system import extras
from generate.writers.raster import painter as raster
from generate.writers.raster.frames import frames_of
from tests.fonts import require_font
from tests.pixels import differing, extent, picture
from tests.support import OPENING, address, deep_move, played, random_game, shapes, square


def opened(figure, format):
    return Image.open(BytesIO(figure.to_bytes(format)))


def durations(image):
    return [frame.info["duration"] for frame in ImageSequence.Iterator(image)]


def test_a_png_is_the_still():
    image = picture(render(played("1,0/2,1"), size=920).to_bytes("png"))
    x, y, side = square(address("1,0/2,1"))
    expected = [(value - 4) * 10 for value in (x, y, x + side, y + side)]
    assert extent(image, ImageColor.getrgb("LightGoldenRodYellow")) == pytest.approx(
        expected, abs=3
    )


@pytest.mark.slow
def test_the_posts_figure_as_a_gif():
    figure = render(played("1,0/2,1/0,2"))
    data = figure.to_bytes("gif")
    image = Image.open(BytesIO(data))
    assert len(data) <= 600_000
    assert (image.size, image.info["loop"]) == ((600, 600), 0)
    assert durations(image) == [1250, *[50] * 15, 1250, *[50] * 15, 2000]
    for index, time in ((0, 1), (5, 1.475), (16, 3), (32, 5)):
        image.seek(index)
        assert differing(image.convert("RGB"), picture(raster.to_png(figure.scene.at(time)))) == 0
    assert extent(image.convert("RGB"), ImageColor.getrgb("LightPink"))
    assert image.convert("RGB").getpixel((1, 1)) == (255, 255, 255)


def test_speed_and_once():
    image = opened(render(played(OPENING), speed=3, once=True, size=60), "gif")
    assert sum(durations(image)) == 4500
    assert "loop" not in image.info


@pytest.mark.parametrize(("count", "speed"), [(7, 1), (7, 0.7), (70, 1), (500, 1), (500, 50)])
def test_frames_keep_the_svgs_time_and_none_is_too_brief_for_a_browser(count, speed):
    scene = render(random_game(4, count), speed=speed).scene
    frames = frames_of(scene)
    assert sum(frame.hundredths for frame in frames) == round(scene.duration * 100)
    assert min(frame.hundredths for frame in frames) >= 2
    assert frames[-1].time == scene.holds[-1].middle


@pytest.mark.slow
@pytest.mark.parametrize("format", ["png", "gif"])
def test_a_transparent_background(format):
    image = opened(render(played("1,0/2,1"), color="background=none", size=460), format)
    image.seek(image.n_frames - 1)
    last = image.convert("RGBA")
    gap, tile = ((round((x - 4) * 5), 80) for x in (35, 20))
    # In the gif, the card has covered this gap and gone again.
    assert [last.getpixel(point)[3] for point in ((1, 1), gap, tile)] == [0, 0, 255]


@pytest.fixture
def no_fonts(monkeypatch):
    def bare(paint, *arguments, **options):
        return paint(*arguments, **options | {"skip_system_fonts": True})

    monkeypatch.setattr(raster, "svg_to_bytes", partial(bare, raster.svg_to_bytes))


def test_labels_are_drawn_on_a_machine_without_fonts(no_fonts):
    image = picture(render(deep_move(12), explain=True, caption="Hello").to_bytes("png"))
    footer = image.crop((0, image.height - 45, image.width, image.height))
    assert footer.convert("L").getextrema()[0] < 80


def test_a_character_that_no_font_has_is_an_error(no_fonts):
    with pytest.raises(InputError, match=r"no font on this machine has .* \(U\+65E5\)"):
        render(played("1,1"), caption="a \u65e5").to_bytes("png")


@pytest.mark.parametrize("format", ["png", "gif"])
def test_without_the_extra_the_error_gives_the_install_command(format):
    script = "import sys; sys.modules['PIL'] = None; from generate.cli import main; main()"
    line = [sys.executable, "-c", script, "1,1", "--format", format]
    done = subprocess.run(line, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    assert 'pip install ".[raster]"' in done.stderr


def test_a_library_that_is_too_old_is_named_with_the_version_to_get(monkeypatch):
    extras._check_versions.cache_clear()
    old = {"resvg-py": "0.2.1"}
    monkeypatch.setattr(extras.metadata, "version", lambda name: old.get(name, "99"))
    with pytest.raises(InputError, match=r'(?s)resvg-py is 0.2.1, and must.*"resvg-py>=0.5"'):
        render(played("1,1"), caption="hi").to_bytes("png")


def test_a_colour_name_that_the_rasteriser_lacks_is_drawn():
    image = picture(render(played("1,1"), color="x=rebeccapurple").to_bytes("png"))
    assert extent(image, (0x66, 0x33, 0x99))


def line_of(caption):
    """A caption's ink."""
    image = picture(render(played("1,1"), caption=caption).to_bytes("png"))
    footer = ImageOps.invert(image.crop((0, 570, 600, image.height)))
    return footer.crop(footer.getbbox())


def test_latin_greek_and_cyrillic_need_no_other_font(no_fonts):
    assert line_of("Gr\xfc\xdfe \u03a9\u03bc\u03ad\u03b3\u03b1 \u0416\u0443\u043a").width > 150


def test_bold_is_a_real_weight():
    def ink(bold):
        text = Text("Hamburg", 50, 30, 20, Style(Paint("#000000")), bold=bold)
        image = picture(
            raster.to_png(Scene(Rect(0, 0, 100, 40), 400, Paint("#ffffff"), (text,), "", ""))
        )
        return ImageOps.invert(image).convert("L").histogram()[255]

    assert ink(True) > 1.4 * ink(False)


def test_only_the_run_that_our_font_lacks_changes_font():
    def left_part(words):
        text = Text(words, 2, 30, 12, Style(Paint("#000000")), "start")
        scene = Scene(Rect(0, 0, 100, 40), 400, Paint("#ffffff"), (text,), "", "")
        image = picture(raster.to_png(scene))
        return image.crop((0, 0, 170, 160)), image

    require_font("DejaVu Sans")
    start, whole = left_part("Hamburg \u05d0\u05d9\u05e4\u05d4")
    assert differing(start, left_part("Hamburg")[0]) == 0
    assert differing(whole, left_part("Hamburg")[1]) > 100


@pytest.mark.parametrize("emoji", ["\U0001f1e9\U0001f1ea", "\U0001f469\u200d\U0001f4bb"])
def test_a_flag_or_joined_emoji_is_an_error_and_not_empty_boxes(emoji):
    with pytest.raises(InputError, match="flag or joined emoji"):
        render(played("1,1"), caption=f"a {emoji}").to_bytes("png")


def test_huge_shapes_are_cut_down_to_the_view():
    game = played("/".join(["1,1"] * 7))
    scene = render(game, focus=game.moves[0][:4], animate=False, size=3000).scene
    painter = raster.Painter(scene)
    part = painter.part(0, painter.whole)
    assert max(s.width for s in shapes(scene) if isinstance(s, Rect)) > 1000
    assert max(s.width for s in shapes(part) if isinstance(s, Rect)) < 100


@pytest.mark.parametrize("time", [1.5, 3.1, 6.6])
def test_cropping_does_not_change_the_picture(time):
    scene = render(random_game(5, 300), view="flight").scene.at(time)
    cropped, whole = (picture(data) for data in (raster.to_png(scene), raster.as_png(scene)))
    assert differing(cropped, whole, tolerance=70) == 0
