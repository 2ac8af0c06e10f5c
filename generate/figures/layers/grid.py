"""The empty board: its tiles, which lie under all shading, and its lines, which lie over it.

A smallest board is a pale tile with fine lines. The gaps between tiles part a group, and the levels
above that have heavy lines. Plain tic-tac-toe has only its two pairs of lines.

Each level is drawn in tenths of one of its boards, which keeps most numbers short. Up to three
levels, every line is a stroke of its own, since some converters get dashes wrong. Deeper ones are
long dashed strokes through a whole column or row of boards, and take a few hundred bytes.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from ...scene.keyframes import AnimatedShape, Group, Key
from ...scene.motion import Pose
from ...scene.shapes import Path, PathCommand, Style, faded
from ..theme import Theme
from ..viewport import LINED_SHARE, MARGIN_SHARE, PLACE_SHARE, WHOLE, Viewport

_TENTHS = 10
_SIDE, _PLACE, _MARGIN = (round(_TENTHS * s, 6) for s in (LINED_SHARE, PLACE_SHARE, MARGIN_SHARE))
_LINES_AT = (_MARGIN + _PLACE, _MARGIN + 2 * _PLACE)
_CORNER = 0.5  # the radius of a tile's corners, in tenths
# The widths of lines by level, in the units of the board in view.
_HEAVY_WIDTHS, _FINE_WIDTHS = (0.7, 0.26, 0.09, 0.03), (0.5, 0.3, 0.17, 0.06, 0.02)
_PLAIN_WIDTH = 1.2
_PASSING_WIDTH = 1.2  # The outermost lines have grown to this when they leave a camera's frame.
_SMALLEST_LINED_CELL = 5  # pixels; finer lines would only blur the tile
_MOST_UNDASHED_LEVELS = 3
_FLOWN_LEVELS = 4  # A camera has this many in view, and the next fading in.
_FADES_IN_FROM = 0.85  # of the way in

Spans = tuple[tuple[float, float], ...]
Steps = tuple[PathCommand, ...]


class Descent(NamedTuple):
    """The timing of a camera's move between a board and one of the nine boards in it."""

    levels: int
    """The number of levels in the larger board."""
    far: float
    """The time at which the larger board fills the view. On the way out, it is after ``near``."""
    near: float
    """The time at which the smaller board fills the view."""


def tiles(view: Viewport, theme: Theme) -> Group:
    """Draw a tile for each smallest board, or if those are too small, for the smallest in sight."""
    level = view.drawn_levels - 1
    is_tiled = view.depth > 1 and level >= 0
    return Group("tiles", (_at(level, _tiles(theme, level)),) if is_tiled else ())


def lines(view: Viewport, theme: Theme, *, may_dash: bool = False) -> Group:
    """Draw the lines of every level that is large enough to see, and the gaps between the tiles.

    The gaps are lines in the paper's colour, so that they stay open where a whole group is shaded.
    A figure that the page shows through has no such lines.
    ``may_dash`` says that only browsers show the lines, so the shorter dashed form is always used.
    """
    is_dashed = may_dash or view.levels > _MOST_UNDASHED_LEVELS
    is_opaque = theme.background is not None and theme.background.opacity == 1
    drawn = []
    for level in reversed(range(view.drawn_levels)):
        has_gaps = is_opaque and 1 < level == view.levels - 1
        # With gaps to cut them, a group's fine lines can each be one stroke.
        spans = _spans(level, 3 if has_gaps else 1)
        if style := _line_style(view, theme, level):
            style = style._replace(width=style.width / _unit(level))
            drawn.append(_at(level, _strokes(_line_offsets(level), spans, style, is_dashed)))
        if has_gaps:
            between = tuple(start for index, start in enumerate(_starts(level)) if index % 3)
            paper = Style(stroke=theme["paper"], width=_TENTHS - _SIDE)
            drawn.append(_at(level, _strokes(between, spans, paper, is_dashed)))
    return Group("grid", tuple(drawn))


def gliding_tiles(theme: Theme, descents: Sequence[Descent]) -> Group:
    """Draw the tiles for a moving camera. Those that stand for finer boards give way to them."""

    def keys(level: int, descent: Descent) -> Iterator[Key]:
        shape, smallest = _tiles(theme, level), descent.levels - 1
        is_far = level == min(smallest, _FLOWN_LEVELS - 1)
        is_near = level == min(smallest, _FLOWN_LEVELS)
        return _glide(descent, shape if is_far else None, shape if is_near else None)

    return _gliding("tiles", range(_FLOWN_LEVELS + 1), descents, keys)


def gliding_lines(theme: Theme, descents: Sequence[Descent]) -> Group:
    """Draw the lines for a moving camera. On the way in, each level comes to look like the last."""

    def seen(levels: int, level: int) -> Style | None:
        is_in_sight = level < min(levels, _FLOWN_LEVELS - 1)
        view = Viewport(levels + 1, ((0, 0),), pixel=0)
        return _line_style(view, theme, level) if is_in_sight else None

    def keys(level: int, descent: Descent) -> Iterator[Key]:
        def drawn(style: Style | None, scale: float) -> Path | None:
            own = style and style._replace(width=style.width * scale / _unit(level))
            return own and _strokes(_line_offsets(level), _spans(level, 1), own, is_dashed=True)

        far = seen(descent.levels, level)
        near = seen(descent.levels - 1, level - 1) if level else far
        if near and not level:
            near = near._replace(width=_PASSING_WIDTH)
        if near and far:  # Only numbers can glide, so the lines' ends keep their shape.
            near = far._replace(width=near.width)
        return _glide(descent, drawn(far, 1), drawn(near, PLACE_SHARE))

    return _gliding("grid", range(_FLOWN_LEVELS), descents, keys)


def _gliding(
    name: str,
    levels: range,
    descents: Sequence[Descent],
    keys_of: Callable[[int, Descent], Iterator[Key]],
) -> Group:
    groups = []
    for level in reversed(levels):
        first, *later = (key for descent in descents for key in keys_of(level, descent))
        groups.append(_at(level, AnimatedShape((first._replace(time=0), first, *later))))
    return Group(name, tuple(groups))


def _glide(descent: Descent, far: Path | None, near: Path | None) -> Iterator[Key]:
    """Yield the keys by which a shape changes between its ``far`` and its ``near`` look.

    One that has only one look fades close to the near end, as the finest shapes cost the most.
    """
    stops = [(descent.far, far), (descent.near, near)]
    if shape := (far or near) if not (far and near) else None:
        turning = descent.far + (descent.near - descent.far) * _FADES_IN_FROM
        stops = [stops[0], (turning, far or faded(shape)), (descent.near, near or faded(shape))]
    before = None
    for time, each in stops if descent.far < descent.near else reversed(stops):
        if before and not each:
            yield Key(before.time, None)
        yield (before := Key(time, each, glide=bool(each and before and before.shape)))


def _line_style(view: Viewport, theme: Theme, level: int) -> Style | None:
    """Return the style of one level's lines, in the view's units, or ``None`` if it has none."""
    inner_levels = view.levels - level
    if view.depth == 1:
        return Style(stroke=theme["grid"], width=_PLAIN_WIDTH, round_ends=True)
    if inner_levels == 1:
        is_legible = view.cell_size >= _SMALLEST_LINED_CELL * view.pixel or not level
        return Style(stroke=theme["tile-line"], width=_FINE_WIDTHS[level]) if is_legible else None
    if inner_levels == 2 or level == view.drawn_levels - 1:
        return None
    return Style(stroke=theme["grid"], width=_HEAVY_WIDTHS[level], round_ends=level == 0)


def _at(level: int, node: Path | AnimatedShape) -> Group:
    return Group("", (node,), Pose(scale=_unit(level)))


def _unit(level: int) -> float:
    """Return a tenth of the size of a board at ``level``, which is that level's unit."""
    return round(WHOLE.size / _TENTHS * PLACE_SHARE**level, 9)


@cache
def _starts(level: int) -> list[float]:
    """Return the offset of each column of boards at ``level``, in that level's units."""
    if level == 0:
        return [0]
    columns = [_MARGIN + index * _PLACE for index in range(3)]
    return [(start + column) / PLACE_SHARE for start in _starts(level - 1) for column in columns]


def _line_offsets(level: int) -> tuple[float, ...]:
    return tuple(start + line for start in _starts(level) for line in _LINES_AT)


def _spans(level: int, boards: int) -> Spans:
    """Return the start and end of each run of so many ``boards`` along a row, less its margins."""
    starts = _starts(level)
    firsts, lasts = starts[::boards], starts[boards - 1 :: boards]
    return tuple((a + _MARGIN, b + _MARGIN + _SIDE) for a, b in zip(firsts, lasts, strict=True))


def _tiles(theme: Theme, level: int) -> Path:
    paint, starts = theme["tile"], _starts(level)
    if level >= _MOST_UNDASHED_LEVELS:
        middles, spans = tuple(start + _TENTHS / 2 for start in starts), _spans(level, 1)
        style = Style(stroke=paint, width=_SIDE, dashes=_dashes(spans))
        return Path(_long_strokes("v", middles, spans), style)
    # A stroke of the same colour rounds the corners, in fewer bytes than curves would.
    inset, side = _MARGIN + _CORNER, _SIDE - 2 * _CORNER
    square: tuple[PathCommand, ...] = (("h", (side,)), ("v", (side,)), ("h", (-side,)), ("z", ()))
    steps: list[PathCommand] = []
    for top in starts:
        steps += [("M", (starts[0] + inset, top + inset)), *square]
        for before, left in pairwise(starts):
            steps += [("m", (left - before, 0)), *square]
    return Path(tuple(steps), Style(paint, paint, 2 * _CORNER, round_joins=True))


def _strokes(offsets: tuple[float, ...], spans: Spans, style: Style, is_dashed: bool) -> Path:
    """Draw an upright and a level line at each of the ``offsets``, along each of the ``spans``."""
    draw = _long_strokes if is_dashed else _short_strokes
    steps = (*draw("v", offsets, spans), *draw("h", offsets, spans))
    return Path(steps, style._replace(dashes=_dashes(spans) if is_dashed else ()))


@cache
def _short_strokes(direction: str, offsets: tuple[float, ...], spans: Spans) -> Steps:
    order, steps = 1 if direction == "v" else -1, list[PathCommand]()
    stroke = direction, (spans[0][1] - spans[0][0],)
    for offset in offsets:
        steps += [("M", (offset, spans[0][0])[::order]), stroke]
        for (_, end), (start, _) in pairwise(spans):
            steps += [("m", (0, start - end)[::order]), stroke]
    return tuple(steps)


@cache
def _long_strokes(direction: str, offsets: tuple[float, ...], spans: Spans) -> Steps:
    order, steps = 1 if direction == "v" else -1, list[PathCommand]()
    length = round(spans[-1][1] - spans[0][0], 2)
    for index, offset in enumerate(offsets):
        # The dashes read the same from either end, so the pen goes to and fro in short strides.
        place = (offset - offsets[index - 1], 0) if index else (offset, spans[0][0])
        steps += [("m" if index else "M", place[::order])]
        steps += [(direction, (-length if index % 2 else length,))]
    return tuple(steps)


def _dashes(spans: Spans) -> tuple[float, ...]:
    # The three outermost columns are alike, so one of them gives the whole pattern.
    pairs = pairwise(spans[: len(spans) // 3 + 1])
    lengths = (n for (start, end), (after, _) in pairs for n in (end - start, after - end))
    return tuple(round(length, 3) for length in lengths)
