"""Measuring and wrapping text, which SVG does not do.

The widths are those of the font in `generate.writers.fonts`. An SVG is set in its reader's own
font, so room is left for the widest of the usual ones, which is DejaVu Sans.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from .shapes import Paint, Style, Text

LEADING = 1.3
_SPARE, _BOLD_SPARE = 1.24, 1.32
_FULL_WIDTH, _FOREIGN_LETTER = 0.95, 0.6  # in ems, for the characters that the font lacks
_BASELINE_DROP = 0.36  # in ems, from the middle of a capital letter to the baseline
_SHRINKING, _NARROWING = 0.95, 0.93  # each try's factor, for a type size and for a line's width
_MOST_EVENED_LINES = 4
RIGHT_TO_LEFT, POP_DIRECTION = "\u202b", "\u202c"


def text_width(text: str, *, bold: bool = False) -> float:
    """Return the width of ``text`` in our own font, in ems."""
    widths = _widths("bold" if bold else "regular")
    return sum(widths[char] if char in widths else _guessed_width(char) for char in text)


def has_glyph(char: str) -> bool:
    """Return whether our own font has a glyph for ``char``."""
    return char in _widths("regular")


def room_for(text: str, *, bold: bool = False) -> float:
    """Return the width to reserve for ``text`` so that it fits in any usual font, in ems."""
    return text_width(text, bold=bold) * (_BOLD_SPARE if bold else _SPARE)


def wrap(text: str, ems: float, *, bold: bool = False) -> list[str]:
    """Break ``text`` into lines no wider than ``ems``, keeping its own line breaks."""
    if text.strip():  # Lines are filled by the regular widths, scaled to suit the whole text.
        ems *= (text_width(text) or 1) / (room_for(text, bold=bold) or 1)
    return [line for paragraph in text.splitlines() for line in _wrap_evenly(paragraph, ems)]


def paragraph(
    text: str,
    x: float,
    top: float,
    width: float,
    size: float,
    paint: Paint,
    *,
    most: int = 0,
    bold: bool = False,
) -> list[Text]:
    """Draw ``text`` wrapped to ``width``, as lines centred on ``x`` from ``top`` down.

    If ``most`` is given, the type shrinks until there are no more than that many lines.
    """
    while len(lines := wrap(text, width / size, bold=bold)) > most > 0:
        size *= _SHRINKING
    if _reads_leftward(text):
        lines = [f"{RIGHT_TO_LEFT}{line}{POP_DIRECTION}" for line in lines]
    return [
        Text(line, x, top + size * (1 + LEADING * row), size, Style(paint), bold=bold)
        for row, line in enumerate(lines)
    ]


def centred(
    text: str, x: float, y: float, size: float, paint: Paint, *, bold: bool = False
) -> Text:
    """Draw one line of ``text`` with its capitals and digits centred on ``x, y``.

    The baseline is computed here, because renderers disagree about ``dominant-baseline``.
    """
    if _reads_leftward(text):
        text = f"{RIGHT_TO_LEFT}{text}{POP_DIRECTION}"
    return Text(text, x, y + size * _BASELINE_DROP, size, Style(paint), bold=bold)


def fitted(text: Text, width: float) -> Text:
    """Return ``text``, in smaller type if it could be wider than ``width``."""
    needed = room_for(text.text, bold=text.bold)
    return text._replace(size=min(text.size, width / needed)) if needed else text


def _reads_leftward(text: str) -> bool:
    """Return whether the first letter of ``text`` is in a right-to-left script, such as Hebrew.

    SVG assumes left to right unless it is told otherwise.
    """
    kinds = map(unicodedata.bidirectional, text)
    return next((kind for kind in kinds if kind in ("L", "R", "AL")), "L") != "L"


@cache
def _widths(weight: str) -> dict[str, float]:
    table = Path(__file__).with_name("widths.tsv").read_text("utf-8")
    widths: dict[str, float] = {}
    for own_weight, width, characters in (row.split("\t") for row in table.splitlines()):
        if own_weight == weight:
            widths |= dict.fromkeys(characters, int(width) / 1000)
    return widths


def _guessed_width(char: str) -> float:
    if unicodedata.category(char) in ("Mn", "Cf"):
        return 0
    is_wide = unicodedata.east_asian_width(char) in "WF" or not char.isalpha()
    return _FULL_WIDTH if is_wide else _FOREIGN_LETTER


def _wrap_evenly(text: str, ems: float) -> list[str]:
    """Wrap one paragraph into as few lines as fit in ``ems``, and balance them.

    Two lines break between sentences if they can. Up to four are made about equally long, so that
    no word is left alone.
    """
    lines = list(_wrap_greedily(text, ems))
    by_sentence = [
        line for each in re.split(r"(?<=[.?!:]) ", text) for line in _wrap_greedily(each, ems)
    ]
    if len(by_sentence) == len(lines) == 2 and re.search(r"[.?!:]$", by_sentence[0]):
        return by_sentence
    longest_word = max(map(text_width, text.split()), default=0)
    while 1 < len(lines) <= _MOST_EVENED_LINES and (ems := ems * _NARROWING) > longest_word:
        if len(narrower := list(_wrap_greedily(text, ems))) > len(lines):
            break
        lines = narrower
    return lines


def _wrap_greedily(text: str, ems: float) -> Iterator[str]:
    """Wrap ``text`` greedily into lines no wider than ``ems``."""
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
