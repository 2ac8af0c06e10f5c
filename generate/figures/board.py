"""One board's picture: every layer, back to front."""

from collections.abc import Sequence

from ..scene.keyframes import Group, Node
from .contents import Contents
from .layers import author, labels, marks, results
from .layers.grid import grid
from .layers.numbers import numbers
from .look import Look
from .plan import Plan
from .timeline import Timeline
from .viewport import FRAME, Viewport


def board(
    plan: Plan,
    timeline: Timeline,
    *,
    shading: Sequence[Node],
    present: Sequence[Node],
    pointers: Sequence[Node] = (),
    cover: Sequence[Node] = (),
) -> tuple[Node, ...]:
    """The board in view, with what its subject adds.

    ``shading`` lies beneath the lines, ``present`` above the marks and results, ``pointers`` with
    the author's arrows, and ``cover`` above all but the words in the margin.
    """
    view, look, annotations = plan.view, plan.look, plan.annotations
    turns = list(timeline.arrivals(plan.game.turns))
    contents = Contents.of(plan.game.start, turns)
    washes, outlines = author.highlights(view, look, annotations)
    layers = (
        results.surroundings(view, look, contents),
        *shading,
        washes,
        grid(view, look),
        *position(view, look, contents),
        *present,
        outlines,
        *pointers,
        author.arrows(view, look, annotations, plan.words),
        numbers(view, look, annotations, turns),
        *cover,
    )
    # Clipping doubles a renderer's work, so it is kept for when something can reach outside.
    drawn = Group("board", layers, clip=FRAME if view.focus else None)
    return (drawn, labels.coordinates(view, look)) if annotations.coordinates else (drawn,)


def position(view: Viewport, look: Look, contents: Contents) -> tuple[Node, ...]:
    """What the players have put on the board."""
    return (
        marks.specks(view, look, contents),
        marks.marks(view, look, contents),
        results.results(view, look, contents),
        results.winning_line(view, look, contents),
    )
