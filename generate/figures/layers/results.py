"""Won, drawn and closed boards."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from ...rules import Address, Settled
from ...scene.keyframes import Arrivals, Group
from ...scene.shapes import (
    Shape,
    Style,
)
from ..annotations import Annotations
from ..contents import Contents, Mark
from ..look import Look
from ..signs import (
    DETAILED,
    cover,
    dot,
    mark_box,
    patch,
    sign,
    winning_line,
)
from ..viewport import Box, Viewport

_Layered = Iterable[tuple[tuple[int, int], float, Shape]]

_LINED = 14  # pixels: on a smaller one, the winning line would be lost under the sign
_VEIL = 0.7


def closed_boards(view: Viewport, look: Look, contents: Contents) -> Group:
    """An opaque tint on each closed board, so that a region beneath does not show through."""
    return _stacked(
        "closed",
        (
            ((-len(closed.board), 0), time, shape)
            for time, closed in contents.closed
            if (shape := cover(view, look, closed))
        ),
    )


def results(view: Viewport, look: Look, annotations: Annotations, contents: Contents) -> Group:
    """Each settled board's winner and line. An outer board's are drawn over its inner ones'."""
    return _stacked("results", _results(view, look, annotations, contents))


def _results(view: Viewport, look: Look, annotations: Annotations, contents: Contents) -> _Layered:
    for time, (board, result, _) in contents.closed:
        box = view.within_view(board)
        if box and box.size >= DETAILED * view.pixel and _holds_boards(view, board):
            # What is inside is history: veil it, so that the winner stands out.
            veil = Style(fill=look[f"{result}-board"], fill_opacity=_VEIL)
            yield (-len(board), 0), time, patch(box, veil)
    winners = {mark.cell[:-1]: mark for mark in contents.marks}
    for time, settled in contents.settled:
        box = view.within_view(settled.board)
        if box and box.size >= view.pixel:
            for order, shape in enumerate(
                _verdict(view, look, annotations, winners.get(settled.board), settled, box), start=1
            ):
                yield (-len(settled.board), order), time, shape


def _verdict(
    view: Viewport,
    look: Look,
    annotations: Annotations,
    mark: Mark | None,
    settled: Settled,
    box: Box,
) -> Iterator[Shape]:
    """A settled board's large sign, then its line. The whole game's result is in phrases."""
    paint, bold = look[settled.result], _holds_boards(view, settled.board)
    if box.size < DETAILED * view.pixel:
        yield dot(look, box, settled.result)
        return
    if settled.board:
        # The larger the marks beneath a sign, the more they must show through it.
        opacity = 0.16 if box.size > 50 else 0.7 if bold or box.size < 10 else 0.3
        yield sign(settled.result, box.scaled(1.18), paint, weight=0.08, opacity=opacity)
    if settled.line and box.size >= _LINED * view.pixel:
        yield winning_line(
            _with_marks(view, annotations, mark, box) if mark else box, settled.line, paint
        )


def _with_marks(view: Viewport, annotations: Annotations, mark: Mark, board: Box) -> Box:
    """The board that ``mark`` is in, moved as far as its mark has made way for a number."""
    cell = board.inner(mark.cell[-1:])
    (x, y), (home_x, home_y) = (mark_box(view, annotations, mark) or cell).centre, cell.centre
    return Box(board.x + x - home_x, board.y + y - home_y, board.size)


def _holds_boards(view: Viewport, board: Address) -> bool:
    """Whether ``board`` is inside the view, and made of boards instead of cells."""
    return len(view.focus) < len(board) < view.depth - 1


def _stacked(name: str, layered: _Layered) -> Group:
    layers: dict[tuple[int, int], list[tuple[float, Shape]]] = defaultdict(list)
    for layer, time, shape in layered:
        layers[layer].append((time, shape))
    return Group(name, tuple(Arrivals(tuple(layers[layer])) for layer in sorted(layers)))
