"""Figures of nested tic-tac-toe at any depth.

>>> game = read_game("1,1/0,0 2,1")
>>> render(game, theme="dark").svg[:4]
'<svg'
"""

from .api import Figure, load, read_game, render
from .errors import InputError
from .rules import Game, IllegalMove

__all__ = ["Figure", "Game", "IllegalMove", "InputError", "load", "read_game", "render"]
__version__ = "0.1.0"
