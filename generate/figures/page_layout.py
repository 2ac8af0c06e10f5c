"""Panels in rows and columns, on one page or several."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .. import limits
from ..options import Options
from ..options.value_types import Canvas, PanelGrid
from ..scene.keyframes import Group, Node
from ..scene.motion import Pose
from ..scene.scene import Scene
from ..scene.shapes import Paint, Rect, Style
from .layers.captions import caption
from .layout import Block, Panel, stacked
from .theme import Theme
from .viewport import FRAME, frame_of

SHALLOW_LEVELS = 2
"""With no more levels than this in view, a board can be read at half a phone's width."""
DEEP_PAIR_PIXELS = 680
"""The width in which two deeper boards can be read side by side."""
_GAP = 3
_PADDING = 1.5  # between a panel and its border
_BOARD_PIXELS = 600
_PANEL_PIXELS, _DEEP_PANEL_PIXELS = 300, 400
_NARROWEST = 240  # pixels for one board; a picture of a given width wraps sooner to keep this
_NARROWEST_DEEP = 340  # the same for a deep board, or for a report's pair
_MOST_COLUMNS = 6
_SHALLOW_REPORT_COLUMNS = 2  # A deeper report has one.
_FULL_PAGE, _FULL_DEEP_PAGE = PanelGrid(3, 4), PanelGrid(2, 2)  # the most on paper, by default
_SQUEEZES = 1, 0.96, 0.92, 0.88, 0.84  # A report is drawn so much smaller, if that saves a page.
_WIDE = 1.3  # From this ratio of width to height, the words go beside the board.
_USUAL_PANEL = 95, 110  # An estimate, for choosing the detail before any panel is drawn.
_PAPER_MARGIN, _SCREEN_MARGIN = 0.055, 0.015  # as shares of the shorter side
_CAPTION_EMS, _CAPTION_LINES = 52, 22  # a page's width and height, in ems of its caption
_PAPER_CAPTION = 21  # pixels
_SCREEN_CAPTION_EMS = 30  # a screen's width, in ems of its caption
_CAPTION_SHRINKING = 0.9  # each try's factor, for a caption that is too tall
_PANEL_BORDER, _PANEL_BORDER_OPACITY = 0.3, 0.35

Row = Sequence[Panel]


class Pages(NamedTuple):
    """The laid-out nodes of a whole scene, with its bounds and those of each page."""

    nodes: tuple[Node, ...]
    bounds: Rect
    pixels: float
    """The picture's width in pixels."""
    pages: tuple[Rect, ...] = ()


class PageFormat(NamedTuple):
    """The choices of page layout that are made before anything is drawn."""

    panels: int | None
    """The number of panels, or ``None`` for a single figure with no frame."""
    canvas: Canvas | None
    grid: PanelGrid | None
    columns: int
    pixel: float
    """The size of one pixel, in the board's units."""
    aspect: float = 1
    """The ratio of width to height of the room for one panel, if the canvas fixes that."""
    flows: bool = False
    """Whether rows keep their own heights, and each page takes as many as fit."""
    sides_in_a_row: int = 2
    """How many boards of a comparison stand side by side."""

    @property
    def is_wide(self) -> bool:
        """Whether the words go beside the board instead of under it."""
        return self.aspect >= _WIDE


def page_format(
    options: Options, count: int | None, levels: int, *, is_report: bool = False
) -> PageFormat:
    """Choose the layout for ``count`` panels, or for a single figure if it is ``None``.

    ``levels`` is the largest number of levels that any panel has in view. The panels of a report
    have two boards each, so fewer of them go on a page.
    """
    is_deep = levels > SHALLOW_LEVELS
    board = frame_of(has_coordinates=options.coordinates).width + (2 * _PADDING if count else 0)
    report_columns = 1 if is_deep else _SHALLOW_REPORT_COLUMNS
    canvas, grid = options.canvas, options.panels

    def sides_in(width: float) -> int:
        return 1 if is_deep and width < DEEP_PAIR_PIXELS else 2

    if canvas and is_report and canvas.paper and not grid:
        pixel, sides = board * report_columns / canvas.width, sides_in(canvas.width)
        return PageFormat(
            count, canvas, None, report_columns, pixel, flows=True, sides_in_a_row=sides
        )
    if canvas:
        full = _FULL_DEEP_PAGE if is_deep else _FULL_PAGE
        if count and canvas.paper and not grid and count > full.columns * full.rows:
            grid = full
        columns, rows = grid or _best_grid(count or 1, canvas.width, canvas.height, *_USUAL_PANEL)
        width, height = canvas.width / columns, canvas.height / rows
        aspect = width / height if not is_report and (grid or (count or 1) == 1) else 1
        sides = 2 if width >= height else sides_in(width)  # Stacked, they would be smaller still.
        pixel = board / min(width, height)
        return PageFormat(count, canvas, grid, columns, pixel, aspect, sides_in_a_row=sides)
    pixels = options.size if isinstance(options.size, int) else None
    if count is None:
        pixels = pixels or _BOARD_PIXELS
        return PageFormat(None, None, None, 1, board / pixels, sides_in_a_row=sides_in(pixels))
    columns = count if count <= 3 else min(_MOST_COLUMNS, math.ceil(math.sqrt(count)))
    columns = min(columns, report_columns) if is_report else columns
    narrowest = _NARROWEST_DEEP if is_report or is_deep else _NARROWEST
    columns = grid.columns if grid else max(1, min(columns, (pixels or 10**6) // narrowest))
    width = columns * (board + _GAP) + _GAP
    board_pixels = _DEEP_PANEL_PIXELS if is_deep or is_report else _PANEL_PIXELS
    pixels = pixels or round(board_pixels * width / board)
    sides = sides_in(pixels / columns)
    return PageFormat(count, None, grid, columns, width / pixels, sides_in_a_row=sides)


def lay_out_figure(panel: Panel, format: PageFormat) -> Pages:
    """Lay out a single figure as one page, in the board's own coordinates.

    If ``format`` has a canvas (a fixed size of paper or screen), the margins widen to fill it.
    """
    x, y, width, height = panel.bounds[:4]
    if not (canvas := format.canvas):
        bounds = Rect(x, y, width, _in_whole_pixels(height, format.pixel))
        return Pages(panel.nodes, bounds, round(width / format.pixel))
    margin = 2 * _margin(canvas) if canvas.paper else 0
    pixel = max(width / (canvas.width - margin), height / (canvas.height - margin))
    across, down = canvas.width * pixel, canvas.height * pixel
    bounds = Rect(x - (across - width) / 2, y - (down - height) / 2, across, down)
    return Pages(panel.nodes, bounds, canvas.width)


def lay_out_panels(panels: Sequence[Panel], format: PageFormat, theme: Theme, words: str) -> Pages:
    """Lay out ``panels`` in a grid, on as many pages as needed, with ``words`` as the caption."""
    panels = [
        _grown(
            each, each.bounds.width + 2 * _PADDING, each.bounds.height + 2 * _PADDING, centred=True
        )
        for each in panels
    ]
    if format.canvas:
        return _on_canvases(panels, format.canvas, format, theme, words)
    widest = max(panel.bounds.width for panel in panels)
    panels = [_grown(each, widest, each.bounds.height, centred=False) for each in panels]
    width = format.columns * (widest + _GAP) + _GAP
    ending = (
        [caption(words, theme, width, max(theme.em, width / _CAPTION_EMS))] if words.strip() else []
    )
    room = (limits.PAGE_PIXELS - 1) * format.pixel - sum(each.height for each in ending)
    packed = _paginate(panels, format.columns, room, format.grid.rows if format.grid else math.inf)
    nodes: list[Node] = []
    pages, top = [], 0.0
    for rows in packed:
        drawn, bottom = _placed(rows, theme, top)
        if rows is packed[-1]:
            below, bottom = stacked(ending, bottom, -FRAME.x)
            drawn += below
        bottom = _in_whole_pixels(bottom, format.pixel)
        nodes.append(Group("page", tuple(drawn)))
        pages.append(Rect(0, top, width, bottom - top))
        top = bottom
    return Pages(tuple(nodes), Rect(0, 0, width, top), round(width / format.pixel), tuple(pages))


def _on_canvases(
    panels: Sequence[Panel], canvas: Canvas, format: PageFormat, theme: Theme, words: str
) -> Pages:
    """Lay out ``panels`` on pages the size of ``canvas``.

    Every page has the caption ``words``: at the top on paper, and at the bottom on a screen.
    """
    margin = _margin(canvas)
    room = Rect(margin, margin, canvas.width - 2 * margin, canvas.height - 2 * margin)
    heading: list[Node] = []
    if words.strip():
        text = _caption_of_a_canvas(words, theme, canvas, room)
        top = room.y if canvas.paper else room.y + room.height - text.height
        heading, _ = stacked([text], top, room.x - FRAME.x)
        room = room._replace(
            y=room.y + (text.height if canvas.paper else 0), height=room.height - text.height
        )

    nodes, pages = [], []
    for number, content in enumerate(_fitted_pages(panels, format, room, theme)):
        nodes.append(Group("page", (content, *heading), Pose(y=number * canvas.height)))
        pages.append(Rect(0, number * canvas.height, canvas.width, canvas.height))
    bounds = Rect(0, 0, canvas.width, len(pages) * canvas.height)
    return Pages(tuple(nodes), bounds, canvas.width, tuple(pages))


def _fitted_pages(
    panels: Sequence[Panel], format: PageFormat, room: Rect, theme: Theme
) -> Iterator[Group]:
    """Yield the content of each page of a canvas, scaled to fit in ``room``.

    Unless the format `flows`, all panels are given one size, and fill a grid.
    """
    width, height = max(panel.bounds.width for panel in panels), _height_of(panels)
    if format.flows:
        columns, rows = format.columns, 1  # The scale has to let the tallest row fit alone.
    else:
        columns, rows = format.grid or _best_grid(
            len(panels), room.width, room.height, width, height
        )
    across, down = columns * (width + _GAP) + _GAP, rows * (height + _GAP) + _GAP
    is_slide = columns * rows == 1 and not format.flows
    spare = 2 * _GAP if is_slide else 0  # A slide has no border, so its gaps need no room.
    scale = min(room.width / (across - spare), room.height / (down - spare))
    if format.flows:
        scales = (scale * squeeze for squeeze in _SQUEEZES)
        tried = {each: _paginate(panels, columns, room.height / each, math.inf) for each in scales}
        scale, pages = min(tried.items(), key=lambda each: len(each[1]))
    else:
        equal = [_grown(each, width, height, centred=is_slide) for each in panels]
        pages = _paginate(equal, columns, math.inf, rows)
    left, top = room.x + (room.width - across * scale) / 2, room.y
    top += 0 if format.canvas and format.canvas.paper else (room.height - down * scale) / 2
    for page in pages:
        drawn, _ = _placed(page, None if is_slide else theme, 0)
        yield Group("", tuple(drawn), Pose(left, top, scale))


def _paginate(
    panels: Sequence[Panel], columns: int, height: float, most_rows: float
) -> list[list[Row]]:
    """Put ``panels`` in rows, and give each page as many rows as fit in its ``height``."""
    pages: list[list[Row]] = [[]]
    used: float = _GAP
    for start in range(0, len(panels), columns):
        row = panels[start : start + columns]
        needed = _height_of(row) + _GAP
        if pages[-1] and (used + needed > height or len(pages[-1]) == most_rows):
            pages.append([])
            used = _GAP
        pages[-1].append(row)
        used += needed
    return pages


def _height_of(row: Row) -> float:
    return max(panel.bounds.height for panel in row)


def _caption_of_a_canvas(words: str, theme: Theme, canvas: Canvas, room: Rect) -> Block:
    """Draw the caption ``words``, shrunk if need be to take at most a third of ``room``."""
    em = (
        _PAPER_CAPTION
        if canvas.paper
        else min(room.width / _SCREEN_CAPTION_EMS, room.height / _CAPTION_LINES)
    )
    while (text := caption(words, theme, room.width, em)).height > room.height / 3:
        em *= _CAPTION_SHRINKING
    return text


def _placed(rows: Sequence[Row], framed_in: Theme | None, top: float) -> tuple[list[Node], float]:
    """Place ``rows`` of panels from ``top`` down. Return them and the y of the bottom."""
    nodes: list[Node] = []
    for row in rows:
        height = _height_of(row)
        for column, (inside, bounds, background) in enumerate(row):
            frame = tuple(_frame(bounds._replace(height=height), background, framed_in))
            x = _GAP + column * (bounds.width + _GAP) - bounds.x
            nodes.append(Group("panel", (*frame, *inside), Pose(x, top + _GAP - bounds.y)))
        top += height + _GAP
    return nodes, top + _GAP


def _frame(bounds: Rect, background: Paint | None, theme: Theme | None) -> Iterator[Rect]:
    border = theme["fine-grid"] if theme else None
    if border or background:
        yield bounds._replace(
            style=Style(background, border, _PANEL_BORDER, stroke_opacity=_PANEL_BORDER_OPACITY)
        )


def _grown(panel: Panel, width: float, height: float, *, centred: bool) -> Panel:
    x, y, own_width, own_height = panel.bounds[:4]
    y -= (height - own_height) / 2 if centred else 0
    return panel._replace(bounds=Rect(x - (width - own_width) / 2, y, width, height))


def _best_grid(count: int, width: float, height: float, across: float, down: float) -> PanelGrid:
    """Return the grid in which ``count`` panels, each ``across`` by ``down``, come out largest."""
    grids = (PanelGrid(columns, math.ceil(count / columns)) for columns in range(1, count + 1))
    return max(
        grids, key=lambda grid: min(width / grid.columns / across, height / grid.rows / down)
    )


def _margin(canvas: Canvas) -> float:
    return min(canvas.width, canvas.height) * (_PAPER_MARGIN if canvas.paper else _SCREEN_MARGIN)


def _in_whole_pixels(height: float, pixel: float) -> float:
    """Round ``height`` up to whole pixels. Otherwise a hairline would show at two edges."""
    return math.ceil(height / pixel - 1e-6) * pixel


def scene_of(pages: Pages, theme: Theme, options: Options, name: str, about: str) -> Scene:
    """Return ``pages`` as a scene, called ``name`` unless it has a title or caption."""
    title = options.title.strip() or options.caption.strip() or name
    return Scene(
        pages.bounds,
        pages.pixels,
        theme.background,
        pages.nodes,
        title,
        about,
        paper=theme["paper"],
        pages=pages.pages,
    )
