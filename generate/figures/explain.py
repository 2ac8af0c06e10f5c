"""``--explain``: the sending arrow, the address sliding left, and a line in plain words."""

from collections.abc import Iterator, Sequence

from ..rules import Turn, spell
from ..scene import Actor, Group, Key, slides
from ..shapes import Rect, Shape, Style, Text, faded
from .arrows import Route, arrow, route
from .geometry import Box
from .lettering import LEADING, centred, paragraph
from .marks import ring, sign
from .sheet import FINDABLE, Lesson, Row, Sheet

_PITCH = 2.9  # ems from one spot of the address to the next
_HEIGHT = 1.7


def sending_arrows(sheet: Sheet, lessons: Sequence[Lesson]) -> Group:
    return Group("sent", slides((each.start, _sending(sheet, each.sending)) for each in lessons))


def explanation(sheet: Sheet, lessons: Sequence[Lesson], top: float) -> tuple[Group, float]:
    """The address and the sentence, and their height, which is the same for any move."""
    em, rows = sheet.em, 2 if sheet.width > 24 * sheet.em else 3
    below = top + em * (_HEIGHT + 0.9)
    width, paint = sheet.width - 4, sheet.theme["text"]
    sentences = slides(
        (each.start, paragraph(each.sentence, sheet.middle, below, width, em, paint, most=rows))
        for each in lessons
    )
    nodes = (*_Ribbon(sheet, top + em * 0.5).nodes(lessons), *sentences)
    return Group("explanation", nodes), below - top + em * (rows * LEADING + 0.6)


def sending_route(sheet: Sheet, turn: Turn) -> Route | None:
    """The way from a mark to the board that it sends to, if an arrow can show it."""
    cell, board = sheet.locate(turn.cell), sheet.locate(turn.sent_to)
    if turn.region is None or not turn.sent_to or not cell or not board or board.size > 100:
        return None
    return route(cell, board, bend=0.4)


def _sending(sheet: Sheet, turn: Turn | None) -> Sequence[Shape]:
    """The arrow, and a dashed outline round the board that it points to."""
    if not (turn and (way := sending_route(sheet, turn)) and (board := sheet.locate(turn.sent_to))):
        return ()
    paint = sheet.theme["arrow"]
    dashed = Style(stroke=paint, width=0.35, dashes=(0.9, 0.6))
    outline: Shape = ring(board, paint)._replace(style=dashed)
    if board.size >= FINDABLE:
        x, y, side, _, _ = board.square(dashed)
        outline = Rect(x - 0.6, y - 0.6, side + 1.2, side + 1.2, dashed)
    return [outline, *arrow(way, paint, sheet.theme["paper"])]


class _Ribbon:
    """The address as a row of chips. At each expansion the first is dropped and the rest shift."""

    def __init__(self, sheet: Sheet, top: float) -> None:
        self.sheet, self.top = sheet, top
        em = sheet.em
        room = int((sheet.width / em - 3.5) / _PITCH)
        self.count = sheet.depth if sheet.depth <= room else room - 2
        slots = min(sheet.depth, room)
        self.left = sheet.middle - em * (slots * _PITCH - 2.2) / 2

    def nodes(self, lessons: Sequence[Lesson]) -> Iterator[Actor | Text]:
        sheet, em = self.sheet, self.sheet.em
        seat = Box(self.left - 2.6 * em, self.top - 0.3 * em, 2.3 * em)
        players = [(at, row.player) for each in lessons for at, row in _rows(each)]
        yield from slides((at, [sign(p, seat, sheet.theme[p], weight=0.11)]) for at, p in players)
        for slot in (self.count, *range(self.count)):
            for part in (0, 1):
                yield Actor(tuple(key for each in lessons for key in self._keys(each, slot, part)))
        if hidden := sheet.depth - self.count:
            x = self.left + self.count * _PITCH * em
            more = self._label(f"\u2026 {hidden} more", x + 0.1 * em)
            yield more._replace(anchor="start")

    def _keys(self, lesson: Lesson, slot: int, part: int) -> Iterator[Key]:
        """The keys of one chip's box (part 0) or text (part 1). The last slot fades in."""
        entering = slot == self.count
        if lesson.end > lesson.start:
            end = self._chip(lesson.before, slot, slot - 1 if slot else -0.25)[part]
            start = faded(end) if entering else self._chip(lesson.before, slot, slot)[part]
            yield Key(lesson.start, start)
            yield Key(lesson.end, end if slot else faded(end), glide=True)
        yield Key(lesson.end, None if entering else self._chip(lesson.after, slot, slot)[part])

    def _chip(self, row: Row, index: int, position: float) -> tuple[Shape, Shape]:
        em, theme = self.sheet.em, self.sheet.theme
        x, width = self.left + position * _PITCH * em, (_PITCH - 0.3) * em
        known = index < len(row.spots)
        style = Style(row.fills[index] if known else theme["paper"], theme["fine-grid"], 0.25)
        if not known:
            style = style._replace(dashes=(0.8, 0.6))
        text = spell(row.spots[index : index + 1]) or "?"
        return Rect(x, self.top, width, _HEIGHT * em, style), self._label(text, x + width / 2)

    def _label(self, text: str, x: float) -> Text:
        em = self.sheet.em
        return centred(text, x, self.top + _HEIGHT * em / 2, em, self.sheet.theme["text"])


def _rows(lesson: Lesson) -> tuple[tuple[float, Row], ...]:
    return (lesson.start, lesson.before), (lesson.end, lesson.after)
