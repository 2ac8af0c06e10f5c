"""What is written around the board."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ...errors import quoted, warn
from ...phrases import Phrasebook
from ...rules import SPOTS, Player, Result
from ...scene.keyframes import Group, slides
from ...scene.shapes import Rect, Shape, Style, Text
from ..layout import Block
from ..lettering import LEADING, centred, fitted, paragraph, room_for
from ..look import Look
from ..signs import sign
from ..viewport import FRAME, Box, Viewport

_STATUS_Y = 91
_RESULT_SIZE, _LARGEST_STATUS = 4.2, 3.8
_MAPPED_LEVELS = 3
_MARGIN = 2
_LONGEST_NOTE, _NOTE_LINES = 800, 12
_SIGN_ROOM = 1.5  # ems


class Heading(NamedTuple):
    text: str
    role: str = "text"
    is_bold: bool = False


def status(
    look: Look, words: Phrasebook, states: Iterable[tuple[float, tuple[Result | None, Player]]]
) -> Group:
    """The result, or else whose turn it is, in the margin under the board."""

    def label(state: tuple[Result | None, Player]) -> Iterator[Text]:
        result, player = state
        size = _RESULT_SIZE if result else min(look.em, _LARGEST_STATUS)
        text = words.outcome(result) if result else words.to_play(player)
        yield from _line(look, Heading(text, result or player, is_bold=True), _STATUS_Y, size)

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
        text = centred(heading.text, 50, y, size, look[heading.role], bold=heading.is_bold)
        yield fitted(text, FRAME.width - 2 * _MARGIN)


def notes(look: Look, texts: Sequence[tuple[float, str]]) -> Iterator[Block]:
    """The text of each move's note, with room for the longest."""
    em, width = look.em, FRAME.width - 2 * _MARGIN

    def lines(text: str) -> list[Text]:
        if len(text) > _LONGEST_NOTE:
            warn(f"the note {quoted(text)} is drawn only as far as {_LONGEST_NOTE} characters")
            text = text[:_LONGEST_NOTE] + "\u2026"
        return paragraph(text, 50, 0, width, em, look["text"], most=_NOTE_LINES)

    shown = slides(texts, lines)
    bottoms = [line.y for picture in shown.pictures for line in picture if isinstance(line, Text)]
    if bottoms:
        yield Block("note", (shown,), round(max(bottoms) + em * 1.1, 1))


def players(look: Look, words: Phrasebook) -> Iterator[Block]:
    """If the players have names, which of them has which mark."""
    named = [(player, words.name(player)) for player in ("X", "O")]
    if any(name not in (player, "") for player, name in named):
        widths = [room_for(name, bold=True) + _SIGN_ROOM for _, name in named]
        size = min(look.em, (FRAME.width - 2 * _MARGIN) / (sum(widths) + 1))
        left, y = 50 - size * (sum(widths) + 1) / 2, look.em
        nodes: list[Shape] = []
        for (player, name), width in zip(named, widths, strict=True):
            seat = Box(left, y - size * _SIGN_ROOM / 2, size * _SIGN_ROOM)
            text = centred(name, left + size * _SIGN_ROOM, y, size, look["text"])
            nodes += [sign(player, seat, look[player]), text._replace(anchor="start")]
            left += size * (width + 1)
        yield Block("players", tuple(nodes), round(look.em * 2.1, 1))


def focus_note(view: Viewport, look: Look, words: Phrasebook) -> Block:
    """Which board is in focus, in words and as a little map of each level."""
    focus, em = view.focus, look.em
    label = words.say("focus", address=words.place(focus))
    mapped = focus if len(focus) <= _MAPPED_LEVELS else ()
    pitch = 2.2 * em
    size = min(em, (FRAME.width - 10 - len(mapped) * pitch) / (room_for(label) or 1))
    left = 50 - (room_for(label) * size + len(mapped) * pitch) / 2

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
