"""What is written or drawn around the game: labels, and the author's own marks."""

from collections.abc import Iterator, Sequence

from .. import words
from ..rules import SPOTS, Turn
from ..scene import Group, Node, slides
from ..shapes import Rect, Shape, Style, Text
from .arrows import arrow, route
from .geometry import FRAME, WHOLE
from .lettering import LEADING, centred, paragraph, text_width
from .marks import ring
from .sheet import FINDABLE, Sheet
from .theme import WASH, Theme

_Newest = Sequence[tuple[float, Turn]]


def newest_ring(sheet: Sheet, newest: _Newest) -> Group:
    """A ring round the newest mark, if it is too small to find or the magnifier points to it."""
    wanted = sheet.cell_size < FINDABLE or sheet.magnified
    cells = ((time, sheet.within_view(turn.cell)) for time, turn in newest if wanted)
    paint = sheet.theme["arrow"]
    return Group("ring", slides((time, [box and ring(box, paint)]) for time, box in cells))


def status(sheet: Sheet, newest: _Newest) -> Group:
    """Whose turn it is, or the result, in the margin under the board."""

    def label(turn: Turn) -> Text:
        paint = sheet.theme[turn.result or turn.opponent]
        size = 4.2 if turn.result else min(sheet.em, 3.8)
        return centred(words.status(turn), 50, 91, size, paint, bold=True)

    return Group("status", slides((time, [label(turn)]) for time, turn in newest))


def coordinates(sheet: Sheet) -> Group:
    """Column and row numbers for the outermost level, and smaller ones for the next."""
    paint, labels = sheet.theme["text"], []
    for outer in range(3):
        board = WHOLE.inner([(outer, outer)])
        places = [(outer, board, 7.9, 3.0)]
        if sheet.levels > 1:
            places += [(inner, board.inner([(inner, inner)]), 10.9, 2.2) for inner in range(3)]
        for number, box, margin, size in places:
            for x, y in ((box.centre[0], margin), (margin, box.centre[1])):
                labels.append(centred(str(number), x, y, size, paint, bold=box is board))
    return Group("coordinates", tuple(labels))


def author_highlights(sheet: Sheet) -> tuple[Group, Group]:
    """Their washes, which go beneath the marks, and their outlines, which go above."""
    washes: list[Node] = []
    outlines: list[Node] = []
    for address, color in sorted(sheet.options.highlight, key=lambda each: len(each.address)):
        if box := sheet.locate(address):
            tone = sheet.theme.tone("highlight", color)
            washes.append(box.square(Style(tone.fill, fill_opacity=WASH)))
            outlines.append(box.square(Style(None, tone.outline, min(0.5, box.size / 9))))
            outlines += [ring(box, tone.outline)] if box.size < FINDABLE else []
    return Group("washes", tuple(washes)), Group("outlines", tuple(outlines))


def author_arrows(sheet: Sheet) -> Group:
    shapes: list[Shape] = []
    for ends in sheet.options.arrow:
        tail, head = map(sheet.locate, ends)
        if tail and head:
            shapes += arrow(route(tail, head), sheet.theme["arrow"], sheet.theme["paper"])
    return Group("arrows", tuple(shapes))


def whereabouts(sheet: Sheet, top: float) -> tuple[Group, float]:
    """Which board is in focus, in words and as a little map of each level, and their height."""
    focus, em, theme = sheet.options.focus, sheet.em, sheet.theme
    label = f"Board {words.brief(focus)}"
    mapped = focus if len(focus) <= 3 else ()
    pitch = 2.2 * em
    size = min(em, (sheet.width - 10 - len(mapped) * pitch) / text_width(label))
    left = sheet.middle - (text_width(label) * size + len(mapped) * pitch) / 2

    def maps() -> Iterator[Rect]:
        for level, chosen in enumerate(mapped):
            for x, y in SPOTS:
                style = Style(theme["text"], fill_opacity=1 if (x, y) == chosen else 0.2)
                corner = left + level * pitch + x * 0.58 * em, top + (0.3 + y * 0.58) * em
                yield Rect(*corner, 0.48 * em, 0.48 * em, style)

    text = centred(label, left + len(mapped) * pitch, top + 1.12 * em, size, theme["text"])
    return Group("focus", (*maps(), text._replace(anchor="start"))), 2.6 * em


def caption(text: str, theme: Theme, width: float, em: float, top: float) -> tuple[Group, float]:
    """The wrapped caption of a picture ``width`` wide, and its height."""
    lines = paragraph(text, FRAME.x + width / 2, top, width - 2 * em, em, theme["text"])
    return Group("caption", tuple(lines)), em * (len(lines) * LEADING + 0.9)
