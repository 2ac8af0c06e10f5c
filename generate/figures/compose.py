"""Composing one figure's whole scene: its picture or its panels, laid out on pages."""

from collections.abc import Sequence

from .. import limits
from ..errors import InputError
from ..options import Options, Subject
from ..options.moves import picked_moves, with_the_move_before
from ..options.value_types import PanelGrid
from ..phrases.description import description
from ..rules import Game
from ..scene.scene import Scene
from ..study import Line
from .context import Context, Picture
from .layout import Panel
from .page_layout import PageFormat, Pages, lay_out_figure, lay_out_panels, page_format
from .pictures import arranged, picture_of, steps, whole
from .theme import EM, Theme

PANEL_TYPE = 1.2
"""Panels are seen small, so their type is this much larger."""
_WIDE_TYPE = 1.2  # Words beside a board have more room.
_PAGE_WIDE_TYPE = 0.6  # A panel that is as wide as a sheet of paper needs smaller type.


def draw(line: Line, options: Options, *, for_a_player: bool = False) -> Scene:
    """Return the scene for the last position of ``line``, and the moves that ``options`` replay.

    ``for_a_player`` draws it for the HTML player. A replay then first rests on the position before
    those moves, and the caption and the notes' text are left out, as the page shows them.
    """
    game, numbers = line.game, numbers_shown(line, options)
    count = _count_holds(game, numbers, options)
    # Panels share one graph, unless each is a slide that is seen alone.
    has_summary = bool(options.steps and line.review and options.panels != PanelGrid(1, 1))
    panels = count + has_summary if options.steps else None
    format = page_format(options, panels, levels_in_view(line, options), is_report=line.is_report)
    if for_a_player and options.is_animated and options.view is Subject.REPLAY:
        line = line._replace(is_answer=False)  # The last stop is the last move.
        numbers = with_the_move_before(numbers)
    context = context_for(line, options, format, numbers)._replace(can_be_paused=for_a_player)
    picture = picture_of(context, options, plots_values=not has_summary)
    if options.steps:
        drawn = _panels(context, options, picture, format, has_summary=has_summary)
        pages = lay_out_panels(drawn, format, context.theme, options.caption)
    elif for_a_player:
        pages = lay_out_figure(arranged(picture, [], list(picture.below), format), format)
    else:
        pages = lay_out_figure(whole(context, picture, options.caption, format), format)
    name = context.words.game(game.depth)
    scene = scene_of(pages, context.theme, options, name, described(line, options))
    if options.steps:
        return scene
    timeline = picture.timeline
    scene = scene._replace(
        holds=timeline.holds, still=timeline.still, loops=not options.once, beat=timeline.beat
    )
    return scene if options.animate else scene.at(scene.still_time)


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


def described(line: Line, options: Options) -> str:
    """Return the figure of ``line`` in words, for someone who cannot see it."""
    words = options.phrasebook(line.game.depth)
    return description(words, line.game, quiz=options.quiz, task=line.task)


def levels_in_view(line: Line, options: Options) -> int:
    return line.game.depth - len(options.focus)


def numbers_shown(line: Line, options: Options) -> list[int]:
    """Return the numbers of the moves that the figure shows, with 0 for the start.

    Only a replay that is animated or drawn with ``--steps`` shows more than the last.
    """
    numbers = picked_moves(options.moves, line.game, options.focus)
    return numbers if options.replays_moves else numbers[-1:]


def context_for(
    line: Line, options: Options, format: PageFormat, numbers: Sequence[int]
) -> Context:
    """Return the context for drawing the moves ``numbers`` at the size that ``format`` gives."""
    if line.is_report:
        factor = _PAGE_WIDE_TYPE if format.flows and format.columns == 1 else 1
    else:
        factor = _WIDE_TYPE if format.is_wide else PANEL_TYPE if format.panels else 1
    return Context.of(line, options, numbers, format.pixel, EM * factor)


def _panels(
    context: Context, options: Options, picture: Picture, format: PageFormat, *, has_summary: bool
) -> list[Panel]:
    """Return a panel for each step, with any summary first in a report, and otherwise last."""
    panels, review = list(steps(context, picture, format)), context.line.review
    if review is None:
        return panels
    from . import report

    for index, turn in enumerate(context.shown, start=context.shows_start):
        if turn.number in review.comparisons:
            panels[index] = report.mistake(context, options, review, turn)
    summary = [report.summary(context, review)] if has_summary else []
    return [*summary, *panels] if context.line.is_report else [*panels, *summary]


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
