"""Move numbers, placed in whichever way can be read at the cells' size."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Literal

from ..rules import Turn
from ..scene import Actor, Group, Pile, slides
from ..shapes import Path, Shape, Style, Text, circle, line
from .explain import sending_route
from .geometry import FRAME, Box
from .lettering import centred, text_width
from .sheet import Sheet

_MOST_BADGES = 40
_BADGE = 1.6  # its radius

Point = tuple[float, float]


def mark_box(sheet: Sheet, turn: Turn) -> Box | None:
    """The room that a move's mark has: its cell, less what its number takes."""
    box = sheet.within_view(turn.cell)
    if box is None or not sheet.options.numbers or turn.number < _first_numbered(sheet):
        return box
    placing = _placing(sheet)
    if placing == "corner":
        return Box(box.x + box.size * 0.03, box.y + box.size * 0.02, box.size * 0.72)
    return box if placing == "badge" else None


def numbers(sheet: Sheet, arrivals: Iterable[tuple[float, Turn]]) -> Group:
    first, placing = _first_numbered(sheet), _placing(sheet)
    numbered = [
        (time, turn, box)
        for time, turn in arrivals
        if turn.number >= first and (box := sheet.within_view(turn.cell))
    ]
    if placing == "badge":
        return Group("numbers", _badges(sheet, numbered))
    write = _in_corner if placing == "corner" else _in_place
    entries = tuple((time, write(sheet, turn, box)) for time, turn, box in numbered)
    return Group("numbers", (Pile(entries),))


def _first_numbered(sheet: Sheet) -> int:
    return sheet.options.moves.first if sheet.options.moves else 1


def _placing(sheet: Sheet) -> Literal["corner", "badge", "place"]:
    """In the cell's corner; else on a badge beside it; else, if too many, in the mark's place."""
    if sheet.cell_size > 4:
        return "corner"
    few = len(sheet.turns) - _first_numbered(sheet) < _MOST_BADGES
    return "badge" if few or sheet.cell_size < 6 * sheet.pixel else "place"


def _in_corner(sheet: Sheet, turn: Turn, box: Box) -> Text:
    label = str(turn.number)
    size = min(box.size * 0.38, 6, box.size * 0.8 / text_width(label))
    x, y = box.x + box.size * 0.91, box.y + box.size * 0.9
    return Text(label, x, y, size, Style(sheet.theme["text"]), "end")


def _in_place(sheet: Sheet, turn: Turn, box: Box) -> Text:
    label = str(turn.number)
    size = box.size * min(0.85, 0.92 / text_width(label))
    return centred(label, *box.centre, size, sheet.theme[turn.player], bold=True)


def _badges(sheet: Sheet, numbered: Sequence[tuple[float, Turn, Box]]) -> tuple[Actor, ...]:
    """Badges for the latest moves. One stays where it is until a later move needs its place."""
    at_start = sum(time == 0 for time, _, _ in numbered)
    numbered = numbered[max(0, at_start - _MOST_BADGES) :]
    spots: dict[int, Point] = {}
    frames: list[list[tuple[float, Sequence[Shape]]]] = [[] for _ in numbered]
    for now, (time, turn, box) in enumerate(numbered):
        if spots.pop(now - _MOST_BADGES, None):
            frames[now - _MOST_BADGES].append((time, ()))
        fresh = [box.centre, *_kept_clear(sheet, turn)]
        busy = [*(numbered[index][2].centre for index in spots), *fresh]
        for index in [*(i for i, spot in spots.items() if _room(spot, fresh, []) < 0), now]:
            _, owner, cell = numbered[index]
            others = [spot for i, spot in spots.items() if i != index]
            spots[index] = max(_around(*cell.centre), key=partial(_room, busy=busy, badges=others))
            frames[index].append((time, _badge(sheet, owner, cell, spots[index])))
    # Every tether goes beneath every disc, and every disc beneath every number.
    return tuple(actor for layer in zip(*map(slides, frames), strict=True) for actor in layer)


def _kept_clear(sheet: Sheet, turn: Turn) -> Iterator[Point]:
    """What no badge may hide while ``turn`` is the newest: a small region, and an arrow's head."""
    region = sheet.locate(turn.region) if turn.region and not sheet.options.quiz else None
    if region and region.size < 10:
        yield region.centre
    if sheet.options.explain and (way := sending_route(sheet, turn)):
        yield way.neck.real, way.neck.imag


def _badge(sheet: Sheet, turn: Turn, cell: Box, spot: Point) -> Sequence[Shape]:
    paint, paper, label = sheet.theme[turn.player], sheet.theme["paper"], str(turn.number)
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


def _room(point: Point, busy: Sequence[Point], badges: Sequence[Point]) -> float:
    """Zero if a badge at ``point`` touches nothing, and less the more it overlaps."""
    gaps = [math.dist(point, other) - _BADGE - 2.5 for other in busy]
    gaps += [math.dist(point, badge) - 2 * _BADGE - 0.3 for badge in badges]
    return sum(gap for gap in gaps if gap < 0)
