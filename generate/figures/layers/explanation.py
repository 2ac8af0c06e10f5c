"""``--explain``: the sending arrow, the address sliding left, and a line in plain phrases."""

from collections.abc import Iterator, Sequence

from ...rules import Turn, spell
from ...scene.keyframes import Actor, Group, Key, slides
from ...scene.shapes import Rect, Shape, Style, Text, faded
from ..arrows import arrow, sending_route
from ..lettering import LEADING, centred, paragraph
from ..look import Look
from ..signs import ring, sign
from ..timeline import AddressRow, Explanation
from ..viewport import FINDABLE, Box, Viewport

_PITCH = 2.9  # ems from one spot of the address to the next
_HEIGHT = 1.7


def sending_arrows(view: Viewport, look: Look, explanations: Sequence[Explanation]) -> Group:
    return Group(
        "sent", slides((each.start, _sending(view, look, each.sending)) for each in explanations)
    )


def explanation(
    view: Viewport, look: Look, explanations: Sequence[Explanation], top: float
) -> tuple[Group, float]:
    """The address and the sentence, and their height, which is the same for any move."""
    em, rows = look.em, 2 if look.width > 24 * look.em else 3
    below = top + em * (_HEIGHT + 0.9)
    width, paint = look.width - 4, look["text"]
    sentences = slides(
        (each.start, paragraph(each.sentence, look.middle, below, width, em, paint, most=rows))
        for each in explanations
    )
    nodes = (*_Ribbon(look, view.depth, top + em * 0.5).nodes(explanations), *sentences)
    return Group("explanation", nodes), below - top + em * (rows * LEADING + 0.6)


def _sending(view: Viewport, look: Look, turn: Turn | None) -> Sequence[Shape]:
    """The arrow, and a dashed outline round the board that it points to."""
    if not (turn and (way := sending_route(view, turn)) and (board := view.locate(turn.sent_to))):
        return ()
    paint = look["arrow"]
    dashed = Style(stroke=paint, width=0.35, dashes=(0.9, 0.6))
    outline: Shape = ring(board, paint)._replace(style=dashed)
    if board.size >= FINDABLE:
        x, y, side, _, _ = board.square(dashed)
        outline = Rect(x - 0.6, y - 0.6, side + 1.2, side + 1.2, dashed)
    return [outline, *arrow(way, paint, look["paper"])]


class _Ribbon:
    """The address as a row of chips. At each expansion the first is dropped and the rest shift."""

    def __init__(self, look: Look, depth: int, top: float) -> None:
        self.look, self.depth, self.top = look, depth, top
        em = look.em
        room = int((look.width / em - 3.5) / _PITCH)
        self.count = self.depth if self.depth <= room else room - 2
        slots = min(self.depth, room)
        self.left = look.middle - em * (slots * _PITCH - 2.2) / 2

    def nodes(self, explanations: Sequence[Explanation]) -> Iterator[Actor | Text]:
        look, em = self.look, self.look.em
        seat = Box(self.left - 2.6 * em, self.top - 0.3 * em, 2.3 * em)
        players = [(at, row.player) for each in explanations for at, row in _rows(each)]
        yield from slides((at, [sign(p, seat, look[p], weight=0.11)]) for at, p in players)
        for slot in (self.count, *range(self.count)):
            for part in (0, 1):
                yield Actor(
                    tuple(key for each in explanations for key in self._keys(each, slot, part))
                )
        if hidden := self.depth - self.count:
            x = self.left + self.count * _PITCH * em
            more = self._label(f"\u2026 {hidden} more", x + 0.1 * em)
            yield more._replace(anchor="start")

    def _keys(self, shown: Explanation, slot: int, part: int) -> Iterator[Key]:
        """The keys of one chip's box (part 0) or text (part 1). The last slot fades in."""
        entering = slot == self.count
        if shown.end > shown.start:
            end = self._chip(shown.before, slot, slot - 1 if slot else -0.25)[part]
            start = faded(end) if entering else self._chip(shown.before, slot, slot)[part]
            yield Key(shown.start, start)
            yield Key(shown.end, end if slot else faded(end), glide=True)
        yield Key(shown.end, None if entering else self._chip(shown.after, slot, slot)[part])

    def _chip(self, row: AddressRow, index: int, position: float) -> tuple[Shape, Shape]:
        em, look = self.look.em, self.look
        x, width = self.left + position * _PITCH * em, (_PITCH - 0.3) * em
        known = index < len(row.spots)
        style = Style(row.fills[index] if known else look["paper"], look["fine-grid"], 0.25)
        if not known:
            style = style._replace(dashes=(0.8, 0.6))
        text = spell(row.spots[index : index + 1]) or "?"
        return Rect(x, self.top, width, _HEIGHT * em, style), self._label(text, x + width / 2)

    def _label(self, text: str, x: float) -> Text:
        em = self.look.em
        return centred(text, x, self.top + _HEIGHT * em / 2, em, self.look["text"])


def _rows(shown: Explanation) -> tuple[tuple[float, AddressRow], ...]:
    return (shown.start, shown.before), (shown.end, shown.after)
