import subprocess
import sys
from functools import partial
from io import BytesIO

import pytest
from PIL import Image, ImageColor, ImageSequence

from generate import InputError, render
from generate.writers.raster import gif, png
from generate.writers.raster import painter as raster
from tests.pixels import differing, extent, picture
from tests.support import OPENING, address, deep_move, played, random_game, square


def opened(figure, format):
    return Image.open(BytesIO(figure.to_bytes(format)))


def durations(image):
    return [frame.info["duration"] for frame in ImageSequence.Iterator(image)]


def test_a_png_is_the_still():
    image = picture(render(played("1,0/2,1"), size=880).to_bytes("png"))
    x, y, side = square(address("1,0/2,1"))
    expected = [(value - 6) * 10 for value in (x, y, x + side, y + side)]
    assert extent(image, ImageColor.getrgb("LightGoldenRodYellow")) == pytest.approx(
        expected, abs=3
    )


def test_the_posts_figure_as_a_gif():
    figure = render(played("1,0/2,1/0,2"))
    data = figure.to_bytes("gif")
    image = Image.open(BytesIO(data))
    assert len(data) <= 600_000
    assert (image.size, image.info["loop"]) == ((600, 600), 0)
    assert durations(image) == [1250, *[50] * 15, 1250, *[50] * 15, 2000]
    for index, time in ((0, 1), (5, 1.475), (16, 3), (32, 5)):
        image.seek(index)
        assert differing(image.convert("RGB"), picture(png.to_png(figure.scene.at(time)))) == 0
    assert extent(image.convert("RGB"), ImageColor.getrgb("LightPink"))
    assert image.convert("RGB").getpixel((1, 1)) == (255, 255, 255)


def test_speed_and_once():
    image = opened(render(played(OPENING), speed=3, once=True, size=60), "gif")
    assert sum(durations(image)) == 4500
    assert "loop" not in image.info


@pytest.mark.parametrize(("count", "speed"), [(7, 1), (7, 0.7), (70, 1), (500, 1), (500, 50)])
def test_frames_keep_the_svgs_time_and_none_is_too_brief_for_a_browser(count, speed):
    scene = render(random_game(4, count), speed=speed).scene
    frames = gif.timetable(scene)
    assert sum(frame.hundredths for frame in frames) == round(scene.duration * 100)
    assert min(frame.hundredths for frame in frames) >= 2
    assert frames[-1].time == scene.holds[-1].middle


@pytest.mark.parametrize("format", ["png", "gif"])
def test_a_transparent_background(format):
    image = opened(render(played("1,0/2,1"), color="background=none", size=880), format)
    image.seek(image.n_frames - 1)
    last = image.convert("RGBA")
    assert last.getpixel((1, 1))[3] == 0
    # The first highlight is in the png, and has moved on by the gif's last frame.
    x, y, side = square(((1, 0), (2, 1)))
    inside = round((x + side / 2 - 6) * 10), round((y + side * 0.1 - 6) * 10)
    assert last.getpixel(inside)[3] == (0 if format == "gif" else 255)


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


def test_a_missing_family_is_passed_over_and_not_replaced_by_a_serif(monkeypatch):
    def drawn_with(*families):
        monkeypatch.setattr(raster, "_USUAL_FAMILIES", families)
        return render(played("1,1"), caption="Caf\u00e9", size=200).to_bytes("png")

    try:
        usual = drawn_with("Liberation Sans")
    except InputError:
        pytest.skip("Liberation Sans is not installed")
    assert drawn_with("No Such Family", "Liberation Sans") == usual


def test_a_colour_name_that_the_rasteriser_lacks_is_drawn():
    image = picture(render(played("1,1"), color="x=rebeccapurple").to_bytes("png"))
    assert extent(image, (0x66, 0x33, 0x99))
