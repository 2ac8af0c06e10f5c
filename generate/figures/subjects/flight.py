"""The flight: a camera moves from the last mark out to the whole board, then into the region."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...phrases.sending import board_won, destination_of, reason
from ...rules import Address, is_wide
from ...scene.keyframes import Group, Node, sample, slides, slides_of
from ...scene.motion import Pose
from ...scene.scene import Hold
from ...scene.shapes import Style
from ..annotations import AuthorMarks
from ..board import contents_of, heat_over_time, over_the_grid, under_the_grid
from ..board_states import BoardStates
from ..contents import Contents
from ..context import Context, Picture
from ..ladder_rows import LadderRow, move_row, region_row
from ..layers import captions
from ..layers.captions import Heading
from ..layers.coordinates import coordinates
from ..layers.grid import Descent, gliding_lines, gliding_tiles
from ..layers.marks import newest
from ..layers.region import framed, open_board, open_boards_in_view
from ..layers.sent import sending_arrows
from ..layout import Block
from ..nested_highlights import Highlights, NestedHighlights
from ..signs import rounded
from ..timeline import Timeline
from ..viewport import FINDABLE, PLACE_SHARE, WHOLE, Viewport
from ..wording import Statement, board_name, words_and_ladder
from .camera import CameraStep, emerging, fading, filmed, steps_along
from .paths import LadderState, count_rows, ladder_for, rows
from .replay import replay

_SLOWEST, _FASTEST = 0.9, 0.35  # seconds a level
_ONE_WAY = 9  # The pace rises to keep each way to this many seconds.
_REST_AT_THE_MARK, _REST_AT_THE_TOP, _REST_IN_THE_REGION = 1.5, 1.5, 2.5
_WRITTEN_LEVELS = 2
_OUTLINE = 0.024  # of a highlight's side


class _Layers(NamedTuple):
    """What one camera step shows, back to front. The grid lies just above ``shading``."""

    outer_shading: Sequence[Node]
    """The shading that fades, with ``outer_marks``, as the step's inner board fills the view."""
    shading: Sequence[Node]
    marks: Sequence[Node]
    outer_marks: Sequence[Node]
    inner_signs: Sequence[Node]
    """The mark's ring or the frame, as they are when the inner board fills the view."""


def flight(context: Context) -> Picture:
    """Draw a camera's flight from the last mark out to the whole board, and into the region.

    If there is no level to fly through, fall back to a replay.
    """
    flown = _Flight(context)
    return flown.picture() if flown.steps else replay(context)


class _Flight:
    def __init__(self, context: Context) -> None:
        self.context, game = context, context.game
        self.turn = context.shown[-1] if context.shown else None
        self.position = game.position
        self.region = None if self.position.sent_to is None else self.position.region
        self.trail, self.board_states = (
            NestedHighlights(game, context.theme),
            BoardStates(self.position),
        )

        seconds = min(_SLOWEST, max(_FASTEST, _ONE_WAY / game.depth)) / context.speed
        played_in = self.turn.cell[:-1] if self.turn else ()
        start = _REST_AT_THE_MARK / context.speed
        self.outward = steps_along(played_in, start, seconds, is_inward=False)
        self.top_start = self.outward[-1].end if self.outward else 0
        rest = _REST_AT_THE_TOP if self.region else _REST_IN_THE_REGION
        self.top_end = self.top_start + rest / context.speed
        self.inward = steps_along(self.region or (), self.top_end, seconds, is_inward=True)
        self.steps = [*self.outward, *self.inward]
        note = context.notes.get(game.move_count)
        newest, notes = [(0.0, turn) for turn in game.turns[-1:]], [(0, note)] if note else []
        self.timeline = Timeline(newest, tuple(self._holds()), len(self.outward), notes=notes)
        self._contents: dict[Address, Contents] = {(): contents_of(context, self.timeline)}
        _, self.heat = heat_over_time(context, self.timeline)[-1]
        own = context.annotations.marks
        noted = note.marks if note else ()
        self.marks = AuthorMarks.of((*own.highlights, *own.arrows, *own.labels, *noted), 0)
        self.glyph = self.timeline._replace(notes=[(0, note._replace(marks=()))] if note else ())
        """The timeline of the whole board, less the note's marks, which are in ``marks``."""

    def picture(self) -> Picture:
        context, steps = self.context, self.steps
        times = [0, *(step.start for step in steps[1:])]
        outer_shading, shading, marks, outer_marks, inner_signs = (
            slides_of(zip(times, (sample(nodes, 0) for nodes in layer), strict=True))
            for layer in zip(*map(self._layers, steps), strict=True)
        )
        descents = list(map(self._descent, steps))
        layers = (
            gliding_tiles(context.theme, descents),
            fading(steps, [outer_shading]),
            Group("highlights", (shading,)),
            gliding_lines(context.theme, descents),
            marks,
            fading(steps, [outer_marks]),
            emerging(steps, [inner_signs]),
        )
        blocks = words_and_ladder(
            context, [(0, self._statement())], self._ladder(), tells_depth=False
        )
        levels = ((time, Heading(self._level_name(level))) for time, _, level in self._visits())
        where = captions.headings("level", context.theme, levels)
        return Picture(self.timeline, (filmed(steps, layers, context.frame),), [where, *blocks])

    def _holds(self) -> Iterator[Hold]:
        """Yield a labelled pause for each level. It lasts no time where the camera flies on."""
        words = self.context.words
        mover = words.name(self.turn.player) if self.turn else ""
        for step in self.outward:
            label = words.say("flight-out", player=mover)
            yield Hold(label, 0 if step.is_innermost else step.start, step.start)
        yield Hold(words.say("flight-top"), self.top_start, self.top_end)
        for step in self.inward:
            label = words.say("flight-in", player=words.name(self.position.to_move or "X"))
            rest = _REST_IN_THE_REGION / self.context.speed if step.is_innermost else 0
            yield Hold(label, step.end, step.end + rest)

    def _visits(self) -> Iterator[tuple[float, bool, int]]:
        """Yield ``(seconds, is_inward, level)`` whenever the nearest level or direction changes."""
        yield 0, not self.outward, len(self.outward)
        for step in self.steps:
            if step.is_inward and not step.board:
                yield step.start, True, 0
            yield (step.start + step.end) / 2, step.is_inward, len(step.board) + step.is_inward

    def _level_name(self, level: int) -> str:
        return self.context.words.say("level", number=level + 1, depth=self.context.game.depth)

    def _descent(self, step: CameraStep) -> Descent:
        far, near = (step.start, step.end) if step.is_inward else (step.end, step.start)
        return Descent(self.context.game.depth - len(step.board), far, near)

    def _inside(self, board: Address) -> Contents:
        """Return the contents of ``board``, filtered from its parent's, which are few."""
        if board not in self._contents:
            self._contents[board] = self._inside(board[:-1]).inside(board)
        return self._contents[board]

    def _layers(self, step: CameraStep) -> _Layers:
        far = self.context.view._replace(focus=step.board)
        near = far._replace(
            pixel=far.pixel * PLACE_SHARE
        )  # This has the detail of the step's near end.
        contents = self._inside(step.board)
        outer = contents.with_boards(lambda board: board in (step.inner, ()))._replace(marks=[])
        inner = contents.with_boards(lambda board: board not in (step.inner, ()))

        level, trail = len(step.inner), self._region if step.is_inward else self._move
        stays = step.is_inward and step.is_innermost  # The flight ends on the region's highlight.
        own = trail(near, range(level, level + (not stays)))
        deeper = trail(near, range(level + (not stays), far.depth + 1))
        # At the top both trails show, and the one that the camera does not follow fades.
        other = self._move if step.is_inward else self._region
        passing = Highlights((), ()) if step.board else other(far, range(far.depth + 1))
        staying, nothing_new = self._staying(near), self.timeline._replace(newest=(), notes=())
        # Only the whole board has the moves' numbers and the glyph.
        timeline, pointers = (nothing_new, []) if step.board else (self.glyph, [*self._pointers()])
        signs = (*passing.above, *own.above, *self._signs(far, step))
        x, y, size = WHOLE.inner([step.spot])
        inner_signs = tuple(self._signs(far._replace(focus=step.inner), step))
        return _Layers(
            outer_shading=(*passing.beneath, *own.beneath),
            shading=under_the_grid(staying, nothing_new, contents, deeper.beneath),
            marks=over_the_grid(staying, nothing_new, inner, deeper.above),
            outer_marks=over_the_grid(self._fading(far), timeline, outer, signs, pointers),
            inner_signs=(Group("", inner_signs, Pose(x, y, size / WHOLE.size)),),
        )

    def _signs(self, view: Viewport, step: CameraStep) -> Iterator[Node]:
        """Draw a ring round a tiny mark on the way out, and the frame on the way in.

        The whole board has both.
        """
        theme, is_top = self.context.theme, not view.focus
        if self.region is not None and (step.is_inward or is_top):
            yield Group("frame", tuple(framed(view, theme, self.region)))
        if self.turn and (is_top or not step.is_inward) and view.cell_size < FINDABLE:
            yield newest(view, theme, [(0, self.turn)])

    def _staying(self, view: Viewport) -> Context:
        """Return the context for what grows with the camera: the heat, and the nearer marks."""
        own, level = self.context.annotations, len(view.focus)
        levels = range(level + 1, level + _WRITTEN_LEVELS + 1)
        marks = AuthorMarks(
            tuple(each for each in self.marks.highlights if len(each.address) in levels),
            (),
            tuple(each for each in self.marks.labels if len(each.address) in levels),
        )
        return self.context._replace(
            view=view, annotations=own._replace(marks=marks, heat=self.heat)
        )

    def _fading(self, view: Viewport) -> Context:
        """Return the context for what the camera leaves behind. The whole board has the arrows."""
        marks = AuthorMarks((), () if view.focus else self.marks.arrows, ())
        own = self.context.annotations._replace(marks=marks, heat=())
        return self.context._replace(view=view, annotations=own)

    def _pointers(self) -> Iterator[Node]:
        """Draw the sending arrow and the coordinates, which only the whole board shows."""
        view, theme, words = self.context.view, self.context.theme, self.context.words
        if self.context.annotations.explains:
            yield sending_arrows(view, theme, words, [(0, self.turn)])
        if self.context.annotations.coordinates:
            yield coordinates(view, theme, words.notation)

    def _move(self, view: Viewport, lengths: range) -> Highlights:
        """Draw the highlights on the last move's prefixes that have the given ``lengths``."""
        cell = self.turn.cell if self.turn else ()
        wanted = (length for length in lengths if 2 <= length <= len(cell))
        return self.trail.highlights(view, cell, 0, wanted, outline=_OUTLINE)

    def _region(self, view: Viewport, lengths: range) -> Highlights:
        """Draw the highlights on the region's prefixes that have the given ``lengths``.

        A region that is made of boards is shown by shading the open ones.
        """
        region = self.region
        if region is None:
            return Highlights((), ())
        has_tiles = is_wide(region, view.depth)
        around = (length for length in lengths if 1 <= length < len(region))
        beneath, above = self.trail.highlights(view, region, 1, around, outline=_OUTLINE)
        box = view.locate(region) if len(region) in lengths else None
        fill = self.context.theme["region"]
        if box and box.size >= view.pixel and has_tiles:
            pose, spots = open_boards_in_view(view, region, self.position.open_spots(region))
            beneath += (Group("region", tuple(open_board(spot, fill) for spot in spots), pose),)
        elif box and box.size >= view.pixel:
            beneath += (Group("region", (rounded(box.square(Style(fill))),)),)
        return Highlights(beneath, above)

    def _statement(self) -> Statement:
        context, turn, player = self.context, self.turn, self.position.to_move or "X"
        statement = Statement(turn and turn.player, player, self.position.result)
        if turn:
            why = reason(context.words, turn, context.game.boards, context.game.rules)
            statement = statement._replace(reason=why, win=board_won(context.words, turn))
        if self.region is None:
            return statement
        claim = destination_of(player, self.region, context.game.depth)
        return statement._replace(claim=claim, board_name=board_name(context, claim))

    def _ladder(self) -> Block | None:
        context, region = self.context, self.region
        if not context.annotations.ladder:
            return None
        tones = context.theme.step_tones(context.game.depth)
        upper = move_row(self.board_states, self.turn, tones) if self.turn else ()
        lower: LadderRow = ()
        if region is not None:
            sent_to = self.position.sent_to or ()
            lower = region_row(
                self.board_states, sent_to, region, tones[1:], context.theme["region"]
            )
        mover = self.turn.player if self.turn else None
        paths = [LadderState(0, mover, upper, self.position.to_move or "X", lower)]
        ladder, shown = (
            ladder_for(context, count_rows(paths)),
            [row for row in (upper, lower) if row],
        )

        def cursor(visit: tuple[bool, int]) -> Iterator[Node]:
            is_inward, level = visit
            tier = len(shown) - 1 if is_inward else 0
            slot = next(
                slot
                for slot, board_in_row in enumerate(shown[tier])
                if level in board_in_row.levels
            )
            yield ladder.cursor(ladder.box(tier, slot, is_last=slot == len(shown[tier]) - 1))

        visits = ((time, (is_inward, level)) for time, is_inward, level in self._visits())
        return Block(
            "ladder", (*rows(context, ladder, paths), slides(visits, cursor)), ladder.height
        )
