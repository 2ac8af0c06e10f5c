"""The replay: marks appear in turn, and each played cell grows into the opponent's region."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ... import phrases
from ...rules import Position, Turn
from ...scene.keyframes import Actor, Group, Key, slides
from ...scene.scene import Hold
from ...scene.shapes import Shape, restyled
from ..annotations import Annotations
from ..look import Look, Tone
from ..signs import highlight, ring
from ..timeline import AddressRow, Explanation, Staging, Timeline
from ..viewport import FINDABLE, Viewport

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


def replay(
    view: Viewport,
    look: Look,
    annotations: Annotations,
    turns: Sequence[Turn],
    *,
    speed: float,
    expands: bool,
) -> Staging:
    """Replay ``turns``, the game's last, over the position before them."""
    move, expansion, rest = pace(len(turns), speed)
    if annotations.is_quiz or not expands:
        expansion = 0
    newest = [(index * move, turn) for index, turn in enumerate(turns)]
    holds = [Hold(phrases.move_label(turn), at + expansion, at + move) for at, turn in newest]
    holds[-1] = holds[-1]._replace(end=holds[-1].end + rest)

    region, last = look.tone("region"), look.tone("last")
    sendings = [] if annotations.is_quiz else [(at, at + expansion, turn) for at, turn in newest]
    shading = Actor(tuple(key for each in sendings for key in _shading(view, region, *each)))
    # The shading passes beneath closed boards, so its outline travels above everything too.
    outline = Actor(tuple(key for each in sendings for key in _outline(view, region, *each)))
    rings = slides(frame for each in sendings for frame in _region_ring(view, region, *each))
    return Staging(
        timeline=Timeline(newest, tuple(holds), still=len(holds) - 1),
        explanations=[_explanation(view, look, *each) for each in sendings if annotations.explains],
        cell_tone=last,
        below_closed=(Group("region", (shading,)),),
        below_grid=(
            Group("newest", slides((at, _newest(view, annotations, t, last)) for at, t in newest)),
        ),
        above_marks=(Group("sending", (*rings, outline)),),
    )


def position_alone(
    view: Viewport, look: Look, annotations: Annotations, position: Position
) -> Staging:
    """A position in which no move has been made: only its region, if that is known."""
    region = None if annotations.is_quiz or position.sent_to is None else position.region
    box = None if region is None else view.locate(region)
    shading = (highlight(box, look.tone("region")),) if box else ()
    timeline = Timeline([], (Hold("The start", 0, 1),), still=0)
    return Staging(timeline, [], look.tone("last"), below_closed=(Group("region", shading),))


def _shading(view: Viewport, tone: Tone, start: float, end: float, turn: Turn) -> Iterator[Key]:
    """The cell grows into the board that it sends to, and widens from there if that is closed."""
    if turn.region is None:
        yield Key(start, None)
        return
    stops = [(start, turn.cell)] if end > start else []
    if stops and turn.escalated:
        stops.append((end - (end - start) * _WIDENING, turn.sent_to))
    before = None
    for time, address in [*stops, (end, turn.region)]:
        box = view.locate(address)
        yield Key(time, box and highlight(box, tone), glide=bool(before and box))
        before = box


def _outline(view: Viewport, tone: Tone, start: float, end: float, turn: Turn) -> Iterator[Key]:
    if end > start:
        for time, shape, glide in _shading(view, tone, start, end, turn):
            yield Key(time, shape and restyled(shape, fill=None), glide)
        yield Key(end, None)


def _region_ring(
    view: Viewport, tone: Tone, start: float, end: float, turn: Turn
) -> Iterator[tuple[float, Sequence[Shape]]]:
    box = view.locate(turn.region) if turn.region else None
    yield start, ()
    if box and box.size < FINDABLE / 2:
        yield end, [ring(box, tone.outline)]


def _newest(view: Viewport, annotations: Annotations, turn: Turn, tone: Tone) -> Sequence[Shape]:
    """The newest cell's highlight. A cell too small for one is ringed instead."""
    box = view.within_view(turn.cell)
    if box is None or box.size < FINDABLE:
        return []
    return [highlight(box.scaled(1.27) if annotations.first_numbered else box, tone)]


def _explanation(view: Viewport, look: Look, start: float, end: float, turn: Turn) -> Explanation:
    paper, kept = look["paper"], [look["region"]] * view.depth
    played = AddressRow(turn.player, turn.cell, [paper, *kept])
    if turn.region is None:
        played = played._replace(fills=[paper] * view.depth)
        return Explanation(start, start, played, played, phrases.consequence(turn), None)
    reply = AddressRow(turn.opponent, turn.region, kept)
    return Explanation(start, end, played, reply, phrases.consequence(turn), turn)
