"""The game itself: addresses and the engine. No drawing, no I/O, standard library only."""

from .address import SPOTS, Address, Spot, common_start, format_address, is_inside, is_wide
from .board import RULES
from .game import Game, Note, play_randomly
from .position import IllegalMove, Position
from .setup import Setup, arrange, overruled_boards, setup_of
from .turn import Player, Result, Settled, Turn, opponent_of

__all__ = [
    "RULES",
    "SPOTS",
    "Address",
    "Game",
    "IllegalMove",
    "Note",
    "Player",
    "Position",
    "Result",
    "Settled",
    "Setup",
    "Spot",
    "Turn",
    "arrange",
    "common_start",
    "format_address",
    "is_inside",
    "is_wide",
    "opponent_of",
    "overruled_boards",
    "play_randomly",
    "setup_of",
]
