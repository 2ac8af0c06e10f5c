"""The shapes of the live board, on which a web page's visitor can play moves.

They are made by the same code as the figures.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from ..errors import InputError
from ..notes.marks import Heat
from ..options.value_types import HeatScale
from ..phrases import Phrasebook
from ..rules import SPOTS, Address, Player, Position
from ..rules.board import LINES
from ..scene.keyframes import Node
from ..scene.shapes import Paint, Path, Shape, Style, line, restyled
from .annotations import AuthorMarks
from .contents import Contents
from .layers import author, grid, heat, labels, numbers, region, results
from .layers.marks import newest_mark
from .signs import beside_a_tag, dot, frame, has_room_for_a_tag, plate_of, rounded, sign, tile
from .theme import Theme
from .viewport import FINDABLE, FRAME, LEGIBLE_LEVELS, PLACE_SHARE, WHOLE, Box, Viewport

_PIXEL = FRAME.width / 600
_DRAWN_LEVELS = LEGIBLE_LEVELS + 1
_GHOST_OPACITY = 0.45
_SPECK_SCALE = 0.5  # A speck stands for marks too small to draw, and must not look like a win.
_LONGEST_NUMBER = 3  # digits
_CLOSE_UP_EM = 0.2  # the size of type in a close-up of one board, as a share of a cell
_PREVIEW_DASHES = 2.2, 1.5  # in widths of the line
_DESTINATION_OPACITY, _SENDING_OPACITY = 0.16, 0.3
_WINNING_SCALE = 0.85
_HALO = 1.9  # the width of the paper under an outline, in widths of that outline
_REACH_WIDTH = 0.4  # as a share of the width of the region's frame
_LIFTED_WIDTH, _LIFTED_OPACITY = 1.2, 0.55
_THREAT_SCALES = {"X": 0.23, "O": 0.27}  # These shares of a cell look equally large.
_THREATS_APART = 32  # in a cell that runs from 0 to 100
_DOT, _WIDEST_DOT = 0.085, 1.3  # of a threatened board's edge; the first is a share of the board
_DOT_PERIOD, _EDGES_APART = 2.2, 1.2  # in widths of a dot
_WARNING = Box(64, 6, 29)  # in a cell that runs from 0 to 100
_PLAYERS: tuple[Player, ...] = ("X", "O")
_RESULTS = (*_PLAYERS, "draw")
_THREATENERS = ("X", "O", "XO")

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
        yield f"solid-{player}", [tile(WHOLE, Style(theme[f"{player}-sign"]))]
        yield f"reversed-{player}", [sign(player, WHOLE, theme["paper"])]
        winning = sign(player, WHOLE.scaled(_WINNING_SCALE), theme[player])
        yield f"winning-{player}", [tile(WHOLE, Style(theme["paper"])), winning]
        yield f"lifted-{player}", _lifted_board(theme[player])
        yield f"warning-{player}", _warning(theme[player], theme["paper"])
        if depth > LEGIBLE_LEVELS:
            pale = theme[f"{player}-pale"]
            yield f"pale-marks-{player}", [sign(player, cell, pale) for cell in cells]
            yield f"speck-{player}", [dot(WHOLE.scaled(_SPECK_SCALE), pale)]
    for players in _THREATENERS:
        yield f"threat-{players}", list(_threatened_cell(players, theme))
    for result in _RESULTS:
        yield f"won-{result}", [results.watermark(theme, WHOLE, result)]
        yield f"patch-{result}", [dot(WHOLE, theme[result])]
    for first, middle, last in LINES:
        ends, mask = (SPOTS[first], SPOTS[last]), 1 << first | 1 << middle | 1 << last
        for levels, places in ((1, "cells"), (2, "boards")):
            band = results.line_of_three(ends, WHOLE, Paint("currentColor"), levels)
            yield f"line-{places}-{mask}", [band]


def _lifted_board(paint: Paint) -> list[Shape]:
    """Draw the edge and the lines of a board, which grow over the game after a move."""
    style = Style(stroke=paint, width=_LIFTED_WIDTH, stroke_opacity=_LIFTED_OPACITY)
    edge, middle = WHOLE.square(style), WHOLE.inner([(1, 1)])
    near, far = edge.x, edge.x + edge.width
    offsets = middle.x, middle.x + middle.size
    steps = (
        step for at in offsets for step in (*line(at, near, at, far), *line(near, at, far, at))
    )
    return [rounded(edge), Path(tuple(steps), style._replace(width=_LIFTED_WIDTH / 2))]


def _warning(paint: Paint, paper: Paint) -> list[Shape]:
    """Draw a warning triangle in the corner of a cell, for a move that gives something away."""
    (x, y), top, side = _WARNING.centre, _WARNING.y, _WARNING.size
    unit = side / 8
    corners = (("M", (x, top)), ("l", (side / 2, side)), ("h", (-side,)), ("z", ()))
    stem, point = line(x, y - unit, x, y + unit), line(x, y + 3 * unit, x, y + 3.1 * unit)
    return [
        Path(corners, Style(paint, paint, unit, round_joins=True)),
        Path((*stem, *point), Style(stroke=paper, width=1.1 * unit, round_ends=True)),
    ]


def _threatened_cell(players: str, theme: Theme) -> Iterator[Shape]:
    """Draw a dot for each of the ``players`` who would complete a line in a cell.

    X's is square and O's is round, so that they differ without colour too.
    """
    for index, player in enumerate(players):
        spot = WHOLE.scaled(_THREAT_SCALES[player])
        shift = (index - (len(players) - 1) / 2) * _THREATS_APART
        yield plate_of(player, spot._replace(x=spot.x + shift), Style(theme[player]))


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
            _news(box, theme) if 0 < level < depth else (),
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
    violet, width = theme["highlight"], outline.style.width
    yield "hand", _with_halo(restyled(outline, stroke=theme["text"]), theme)
    yield "reach", [restyled(outline, stroke=violet, width=width * _REACH_WIDTH)]
    tinted = restyled(outline, stroke=violet, fill=violet, fill_opacity=_DESTINATION_OPACITY)
    yield "destination", _with_halo(tinted, theme)
    yield "free-choice", _with_halo(restyled(outline, stroke=violet), theme)
    for player in _PLAYERS:
        paint = theme[player]
        sending = restyled(outline, stroke=paint, fill=paint, fill_opacity=_SENDING_OPACITY)
        yield f"sending-{player}", [sending]


def _with_halo(outline: Shape, theme: Theme) -> list[Shape]:
    halo = restyled(outline, fill=None, stroke=theme["paper"], width=outline.style.width * _HALO)
    return [halo, outline]


def _news(board: Box, theme: Theme) -> Named:
    """Yield the edges of a board that has just been won, and of one that would complete a line."""
    for result in _RESULTS:
        edge = restyled(frame(board, theme), stroke=theme[f"{result}-sign"])
        yield f"just-won-{result}", _with_halo(edge, theme)
    for players in _THREATENERS if board.size >= FINDABLE else ():
        yield f"threat-{players}", list(_threatened_board(players, board, theme))


def _threatened_board(players: str, board: Box, theme: Theme) -> Iterator[Shape]:
    """Draw a dotted edge for each of the ``players``, one inside the other."""
    width = min(_WIDEST_DOT, board.size * _DOT)
    for index, player in enumerate(players):
        inner = board.scaled(1 - 2 * index * _EDGES_APART * width / board.size)
        side = inner.square(Style()).width
        period, length = side / round(side / width / _DOT_PERIOD), width if player == "X" else 0
        style = Style(stroke=theme[player], width=width, dashes=(length, period - length))
        yield inner.square(style._replace(round_ends=player == "O"))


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
    if view.levels == 1 and view.focus:  # Such a board is also shown as a close-up.
        theme = theme.with_em(cell.size * _CLOSE_UP_EM)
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


class Overlay(NamedTuple):
    """The author's marks on a live board, in the layers that they belong to."""

    washes: list[Node]
    """Under the region's shading."""
    fills: list[Node]
    """Between that and the lines."""
    over: list[Node]
    """Over the players' marks."""
    closer: dict[Address, list[Node]]
    """The same as ``over``, drawn for each group that has a marked place, to show in close-ups."""


def overlay(
    position: Position,
    marks: AuthorMarks,
    values: Sequence[Heat],
    scale: HeatScale | None,
    theme: Theme,
    words: Phrasebook,
) -> Overlay:
    """Draw the author's ``marks`` and heat ``values`` for a live board."""
    depth = position.depth
    contents = Contents.of(position, ()) if values or marks.labels else Contents((), (), ())

    def over(focus: Address) -> list[Node]:
        view = Viewport(depth, focus, _PIXEL)
        arrows = author.arrows(view, theme, words, marks)
        nodes: list[Node] = [
            *author.outlines(view, theme, marks),
            heat.values(view, theme, words, scale, values, contents, marks),
            # A close-up would cut through the note on an arrow that leaves the view.
            *(shape for shape in arrows if isinstance(shape, Path) or not focus),
        ]
        for label in marks.labels:
            with suppress(InputError):  # A label that fits one view may not fit another.
                alone = marks._replace(labels=(label,))
                nodes += labels.labels(view, theme, contents, values, alone)
        return nodes

    whole = whole_view(depth)
    fills = heat.fills(whole, theme, scale, values, contents)
    return Overlay(
        washes=[*author.board_fills(whole, theme, marks)],
        fills=[fills, *author.cell_fills(whole, theme, marks)],
        over=over(()),
        closer={group: over(group) for group in _groups_around(marks, depth)},
    )


def _groups_around(marks: AuthorMarks, depth: int) -> list[Address]:
    """List the groups that hold a marked place, and are small enough to show it."""
    places = [each.address for each in marks.highlights] + [each.address for each in marks.labels]
    places += [end for tail, head, _ in marks.arrows for end in (tail, head)]
    groups = {place[:-levels] for place in places for levels in range(1, LEGIBLE_LEVELS + 1)}
    return sorted(group for group in groups if 0 < len(group) < depth - 1)
