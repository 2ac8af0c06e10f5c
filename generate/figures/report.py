"""The panels of a review: one that sums the game up, and one that explains each mistake."""

from collections.abc import Sequence

from ..notes.annotation import NO_ANNOTATION, Annotation, Value, drawn_glyph
from ..phrases.mistakes import why_mistaken
from ..rules import Game, Turn
from ..selection.spec import Review
from ..study import Line, Node
from ..study.mistakes import Mistake
from .comparison import Side, in_rows, side_measures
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


def comparison(context: Context, mistake: Mistake, turn: Turn, in_a_row: int) -> Panel:
    """Draw why a move is a mistake, above its line and the better move's, so many ``in_a_row``."""
    theme, words, reason = context.theme, context.words, mistake.reason
    note = context.notes.get(turn.number, NO_ANNOTATION)
    title = Heading(words.move(turn, drawn_glyph(note.glyph)), turn.player, is_bold=True)
    why = why_mistaken(words, reason, turn.player, shows_lines=True) if reason else ""
    sides = [
        _side(context, "as-played", mistake.played, note.value, in_a_row),
        _side(context, "better", mistake.better, mistake.better_value, in_a_row),
    ]
    return column_of(
        [
            captions.headings("heading", theme, [(0, title)]),
            *captions.sentences("note", theme, f"{why} {note.text}".strip()),
            *in_rows(sides, in_a_row),
        ]
    )


def _side(
    context: Context, key: str, nodes: Sequence[Node], value: Value | None, in_a_row: int
) -> Side:
    """Return the moves of ``nodes`` as a short game of their own, under the phrase ``key``."""
    first, count = nodes[0], len(nodes)
    assert first.parent
    with first.study.playing_from(first.parent) as before:
        game = Game.from_position(before.position).continued([node.move or () for node in nodes])
    options = context.spec.options.without("moves", "explain", "magnify", "heat")
    line = Line(game, {1: Annotation(marks=first.marks)})
    spec = context.spec.showing_only(line, options.replace(numbers=True))
    pixel, em = side_measures(context, in_a_row)
    return Side(context.words.say(key), Context.of(spec, [count], pixel, em), 1, value)
