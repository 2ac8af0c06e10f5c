"""Games and helpers that many tests share."""

import json
from pathlib import Path

from generate.rules import Game, play_randomly

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"

OPENING = "1,1/0,0/2,2 0,0/2,2/2,2 2,2/2,2/1,1 2,2/1,1/0,0 1,1/0,0/1,1 0,0/1,1/0,0 1,1/0,0/0,0"
ONE_LEVEL_UP = f"{OPENING} 0,0/0,0/1,1 0,0/1,1/1,1 1,1/1,1/0,0"
SENT_ANYWHERE = "0,0/2,2 2,2/0,0 0,0/1,1 1,1/0,0 0,0/0,0"
X_WINS_PLAIN = "0,0 0,1 1,0 1,1 2,0"


def address(text):
    return tuple((int(spot[0]), int(spot[2])) for spot in text.split("/") if spot)


def played(moves, rules="standard"):
    """The game of whole addresses, built without the notation reader."""
    cells = [address(move) for move in moves.split()]
    game = Game(len(cells[0]), rules)
    for cell in cells:
        game.play(cell)
    return game


def random_game(depth, count=100_000, seed=0, rules="standard"):
    game = Game(depth, rules)
    play_randomly(game, count, seed)
    return game


def rows(name):
    return [json.loads(line) for line in (DATA / name).read_text().splitlines()]
