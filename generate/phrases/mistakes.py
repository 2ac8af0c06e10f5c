"""Choosing the sentences that say why a move was a mistake, and what happened in a lasting fall."""

from collections.abc import Sequence

from ..rules import Address, Player, Turn, opponent_of
from ..rules.consequences import Reason, free_moves
from .description import as_sentences
from .phrasebook import Phrasebook


def why_mistaken(words: Phrasebook, reason: Reason, mover: Player, *, shows_lines: bool) -> str:
    """Return the sentence for the ``reason`` why a move by ``mover`` was a mistake.

    A board or a free move that takes several moves to get may not be forced, and is only a fact of
    one line. So there is no sentence for it unless the figure ``shows_lines``.
    """
    is_at_once = reason.moves == 1
    key = {
        "loses-game": "why-loses-at-once" if is_at_once else "why-loses",
        "leaves-game-lost": "why-lost",
        "misses-win": "why-misses-win-at-once" if is_at_once else "why-misses-win",
        "gives-board": "why-gives-board" if is_at_once else "why-gives-board-later",
        "misses-board": "why-misses-board" if is_at_once else "why-misses-board-later",
        "gives-free-move": "why-free-move",
        "leads-to-free-move": "why-free-move-later",
        "misses-free-move": "why-misses-free-move-later",
    }[reason.kind]
    if key.endswith("-later") and not shows_lines:
        return ""
    names = {"player": words.name(mover), "opponent": words.name(opponent_of(mover))}
    return words.say(key, board=_prize(words, reason.board) if reason.board else "", **names)


def gains(words: Phrasebook, player: Player, turns: Sequence[Turn], threat: Address | None) -> str:
    """Return sentences on what ``player`` won in some ``turns``, and on their new ``threat``."""
    name, opponent = words.name(player), opponent_of(player)
    won = _winnings(words, player, turns)
    sentences = [won, _winnings(words, opponent, turns)] if won else []  # A trade is told as one.
    if threat:
        sentences.append(words.say("fall-threat", player=name, board=_prize(words, threat)))
    elif threat is not None:
        sentences.append(words.say("fall-threat-game", player=name))
    if not sentences:
        sentences.append(words.say("fall-won-nothing", player=name))
    # The free move that the last turn gives is played after these.
    more, fewer = (len(free_moves(each, turns[:-1])) for each in (player, opponent))
    if more > fewer:
        names = {"player": name, "opponent": words.name(opponent)}
        sentences.append(words.say("fall-free-moves", more=more, fewer=fewer, **names))
    return as_sentences(*sentences)


def turning_point(words: Phrasebook, turns: Sequence[Turn]) -> str:
    """Return the sentence that says that the game turned at these ``turns``."""
    if not turns[1:]:
        return words.say("totals-turning-move", number=turns[0].number)
    return words.say("totals-turning-moves", first=turns[0].number, last=turns[-1].number)


def _winnings(words: Phrasebook, player: Player, turns: Sequence[Turn]) -> str:
    """Return the sentence that names the largest boards that ``player`` wins, if there are any."""
    won = [each.board for turn in turns for each in turn.settled if each.result == player]
    if not won:
        return ""
    first, name = min(won, key=len), words.name(player)
    largest = [board for board in won if len(board) == len(first)]
    if not first:
        return words.say("fall-won-game", player=name)
    if not largest[1:]:
        return words.say("fall-won", player=name, board=_prize(words, first))
    is_one_group = all(board[0] == first[0] for board in largest)
    key = "fall-won-inside" if is_one_group else "fall-won-several"
    return words.say_of(key, first, player=name, count=len(largest))


def _prize(words: Phrasebook, board: Address) -> str:
    return words.say_of("prize-inside" if board[1:] else "prize-at", board)
