"""``--explain``: an arrow from the mark to the board that it sends to."""

from collections.abc import Iterable, Sequence

from ...phrases import Phrasebook
from ...rules import Turn
from ...scene.keyframes import Group, actors
from ...scene.shapes import Shape
from ..arrows import arrow, sending_route
from ..look import Look
from ..viewport import Viewport


def sending_arrows(
    view: Viewport, look: Look, words: Phrasebook, turns: Iterable[tuple[float, Turn | None]]
) -> Group:
    def sending(turn: Turn | None) -> Sequence[Shape]:
        way = sending_route(view, turn) if turn else None
        return arrow(way, look["arrow"], look["paper"], look, words) if way else ()

    return Group("sent", actors((time, sending(turn)) for time, turn in turns))
