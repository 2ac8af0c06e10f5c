"""The game itself: addresses and the engine. No drawing, no I/O, standard library only."""

from .address import SPOTS, Address, Spot, is_inside, spell
from .chance import play_randomly
from .game import RULES, Game, IllegalMove
from .turn import Player, Result, Settled, Turn, player_of

__all__ = [
    "RULES",
    "SPOTS",
    "Address",
    "Game",
    "IllegalMove",
    "Player",
    "Result",
    "Settled",
    "Spot",
    "Turn",
    "is_inside",
    "play_randomly",
    "player_of",
    "spell",
]
