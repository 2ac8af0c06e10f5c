"""Move numbers, placed in whichever way can be read at the cells' size."""

import math
from collections.abc import Iterable, Iterator, Sequence

from ... import limits
from ...rules import Turn
from ...scene.keyframes import Actor, Arrivals, Group, slides
from ...scene.shapes import (
    Path,
    Shape,
    Style,
    Text,
    circle,
    line,
)
from ..annotations import Annotations
from ..arrows import sending_route
from ..lettering import centred, text_width
from ..look import Look
from ..viewport import FRAME, Box, Viewport

_MOST_BADGES = 40
_BADGE = 1.6  # its radius
_NUMBERABLE = 6  # pixels: in a smaller cell, it would only be dirt

Point = tuple[float, float]


def numbers(
    view: Viewport, look: Look, annotations: Annotations, arrivals: Iterable[tuple[float, Turn]]
) -> Group:
    """A number in each cell's corner. Where that is hard to read, it starts out on a badge."""
    numbered = [
        (time, turn, box)
        for time, turn in arrivals
        if annotations.numbers(turn.number) and (box := view.within_view(turn.cell))
    ]
    badges = 0 if _corners_suffice(view) else _MOST_BADGES
    # A number goes to its corner when a later move takes its badge.
    corners = tuple(
        (time, _in_corner(look, turn, box))
        for (_, turn, box), (time, _, _) in zip(numbered, numbered[badges:], strict=False)
        if box.size >= _NUMBERABLE * view.pixel
    )
    return Group(
        "numbers",
        (Arrivals(corners), *(_badges(view, look, annotations, numbered) if badges else ())),
    )


def _corners_suffice(view: Viewport) -> bool:
    return view.levels <= 2


def _in_corner(look: Look, turn: Turn, box: Box) -> Text:
    label = str(turn.number)
    size = min(box.size * 0.38, 4.4, box.size * 0.8 / text_width(label))
    x, y = box.x + box.size * 0.91, box.y + box.size * 0.9
    halo = look["paper"], min(size * 0.22, 0.9)  # keeps it clear of a winning line
    return Text(label, x, y, size, Style(look["text"], *halo, rounded=True), "end")


def _badges(
    view: Viewport,
    look: Look,
    annotations: Annotations,
    numbered: Sequence[tuple[float, Turn, Box]],
) -> tuple[Actor, ...]:
    """Badges for the latest moves. One stays where it is until a later move needs its place."""
    # A still goes through the same history as the replay, if there could be one, to match it.
    if len(numbered) > limits.ANIMATED_MOVES:
        numbered = numbered[-_MOST_BADGES:]
    spots: dict[int, Point] = {}
    frames: list[list[tuple[float, Sequence[Shape]]]] = [[] for _ in numbered]
    centres = [box.centre for _, _, box in numbered]
    for now, (time, turn, _) in enumerate(numbered):
        if spots.pop(oldest := now - _MOST_BADGES, None):
            frames[oldest] = [*frames[oldest], (time, ())] if time else []
        fresh = [centres[now], *_kept_clear(view, annotations, turn)]
        busy = [*(centres[index] for index in spots), *fresh]
        for index in [*(i for i, spot in spots.items() if _room(spot, fresh, []) < 0), now]:
            _, owner, cell = numbered[index]
            others = [spot for i, spot in spots.items() if i != index]
            spots[index] = _roomiest(_around(*cell.centre), busy, others)
            frames[index].append((time, _badge(look, owner, cell, spots[index])))
    # Every tether goes beneath every disc, and every disc beneath every number.
    badges = map(slides, filter(None, frames))
    return tuple(actor for layer in zip(*badges, strict=True) for actor in layer)


def _kept_clear(view: Viewport, annotations: Annotations, turn: Turn) -> Iterator[Point]:
    """What no badge may hide while ``turn`` is the newest: a small region, and an arrow's head."""
    region = view.locate(turn.region) if turn.region and not annotations.is_quiz else None
    if region and region.size < 10:
        yield region.centre
    if annotations.explains and (way := sending_route(view, turn)):
        yield way.neck.real, way.neck.imag


def _badge(look: Look, turn: Turn, cell: Box, spot: Point) -> Sequence[Shape]:
    paint, paper, label = look[turn.player], look["paper"], str(turn.number)
    x, y = cell.centre
    gap = cell.size * 0.45 / math.dist(spot, (x, y))
    tether = line(x + (spot[0] - x) * gap, y + (spot[1] - y) * gap, *spot)
    return (
        Path(tether, Style(stroke=paint, width=0.2)),
        Path(circle(*spot, _BADGE), Style(paint, paper, 0.2)),
        centred(label, *spot, min(2.3, 2.6 / text_width(label)), paper, bold=True),
    )


def _around(x: float, y: float) -> Iterator[Point]:
    """Where a badge might go, nearest first."""
    for distance in (4.2, 6.5, 9):
        for hour in (10.5, 1.5, 7.5, 4.5, 0, 9, 3, 6):
            angle = math.tau * hour / 12
            point = x + distance * math.sin(angle), y - distance * math.cos(angle)
            if all(FRAME.x + 4 < value < FRAME.x + FRAME.width - 4 for value in point):
                yield point


def _roomiest(points: Iterable[Point], busy: Sequence[Point], badges: Sequence[Point]) -> Point:
    """The first of ``points`` that is free, or else the least crowded."""
    rooms = {}
    for point in points:
        rooms[point] = _room(point, busy, badges)
        if rooms[point] == 0:
            break
    return max(rooms, key=rooms.__getitem__)


def _room(point: Point, busy: Sequence[Point], badges: Sequence[Point]) -> float:
    """Zero if a badge at ``point`` touches nothing, and less the more it overlaps."""
    gaps = [math.dist(point, other) - _BADGE - 2.5 for other in busy]
    gaps += [math.dist(point, badge) - 2 * _BADGE - 0.3 for badge in badges]
    return sum(gap for gap in gaps if gap < 0)
