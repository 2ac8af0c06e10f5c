"""The ladder: rows of boards under a deep figure, each enlarging a place in the one before it.

The upper row is the path to a move, and the lower one the path to the board to play in. The lower
row starts with the upper row's second step, which is the sending rule made visible.
"""

import cmath
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Literal

from ...rules import SPOTS, Player, Result, Spot
from ...scene.keyframes import Group, Node, slides
from ...scene.motion import Pose, PoseKey
from ...scene.shapes import Paint, Path, PathCommand, Rect, Shape, Style, circle, merged, polyline
from ...scene.text_layout import centred, fitted
from ..ladder_rows import MOST_BOARDS, LadderBoard, LadderRow, PathStep, Win
from ..signs import band, frame_at, reversed_mark, sign
from ..theme import HighlightStyle, Theme
from ..viewport import Box

RowKind = Literal["move", "region"]

_WIDTH = 86
_LAST_BOARD = 15  # Its cells are then 20 pixels wide when the picture is 360.
_KEY_WIDTH = 13  # At the left of each row, a legend says whose it is.
_CROWDED = 8  # A row of this many boards takes room from its legend and its last board.
_CROWDED_LAST_BOARD, _CROWDED_KEY_WIDTH = 13.5, 10
_WIDEST_PITCH = 21
_BOARD_SHARE = 0.82  # of the pitch; the rest is for the chevron
_ROUND_SIZE = 0.3  # A board whose size is a multiple of this has cells with short numbers.
_BETWEEN_ROWS = 6
_MARGIN = 1  # above and below, for the frame
_NAME_SIZE, _NAME_ROOM = 2.8, 4.6
_KEY_SIGN, _KEY_REACH, _KEY_TEXT = 4.8, 2.7, 3
_LINE_WIDTH, _CHEVRON_WIDTH, _STEP_WIDTH = 0.15, 0.3, 0.4
_FADING, _FADED_MARGIN = 0.45, 0.3  # the opacity of the paper over a dropped step, and its overhang
_BAND_WEIGHT = 0.45
_FRAME_GAP = 0.3
_CURSOR_GAP, _CURSOR_HEIGHT = 0.7, 0.7
_VEIL_SCALE, _TINT_OPACITY = 0.92, 0.2
_LINK_WIDTH, _ARROWHEAD, _ARROW_MARGIN = 0.35, 1.3, 1.1
_CHEVRON_SHARE, _LARGEST_CHEVRON = 0.3, 1.2  # The first is of the room between two boards.

_ABSENT = LadderBoard(range(0))


class Ladder:
    """The geometry of the rows of enlarged boards under a deep figure, and how to draw them.

    The ladder's top is at y = 0.

    A ``tier`` is the index of a row, 0 for the upper one. A ``slot`` is the index of a board within
    a row.
    """

    def __init__(
        self,
        depth: int,
        theme: Theme,
        *,
        rows: int,
        step_names: Mapping[Spot, str] | None = None,
    ) -> None:
        self._theme, self._step_names = theme, step_names or {}
        self._slots = min(depth, MOST_BOARDS)
        is_crowded = self._slots >= _CROWDED
        self._large = _CROWDED_LAST_BOARD if is_crowded else _LAST_BOARD
        self._key_width = _CROWDED_KEY_WIDTH if is_crowded else _KEY_WIDTH
        room = _WIDTH - self._key_width - self._large
        self.pitch = round(min(_WIDEST_PITCH, room / max(1, self._slots - 1)), 1)
        self._small = min(self._large, self.pitch * _BOARD_SHARE // _ROUND_SIZE * _ROUND_SIZE)
        width = self.pitch * (self._slots - 1) + self._large
        self._left = round(50 - (width - self._key_width) / 2, 1)
        row = _MARGIN + self._large + (_NAME_ROOM if step_names else 0)
        self._upper_bottom, self._lower_top = row, row + _BETWEEN_ROWS
        self.height = 2 * row + _BETWEEN_ROWS if rows > 1 else row + _MARGIN

    def box(self, tier: int, slot: int, *, is_last: bool) -> Box:
        """Return the box of the board in ``slot`` of row ``tier``.

        A row's last board is larger. The smaller ones are aligned on the side nearest the other
        row.
        """
        size = self._large if is_last else self._small
        top = self._lower_top if tier else self._upper_bottom - size
        return Box(self._left + slot * self.pitch, top, size)

    def fixed(self, tier: int, row: LadderRow, slots: slice = slice(None)) -> list[Shape]:
        """Draw the ``slots`` of a ``row`` that never changes, in as few shapes as possible."""
        grounds: list[Shape] = []
        ways: list[Shape] = []
        places: list[Shape] = []
        bands: list[Shape] = []
        for slot, board_in_row in list(enumerate(row))[slots]:
            is_last = slot == len(row) - 1
            box = self.box(tier, slot, is_last=is_last)
            grounds += self._board(box, (board_in_row.kind, board_in_row.shading), is_last=is_last)
            ways += (*self._way(box, board_in_row.way), *self._name(tier, box, board_in_row.named))
            for spot, result in zip(SPOTS, board_in_row.places, strict=True):
                state = result, spot in board_in_row.closed_boards
                places += self._place(box, spot, state, is_last=is_last)
            bands += (*self._move(box, board_in_row.way), *self._line(box, board_in_row.win))
        layers = (*_fills_first(grounds), *_fills_first(ways), *_fills_first(places), bands)
        return [shape for layer in layers for shape in merged(layer)]

    def changing(self, tier: int, rows: Sequence[tuple[float, LadderRow]]) -> list[Node]:
        """Draw row ``tier`` as it changes over time.

        ``rows`` pairs a start time in seconds with the row to show from then on, which is empty to
        show none. Each part of each board is animated separately.
        """
        if [time for time, _ in rows] == [0]:
            return [*self.fixed(tier, rows[0][1])]
        times, last_slot = [time for time, _ in rows], self._slots - 1
        nodes: list[Node] = []
        for slot in range(last_slot):
            boards_in_row = [row[slot] if slot < len(row) - 1 else _ABSENT for _, row in rows]
            nodes += self._changing(tier, slot, times, boards_in_row)
        # The last board is drawn in the last slot, and moves left to join a shorter row.
        boards_in_row = [row[-1] if row else _ABSENT for _, row in rows]
        last = tuple(self._changing(tier, last_slot, times, boards_in_row))
        shifts = ((time, (len(row) - self._slots) * self.pitch if row else 0) for time, row in rows)
        return [*nodes, Group("", last, motion=tuple(PoseKey(at, Pose(x)) for at, x in shifts))]

    def key(
        self, tier: int, kind: RowKind, verb: str, players: Sequence[tuple[float, Player | None]]
    ) -> Group:
        """Draw the legend that says whose row it is, at the left of row ``tier``.

        It is the player's mark, reversed if it has been played, above ``verb``.
        ``players`` pairs a start time in seconds with the player, or with ``None`` to hide the
        legend.
        """
        theme, box = self._theme, self.box(tier, 0, is_last=self._slots == 1)
        height = 2 * _KEY_REACH + 1.4 * _KEY_TEXT
        slack = (box.size - height) / 2  # A tall legend grows away from the arrows.
        top = box.y + (slack if slack > 0 else 0 if tier else 2 * slack)
        x, y = round(self._left - self._key_width / 2 - 1, 1), round(top + _KEY_REACH, 1)
        word = centred(verb, x, y + _KEY_REACH + 0.9 * _KEY_TEXT, _KEY_TEXT, theme["text"])
        legend = (fitted(word, self._key_width),)
        seat = Box(x - _KEY_SIGN / 2, y - _KEY_SIGN / 2, _KEY_SIGN)

        def mark(player: Player | None) -> Iterable[Shape]:
            if player and kind == "move":
                return reversed_mark(player, seat, theme)
            return [sign(player, seat, theme[player])] if player else []

        is_shown = ((time, player is not None) for time, player in players)
        shown = slides(is_shown, lambda shown: legend if shown else ())
        return Group("key", (shown, slides(players, mark)))

    def links(self, steps: Iterable[tuple[int, HighlightStyle]]) -> Iterator[Shape]:
        """Draw an arrow from the upper row to each of the lower row's slots in ``steps``."""
        for slot, tone in steps:
            left = self._left + slot * self.pitch
            tail = complex(left + self.pitch + self._small / 3, self._upper_bottom + _ARROW_MARGIN)
            head = complex(left + self._small * 2 / 3, self._lower_top - _ARROW_MARGIN)
            wing = (tail - head) / abs(tail - head) * _ARROWHEAD
            one, other = (head + wing * cmath.rect(1, angle) for angle in (0.5, -0.5))
            arrow = (*polyline(tail, head, one), *polyline(head, other))
            yield Path(arrow, Style(stroke=tone.outline, width=_LINK_WIDTH))

    def fading(self, upper: LadderRow, count: int) -> list[Shape]:
        """Fade the boards of ``upper`` whose steps are the first ``count``, which are dropped."""
        veil = Style(self._theme["paper"], fill_opacity=_FADING)
        boxes = (
            self.box(0, slot, is_last=False)
            for slot, board_in_row in enumerate(upper[:-1])
            if board_in_row.kind == "board" and board_in_row.levels.start < count
        )
        return merged(_square(box.scaled(1 + 2 * _FADED_MARGIN / box.size), veil) for box in boxes)

    def cursor(self, box: Box) -> Rect:
        """Draw a bar along the outer side of ``box``, to show that its board is in view."""
        is_lower = box.y >= self._lower_top
        top = box.y + box.size + _CURSOR_GAP if is_lower else box.y - _CURSOR_GAP - _CURSOR_HEIGHT
        return Rect(box.x, top, box.size, _CURSOR_HEIGHT, Style(self._theme["text"]))

    def _changing(
        self, tier: int, slot: int, times: Sequence[float], boards_in_row: Sequence[LadderBoard]
    ) -> Iterator[Node]:
        is_last = slot == self._slots - 1
        box = self.box(tier, slot, is_last=is_last)
        boards = [(each.kind, each.shading) for each in boards_in_row]
        ways = [each.way for each in boards_in_row]
        timed = partial(zip, times, strict=True)
        yield slides(timed(boards), partial(self._board, box, is_last=is_last))
        yield slides(timed(ways), partial(self._way, box))
        yield slides(timed([each.named for each in boards_in_row]), partial(self._name, tier, box))
        holders = zip(*(each.places for each in boards_in_row), strict=True)
        closed = [each.closed_boards for each in boards_in_row]
        for spot, of_the_spot in zip(SPOTS, holders, strict=True):
            states = zip(of_the_spot, [spot in each for each in closed], strict=True)
            yield slides(timed(states), partial(self._place, box, spot, is_last=is_last))
        yield slides(timed(ways), partial(self._move, box))
        yield slides(timed([each.win for each in boards_in_row]), partial(self._line, box))

    def _board(
        self, box: Box, state: tuple[str, Paint | None], *, is_last: bool
    ) -> Iterator[Shape]:
        """Draw an empty board with its frame or its chevron to the next, or the dots of a gap."""
        (kind, shading), theme = state, self._theme
        if kind == "gap":
            x, y = box.centre
            dots = (circle(round(x + box.size * n / 4, 1), y, 0.4) for n in (-1, 0, 1))
            yield Path(sum(dots, ()), Style(theme["text"]))
        if kind != "board":
            return
        yield _square(box, Style(shading or theme["tile"]))
        size, cell = box.size, box.size / 3
        steps: tuple[PathCommand, ...] = (
            *(("M", (box.x + cell, box.y)), ("v", (size,)), ("m", (cell, 0)), ("v", (-size,))),
            *(("m", (cell, cell)), ("h", (-size,)), ("m", (0, cell)), ("h", (size,))),
        )
        yield Path(steps, Style(stroke=theme["tile-line"], width=_LINE_WIDTH))
        if shading:
            yield frame_at(*box.centre, size / 2 + _FRAME_GAP, theme)
        if not is_last:
            room = self.pitch - size
            arm = min(_LARGEST_CHEVRON, room * _CHEVRON_SHARE)
            tip = complex(box.x + size + (room + arm) / 2 - _FRAME_GAP, box.centre[1])
            chevron = polyline(tip - arm * (1 + 1.3j), tip, tip - arm * (1 - 1.3j))
            yield Path(tuple(chevron), Style(stroke=theme["fine-grid"], width=_CHEVRON_WIDTH))

    def _way(self, box: Box, way: PathStep | None) -> Iterator[Shape]:
        """Draw the coloured place at which the path continues."""
        if way and not way.player:
            yield _square(_cell(box, way.spot), Style(way.tone.fill, way.tone.outline, _STEP_WIDTH))

    def _move(self, box: Box, way: PathStep | None) -> Iterator[Shape]:
        """Draw the mark that was just played, if that is where the path ends."""
        if way and way.player:
            yield from reversed_mark(way.player, _cell(box, way.spot), self._theme)

    def _name(self, tier: int, box: Box, spot: Spot | None) -> Iterator[Shape]:
        """Write the name of ``spot`` on the outer side of its board, if steps have names."""
        if spot and self._step_names:
            y = box.y + box.size + _NAME_ROOM * 0.65 if tier else box.y - _NAME_ROOM * 0.6
            name = self._step_names[spot]
            yield fitted(
                centred(name, box.centre[0], y, _NAME_SIZE, self._theme["text"]), self.pitch
            )

    def _line(self, box: Box, win: Win | None) -> Iterator[Shape]:
        if win:
            winner, (first, last) = win
            yield band(_cell(box, first), _cell(box, last), self._theme[winner], _BAND_WEIGHT)

    def _place(
        self, box: Box, spot: Spot, state: tuple[Result | None, bool], *, is_last: bool
    ) -> Iterator[Shape]:
        """Draw the mark or result at ``spot``. A closed board is tinted, as on the large board.

        The tint lets a step's colour through. In the last board it is opaque, so that a closed
        board does not take the region's colour.
        """
        (result, is_closed_board), cell, theme = state, _cell(box, spot), self._theme
        if result and is_closed_board:
            clear = Style(theme[f"{result}-sign"], fill_opacity=_TINT_OPACITY)
            tint = Style(theme[f"{result}-board"]) if is_last else clear
            yield _square(cell.scaled(_VEIL_SCALE), tint)
        if result:
            paint = theme[f"{result}-sign" if is_closed_board else result]
            yield sign(result, cell, paint)


def _fills_first(shapes: Sequence[Shape]) -> tuple[list[Shape], list[Shape]]:
    return [s for s in shapes if s.style.fill], [s for s in shapes if not s.style.fill]


def _cell(box: Box, spot: Spot) -> Box:
    size = box.size / 3
    return Box(box.x + spot[0] * size, box.y + spot[1] * size, size)


def _square(box: Box, style: Style) -> Rect:
    return Rect(box.x, box.y, box.size, box.size, style)
