"""The engine's record of one move: everything a figure needs to know about it."""

from typing import Literal, NamedTuple

from .address import Address, Spot

Player = Literal["X", "O"]
Result = Literal["X", "O", "draw"]


def opponent_of(player: Player) -> Player:
    """Return O for X, and X for O."""
    return "O" if player == "X" else "X"


class Settled(NamedTuple):
    """A board that has been won or drawn, and its result."""

    board: Address
    result: Result
    line: tuple[Spot, Spot] | None = None
    """The ends of the winning line.

    It is ``None`` for a board that is drawn, won by majority, or declared won with no line in it.
    """


class Turn(NamedTuple):
    """The record of one move: its cell, the boards that it won or drew, and the next region."""

    number: int
    cell: Address
    region: Address | None
    """Where the opponent must play; ``None`` if this move ended the game."""
    settled: tuple[Settled, ...]
    """The boards that this move won or drew, innermost first."""
    closed: tuple[Settled, ...]
    """The boards in which this move made further play impossible, innermost first.

    These are the same as ``settled``, except that under ``open`` rules a won board only closes once
    it is full.
    """
    player: Player

    @property
    def opponent(self) -> Player:
        return opponent_of(self.player)

    @property
    def sent_to(self) -> Address:
        """The board that this move sends the opponent to, before any escalation."""
        return self.cell[1:]

    @property
    def escalated(self) -> bool:
        """Whether the opponent was sent to a closed board, and so gets a wider region."""
        return self.region is not None and self.region != self.sent_to

    @property
    def result(self) -> Result | None:
        """The game's result, if this move ended it."""
        return self.settled[-1].result if self.region is None else None

    @property
    def stages(self) -> tuple[Address, ...]:
        """This move's cell, and then the board to which it sends each later move in turn.

        Stage 0 is the move's own cell and stage 1 is the region of the reply. Each later stage
        drops one more spot from the front.
        """
        if self.region is None or not self.sent_to:
            return (self.cell,)
        return (self.cell, self.region, *(self.region[k:] for k in range(1, len(self.region))))

    def stages_within(self, expansions: int | None) -> tuple[Address, ...]:
        """Return `stages` from 0 to ``expansions`` inclusive, or all if that is ``None``."""
        return self.stages[: None if expansions is None else expansions + 1]

    def player_at(self, stage: int) -> Player:
        """Return the player who moves ``stage`` moves after this one, which is stage 0."""
        return self.opponent if stage % 2 else self.player
