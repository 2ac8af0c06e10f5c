"""The X and O marks in their cells, and the mark that was just played."""

from collections.abc import Container, Iterator, Sequence

from ...rules import Address, Player, Turn
from ...scene.keyframes import AppearingShapes, Group, slides
from ...scene.motion import HIDDEN, Pose, PoseKey
from ...scene.shapes import Shape, Style
from ..contents import Contents
from ..signs import (
    beside_a_tag,
    dot,
    has_room_for_a_tag,
    plate_of,
    reversed_mark,
    ring,
    sign,
    snapped,
)
from ..theme import Theme
from ..viewport import FINDABLE, LEGIBLE_LEVELS, Box, Viewport

_SQUARE_SCALES = {1: 0.84, 2: 0.96, 3: 1.24}  # by the levels in view
_RIM_SCALE = 1.26
_RING_WIDTH, _HALO_WIDTH = 0.45, 0.9
_LEGIBLE_CELL = 8  # pixels


def marks(view: Viewport, theme: Theme, contents: Contents) -> Group:
    """Draw each X and O from the time it is played.

    A game's marks are pale if they are too small to read, so that the boards' results stand out.
    If cells are smaller than a pixel, the smallest place in sight gets a dot for its first one.
    """
    has_signs, has_tags = view.cell_size >= view.pixel, has_room_for_a_tag(view.cell_size, theme)
    is_tiny = view.levels > LEGIBLE_LEVELS and view.cell_size < _LEGIBLE_CELL * view.pixel
    is_pale = is_tiny and has_signs and len(contents.marks) > 1
    length = view.depth if has_signs else len(view.focus) + view.drawn_levels
    shapes: dict[Address, tuple[float, Shape]] = {}
    for time, cell, player in contents.marks_in_sight(view.focus):
        place, paint = cell[:length], theme[f"{player}-pale" if is_pale else player]
        if place not in shapes and (box := view.within_view(place)):
            box = beside_a_tag(box, theme) if has_tags and cell in contents.numbered else box
            shapes[place] = time, sign(player, box, paint) if has_signs else dot(box, paint)
    return Group("marks", (AppearingShapes(tuple(shapes.values())),))


def newest(
    view: Viewport,
    theme: Theme,
    turns: Sequence[tuple[float, Turn | None]],
    numbered: Container[int] = (),
) -> Group:
    """Draw the newest mark again, so that it stands out.

    ``turns`` pairs each move with the time, in seconds, at which it becomes the newest. For
    ``None``, no move is pointed out. ``numbered`` has the moves that show their numbers.
    """
    cell, places = Box(0, 0, view.cell_size), []
    for time, turn in turns:
        box = view.within_view(turn.cell) if turn else None
        places.append(
            PoseKey(time, Pose(snapped(box.x, box), snapped(box.y, box)) if box else HIDDEN)
        )

    def draw(state: tuple[Player, bool]) -> Iterator[Shape]:
        player, is_numbered = state
        return newest_mark(view, theme, player, cell, is_numbered=is_numbered)

    states = ((time, (turn.player, turn.number in numbered)) for time, turn in turns if turn)
    return Group("newest", (slides(states, draw),), motion=tuple(places))


def newest_mark(
    view: Viewport, theme: Theme, player: Player, cell: Box, *, is_numbered: bool = False
) -> Iterator[Shape]:
    """Draw a mark reversed out of its ``cell``, and a ring round a cell too small to find.

    A number that takes the mark's place only gets a rim, in the shape that tells X's from O's.
    """
    square = _square(view, cell)
    if is_numbered and has_room_for_a_tag(cell.size, theme):
        yield from reversed_mark(player, square, theme, beside_a_tag(square, theme))
    elif is_numbered and cell.size >= FINDABLE:
        yield plate_of(player, cell.scaled(_RIM_SCALE), Style(theme[player]))
    elif cell.size >= view.pixel:
        yield from reversed_mark(player, square, theme)
    if cell.size < FINDABLE:
        yield ring(cell, Style(stroke=theme["paper"], width=_HALO_WIDTH))
        yield ring(cell, Style(stroke=theme[player], width=_RING_WIDTH))


def _square(view: Viewport, cell: Box) -> Box:
    """Return the newest mark's square. In a small cell it reaches as far as the marks beside it."""
    return cell.scaled(_SQUARE_SCALES[min(view.levels, LEGIBLE_LEVELS)])
