"""Canvases, pages, sheets and PDF."""

import subprocess
import sys
from pathlib import Path

import pypdfium2
import pytest
from PIL import ImageFilter
from pytest import approx

from generate import Game, InputError, InputWarning, load, loads, render, sheet
from generate.scene.panels import pages_of
from tests.pixels import differing, picture
from tests.support import ONE_LEVEL_UP, OPENING, groups, played, random_game, shapes, texts


def puzzles(count):
    return [render(random_game(2, 30, seed), caption=f"No. {seed}") for seed in range(count)]


def pages(figure):
    return pypdfium2.PdfDocument(figure.to_bytes("pdf"))


@pytest.mark.parametrize(
    ("size", "pixels"),
    [("1200x630", (1200, 630)), ((300, 900), (300, 900)), ("a4", (794, 1123)), ("16x16", (16, 16))],
)
@pytest.mark.parametrize("options", [{}, {"steps": True}, {"view": "flight"}], ids=str)
def test_a_canvas_has_its_size(size, pixels, options):
    scene = render(played(OPENING), size=size, caption="Words", **options).scene
    assert {page.size for page in pages_of(scene)} == {pixels}


def test_a_wide_canvas_puts_the_words_beside_the_board():
    for size, is_beside in (("1200x630", True), ("630x1200", False)):
        scene = render(played(OPENING), size=size, caption="Words").scene
        [caption] = shapes(scene, name="caption")
        assert (caption.x > 100, caption.y > 94) == (is_beside, not is_beside)


def test_slides_are_pages_of_a_pdf_and_go_downward_elsewhere():
    slides = render(played(OPENING), size="1920x1080", panels="1x1")
    assert [page.get_size() for page in pages(slides)] == [(1440, 810)] * 7
    assert slides.scene.size == (1920, 7 * 1080)


def test_a_worksheet_has_real_text_on_a4_pages():
    document = pages(sheet(puzzles(7), size="a4", panels="2x3", caption="Gr\xfc\xdfe \u0416"))
    first, second = (page.get_textpage().get_text_range() for page in document)
    assert document[0].get_size() == approx((595.28, 841.89), abs=0.01)
    assert all(f"No. {number}" in first for number in range(6)) and "No. 6" not in first
    assert "No. 6" in second and "Gr\xfc\xdfe \u0416" in second


def test_a_pdf_is_vectors_with_its_font_and_the_same_in_every_process():
    line = [sys.executable, "-m", "generate", "-d2", "--random=30", "--format=pdf"]
    one, other = (subprocess.check_output(line) for _ in range(2))
    assert one == other
    assert b"/FontFile2" in one and b"/Subtype /Image" not in one and b"Helvetica" not in one


@pytest.mark.parametrize(
    "figure",
    [
        render(random_game(2, seed=3), numbers=True, caption="A whole game", theme="dark"),
        render(played(ONE_LEVEL_UP), explain=True, focus="1,1", arrow="1,1/0,0:2,2=red"),
        render(Game(2), heat={"0,0": 1, "1,1/1,1": -2}, label="2,2=Here", highlight="0,2=#f008"),
        render(played("1,0/2,1/0,2"), view="flight", steps=True),
        sheet(puzzles(3), size="800x600", caption="Three"),
    ],
    ids=repr,
)
def test_a_pdf_rendered_back_agrees_with_the_png(figure):
    png, [page] = picture(figure.to_bytes("png")), pages(figure)
    # It is rendered large, since a PDF viewer never draws a line thinner than a pixel.
    pdf = page.render(scale=4 * 96 / 72).to_pil().convert("RGB").resize(png.size, reducing_gap=2)
    blur = ImageFilter.GaussianBlur(1.5)
    assert differing(png.filter(blur), pdf.filter(blur), tolerance=45) == 0


def test_a_letter_that_the_pdfs_font_lacks_is_an_error():
    with pytest.raises(InputError, match=r"U\+65E5"):
        render(played("1,1"), caption="\u65e5").to_bytes("pdf")


def test_without_the_pdf_extra_the_error_gives_the_install_command():
    script = "import sys; sys.modules['reportlab'] = None; from generate.cli import main; main()"
    done = subprocess.run(
        [sys.executable, "-c", script, "1,1", "--format=pdf"], capture_output=True
    )
    assert done.returncode == 2 and b'pip install ".[pdf]"' in done.stderr


@pytest.fixture
def two_files(command):
    Path("a.game").write_text("caption: If X\nlabel: 0,0=A\nsize: 99\n1,1/0,0 2,1")
    Path("b.game").write_text("caption: If O\nsteps: yes\ntheme: dark\n1,1/2,2 0,1")


def test_several_inputs_make_one_sheet_that_opens_again(command, two_files):
    assert command("a.game b.game --caption Both --panels 1x2 --numbers -o s.svg").exit_code == 0
    saved = Path("s.svg").read_text()
    assert saved.count('class="ttt-panel"') == 2
    assert all(f">{words}</text>" in saved for words in ("If X", "If O", "Both", "A"))
    assert command("s.svg").stdout == saved
    assert command("s.svg -o again/").exit_code == 0 and Path("again/s.svg").read_text() == saved
    assert load("s.svg", game=2).game.moves == load("b.game").game.moves
    assert load("s.svg").svg == loads(saved).svg == saved
    assert [each.scene.title for each in load("s.svg").figures] == ["If X", "If O"]


def test_each_panel_keeps_its_own_look(two_files):
    scene = sheet([load("a.game"), load("b.game")]).scene
    light, dark = (panel.nodes[0].style.fill for panel in groups(scene.nodes, "panel"))
    assert (light, dark.color) == (None, "#15181e")
    assert texts(scene, name="caption") == ["If X", "If O"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("a.game b.game -o s.gif", "can be svg, png, pdf or html but not gif"),
        ("a.game b.game -o s.svg --steps", "does not apply to a sheet"),
        ("a.game b.game -o s.svg -m 5", "a.game: --moves: the game has only 2 moves"),
        ("a.svg b.game -o a.svg", "is an input"),
        ("s.svg --game 1 -o s.svg", "is an input"),
    ],
)
def test_what_a_sheet_refuses(command, two_files, arguments, message):
    command("a.game -o a.svg"), command("a.game b.game -o s.svg")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    result = command(arguments)
    assert result.exit_code == 2 and message in result.stderr
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_panels_go_on_to_another_page_before_one_is_too_tall_for_pdf():
    figure = render(random_game(2), steps=True, explain=True, size=360, caption="The end")
    sizes = [page.get_size() for page in pages(figure)]
    assert len(sizes) == 2 and all(width == 270 and height <= 14_400 for width, height in sizes)


def test_a_page_that_is_too_large_for_pdf_is_scaled_down():
    with pytest.warns(InputWarning, match="scaled down"):
        [page] = pages(render(played("1,1"), size=50_000))
    assert max(page.get_size()) == pytest.approx(14_400)


@pytest.mark.parametrize("caption", ["soft\xadhyphen", "\u0437\u0430\u0301\u043c Q\u0303 q\u0303"])
def test_a_pdf_sets_soft_hyphens_and_accents_as_a_png_does(caption):
    figure = render(played("1,1"), caption=caption, size=1500)
    png, [page] = picture(figure.to_bytes("png")), pages(figure)
    pdf = page.render(scale=96 / 72).to_pil().convert("RGB").resize(png.size)
    blur, footer = ImageFilter.GaussianBlur(3), (0, 1420, *png.size)
    assert differing(*(each.crop(footer).filter(blur) for each in (png, pdf)), tolerance=60) == 0
