"""``--explain``: an arrow from the mark to the board that it sends to."""

from collections.abc import Iterable, Sequence

from ...phrases import Phrasebook
from ...rules import Turn
from ...scene.keyframes import Group, actors
from ...scene.shapes import Rect, Shape, Style
from ..arrows import OUTLINE_GAP, arrow, sending_route
from ..look import Look
from ..signs import frame
from ..viewport import FINDABLE, Viewport


def sending_arrows(
    view: Viewport, look: Look, words: Phrasebook, turns: Iterable[tuple[float, Turn | None]]
) -> Group:
    return Group("sent", actors((time, _sending(view, look, words, turn)) for time, turn in turns))


def _sending(
    view: Viewport, look: Look, words: Phrasebook, turn: Turn | None
) -> Sequence[Shape | None]:
    """The arrow, and a dashed outline round the board that it points to."""
    if not (turn and (way := sending_route(view, turn))):
        return ()
    paint = look["arrow"]
    outline: Shape | None = None
    dashed = Style(stroke=paint, width=0.35, dashes=(0.9, 0.6))
    if board := view.within_view(turn.sent_to):
        x, y, side = board.square(dashed)[:3]
        outline = frame(board, dashed)
        if board.size >= FINDABLE:
            side += 2 * OUTLINE_GAP
            outline = Rect(x - OUTLINE_GAP, y - OUTLINE_GAP, side, side, dashed)
    return [outline, *arrow(way, paint, look["paper"], look, words)]
