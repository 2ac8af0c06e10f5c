"""One board's picture: every layer, back to front, and what is written beneath it."""

from ..rules import Game
from ..scene.keyframes import Group, Node
from .annotations import Annotations
from .contents import Contents
from .layers import author, labels, marks, results
from .layers.explanation import explanation, sending_arrows
from .layers.grid import grid
from .layers.magnifier import magnifier
from .layers.newest import newest_ring
from .layers.numbers import numbers
from .look import Look
from .timeline import Staging
from .viewport import FRAME, Viewport


def board(
    game: Game,
    view: Viewport,
    look: Look,
    annotations: Annotations,
    staging: Staging,
    *,
    magnified: bool,
    is_replay: bool,
) -> tuple[tuple[Node, ...], float]:
    """The nodes, and the height that they take."""
    newest, explanations = staging.timeline.newest, staging.explanations
    arrivals = list(staging.timeline.arrivals(game.turns))
    contents = Contents.of(game.start, arrivals)
    washes, outlines = author.highlights(view, look, annotations)
    layers = (
        *staging.below_closed,
        results.closed_boards(view, look, contents),
        *staging.below_grid,
        washes,
        grid(view, look),
        marks.specks(view, look, contents),
        marks.marks(view, look, annotations, contents),
        results.results(view, look, annotations, contents),
        *staging.above_marks,
        outlines,
        newest_ring(view, look, newest, magnified=magnified),
        *([sending_arrows(view, look, explanations)] if annotations.explains else []),
        author.arrows(view, look, annotations),
        *([numbers(view, look, annotations, arrivals)] if annotations.first_numbered else []),
    )
    # Clipping doubles a renderer's work, so it is kept for when something can reach outside.
    nodes: list[Node] = [Group("board", layers, clip=FRAME if view.focus else None)]
    if annotations.coordinates:
        nodes.append(labels.coordinates(view, look))
    # A zoom's later stages are other players' turns, so only a result is worth stating.
    states = [(at, turn.result, turn.opponent) for at, turn in newest if is_replay or turn.result]
    if game.is_set_up and not newest:
        states = [(0, game.result, game.to_move or "X")]
    nodes.append(labels.status(look, states))
    if magnified:
        nodes.append(magnifier(view, look, staging, game.turns))

    height = FRAME.height
    if view.focus:
        footer, more = labels.focus_note(view, look, FRAME.y + height)
        nodes.append(footer)
        height += more
    if annotations.explains and explanations:
        footer, more = explanation(view, look, explanations, FRAME.y + height)
        nodes.append(footer)
        height += more
    return tuple(nodes), height
