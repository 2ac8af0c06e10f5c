"""One board's picture: every layer, back to front, and what is written beneath it."""

from ..scene import Group, Node
from . import annotations, position
from .explain import explanation, sending_arrows
from .geometry import FRAME
from .grid import grid
from .magnifier import magnifier
from .numbers import numbers
from .sheet import Sheet, Story


def board(sheet: Sheet, story: Story) -> tuple[tuple[Node, ...], float]:
    """The nodes, and the height that they take."""
    options = sheet.options
    # Clipping doubles a renderer's work, so it is kept for when something can reach outside.
    clip = FRAME if options.focus else None
    nodes: list[Node] = [Group("board", _layers(sheet, story), clip=clip)]
    if options.coordinates:
        nodes.append(annotations.coordinates(sheet))
    # A zoom's later stages are other players' turns, so only a result is worth stating.
    stated = [each for each in story.newest if options.view == "replay" or each[1].result]
    nodes.append(annotations.status(sheet, stated))
    if sheet.magnified:
        nodes.append(magnifier(sheet, story))

    height = FRAME.height
    if options.focus:
        footer, more = annotations.whereabouts(sheet, FRAME.y + height)
        nodes.append(footer)
        height += more
    if options.explain and story.lessons:
        footer, more = explanation(sheet, story.lessons, FRAME.y + height)
        nodes.append(footer)
        height += more
    return tuple(nodes), height


def _layers(sheet: Sheet, story: Story) -> tuple[Node, ...]:
    arrivals = list(story.arrivals(sheet.turns))
    washes, outlines = annotations.author_highlights(sheet)
    return (
        *story.below_closed,
        position.closed_boards(sheet, arrivals),
        *story.below_grid,
        washes,
        grid(sheet),
        position.specks(sheet, arrivals),
        position.marks(sheet, arrivals),
        position.results(sheet, arrivals),
        *story.above_marks,
        outlines,
        annotations.newest_ring(sheet, story.newest),
        *([sending_arrows(sheet, story.lessons)] if sheet.options.explain else []),
        annotations.author_arrows(sheet),
        *([numbers(sheet, arrivals)] if sheet.options.numbers else []),
    )
