"""A few moves in one still, each with its number: a puzzle's answer, or a line of a review."""

from collections.abc import Iterator

from ...notes.annotation import NO_ANNOTATION
from ...rules import Game, Turn
from ...scene.scene import Hold
from ..board import board
from ..close_ups import close_ups
from ..context import Context, Picture
from ..layers import captions, region
from ..layers.marks import newest
from ..layers.region import Sending
from ..timeline import Timeline
from ..viewport import LEGIBLE_LEVELS

_MOST_CLOSE_UPS = 9


def sequence(context: Context, first: int, seconds: float = 1) -> Picture:
    """Draw the game's last position, with the moves from number ``first`` on as its subject.

    A single move is drawn as the newest. The boards that the moves win keep their marks, and in a
    deep game each move has a close-up. The picture never changes, and lasts so many ``seconds``.
    """
    view, theme, game = context.view, context.theme, context.game
    context = context._replace(annotations=context.annotations._replace(sequence_from=first))
    turns = game.turns[first - 1 :]
    noted = (context.notes.get(number, NO_ANNOTATION) for number in {first, game.move_count})
    marks = NO_ANNOTATION._replace(marks=tuple(mark for note in noted for mark in note.marks))
    timeline = Timeline([(0, turns[-1])], (Hold("", 0, seconds),), still=0, notes=[(0, marks)])
    # Where the first move sends is plain from the reply, unless that was a free move. Even then,
    # the shading would muddy a board that a later move wins.
    is_quiet = not any(turn.settled for turn in turns[1:])
    sent = [turns[0]] if not turns[1:] or (turns[0].escalated and is_quiet) else []
    if not sent and turns[2:] and turns[-1].escalated and not turns[-1].settled:
        sent = [turns[-1]]  # A longer line stops where its point is made, here at a free move.
    is_hidden = context.annotations.is_quiz or game.depth == 1
    sendings = list(_sending(game, sent[0])) if sent and not is_hidden else []
    single = (
        [] if turns[1:] else [newest(view, theme, [(0, turns[0])], context.annotations.numbered)]
    )
    nodes = board(
        context,
        timeline,
        region=region.shading(view, theme, sendings),
        present=[region.growing_frame(view, theme, sendings), *single],
    )
    below = [captions.focus_note(view, theme, context.words)] if view.focus else []
    if context.annotations.may_enlarge and view.levels > LEGIBLE_LEVELS:
        below += close_ups(context, turns[:_MOST_CLOSE_UPS])
    return Picture(timeline, nodes, below)


def _sending(game: Game, turn: Turn) -> Iterator[Sending]:
    if turn.region is not None:
        open_spots = game.after(turn.number).position.open_spots(turn.region)
        yield Sending(0, 0, turn.cell, turn.sent_to, turn.region, open_spots)
