"""Composing one figure's whole scene: its picture or its panels, laid out on pages."""

from collections.abc import Sequence

from .. import limits
from ..errors import InputError, warn
from ..options import Options, Subject
from ..options.moves import with_the_move_before
from ..options.value_types import PanelGrid
from ..rules import Game
from ..scene.scene import Scene
from ..selection.spec import Kind, SheetSpec, Spec
from .context import Context, Picture
from .layout import Panel
from .page_layout import PageFormat, lay_out_figure, lay_out_panels, page_format, scene_of
from .pictures import arranged, context_for, levels_in_view, numbers_shown, picture_of, steps, whole


def draw(spec: Spec, *, for_a_player: bool = False) -> Scene:
    """Return the scene of a figure or a sheet.

    ``for_a_player`` draws a figure for the HTML player. A replay then first rests on the position
    before its moves, and the caption and the notes' text are left out, as the page shows them.
    """
    if isinstance(spec, SheetSpec):
        from .sheets import draw_sheet

        return draw_sheet(spec)
    options, numbers = spec.options, numbers_shown(spec)
    count = _count_holds(spec.line.game, numbers, options)
    # Panels share one graph, unless each is a slide that is seen alone.
    has_summary = bool(options.steps and spec.review and options.panels != PanelGrid(1, 1))
    panels = count + has_summary if options.steps else None
    format = page_format(options, panels, levels_in_view(spec), is_report=spec.kind is Kind.REPORT)
    if for_a_player and options.is_animated and options.view is Subject.REPLAY:
        if spec.kind is Kind.ANSWER:  # The player's last stop is the last move.
            spec = spec._replace(kind=Kind.PLAIN)
        numbers = with_the_move_before(numbers)
    context = context_for(spec, format, numbers)._replace(can_be_paused=for_a_player)
    picture = picture_of(context, plots_values=not has_summary)
    if options.steps:
        drawn = _panels(context, picture, format, has_summary=has_summary)
        pages = lay_out_panels(drawn, format, context.theme, options.caption)
    elif for_a_player:
        pages = lay_out_figure(arranged(context, picture, [], list(picture.below), format), format)
    else:
        pages = lay_out_figure(whole(context, picture, options.caption, format), format)
    name = context.words.game(context.game.depth)
    scene = scene_of(pages, context.theme, options, name, spec.description)
    if options.steps:
        return scene
    timeline = picture.timeline
    worst = spec.review.worst if spec.review and options.replays_moves else None
    still = numbers.index(worst) if worst and not for_a_player else timeline.still
    scene = scene._replace(
        holds=timeline.holds, still=still, loops=not options.once, beat=timeline.beat
    )
    return scene if options.animate else scene.at(scene.still_time)


def _panels(
    context: Context, picture: Picture, format: PageFormat, *, has_summary: bool
) -> list[Panel]:
    """Return a panel for each step, with any summary first in a report, and otherwise last."""
    panels, review = list(steps(context, picture, format)), context.spec.review
    if review is None:
        return panels
    from . import report

    summary = [report.summary(context, review)] if has_summary else []
    if review.shown_of and not has_summary:
        warn("only the {:,} worst of {:,} moments are drawn".format(*review.shown_of))
    if context.spec.kind is not Kind.REPORT:
        return [*panels, *summary]
    return [*summary, *report.moments(context, review, panels, format.sides_in_a_row)]


def _count_holds(game: Game, numbers: Sequence[int], options: Options) -> int:
    """Return how many holds the figure will have: pauses if animated, or else panels.

    Raise `InputError` if there are too many, so that they are refused before any is drawn.
    """
    count = max(1, len(numbers))
    if options.view is Subject.ZOOM and game.move_count:
        return len(game.turns[-1].stages_within(options.animate_limit))
    if options.view is Subject.FLIGHT:
        inward = () if game.position.sent_to is None else game.region or ()
        return (game.depth if game.move_count else 1) + len(inward)
    if options.steps:
        limits.check_panels(count - (0 in numbers))
    elif count - (0 in numbers) > limits.ANIMATED_MOVES:
        raise InputError(
            f"{count:,} moves are more than the {limits.ANIMATED_MOVES:,} that can be animated;"
            " pick some with --moves A-B, or draw the last position with -n"
        )
    return count
