"""Measuring and wrapping text. SVG does neither, and the reader's font is not known."""

import re
import unicodedata
from collections.abc import Iterator

from ..scene.shapes import Paint, Style, Text

LEADING = 1.3
_SPARE = 1.12  # room for a fallback font that is wider than Helvetica
_BOLD = 1.08  # how much wider bold letters are
_RIGHT_TO_LEFT, _POP = "\u202b", "\u202c"
_WIDTHS = {
    char: width
    for chars, width in (
        (" !',./:;I[]fijlt|", 0.28),
        ('"()*-r{}', 0.36),
        ("ABCDEFGHKLNOPQRSTUVXYZ&w+<=>#~", 0.73),
        ("MWm%@", 0.95),
    )
    for char in chars
}


def text_width(text: str) -> float:
    """About how wide ``text`` is, in ems."""
    return sum(_WIDTHS.get(char) or _width(char) for char in text)


def wrap(text: str, ems: float) -> list[str]:
    """Break ``text`` into lines no wider than ``ems``, keeping its own line breaks."""
    return [line for paragraph in text.splitlines() for line in _even(paragraph, ems / _SPARE)]


def paragraph(
    text: str, x: float, top: float, width: float, size: float, paint: Paint, *, most: int = 0
) -> list[Text]:
    """Centred lines, shrunk if need be to make no more than the ``most``."""
    while len(lines := wrap(text, width / size)) > most > 0:
        size *= 0.95
    if _reads_leftward(text):
        lines = [f"{_RIGHT_TO_LEFT}{line}{_POP}" for line in lines]
    return [
        Text(line, x, top + size * (1 + LEADING * row), size, Style(paint))
        for row, line in enumerate(lines)
    ]


def centred(
    text: str, x: float, y: float, size: float, paint: Paint, *, bold: bool = False
) -> Text:
    """Capitals or digits centred on a point. A plain baseline is placed alike everywhere."""
    return Text(text, x, y + size * 0.36, size, Style(paint), bold=bold)


def fitted(text: Text, width: float) -> Text:
    """``text``, made smaller if it would be wider than ``width``."""
    needed = text_width(text.text) * _SPARE * (_BOLD if text.bold else 1)
    return text._replace(size=min(text.size, width / needed)) if needed else text


def _reads_leftward(text: str) -> bool:
    """Whether the first letter is of a script like Arabic or Hebrew. SVG assumes that it is not."""
    kinds = map(unicodedata.bidirectional, text)
    return next((kind for kind in kinds if kind in ("L", "R", "AL")), "L") != "L"


def _width(char: str) -> float:
    if char.isascii():
        return 0.56
    if unicodedata.combining(char):
        return 0
    if unicodedata.east_asian_width(char) in "WF" or not char.isalpha():
        return 1.15
    letter = unicodedata.normalize("NFD", char)[0]
    return _WIDTHS.get(letter, 0.56) if letter.isascii() else 0.85 if char.isupper() else 0.66


def _even(text: str, ems: float) -> list[str]:
    """As few lines as fit: a sentence each, or else of one length, leaving no word alone."""
    lines = list(_fill(text, ems))
    by_sentence = [line for each in re.split(r"(?<=[.?!]) ", text) for line in _fill(each, ems)]
    if len(by_sentence) == len(lines) == 2 and re.search(r"[.?!]$", by_sentence[0]):
        return by_sentence
    longest_word = max(map(text_width, text.split()), default=0)
    while 1 < len(lines) <= 4 and (ems := ems * 0.93) > longest_word:
        if len(narrower := list(_fill(text, ems))) > len(lines):
            break
        lines = narrower
    return lines


def _fill(text: str, ems: float) -> Iterator[str]:
    line, used = "", 0.0
    for word in re.findall(r"[^ \t]+", text):
        # A word wider than a line is broken where it must be.
        for index, piece in enumerate([word] if text_width(word) <= ems else word):
            addition = f" {piece}" if line and index == 0 else piece
            if line and used + text_width(addition) > ems:
                yield line
                line, used, addition = "", 0, piece
            line, used = line + addition, used + text_width(addition)
    yield line
