"""A sheet of one move and its alternatives, which is drawn as one comparison with one graph."""

from collections.abc import Iterator

from ..notes.annotation import NO_ANNOTATION, Value, drawn_glyph
from ..phrases.mistakes import why_mistaken
from ..selection.spec import Fork, SheetSpec
from .comparison import Side
from .context import Context
from .layers import captions
from .layers.captions import Heading
from .layers.graph import graph
from .layout import Block


def sides(sheet: SheetSpec, fork: Fork, pixel: float, em: float) -> list[Side]:
    """Return each line of a fork with its heading, ready to be drawn."""
    found, number, values = [], fork.number, _values(sheet, fork)
    for index, heading in fork.headed(sheet.panels):
        panel = sheet.panels[index]
        line, words, count = panel.line, panel.words, panel.line.game.move_count
        spec = panel.showing_only(line._replace(branch=None), panel.options)
        if words.uses_address("move"):
            glyph = drawn_glyph(line.notes.get(number, NO_ANNOTATION).glyph)
            heading += f" \xb7 {words.place(line.game.turns[number - 1].cell)}{glyph}"
        found.append(Side(heading, Context.of(spec, [count], pixel, em), number, values[index]))
    return found


def verdict(context: Context, fork: Fork) -> Iterator[Block]:
    """Yield the name of the move that was played, which is the context's last, and its fault."""
    theme, words, turn = context.theme, context.words, context.game.turns[-1]
    glyph = context.notes.get(turn.number, NO_ANNOTATION).glyph
    heading = Heading(words.move_in_words(turn, glyph), turn.player, is_bold=True)
    yield captions.headings("heading", theme, [(0, heading)])
    if fork.mistake and fork.mistake.better and fork.mistake.reason:
        why = why_mistaken(words, fork.mistake.reason, turn.player, shows_lines=True)
        yield from captions.sentences("note", theme, why)


def background(context: Context, fork: Fork) -> Iterator[Block]:
    """Yield the game's graph and the players' names, if it has them."""
    theme, words = context.theme, context.words
    if valued := fork.game.values:
        yield graph(theme, words, valued, context.graph_length, [(0, fork.number)])
    yield from captions.players(theme, words)


def _values(sheet: SheetSpec, fork: Fork) -> list[Value | None]:
    """Return the value of each panel's first move, if it is known."""
    values = [panel.line.notes.get(fork.number, NO_ANNOTATION).value for panel in sheet.panels]
    if fork.mistake and fork.better:
        values[fork.better] = fork.mistake.better_value
    return values
