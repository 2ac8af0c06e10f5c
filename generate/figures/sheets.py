"""Composing a sheet: the stills of several figures, as the panels of one scene."""

from collections.abc import Iterator

from ..errors import InputError
from ..notes.annotation import heat_of
from ..options import Options
from ..options.value_types import HeatRange
from ..scene.keyframes import sample
from ..scene.scene import Scene
from . import forks
from .comparison import SIDE_TYPE, SIDES_IN_A_ROW, is_plain, side_by_side, side_panel
from .compose import PANEL_TYPE, context_for, described, levels_in_view, numbers_shown, scene_of
from .context import Context
from .forks import Figures
from .heat_colors import range_of
from .layers import captions
from .layout import Panel, column_of
from .page_layout import PageFormat, Pages, lay_out_figure, lay_out_panels, page_format
from .pictures import heat_title, picture_of, whole
from .theme import EM, Theme
from .viewport import FRAME

_MOST_COMPARED = 4  # A fork with more lines than this gives each a panel of its own.


def draw_sheet(figures: Figures, options: Options) -> Scene:
    """Return a scene that shows each of the ``figures``, without animation, as a panel.

    Each figure comes with its own options. ``options`` are those of the sheet as a whole.
    """
    levels = max(levels_in_view(line, own) for line, own in figures)
    theme, fork = Theme(options.theme, options.color, EM * PANEL_TYPE), forks.parting_move(figures)
    if fork and is_one_picture(figures, options):
        pages = _comparison(figures, fork, options, page_format(options, None, levels))
    else:
        format = page_format(options, len(figures) + bool(fork), levels)
        panels = _fork_panels(figures, fork, format) if fork else _panels(figures, format, theme)
        pages = lay_out_panels(list(panels), format, theme, options.caption)
    about = (
        text for line, own in figures for text in (own.title or own.caption, described(line, own))
    )
    line, own = figures[0]
    name = own.phrasebook(line.game.depth).game(line.game.depth)
    return scene_of(pages, theme, options, name, " ".join(filter(None, about)))


def is_one_picture(figures: Figures, options: Options) -> bool:
    """Return whether a sheet is drawn as one comparison, which cannot be cut into its panels."""
    is_small = len(figures) <= _MOST_COMPARED and all(is_plain(own) for _, own in figures)
    return is_small and not options.panels and forks.parting_move(figures) is not None


def with_shared_heat_scales(figures: Figures) -> list[Options]:
    """Return the figures' options, such that heat maps with the same legend have the same scale."""
    legends: list[tuple[str, bool, bool] | None] = []
    ranges: dict[object, list[HeatRange]] = {}
    for line, options in figures:
        last = line.notes.get(line.game.move_count)
        heat = [*options.heat, *(heat_of(last) if last else ())]
        legend = None
        if heat:
            ends = range_of(heat, options.heat_scale)
            title = heat_title(options.phrasebook(line.game.depth), line.game)
            legend = title, all(each.is_percentage for each in heat), ends.is_log
            ranges.setdefault(legend, []).append(ends)
        legends.append(legend)
    return [
        options.replace(heat_scale=_spanning(ranges[legend])) if legend else options
        for (_, options), legend in zip(figures, legends, strict=True)
    ]


def _spanning(ranges: list[HeatRange]) -> HeatRange:
    least, most = min(each.least for each in ranges), max(each.most for each in ranges)
    return ranges[0]._replace(least=least, most=most)


def _panels(figures: Figures, format: PageFormat, theme: Theme) -> Iterator[Panel]:
    for number, (line, own) in enumerate(figures, start=1):
        context = context_for(line, own, format, numbers_shown(line, own))
        try:
            picture = picture_of(context, own)
        except InputError as error:
            raise InputError(f"panel {number}: {error}") from None
        nodes, bounds, _ = whole(context, picture, own.caption, format)
        still = picture.timeline.holds[picture.timeline.still].middle
        paper = context.theme.background if context.theme.background != theme.background else None
        yield Panel(sample(nodes, still), bounds, paper)


def _comparison(figures: Figures, fork: int, options: Options, format: PageFormat) -> Pages:
    context = Context.of(*figures[0], [fork], format.pixel, EM)
    sides = forks.sides(figures, fork, format.pixel * SIDES_IN_A_ROW, EM * SIDE_TYPE)
    blocks = [forks.title(context, fork), *side_by_side(sides)]
    blocks += forks.findings(context, figures, fork)
    if options.caption.strip():
        blocks.append(captions.caption(options.caption, context.theme, FRAME.width, EM))
    return lay_out_figure(column_of(blocks), format)


def _fork_panels(figures: Figures, fork: int, format: PageFormat) -> Iterator[Panel]:
    context = context_for(*figures[0], format, [fork])
    if findings := list(forks.findings(context, figures, fork)):
        yield column_of([forks.title(context, fork), *findings])
    yield from map(side_panel, forks.sides(figures, fork, format.pixel, context.theme.em))
