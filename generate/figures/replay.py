"""The replay: marks appear in turn, and each played cell grows into the opponent's region."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .. import words
from ..rules import Turn
from ..scene import Actor, Group, Hold, Key, slides
from ..shapes import Shape, restyled
from .marks import highlight, ring
from .sheet import FINDABLE, Lesson, Row, Sheet, Story
from .theme import Tone

_SLOWEST, _FASTEST = 1.5, 1 / 20  # seconds a move
_LOOP = 120
_REST = 3
_QUICKEST_EXPANSION = 1 / 8
_WIDENING = 0.4  # the share of an expansion that is left for an escalation


class Pace(NamedTuple):
    move: float
    expansion: float
    """The first part of a move's time; the rest is its hold."""
    rest: float


def pace(count: int, speed: float) -> Pace:
    move = min(_SLOWEST, max(_FASTEST, _LOOP / count)) / speed
    return Pace(move, move / 3 if move / 3 >= _QUICKEST_EXPANSION else 0, _REST / speed)


def replay(sheet: Sheet, turns: Sequence[Turn]) -> Story:
    """Replay ``turns``, the game's last, over the position before them."""
    options, theme = sheet.options, sheet.theme
    move, expansion, rest = pace(len(turns), options.speed)
    if options.quiz or options.animate_limit == 0:
        expansion = 0
    newest = [(index * move, turn) for index, turn in enumerate(turns)]
    holds = [Hold(words.move_label(turn), at + expansion, at + move) for at, turn in newest]
    holds[-1] = holds[-1]._replace(end=holds[-1].end + rest)

    region, last = theme.tone("region"), theme.tone("last")
    sendings = [] if options.quiz else [(at, at + expansion, turn) for at, turn in newest]
    shading = Actor(tuple(key for each in sendings for key in _shading(sheet, region, *each)))
    # The shading passes beneath closed boards, so its outline travels above everything too.
    outline = Actor(tuple(key for each in sendings for key in _outline(sheet, region, *each)))
    rings = slides(frame for each in sendings for frame in _region_ring(sheet, region, *each))
    return Story(
        newest=newest,
        holds=tuple(holds),
        still=len(holds) - 1,
        lessons=[_lesson(sheet, *each) for each in sendings if options.explain],
        cell_tone=last,
        below_closed=(Group("region", (shading,)),),
        below_grid=(Group("newest", slides((at, _newest(sheet, t, last)) for at, t in newest)),),
        above_marks=(Group("sending", (*rings, outline)),),
    )


def _shading(sheet: Sheet, tone: Tone, start: float, end: float, turn: Turn) -> Iterator[Key]:
    """The cell grows into the board that it sends to, and widens from there if that is closed."""
    if turn.region is None:
        yield Key(start, None)
        return
    stops = [(start, turn.cell)] if end > start else []
    if stops and turn.escalated:
        stops.append((end - (end - start) * _WIDENING, turn.sent_to))
    before = None
    for time, address in [*stops, (end, turn.region)]:
        box = sheet.locate(address)
        yield Key(time, box and highlight(box, tone), glide=bool(before and box))
        before = box


def _outline(sheet: Sheet, tone: Tone, start: float, end: float, turn: Turn) -> Iterator[Key]:
    if end > start:
        for time, shape, glide in _shading(sheet, tone, start, end, turn):
            yield Key(time, shape and restyled(shape, fill=None), glide)
        yield Key(end, None)


def _region_ring(
    sheet: Sheet, tone: Tone, start: float, end: float, turn: Turn
) -> Iterator[tuple[float, Sequence[Shape]]]:
    box = sheet.locate(turn.region) if turn.region else None
    yield start, ()
    if box and box.size < FINDABLE / 2:
        yield end, [ring(box, tone.outline)]


def _newest(sheet: Sheet, turn: Turn, tone: Tone) -> Sequence[Shape]:
    """The newest cell's highlight. A cell too small for one is ringed instead."""
    box = sheet.within_view(turn.cell)
    if box is None or box.size < FINDABLE:
        return []
    return [highlight(box.scaled(1.27) if sheet.options.numbers else box, tone)]


def _lesson(sheet: Sheet, start: float, end: float, turn: Turn) -> Lesson:
    paper, kept = sheet.theme["paper"], [sheet.theme["region"]] * sheet.depth
    played = Row(turn.player, turn.cell, [paper, *kept])
    if turn.region is None:
        played = played._replace(fills=[paper] * sheet.depth)
        return Lesson(start, start, played, played, words.consequence(turn), None)
    reply = Row(turn.opponent, turn.region, kept)
    return Lesson(start, end, played, reply, words.consequence(turn), turn)
