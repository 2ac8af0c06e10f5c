"""The replay: marks appear in turn, and each played cell grows into the opponent's region."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...notes.annotation import NO_ANNOTATION, Annotation, drawn_glyph
from ...phrases.sending import board_won, destination_of, reason
from ...rules import SPOTS, Address, Turn
from ...scene.scene import Hold
from ..board import board, is_pointed_out
from ..board_states import BoardStates
from ..context import Context, Picture
from ..ladder_rows import LadderRow, at_a_glance, move_row, region_row
from ..layers import region
from ..layers.marks import newest
from ..layers.region import Sending
from ..layers.sent import sending_arrows
from ..layout import Block
from ..timeline import TimedTurns, Timeline
from ..wording import Statement, board_name, words_and_ladder
from .paths import LadderState, count_rows, ladder_for, rows

_SLOWEST, _FASTEST = 1.5, 1 / 20  # seconds a move
_LOOP = 120
_REST = 3
_QUICKEST_EXPANSION = 1 / 8  # seconds; a quicker one could not be seen, so the region jumps
_BRIEFEST_READING = 0.375  # seconds a move, in which a winning line or a name can be taken in
_GLANCE, _CHARACTERS_A_SECOND, _LONGEST_READING = 1.5, 15, 45  # how long a note is held


class Pace(NamedTuple):
    """The durations of the parts of a replay, in seconds."""

    move: float
    expansion: float
    """The first part of a move's time, in which the region grows. Nothing moves after it."""
    rest: float
    """The pause after the last move."""


def pace(count: int, speed: float) -> Pace:
    """Return the timing for a replay of ``count`` moves, at ``speed`` times the usual pace.

    The final pause lasts a whole number of moves, so that all changes come at even intervals.
    """
    move = min(_SLOWEST, max(_FASTEST, _LOOP / count))
    beats_of_rest = round(_REST / move)
    move = (count * move + _REST) / (count + beats_of_rest) / speed
    return Pace(move, move / 3 if move / 3 >= _QUICKEST_EXPANSION else 0, beats_of_rest * move)


class _Moment(NamedTuple):
    """The state that a replay shows from ``time`` on: after a move, or at the start."""

    time: float
    sending: Sending | None
    statement: Statement
    upper_row: LadderRow
    lower_row: LadderRow


def replay(context: Context) -> Picture:
    """Draw a replay of the moves in ``context.shown``, if any, over the position before them."""
    view, theme, annotations = context.view, context.theme, context.annotations
    timeline = _timeline(context)
    moments = list(_Moments(context).of(timeline))
    sendings = [each.sending for each in moments if each.sending]
    explained: TimedTurns = timeline.newest if annotations.explains else ()
    nodes = board(
        context,
        timeline,
        region=region.shading(view, theme, sendings),
        present=[
            region.growing_frame(view, theme, sendings),
            newest(
                view,
                theme,
                [
                    (at, turn if is_pointed_out(context, turn) else None)
                    for at, turn in timeline.newest
                ],
                annotations.numbered,
            ),
        ],
        pointers=[sending_arrows(view, theme, context.words, explained)],
    )
    is_blank = not (context.shown or context.game.is_set_up or context.spec.asks_for_a_move)
    statements = [] if is_blank else [(each.time, each.statement) for each in moments]
    blocks = words_and_ladder(context, statements, _ladder(context, moments))
    return Picture(timeline, nodes, blocks)


def _timeline(context: Context) -> Timeline:
    """Return the replay's timeline.

    All moves last equally long, except that a move with a note lasts a whole multiple of that, long
    enough to read the note.
    """
    move, expansion, rest = pace(max(1, len(context.shown)), context.speed)
    if context.annotations.is_quiz or context.expansions == 0 or context.game.depth == 1:
        expansion = 0
    turns, holds, notes, beats = [], [], [], 0
    opening = [None] if context.shows_start or not context.shown else []
    for turn in (*opening, *context.shown):
        note, start = context.notes.get(turn.number if turn else 0, NO_ANNOTATION), beats * move
        growth = expansion if turn else 0
        beats += max(1, math.ceil((growth + _reading_time(note) / context.speed) / move - 1e-9))
        label = (
            context.words.move(turn, drawn_glyph(note.glyph))
            if turn
            else context.words.say("start")
        )
        holds.append(Hold(label, start + growth, beats * move))
        notes.append((start, note))
        turns += [(start, turn)] if turn else []
    holds[-1] = holds[-1]._replace(end=holds[-1].end + rest)
    is_hurried = move < _BRIEFEST_READING and not context.can_be_paused
    shown = notes if context.notes else ()
    return Timeline(turns, tuple(holds), len(holds) - 1, move, shown, is_hurried)


def _reading_time(note: Annotation) -> float:
    if not note.is_shown:
        return 0
    return min(
        _LONGEST_READING, _GLANCE + len(note.text) / _CHARACTERS_A_SECOND + len(note.marks) / 2
    )


class _Moments:
    """Builds a replay's moments by following the game move by move."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._board_states = BoardStates(context.game.start)
        self._results = context.game.boards
        self._tones = context.theme.step_tones(context.game.depth)

    def of(self, timeline: Timeline) -> Iterator[_Moment]:
        game, done = self._context.game, 0
        if len(timeline.holds) > len(timeline.newest):
            start = game.start
            moment = _Moment(0, None, Statement(None, start.to_move or "X", start.result), (), ())
            yield self._sent(moment, (), start.sent_to, start.region, 0)
        turns, holds = game.turns, timeline.holds[-len(timeline.newest) :]
        for (time, shown), hold in zip(timeline.newest, holds, strict=False):
            for turn in turns[done : shown.number]:
                self._board_states.add(turn)
            done = shown.number
            moment = self._after(shown, time, hold.start)
            if timeline.is_hurried and hold is not holds[-1]:
                upper, lower = at_a_glance(moment.upper_row), at_a_glance(moment.lower_row)
                moment = moment._replace(upper_row=upper, lower_row=lower)
            yield moment

    def _after(self, turn: Turn, time: float, rest: float) -> _Moment:
        context = self._context
        statement = Statement(turn.player, turn.opponent, turn.result)
        if context.annotations.explains:
            why = reason(context.words, turn, self._results, context.game.rules)
            statement = statement._replace(reason=why, win=board_won(context.words, turn))
        # A puzzle or lesson is about the board to play in, and not about the move that led to it.
        has_row = context.annotations.ladder and not (
            context.spec.asks_for_a_move and turn is context.shown[-1]
        )
        row = move_row(self._board_states, turn, self._tones) if has_row else ()
        moment = _Moment(time, None, statement, row, ())
        return self._sent(moment, turn.cell, turn.sent_to, turn.region, rest)

    def _sent(
        self,
        moment: _Moment,
        cell: Address,
        sent_to: Address | None,
        region: Address | None,
        rest: float,
    ) -> _Moment:
        """Return ``moment`` with the words, shading and ladder row that say where to play next.

        ``rest`` is the time in seconds at which the region stops growing. In a quiz, ``moment`` is
        returned unchanged.
        """
        context, board_states, statement = self._context, self._board_states, moment.statement
        if context.annotations.is_quiz:
            return moment
        if region is None:
            over = Sending(moment.time, rest, cell, (), None, ())
            return moment._replace(sending=over)
        if sent_to is None:
            return moment
        claim = destination_of(statement.to_play, region, context.game.depth)
        name = board_name(context, claim) if context.annotations.explains else ""
        moment = moment._replace(statement=statement._replace(claim=claim, board_name=name))
        if context.game.depth > 1:  # In plain tic-tac-toe, shading would tell nothing.
            open_spots = set(SPOTS) - board_states.closed_boards(region)
            sending = Sending(moment.time, rest, cell, sent_to, region, open_spots)
            moment = moment._replace(sending=sending)
        if context.annotations.ladder:
            row = region_row(
                board_states, sent_to, region, self._tones[1:], context.theme["region"]
            )
            moment = moment._replace(lower_row=row)
        return moment


def _ladder(context: Context, moments: Sequence[_Moment]) -> Block | None:
    paths = [
        LadderState(time, statement.mover, upper, statement.to_play, lower)
        for time, _, statement, upper, lower in moments
    ]
    if not (count := count_rows(paths)):
        return None
    ladder = ladder_for(context, count)
    return Block("ladder", tuple(rows(context, ladder, paths)), ladder.height)
