"""Enlarged copies of boards that are too small to read: an inset, and a row of close-ups."""

import cmath
import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from ..notes.marks import Mark, addresses_of
from ..rules import Address, Turn
from ..scene.extent import Extent
from ..scene.keyframes import Group, Node, sample
from ..scene.motion import Pose
from ..scene.shapes import Paint, Path, Rect, Style, polyline
from ..scene.text_layout import centred, fitted, room_for
from .board import position_layers
from .contents import Contents
from .context import Context
from .layers.grid import grid
from .layers.newest import bracketed
from .layers.numbers import plate
from .layout import Block
from .nested_highlights import NestedHighlights
from .signs import rounded
from .theme import Theme
from .viewport import FRAME, LINED_SHARE, WHOLE, Box, Viewport

LEGIBLE_LEVELS = 2
"""With more levels than this in view, a mark is too small to read on a phone."""
MOST_INSET_LEVELS = 2

_INSET_SIDES = {1: 29, 2: 35}  # by the number of levels in the inset
# An inset lies across the thick lines. Between them, it would pass for one of the nine boards.
_INSET_CENTRES = (29, 37.5, 62.5, 71)
_BEST_DISTANCE = 42  # from the enlarged board to the inset's centre
_CLEARANCE = 3  # between the inset and what it must not hide
_COST_OF_HIDING, _COST_OF_A_MARK = 1000, 2  # in units of distance from the best
_BEAM_OPACITY = 0.16
_EDGE_WIDTH = 0.35
_PAPER_SCALE = 1.1  # the side of an enlarged board's paper, as a multiple of its lines' length
_TAB_TYPE, _TAB_HEIGHT = 0.85, 1.3  # in ems, and as a multiple of that type
_TAB_SHIFT = 0.25  # ems, from the inset's edge outward
_CLOSE_UP_PITCH, _SMALLEST_PITCH = 4.2, 17  # in ems, and in the board's units
_CLOSE_UP_SHARE = 0.8  # of its slot; the rest is for the move's number and the gap
_NUMBER_RADIUS = 0.55  # ems


def inset(context: Context, contents: Contents, turn: Turn, trail: NestedHighlights) -> list[Node]:
    """Draw the largest highlighted board of a zoom again, enlarged, at the end of a beam.

    It lies where it hides the least: never the move or the region, if that can be helped.
    """
    view, theme = context.view, context.theme
    board = turn.cell[: len(view.focus) + LEGIBLE_LEVELS]
    if not (source := view.within_view(board)):
        return []
    side = _INSET_SIDES[view.depth - len(board)]
    x, y = _best_centre(context, contents, turn, source, side)
    tone = trail.tones[len(board)]
    paper = rounded(Rect(x - side / 2, y - side / 2, side, side, Style()))
    box = _box_on(paper)
    inner = _view_of(view, board, box)
    beneath, _ = trail.highlights(inner, turn.cell, 0, range(len(board) + 1, view.depth + 1))
    return [
        _beam(source.square(Style()), paper, Style(tone.outline, fill_opacity=_BEAM_OPACITY)),
        paper._replace(style=Style(tone.fill, tone.outline, _EDGE_WIDTH)),
        _enlarged(inner, theme, contents, box, turn, beneath),
        *(_tab(context, paper, turn, tone.outline, source) if context.is_still else ()),
    ]


def _tab(context: Context, paper: Rect, turn: Turn, paint: Paint, source: Box) -> Iterator[Node]:
    """Say what an inset is, on a tab at whichever edge of its ``paper`` faces away from the beam.

    An animation needs none, as the zoom that follows explains it.
    """
    words, theme = context.words, context.theme
    if text := words.say("inset", player=words.name(turn.player)):
        x, is_below = paper.x + paper.width / 2, source.centre[1] < paper.y + paper.height / 2
        beyond = theme.em * _TAB_SHIFT
        y = paper.y + paper.height + beyond if is_below else paper.y - beyond
        label = centred(text, x, y, theme.em * _TAB_TYPE, theme["paper"], bold=True)
        label = fitted(label, paper.width)
        width, height = (room_for(text, bold=True) + 0.3) * label.size, label.size * _TAB_HEIGHT
        yield Rect(x - width / 2, y - height / 2, width, height, Style(paint), height / 4)
        yield label


def close_ups(context: Context, turns: Sequence[Turn]) -> Iterator[Block]:
    """Yield rows with the smallest board of each of ``turns``, enlarged, just after that move."""
    view, theme, game = context.view, context.theme, context.game
    pitch = max(_SMALLEST_PITCH, theme.em * _CLOSE_UP_PITCH)
    side, in_a_row = pitch * _CLOSE_UP_SHARE, int(FRAME.width / pitch)
    for start in range(0, len(turns), in_a_row):
        row = turns[start : start + in_a_row]
        nodes: list[Node] = []
        for slot, turn in enumerate(row):
            left, top = 50 + (slot - len(row) / 2) * pitch + (pitch - side) / 2, pitch - side
            paper = rounded(Rect(left, top / 2, side, side, Style()))
            box = _box_on(paper)
            played = ((0.0, each) for each in game.turns[: turn.number])
            contents = Contents.of(game.start, played).with_fresh_boards([(0, [turn])])
            nodes += [
                paper._replace(style=Style(theme["paper"], theme["fine-grid"], _EDGE_WIDTH)),
                _enlarged(_view_of(view, turn.cell[:-1], box), theme, contents, box, turn),
            ]
            if turn.number in context.annotations.numbered:
                corner, radius = (paper.x, paper.y), theme.em * _NUMBER_RADIUS
                nodes += plate(theme, turn.player, str(turn.number), corner, radius)
        yield Block("close-ups", tuple(nodes), pitch)


def _box_on(paper: Rect) -> Box:
    """Return the box of a board whose lines nearly fill the square ``paper``."""
    size = round(paper.width / _PAPER_SCALE / LINED_SHARE)
    margin = (paper.width - size) / 2
    return Box(paper.x + margin, paper.y + margin, size)


def _view_of(view: Viewport, board: Address, box: Box) -> Viewport:
    """Return the view of ``board`` when it is drawn in ``box``."""
    return Viewport(view.depth, board, view.pixel * WHOLE.size / box.size)


def _enlarged(
    view: Viewport,
    theme: Theme,
    contents: Contents,
    box: Box,
    turn: Turn,
    highlights: Sequence[Node] = (),
) -> Group:
    """Draw the board in ``view`` inside ``box``, with brackets round the mark of ``turn``."""
    nodes = (
        *highlights,
        grid(view, theme),
        *position_layers(view, theme, contents.inside(view.focus)),
        bracketed(view, theme, turn.cell),
    )
    pose = Pose(box.x, box.y, box.size / WHOLE.size)
    return Group("", tuple(_without_layers(sample(nodes, 0))), pose)


def _without_layers(still: Iterable[Node]) -> Iterator[Node]:
    """Yield what is in the named groups of ``still``, as those names are the main board's."""
    for node in still:
        yield from _without_layers(node.nodes) if isinstance(node, Group) and node.name else [node]


def _best_centre(
    context: Context, contents: Contents, turn: Turn, source: Box, side: float
) -> tuple[float, float]:
    """Return where an inset of this ``side`` hides the least, not too far from ``source``."""
    view, own = context.view, context.annotations
    note = context.notes.get(turn.number)
    marks: list[Mark] = [*own.marks.highlights, *own.marks.arrows, *own.marks.labels, *own.heat]
    marked = [at for each in (*marks, *(note.marks if note else ())) for at in addresses_of(each)]
    wanted = [source, *filter(None, map(view.within_view, filter(None, [turn.region, *marked])))]
    played = list(filter(None, (view.within_view(mark.cell) for mark in contents.marks)))

    def hidden(boxes: Iterable[Box], cover: Extent) -> int:
        return sum(cover.overlaps(Extent.of(box.square(Style()))) for box in boxes)

    def cost(centre: tuple[float, float]) -> float:
        cover = Extent(*centre, *centre).grown(side / 2)
        return (
            abs(math.dist(centre, source.centre) - _BEST_DISTANCE)
            + _COST_OF_HIDING * len(wanted) * hidden([source], cover.grown(_CLEARANCE))
            + _COST_OF_HIDING * hidden(wanted, cover.grown(_CLEARANCE))
            + _COST_OF_A_MARK * hidden(played, cover)
        )

    return min(product(_INSET_CENTRES, _INSET_CENTRES), key=cost)


def _beam(small: Rect, large: Rect, style: Style) -> Path:
    """Draw the light that seems to spread from the ``small`` square to the ``large`` one."""

    def corners(square: Rect) -> list[complex]:
        origin, side = complex(square.x, square.y), square.width
        return [origin + side * step for step in (0, 1, 1 + 1j, 1j)]

    # Lines through matching corners all meet at one point. The two outermost are the beam's edges.
    near, far = corners(small), corners(large)
    axis = sum(far) - sum(near)
    by_angle = sorted(range(4), key=lambda n: cmath.phase((far[n] - near[n]) / axis))
    one, other = by_angle[0], by_angle[-1]
    facing = max(near, key=lambda corner: (corner / axis).real)
    return Path((*polyline(near[one], far[one], far[other], near[other], facing), ("z", ())), style)
