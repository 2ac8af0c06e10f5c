"""Composing a sheet: the stills of several figures, as the panels of one scene."""

from collections.abc import Iterator

from ..errors import InputError
from ..notes.annotation import heat_of
from ..options.value_types import HeatRange, PanelGrid
from ..scene.keyframes import sample
from ..scene.scene import Scene
from ..selection.spec import Fork, Kind, SheetSpec, Spec
from . import forks
from .comparison import in_rows, is_plain, side_measures, side_panel
from .heat_colors import range_of
from .layers import captions
from .layout import Panel, column_of, side_by_side
from .page_layout import (
    SHALLOW_LEVELS,
    PageFormat,
    Pages,
    lay_out_figure,
    lay_out_panels,
    page_format,
    scene_of,
)
from .pictures import (
    PANEL_TYPE,
    context_for,
    context_of_a_comparison,
    heat_title,
    levels_in_view,
    numbers_shown,
    picture_of,
    whole,
)
from .theme import EM, Theme
from .viewport import FRAME

_MOST_COMPARED = 4  # A fork with more lines than this gives each a panel of its own.


def draw_sheet(sheet: SheetSpec) -> Scene:
    """Return a scene that shows each figure of a sheet, without animation, as a panel."""
    sheet = with_shared_heat_scales(sheet)
    options, fork, levels = sheet.options, sheet.fork, max(map(levels_in_view, sheet.panels))
    theme = Theme(options.theme, options.color, EM * PANEL_TYPE)
    if fork and is_one_picture(sheet):
        pages = _comparison(sheet, fork, page_format(options, None, levels))
    else:
        format = page_format(options, len(sheet.panels) + bool(fork), levels)
        panels = _fork_panels(sheet, fork, format) if fork else _panels(sheet, format, theme)
        pages = lay_out_panels(list(panels), format, theme, options.caption)
    name = sheet.words.game(sheet.panels[0].line.game.depth)
    return scene_of(pages, theme, options, name, sheet.description)


def is_deep(spec: Spec) -> bool:
    """Return whether a figure, or any panel of a sheet, needs a phone's whole width to be read."""
    panels = spec.panels if isinstance(spec, SheetSpec) else [spec]
    return max(map(levels_in_view, panels)) > SHALLOW_LEVELS


def in_separate_panels(sheet: SheetSpec) -> SheetSpec:
    """Return a fork as one column of panels. Each keeps its own height, for a host to lay out."""
    return sheet.with_options(panels=PanelGrid(1, len(sheet.panels) + 1))


def is_one_picture(sheet: SheetSpec) -> bool:
    """Return whether a sheet is drawn as one comparison, which cannot be cut into its panels."""
    are_plain = all(is_plain(panel.options) for panel in sheet.panels)
    is_small = are_plain and len(sheet.panels) <= _MOST_COMPARED
    return sheet.kind is Kind.FORK and is_small and not sheet.options.panels


def with_shared_heat_scales(sheet: SheetSpec) -> SheetSpec:
    """Return the sheet with one scale for all the heat maps that have the same legend."""
    legends: list[tuple[str, bool, bool] | None] = []
    ranges: dict[object, list[HeatRange]] = {}
    for panel in sheet.panels:
        line, options = panel.line, panel.options
        last = line.notes.get(line.game.move_count)
        heat = [*options.heat, *(heat_of(last) if last else ())]
        legend = None
        if heat:
            ends = range_of(heat, options.heat_scale)
            title = heat_title(panel.words, line.game)
            legend = title, all(each.is_percentage for each in heat), ends.is_log
            ranges.setdefault(legend, []).append(ends)
        legends.append(legend)
    panels = [
        panel.with_options(heat_scale=_spanning(ranges[legend])) if legend else panel
        for panel, legend in zip(sheet.panels, legends, strict=True)
    ]
    return sheet._replace(panels=panels)


def _spanning(ranges: list[HeatRange]) -> HeatRange:
    least, most = min(each.least for each in ranges), max(each.most for each in ranges)
    return ranges[0]._replace(least=least, most=most)


def _panels(sheet: SheetSpec, format: PageFormat, theme: Theme) -> Iterator[Panel]:
    for number, panel in enumerate(sheet.panels, start=1):
        context = context_for(panel, format, numbers_shown(panel))
        try:
            picture = picture_of(context)
        except InputError as error:
            raise InputError(f"panel {number}: {error}") from None
        nodes, bounds, _ = whole(context, picture, panel.options.caption, format)
        still = picture.timeline.holds[picture.timeline.still].middle
        paper = context.theme.background if context.theme.background != theme.background else None
        yield Panel(sample(nodes, still), bounds, paper)


def _comparison(sheet: SheetSpec, fork: Fork, format: PageFormat) -> Pages:
    context = context_of_a_comparison(fork.game, format, numbers_shown(fork.game))
    sides = forks.sides(sheet, fork, *side_measures(context, format.sides_in_a_row))
    pair = [*forks.verdict(context, fork), *in_rows(sides, format.sides_in_a_row)]
    theme, caption = context.theme, sheet.options.caption
    ending = [captions.caption(caption, theme, FRAME.width, theme.em)] if caption.strip() else []
    if not (format.is_wide and fork.game.values):
        return lay_out_figure(column_of([*pair, *forks.background(context, fork), *ending]), format)
    nodes, bounds, _ = column_of([*pair, *ending])
    beside = list(forks.background(context_for(fork.game, format, [fork.number]), fork))
    return lay_out_figure(side_by_side(nodes, bounds, beside, format.aspect), format)


def _fork_panels(sheet: SheetSpec, fork: Fork, format: PageFormat) -> Iterator[Panel]:
    """Yield a panel for each line, and then any words about them all.

    Those come last, so that the line as played and the better one are neighbours in any grid.
    """
    context = context_for(fork.game, format, numbers_shown(fork.game))
    yield from map(side_panel, forks.sides(sheet, fork, format.pixel, context.theme.em))
    heading, *others = *forks.verdict(context, fork), *forks.background(context, fork)
    if others or fork.mistake:
        yield column_of([heading, *others])
