"""The zoom: how one move binds the moves after it.

Each highlight is placed afresh at every stage, from the part of the address that is left. No
transform piles up, so stage 99 is as exact as stage 0.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby

from .. import words
from ..rules import Turn, is_inside
from ..scene import Actor, Group, Hold, Key, slides
from ..shapes import Rect, Shape, faded, merged
from .geometry import FRAME, WHOLE
from .grid import board_lines, line_width
from .marks import highlight
from .position import cover
from .sheet import Lesson, Row, Sheet, Story

_STAGE = 2.0
_EXPANSION = 0.5
_FADE = 0.4


def zoom(sheet: Sheet) -> Story:
    return _Zoom(sheet).story()


class _Zoom:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.turn: Turn = sheet.turns[-1]
        self.closed = sheet.game.closed_stage()
        self.stages = self.turn.stages_within(sheet.options.animate_limit)
        self.tones = sheet.theme.zoom_tones(sheet.depth)
        self.escalates = self.turn.escalated and len(self.stages) > 1

    def story(self) -> Story:
        depth = self.sheet.depth
        highlights = [Actor(tuple(self._highlight(j))) for j in range(min(2, depth), depth + 1)]
        if self.escalates and not self.turn.region:
            highlights.insert(0, Actor(tuple(self._anywhere())))
        return Story(
            newest=[(0, self.turn)],
            holds=tuple(self._holds()),
            still=0,
            lessons=list(self._lessons()),
            cell_tone=self.tones[depth],
            board_tone=self.tones[depth - 1] if depth > 2 else None,
            below_grid=(
                Group("highlights", tuple(highlights), clip=FRAME if self.stages[3:] else None),
                Group("closed", slides(self._closed_boards())),
            ),
            above_marks=(Group("expanding-board", (Actor(tuple(self._lines())),)),),
        )

    def _arrival(self, stage: int) -> float:
        return stage * _STAGE / self.sheet.options.speed

    def _departure(self, stage: int) -> float:
        return ((stage + 1) * _STAGE - _EXPANSION) / self.sheet.options.speed

    def _rest(self, stage: int) -> float:
        """When a stage has settled: on arrival, or after what is closed has faded."""
        fade = _FADE if self.escalates and stage == 1 else 0
        return self._arrival(stage) + fade / self.sheet.options.speed

    def _holds(self) -> Iterator[Hold]:
        for stage in range(len(self.stages)):
            is_last = stage + 1 == len(self.stages)
            end = self._arrival(stage + 1) if is_last else self._departure(stage)
            yield Hold(words.stage_label(self.turn, stage, self.closed), self._rest(stage), end)

    def _highlight(self, length: int) -> Iterator[Key]:
        """The keys of the highlight on the move's first ``length`` spots."""
        before = None
        for stage in range(len(self.stages)):
            shape = self._square(length, stage)
            if before and shape:
                yield Key(self._departure(stage - 1), before)
            if before or shape:
                yield Key(self._arrival(stage), shape, glide=bool(before and shape))
            if self.escalates and stage == 1 and length > len(self.stages[1]) + 1:
                if shape:
                    yield Key(self._rest(stage), faded(shape), glide=True)
                    yield Key(self._rest(stage), None)
                return
            before = shape

    def _square(self, length: int, stage: int) -> Rect | None:
        cell, sheet = self.turn.cell, self.sheet
        if length < stage - 1:  # hidden by the next, which by now covers everything
            return None
        box = sheet.locate(cell[stage:length])
        if length < stage and not sheet.options.focus:
            box = WHOLE.outer(cell[length])
        if box is None or box.size < sheet.pixel / 2:
            return None
        return highlight(box, self.tones[length])

    def _anywhere(self) -> Iterator[Key]:
        """When play may go anywhere no highlight is left, so the whole board's fades in."""
        shape = highlight(self.sheet.locate(()) or WHOLE, self.tones[0])
        yield Key(self._arrival(1), faded(shape))
        yield Key(self._rest(1), shape, glide=True)

    def _closed_boards(self) -> Iterator[tuple[float, Sequence[Shape]]]:
        """Closed boards again, above the highlights, wherever those show where play may go."""
        closed = [each for turn in self.sheet.turns for each in turn.closed]
        closed.sort(key=lambda each: -len(each.board))
        for stage, shaded in zip(range(1, len(self.stages)), (self.turn.region, ()), strict=False):
            inside = (each for each in closed if is_inside(each.board, shaded or ()))
            levels = groupby(inside, key=lambda each: len(each.board))
            covers = (filter(None, (cover(self.sheet, c) for c in level)) for _, level in levels)
            yield self._rest(stage), [shape for level in covers for shape in merged(level)]

    def _lines(self) -> Iterator[Key]:
        paint, whole = self.sheet.theme["grid"], self.sheet.locate(())
        for stage in range(len(self.stages) - 1):
            if whole and (board := self.sheet.locate(self.turn.cell[stage : stage + 1])):
                arrival = self._arrival(stage + 1)
                yield Key(self._departure(stage), board_lines(board, paint, line_width(1)))
                yield Key(arrival, board_lines(whole, paint, line_width(0)), glide=True)
                yield Key(arrival, None)

    def _lessons(self) -> Iterator[Lesson]:
        rows = [self._row(stage) for stage in range(len(self.stages))]
        for stage, row in enumerate(rows):
            start = self._departure(stage - 1) if stage else 0
            sentence = words.stage_reason(self.turn, stage, self.closed)
            sending = self.turn if stage < 2 else None
            yield Lesson(
                start, self._arrival(stage), rows[max(0, stage - 1)], row, sentence, sending
            )

    def _row(self, stage: int) -> Row:
        fills = [tone.fill for tone in self.tones[stage + 1 :]]
        if stage == 0 and self.sheet.depth > 1:
            fills[0] = self.sheet.theme["paper"]  # the first spot alone has no highlight
        return Row(self.turn.player_at(stage), self.stages[stage], fills)
