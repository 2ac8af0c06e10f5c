"""The panels of a review: one that sums the game up, and one for each mistake or lasting fall."""

from collections.abc import Iterator, Sequence

from ..notes.annotation import NO_ANNOTATION, Annotation, Value, drawn_glyph
from ..notes.marks import Highlight
from ..phrases.mistakes import why_mistaken
from ..rules import Game, Turn, is_inside
from ..selection.spec import Review
from ..study import Line, Node
from ..study.mistakes import Mistake
from ..study.story import Moment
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
        values, length = context.spec.values, context.graph_length
        blocks.append(graph(theme, words, values, length, falls=review.falls))
    blocks += captions.sentences("note", theme, review.summary(words))
    return column_of([*blocks, *totals(theme, words, review.totals)])


def moments(
    context: Context, review: Review, steps: Sequence[Panel], in_a_row: int
) -> Iterator[Panel]:
    """Yield a panel for each fall and mistake in turn. Other moves keep their ``steps``."""
    yield from steps[: context.shows_start]
    untold = sorted(review.falls, key=lambda fall: fall.first)
    ends = {fall.last for fall in untold}
    for turn, step in zip(context.shown, steps[context.shows_start :], strict=True):
        while untold and untold[0].first <= turn.number:
            yield _stretch(context, untold.pop(0), in_a_row)
        if (mistake := review.mistakes.get(turn.number)) and mistake.better:
            yield _comparison(context, mistake, turn, in_a_row)
        elif turn.number not in ends or context.notes.get(turn.number, NO_ANNOTATION).is_shown:
            yield step


def _stretch(context: Context, fall: Moment, in_a_row: int) -> Panel:
    """Draw what happened in a lasting fall, above a board with its moves and any new threat."""
    theme, words = context.theme, context.words
    title = Heading(fall.title(words), fall.player, is_bold=True)
    start = Game.from_position(context.game.after(fall.first - 1).position)
    threat = fall.threat
    marks = (Highlight(threat),) if threat and is_inside(threat, context.view.focus) else ()
    line = Line(start.continued([turn.cell for turn in fall.turns]), {1: Annotation(marks=marks)})
    # As in a quiz, no region is shaded, since where the first move sends is not the point here.
    unshaded = context._replace(spec=context.spec.with_options(quiz=True))
    return column_of(
        [
            captions.headings("heading", theme, [(0, title)]),
            *captions.sentences("note", theme, fall.account(words)),
            *in_rows([_side(unshaded, "as-played", line, None, in_a_row)], in_a_row),
        ]
    )


def _comparison(context: Context, mistake: Mistake, turn: Turn, in_a_row: int) -> Panel:
    """Draw why a move is a mistake, above its line and the better move's, so many ``in_a_row``."""
    theme, words, reason = context.theme, context.words, mistake.reason
    note = context.notes.get(turn.number, NO_ANNOTATION)
    title = Heading(words.move(turn, drawn_glyph(note.glyph)), turn.player, is_bold=True)
    why = why_mistaken(words, reason, turn.player, shows_lines=True) if reason else ""
    sides = [
        _side(context, "as-played", _own_game(mistake.played), note.value, in_a_row),
        _side(context, "better", _own_game(mistake.better), mistake.better_value, in_a_row),
    ]
    return column_of(
        [
            captions.headings("heading", theme, [(0, title)]),
            *captions.sentences("note", theme, f"{why} {note.text}".strip()),
            *in_rows(sides, in_a_row),
        ]
    )


def _own_game(nodes: Sequence[Node]) -> Line:
    """Return the moves of ``nodes`` as a short game of their own."""
    first = nodes[0]
    assert first.parent
    with first.study.playing_from(first.parent) as before:
        game = Game.from_position(before.position).continued([node.move or () for node in nodes])
    return Line(game, {1: Annotation(marks=first.marks)})


def _side(context: Context, key: str, line: Line, value: Value | None, in_a_row: int) -> Side:
    """Return all the moves of a short ``line`` on one board, under the phrase ``key``."""
    options = context.spec.options.without("moves", "explain", "magnify", "heat")
    spec = context.spec.showing_only(line, options.replace(numbers=True))
    own = Context.of(spec, [line.game.move_count], *side_measures(context, in_a_row))
    return Side(context.words.say(key), own, 1, value)
