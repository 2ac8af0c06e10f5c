"""A position in words, for someone who cannot see the figure."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from ..rules import Address, Game, Note, Position, Result, Turn
from ..rules.address import is_group
from .phrasebook import Phrasebook

_LISTED = 9  # how many moves or boards a description names
_LISTED_MARKS = 41  # A player's marks in a game of ultimate are all named.


def description(words: Phrasebook, game: Game, *, quiz: bool, task: int = 0) -> str:
    """Return the figure's text alternative: the game's latest moves and its position.

    It ends with the author's note on the last move. For a ``quiz`` it does not say where the next
    move must go. ``task`` is the number of moves in which a puzzle is won, if the position is one.
    """
    sentences = [f"{sentence}." for sentence in _sentences(words, game, quiz=quiz) if sentence]
    sentences += [f"{words.task(game.to_move, task)}."] if task and game.to_move else []
    return " ".join([*sentences, game.notes.get(game.move_count, Note()).text]).strip()


def _sentences(words: Phrasebook, game: Game, *, quiz: bool) -> Iterator[str]:
    turns, marks, name = game.turns, game.start.marks, words.game(game.depth)
    if not (turns or game.is_set_up):
        yield words.say("about-empty", game=name)
        return
    if game.is_set_up:
        name = words.say("about-set-up", game=name)
    key = "about-moves" if turns[1:] else "about-one-move"
    yield words.say(key, game=name, count=f"{len(turns):,}") if turns else name
    yield words.say("about-addresses")
    for player in ("X", "O"):
        if cells := sorted(cell for cell in marks if marks[cell] == player):
            listed = places(words, cells, _LISTED_MARKS)
            yield words.say("about-marks", player=words.name(player), list=listed)
    if recent := turns[-_LISTED:]:
        moves = listed_moves(words, recent)
        yield words.say("about-all-moves" if recent == turns else "about-latest-moves", list=moves)
    # A position keeps no order among its boards, so those of a set-up are sorted.
    boards = dict(sorted(game.start.boards.items())) | game.boards
    yield from settled_boards(words, boards, _LISTED)
    yield next_to_play(words, game.position, quiz=quiz)


def listed_moves(words: Phrasebook, turns: Sequence[Turn]) -> str:
    """Return who played where in the first few of ``turns``, and count the rest."""
    listed = "; ".join(
        words.say("about-move", player=words.name(turn.player), address=words.address(turn.cell))
        for turn in turns[:_LISTED]
    )
    rest = len(turns[_LISTED:])
    return words.say("about-more", list=listed, count=f"{rest:,}") if rest else listed


def as_sentences(*texts: str) -> str:
    """Join the ``texts`` that are not empty, with a full stop after each that needs one."""
    return " ".join(text + "." * (text[-1].isalnum() or text[-1] == "%") for text in texts if text)


def settled_boards(
    words: Phrasebook, results: Mapping[Address, Result], most: int | None
) -> Iterator[str]:
    """Yield a sentence each for what X has won, what O has won, and what is drawn.

    Groups and boards have separate sentences. Each names up to ``most``, the largest first.
    """
    for result in ("X", "O", "draw"):
        for boards in groups_then_boards((a for a in results if results[a] == result), words.depth):
            key = f"about-{'drawn' if result == 'draw' else 'won'}-board{'s' if boards[1:] else ''}"
            listed = places(words, boards, most)
            yield words.say_of(key, boards[0], player=words.name(result), list=listed)


def groups_then_boards(addresses: Iterable[Address], depth: int) -> list[list[Address]]:
    """Split ``addresses`` into a list of groups and a list of boards, leaving out an empty one."""
    runs = groupby(sorted(addresses, key=len), key=lambda address: is_group(address, depth))
    return [list(run) for _, run in runs]


def next_to_play(words: Phrasebook, position: Position, *, quiz: bool) -> str:
    """Return a phrase that says who is to move and where, or how the game ended.

    The region is left out for a ``quiz``, and if the player was not sent to any board.
    """
    player, region = position.to_move, position.region
    if player is None or region is None:
        return words.outcome(position.result or "draw")
    if quiz or position.sent_to is None:
        return words.to_play(player)
    key = "about-region" if region else "about-anywhere"
    return words.say_of(key, region, player=words.name(player), address=words.address(region))


def places(words: Phrasebook, addresses: Sequence[Address], most: int | None) -> str:
    """Return ``addresses`` as a list in words, naming up to ``most`` and counting the rest."""
    named = addresses[:most]
    listed, rest = "; ".join(map(words.address, named)), len(addresses) - len(named)
    return words.say("about-more", list=listed, count=f"{rest:,}") if rest else listed
