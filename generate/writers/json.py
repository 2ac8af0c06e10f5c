"""A position as JSON."""

import json

from ..rules import Game, spell


def write(game: Game) -> str:
    position = {
        "depth": game.depth,
        "rules": game.rules,
        "moves": [spell(move) for move in game.moves],
        "to_move": game.to_move,
        "region": None if game.region is None else spell(game.region),
        "escalated": game.escalated,
        "boards": {spell(board): result for board, result in game.boards.items()},
        "result": game.result,
    }
    return json.dumps(position, indent=2) + "\n"
