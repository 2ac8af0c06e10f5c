"""Won and drawn boards.

A board that has just been won keeps its marks and shows its line. After that it is dimmed, and its
result is drawn over it.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from ...rules import Address, Settled, Spot, is_inside
from ...scene.keyframes import AppearingShapes, Group, slides
from ...scene.shapes import Paint, Path, Rect, Shape, Style
from ...scene.text_layout import centred, fitted
from ..contents import Contents
from ..signs import band, dot, sign, tile
from ..theme import Theme
from ..viewport import WHOLE, Box, Viewport

_DETAILED = 5  # pixels: a smaller board is just a patch of its winner's colour
_VEIL_OPACITY = 0.86
_VEIL_SCALE = 1.05  # It reaches a little past the ends of the board's lines.
_SIGN_SCALE, _SIGN_WEIGHT = 1.08, 0.075
_WATERMARK_SCALE = _SIGN_SCALE * 1.15
_WATERMARK_OPACITY = 0.18
_FRESH_OPACITY = 0.1
_FRESH_OUTLINE, _FRESH_OUTLINE_SHARE = 0.5, 0.04  # The second is of the board's place.
_BAND_ON_CELLS, _BAND_ON_BOARDS = 0.42, 0.22  # its width, as a share of one place
_LABEL_DROP = 0.27  # as a share of the board's place
_LABEL_SIZE, _LABEL_WIDTH = 3.2, 18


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
                yield (-len(board), 0), time, dot(theme, box, result)
        elif box and board != view.focus and settled not in closed_at_once:
            # Play goes on in this board, so its marks stay as they are.
            yield (-len(board), 0), time, watermark(theme, box, result)
    for time, (board, result, _) in contents.closed:
        box = view.within_view(board)
        if box and board != view.focus and box.size >= _DETAILED * view.pixel:
            square, crisp = closed_board(theme, box, result)
            # A long game has hundreds of these, and a browser pays for corners too small to see.
            square = square if square.corner >= view.pixel else square._replace(corner=0)
            yield (-len(board), 1), time, square
            yield (-len(board), 2), time, crisp


def closed_board(theme: Theme, box: Box, result: str) -> tuple[Rect, Path]:
    """Draw a closed board: return the veil that dims it, and the sign of its ``result``."""
    veil = Style(theme[f"{result}-board"], fill_opacity=_VEIL_OPACITY)
    crisp = sign(result, box.scaled(_SIGN_SCALE), theme[f"{result}-sign"], weight=_SIGN_WEIGHT)
    return tile(box.scaled(_VEIL_SCALE), veil), crisp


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
        (time, tile(WHOLE.scaled(_VEIL_SCALE), Style(theme[f"{result}-board"])))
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
                    levels, gaps = view.depth - len(board), _spots_within(board, boards)
                    yield line_of_three(ends, box, theme[f"{result}-sign"], levels, gaps)
            elif box and box.size >= view.pixel:
                yield dot(theme, box, result)

    gaps = _spots_within((), contents.fresh[-1][1] if contents.fresh else ())
    of_the_game = tuple(
        (time, line_of_three(ends, WHOLE, theme[f"{result}-sign"], view.depth, gaps))
        for time, (board, result, ends) in contents.settled
        if ends and not board and not view.focus
    )
    fresh = Group("fresh", (slides(contents.fresh, draw),))
    return Group("lines", (fresh, Group("win", (AppearingShapes(of_the_game),))))


def _spots_within(board: Address, boards: Sequence[Settled]) -> list[Spot]:
    """Return the spots of ``board`` at which any of ``boards`` lie."""
    return [each.board[-1] for each in boards if each.board[:-1] == board]


def fresh_board(theme: Theme, box: Box, result: str) -> Rect:
    """Draw the tint and outline of a board that has just got its ``result``. It hides no mark."""
    paint, width = theme[f"{result}-sign"], min(_FRESH_OUTLINE, box.size * _FRESH_OUTLINE_SHARE)
    return tile(box.scaled(_VEIL_SCALE), Style(paint, paint, width, _FRESH_OPACITY))


def line_of_three(
    ends: tuple[Spot, Spot], board: Box, paint: Paint, levels: int, gaps: Collection[Spot] = ()
) -> Path:
    """Draw a band through the three places of a winning line, in a ``board`` of so many levels.

    It stops short of the places in ``gaps``, which show marks and a line of their own.
    """
    (x, y), (last_x, last_y) = ends
    spots = (ends[0], ((x + last_x) // 2, (y + last_y) // 2), ends[1])
    weight = _BAND_ON_CELLS if levels == 1 else _BAND_ON_BOARDS
    skipped = [index for index, spot in enumerate(spots) if spot in gaps]
    return band(board.inner(ends[:1]), board.inner(ends[1:]), paint, weight, skipped)


def watermark(theme: Theme, box: Box, result: str) -> Path:
    """Draw a large, pale sign of ``result`` over ``box``."""
    large = box.scaled(_WATERMARK_SCALE)
    return sign(result, large, theme[result], weight=_SIGN_WEIGHT, opacity=_WATERMARK_OPACITY)
