"""The panels of a review: one that sums the game up, and one that explains each mistake."""

from collections.abc import Sequence

from ..notes.annotation import NO_ANNOTATION, Annotation, Value, drawn_glyph
from ..phrases.mistakes import why_mistaken
from ..rules import Game, Turn
from ..selection.spec import Review
from ..study import Line, Node
from ..study.mistakes import Mistake
from .comparison import SIDE_TYPE, SIDES_IN_A_ROW, Side, side_by_side
from .context import Context
from .layers import captions
from .layers.captions import Heading
from .layers.graph import graph
from .layers.totals import totals
from .layout import Panel, column_of


def summary(context: Context, review: Review) -> Panel:
    """Draw how the game ended, who played it, its graph, and how many mistakes each player made."""
    theme, words, ending = context.theme, context.words, review.ending
    title = words.game(context.game.depth)
    if ending and ending.result:
        title = words.say(
            "totals-result", outcome=words.outcome(ending.result), count=ending.number
        )
    blocks = [captions.headings("heading", theme, [(0, Heading(title, is_bold=True))])]
    blocks += captions.players(theme, words)
    if context.spec.values:
        blocks.append(graph(theme, words, context.spec.values, context.graph_length))
    return column_of([*blocks, *totals(theme, words, review.totals)])


def comparison(context: Context, mistake: Mistake, turn: Turn) -> Panel:
    """Draw a mistake's line beside that of the better move, above the reason why it is worse."""
    theme, words, reason = context.theme, context.words, mistake.reason
    note = context.notes.get(turn.number, NO_ANNOTATION)
    title = Heading(words.move(turn, drawn_glyph(note.glyph)), turn.player, is_bold=True)
    why = why_mistaken(words, reason, turn.player, shows_lines=True) if reason else ""
    sides = [
        _side(context, "as-played", mistake.played, note.value),
        _side(context, "better", mistake.better, mistake.better_value),
    ]
    return column_of(
        [
            captions.headings("heading", theme, [(0, title)]),
            *side_by_side(sides),
            *captions.sentences("note", theme, f"{why} {note.text}".strip()),
        ]
    )


def _side(context: Context, key: str, nodes: Sequence[Node], value: Value | None) -> Side:
    """Return the moves of ``nodes`` as a short game of their own, under the phrase ``key``."""
    first, count = nodes[0], len(nodes)
    assert first.parent
    with first.study.playing_from(first.parent) as before:
        game = Game.from_position(before.position).continued([node.move or () for node in nodes])
    options = context.spec.options.without("moves", "explain", "magnify", "heat")
    line = Line(game, {1: Annotation(marks=first.marks)})
    spec = context.spec.showing_only(line, options.replace(numbers=count > 1))
    pixel, em = context.view.pixel * SIDES_IN_A_ROW, context.theme.em * SIDE_TYPE
    return Side(context.words.say(key), Context.of(spec, [count], pixel, em), 1, value)
