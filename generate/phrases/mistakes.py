"""Choosing the sentence that says why a move was a mistake."""

from ..rules import Player, opponent_of
from ..rules.consequences import Reason
from .phrasebook import Phrasebook


def why_mistaken(words: Phrasebook, reason: Reason, mover: Player, *, shows_lines: bool) -> str:
    """Return the sentence for the ``reason`` why a move by ``mover`` was a mistake.

    A board that takes several moves to win may not be forced, and is only a fact of one line. So
    there is no sentence for it unless the figure ``shows_lines``.
    """
    is_at_once = reason.moves == 1
    if reason.kind in ("gives-board", "misses-board") and not (is_at_once or shows_lines):
        return ""
    key = {
        "loses-game": "why-loses-at-once" if is_at_once else "why-loses",
        "misses-win": "why-misses-win-at-once" if is_at_once else "why-misses-win",
        "gives-board": "why-gives-board" if is_at_once else "why-gives-board-later",
        "misses-board": "why-misses-board" if is_at_once else "why-misses-board-later",
        "gives-free-move": "why-free-move",
    }[reason.kind]
    prize = ""
    if board := reason.board:
        prize = words.say_of("prize-inside" if board[1:] else "prize-at", board)
    names = {"player": words.name(mover), "opponent": words.name(opponent_of(mover))}
    return words.say(key, board=prize, **names)
