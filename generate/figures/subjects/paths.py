"""Setting up the ladder, the rows of enlarged boards under a deep figure."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...phrases.names import FLAT_NOTATIONS
from ...rules import SPOTS, Player
from ...scene.keyframes import Group, Node, slides
from ..context import Context
from ..ladder_rows import LadderRow, links
from ..layers.ladder import Ladder, RowKind


class LadderState(NamedTuple):
    """The ladder's two rows of boards from ``time`` seconds on, and their players.

    ``move`` is empty if no move is shown, and ``region`` if no board to play in is.
    """

    time: float
    mover: Player | None
    move: LadderRow
    to_play: Player
    region: LadderRow


def ladder_for(context: Context, rows: int) -> Ladder:
    """Return a ladder with room for ``rows`` rows.

    With ``--coordinates``, its steps are named in the figure's notation.
    """
    words, names = context.words, None
    if context.annotations.coordinates and words.notation not in FLAT_NOTATIONS:
        names = {spot: words.place((spot,)) for spot in SPOTS}
    return Ladder(context.game.depth, context.theme, rows=rows, step_names=names)


def row_key(
    context: Context,
    ladder: Ladder,
    tier: int,
    kind: RowKind,
    players: Sequence[tuple[float, Player | None]],
) -> Node:
    """Draw the legend at the left of the ladder's row ``tier``: a mark, and "played" or "to play".

    ``players`` pairs a start time in seconds with the row's player, or with ``None`` to hide it.
    """
    verb = context.words.say("row-played" if kind == "move" else "row-to-play")
    return ladder.key(tier, kind, verb, players)


def count_rows(paths: Sequence[LadderState]) -> int:
    """Return how many of the ladder's two rows are ever shown."""
    return any(each.move for each in paths) + any(each.region for each in paths)


def rows(context: Context, ladder: Ladder, paths: Sequence[LadderState]) -> Iterator[Node]:
    """Draw the ladder's rows of boards as they change through the states in ``paths``.

    Each row has a legend, arrows join the two rows, and the dropped step is faded.
    """
    has_moves = any(each.move for each in paths)
    if has_moves:
        yield from ladder.changing(0, [(each.time, each.move) for each in paths])
        yield row_key(context, ladder, 0, "move", [(each.time, each.mover) for each in paths])
    if any(each.region for each in paths):
        tier = 1 if has_moves else 0
        yield from ladder.changing(tier, [(each.time, each.region) for each in paths])
        players = [(each.time, each.to_play if each.region else None) for each in paths]
        yield row_key(context, ladder, tier, "region", players)
    yield slides(((each.time, links(each.move, each.region)) for each in paths), ladder.links)
    faded = ladder.fading(paths[-1].move, 1)
    drops = ((each.time, bool(each.move and each.region)) for each in paths)
    yield Group("dropped", (slides(drops, lambda is_dropped: faded if is_dropped else ()),))
