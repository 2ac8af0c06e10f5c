"""Still scenes as pixels, through resvg: no browser, no system library, no font required."""

import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from ... import limits
from ...errors import InputError
from ...scene.keyframes import every_shape
from ...scene.scene import Scene
from ...scene.shapes import Paint, Rect, Style, Text
from ..svg.document import to_svg

try:
    from PIL import ImageFont
    from resvg_py import svg_to_bytes
except ImportError as error:
    raise InputError(
        f"png and gif need the raster extra ({error}). In the folder that generate was"
        ' installed from, run: pip install ".[raster]"\nOr, anywhere: pip install resvg-py pillow'
    ) from None

Painter = Callable[[Scene], bytes]

# Left to find a character by itself, resvg may take it from a bold italic.
_USUAL_FAMILIES = ("Arial", "Liberation Sans", "Helvetica", "Noto Sans", "DejaVu Sans")
_NO_SUCH_CHARACTER = "\U0010fffd"


@contextmanager
def painter(scene: Scene) -> Iterator[Painter]:
    """A function from stills of ``scene`` to PNGs, which is sure to draw all their text.

    Text is set in the font that Pillow carries, so a picture is the same on every machine. The
    machine's own fonts are used only if that one lacks a character.
    """
    _check_size(scene)
    font = ImageFont.load_default(12)
    assert isinstance(font, ImageFont.FreeTypeFont)
    with TemporaryDirectory() as folder:
        file = Path(folder, "font.otf")
        file.write_bytes(font.font_bytes)

        def paint(still: Scene, *, family: str, own_font_only: bool) -> bytes:
            return svg_to_bytes(
                to_svg(still),
                font_files=[str(file)],
                sans_serif_family=family,
                serif_family=family,  # what resvg would use in place of a missing family
                skip_system_fonts=own_font_only,
            )

        own, unusual = font.getname()[0] or "", _characters(scene)
        for family, own_font_only in [(own, True), *((f, False) for f in (*_USUAL_FAMILIES, own))]:
            painting = partial(paint, family=family, own_font_only=own_font_only)
            if not (missing := _undrawn(unusual, painting)):
                yield painting
                return
    raise InputError(
        f"no font on this machine has {missing!r} (U+{ord(missing):04X}), which the caption"
        " uses; install a font that has it, or write an svg"
    )


def _check_size(scene: Scene) -> None:
    width, height = scene.size
    if max(width, height) > limits.RASTER_PIXELS:
        # Narrower panels take more rows, so only a wide picture is sure to fit once shrunk.
        advice = f"use --size {limits.RASTER_PIXELS} or less"
        if height > width:
            advice = "lower --size (for panels, raise it or pick fewer --moves)"
        raise InputError(
            f"{width:,} by {height:,} px is over the limit of {limits.RASTER_PIXELS:,};"
            f" {advice}, or write an svg"
        )


def _characters(scene: Scene) -> list[str]:
    """The scene's characters that leave ink and are not ASCII."""
    shapes = every_shape(scene.nodes)
    used = {char for shape in shapes if isinstance(shape, Text) for char in shape.text}
    inkless = ("Zs", "Cf", "Cc", "Mn")
    return sorted(c for c in used if not c.isascii() and unicodedata.category(c) not in inkless)


def _undrawn(characters: list[str], paint: Painter) -> str:
    """The first, if any, that comes out as nothing or as the sign for a missing character."""

    def specimen(text: str) -> bytes:
        letter = Text(text, 16, 24, 20, Style(Paint("black")))
        return paint(Scene(Rect(0, 0, 32, 32), 32, None, (letter,), "", ""))

    failures = {specimen(""), specimen(_NO_SUCH_CHARACTER)} if characters else set()
    return next((char for char in characters if specimen(char) in failures), "")
