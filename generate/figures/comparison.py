"""Lines of play from one position, side by side: what was played, and what might have been."""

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

SIDES_IN_A_ROW = 2
SIDE_TYPE = 1.85
"""How much larger a side's type is drawn, to be of the usual size once the side is shrunk."""


class Side(NamedTuple):
    """One of the lines that are compared."""

    heading: str
    context: Context
    first: int
    """The number of the move at which the lines part."""
    value: Value | None
    """The value of the position after that move, if it is known."""


def is_plain(options: Options) -> bool:
    """Return whether a line is drawn as a bare board, which can be read at half its size."""
    has_more = options.explain or options.magnify or options.heat
    return options.view is Subject.REPLAY and not has_more


def side_by_side(sides: Sequence[Side]) -> Iterator[Block]:
    """Yield strips that show the ``sides`` in pairs, each at half the width of a figure."""
    for start in range(0, len(sides), SIDES_IN_A_ROW):
        row = [side_panel(each) for each in sides[start : start + SIDES_IN_A_ROW]]
        width = max(each.bounds.width for each in row)
        scale = FRAME.width / width / SIDES_IN_A_ROW
        nodes: list[Node] = []
        for column, (inside, bounds, _) in enumerate(row):
            left = 50 + (column - len(row) / 2) * width * scale
            nodes.append(
                Group("side", inside, Pose(left - bounds.x * scale, -bounds.y * scale, scale))
            )
        yield Block("sides", tuple(nodes), max(each.bounds.height for each in row) * scale)


def side_panel(side: Side) -> Panel:
    """Draw one line under its heading, with the chances that its first move leaves its player."""
    context, theme = side.context, side.context.theme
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
