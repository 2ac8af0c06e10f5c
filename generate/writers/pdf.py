"""An unanimated figure, or pages of panels, as a PDF: vectors, and text in an embedded font."""

import math
import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from io import BytesIO

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont, shapeStr
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from .. import limits
from ..errors import InputError, warn
from ..scene.colors import from_hex
from ..scene.keyframes import Group, Node
from ..scene.scene import Scene
from ..scene.shapes import ANCHORS, Paint, Path, Rect, Shape, Style, Text
from .fonts import FAMILY, font_file, visible_characters

_POINTS_A_PIXEL = 72 / 96
_ACCENTED = re.compile("(.[\u0300-\u036f]+)")
_NON_ZERO = 1  # the rule for filling that SVG uses
_ROUND, _SQUARE = 1, 0  # how PDF numbers the ends and the corners of strokes


def to_pdf(scene: Scene) -> bytes:
    """Return ``scene`` as a PDF, as it looks without animation.

    The same scene always gives the same bytes: the file has no date or id of its own.
    """
    scene, output = scene.at(scene.still_time), BytesIO()
    font = _font(bold=False).fontName
    canvas = Canvas(output, invariant=True, pageCompression=1, initialFontName=font)  # type: ignore[arg-type]
    canvas.setTitle(scene.title)
    canvas.setSubject(scene.description)
    canvas.setAuthor("")
    canvas.setCreator("generate")
    scale = _points_a_unit(scene)
    pages = zip(scene.pages, zip(scene.nodes), strict=True) if scene.pages else None
    for bounds, nodes in pages or [(scene.bounds, scene.nodes)]:
        canvas.setPageSize((bounds.width * scale, bounds.height * scale))
        # The scene's y runs downward, and a PDF's runs upward.
        canvas.transform(scale, 0, 0, -scale, -bounds.x * scale, (bounds.y + bounds.height) * scale)
        backdrop = [bounds._replace(style=Style(scene.background))] if scene.background else []
        _draw(canvas, [*backdrop, *nodes], 1)
        canvas.showPage()
    canvas.save()
    return output.getvalue()


def _points_a_unit(scene: Scene) -> float:
    """Return the number of PDF points per scene unit.

    If a page would be over the size limit, warn and scale it down.
    """
    scale = scene.pixels / scene.bounds.width * _POINTS_A_PIXEL
    longest = max(max(page.width, page.height) for page in scene.pages or [scene.bounds])
    largest = limits.PAGE_PIXELS * _POINTS_A_PIXEL
    if longest * scale <= largest:
        return scale
    warn(f"a side of a pdf's page may be {largest:,.0f} points at most, so it is scaled down")
    return largest / longest


@cache
def _font(*, bold: bool) -> TTFont:
    font = TTFont(f"{FAMILY}{' Bold' if bold else ''}", font_file(bold=bold))
    pdfmetrics.registerFont(font)
    return font


def _draw(canvas: Canvas, nodes: Iterable[Node], opacity: float) -> None:
    for node in nodes:
        canvas.saveState()
        if isinstance(node, Group):
            canvas.transform(node.pose.scale, 0, 0, node.pose.scale, node.pose.x, node.pose.y)
            if node.clip:
                canvas.clipPath(_outline(canvas, node.clip), stroke=0, fill=0)
            _draw(canvas, node.nodes, opacity * node.pose.opacity)
        elif isinstance(node, Shape):
            _set_style(canvas, node.style, opacity)
            if isinstance(node, Text):
                _write(canvas, node)
            else:
                stroke, fill = bool(node.style.stroke), bool(node.style.fill)
                canvas.drawPath(_outline(canvas, node), stroke, fill, _NON_ZERO)
        canvas.restoreState()


def _set_style(canvas: Canvas, style: Style, opacity: float) -> None:
    def channels(paint: Paint, own_opacity: float) -> tuple[float, float, float, float]:
        return *from_hex(paint.color).rgb, paint.opacity * own_opacity * opacity

    if style.fill:
        canvas.setFillColorRGB(*channels(style.fill, style.fill_opacity))
    if style.stroke:
        canvas.setStrokeColorRGB(*channels(style.stroke, style.stroke_opacity))
        canvas.setLineWidth(style.width)
        canvas.setLineCap(_ROUND if style.round_ends else _SQUARE)
        canvas.setLineJoin(_ROUND if style.round_joins else _SQUARE)
        canvas.setDash(list(style.dashes))


def _write(canvas: Canvas, text: Text) -> None:
    font, letters = _font(bold=text.bold), unicodedata.normalize("NFC", text.text)
    for char in visible_characters(letters):
        if ord(char) not in font.face.charToGlyph:
            raise InputError(
                f"a pdf's font has Latin, Greek and Cyrillic, but not {char!r} (U+{ord(char):04X});"
                " leave it out, or write an svg or a png"
            )
    # The font has a glyph for some characters that must not show, such as the soft hyphen.
    letters = "".join(
        " " if char.isspace() else "".join(visible_characters(char)) for char in letters
    )
    # Shaping puts an accent on its letter. Other text is not shaped, as ligatures break search.
    runs = [
        shapeStr(run, font.fontName, text.size) if _ACCENTED.match(run) else run
        for run in filter(None, _ACCENTED.split(letters))
    ]
    canvas.setFont(font.fontName, text.size)
    left = text.x - sum(map(canvas.stringWidth, runs)) * ANCHORS[text.anchor]
    canvas.transform(1, 0, 0, -1, left, text.y)
    for run in runs:
        canvas.drawString(0, 0, run)
        canvas.translate(canvas.stringWidth(run), 0)


def _outline(canvas: Canvas, shape: Path | Rect) -> PDFPathObject:
    """Convert ``shape`` to a PDF path.

    Points are complex numbers here. Every step but ``M`` is relative to the one before.
    """
    path, here, start = canvas.beginPath(), 0j, 0j

    def curve(*offsets: complex) -> None:
        path.curveTo(
            *(n for offset in offsets for n in ((here + offset).real, (here + offset).imag))
        )

    for command, values in shape.steps:
        points = [complex(*pair) for pair in zip(values[::2], values[1::2], strict=False)]
        if command in "Mm":
            here = start = points[0] + (here if command == "m" else 0)
            path.moveTo(here.real, here.imag)
        elif command in "lhv":
            here += points[0] if points else values[0] * (1 if command == "h" else 1j)
            path.lineTo(here.real, here.imag)
        elif command == "z":
            here = start
            path.close()
        elif command == "a":  # The only arc is a whole circle, from its top.
            for quarter in range(4):
                turn, pull = values[0] * 1j**quarter, 4 * (math.sqrt(2) - 1) / 3
                curve(turn * pull, turn * (1 + 1j * (1 - pull)), turn * (1 + 1j))
                here += turn * (1 + 1j)
        else:
            *controls, end = points
            if command == "q":
                controls = [controls[0] * 2 / 3, end + (controls[0] - end) * 2 / 3]
            curve(*controls, end)
            here += end
    return path
