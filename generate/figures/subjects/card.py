"""The zoom's card: a copy of one board, with all that is on it, that grows to fill the view."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...rules import Address
from ...scene.keyframes import Group, Node, sample, slides, slides_of
from ...scene.motion import AT_REST, GENTLE, HIDDEN, STEADY, Pose, PoseKey
from ...scene.shapes import Rect, Style
from ..board import position_layers
from ..contents import Contents
from ..layers import grid
from ..layers.results import surroundings
from ..nested_highlights import Highlights
from ..theme import Theme
from ..viewport import PLACE_SHARE, WHOLE, Viewport

_PAPER = Rect(4.3, 4.3, 91.4, 91.4, corner=3)
_EDGE_WIDTH = 0.45
_SHADOW_DROP, _SHADOW_OPACITY = 1.3, 0.18


class Lift(NamedTuple):
    """One enlargement in a zoom: ``board`` grows to fill the view, and then dissolves.

    ``start``, ``grown`` and ``end`` are times in seconds.
    """

    board: Address
    start: float
    grown: float
    """When the growing board reaches full size, and starts to dissolve into the picture below."""
    end: float
    outgrown: Sequence[Node]
    """The highlight on ``board`` itself, which fades as it grows."""
    highlights: Highlights


def card(view: Viewport, theme: Theme, contents: Contents, lifts: Sequence[Lift]) -> Group:
    """Draw the zoom's card, a copy of a board that grows to fill the view once for each lift."""
    if not lifts:
        return Group("card", ())

    def seen(board: Address) -> Viewport:
        return view._replace(focus=board)

    def ground(board: Address) -> Iterator[Node]:
        yield from sample([surroundings(seen(board), theme, contents)], 0)

    def marks(board: Address) -> Iterator[Node]:
        yield from sample(position_layers(seen(board), theme, contents.inside(board)), 0)

    # Nothing is seen of the card before the first lift, so that one's pictures may start at 0.
    timed = [(lift.start if index else 0, lift) for index, lift in enumerate(lifts)]
    boards = [(time, lift.board) for time, lift in timed]
    outgrown = slides_of((time, lift.outgrown) for time, lift in timed)
    # The card has just the detail that its board has before it grows.
    coarse = seen(lifts[0].board)._replace(pixel=view.pixel / PLACE_SHARE)
    nodes = (
        _PAPER._replace(
            y=_PAPER.y + _SHADOW_DROP, style=Style(theme["shadow"], fill_opacity=_SHADOW_OPACITY)
        ),
        _PAPER._replace(style=Style(theme["paper"], theme["fine-grid"], _EDGE_WIDTH)),
        grid.tiles(coarse, theme),
        slides(boards, ground),
        Group("outgrown", (outgrown,), motion=(PoseKey(0, AT_REST), *_fades(lifts))),
        slides_of((time, lift.highlights.beneath) for time, lift in timed),
        grid.lines(coarse, theme, may_dash=True),
        slides(boards, marks),
        slides_of((time, lift.highlights.above) for time, lift in timed),
    )
    return Group("card", nodes, motion=tuple(_poses(view, lifts)))


def _poses(view: Viewport, lifts: Sequence[Lift]) -> Iterator[PoseKey]:
    for lift in lifts:
        x, y, size = view.locate(lift.board) or WHOLE
        if lift is lifts[0]:
            yield PoseKey(0, Pose(x, y, size / WHOLE.size, opacity=0))
        yield PoseKey(lift.start, Pose(x, y, size / WHOLE.size))
        yield PoseKey(lift.grown, AT_REST, GENTLE)
        yield PoseKey(lift.end, HIDDEN, STEADY)


def _fades(lifts: Sequence[Lift]) -> Iterator[PoseKey]:
    for lift in lifts:
        yield from (PoseKey(lift.start, AT_REST), PoseKey(lift.grown, HIDDEN, STEADY))
