"""The shapes of the live board, on which a web page's visitor can play moves.

They are made by the same code as the figures.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain

from ..errors import InputError
from ..notes.marks import Heat
from ..options.value_types import HeatScale
from ..phrases import Phrasebook
from ..rules import SPOTS, Player, Position
from ..rules.board import LINES
from ..scene.keyframes import Node
from ..scene.shapes import Paint, Shape, Style, restyled
from .annotations import AuthorMarks
from .contents import Contents
from .layers import author, grid, heat, labels, numbers, region, results
from .layers.marks import newest_mark
from .signs import beside_a_tag, dot, frame, has_room_for_a_tag, rounded, sign
from .theme import Theme
from .viewport import FRAME, LEGIBLE_LEVELS, PLACE_SHARE, WHOLE, Box, Viewport

_PIXEL = FRAME.width / 600
_DRAWN_LEVELS = LEGIBLE_LEVELS + 1
_GHOST_OPACITY = 0.45
_SPECK_SCALE = 0.5  # A speck stands for marks too small to draw, and must not look like a win.
_LONGEST_NUMBER = 3  # digits
_MAP_EM = 0.2  # the size of type in a small map of one board, as a share of a cell
_PREVIEW_DASHES = 2.2, 1.5  # in widths of the line
_PLAYERS: tuple[Player, ...] = ("X", "O")
_RESULTS = (*_PLAYERS, "draw")

Named = Iterator[tuple[str, Sequence[Shape]]]


def whole_view(depth: int) -> Viewport:
    return Viewport(depth, (), _PIXEL)


def _inner_view(depth: int, levels: int) -> Viewport:
    """Return the view of a board with so many ``levels``, in a game of this ``depth``."""
    return Viewport(depth, (SPOTS[0],) * (depth - levels), _PIXEL)


def grids(depth: int, theme: Theme) -> Iterator[tuple[Node, Node]]:
    """Yield the tiles and the lines of a board with one level, with two, and so on."""
    for levels in range(1, min(depth, _DRAWN_LEVELS) + 1):
        view = _inner_view(depth, levels)
        yield grid.tiles(view, theme), grid.lines(view, theme, may_dash=True)


def signs(depth: int, theme: Theme) -> Named:
    """Yield the shapes that shrink with their place, by name, in a place from 0 to 100."""
    yield "open", [rounded(WHOLE.square(Style(theme["region"])))]
    cells = [WHOLE.inner([spot]) for spot in SPOTS]
    for player in _PLAYERS:
        yield f"marks-{player}", [sign(player, cell, theme[player]) for cell in cells]
        yield f"ghost-{player}", [sign(player, WHOLE, theme[player], opacity=_GHOST_OPACITY)]
        if depth > LEGIBLE_LEVELS:
            pale = theme[f"{player}-pale"]
            yield f"pale-marks-{player}", [sign(player, cell, pale) for cell in cells]
            yield f"speck-{player}", [dot(WHOLE.scaled(_SPECK_SCALE), pale)]
    for result in _RESULTS:
        yield f"won-{result}", [results.watermark(theme, WHOLE, result)]
        yield f"patch-{result}", [dot(WHOLE, theme[result])]
    for first, middle, last in LINES:
        ends, mask = (SPOTS[first], SPOTS[last]), 1 << first | 1 << middle | 1 << last
        for levels, places in ((1, "cells"), (2, "boards")):
            band = results.line_of_three(ends, WHOLE, Paint("currentColor"), levels)
            yield f"line-{places}-{mask}", [band]


def sized_signs(depth: int, theme: Theme, *, has_numbers: bool) -> Iterator[Named]:
    """Yield, for each level from the whole board inwards, the shapes that depend on a place's size.

    They are centred on the origin. The last level's also serve for all smaller places.
    """
    for level in range(min(depth, _DRAWN_LEVELS) + 1):
        size = WHOLE.size * PLACE_SHARE**level
        box, view = Box(-size / 2, -size / 2, size), _inner_view(depth, level)
        is_numbered = has_numbers and 0 < level <= LEGIBLE_LEVELS
        yield chain(
            _pointers(box, theme),
            _results(box, theme) if 0 < level < min(depth, _DRAWN_LEVELS) else (),
            _uncovered_results(box, theme) if is_numbered else (),
            _newest_marks(view, box, theme) if level else (),
            _numbered_marks(view, box, theme) if is_numbered else (),
        )


def _pointers(place: Box, theme: Theme) -> Named:
    outline = frame(place, theme)
    dashes = tuple(length * outline.style.width for length in _PREVIEW_DASHES)
    yield "frame", [outline]
    yield "shade", [region.shade(theme, place)]
    yield "preview", [restyled(outline, stroke=theme["paper"]), restyled(outline, dashes=dashes)]


def _results(board: Box, theme: Theme) -> Named:
    for result in _RESULTS:
        yield f"closed-{result}", results.closed_board(theme, board, result)
        yield f"fresh-{result}", [results.fresh_board(theme, board, result)]


def _uncovered_results(board: Box, theme: Theme) -> Named:
    """Yield the closed boards through which numbered marks still show."""
    for result in _RESULTS:
        tint = restyled(results.fresh_board(theme, board, result), stroke=None)
        yield f"uncovered-{result}", [tint, results.watermark(theme, board, result)]


def _newest_marks(view: Viewport, cell: Box, theme: Theme) -> Named:
    for player in _PLAYERS:
        yield f"last-{player}", list(newest_mark(view, theme, player, cell))


def _numbered_marks(view: Viewport, cell: Box, theme: Theme) -> Named:
    """Yield the numbers, whose zeros the browser replaces, and the marks that go with them."""
    if view.levels == 1 and view.focus:  # Such a board is also shown as a small map.
        theme = theme.with_em(cell.size * _MAP_EM)
    has_tags = has_room_for_a_tag(cell.size, theme)
    draw = numbers.tag if has_tags else numbers.plate
    for player in _PLAYERS:
        for digits in range(1, _LONGEST_NUMBER + 1):
            yield f"number-{player}-{digits}", draw(theme, cell, player, "0" * digits)
        # A plate takes its mark's place.
        mark = [sign(player, beside_a_tag(cell, theme), theme[player])] if has_tags else []
        newest = newest_mark(view, theme, player, cell, is_numbered=True)
        yield f"numbered-{player}", mark
        yield f"numbered-last-{player}", list(newest)


def overlay(
    position: Position,
    marks: AuthorMarks,
    values: Sequence[Heat],
    scale: HeatScale | None,
    theme: Theme,
    words: Phrasebook,
) -> tuple[list[Node], list[Node], list[Node]]:
    """Draw the author's ``marks`` and heat ``values`` for a live board.

    Return the nodes that go under the region's shading, those that go between it and the lines,
    and those that go over the players' marks.
    """
    view = whole_view(position.depth)
    contents = Contents.of(position, ()) if values or marks.labels else Contents((), (), ())
    washes: list[Node] = [*author.board_fills(view, theme, marks)]
    fills: list[Node] = [
        heat.fills(view, theme, scale, values, contents),
        *author.cell_fills(view, theme, marks),
    ]
    over: list[Node] = [
        *author.outlines(view, theme, marks),
        heat.values(view, theme, words, scale, values, contents, marks),
        *author.arrows(view, theme, words, marks),
    ]
    for label in marks.labels:
        with suppress(InputError):  # A label that fits a board in focus may not fit the whole one.
            over += labels.labels(view, theme, contents, values, marks._replace(labels=(label,)))
    return washes, fills, over
