"""The replay: marks appear in turn, and each played cell grows into the opponent's region."""

import math
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from typing import NamedTuple

from ...phrases.sending import claim_of, reason
from ...rules import SPOTS, Address, Note, Turn
from ...scene.scene import Hold
from ..board import board
from ..holdings import Holdings
from ..layers import region
from ..layers.newest import newest
from ..layers.region import Sending
from ..layers.sent import sending_arrows
from ..layout import Block
from ..plan import Picture, Plan
from ..rungs import Row, move_row, region_row
from ..timeline import TimedTurns, Timeline
from ..wording import Statement, board_name, words_and_ladder
from .paths import Paths, count_rows, ladder_for, rows

_SLOWEST, _FASTEST = 1.5, 1 / 20  # seconds a move
_LOOP = 120
_REST = 3
_QUICKEST_EXPANSION = 1 / 8
_GLANCE, _CHARACTERS_A_SECOND, _LONGEST_READING = 1.5, 15, 45  # how long a note is held
_STEP_ROLES = ("zoom2", "zoom4", "zoom5", "zoom8", "zoom6")


class Pace(NamedTuple):
    move: float
    expansion: float
    """The first part of a move's time; the rest is its hold."""
    rest: float


def pace(count: int, speed: float) -> Pace:
    """The rest at the end is a whole number of moves, so that every change falls on a beat."""
    move = min(_SLOWEST, max(_FASTEST, _LOOP / count))
    beats_of_rest = round(_REST / move)
    move = (count * move + _REST) / (count + beats_of_rest) / speed
    return Pace(move, move / 3 if move / 3 >= _QUICKEST_EXPANSION else 0, beats_of_rest * move)


class _Moment(NamedTuple):
    """How things stand from ``time`` on: after a move, or at the start."""

    time: float
    sending: Sending | None
    statement: Statement
    upper_row: Row
    lower_row: Row


def replay(plan: Plan) -> Picture:
    """Replay the moves that are shown, over the position before them. There may be none."""
    view, look, annotations = plan.view, plan.look, plan.annotations
    timeline = _timeline(plan)
    moments = list(_Moments(plan).of(timeline))
    sendings = [each.sending for each in moments if each.sending]
    explained: TimedTurns = timeline.newest if annotations.explains else ()
    nodes = board(
        plan,
        timeline,
        region=region.shading(view, look, sendings),
        present=[
            region.growing_frame(view, look, sendings),
            newest(view, look, timeline.newest, is_numbered=bool(annotations.numbered)),
        ],
        pointers=[sending_arrows(view, look, plan.words, explained)],
    )
    is_blank = not (plan.shown or plan.game.is_set_up)
    statements = [] if is_blank else [(each.time, each.statement) for each in moments]
    margin, blocks = words_and_ladder(plan, statements, _ladder(plan, moments))
    return Picture(timeline, (*nodes, *margin), blocks, uses_margin=bool(margin))


def _timeline(plan: Plan) -> Timeline:
    """A move with a note lasts as many more beats as the note takes to read."""
    move, expansion, rest = pace(max(1, len(plan.shown)), plan.speed)
    if plan.annotations.is_quiz or plan.expansions == 0 or plan.game.depth == 1:
        expansion = 0
    turns, holds, notes, beats = [], [], [], 0
    for turn in [None] * (plan.shows_start or not plan.shown) + [*plan.shown]:
        note, start = plan.game.notes.get(turn.number if turn else 0, Note()), beats * move
        growth = expansion if turn else 0
        beats += max(1, math.ceil((growth + _reading_time(note) / plan.speed) / move - 1e-9))
        label = plan.words.move(turn, note.glyph) if turn else plan.words.say("start")
        holds.append(Hold(label, start + growth, beats * move))
        notes.append((start, note))
        turns += [(start, turn)] if turn else []
    holds[-1] = holds[-1]._replace(end=holds[-1].end + rest)
    return Timeline(turns, tuple(holds), len(holds) - 1, move, notes if plan.game.notes else ())


def _reading_time(note: Note) -> float:
    if not any(note):
        return 0
    return min(
        _LONGEST_READING, _GLANCE + len(note.text) / _CHARACTERS_A_SECOND + len(note.marks) / 2
    )


class _Moments:
    """Follows the game move by move, to see what the boards hold at the time of each."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._holdings = Holdings(plan.game.start)
        self._results = plan.game.boards
        # The steps' colours keep clear of the region's yellow and the newest move's green.
        roles = ["dropped", *islice(cycle(_STEP_ROLES), plan.game.depth - 1)]
        self._tones = list(map(plan.look.tone, roles))

    def of(self, timeline: Timeline) -> Iterator[_Moment]:
        game, done = self._plan.game, 0
        if len(timeline.holds) > len(timeline.newest):
            start = game.start
            moment = _Moment(0, None, Statement(None, start.to_move or "X", start.result), (), ())
            yield self._sent(moment, (), start.sent_to, start.region, 0)
        turns, holds = game.turns, timeline.holds[-len(timeline.newest) :]
        for (time, shown), hold in zip(timeline.newest, holds, strict=False):
            for turn in turns[done : shown.number]:
                self._holdings.add(turn)
            done = shown.number
            yield self._after(shown, time, hold.start)

    def _after(self, turn: Turn, time: float, rest: float) -> _Moment:
        plan = self._plan
        statement = Statement(turn.player, turn.opponent, turn.result)
        if plan.annotations.explains:
            why = reason(plan.words, turn, self._results, plan.game.rules)
            statement = statement._replace(reason=why)
        row = move_row(self._holdings, turn.cell, self._tones) if plan.annotations.ladder else ()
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
        """``moment``, with all that tells where the next move goes, if that is to be told."""
        plan, holdings, statement = self._plan, self._holdings, moment.statement
        if plan.annotations.is_quiz:
            return moment
        if region is None:
            over = Sending(moment.time, rest, cell, (), None, ())
            return moment._replace(sending=over)
        if sent_to is None:
            return moment
        claim = claim_of(statement.to_play, region, plan.game.depth)
        name = board_name(plan, claim) if plan.annotations.explains else ""
        moment = moment._replace(statement=statement._replace(claim=claim, board_name=name))
        if plan.game.depth > 1:  # In plain tic-tac-toe, shading would tell nothing.
            open_spots = set(SPOTS) - holdings.closed_boards(region)
            sending = Sending(moment.time, rest, cell, sent_to, region, open_spots)
            moment = moment._replace(sending=sending)
        if plan.annotations.ladder:
            row = region_row(holdings, sent_to, region, self._tones[1:], plan.look["region"])
            moment = moment._replace(lower_row=row)
        return moment


def _ladder(plan: Plan, moments: Sequence[_Moment]) -> Block | None:
    paths = [
        Paths(time, statement.mover, upper, statement.to_play, lower)
        for time, _, statement, upper, lower in moments
    ]
    if not (count := count_rows(paths)):
        return None
    ladder = ladder_for(plan, count)
    return Block("ladder", tuple(rows(plan, ladder, paths)), ladder.height)
