"""What is written around the board."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...phrases import Phrasebook
from ...rules import SPOTS, Player, Result
from ...scene.keyframes import Group, slides
from ...scene.shapes import Rect, Style, Text
from ..layout import Block
from ..lettering import LEADING, centred, fitted, paragraph, text_width
from ..look import Look
from ..viewport import FRAME, WHOLE, Viewport

_STATUS_Y = 91
_RESULT_SIZE, _LARGEST_STATUS = 4.2, 3.8
_MAPPED_LEVELS = 3
_MARGIN = 2


class Heading(NamedTuple):
    text: str
    role: str = "text"
    """Any colour but that of plain text is also bold."""


def status(
    look: Look, words: Phrasebook, states: Iterable[tuple[float, tuple[Result | None, Player]]]
) -> Group:
    """The result, or else whose turn it is, in the margin under the board."""

    def label(state: tuple[Result | None, Player]) -> Iterator[Text]:
        result, player = state
        size = _RESULT_SIZE if result else min(look.em, _LARGEST_STATUS)
        text = words.outcome(result) if result else words.to_play(player)
        yield from _line(look, Heading(text, result or player), _STATUS_Y, size)

    return Group("status", (slides(states, label),))


def headings(name: str, look: Look, texts: Iterable[tuple[float, Heading]]) -> Block:
    """One line of text that changes with time."""
    height = round(look.em * 2, 1)
    shown = slides(texts, lambda heading: _line(look, heading, height * 0.48, look.em))
    return Block(name, (shown,), height)


def explanation(look: Look, texts: Iterable[tuple[float, str]]) -> Block:
    """Sentences that change with time. Their room is the same whatever they say."""
    em, width = look.em, FRAME.width - 2 * _MARGIN
    rows, top = 2 if width > 23 * em else 3, em * 0.3
    shown = slides(texts, lambda text: paragraph(text, 50, top, width, em, look["text"], most=rows))
    return Block("explanation", (shown,), em * (rows * LEADING + 1.1))


def _line(look: Look, heading: Heading, y: float, size: float) -> Iterator[Text]:
    if heading.text:
        text = centred(heading.text, 50, y, size, look[heading.role], bold=heading.role != "text")
        yield fitted(text, FRAME.width - 2 * _MARGIN)


def coordinates(view: Viewport, look: Look) -> Group:
    """Column and row numbers for the outermost level, and smaller ones for the next."""
    paint, labels = look["text"], []
    for outer in range(3):
        board = WHOLE.inner([(outer, outer)])
        places = [(outer, board, 7.9, 3.0)]
        if view.levels > 1:
            places += [(inner, board.inner([(inner, inner)]), 10.9, 2.2) for inner in range(3)]
        for number, box, margin, size in places:
            for x, y in ((box.centre[0], margin), (margin, box.centre[1])):
                labels.append(centred(str(number), x, y, size, paint, bold=box is board))
    return Group("coordinates", tuple(labels))


def focus_note(view: Viewport, look: Look, words: Phrasebook) -> Block:
    """Which board is in focus, in words and as a little map of each level."""
    focus, em = view.focus, look.em
    label = words.say("focus", address=words.address(focus))
    mapped = focus if len(focus) <= _MAPPED_LEVELS else ()
    pitch = 2.2 * em
    size = min(em, (FRAME.width - 10 - len(mapped) * pitch) / (text_width(label) or 1))
    left = 50 - (text_width(label) * size + len(mapped) * pitch) / 2

    def maps() -> Iterator[Rect]:
        for level, chosen in enumerate(mapped):
            for x, y in SPOTS:
                style = Style(look["text"], fill_opacity=1 if (x, y) == chosen else 0.2)
                corner = left + level * pitch + x * 0.58 * em, (0.3 + y * 0.58) * em
                yield Rect(*corner, 0.48 * em, 0.48 * em, style)

    text = centred(label, left + len(mapped) * pitch, 1.12 * em, size, look["text"])
    return Block("focus", (*maps(), text._replace(anchor="start")), 2.6 * em)


def caption(text: str, look: Look, width: float, em: float) -> Block:
    """The wrapped caption of a picture ``width`` wide."""
    lines = paragraph(text, FRAME.x + width / 2, 0, width - 2 * em, em, look["text"])
    return Block("caption", tuple(lines), em * (len(lines) * LEADING + 0.9))
