"""``--coordinates``: the labels of columns, rows or places, for finding a place by its name."""

from collections.abc import Iterator

from ...phrases.names import column_name, index_of, place_name, row_name
from ...rules import SPOTS
from ...rules.address import cell_at, column_and_row
from ...scene.keyframes import Group
from ...scene.shapes import Text, restyled
from ...scene.text_layout import centred, fitted
from ..theme import Theme
from ..viewport import WHOLE, Viewport

_OUTER_MARGIN, _OUTER_SIZE = 0.3, 3.4
_INNER_MARGIN, _INNER_SIZE = 3.0, 2.5
_FLAT_MARGIN, _FLAT_SIZE, _FLAT_ROOM = 1.8, 3.4, 6
_BOARD_NAME_SIZE, _CELL_NAME_SIZE = 2.6, 2.2
_CELL_NAME_OPACITY = 0.85


def coordinates(view: Viewport, theme: Theme, notation: str) -> Group:
    """Draw the labels of the columns and rows, or of the places, that suit ``notation``."""
    if notation == "xy":
        labels = _nested_margins(view, theme)
    elif notation in ("rowcol", "algebraic"):
        labels = _flat_margins(view, theme, notation)
    else:
        labels = _in_the_places(view, theme, notation)
    return Group("coordinates", tuple(labels))


def _nested_margins(view: Viewport, theme: Theme) -> Iterator[Text]:
    """Draw column and row numbers for the outermost level, and smaller ones for the next."""
    for outer in range(3):
        board = WHOLE.inner([(outer, outer)])
        places = [(outer, board, _OUTER_MARGIN, _OUTER_SIZE)]
        for inner in range(3 if view.levels > 1 else 0):
            places.append((inner, board.inner([(inner, inner)]), _INNER_MARGIN, _INNER_SIZE))
        for number, box, margin, size in places:
            for x, y in ((box.centre[0], margin), (margin, box.centre[1])):
                yield centred(str(number), x, y, size, theme["text"], bold=box is board)


def _flat_margins(view: Viewport, theme: Theme, notation: str) -> Iterator[Text]:
    """Draw the names of the flat grid's columns and rows in the margins.

    If there are more than nine, only the middle one of each ninth is named.
    """
    levels = min(2, view.levels)
    for index in range(3**levels):
        place = cell_at(index, index, levels)
        column, row = column_and_row((*view.focus, *place, *((1, 1),) * (view.levels - levels)))
        middle = WHOLE.inner(place).centre[0]
        for name, x, y in (
            (column_name(column, notation), middle, _FLAT_MARGIN),
            (row_name(row, notation, view.depth), _FLAT_MARGIN, middle),
        ):
            yield fitted(centred(name, x, y, _FLAT_SIZE, theme["text"]), _FLAT_ROOM)


def _in_the_places(view: Viewport, theme: Theme, notation: str) -> Iterator[Text]:
    """Draw each place's name in its corner, for a ``notation`` that has no columns or rows."""

    def name(*spots: tuple[int, int]) -> str:
        if notation != "index":
            return place_name(spots[-1:], notation, view.depth)
        cells = 9 ** (view.levels - len(spots))
        first = index_of((*view.focus, *spots)) * cells
        return f"{first}\u2013{first + cells - 1}" if cells > 1 else str(first)

    for outer in SPOTS:
        x, y, size = board = WHOLE.inner([outer])
        if not (notation == "index" and view.levels == 2):
            text = centred(
                name(outer),
                x + 1.6,
                y + (-0.2 if view.levels == 2 else 1.9),
                _BOARD_NAME_SIZE,
                theme["text"],
                bold=True,
            )
            yield fitted(text._replace(anchor="start"), size - 2)
        for inner in SPOTS if view.levels == 2 else ():
            x, y, size = board.inner([inner])
            text = centred(name(outer, inner), x + 0.4, y + 1.1, _CELL_NAME_SIZE, theme["text"])
            text = restyled(text._replace(anchor="start"), fill_opacity=_CELL_NAME_OPACITY)
            yield fitted(text, size - 0.8)
