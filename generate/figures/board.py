"""Assembling the layers of one board's picture, back to front."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from ..errors import pluralize, warn
from ..notes.annotation import heat_of
from ..notes.marks import Heat
from ..rules import Turn, format_address, is_inside
from ..scene.keyframes import Group, Node, sample, slides
from .annotations import AuthorMarks
from .arrows import route
from .contents import Contents
from .context import Context
from .layers import author, grid, heat, labels, marks, results
from .layers.coordinates import coordinates
from .layers.numbers import numbers
from .theme import Theme
from .timeline import Timeline
from .viewport import FRAME, Viewport

_NAMED_IN_A_WARNING = 3


def board(
    context: Context,
    timeline: Timeline,
    *,
    region: Node,
    trail: Sequence[Node] = (),
    present: Sequence[Node],
    pointers: Sequence[Node] = (),
    cover: Sequence[Node] = (),
) -> tuple[Node, ...]:
    """Draw the board in view, with the nodes that a subject adds placed between its layers.

    ``region`` and ``trail`` go beneath the grid, ``present`` above the marks and results,
    ``pointers`` with the author's arrows, and ``cover`` above them all.
    """
    view, theme, contents = context.view, context.theme, contents_of(context, timeline)
    shading = (region, results.surroundings(view, theme, contents), *trail)
    layers = (
        grid.tiles(view, theme),
        *under_the_grid(context, timeline, contents, shading),
        grid.lines(view, theme),
        *over_the_grid(context, timeline, contents, present, pointers),
        *cover,
    )
    # Clipping doubles a renderer's work, so it is kept for when something can reach outside.
    drawn = Group("board", layers, clip=FRAME if view.focus else None)
    if context.annotations.coordinates:
        return drawn, coordinates(view, theme, context.words.notation)
    return (drawn,)


def under_the_grid(
    context: Context, timeline: Timeline, contents: Contents, shading: Sequence[Node]
) -> tuple[Node, ...]:
    """Draw the layers beneath the boards' lines, back to front, with a subject's ``shading``."""
    view, theme, scale = context.view, context.theme, context.annotations.heat_scale
    return (
        _author_layer(context, timeline, "washes", partial(author.board_fills, view, theme)),
        *shading,
        _heat_layer(context, timeline, contents, partial(heat.fills, view, theme, scale)),
        _author_layer(context, timeline, "washes", partial(author.cell_fills, view, theme)),
    )


def over_the_grid(
    context: Context,
    timeline: Timeline,
    contents: Contents,
    present: Sequence[Node],
    pointers: Sequence[Node] = (),
) -> tuple[Node, ...]:
    """Draw the layers above the boards' lines, back to front, with a subject's own among them."""
    view, theme, own, words = context.view, context.theme, context.annotations, context.words
    written = partial(_author_layer, context, timeline)
    values = partial(heat.values, view, theme, words, own.heat_scale, marks=own.marks)
    return (
        *_marks_and_results(view, theme, contents),
        results.draw_labels(view, theme, contents, words.say("drawn-board")),
        results.winning_lines(view, theme, contents),
        *present,
        written("outlines", partial(author.outlines, view, theme)),
        _heat_layer(context, timeline, contents, values),
        *pointers,
        written("arrows", partial(author.arrows, view, theme, words)),
        numbers(view, theme, own.numbered, list(timeline.arrivals(context.game.turns))),
        written("labels", partial(labels.labels, view, theme, contents, own.heat)),
        labels.glyphs(view, theme, timeline),
    )


def contents_of(context: Context, timeline: Timeline) -> Contents:
    """Return the marks and results of the game, as they appear along ``timeline``."""
    contents = Contents.of(context.game.start, timeline.arrivals(context.game.turns))
    numbered = (
        turn.cell for turn in context.game.turns if turn.number in context.annotations.numbered
    )
    contents = contents._replace(
        numbered={cell[:n] for cell in numbered for n in range(len(cell) + 1)}
    )
    if first := context.annotations.sequence_from:
        return contents.with_fresh_boards([(0, context.game.turns[first - 1 :])])
    newest = timeline.newest[-1:] if timeline.is_hurried else timeline.newest
    return contents.with_fresh_boards(
        [(time, [turn] if is_pointed_out(context, turn) else []) for time, turn in newest]
    )


def is_pointed_out(context: Context, turn: Turn) -> bool:
    """Return whether ``turn`` is drawn as the move just played, in a board that keeps its marks.

    The move before a puzzle or lesson is not if it closes a board: the reader must see it closed.
    """
    is_last = turn.number == context.game.move_count
    return not (context.spec.asks_for_a_move and turn.closed and is_last)


def position_layers(view: Viewport, theme: Theme, contents: Contents) -> tuple[Node, ...]:
    """Draw the players' marks, the results of the boards and the winning lines."""
    return *_marks_and_results(view, theme, contents), results.winning_lines(view, theme, contents)


def _marks_and_results(view: Viewport, theme: Theme, contents: Contents) -> tuple[Node, ...]:
    return (
        marks.marks(view, theme, contents),
        results.results(view, theme, contents),
    )


def _author_layer(
    context: Context, timeline: Timeline, name: str, draw: Callable[[AuthorMarks], Iterable[Node]]
) -> Group:
    """Return a group called ``name`` with one layer of the author's marks, made by ``draw``.

    The options' marks always show. Each note's marks show only while that note does.
    """
    noted = (
        (time, AuthorMarks.of(note.marks, time) if note.marks else None)
        for time, note in timeline.notes
    )
    of_notes = slides(noted, lambda marks: draw(marks) if marks else ())
    return Group(name, (*draw(context.annotations.marks), of_notes))


def heat_over_time(context: Context, timeline: Timeline) -> list[tuple[float, Sequence[Heat]]]:
    """Return the heat map's values as they change, each set with its start time in seconds.

    These are the options' values, overridden place by place by those of the current note.
    """
    own = context.annotations.heat

    def with_the_notes(noted: Sequence[Heat]) -> Sequence[Heat]:
        return tuple({each.address: each for each in (*own, *noted)}.values()) if noted else own

    return [(0, own), *((time, with_the_notes(heat_of(note))) for time, note in timeline.notes)]


def _heat_layer(
    context: Context,
    timeline: Timeline,
    contents: Contents,
    draw: Callable[[Sequence[Heat], Contents], Node],
) -> Node:
    """Return one layer of the heat map, which ``draw`` makes again whenever the values change.

    A note's heat is drawn for the marks that are on the board while that note shows.
    """
    own = context.annotations.heat

    def picture(state: tuple[float, Sequence[Heat]] | None) -> Sequence[Node]:
        if state is None:
            return [draw(own, contents)]
        time, values = state
        return sample([draw(values, contents.until(time))], time)

    timed = heat_over_time(context, timeline)
    return slides(((at, None if each is own else (at, each)) for at, each in timed), picture)


def warn_of_marks_out_of_view(context: Context, timeline: Timeline) -> None:
    """Issue a warning that names the author's marks that ``--focus`` leaves out, if any."""
    view, own = context.view, context.annotations
    if not view.focus:
        return
    noted = (AuthorMarks.of(note.marks, time) for time, note in timeline.notes)
    heated = dict.fromkeys(
        each.address for _, some in heat_over_time(context, timeline) for each in some
    )
    hidden = [f"the heat at {format_address(at)}" for at in heated if not view.within_view(at)]
    for highlights, arrows, own_labels, _ in (own.marks, *noted):
        hidden += [
            f"the highlight at {format_address(at)}"
            for at, _ in highlights
            if not (view.within_view(at) or is_inside(view.focus, at))
        ]
        hidden += [f"the arrow {each}" for each in arrows if not route(view, each.tail, each.head)]
        hidden += [
            f"the label at {format_address(at)}"
            for at, _ in own_labels
            if at == view.focus or not view.within_view(at)
        ]
    if hidden:
        named, others = hidden[:_NAMED_IN_A_WARNING], len(hidden) - _NAMED_IN_A_WARNING
        more = f" and {pluralize(others, 'more mark')}" if others > 0 else ""
        warn(f"--focus {format_address(view.focus)} leaves out {', '.join(named)}{more}")
