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
    found, number = [], fork.game.line.game.move_count
    for index, (panel, value) in enumerate(zip(sheet.panels, _values(sheet, fork), strict=True)):
        line, words, count = panel.line, panel.words, panel.line.game.move_count
        options = panel.options.replace(numbers=panel.options.numbers and count > number)
        spec = panel.showing_only(line._replace(branch=None), options)
        heading = words.say(
            "better" if index == fork.better else "instead" if index else "as-played"
        )
        if words.uses_address("move"):
            glyph = drawn_glyph(line.notes.get(number, NO_ANNOTATION).glyph)
            heading += f" \xb7 {words.place(line.game.turns[number - 1].cell)}{glyph}"
        found.append(Side(heading, Context.of(spec, [count], pixel, em), number, value))
    return found


def title(context: Context) -> Block:
    """Draw the heading of a fork, which names the move that was played: the context's last."""
    turn = context.game.turns[-1]
    glyph = context.notes.get(turn.number, NO_ANNOTATION).glyph
    heading = Heading(context.words.move_in_words(turn, glyph), turn.player, is_bold=True)
    return captions.headings("heading", context.theme, [(0, heading)])


def findings(context: Context, sheet: SheetSpec, fork: Fork) -> Iterator[Block]:
    """Yield why the move was a mistake, and the game's graph."""
    theme, words, turn = context.theme, context.words, context.game.turns[-1]
    if fork.mistake and fork.mistake.better and fork.mistake.reason:
        why = why_mistaken(words, fork.mistake.reason, turn.player, shows_lines=True)
        yield from captions.sentences("note", theme, why)
    if valued := fork.game.values:
        yield graph(theme, words, valued, context.graph_length, [(0, turn.number)])
    yield from captions.players(theme, words)


def _values(sheet: SheetSpec, fork: Fork) -> list[Value | None]:
    """Return the value of each panel's first move, if it is known."""
    number = fork.game.line.game.move_count
    values = [panel.line.notes.get(number, NO_ANNOTATION).value for panel in sheet.panels]
    if fork.mistake and fork.better:
        values[fork.better] = fork.mistake.better_value
    return values
