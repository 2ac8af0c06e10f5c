"""Lines of play from one position, together: what was played, and what might have been."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..notes.annotation import NO_ANNOTATION, Value
from ..options import Options, Subject
from ..scene.keyframes import Group, Node, sample
from ..scene.motion import Pose
from .board import warn_of_marks_out_of_view
from .context import Context
from .layers import captions
from .layers.captions import Heading
from .layers.graph import chances_of
from .layout import Block, Panel, in_a_column
from .pictures import picture_of
from .subjects.sequence import sequence
from .viewport import FRAME

_GUTTER = 8  # between two sides in a row, in their own units, so that they read as two boards
_BETWEEN_ROWS = 4  # This parts the words under one board from the heading of the next.
_SIDE_TYPE = 0.9  # A side's words are a little smaller than those round the comparison.


class Side(NamedTuple):
    """One of the lines that are compared."""

    heading: str
    context: Context
    first: int
    """The number of the move at which the lines part."""
    value: Value | None
    """The value of the position after that move, if it is known."""


def is_plain(options: Options) -> bool:
    """Return whether a line is drawn as a bare board, with no words or ladder of its own."""
    has_more = options.explain or options.magnify or options.heat
    return options.view is Subject.REPLAY and not has_more


def side_measures(context: Context, in_a_row: int) -> tuple[float, float]:
    """Return the size of a pixel and of an em in a side, which is shrunk to share its row."""
    shrinking = _row_width(context.frame.width, in_a_row) / FRAME.width
    return context.view.pixel * shrinking, context.theme.em * _SIDE_TYPE * shrinking


def in_rows(sides: Sequence[Side], in_a_row: int) -> Iterator[Block]:
    """Yield strips that show the ``sides``, so many ``in_a_row``."""
    for start in range(0, len(sides), in_a_row):
        row = [side_panel(each) for each in sides[start : start + in_a_row]]
        width = max(each.bounds.width for each in row)
        scale = FRAME.width / _row_width(width, in_a_row)
        left = 50 - _row_width(width, len(row)) * scale / 2
        top = _BETWEEN_ROWS if start else 0
        nodes: list[Node] = []
        for inside, bounds, _ in row:
            pose = Pose(left - bounds.x * scale, top - bounds.y * scale, scale)
            nodes.append(Group("side", inside, pose))
            left += (width + _GUTTER) * scale
        yield Block("sides", tuple(nodes), top + max(each.bounds.height for each in row) * scale)


def _row_width(side_width: float, count: int) -> float:
    return count * side_width + (count - 1) * _GUTTER


def side_panel(side: Side) -> Panel:
    """Draw one line under its heading, with the chances that its first move leaves its player.

    Its moves are numbered from 1, since a longer number would not fit a small cell.
    """
    context, theme = side.context, side.context.theme
    moves = range(side.first, context.game.move_count + 1)
    has_numbers = context.spec.options.numbers and len(moves) > 1
    numbered = {move: label for label, move in enumerate(moves, start=1)} if has_numbers else {}
    context = context._replace(annotations=context.annotations._replace(numbered=numbered))
    if is_plain(context.spec.options):
        picture = sequence(context, side.first)
        warn_of_marks_out_of_view(context, picture.timeline)
    else:
        picture = picture_of(context)
    below = [*picture.below]
    if side.value is not None:
        turn = context.game.turns[side.first - 1]
        chances = chances_of(context.words, turn.player, side.value)
        below.append(captions.headings("chances", theme, [(0, Heading(chances))]))
    for number in dict.fromkeys((side.first, context.game.move_count)):
        below += captions.sentences("note", theme, context.notes.get(number, NO_ANNOTATION).text)
    heading = captions.headings("heading", theme, [(0, Heading(side.heading, is_bold=True))])
    nodes, bounds, _ = in_a_column(picture.board, context.frame, [heading], below)
    return Panel(sample(nodes, picture.timeline.holds[picture.timeline.still].middle), bounds)
