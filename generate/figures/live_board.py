"""The shapes of the live board, on which a web page's visitor can play moves.

They are made by the same code as the figures.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from ..errors import InputError
from ..notes.marks import Heat
from ..options.value_types import HeatScale
from ..phrases import Phrasebook
from ..rules import SPOTS, Position
from ..rules.board import LINES
from ..scene.keyframes import Node
from ..scene.shapes import Paint, Shape, Style, restyled
from .annotations import AuthorMarks
from .contents import Contents
from .layers import author, grid, heat, labels, numbers, region, results
from .signs import dot, frame, reversed_mark, rounded, sign
from .theme import Theme
from .viewport import FRAME, PLACE_SHARE, WHOLE, Box, Viewport

_PIXEL = FRAME.width / 600
_GHOST_OPACITY = 0.45
_SPECK_SCALE = 0.3  # A speck stands for marks too small to draw, and must not look like a win.
_LONGEST_NUMBER = 3  # digits
_RING_LEVELS = 5  # Rings round deeper places get no smaller.
_PREVIEW_DASHES = 2.2, 1.5  # in widths of the line


def whole_view(depth: int) -> Viewport:
    return Viewport(depth, (), _PIXEL)


def lines(depth: int, theme: Theme) -> list[Node]:
    return [grid.lines(whole_view(depth), theme, may_dash=True)]


def tiles(depth: int, theme: Theme) -> list[Node]:
    return [grid.tiles(whole_view(depth), theme)]


def signs(theme: Theme) -> dict[str, Sequence[Shape]]:
    """Return the shapes for each thing that a place can show, by name, in a place from 0 to 100."""
    found: dict[str, Sequence[Shape]] = {"open": [rounded(WHOLE.square(Style(theme["region"])))]}
    for player in ("X", "O"):
        mark = sign(player, WHOLE, theme[player])
        found[f"marks-{player}"] = [sign(player, WHOLE.inner([at]), theme[player]) for at in SPOTS]
        found[f"ghost-{player}"] = [restyled(mark, stroke_opacity=_GHOST_OPACITY)]
        found[f"speck-{player}"] = [dot(WHOLE.scaled(_SPECK_SCALE), theme[player])]
        for digits in range(1, _LONGEST_NUMBER + 1):  # The browser replaces the zeros.
            found[f"number-{player}-{digits}"] = numbers.tag(
                theme.with_em(WHOLE.size), WHOLE, player, "0" * digits
            )
        found[f"last-{player}"] = reversed_mark(player, WHOLE, theme)
    for result in ("X", "O", "draw"):
        found[f"closed-{result}"] = results.closed_board(theme, WHOLE, result)
        found[f"won-{result}"] = [results.watermark(theme, WHOLE, result)]
        place = WHOLE.inner([SPOTS[0]])  # An outline's width is chosen for a place of this size.
        outline = results.fresh_board(theme, place, result).style.width * WHOLE.size / place.size
        found[f"fresh-{result}"] = [
            restyled(results.fresh_board(theme, WHOLE, result), width=outline)
        ]
        found[f"patch-{result}"] = [dot(WHOLE, theme[result])]
    for first, middle, last in LINES:
        ends, mask = (SPOTS[first], SPOTS[last]), 1 << first | 1 << middle | 1 << last
        for levels, places in ((1, "cells"), (2, "boards")):
            band = results.line_of_three(ends, WHOLE, Paint("currentColor"), levels)
            found[f"line-{places}-{mask}"] = [band]
    return found


def rings(theme: Theme) -> dict[str, list[Sequence[Shape]]]:
    """Return the shapes that surround a place, by name and then by level, centred on the origin."""
    sizes = (WHOLE.size * PLACE_SHARE**level for level in range(_RING_LEVELS))
    boxes = [Box(-size / 2, -size / 2, size) for size in sizes]

    def preview(box: Box) -> Iterator[Shape]:
        ring = frame(box, theme)
        yield restyled(ring, stroke=theme["paper"])
        yield restyled(ring, dashes=tuple(n * ring.style.width for n in _PREVIEW_DASHES))

    return {
        "frame": [[frame(box, theme)] for box in boxes],
        "shade": [[region.shade(theme, box)] for box in boxes],
        "preview": [list(preview(box)) for box in boxes],
    }


def overlay(
    position: Position,
    marks: AuthorMarks,
    values: Sequence[Heat],
    scale: HeatScale | None,
    theme: Theme,
    words: Phrasebook,
) -> tuple[list[Node], list[Node]]:
    """Draw the author's ``marks`` and heat ``values`` for a live board.

    Return the nodes that go under the grid, and the nodes that go over the players' marks.
    """
    view = whole_view(position.depth)
    contents = Contents.of(position, ()) if values or marks.labels else Contents((), (), ())
    under: list[Node] = [
        *author.board_fills(view, theme, marks),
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
    return under, over
