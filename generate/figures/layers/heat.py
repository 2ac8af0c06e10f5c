"""``--heat``: places filled by a number each, their values, and the legend."""

from collections.abc import Iterator, Sequence
from functools import partial

from ...notes.marks import Heat
from ...options.value_types import HeatScale
from ...phrases import Phrasebook
from ...scene.colors import contrast, from_hex
from ...scene.keyframes import AppearingShapes, Group, slides
from ...scene.shapes import Paint, Path, Rect, Shape, Style, circle
from ...scene.text_layout import centred, fitted, room_for
from ..annotations import AuthorMarks
from ..contents import Contents
from ..heat_colors import Scale
from ..layout import Block
from ..theme import Theme
from ..viewport import FRAME, Box, Viewport

_BLACK, _WHITE = from_hex("#000000"), from_hex("#ffffff")

_CELL_SCALE = 1.04
_BOARD_SCALE = 0.96  # A rim is left, in which the region's shading shows.
_BACKING = 0.44  # the radius of the paper under a mark, as a share of its cell
_SMALLEST_VALUE = 6.5  # pixels
_LARGEST_VALUE = 5
_ABOVE_A_BOARD = 0.135  # the size of the type, as a share of the place
_PRINTED_BORDER = 0.3  # In greys, this tells a value's fill from the region's shading.
_LEGEND_WIDTH, _LEGEND_HEIGHT, _LEGEND_STEPS = 48, 2.6, 24


def fills(
    view: Viewport, theme: Theme, chosen: HeatScale | None, heat: Sequence[Heat], contents: Contents
) -> Group:
    """Draw each ``heat`` value as a solid fill, with a disc of paper under any mark on it."""
    if not heat:
        return Group("heat", ())
    scale, squares = Scale.of(theme, heat, chosen), []
    border = theme["grid"] if theme.is_grey else None
    for address, value, _ in sorted(heat, key=lambda each: len(each.address)):
        if box := view.within_view(address):
            box = box.scaled(_CELL_SCALE if len(address) == view.depth else _BOARD_SCALE)
            squares.append(
                box.square(
                    Style(
                        Paint(scale.color(value).hex), border, min(_PRINTED_BORDER, box.size / 20)
                    )
                )
            )
    heated, paper = {each.address for each in heat}, Style(theme["paper"])
    backings = tuple(
        (time, Path(circle(*box.centre, box.size * _BACKING), paper))
        for time, cell, _ in contents.marks
        if any(cell[: level + 1] in heated for level in range(len(cell)))
        if (box := view.within_view(cell))
    )
    return Group("heat", (*squares, AppearingShapes(backings)))


def values(
    view: Viewport,
    theme: Theme,
    words: Phrasebook,
    chosen: HeatScale | None,
    heat: Sequence[Heat],
    contents: Contents,
    marks: AuthorMarks,
) -> Group:
    """Draw each ``heat`` value as text, if it fits and no mark, label or other heat is there."""
    if not heat:
        return Group("heat-values", ())
    scale = Scale.of(theme, heat, chosen)
    occupied = contents.occupied_places(each.address for each in heat)
    taken = {mark.cell for mark in contents.marks} | {label.address for label in marks.labels}
    taken |= {each.address[:level] for each in heat for level in range(len(each.address))}
    fitting = [
        (each, box, size)
        for each in heat
        if each.address not in taken and (box := view.within_view(each.address))
        if (size := _size(scale.written(each.value, words), box)) >= _SMALLEST_VALUE * view.pixel
    ]
    sizes = dict(sorted(((box.size, size) for _, box, size in fitting), reverse=True))
    shapes: list[Shape] = []
    for (address, value, _), box, _ in fitting:
        (x, y), size, ground = box.centre, sizes[box.size], scale.color(value)
        if address in occupied:  # The value goes above the board, so as not to hide its marks.
            size = min(size, box.size * _ABOVE_A_BOARD)
            y = box.y + size * 0.6
        text = scale.written(value, words)
        if len(address) < view.depth:  # Without a plate, the board's lines would cross the text.
            width, height = (room_for(text) + 0.3) * size, size * 1.15
            plate = Rect(x - width / 2, y - height / 2, width, height, Style(Paint(ground.hex)))
            shapes.append(plate._replace(corner=size / 4))
        ink = max((_BLACK, _WHITE), key=partial(contrast, ground))
        shapes.append(centred(text, x, y, size, Paint(ink.hex)))
    return Group("heat-values", tuple(shapes))


def legends(
    theme: Theme,
    words: Phrasebook,
    title: str,
    timed: Sequence[tuple[float, Sequence[Heat]]],
    chosen: HeatScale | None,
) -> Iterator[Block]:
    """Yield the heat map's legend as strips of the figure: any ``title``, then the colour scale.

    ``timed`` pairs a start time in seconds with the values shown from then on. If there are never
    any values, nothing is yielded.
    """
    if not any(heat for _, heat in timed):
        return
    if title:
        text = fitted(centred(title, 50, theme.em * 0.8, theme.em, theme["text"]), FRAME.width - 4)
        titles = slides(
            ((at, bool(heat)) for at, heat in timed), lambda shown: [text] if shown else []
        )
        yield Block("legend-title", (titles,), round(theme.em * 1.4, 1))
    height = round(1 + _LEGEND_HEIGHT + theme.em * 1.75, 1)
    yield Block("legend", (slides(timed, partial(_legend, theme, words, chosen)),), height)


def _legend(
    theme: Theme, words: Phrasebook, chosen: HeatScale | None, heat: Sequence[Heat]
) -> Iterator[Shape]:
    if not heat:
        return
    scale = Scale.of(theme, heat, chosen)
    step, left = _LEGEND_WIDTH / _LEGEND_STEPS, 50 - _LEGEND_WIDTH / 2
    is_level = scale.ends.least == scale.ends.most
    # Each step runs to the end, under the later ones, so that no hairline shows between them.
    bar = [
        Rect(left + index * step, 1, _LEGEND_WIDTH - index * step, _LEGEND_HEIGHT, Style(paint))
        for index in range(1 if is_level else _LEGEND_STEPS)
        for paint in [Paint(scale.at(0.5 if is_level else index / (_LEGEND_STEPS - 1)).hex)]
    ]
    border = bar[0]._replace(style=Style(stroke=theme["fine-grid"], width=0.15))
    size, y = theme.em * 0.85, 1 + _LEGEND_HEIGHT + theme.em * 0.75

    def label(tick: float) -> str:
        """Write a tick's value, with a sign if it also stands for values beyond the scale."""
        if tick == scale.ends.least and any(each.value < tick for each in heat):
            return "\u2264" + scale.written(tick, words)
        if tick == scale.ends.most and any(each.value > tick for each in heat):
            return "\u2265" + scale.written(tick, words)
        return scale.written(tick, words)

    texts = (
        centred(label(tick), left + scale.share(tick) * _LEGEND_WIDTH, y, size, theme["text"])
        for tick in scale.ticks()
    )
    yield from bar
    yield border
    yield from texts


def _size(text: str, box: Box) -> float:
    return min(_LARGEST_VALUE, box.size * 0.42, box.size * 0.95 / room_for(text))
