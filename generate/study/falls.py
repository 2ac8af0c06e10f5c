"""Lasting falls: the stretches of a game over which a player's chances drop, and stay down."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from ..notes.annotation import Value, score_for
from ..rules import Player

SMALLEST_FALL = 15
"""In percentage points. The search's estimate wavers by nearly as much."""
LONGEST_FALL = 24
"""In moves. A fall also has to last for this many."""
LEAD_IN = 4
"""The values may lag behind the game, so a fall's cause may lie this many moves before it."""

_STILL_AHEAD = 0.6
_STEEPNESS = 0.5  # points; a move that adds less than this to a fall is no part of it


def lasting_falls(scores: Sequence[float]) -> list[tuple[int, int]]:
    """Return where one player's ``scores`` fall and stay down, as the indexes of each top and foot.

    ``scores`` are from 0 to 1, for the start and then after each move. A fall lasts if on average
    over the next `LONGEST_FALL` moves, no more than half of it is won back. Of falls that overlap,
    the one that is deepest for its length is kept. They are returned in the game's order.

    >>> lasting_falls([0.5, 0.5, 0.45, 0.4, 0.3, 0.3, 0.32])
    [(1, 4)]
    >>> lasting_falls([0.5, 0.5, 0.45, 0.4, 0.3, 0.5, 0.52])
    []
    """
    points = [int(100 * score + 0.5) for score in scores]
    found = []
    for foot, low in enumerate(points):
        later = points[foot + 1 : foot + 1 + LONGEST_FALL] or [low]
        afterwards = sum(later) / len(later)
        for top in range(max(0, foot - LONGEST_FALL), foot):
            drop = points[top] - low
            if drop >= SMALLEST_FALL and afterwards <= low + drop / 2:
                found.append((_STEEPNESS * (foot - top) - drop, top, foot))
    falls: list[tuple[int, int]] = []
    for _, top, foot in sorted(found):
        if all(foot <= start or end <= top for start, end in falls):
            falls.append((top, foot))
    return sorted(falls)


def unexplained_falls(
    values: Sequence[Value], mistakes: Mapping[int, Player]
) -> Iterator[tuple[Player, int, int]]:
    """Yield the player, top and foot of each lasting fall that is not mostly down to mistakes.

    ``values`` are for the start and then after each move. ``mistakes`` says who made each one, by
    the number of its move. A fall that leaves its player well ahead is passed over.
    """
    players: tuple[Player, ...] = ("X", "O")
    for player in players:
        scores = scores_for(player, values)
        for top, foot in lasting_falls(scores):
            own = (number for number in range(top + 1, foot + 1) if mistakes.get(number) == player)
            explained = sum(scores[number - 1] - scores[number] for number in own)
            is_explained = round(2 * explained, 2) > round(scores[top] - scores[foot], 2)
            if not is_explained and scores[foot] < _STILL_AHEAD:
                yield player, top, foot


def scores_for(player: Player, values: Iterable[Value]) -> list[float]:
    """Return the score that ``player`` can expect at each of the ``values``, in whole points."""
    return [round(score_for(player, value), 2) for value in values]
