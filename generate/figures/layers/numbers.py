"""Move numbers: on a tag at the corner of each mark, or on a badge beside a tiny one."""

import math
from collections.abc import Iterable, Iterator, Sequence

from ... import limits
from ...rules import Player, Turn
from ...scene.keyframes import AnimatedShape, AppearingShapes, Group, animated_shapes
from ...scene.shapes import Path, Rect, Shape, Style, circle, line
from ...scene.text_layout import centred, room_for
from ..annotations import Annotations
from ..arrows import sending_route
from ..theme import Theme
from ..timeline import TimedTurns
from ..viewport import FRAME, Box, Viewport

_MOST_BADGES = 40
_BADGE = 1.7  # its radius
_LARGE_TYPE = 4.1  # Where the em is larger than this, badges and their distances grow with it.
_TAG, _LARGEST_TAG = 0.5, 0.7  # a tag's height, as a share of its cell
_TAG_IN_A_LARGE_CELL = 0.24
_LEGIBLE_TAG = 0.75  # ems; a tag grows toward this height where the type is large
_TAG_OFFSET = 0.08  # from the cell's centre to the tag's corner, as a share of the cell
_TAG_TYPE, _TAG_PADDING, _TAG_ROUNDING, _TAG_RIM = 0.9, 0.12, 0.3, 0.07  # as shares of its height
_SQUARE = 0.9  # A square looks as large as a disc if it is this much of its width.
_NUMBERABLE = 8  # pixels: in a smaller cell, a number cannot be read
_LEGIBLE_LEVELS = 2
_SMALL_REGION = 10  # Badges keep clear of a region that is smaller than this.
_BADGE_DISTANCES = (4.2, 6.5, 9)  # from the cell's centre
_BADGE_HOURS = (10.5, 1.5, 7.5, 4.5, 0, 9, 3, 6)  # directions on a clock face, diagonals first
_FRAME_INSET = 4  # A badge's centre stays this far inside the picture.
_GAP_TO_A_POINT, _GAP_TO_A_BADGE = 2.5, 0.3

Point = tuple[float, float]


def numbers(view: Viewport, theme: Theme, annotations: Annotations, turns: TimedTurns) -> Group:
    """Draw the number of each numbered move at the corner of its mark.

    With more than two levels in view the cells are too small to read easily, so the latest numbers
    go on badges beside their cells.

    ``turns`` pairs each move with the time, in seconds, at which its mark appears.
    """
    numbered = [
        (time, turn, box)
        for time, turn in turns
        if turn.number in annotations.numbered and (box := view.within_view(turn.cell))
    ]
    badges = 0 if view.levels <= _LEGIBLE_LEVELS else _MOST_BADGES
    height = view.cell_size * _TAG_IN_A_LARGE_CELL
    if view.levels > 1:
        legible = max(view.cell_size * _TAG, theme.em * _LEGIBLE_TAG)
        height = min(view.cell_size * _LARGEST_TAG, legible)
    # A number goes into its cell when a later move takes its badge.
    in_cells = [
        [(time, shape) for shape in tag(theme, box, turn.player, str(turn.number), height)]
        for (_, turn, box), (time, _, _) in zip(numbered, numbered[badges:], strict=False)
        if box.size >= _NUMBERABLE * view.pixel
    ]
    layers = map(AppearingShapes, zip(*in_cells, strict=True))
    return Group(
        "numbers", (*layers, *(_badges(view, theme, annotations, numbered) if badges else ()))
    )


def tag(
    theme: Theme, cell: Box, player: Player, label: str, height: float | None = None
) -> tuple[Shape, Shape]:
    """Draw a move's number at the lower right of its mark in ``cell``: a plate, then the text."""
    height = round(height or cell.size * _TAG, 2)
    size = height * _TAG_TYPE
    width = round(max(height, room_for(label) * size + height * _TAG_PADDING), 2)
    left, top = (value + cell.size * _TAG_OFFSET for value in cell.centre)
    left, top = round(left - (width - height) / 2, 2), round(top, 2)
    style = Style(theme[player], theme["paper"], height * _TAG_RIM)
    text = centred(label, left + width / 2, top + height / 2, size, theme["paper"], bold=True)
    return Rect(left, top, width, height, style, round(height * _TAG_ROUNDING, 2)), text


def plate(
    theme: Theme, player: Player, label: str, centre: Point, radius: float
) -> tuple[Shape, Shape]:
    """Draw the ``label`` of a move on its plate, a square for X or a disc for O.

    Return the plate, then the text. If both players have one colour, O's plate is a ring.
    """
    x, y = (round(value, 2) for value in centre)
    paint, paper, rim = theme[player], theme["paper"], radius * 0.09
    style, ink = Style(paint, paper, rim), paper
    if player == "O" and paint == theme["x"]:
        style, ink = Style(paper, paint, rim * 1.5), paint
    half = round(radius * _SQUARE, 2)
    ground: Shape = Rect(x - half, y - half, 2 * half, 2 * half, style, round(radius / 4, 2))
    if player == "O":
        ground = Path(circle(x, y, round(radius, 2)), style)
    size = radius * min(1.45, 1.75 / room_for(label, bold=True))
    return ground, centred(label, x, y, size, ink, bold=True)


def _badges(
    view: Viewport,
    theme: Theme,
    annotations: Annotations,
    numbered: Sequence[tuple[float, Turn, Box]],
) -> tuple[AnimatedShape, ...]:
    """Draw badges for the latest moves. Each stays put until a later move needs its position."""
    # A still places every badge in turn, as the replay does, so that the two match. A game that
    # is too long to animate has no replay to match.
    if len(numbered) > limits.ANIMATED_MOVES:
        numbered = numbered[-_MOST_BADGES:]
    scale = max(1, theme.em / _LARGE_TYPE)
    radius = _BADGE * scale
    spots: dict[int, Point] = {}
    frames: list[list[tuple[float, Sequence[Shape]]]] = [[] for _ in numbered]
    centres = [box.centre for _, _, box in numbered]
    for now, (time, turn, _) in enumerate(numbered):
        if spots.pop(oldest := now - _MOST_BADGES, None):
            frames[oldest] = [*frames[oldest], (time, ())] if time else []
        fresh = [centres[now], *_kept_clear(view, annotations, turn)]
        busy = [*(centres[index] for index in spots), *fresh]
        in_the_way = (i for i, spot in spots.items() if _room(spot, radius, fresh, []) < 0)
        for index in [*in_the_way, now]:
            _, owner, cell = numbered[index]
            others = [spot for i, spot in spots.items() if i != index]
            spots[index] = _roomiest(_around(*cell.centre, scale), radius, busy, others)
            frames[index].append((time, _badge(theme, owner, cell, spots[index], radius)))
    # Every tether goes beneath every plate, and every plate beneath every number.
    badges = map(animated_shapes, filter(None, frames))
    return tuple(actor for layer in zip(*badges, strict=True) for actor in layer)


def _kept_clear(view: Viewport, annotations: Annotations, turn: Turn) -> Iterator[Point]:
    """Yield the points that no badge may hide while ``turn`` is the newest move.

    These are the centre of a small region, and the head of the sending arrow.
    """
    region = view.locate(turn.region) if turn.region and not annotations.is_quiz else None
    if region and region.size < _SMALL_REGION:
        yield region.centre
    if annotations.explains and (way := sending_route(view, turn)):
        yield way.neck.real, way.neck.imag


def _badge(theme: Theme, turn: Turn, cell: Box, spot: Point, radius: float) -> Sequence[Shape]:
    x, y = cell.centre
    gap = cell.size * 0.45 / math.dist(spot, (x, y))
    tether = line(x + (spot[0] - x) * gap, y + (spot[1] - y) * gap, *spot)
    return Path(tether, Style(stroke=theme[turn.player], width=0.2)), *plate(
        theme, turn.player, str(turn.number), spot, radius
    )


def _around(x: float, y: float, scale: float) -> Iterator[Point]:
    """Yield the candidate positions for a badge around ``x, y``, nearest first."""
    for distance in (each * scale for each in _BADGE_DISTANCES):
        for hour in _BADGE_HOURS:
            angle = math.tau * hour / 12
            point = x + distance * math.sin(angle), y - distance * math.cos(angle)
            if all(
                FRAME.x + _FRAME_INSET < value < FRAME.x + FRAME.width - _FRAME_INSET
                for value in point
            ):
                yield point


def _roomiest(
    points: Iterable[Point], radius: float, busy: Sequence[Point], badges: Sequence[Point]
) -> Point:
    """Return the first of ``points`` that is free, or else the least crowded."""
    rooms = {}
    for point in points:
        rooms[point] = _room(point, radius, busy, badges)
        if rooms[point] == 0:
            break
    return max(rooms, key=rooms.__getitem__)


def _room(point: Point, radius: float, busy: Sequence[Point], badges: Sequence[Point]) -> float:
    """Return 0 if a badge at ``point`` touches nothing, or else minus its total overlap."""
    gaps = [math.dist(point, other) - radius - _GAP_TO_A_POINT for other in busy]
    gaps += [math.dist(point, badge) - 2 * radius - _GAP_TO_A_BADGE for badge in badges]
    return sum(gap for gap in gaps if gap < 0)
