"""The ladder: a row of boards, each the enlargement of the coloured place in the one before it.

The upper row is the path to a move, and the lower one the path to the board to play in. The lower
row starts with the upper row's second spot, which is the sending rule made visible.
"""

import cmath
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from ...phrases import Phrasebook
from ...phrases.names import FLAT
from ...rules import SPOTS, Result, Spot
from ...scene.keyframes import Group, Node, slides
from ...scene.motion import Pose, PoseKey
from ...scene.shapes import Path, Rect, Shape, Step, Style, circle, line, merged
from ..lettering import centred
from ..look import Look, Tone
from ..rungs import MOST_RUNGS, Row, Rung, Way
from ..signs import sign
from ..viewport import Box

_WIDTH = 80
_LAST_BOARD = 16.5  # Its cells are then 22 pixels wide when the picture is 360.
_CROWDED, _LAST_BOARD_IF_CROWDED = 8, 15  # A row of this many boards needs more of the room.
_LARGEST_SMALL_BOARD = 12
_WIDEST_PITCH = 18
_FILL = 0.78  # This much of the pitch is a small board, and the rest is its beam.
_ROUND_SIZE = 0.3  # A board whose size is a multiple of this has cells with short numbers.
_BETWEEN_ROWS = 5
_LABEL_SIZE, _LABEL_ROOM = 2.6, 4.6
_LINE_WIDTH, _FRAME_WIDTH, _OUTLINE_WIDTH = 0.15, 0.3, 0.4
_BEAM_OPACITY = 0.15
_SIGN_SCALE = 1.1
_ARROWHEAD, _ARROW_MARGIN = 1.1, 0.9

_ABSENT = Rung(range(0))


class Ladder:
    """Where the boards of the rows lie, and how they are drawn. Its top is at a height of 0."""

    def __init__(
        self, depth: int, look: Look, words: Phrasebook, *, rows: int, is_labelled: bool
    ) -> None:
        is_labelled = is_labelled and words.notation not in FLAT
        self._look, self._words, self._is_labelled = look, words, is_labelled
        self._slots = min(depth, MOST_RUNGS)
        self._large = _LAST_BOARD if self._slots < _CROWDED else _LAST_BOARD_IF_CROWDED
        self.pitch = round(min(_WIDEST_PITCH, (_WIDTH - self._large) / max(1, self._slots - 1)), 1)
        self._small = min(_LARGEST_SMALL_BOARD, self.pitch * _FILL // _ROUND_SIZE * _ROUND_SIZE)
        self._left = round(50 - (self.pitch * (self._slots - 1) + self._large) / 2, 1)
        row_height = self._large + _LABEL_ROOM * is_labelled
        self._upper_bottom, self._lower_top = row_height, row_height + _BETWEEN_ROWS
        self.height = rows * row_height + (rows - 1) * _BETWEEN_ROWS
        self.drop = self._small + _BETWEEN_ROWS
        """How far a small board of the lower row lies beneath one of the upper row."""

    def box(self, tier: int, slot: int, *, is_last: bool) -> Box:
        """``tier`` is 0 for the upper row. Small boards keep close to the other row."""
        size = self._large if is_last else self._small
        top = self._lower_top if tier else self._upper_bottom - size
        return Box(self._left + slot * self.pitch, top, size)

    def fixed(self, tier: int, row: Row, slots: slice = slice(None)) -> list[Shape]:
        """A row that does not change, or some of its boards, in as few shapes as will do."""
        grounds: list[Shape] = []
        lines: list[Shape] = []
        ways: list[Shape] = []
        signs: list[Shape] = []
        for slot, rung in list(enumerate(row))[slots]:
            box = self.box(tier, slot, is_last=slot == len(row) - 1)
            grounds += self._ground(box, (rung.kind, rung.shading))
            lines += self._lines(box, rung.kind)
            ways += self._way(tier, slot, box, rung.way)
            for spot, result in zip(SPOTS, rung.places, strict=True):
                signs += self._place(box, spot, (result, spot in rung.closed_boards))
        tints = [shape for shape in signs if shape.style.fill]
        strokes = [shape for shape in signs if not shape.style.fill]
        beams = [shape for shape in ways if isinstance(shape, Path)]
        spots = [shape for shape in ways if not isinstance(shape, Path)]
        layers = (grounds, lines, beams, spots, tints, strokes)
        return [shape for layer in layers for shape in merged(layer)]

    def changing(self, tier: int, rows: Sequence[tuple[float, Row]]) -> list[Node]:
        """A row that changes with each move. Every part has slides of its own, which recur."""
        if [time for time, _ in rows] == [0]:
            return [*self.fixed(tier, rows[0][1])]
        times, last_slot = [time for time, _ in rows], self._slots - 1
        nodes: list[Node] = []
        for slot in range(last_slot):
            rungs = [row[slot] if slot < len(row) - 1 else _ABSENT for _, row in rows]
            nodes += self._changing(tier, slot, times, rungs)
        # The last board is drawn in the last slot, and moves left to join a shorter row.
        last = tuple(self._changing(tier, last_slot, times, [row[-1] for _, row in rows]))
        places = (PoseKey(at, Pose((len(row) - self._slots) * self.pitch)) for at, row in rows)
        return [*nodes, Group("", last, motion=tuple(places))]

    def links(self, slots: Iterable[int]) -> list[Shape]:
        """Arrows from the spots of the upper row to these ``slots`` of the lower one."""
        steps: list[Step] = []
        for slot in slots:
            left = self._left + slot * self.pitch
            tail = complex(left + self.pitch + self._small / 3, self._upper_bottom + _ARROW_MARGIN)
            head = complex(left + self._small * 2 / 3, self._lower_top - _ARROW_MARGIN)
            wing = (tail - head) / abs(tail - head) * _ARROWHEAD
            one, other = (head + wing * cmath.rect(1, angle) for angle in (0.5, -0.5))
            steps += [*_polyline(tail, head, one), *_polyline(head, other)]
        style = Style(stroke=self._look["arrow"], width=0.3, rounded=True)
        return [Path(tuple(steps), style)] if steps else []

    def cursor(self, box: Box) -> Rect:
        """A frame round the board that the camera is on."""
        margin = min(1, (self.pitch - self._small) / 2)
        side, style = box.size + 2 * margin, Style(stroke=self._look["text"], width=0.45)
        return Rect(box.x - margin, box.y - margin, side, side, style, corner=1)

    def _changing(
        self, tier: int, slot: int, times: Sequence[float], rungs: Sequence[Rung]
    ) -> Iterator[Node]:
        box = self.box(tier, slot, is_last=slot == self._slots - 1)
        timed = list(zip(times, rungs, strict=True))
        yield slides(
            ((at, (rung.kind, rung.shading)) for at, rung in timed),
            lambda state: [*self._ground(box, state), *self._lines(box, state[0])],
        )
        yield slides(((at, rung.way) for at, rung in timed), partial(self._way, tier, slot, box))
        for index, spot in enumerate(SPOTS):
            states = ((at, (rung.places[index], spot in rung.closed_boards)) for at, rung in timed)
            yield slides(states, partial(self._place, box, spot))

    def _ground(self, box: Box, state: tuple[str, Tone | None]) -> Iterator[Shape]:
        """A board's paper and frame, or the three dots of a gap."""
        kind, tone = state
        if kind == "gap":
            x, y = box.centre
            dots = (circle(round(x + box.size * n / 4, 1), y, 0.4) for n in (-1, 0, 1))
            yield Path(sum(dots, ()), Style(self._look["text"]))
        elif tone:
            yield _square(box, Style(tone.fill, tone.outline, 1.5 * tone.width))
        elif kind == "board":
            yield _square(box, Style(self._look["paper"], self._look["grid"], _FRAME_WIDTH))

    def _lines(self, box: Box, kind: str) -> Iterator[Shape]:
        if kind == "board":
            size, cell = box.size, box.size / 3
            steps: tuple[Step, ...] = (
                *(("M", (box.x + cell, box.y)), ("v", (size,)), ("m", (cell, 0)), ("v", (-size,))),
                *(("m", (cell, cell)), ("h", (-size,)), ("m", (0, cell)), ("h", (size,))),
            )
            yield Path(steps, Style(stroke=self._look["fine-grid"], width=_LINE_WIDTH))

    def _way(self, tier: int, slot: int, box: Box, way: Way | None) -> Iterator[Shape]:
        """The spot at which the path goes on, and the beam that enlarges it into the next board."""
        if way is None:
            return
        cell, look = _cell(box, way.spot), self._look
        if way.tone and way.leads_to:
            target = self.box(tier, slot + 1, is_last=way.leads_to == "last board")
            yield _beam(cell, target, Style(look["grid"], fill_opacity=_BEAM_OPACITY))
        if way.tone:
            yield _square(cell, Style(way.tone.fill, way.tone.outline, _OUTLINE_WIDTH))
        else:
            yield _square(cell, Style(stroke=look["arrow"], width=0.7, dashes=(1.1, 0.7)))
        if self._is_labelled:
            y = box.y + box.size + _LABEL_ROOM * 0.6 if tier else box.y - _LABEL_ROOM * 0.55
            name = self._words.place((way.spot,))
            yield centred(name, box.centre[0], y, _LABEL_SIZE, look["text"])

    def _place(self, box: Box, spot: Spot, state: tuple[Result | None, bool]) -> Iterator[Shape]:
        result, is_closed_board = state
        if result:
            cell = _cell(box, spot)
            if is_closed_board:
                yield _square(cell.scaled(0.9), Style(self._look[f"{result}-board"]))
            yield sign(result, cell.scaled(_SIGN_SCALE), self._look[result])


def _cell(box: Box, spot: Spot) -> Box:
    size = box.size / 3
    return Box(box.x + spot[0] * size, box.y + spot[1] * size, size)


def _square(box: Box, style: Style) -> Rect:
    return Rect(box.x, box.y, box.size, box.size, style)


def _beam(cell: Box, target: Box, style: Style) -> Path:
    right = cell.x + cell.size
    steps: tuple[Step, ...] = (
        *line(right, cell.y, target.x, target.y),
        ("v", (target.size,)),
        ("l", (right - target.x, cell.y + cell.size - target.y - target.size)),
    )
    return Path(steps, style)


def _polyline(start: complex, *points: complex) -> Iterator[Step]:
    yield "M", (round(start.real, 1), round(start.imag, 1))
    for before, point in zip((start, *points), points, strict=False):
        yield "l", (round((point - before).real, 1), round((point - before).imag, 1))
