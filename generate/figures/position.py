"""What the moves leave on the board: marks, and won, drawn and closed boards."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from ..rules import Address, Settled, Turn, is_inside
from ..scene import Group, Pile
from ..shapes import Path, Rect, Shape, Style
from .geometry import Box
from .marks import sign, winning_line
from .numbers import mark_box
from .sheet import FINDABLE, Sheet

Arrivals = Iterable[tuple[float, Turn]]
_Layered = Iterable[tuple[tuple[int, int], float, Shape]]

_DETAILED = 5  # pixels: a smaller settled board is just a patch of its winner's colour
_LINED = 14  # pixels: on a smaller one, the winning line would be lost under the sign
_VEIL = 0.7


def marks(sheet: Sheet, arrivals: Arrivals) -> Group:
    entries = []
    if sheet.cell_size >= sheet.pixel:
        # Small marks are drawn larger and bolder for their cells.
        scale, weight = (1, 0.1) if sheet.cell_size > FINDABLE else (1.15, 0.13)
        for time, turn in arrivals:
            if box := mark_box(sheet, turn):
                paint = sheet.theme[turn.player]
                entries.append((time, sign(turn.player, box.scaled(scale), paint, weight=weight)))
    return Group("marks", (Pile(tuple(entries)),))


def specks(sheet: Sheet, arrivals: Arrivals) -> Group:
    """Where marks are under a pixel, one dot for each smallest drawn place that holds any."""
    dots: dict[Address, tuple[float, Shape]] = {}
    if sheet.cell_size < sheet.pixel:
        length = len(sheet.options.focus) + sheet.drawn_levels
        for time, turn in arrivals:
            place = turn.cell[:length]
            if place not in dots and (box := sheet.within_view(place)):
                dots[place] = time, _dot(sheet, box, turn.player)
    return Group("specks", (Pile(tuple(dots.values())),))


def closed_boards(sheet: Sheet, arrivals: Arrivals) -> Group:
    """An opaque tint on each closed board, so that a region beneath does not show through."""
    return _piles(
        "closed",
        (
            ((-len(closed.board), 0), time, shape)
            for time, turn in arrivals
            for closed in turn.closed
            if (shape := cover(sheet, closed))
        ),
    )


def cover(sheet: Sheet, closed: Settled) -> Rect | None:
    """The tint of a closed board that is in view, or around it. The whole board has none."""
    board, focus = closed.board, sheet.options.focus
    box = sheet.locate(board) if is_inside(board, focus) or is_inside(focus, board) else None
    if not board or box is None or box.size < _DETAILED * sheet.pixel:
        return None
    return _patch(box, Style(fill=sheet.theme[f"{closed.result}-board"]))


def results(sheet: Sheet, arrivals: Arrivals) -> Group:
    """Each settled board's winner and line. An outer board's are drawn over its inner ones'."""
    return _piles("results", (each for arrival in arrivals for each in _results(sheet, *arrival)))


def _results(sheet: Sheet, time: float, turn: Turn) -> _Layered:
    for board, result, _ in turn.closed:
        box = sheet.within_view(board)
        if box and box.size >= _DETAILED * sheet.pixel and _holds_boards(sheet, board):
            # What is inside is history: veil it, so that the winner stands out.
            veil = Style(fill=sheet.theme[f"{result}-board"], fill_opacity=_VEIL)
            yield (-len(board), 0), time, _patch(box, veil)
    for settled in turn.settled:
        box = sheet.within_view(settled.board)
        if box and box.size >= sheet.pixel:
            for order, shape in enumerate(_verdict(sheet, turn, settled, box), start=1):
                yield (-len(settled.board), order), time, shape


def _verdict(sheet: Sheet, turn: Turn, settled: Settled, box: Box) -> Iterator[Shape]:
    """A settled board's large sign, then its line. The whole game's result is in words."""
    paint, bold = sheet.theme[settled.result], _holds_boards(sheet, settled.board)
    if box.size < _DETAILED * sheet.pixel:
        yield _dot(sheet, box, settled.result)
        return
    if settled.board:
        # The larger the marks beneath a sign, the more they must show through it.
        opacity = 0.16 if box.size > 50 else 0.7 if bold or box.size < 10 else 0.3
        yield sign(settled.result, box.scaled(1.18), paint, weight=0.08, opacity=opacity)
    if settled.line and box.size >= _LINED * sheet.pixel:
        of_marks = len(settled.board) == sheet.depth - 1
        yield winning_line(_with_marks(sheet, turn, box) if of_marks else box, settled.line, paint)


def _with_marks(sheet: Sheet, turn: Turn, board: Box) -> Box:
    """The board that ``turn`` is in, moved as far as its mark has made way for a number."""
    cell = board.inner(turn.cell[-1:])
    (x, y), (home_x, home_y) = (mark_box(sheet, turn) or cell).centre, cell.centre
    return Box(board.x + x - home_x, board.y + y - home_y, board.size)


def _holds_boards(sheet: Sheet, board: Address) -> bool:
    """Whether ``board`` is inside the view, and made of boards instead of cells."""
    return len(sheet.options.focus) < len(board) < sheet.depth - 1


def _dot(sheet: Sheet, box: Box, result: str) -> Path:
    x, y = box.centre
    side = round(box.size * 0.75, 2)
    steps = (("M", (round(x - side / 2, 2), round(y, 2))), ("h", (side,)))
    return Path(steps, Style(stroke=sheet.theme[result], width=side))


def _patch(box: Box, style: Style) -> Rect:
    x, y, side, _, _ = box.square(style)
    return Rect(round(x, 2), round(y, 2), round(side, 2), round(side, 2), style)


def _piles(name: str, layered: _Layered) -> Group:
    layers: dict[tuple[int, int], list[tuple[float, Shape]]] = defaultdict(list)
    for layer, time, shape in layered:
        layers[layer].append((time, shape))
    return Group(name, tuple(Pile(tuple(layers[layer])) for layer in sorted(layers)))
