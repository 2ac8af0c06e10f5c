"""Arrows from one place to another. Points are complex numbers here: x + yj."""

import cmath
import math
from typing import NamedTuple

from ..phrases import Phrasebook
from ..rules import Address, Turn, common_start, is_inside
from ..scene.shapes import Paint, Path, PathCommand, Rect, Shape, Style
from ..scene.text_layout import centred, fitted, room_for
from .signs import ring_reach
from .theme import Theme
from .viewport import FINDABLE, FRAME, LINED_REACH, PLACE_SHARE, WHOLE, Box, Viewport

# An arrow ends inside its place, or it would seem to point at a neighbour. This is how far from the
# centre, as a share of the place.
_CELL_CLEARANCE, _BOARD_CLEARANCE = 0.42, 0.38
_LEAST_CLEARANCE = 0.15  # An arrow from close by may reach this far in, to have some length.
_LARGEST_CELL_CLEARANCE = 4.5
_WIDTH = 0.7
_HALO = 0.6  # how much wider the halo is than the shaft
_HEAD = 2.2
_SENDING_BEND = 0.4  # radians
_EDGE = FRAME.width / 2 - 1  # An arrow that leaves the view ends this far from the middle.
_FAR_OFF = 10_000
_NOTE_SIZE, _WIDEST_NOTE = 2.6, 30
# If the head is nearer than this to the tail's centre, the arrow loops to make room for its tip.
_SHORTEST = 4
_OUTER_BOARD = WHOLE.size * PLACE_SHARE  # the size of one of the nine largest places


class Route(NamedTuple):
    """An arrow's geometry: a Bezier shaft from ``start`` to ``neck``, then a head to ``tip``."""

    start: complex
    controls: tuple[complex, complex]
    neck: complex
    tip: complex
    edge: complex | None = None
    """The point at which the arrow is cut off, if one of its ends is out of view."""


class _End(NamedTuple):
    """The place at one end of an arrow. A point at the edge of the view has no size."""

    box: Box
    is_cell: bool = False


def route(view: Viewport, tail: Address, head: Address, *, bend: float = 0) -> Route | None:
    """Return the route of an arrow from ``tail`` to ``head``, or ``None`` if it cannot be shown.

    ``bend`` is the angle, in radians, by which each end turns away from the straight line.
    """
    if is_inside(view.focus, tail) or is_inside(view.focus, head):
        return None  # One end is all of the view, so there is no direction to point in.
    start, end = (
        _End(box, len(at) == view.depth) if (box := view.within_view(at)) else None
        for at in (tail, head)
    )
    if start and end:
        return _between(start, end, bend)
    if not (crossing := _part_in_view(_centre(view, tail), _centre(view, head))):
        return None
    entry, leaving = (_End(Box(point.real, point.imag, 0)) for point in crossing)
    return _between(start or entry, end or leaving, 0)._replace(edge=crossing[end is None])


def _centre(view: Viewport, place: Address) -> complex:
    """Return the centre of ``place``.

    A place that is too far from the view to locate gets a distant point in the right direction.
    """
    if box := view.locate(place):
        return complex(*box.centre)
    shared = len(common_start(view.focus, place))
    there, here = (complex(*WHOLE.inner(each[shared:]).centre) for each in (place, view.focus))
    return (50 + 50j) + (there - here) * _FAR_OFF


def _part_in_view(start: complex, end: complex) -> tuple[complex, complex] | None:
    """Clip the line from ``start`` to ``end`` to the view.

    Return ``None`` if too little is left.
    """
    along, first, last = end - start, 0.0, 1.0
    for at, step in ((start.real, along.real), (start.imag, along.imag)):
        if step:
            entry, leaving = sorted((50 + side * _EDGE - at) / step for side in (-1, 1))
            first, last = max(first, entry), min(last, leaving)
        elif abs(at - 50) > _EDGE:
            return None
    is_seen = (last - first) * abs(along) > _HEAD
    return (start + along * first, start + along * last) if is_seen else None


def _between(tail: _End, head: _End, bend: float) -> Route:
    """Return the route from ``tail`` to ``head``: an arc, or a loop if they are close together."""
    start, end = complex(*tail.box.centre), complex(*head.box.centre)
    distance = abs(end - start)
    offset = max(abs((end - start).real), abs((end - start).imag))
    if offset < head.box.size * LINED_REACH and tail.box.size < head.box.size == _OUTER_BOARD:
        return _out_and_back(tail, head.box)
    longest = distance - head.box.size * _LEAST_CLEARANCE
    room = distance - _clearance(head, (start - end) / distance) if distance else 0
    is_board = not head.is_cell and head.box.size >= FINDABLE
    room = max(room, min(longest, _SHORTEST + _HEAD)) if is_board else room
    if room >= _SHORTEST or not (tail.box.size and head.box.size):
        along = (end - start) / distance
        leaving, landing = along * cmath.rect(1, -bend), -along * cmath.rect(1, bend)
        start += leaving * min(_clearance(tail, leaving), room * 0.45)
        end += landing * min(_clearance(head, landing), distance - room)
        pull = abs(end - start) / 4
    else:
        outward = 1j * (start - end) / distance if distance > 0.5 else cmath.rect(1, -cmath.pi / 4)
        if abs(start + outward - (50 + 50j)) > abs(start - outward - (50 + 50j)) + 0.1:
            outward = -outward  # toward the middle, where there is always room
        side = max(0, 0.7 - distance / 8) * (1 if ((start - end) / outward).imag >= 0 else -1)
        leaving, landing = outward * cmath.rect(1, side), outward * cmath.rect(1, -side)
        start += leaving * min(_clearance(tail, leaving), 4)
        end += landing * _clearance(head, landing)
        pull = 6
    neck = end + landing * _HEAD
    return Route(start, (start + leaving * pull, neck + landing * pull * 0.7), neck, end)


def sending_route(view: Viewport, turn: Turn) -> Route | None:
    """Return the route from the mark of ``turn`` to the board it sends to, if it can be shown.

    There is none if the move has just closed the board that it sends to, which is its own.
    """
    if turn.region is None or (turn.escalated and is_inside(turn.cell, turn.sent_to)):
        return None
    return route(view, turn.cell, turn.sent_to, bend=_SENDING_BEND)


def _out_and_back(tail: _End, board: Box) -> Route:
    """Return a route from ``tail`` out through a near side of its own ``board``, and back to it."""
    start, middle = complex(*tail.box.centre), complex(*board.centre)
    # There is no room beyond the edge of the picture.
    ways = [way for way in (1, -1, -1j, 1j) if ((middle - (50 + 50j)) / way).real < 1]
    out = max(ways, key=lambda way: round(((start - middle) / way).real, 3))
    offset = ((start - middle) / out).imag  # along the side
    side = middle + out * board.size * LINED_REACH
    tip = side + out * 1j * (offset - math.copysign(board.size / 4, offset))
    neck = tip + out * _HEAD
    controls = side + out * (7 + 1j * offset), neck + out * 3.5
    return Route(start + out * _clearance(tail, out), controls, neck, tip)


def arrow(way: Route, paint: Paint, halo: Paint, theme: Theme, words: Phrasebook) -> list[Shape]:
    """Draw an arrow along ``way``: a halo, a shaft, a head, and a note if an end is out of view."""
    start, controls, neck, end, edge = way
    wing = (neck - end) * 0.45j
    curve = _relative_to(start, *controls, neck)
    shaft: tuple[PathCommand, ...] = (("M", (start.real, start.imag)), ("c", curve))
    tip: tuple[PathCommand, ...] = (
        ("M", (end.real, end.imag)),
        ("l", _relative_to(end, neck + wing)),
    )
    tip += (("l", _relative_to(neck + wing, neck - wing)), ("z", ()))
    return [
        Path(
            shaft + tip, Style(stroke=halo, width=_WIDTH + _HALO, round_ends=True, round_joins=True)
        ),
        Path(shaft, Style(stroke=paint, width=_WIDTH, round_ends=True)),
        Path(tip, Style(paint, paint, _WIDTH, round_joins=True)),
        *(
            []
            if edge is None
            else _note(way, edge, words.say("out-of-view"), theme["text"], theme["paper"])
        ),
    ]


def _note(way: Route, edge: complex, words: str, paint: Paint, paper: Paint) -> list[Shape]:
    """Draw ``words`` on a slip of paper beside ``edge``, where the arrow is cut off."""
    if not words:
        return []
    width, height = min(_WIDEST_NOTE, (room_for(words) + 0.2) * _NOTE_SIZE), _NOTE_SIZE * 1.4
    inward = way.start + way.tip - 2 * edge
    if abs(edge.imag - 50) > abs(edge.real - 50):
        x, y = edge.real - math.copysign(width / 2 + _HEAD, inward.real), edge.imag
    else:
        x, y = edge.real, edge.imag - math.copysign(height, inward.imag)
    x = min(max(x, 50 - _EDGE + width / 2), 50 + _EDGE - width / 2)
    y = min(max(y, 50 - _EDGE + height / 2), 50 + _EDGE - height / 2)
    slip = Rect(x - width / 2, y - height / 2, width, height, Style(paper), corner=1)
    return [slip, fitted(centred(words, x, y, _NOTE_SIZE, paint), width)]


def _clearance(place: _End, direction: complex) -> float:
    """Return how far along ``direction`` from the centre of a ``place`` an arrow starts or ends.

    That is just clear of a cell's mark or of a tiny place's ring, and just inside a board's edge.
    """
    box = place.box
    if box.size == 0:
        return 0
    if box.size < FINDABLE:
        return (ring_reach(box) + _WIDTH) / max(abs(direction.real), abs(direction.imag))
    if place.is_cell:
        return min(_LARGEST_CELL_CLEARANCE, box.size * _CELL_CLEARANCE) + _WIDTH
    return box.size * _BOARD_CLEARANCE / max(abs(direction.real), abs(direction.imag))


def _relative_to(origin: complex, *points: complex) -> tuple[float, ...]:
    """Return ``points`` relative to ``origin``, flattened into the numbers of a path command."""
    return tuple(n for point in points for n in ((point - origin).real, (point - origin).imag))
