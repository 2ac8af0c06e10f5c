"""A whole figure: a subject, in a presentation, at a size."""

import math
from collections.abc import Sequence

from .. import limits, phrases
from ..errors import InputError
from ..options import Options, Subject
from ..rules import Game, Turn
from ..scene.scene import Scene
from .annotations import Annotations
from .board import board
from .layers import magnifier
from .layers.labels import caption
from .look import EM, Look
from .panels import count_columns, panels, row_width
from .subjects.replay import position_alone, replay
from .subjects.zoom import zoom
from .viewport import FRAME, Viewport

_BOARD_PIXELS = 600
_PANEL_PIXELS = 300, 460  # the second keeps a fourth level of cells over 2 pixels
_MAGNIFIED_FROM = 5


def draw(game: Game, options: Options) -> Scene:
    """The figure of ``game``'s last position, and of the moves that ``options`` replay."""
    turns = game.turns
    replayed = turns[options.moves_skipped :]
    if not (options.animate or options.steps):
        replayed = replayed[-1:]  # a still is the last hold, which only the last move affects
    hold_count = _count_holds(replayed, options)
    levels = game.depth - len(options.focus)
    wanted = levels >= _MAGNIFIED_FROM if options.magnify is None else options.magnify
    magnified = wanted and bool(turns)

    board_width = width = FRAME.width + magnifier.WIDTH * magnified
    board_pixels, em = _BOARD_PIXELS, EM * (1.2 if magnified else 1)
    columns = count_columns(hold_count, board_width, options.size) if options.steps else 1
    if options.steps:
        width = row_width(columns, board_width)
        board_pixels, em = _PANEL_PIXELS[levels > 3], em * 1.25
    pixels = options.size or round(board_pixels * width / FRAME.width)

    view = Viewport(game.depth, options.focus, pixel=width / pixels)
    look = Look(options.theme, options.color, em, board_width)
    annotations = Annotations.of(options)
    speed, limit = options.speed, options.animate_limit
    if not replayed:
        staging = position_alone(view, look, annotations, game.position)
    elif options.view is Subject.ZOOM:
        staging = zoom(view, look, game, speed=speed, limit=limit)
    else:
        staging = replay(view, look, annotations, replayed, speed=speed, expands=limit != 0)
    timeline, is_replay = staging.timeline, options.view is Subject.REPLAY
    nodes, height = board(
        game, view, look, annotations, staging, magnified=magnified, is_replay=is_replay
    )
    if options.steps:
        nodes, height = panels(look, nodes, height, timeline.holds, columns)
    if options.caption.strip():
        text, more = caption(options.caption, look, width, max(em, width / 52), FRAME.y + height)
        nodes, height = (*nodes, text), height + more
    # Were it not a whole number of pixels high, a hairline of the page would show at two edges.
    height = math.ceil(height / view.pixel - 1e-6) * view.pixel

    scene = Scene(
        bounds=FRAME._replace(width=width, height=height),
        pixels=pixels,
        background=look.background,
        nodes=nodes,
        title=options.title.strip() or options.caption.strip() or phrases.game_name(game.depth),
        description=phrases.description(game, quiz=options.quiz),
        holds=timeline.holds,
        still=timeline.still,
        loops=not options.once,
    )
    return scene if options.animate and not options.steps else scene.at(scene.still_time)


def _count_holds(replayed: Sequence[Turn], options: Options) -> int:
    """How many holds there will be. Too many are refused here, before any is drawn."""
    count = len(replayed)
    if options.view is Subject.ZOOM and replayed:
        return len(replayed[-1].stages_within(options.animate_limit))
    if options.steps:
        limits.check_panels(count)
    elif count > limits.ANIMATED_MOVES:
        raise InputError(
            f"{count:,} moves are more than the {limits.ANIMATED_MOVES:,} that can be animated;"
            " pick some with --moves A-B, or draw the last position with -n"
        )
    return count
