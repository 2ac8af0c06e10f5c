"""A whole figure: a subject, in a presentation, at a size."""

import math
from collections.abc import Sequence

from .. import limits
from ..errors import InputError
from ..options import Options, Subject
from ..phrases import Phrasebook
from ..phrases.description import description
from ..rules import Game, Turn
from ..scene.scene import Scene
from .annotations import Annotations
from .layers.labels import caption
from .layout import stacked
from .look import EM, Look
from .panels import count_columns, panels, row_width
from .plan import Picture, Plan
from .subjects.flight import flight
from .subjects.replay import replay
from .subjects.zoom import zoom
from .viewport import FRAME, Viewport

_BOARD_PIXELS = 600
_PANEL_PIXELS, _DEEP_PANEL_PIXELS = 300, 460  # The second keeps a fourth level over 2 pixels.
_PANEL_TYPE = 1.2  # Panels are seen small, so their type is larger.
_EMPTY_MARGIN = 4  # The words move up by this much if nothing is drawn under the board.


def draw(game: Game, options: Options) -> Scene:
    """The figure of ``game``'s last position, and of the moves that ``options`` replay."""
    shown = game.turns[options.moves_skipped :]
    if options.view is not Subject.REPLAY or not (options.animate or options.steps):
        shown = shown[-1:]  # A still is the last hold, which only the last move affects.
    hold_count = _count_holds(game, shown, options)
    levels = game.depth - len(options.focus)

    width, board_pixels, em, columns = FRAME.width, _BOARD_PIXELS, EM, 1
    if options.steps:
        columns = count_columns(hold_count, options.size)
        width, em = row_width(columns), EM * _PANEL_TYPE
        board_pixels = _DEEP_PANEL_PIXELS if levels > 3 else _PANEL_PIXELS
    pixels = options.size or round(board_pixels * width / FRAME.width)

    view = Viewport(game.depth, options.focus, pixel=width / pixels)
    look, words = Look(options.theme, options.color, em), Phrasebook()
    annotations = Annotations.of(options, levels)
    plan = Plan(game, shown, view, look, annotations, words, options.speed, options.animate_limit)
    timeline, nodes, blocks, uses_margin = _picture(plan, options.view)

    top = FRAME.y + FRAME.height - (0 if uses_margin or view.focus or not blocks else _EMPTY_MARGIN)
    below, bottom = stacked(blocks, top)
    nodes = (*nodes, *below)
    if options.steps:
        nodes, height = panels(look, nodes, bottom - FRAME.y, timeline.holds, columns)
        bottom = FRAME.y + height
    if options.caption.strip():
        below, bottom = stacked(
            [caption(options.caption, look, width, max(em, width / 52))], bottom
        )
        nodes = (*nodes, *below)
    # Were it not a whole number of pixels high, a hairline of the page would show at two edges.
    height = math.ceil((bottom - FRAME.y) / view.pixel - 1e-6) * view.pixel

    scene = Scene(
        bounds=FRAME._replace(width=width, height=height),
        pixels=pixels,
        background=look.background,
        nodes=nodes,
        title=options.title.strip() or options.caption.strip() or words.game(game.depth),
        description=description(words, game, quiz=options.quiz),
        holds=timeline.holds,
        still=timeline.still,
        loops=not options.once,
        beat=timeline.beat,
    )
    return scene if options.is_animated else scene.at(scene.still_time)


def _picture(plan: Plan, subject: Subject | None) -> Picture:
    if subject is Subject.FLIGHT:
        return flight(plan)
    return zoom(plan) if subject is Subject.ZOOM and plan.shown else replay(plan)


def _count_holds(game: Game, shown: Sequence[Turn], options: Options) -> int:
    """How many holds there will be. Too many are refused here, before any is drawn."""
    count = len(shown)
    if options.view is Subject.ZOOM and shown:
        return len(shown[-1].stages_within(options.animate_limit))
    if options.view is Subject.FLIGHT:
        return count * (game.depth - 1) + 1 + len(game.region or ())
    if options.steps:
        limits.check_panels(count)
    elif count > limits.ANIMATED_MOVES:
        raise InputError(
            f"{count:,} moves are more than the {limits.ANIMATED_MOVES:,} that can be animated;"
            " pick some with --moves A-B, or draw the last position with -n"
        )
    return count
