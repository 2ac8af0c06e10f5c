"""The engine's record of one move: everything a figure needs to know about it."""

from typing import Literal, NamedTuple

from .address import Address, Spot

Player = Literal["X", "O"]
Result = Literal["X", "O", "draw"]


def opponent_of(player: Player) -> Player:
    return "O" if player == "X" else "X"


class Settled(NamedTuple):
    """A board and its result."""

    board: Address
    result: Result
    line: tuple[Spot, Spot] | None = None
    """The ends of the winning line. A board may be drawn, set or won by majority without one."""


class Turn(NamedTuple):
    """A move and what came of it."""

    number: int
    cell: Address
    region: Address | None
    """Where the opponent must play; ``None`` if this move ended the game."""
    settled: tuple[Settled, ...]
    """The boards that this move won or drew, innermost first."""
    closed: tuple[Settled, ...]
    """The boards that it closed. Only under ``open`` rules do these differ from ``settled``."""
    player: Player

    @property
    def opponent(self) -> Player:
        return opponent_of(self.player)

    @property
    def sent_to(self) -> Address:
        return self.cell[1:]

    @property
    def escalated(self) -> bool:
        return self.region is not None and self.region != self.sent_to

    @property
    def result(self) -> Result | None:
        """The game's result, if this move ended it."""
        return self.settled[-1].result if self.region is None else None

    @property
    def stages(self) -> tuple[Address, ...]:
        """What this move fixes: of itself (its cell), of the reply (the region), and so on."""
        if self.region is None or not self.sent_to:
            return (self.cell,)
        return (self.cell, self.region, *(self.region[k:] for k in range(1, len(self.region))))

    def stages_within(self, expansions: int | None) -> tuple[Address, ...]:
        """The stages reached by at most so many ``expansions``."""
        return self.stages[: None if expansions is None else expansions + 1]

    def player_at(self, stage: int) -> Player:
        """Who moves at one of the `stages`."""
        return self.opponent if stage % 2 else self.player
