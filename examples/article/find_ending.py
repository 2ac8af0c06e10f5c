"""Find a late position of a three-level game that a beginner can finish, and save it.

X is to move and ahead, and wins in about ten moves by playing well. But O has a line within reach
too, so careless play can lose.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from generate import Game, analysis, render

ENDING = Path(__file__).parent / "pages" / "ending.game"
GAMES, GAME_EFFORT = 300, 200
MOVES_FROM_THE_END = range(40, 10, -1)
# With fewer open groups than this, nearly every move would be an escalation.
LEAST_OPEN_GROUPS = 4
LEAST_FIRST_CHOICES = 5
# Each position is played out so many times, with the same effort on both sides.
TRIES = 40
RANDOM, WEAK, STRONG = 0, 3, 500
LEAST_LOSSES, MOST_RANDOM_MOVES = 0.2, 20
LEAST_WINS, WINNING_MOVES = 0.95, range(8, 12)


class Outcome(NamedTuple):
    """The shares of the games that X wins and loses, and how many moves X makes on average."""

    wins: float
    losses: float
    moves: float


def late_positions() -> Iterator[Game]:
    """Yield games that the computer played, cut short where they are still close."""
    for game in analysis.play(Game(3), GAMES, effort=GAME_EFFORT):
        for back in MOVES_FROM_THE_END:
            late = game.after(game.move_count - back)
            groups = [result for board, result in late.boards.items() if len(board) == 1]
            is_close = groups.count("X") >= 2 and groups.count("O") >= 2
            is_open = 9 - len(groups) >= LEAST_OPEN_GROUPS
            if is_close and is_open and late.to_move == "X" and starts_plainly(late):
                yield late


def starts_plainly(game: Game) -> bool:
    """Return whether the next move is in one small board, which has cells to choose from."""
    return len(game.region or ()) == 2 and len(list(game.legal_moves())) >= LEAST_FIRST_CHOICES


def outcome(game: Game, effort: int) -> Outcome:
    found = analysis.stats(game.position, TRIES, effort=effort)
    return Outcome(found.count_of("X") / TRIES, found.count_of("O") / TRIES, found.mean_moves / 2)


def suits_a_beginner(game: Game) -> bool:
    """Return whether X is ahead, may well lose by random play, and soon wins by any better."""
    random = outcome(game, RANDOM)
    if not (LEAST_LOSSES <= random.losses < random.wins and random.moves <= MOST_RANDOM_MOVES):
        return False
    weak, strong = outcome(game, WEAK), outcome(game, STRONG)
    return min(weak.wins, strong.wins) >= LEAST_WINS and round(strong.moves) in WINNING_MOVES


if __name__ == "__main__":
    ending = next(filter(suits_a_beginner, late_positions()))
    ENDING.write_bytes(render(ending).to_bytes("game"))
