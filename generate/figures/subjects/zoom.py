"""The zoom: how one move binds the moves after it.

Each highlight is placed afresh at every stage, from the part of the address that is left. No
transform piles up, so stage 99 is as exact as stage 0.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby

from ... import phrases
from ...rules import Game, Turn, is_inside
from ...scene.keyframes import Actor, Group, Key, slides
from ...scene.scene import Hold
from ...scene.shapes import Rect, Shape, faded, merged
from ..contents import Contents
from ..look import Look
from ..signs import board_lines, cover, highlight, line_width
from ..timeline import AddressRow, Explanation, Staging, Timeline
from ..viewport import FRAME, WHOLE, Viewport

_STAGE = 2.0
_EXPANSION = 0.5
_FADE = 0.4


def zoom(view: Viewport, look: Look, game: Game, *, speed: float, limit: int | None) -> Staging:
    """At most ``limit`` expansions of the last move of ``game``."""
    return _Zoom(view, look, game, speed, limit).staging()


class _Zoom:
    def __init__(
        self, view: Viewport, look: Look, game: Game, speed: float, limit: int | None
    ) -> None:
        self.view, self.look, self.game, self.speed = view, look, game, speed
        self.turn: Turn = game.turns[-1]
        self.closed = game.closed_stage()
        self.stages = self.turn.stages_within(limit)
        self.tones = look.zoom_tones(view.depth)
        self.escalates = self.turn.escalated and len(self.stages) > 1

    def staging(self) -> Staging:
        depth = self.view.depth
        highlights = [Actor(tuple(self._highlight(j))) for j in range(min(2, depth), depth + 1)]
        if self.escalates and not self.turn.region:
            highlights.insert(0, Actor(tuple(self._anywhere())))
        return Staging(
            timeline=Timeline([(0, self.turn)], tuple(self._holds()), still=0),
            explanations=list(self._explanations()),
            cell_tone=self.tones[depth],
            board_tone=self.tones[depth - 1] if depth > 2 else None,
            below_grid=(
                Group("highlights", tuple(highlights), clip=FRAME if self.stages[3:] else None),
                Group("closed", slides(self._closed_boards())),
            ),
            above_marks=(Group("expanding-board", (Actor(tuple(self._lines())),)),),
        )

    def _arrival(self, stage: int) -> float:
        return stage * _STAGE / self.speed

    def _departure(self, stage: int) -> float:
        return ((stage + 1) * _STAGE - _EXPANSION) / self.speed

    def _rest(self, stage: int) -> float:
        """When a stage has settled: on arrival, or after what is closed has faded."""
        fade = _FADE if self.escalates and stage == 1 else 0
        return self._arrival(stage) + fade / self.speed

    def _holds(self) -> Iterator[Hold]:
        for stage in range(len(self.stages)):
            is_last = stage + 1 == len(self.stages)
            end = self._arrival(stage + 1) if is_last else self._departure(stage)
            yield Hold(phrases.stage_label(self.turn, stage, self.closed), self._rest(stage), end)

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
        cell, view = self.turn.cell, self.view
        if length < stage - 1:  # hidden by the next, which by now covers everything
            return None
        box = view.locate(cell[stage:length])
        if length < stage and not view.focus:
            box = WHOLE.outer(cell[length])
        if box is None or box.size < view.pixel / 2:
            return None
        return highlight(box, self.tones[length])

    def _anywhere(self) -> Iterator[Key]:
        """When play may go anywhere no highlight is left, so the whole board's fades in."""
        shape = highlight(self.view.locate(()) or WHOLE, self.tones[0])
        yield Key(self._arrival(1), faded(shape))
        yield Key(self._rest(1), shape, glide=True)

    def _closed_boards(self) -> Iterator[tuple[float, Sequence[Shape]]]:
        """Closed boards again, above the highlights, wherever those show where play may go."""
        closed = [
            each
            for _, each in Contents.of(self.game.start, [(0, t) for t in self.game.turns]).closed
        ]
        closed.sort(key=lambda each: -len(each.board))
        for stage, shaded in zip(range(1, len(self.stages)), (self.turn.region, ()), strict=False):
            inside = (each for each in closed if is_inside(each.board, shaded or ()))
            levels = groupby(inside, key=lambda each: len(each.board))
            covers = (
                filter(None, (cover(self.view, self.look, c) for c in level)) for _, level in levels
            )
            yield self._rest(stage), [shape for level in covers for shape in merged(level)]

    def _lines(self) -> Iterator[Key]:
        paint, whole = self.look["grid"], self.view.locate(())
        for stage in range(len(self.stages) - 1):
            if whole and (board := self.view.locate(self.turn.cell[stage : stage + 1])):
                arrival = self._arrival(stage + 1)
                yield Key(self._departure(stage), board_lines(board, paint, line_width(1)))
                yield Key(arrival, board_lines(whole, paint, line_width(0)), glide=True)
                yield Key(arrival, None)

    def _explanations(self) -> Iterator[Explanation]:
        rows = [self._row(stage) for stage in range(len(self.stages))]
        for stage, row in enumerate(rows):
            start = self._departure(stage - 1) if stage else 0
            sentence = phrases.stage_reason(self.turn, stage, self.closed)
            sending = self.turn if stage < 2 else None
            yield Explanation(
                start, self._arrival(stage), rows[max(0, stage - 1)], row, sentence, sending
            )

    def _row(self, stage: int) -> AddressRow:
        fills = [tone.fill for tone in self.tones[stage + 1 :]]
        if stage == 0 and self.view.depth > 1:
            fills[0] = self.look["paper"]  # the first spot alone has no highlight
        return AddressRow(self.turn.player_at(stage), self.stages[stage], fills)
