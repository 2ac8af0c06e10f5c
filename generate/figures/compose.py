"""A whole figure: a subject, in a presentation, at a size."""

import math
from collections.abc import Sequence

from .. import limits, words
from ..errors import InputError
from ..options import Options
from ..rules import Game, Turn
from ..scene import Hold, Scene
from . import magnifier
from .annotations import caption
from .board import board
from .geometry import FRAME
from .panels import count_columns, panels, row_width
from .replay import replay
from .sheet import Sheet, Story
from .theme import Theme
from .zoom import zoom

_BOARD_PIXELS = 600
_PANEL_PIXELS = 300, 460  # the second keeps a fourth level of cells over 2 pixels
_MAGNIFIED_FROM = 5
_EM = 3.4  # 14 pixels when the board is 360


def draw(game: Game, options: Options) -> Scene:
    """The figure of ``game``'s last position, and of the moves that ``options`` replay."""
    turns, theme = game.turns, Theme(options.theme, options.color)
    replayed = turns[options.moves_skipped :]
    if not (options.animate or options.steps):
        replayed = replayed[-1:]  # a still is the last hold, which only the last move affects
    hold_count = _count_holds(replayed, options)
    levels = game.depth - len(options.focus)
    wanted = levels >= _MAGNIFIED_FROM if options.magnify is None else options.magnify
    magnified = wanted and bool(turns)

    board_width = width = FRAME.width + magnifier.WIDTH * magnified
    board_pixels, em = _BOARD_PIXELS, _EM * (1.2 if magnified else 1)
    columns = count_columns(hold_count, board_width, options.size) if options.steps else 1
    if options.steps:
        width = row_width(columns, board_width)
        board_pixels, em = _PANEL_PIXELS[levels > 3], em * 1.25
    pixels = options.size or round(board_pixels * width / FRAME.width)

    sheet = Sheet(game, turns, options, theme, magnified, board_width, width / pixels, em)
    story = _story(sheet, replayed)
    nodes, height = board(sheet, story)
    if options.steps:
        nodes, height = panels(sheet, nodes, height, story.holds, columns)
    if options.caption.strip():
        text, more = caption(options.caption, theme, width, max(em, width / 52), FRAME.y + height)
        nodes, height = (*nodes, text), height + more
    # Were it not a whole number of pixels high, a hairline of the page would show at two edges.
    height = math.ceil(height / sheet.pixel - 1e-6) * sheet.pixel

    scene = Scene(
        bounds=FRAME._replace(width=width, height=height),
        pixels=pixels,
        background=theme.background,
        nodes=nodes,
        title=options.title.strip() or options.caption.strip() or words.game_name(game.depth),
        description=words.description(game, quiz=options.quiz),
        holds=story.holds,
        still=story.still,
        loops=not options.once,
    )
    return scene if options.animate and not options.steps else scene.at(scene.still_time)


def _story(sheet: Sheet, replayed: Sequence[Turn]) -> Story:
    if not replayed:
        return Story([], (Hold("The empty board", 0, 1),), 0, [], sheet.theme.tone("last"))
    return zoom(sheet) if sheet.options.view == "zoom" else replay(sheet, replayed)


def _count_holds(replayed: Sequence[Turn], options: Options) -> int:
    """How many holds there will be. Too many are refused here, before any is drawn."""
    count = len(replayed)
    if options.view == "zoom" and replayed:
        return len(replayed[-1].stages_within(options.animate_limit))
    if options.steps:
        limits.check_panels(count)
    elif count > limits.ANIMATED_MOVES:
        raise InputError(
            f"{count:,} moves are more than the {limits.ANIMATED_MOVES:,} that can be animated;"
            " pick some with --moves A-B, or draw the last position with -n"
        )
    return count
