"""A subject's picture together with its legends and words, as one panel or as one for each step."""

from collections.abc import Iterator, Sequence

from ..notes.annotation import NO_ANNOTATION
from ..options import Subject
from ..options.moves import picked_moves
from ..options.value_types import PanelGrid
from ..phrases import Phrasebook
from ..phrases.glyphs import JUDGED_MOVE_KEYS, judgement
from ..phrases.mistakes import why_mistaken
from ..rules import Game, Turn
from ..scene.keyframes import sample
from ..selection.spec import FigureSpec, Kind
from .board import heat_over_time, warn_of_marks_out_of_view
from .context import Context, Picture
from .layers import captions, heat
from .layers.captions import Heading
from .layout import Block, Panel, in_a_column, side_by_side
from .page_layout import SHALLOW_LEVELS, PageFormat
from .theme import EM
from .timeline import Timeline
from .viewport import FRAME

PANEL_TYPE = 1.2
"""Panels are seen small, so their type is this much larger."""
_WIDE_TYPE = 1.2  # Words beside a board have more room.
_PAGE_WIDE_TYPE = 0.6  # A pair of boards that is as wide as a page or slide needs smaller type.
_WIDE_CAPTION = 1.4  # ems; words beside a board have more room


def picture_of(context: Context, *, plots_values: bool = True) -> Picture:
    """Draw the zoom, replay, flight or answer that is asked for, with graph and legends.

    Unless it ``plots_values``, the figure only says them in words, as its graph is elsewhere.
    """
    options = context.spec.options
    # A small figure's time goes mostly on imports, so only its own subject is imported.
    if options.view is Subject.FLIGHT:
        from .subjects.flight import flight

        picture = flight(context)
    elif options.view is Subject.ZOOM and context.shown:
        from .subjects.zoom import zoom

        picture = zoom(context)
    elif context.spec.kind is Kind.ANSWER and not options.steps:
        from .subjects.answer import answer, played_out

        picture = (played_out if options.animate else answer)(context)
    else:
        from .subjects.replay import replay

        picture = replay(context)
    warn_of_marks_out_of_view(context, picture.timeline)
    below = [
        *_task(context, picture),
        *_branch_note(context, picture),
        *picture.below,
        *_values(context, picture, plots_values),
        *_heat_legend(context, picture),
        *captions.players(context.theme, context.words),
    ]
    return picture._replace(below=below)


def heat_title(words: Phrasebook, game: Game) -> str:
    """Return the title of the legend for a heat map of ``game``. It may be empty."""
    chances = words.say("heat-score", player=words.name(game.to_move or "X"))
    return words.say("heat", chances=chances)


def _heat_legend(context: Context, picture: Picture) -> Iterator[Block]:
    timed, scale = heat_over_time(context, picture.timeline), context.annotations.heat_scale
    title = heat_title(context.words, context.game)
    return heat.legends(context.theme, context.words, title, timed, scale)


def whole(context: Context, picture: Picture, caption: str, format: PageFormat) -> Panel:
    """Return ``picture`` as a panel, with the text of its notes and its ``caption``."""
    theme, above = context.theme, judgements(context, picture.timeline)
    below = [*picture.below, *captions.notes(theme, notes_with_reasons(context, picture.timeline))]
    if caption.strip() and format.is_wide:
        above.insert(0, captions.caption(caption, theme, FRAME.width, theme.em * _WIDE_CAPTION))
    elif caption.strip():
        below.append(captions.caption(caption, theme, FRAME.width, theme.em))
    return arranged(context, picture, above, below, format)


def steps(context: Context, picture: Picture, format: PageFormat) -> Iterator[Panel]:
    """Yield a panel for each hold (pause in the animation) of ``picture``, headed by its label.

    A note goes with the first panel that shows its move.
    """
    theme, notes = context.theme, notes_with_reasons(context, picture.timeline)
    labels = [Heading(hold.label, is_bold=True) for hold in picture.timeline.holds]
    # If one heading takes two lines, all get that room, so that the boards stay level.
    has_two_lines = any(captions.is_too_long_for_a_line(theme, each) for each in labels)
    for hold, label in zip(picture.timeline.holds, labels, strict=True):
        text = notes.pop(0)[1] if notes and notes[0][0] <= hold.middle else ""
        heading = captions.headings("heading", theme, [(0, label)], has_two_lines=has_two_lines)
        below = [*picture.below, *captions.notes(theme, [(0, text)])]
        nodes, bounds, _ = arranged(context, picture, [heading], below, format)
        yield Panel(sample(nodes, hold.middle), bounds)


def arranged(
    context: Context, picture: Picture, above: list[Block], below: list[Block], format: PageFormat
) -> Panel:
    """Put the strips ``above`` and ``below`` round the board, or beside it on a wide canvas."""
    if format.is_wide and (above or below):
        return side_by_side(picture.board, context.frame, [*above, *below], format.aspect)
    return in_a_column(picture.board, context.frame, above, below)


def _task(context: Context, picture: Picture) -> Iterator[Block]:
    """Yield the heading that sets a puzzle, shown from the game's last move on."""
    if (count := context.spec.task) and (player := context.game.to_move):
        since = max((time for time, _ in picture.timeline.newest), default=0)
        heading = Heading(context.task(player, count), player, is_bold=True)
        yield captions.headings("task", context.theme, [(since, heading)])


def _values(context: Context, picture: Picture, plots_values: bool) -> Iterator[Block]:
    if context.spec.values:
        from .layers.graph import graph, value_sentences

        theme, words = context.theme, context.words
        numbers = {0.0: 0} | {time: turn.number for time, turn in picture.timeline.newest}
        shown = list(numbers.items())
        if plots_values:
            falls = context.spec.review.falls if context.spec.review else ()
            yield graph(theme, words, context.spec.values, context.graph_length, shown, falls)
        yield value_sentences(theme, words, context.spec.values, shown, context.spec.line.branch)


def _branch_note(context: Context, picture: Picture) -> Iterator[Block]:
    """Yield the banner that says where a side line left the game, shown from its first move on."""
    if (branch := context.spec.line.branch) is None:
        return
    since = next(time for time, turn in picture.timeline.newest if turn.number >= branch)
    text = context.words.say("side-line", number=branch)
    yield captions.branch_note(context.theme, since, text)


def notes_with_reasons(context: Context, timeline: Timeline) -> list[tuple[float, str]]:
    """Return the text of each note with its start in seconds, after what a review says there."""
    sentences = {time: _said_by_the_review(context, turn) for time, turn in timeline.newest}
    is_at_start = len(timeline.notes) > len(timeline.newest)
    return [
        (
            time,
            note.text
            if is_at_start and not index
            else f"{sentences.get(time, '')} {note.text}".strip(),
        )
        for index, (time, note) in enumerate(timeline.notes)
    ]


def _said_by_the_review(context: Context, turn: Turn) -> str:
    """Return why a move was a mistake, and what happened in a lasting fall that ends with it."""
    if not (review := context.spec.review):
        return ""
    words, mistake = context.words, review.mistakes.get(turn.number)
    texts = [fall.in_words(words) for fall in review.falls if fall.last == turn.number]
    if mistake and mistake.reason:
        texts.insert(0, why_mistaken(words, mistake.reason, turn.player, shows_lines=False))
    return " ".join(texts).strip()


def judgements(context: Context, timeline: Timeline) -> list[Block]:
    """Return a heading that says what a move's ``!`` or ``?`` means, if any move has one."""
    glyphs = [context.notes.get(turn.number, NO_ANNOTATION).glyph for _, turn in timeline.newest]
    if context.words.uses_address("move") or not JUDGED_MOVE_KEYS.keys() & map(judgement, glyphs):
        return []
    labels = (
        (time, Heading(context.words.move(turn, glyph), is_bold=True))
        for (time, turn), glyph in zip(timeline.newest, glyphs, strict=True)
    )
    return [captions.headings("heading", context.theme, labels)]


def levels_in_view(spec: FigureSpec) -> int:
    return spec.line.game.depth - len(spec.options.focus)


def numbers_shown(spec: FigureSpec) -> list[int]:
    """Return the numbers of the moves that the figure shows, with 0 for the start.

    Only a replay that is animated or drawn with ``--steps`` shows more than the last.
    """
    numbers = picked_moves(spec.options.moves, spec.line.game, spec.options.focus)
    return numbers if spec.options.replays_moves else numbers[-1:]


def context_for(spec: FigureSpec, format: PageFormat, numbers: Sequence[int]) -> Context:
    """Return the context for drawing the moves ``numbers`` at the size that ``format`` gives."""
    if spec.kind is Kind.REPORT:
        return context_of_a_comparison(spec, format, numbers)
    factor = _WIDE_TYPE if format.is_wide else PANEL_TYPE if format.panels else 1
    return Context.of(spec, numbers, format.pixel, EM * factor)


def context_of_a_comparison(
    spec: FigureSpec, format: PageFormat, numbers: Sequence[int]
) -> Context:
    """Return the context for the words round the boards of a report or a fork."""
    is_a_slide = format.canvas and (format.is_wide or format.grid == PanelGrid(1, 1))
    fills_a_page = levels_in_view(spec) > SHALLOW_LEVELS and not format.grid
    is_page_wide = format.sides_in_a_row > 1 and (is_a_slide or fills_a_page)
    return Context.of(spec, numbers, format.pixel, EM * (_PAGE_WIDE_TYPE if is_page_wide else 1))
