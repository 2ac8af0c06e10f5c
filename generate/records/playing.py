"""From a record's written moves to a game: finding the depth, and grouping bare spots."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from .. import limits
from ..errors import pluralize, quoted
from ..rules import Address, Game, IllegalMove, Turn, format_address
from ..syntax.notations import Notation
from ..syntax.source import ParseError
from ..syntax.tokens import Token, Word, decode

NO_MOVES = "no moves; give some, as in 1,0 2,1 0,2, or for an empty or random game, a depth: -d 2"
FLAT_DEPTH = 2  # The programs that number the flat grid all play ultimate tic-tac-toe.


class IllegalGame(ParseError):
    """Moves that can each be read, but that do not make a legal game."""


class Played(NamedTuple):
    """Moves that have been played from a text."""

    turns: Sequence[Turn]
    offsets: list[int]
    """Where each move starts in the text."""
    as_whole_addresses: bool
    """Whether the text's bare spots make up whole addresses, and not only the free parts."""


def implied_depth(moves: Sequence[Token], notation: Notation, least: int | None) -> int:
    """Return the depth that written ``moves`` imply. ``least`` is what any set-up needs."""
    if notation.is_flat:
        return max(FLAT_DEPTH, least or 0)
    if moves and notation.is_joined(moves[0].text):
        depth = len(decode(moves[:1], notation, 0)[0].spots)
        return _within_limit(max(depth, least or 0), moves[0])
    if least:
        return least
    if not moves:
        raise IllegalGame(NO_MOVES)
    if (per_line := _spots_per_line(moves, notation)) == 1:
        decode(moves, notation, 1)  # A spot that is off the board is the better clue.
        raise IllegalGame(
            "one spot a line needs a depth: add a line such as 'depth: 2', or -d 2", moves[0].offset
        )
    _, bare = next(groupby(moves, key=lambda move: notation.is_joined(move.text)))
    return _within_limit(per_line or len(list(bare)), moves[0])


def play(game: Game, moves: Sequence[Token], notation: Notation) -> Played:
    """Play written ``moves`` on ``game``.

    Bare spots may be the free parts of moves, or make up whole addresses. If both readings are
    legal and give different games, that is an error.
    """
    words = decode(moves, notation, game.depth)
    if game.depth == 1 or any(word.is_joined for word in words):
        return play_words(game, words)
    if _spots_per_line(moves, notation) == game.depth:
        return play_words(game, words, as_whole_addresses=True)

    count, whole, failures = game.move_count, None, []
    try:
        whole = play_words(game, words, as_whole_addresses=True)
        game.take_back_to(count)
    except IllegalGame as failure:
        failures.append(failure)
    try:
        free = play_words(game, words)
    except IllegalGame as failure:
        if whole is None:
            raise max(failure, *failures, key=lambda each: each.offset) from None
        return play_words(game, words, as_whole_addresses=True)
    if whole and whole.turns != free.turns and not notation.bare_spots_are_free:
        raise IllegalGame(_two_games_message(free.turns, whole.turns), words[0].offset)
    return free


def play_words(
    game: Game, words: Sequence[Word], *, as_whole_addresses: bool = False, explains: bool = True
) -> Played:
    """Play ``words`` on ``game``, or raise `IllegalGame` and leave the game as it was.

    With ``explains``, the error names the earlier move that is in the way, which takes a search.
    """
    count, offsets = game.move_count, []
    try:
        for word in _whole_moves(game, words, as_whole_addresses):
            _play_word(game, word, explains=explains)
            offsets.append(word.offset)
    except IllegalGame:
        game.take_back_to(count)
        raise
    return Played(game.turns_after(count), offsets, as_whole_addresses)


def check_players(letters: Sequence[Token], played: Played) -> None:
    """Raise an error unless each letter, as in ``X: 1,1``, names the player of the next move."""
    for letter in letters:
        index = bisect_right(played.offsets, letter.offset)
        if index == len(played.turns):
            raise IllegalGame(f"no move follows {quoted(letter.text)}", letter.offset)
        turn, named = played.turns[index], letter.text[0].upper()
        if named != turn.player:
            problem = f"move {turn.number} ({turn.player}) is marked as {named}'s"
            raise IllegalGame(problem, letter.offset)


def _play_word(game: Game, word: Word, *, explains: bool) -> None:
    """Play one written move, which gives a whole address or only the spots that are free."""
    region = game.region
    # After the end there is no region. Whatever comes is left for the engine to refuse.
    if region is not None and len(word.spots) not in (game.depth - len(region), game.depth):
        raise IllegalGame(_wrong_length_message(game, word.spots), word.offset)
    if word.player and region is not None and word.player != game.to_move:
        raise IllegalGame(f"{_next_move(game)} is marked as {word.player}'s", word.offset)
    if game.move_count == limits.MOVES:
        raise IllegalGame(f"a game may have {limits.MOVES:,} moves; cut it short here", word.offset)
    cell = (region or ())[: game.depth - len(word.spots)] + word.spots
    if not (explains or region is None or game.is_legal(cell)):
        raise IllegalGame(f"{_next_move(game)} cannot be {format_address(cell)}", word.offset)
    try:
        game.play(cell)
    except IllegalMove as error:
        raise IllegalGame(str(error), word.offset) from None


def lines_of(moves: Sequence[Token]) -> list[Sequence[Token]]:
    """Group ``moves`` by the line of text that they are on."""
    starts = [index for index, move in enumerate(moves) if move.starts_line or index == 0]
    return [moves[start:end] for start, end in pairwise([*starts, len(moves)])]


def _whole_moves(game: Game, words: Sequence[Word], as_whole_addresses: bool) -> Iterator[Word]:
    """Join bare spots into moves. How many a move needs depends on ``game`` as it then stands."""
    pending: list[Word] = []
    needed = 0
    for word in words:
        if word.is_joined and pending:
            break
        if word.is_joined or game.region is None:
            yield word
            continue
        needed = game.depth - (0 if as_whole_addresses else len(game.region))
        pending.append(word)
        if len(pending) == needed:
            yield pending[0]._replace(spots=_spots_of(pending)) if needed > 1 else word
            pending = []
    if pending:
        missing = needed - len(pending)
        more = "one more spot" if missing == 1 else f"{missing} more spots"
        problem = f"{_next_move(game)} needs {more} after {format_address(_spots_of(pending))}"
        raise IllegalGame(problem, pending[0].offset)


def _spots_of(bare: Sequence[Word]) -> Address:
    return tuple([word.spots[0] for word in bare])


def _spots_per_line(moves: Sequence[Token], notation: Notation) -> int | None:
    """Return how many bare spots each line holds, if there are several lines and they all agree."""
    lines = lines_of(moves)
    if len(lines) < 2 or any(len(line) != len(lines[0]) for line in lines):
        return None
    return None if any(notation.is_joined(move.text) for move in moves) else len(lines[0])


def _within_limit(depth: int, first: Token) -> int:
    """Return ``depth``, or raise an error at the ``first`` move if that is past the limit."""
    if depth > limits.DEPTH:
        raise IllegalGame(
            f"these spots make one move deeper than the limit of {limits.DEPTH} levels;"
            " if they are a whole game, give its depth, as in -d 3",
            first.offset,
        )
    return depth


def _next_move(game: Game) -> str:
    return f"move {game.move_count + 1} ({game.to_move})"


def _wrong_length_message(game: Game, spots: Address) -> str:
    """Return the message for a move that has too many or too few ``spots``."""
    free = game.depth - len(game.region or ())
    shorter = f", or the {pluralize(free, 'free spot')}" if free < game.depth else ""
    return (
        f"{_next_move(game)}: {format_address(spots[:8])}{'/...' if spots[8:] else ''} has"
        f" {len(spots):,} spots; at depth {game.depth}, give the whole address"
        f" ({game.depth}){shorter}"
    )


def _two_games_message(*readings: Sequence[Turn]) -> str:
    """Return the message for bare spots that make one game as free spots, and another as moves."""
    free, whole = (" ".join(format_address(turn.cell) for turn in each[:4]) for each in readings)
    more = " ..." if readings[0][4:] else ""
    return (
        "these spots make two different games; join each move's spots with / to choose:\n"
        f"  {free}{more}  (each move gives only its free spots)\n"
        f"  {whole}{more}  (each move is a whole address)"
    )
