"""Where the newest mark is."""

from ...scene.keyframes import Group, slides
from ..look import Look
from ..signs import ring
from ..timeline import TimedTurns
from ..viewport import FINDABLE, Viewport


def newest_ring(view: Viewport, look: Look, newest: TimedTurns, *, magnified: bool) -> Group:
    """A ring round the newest mark, if it is too small to find or the magnifier points to it."""
    wanted = view.cell_size < FINDABLE or magnified
    cells = ((time, view.within_view(turn.cell)) for time, turn in newest if wanted)
    paint = look["arrow"]
    return Group("ring", slides((time, [box and ring(box, paint)]) for time, box in cells))
