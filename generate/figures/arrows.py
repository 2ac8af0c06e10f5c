"""Arrows from one place to another. Points are complex numbers here: x + yj."""

import cmath
import math
from typing import NamedTuple

from ..rules import Turn
from ..scene.shapes import Paint, Path, Shape, Step, Style
from .signs import RING
from .viewport import FINDABLE, Box, Viewport

_WIDTH = 0.7
_HEAD = 2.8
_SHORTEST = 9  # between centres; anything nearer gets a hoop, so that the head has room
_OUTER_BOARD = 25  # the size of one of the nine largest places


class Route(NamedTuple):
    """A shaft, which is a Bezier curve from ``start`` to ``neck``, and a head from there on."""

    start: complex
    controls: tuple[complex, complex]
    neck: complex
    tip: complex


def route(tail: Box, head: Box, *, bend: float = 0) -> Route:
    """The way from one place to another. ``bend`` is in radians."""
    start, end = complex(*tail.centre), complex(*head.centre)
    distance = abs(end - start)
    inside = max(abs((end - start).real), abs((end - start).imag)) < head.size * 0.375
    if inside and tail.size < head.size == _OUTER_BOARD:
        return _out_and_back(tail, head)
    if distance >= _SHORTEST:
        along = (end - start) / distance
        leaving, landing = along * cmath.rect(1, -bend), -along * cmath.rect(1, bend)
        start += leaving * min(_clearance(tail, leaving), distance * 0.3)
        end += landing * min(_clearance(head, landing), distance * 0.4)
        pull = abs(end - start) / 4
    else:
        outward = 1j * (start - end) / distance if distance > 0.5 else cmath.rect(1, -cmath.pi / 4)
        if abs(start + outward - (50 + 50j)) > abs(start - outward - (50 + 50j)) + 0.1:
            outward = -outward  # toward the middle, where there is always room
        side = max(0, 0.7 - distance / 8) * (1 if ((start - end) / outward).imag >= 0 else -1)
        leaving, landing = outward * cmath.rect(1, side), outward * cmath.rect(1, -side)
        start += leaving * min(_clearance(tail, leaving), 4)
        end += landing * min(_clearance(head, landing), 4)
        pull = 6
    neck = end + landing * _HEAD
    return Route(start, (start + leaving * pull, neck + landing * pull * 0.7), neck, end)


def sending_route(view: Viewport, turn: Turn) -> Route | None:
    """The way from a mark to the board that it sends to, if an arrow can show it."""
    cell, board = view.locate(turn.cell), view.locate(turn.sent_to)
    if turn.region is None or not turn.sent_to or not cell or not board or board.size > 100:
        return None
    return route(cell, board, bend=0.4)


def _out_and_back(tail: Box, board: Box) -> Route:
    """From a place to the board that it is in: out by a near side, and back to that side."""
    start, middle = complex(*tail.centre), complex(*board.centre)
    # Only the right margin is sure to have no labels.
    ways = [1, *(way for way in (-1, -1j, 1j) if ((middle - (50 + 50j)) / way).real < 1)]
    out = max(ways, key=lambda way: round(((start - middle) / way).real, 3))
    offset = ((start - middle) / out).imag  # along the side
    side = middle + out * (_clearance(board, out) + 0.6)
    tip = side + out * 1j * (offset - math.copysign(board.size / 4, offset))
    neck = tip + out * _HEAD
    controls = side + out * (7 + 1j * offset), neck + out * 3.5
    return Route(start + out * _clearance(tail, out), controls, neck, tip)


def arrow(way: Route, paint: Paint, halo: Paint) -> list[Shape]:
    """A halo, a shaft and a head."""
    start, controls, neck, end = way
    wing = (neck - end) * 0.45j
    curve = _from(start, *controls, neck)
    shaft: tuple[Step, ...] = (("M", (start.real, start.imag)), ("c", curve))
    tip: tuple[Step, ...] = (("M", (end.real, end.imag)), ("l", _from(end, neck + wing)))
    tip += (("l", _from(neck + wing, neck - wing)), ("z", ()))
    return [
        Path(shaft + tip, Style(stroke=halo, width=_WIDTH + 0.6, rounded=True)),
        Path(shaft, Style(stroke=paint, width=_WIDTH, rounded=True)),
        Path(tip, Style(paint, paint, _WIDTH, rounded=True)),
    ]


def _clearance(box: Box, direction: complex) -> float:
    """From the centre of ``box`` to the edge of its highlight, or of its ring."""
    if box.size < FINDABLE:
        return RING + _WIDTH / 2
    return box.size * 0.375 / max(abs(direction.real), abs(direction.imag)) + _WIDTH / 2


def _from(origin: complex, *points: complex) -> tuple[float, ...]:
    return tuple(n for point in points for n in ((point - origin).real, (point - origin).imag))
