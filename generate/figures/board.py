"""One board's picture: every layer, back to front."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from ..errors import counted, warn
from ..options.notes import marks_of
from ..rules import is_inside, spell
from ..scene.keyframes import Group, Node, slides
from .annotations import AuthorMarks
from .arrows import route
from .contents import Contents
from .layers import author, heat, marks, results, writing
from .layers.coordinates import coordinates
from .layers.grid import grid
from .layers.numbers import numbers
from .look import Look
from .plan import Plan
from .timeline import Timeline
from .viewport import FRAME, Viewport

_NAMED_IN_A_WARNING = 3


def board(
    plan: Plan,
    timeline: Timeline,
    *,
    region: Node,
    trail: Sequence[Node] = (),
    present: Sequence[Node],
    pointers: Sequence[Node] = (),
    cover: Sequence[Node] = (),
) -> tuple[Node, ...]:
    """The board in view, with what its subject adds.

    ``region`` and ``trail`` lie beneath the lines, ``present`` above the marks and results,
    ``pointers`` with the author's arrows, and ``cover`` above all but the words in the margin.
    """
    view, look, annotations, words = plan.view, plan.look, plan.annotations, plan.words
    turns = list(timeline.arrivals(plan.game.turns))
    contents = Contents.of(plan.game.start, turns)
    written = partial(authors, plan, timeline)
    layers = (
        written("washes", partial(author.board_fills, view, look)),
        region,
        results.surroundings(view, look, contents),
        *trail,
        heat.fills(view, look, annotations.heat, contents),
        written("washes", partial(author.cell_fills, view, look)),
        grid(view, look),
        *position(view, look, contents),
        *present,
        written("outlines", partial(author.outlines, view, look)),
        heat.values(view, look, annotations.heat, contents, annotations.marks),
        *pointers,
        written("arrows", partial(author.arrows, view, look, words)),
        numbers(view, look, annotations, turns),
        written("labels", partial(writing.labels, view, look, contents, annotations.heat)),
        writing.glyphs(view, look, timeline),
        *cover,
    )
    # Clipping doubles a renderer's work, so it is kept for when something can reach outside.
    drawn = Group("board", layers, clip=FRAME if view.focus else None)
    return (drawn, coordinates(view, look, words.notation)) if annotations.coordinates else (drawn,)


def position(view: Viewport, look: Look, contents: Contents) -> tuple[Node, ...]:
    """What the players have put on the board."""
    return (
        marks.specks(view, look, contents),
        marks.marks(view, look, contents),
        results.results(view, look, contents),
        results.winning_line(view, look, contents),
    )


def authors(
    plan: Plan, timeline: Timeline, name: str, draw: Callable[[AuthorMarks], Iterable[Node]]
) -> Group:
    """One layer of the author's marks: those that always show, and those of each note."""
    noted = (
        (time, AuthorMarks.of(marks_of(note), time) if note.marks else None)
        for time, note in timeline.notes
    )
    of_notes = slides(noted, lambda marks: draw(marks) if marks else ())
    return Group(name, (*draw(plan.annotations.marks), of_notes))


def warn_of_marks_out_of_view(plan: Plan, timeline: Timeline) -> None:
    """Name the author's marks that ``--focus`` leaves out."""
    view, own = plan.view, plan.annotations
    if not view.focus:
        return
    noted = (AuthorMarks.of(marks_of(note), time) for time, note in timeline.notes)
    hidden = [f"the heat at {spell(at)}" for at, _ in own.heat if not view.within_view(at)]
    for highlights, arrows, labels, _ in (own.marks, *noted):
        hidden += [
            f"the highlight at {spell(at)}"
            for at, _ in highlights
            if not (view.within_view(at) or is_inside(view.focus, at))
        ]
        hidden += [f"the arrow {each}" for each in arrows if not route(view, each.tail, each.head)]
        hidden += [
            f"the label at {spell(at)}"
            for at, _ in labels
            if at == view.focus or not view.within_view(at)
        ]
    if hidden:
        named, others = hidden[:_NAMED_IN_A_WARNING], len(hidden) - _NAMED_IN_A_WARNING
        more = f" and {counted(others, 'more mark')}" if others > 0 else ""
        warn(f"--focus {spell(view.focus)} leaves out {', '.join(named)}{more}")
