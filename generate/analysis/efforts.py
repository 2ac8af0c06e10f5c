"""How much searching is usual, and how deep a game can be searched at all."""

from ..errors import InputError
from ..rules import Position
from ..syntax.values import whole_number

DEEPEST = 6
"""The kernel keeps a number for every board, so its arrays grow ninefold with each level."""
FIRST_DEEP_DEPTH = 3
"""From this depth on, a game has hundreds of moves, and is searched and judged by other numbers."""

MOST_EFFORT = 10**9
# The effort for each position, at depths 1 to 6. A game is eight times as long with each level.
# At depth 1 any search plays too well to leave a puzzle behind.
USUAL_EFFORTS = {
    "moves": (1_000_000, 1_000_000, 400_000, 400_000, 400_000, 400_000),
    "review": (100_000, 100_000, 10_000, 2_000, 200, 30),
    "play": (5_000, 5_000, 500, 200, 40, 10),
    "puzzles": (0, 300, 50, 10, 5, 3),
    "stats": (0, 0, 0, 0, 0, 0),
}


def effort_for(task: str, depth: int, given: int | None) -> int:
    """Return the effort for a ``task``: the one ``given``, or else the usual one at this depth.

    Raise an error if the game is too deep, or if the task needs a search and the effort is 0.
    """
    if depth > DEEPEST:
        raise InputError(f"this game has depth {depth}; the search goes to depth {DEEPEST}")
    if given is None:
        effort = USUAL_EFFORTS[task][depth - 1]
    else:
        try:
            effort = whole_number(0, MOST_EFFORT)(given)
        except InputError as error:
            raise InputError(f"the effort {error}") from None
    if not effort and task in ("moves", "review"):
        raise InputError(f"an effort of 0 is random play, which values nothing; {task} needs more")
    return effort


def effort_to_play_on(task: str, start: Position, given: int | None) -> int:
    """Do as `effort_for` does, for a ``task`` that plays new games from ``start``."""
    effort = effort_for(task, start.depth, given)
    if start.result:
        raise InputError("the game is over, so nobody can play on; go back with --moves N")
    return effort
