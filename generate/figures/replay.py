"""The replay: marks appear in turn, and each played cell grows into the opponent's region."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .. import words
from ..rules import Address, Turn
from ..scene import Actor, Group, Hold, Key, slides
from ..shapes import Rect, Shape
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
    regions: list[tuple[float, Sequence[Shape]]] = []
    flights: list[Key] = []
    for time, turn in [] if options.quiz else newest:
        if expansion:
            regions.append((time, ()))
            flights += _flight(sheet, turn, region, time, expansion)
        regions.append((time + expansion, _region(sheet, turn.region, region)))
    square, *rings = slides(regions) or [Actor(())]
    return Story(
        newest=newest,
        holds=tuple(holds),
        still=len(holds) - 1,
        lessons=[_lesson(sheet, *each, expansion) for each in newest if options.explain],
        cell_tone=last,
        below_closed=(Group("region", (square,)),),
        below_grid=(Group("newest", slides((at, _newest(sheet, t, last)) for at, t in newest)),),
        above_marks=(Group("sending", (*rings, Actor(tuple(flights)))),),
    )


def _region(sheet: Sheet, region: Address | None, tone: Tone) -> Sequence[Shape]:
    box = None if region is None else sheet.locate(region)
    if box is None:
        return ()
    return [highlight(box, tone), *([ring(box, tone.outline)] if box.size < FINDABLE / 2 else [])]


def _newest(sheet: Sheet, turn: Turn, tone: Tone) -> Sequence[Shape]:
    """The newest cell's highlight. A cell too small for one is ringed instead."""
    box = sheet.within_view(turn.cell)
    if box is None or box.size < FINDABLE:
        return []
    return [highlight(box.scaled(1.27) if sheet.options.numbers else box, tone)]


def _flight(sheet: Sheet, turn: Turn, tone: Tone, start: float, seconds: float) -> Iterator[Key]:
    """The cell grows into the board that it sends to, and widens from there if that is closed."""
    if turn.region is None:
        return
    stops = [(start, turn.cell), (start + seconds, turn.region)]
    if turn.escalated:
        stops.insert(1, (start + seconds * (1 - _WIDENING), turn.sent_to))
    before: Rect | None = None
    for time, address in stops:
        box = sheet.locate(address)
        shape = box and box.square(tone.style(box.size)._replace(fill_opacity=0.6))
        yield Key(time, shape, glide=bool(before and shape))
        before = shape
    yield Key(start + seconds, None)


def _lesson(sheet: Sheet, time: float, turn: Turn, seconds: float) -> Lesson:
    paper, kept = sheet.theme["paper"], [sheet.theme["region"]] * sheet.depth
    played = Row(turn.player, turn.cell, [paper, *kept])
    if turn.region is None:
        played = played._replace(fills=[paper] * sheet.depth)
        return Lesson(time, time, played, played, words.consequence(turn), None)
    reply = Row(turn.opponent, turn.region, kept)
    return Lesson(time, time + seconds, played, reply, words.consequence(turn), turn)
