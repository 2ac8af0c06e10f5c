"""The newest move, drawn again above whatever its board has become."""

from collections.abc import Iterator

from ...rules import Player
from ...scene.keyframes import Group, Node, slides
from ...scene.motion import HIDDEN, Pose, PoseKey
from ..look import Look
from ..signs import brackets, highlight, sign, snapped
from ..timeline import TimedTurns
from ..viewport import FINDABLE, Box, Viewport

_TILE_SCALE = 1.1
_NUMBERED_TILE_SCALE = 1.27  # It has to show round the plate of a number.


def newest(view: Viewport, look: Look, turns: TimedTurns, *, is_numbered: bool) -> Group:
    """The mark on a tile of its own colour, in brackets if it is too small to find."""
    size, tone = view.cell_size, look.tone("last")
    cell = Box(0, 0, size)
    scale = 1 if view.levels == 1 else _NUMBERED_TILE_SCALE if is_numbered else _TILE_SCALE

    def draw(player: Player) -> Iterator[Node]:
        if size >= view.pixel:
            yield highlight(cell.scaled(scale), tone)
            yield sign(player, cell, look[player])
        if size < FINDABLE:
            yield brackets(cell, look["arrow"])

    places = []
    for time, turn in turns:
        box = view.within_view(turn.cell)
        places.append(
            PoseKey(time, Pose(snapped(box.x, box), snapped(box.y, box)) if box else HIDDEN)
        )
    mark = slides(((time, turn.player) for time, turn in turns), draw)
    return Group("newest", (mark,), motion=tuple(places))
