"""Won and drawn boards.

A board that has just been won keeps its marks and shows its line. After that it is only its tint
and its sign.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ...rules import Settled, Spot, is_inside
from ...scene.keyframes import AppearingShapes, Group, slides
from ...scene.shapes import Paint, Path, Rect, Shape, Style
from ...scene.text_layout import centred, fitted
from ..contents import Contents
from ..signs import band, dot, sign, tile
from ..theme import Theme
from ..viewport import WHOLE, Box, Viewport

_DETAILED = 5  # pixels: a smaller board is just a patch of its winner's colour
_COVER_SCALE = 1.01  # A closed board reaches a hair past its tile, which would show at the edge.
_SIGN_SCALE, _SIGN_WEIGHT = 0.95, 0.1
_SMALL_BOARD, _SMALL_SIGN_WEIGHT = 4, 0.2
_WATERMARK_SCALE, _WATERMARK_OPACITY = 1.1, 0.22
_FRESH_OPACITY = 0.12
_FRESH_OUTLINE, _FRESH_OUTLINE_SHARE = 0.5, 0.04  # The second is of the board's place.
_BAND_ON_CELLS, _BAND_ON_BOARDS = 0.36, 0.16  # its width, as a share of one place
_LABEL_DROP = 0.27  # as a share of the board's place
_LABEL_SIZE, _LABEL_WIDTH = 3.6, 22


def results(view: Viewport, theme: Theme, contents: Contents) -> Group:
    """Draw the result of each won or drawn board inside the view, outer boards over inner ones."""
    layers: dict[tuple[int, int], list[tuple[float, Shape]]] = defaultdict(list)
    for layer, time, shape in _verdicts(view, theme, contents):
        layers[layer].append((time, shape))
    return Group(
        "results", tuple(AppearingShapes(tuple(layers[layer])) for layer in sorted(layers))
    )


def _verdicts(
    view: Viewport, theme: Theme, contents: Contents
) -> Iterator[tuple[tuple[int, int], float, Shape]]:
    """Yield the shapes of the boards' results, as ``(drawing order, start in seconds, shape)``."""
    closed_at_once = {each for _, each in contents.closed}
    for time, settled in contents.settled:
        board, result, _ = settled
        box = view.within_view(board)
        if box and board != view.focus and box.size < _DETAILED * view.pixel:
            if box.size >= view.pixel:
                yield (-len(board), 0), time, dot(box, theme[result])
        elif box and board != view.focus and settled not in closed_at_once:
            # Play goes on in this board, so its marks stay as they are.
            yield (-len(board), 0), time, watermark(theme, box, result)
    for time, (board, result, _) in contents.closed:
        box = view.within_view(board)
        if box and board != view.focus and box.size >= _DETAILED * view.pixel:
            square, crisp = closed_board(theme, box, result)
            if board in contents.numbered:
                square = square._replace(style=Style(theme[result], fill_opacity=_FRESH_OPACITY))
                crisp = watermark(theme, box, result)
            # A long game has hundreds of these, and a browser pays for corners too small to see.
            square = square if square.corner >= view.pixel else square._replace(corner=0)
            yield (-len(board), 1), time, square
            yield (-len(board), 2), time, crisp


def closed_board(theme: Theme, box: Box, result: str) -> tuple[Rect, Path]:
    """Draw a closed board: return the tint that covers it, and the sign of its ``result``.

    A board that is no larger than a mark elsewhere has a bolder sign.
    """
    weight = _SIGN_WEIGHT if box.size > _SMALL_BOARD else _SMALL_SIGN_WEIGHT
    crisp = sign(result, box.scaled(_SIGN_SCALE), theme[f"{result}-sign"], weight=weight)
    return tile(box.scaled(_COVER_SCALE), Style(theme[f"{result}-board"])), crisp


def draw_labels(view: Viewport, theme: Theme, contents: Contents, word: str) -> Group:
    """Write ``word`` under the sign of each of the nine boards in view that is drawn."""
    labels = (
        (time, centred(word, x, y + box.size * _LABEL_DROP, _LABEL_SIZE, theme["draw"], bold=True))
        for time, (board, result, _) in contents.closed
        if word and result == "draw" and len(board) == len(view.focus) + 1
        if (box := view.within_view(board))
        for x, y in [box.centre]
    )
    fitting = tuple((time, fitted(text, _LABEL_WIDTH)) for time, text in labels)
    return Group("draw-labels", (AppearingShapes(fitting),))


def surroundings(view: Viewport, theme: Theme, contents: Contents) -> Group:
    """Draw the state of the board in focus.

    It is tinted if it or a board around it is closed, and has a pale sign if it has a result.
    """
    tints = [
        (time, tile(WHOLE.scaled(_COVER_SCALE), Style(theme[f"{result}-board"])))
        for time, (board, result, _) in contents.closed
        if board and is_inside(view.focus, board)
    ]
    signs = tuple(
        (time, watermark(theme, WHOLE, result))
        for time, (board, result, _) in contents.settled
        if board and board == view.focus
    )
    return Group("surroundings", (AppearingShapes(tuple(tints[:1])), AppearingShapes(signs)))


def winning_lines(view: Viewport, theme: Theme, contents: Contents) -> Group:
    """Draw the boards that have just been won or drawn, and the line that won the game."""

    def draw(boards: Sequence[Settled]) -> Iterator[Shape]:
        for board, result, ends in boards:
            box = view.within_view(board)
            if box and box.size >= _DETAILED * view.pixel:
                if board != view.focus:
                    yield fresh_board(theme, box, result)
                if ends:
                    levels = view.depth - len(board)
                    yield line_of_three(ends, box, theme[f"{result}-sign"], levels)
            elif box and box.size >= view.pixel:
                yield dot(box, theme[result])

    of_the_game = tuple(
        (time, line_of_three(ends, WHOLE, theme[f"{result}-sign"], view.depth))
        for time, (board, result, ends) in contents.settled
        if ends and not board and not view.focus
    )
    fresh = Group("fresh", (slides(contents.fresh, draw),))
    return Group("lines", (fresh, Group("win", (AppearingShapes(of_the_game),))))


def fresh_board(theme: Theme, box: Box, result: str) -> Rect:
    """Draw the tint and outline of a board that has just got its ``result``. It hides no mark."""
    paint, width = theme[f"{result}-sign"], min(_FRESH_OUTLINE, box.size * _FRESH_OUTLINE_SHARE)
    tint = None if theme.is_grey else paint  # In greys, a tint would pass for the region's.
    return tile(box.scaled(_COVER_SCALE), Style(tint, paint, width, _FRESH_OPACITY))


def line_of_three(ends: tuple[Spot, Spot], board: Box, paint: Paint, levels: int) -> Path:
    """Draw a band through the three places of a winning line, in a ``board`` of so many levels."""
    weight = _BAND_ON_CELLS if levels == 1 else _BAND_ON_BOARDS
    return band(board.inner(ends[:1]), board.inner(ends[1:]), paint, weight)


def watermark(theme: Theme, box: Box, result: str) -> Path:
    """Draw a large, pale sign of ``result`` over ``box``."""
    large = box.scaled(_WATERMARK_SCALE)
    return sign(result, large, theme[result], weight=_SIGN_WEIGHT, opacity=_WATERMARK_OPACITY)
