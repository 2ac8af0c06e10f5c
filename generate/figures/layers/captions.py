"""The text around the board: status, headings, explanations, notes and captions."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from ...errors import quoted, warn
from ...phrases import Phrasebook
from ...rules import SPOTS
from ...scene.keyframes import slides, slides_of
from ...scene.shapes import Rect, Shape, Style, Text
from ...scene.text_layout import LEADING, centred, fitted, paragraph, room_for
from ..layout import Block
from ..signs import sign
from ..theme import Theme
from ..viewport import FRAME, Box, Viewport

_MAPPED_LEVELS = 3
_MARGIN = 2
_LONGEST_NOTE, _NOTE_LINES = 800, 12
_MOVES_SIZE = 1.1  # ems
_NO_BREAK = "\xa0"
_SIGN_ROOM = 1.5  # ems
_TWO_ROW_WIDTH = 23  # ems; an explanation with no more width than this gets a third row
_SMALLEST_HEADING = 0.85  # ems; a heading that would have to be smaller takes two lines


class Heading(NamedTuple):
    """One line of text above or below the board, with the theme role that colours it."""

    text: str
    role: str = "text"
    is_bold: bool = False


def headings(
    name: str, theme: Theme, texts: Iterable[tuple[float, Heading]], *, has_two_lines: bool = False
) -> Block:
    """Draw a line of text that changes over time, as a strip of the figure called ``name``.

    ``texts`` pairs a start time in seconds with the text to show from then on. The strip has room
    for two lines if ``has_two_lines``, or if any text is too long for one.
    """
    em, width, timed = theme.em, FRAME.width - 2 * _MARGIN, list(texts)
    is_long = partial(is_too_long_for_a_line, theme)

    def lines(heading: Heading) -> Iterable[Text]:
        if not is_long(heading):
            return _line(theme, heading, height * 0.48, em)
        paint = theme[heading.role]
        return paragraph(heading.text, 50, em * 0.3, width, em, paint, most=2, bold=heading.is_bold)

    has_two_lines = has_two_lines or any(map(is_long, {heading for _, heading in timed}))
    height = round(em * (2 + LEADING if has_two_lines else 2), 1)
    return Block(name, (slides(timed, lines),), height)


def is_too_long_for_a_line(theme: Theme, heading: Heading) -> bool:
    width = room_for(heading.text, bold=heading.is_bold) * theme.em * _SMALLEST_HEADING
    return width > FRAME.width - 2 * _MARGIN


def explanation(theme: Theme, texts: Iterable[tuple[float, str]]) -> Block:
    """Draw the sentences of ``--explain``, as a strip of fixed height to go under the board.

    ``texts`` pairs a start time in seconds with the text to show from then on.
    """
    em, width = theme.em, FRAME.width - 2 * _MARGIN
    rows, top = 2 if width > _TWO_ROW_WIDTH * em else 3, em * 0.3
    shown = slides(
        texts, lambda text: paragraph(text, 50, top, width, em, theme["text"], most=rows)
    )
    return Block("explanation", (shown,), em * (rows * LEADING + 1.1))


def _line(theme: Theme, heading: Heading, y: float, size: float) -> Iterator[Text]:
    if heading.text:
        text = centred(heading.text, 50, y, size, theme[heading.role], bold=heading.is_bold)
        yield fitted(text, FRAME.width - 2 * _MARGIN)


def notes(theme: Theme, texts: Sequence[tuple[float, str]]) -> Iterator[Block]:
    """Yield a strip that shows the author's notes in turn, or nothing if all are empty.

    ``texts`` pairs a start time in seconds with a note's text. The strip is as tall as the longest.
    """
    em, width = theme.em, FRAME.width - 2 * _MARGIN

    def lines(text: str) -> list[Text]:
        if len(text) > _LONGEST_NOTE:
            warn(f"the note {quoted(text)} is drawn only as far as {_LONGEST_NOTE} characters")
            text = text[:_LONGEST_NOTE] + "\u2026"
        return paragraph(text, 50, 0, width, em, theme["text"], most=_NOTE_LINES)

    shown = slides(texts, lines)
    bottoms = [line.y for picture in shown.pictures for line in picture if isinstance(line, Text)]
    if bottoms:
        yield Block("note", (shown,), round(max(bottoms) + em * 1.1, 1))


def sentences(name: str, theme: Theme, text: str) -> Iterator[Block]:
    """Yield a strip called ``name`` with ``text`` wrapped in it, or nothing if that is empty."""
    for block in notes(theme, [(0, text)]):
        yield block._replace(name=name)


def branch_note(theme: Theme, since: float, text: str) -> Block:
    """Draw the banner that marks a side line: ``text`` on a band, from ``since`` seconds on."""
    em = theme.em
    label = fitted(
        centred(text, 50, em * 1.15, em, theme["paper"], bold=True), FRAME.width - 6 * _MARGIN
    )
    width = (room_for(text, bold=True) + 0.6) * label.size
    band = Rect(50 - width / 2, em * 0.35, width, em * 1.6, Style(theme["draw"]), corner=em * 0.4)
    shown = slides_of([(since, (band, label) if text else ())])
    return Block("branch", (shown,), round(em * 2.3, 1))


def written_moves(theme: Theme, moves: Sequence[str]) -> Block:
    """Draw ``moves`` as wrapped text, never breaking a line inside a move."""
    em, width = theme.em * _MOVES_SIZE, FRAME.width
    # Wrapping breaks only at plain spaces, and SVG would fold several of those into one.
    text = f"{_NO_BREAK * 2} ".join(move.replace(" ", _NO_BREAK) for move in moves)
    lines = paragraph(text, 50, -em * 0.45, width, em, theme["text"])
    trimmed = tuple(line._replace(text=line.text.rstrip(_NO_BREAK)) for line in lines)
    return Block("moves", trimmed, round(em * (len(lines) * LEADING + 0.1), 1))


def players(theme: Theme, words: Phrasebook) -> Iterator[Block]:
    """Yield a strip that shows which player has which mark, or nothing if neither is named."""
    named = [(player, words.name(player)) for player in ("X", "O")]
    if any(name not in (player, "") for player, name in named):
        widths = [room_for(name, bold=True) + _SIGN_ROOM for _, name in named]
        size = min(theme.em, (FRAME.width - 2 * _MARGIN) / (sum(widths) + 1))
        left, y = 50 - size * (sum(widths) + 1) / 2, theme.em
        nodes: list[Shape] = []
        for (player, name), width in zip(named, widths, strict=True):
            seat = Box(left, y - size * _SIGN_ROOM / 2, size * _SIGN_ROOM)
            text = centred(name, left + size * _SIGN_ROOM, y, size, theme["text"])
            nodes += [sign(player, seat, theme[player]), text._replace(anchor="start")]
            left += size * (width + 1)
        yield Block("players", tuple(nodes), round(theme.em * 2.1, 1))


def focus_note(view: Viewport, theme: Theme, words: Phrasebook) -> Block:
    """Draw a line that names the place in focus, with a little map of each level above it.

    The maps are left out if there would be more than `_MAPPED_LEVELS`.
    """
    focus, em = view.focus, theme.em
    label = words.say_of("focus-inner" if focus[1:] else "focus-at", focus)
    if words.uses_address("focus"):
        label = words.say_of("focus", focus)
    mapped = focus if len(focus) <= _MAPPED_LEVELS else ()
    pitch = 2.2 * em
    size = min(em, (FRAME.width - 10 - len(mapped) * pitch) / (room_for(label) or 1))
    left = 50 - (room_for(label) * size + len(mapped) * pitch) / 2

    def maps() -> Iterator[Rect]:
        for level, chosen in enumerate(mapped):
            for x, y in SPOTS:
                style = Style(theme["text"], fill_opacity=1 if (x, y) == chosen else 0.2)
                corner = left + level * pitch + x * 0.58 * em, (0.3 + y * 0.58) * em
                yield Rect(*corner, 0.48 * em, 0.48 * em, style)

    text = centred(label, left + len(mapped) * pitch, 1.12 * em, size, theme["text"])
    return Block("focus", (*maps(), text._replace(anchor="start")), 2.6 * em)


def caption(text: str, theme: Theme, width: float, em: float) -> Block:
    """Draw ``text`` as the wrapped caption of a picture that is ``width`` wide."""
    lines = paragraph(text, FRAME.x + width / 2, 0, width - 2 * em, em, theme["text"])
    return Block("caption", tuple(lines), em * (len(lines) * LEADING + 0.9))
