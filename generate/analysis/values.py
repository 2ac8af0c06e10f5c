"""The small records that the parts of the analysis hand to each other."""

from typing import NamedTuple

from ..notes.annotation import Value
from ..rules import Address, Player, Result, Turn, opponent_of


class Verdict(NamedTuple):
    """What a search makes of a position: its value for X, and the best move."""

    value: Value
    best: Address | None
    """The best move that was found. A finished game has none."""
    line: tuple[Turn, ...] = ()
    """Best play for both sides from here. A review only looks for it around a mistake."""


class Tally(NamedTuple):
    """The result of one game, its length in moves, and how many of those moves escalated."""

    result: Result | None
    length: int
    escalations: int


def proof_for(player: Player, score: float) -> Result:
    """Return the result that gives ``player`` exactly this score."""
    return player if score == 1 else opponent_of(player) if score == 0 else "draw"
