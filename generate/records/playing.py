"""From a record's written moves to a game: finding the depth, and grouping bare spots."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from .. import limits
from ..errors import InputError, pluralize, quoted
from ..rules import Address, Game, IllegalMove, Position, format_address
from ..syntax.notations import Notation
from ..syntax.source import ParseError
from ..syntax.tokens import Token

NO_MOVES = "no moves; give some, as in 1,0 2,1 0,2, or for an empty or random game, a depth: -d 2"
FLAT_DEPTH = 2  # The programs that number the flat grid all play ultimate tic-tac-toe.


class IllegalGame(ParseError):
    """Moves that can each be read, but that do not make a legal game."""


class Word(NamedTuple):
    """One bare spot, or spots that make up one move."""

    spots: Address
    offset: int
    is_joined: bool
    player: str
    """Whose move the text says it is, if it says."""


class Played(NamedTuple):
    game: Game
    offsets: list[int]
    """Where each move starts in the text."""


def implied_depth(moves: Sequence[Token], notation: Notation, least: int | None) -> int:
    """The depth that the moves suggest. With a set-up, the ``least`` depth that it needs."""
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


def decode(moves: Sequence[Token], notation: Notation, depth: int) -> list[Word]:
    known: dict[str, tuple[Address, bool, str]] = {}
    words = []
    for move in moves:
        if move.text not in known:
            text = move.text.lower()
            player = text[0].upper() if text[0] in notation.players else ""
            try:
                known[move.text] = notation.decode(text, depth), notation.is_joined(text), player
            except InputError as error:
                problem = f"{quoted(move.text)} is off the board: {error}"
                raise ParseError(problem, move.offset) from None
        spots, is_joined, player = known[move.text]
        words.append(Word(spots, move.offset, is_joined, player))
    return words


def play(start: Position, moves: Sequence[Token], notation: Notation) -> Played:
    """Play ``moves`` through the engine, in the one way in which they make a legal game."""
    words = decode(moves, notation, start.depth)
    if start.depth == 1 or any(word.is_joined for word in words):
        return play_words(start, words)
    if _spots_per_line(moves, notation) == start.depth:
        return play_words(start, words, as_whole_addresses=True)

    readings, failures = [], []
    for as_whole_addresses in (False, True):
        try:
            readings.append(play_words(start, words, as_whole_addresses=as_whole_addresses))
        except IllegalGame as failure:
            failures.append(failure)
        if readings and notation.bare_spots_are_free:
            break
    if not readings:
        raise max(failures, key=lambda failure: failure.offset)
    if readings[0].game.moves != readings[-1].game.moves:
        raise IllegalGame(_two_games(readings[0].game, readings[-1].game), words[0].offset)
    return readings[0]


def play_words(
    start: Position, words: Sequence[Word], *, as_whole_addresses: bool = False
) -> Played:
    """Bare spots make up each move's free part, or else its whole address."""
    game = Game.from_position(start)
    offsets: list[int] = []
    for word in _whole_moves(game, words, as_whole_addresses):
        region = game.region
        # After the end there is no region. Whatever comes is left for the engine to refuse.
        if region is not None and len(word.spots) not in (game.depth - len(region), game.depth):
            raise IllegalGame(_wrong_length(game, word.spots), word.offset)
        if word.player and region is not None and word.player != game.to_move:
            raise IllegalGame(f"{_next_move(game)} is marked as {word.player}'s", word.offset)
        if len(offsets) == limits.MOVES:
            problem = f"a game may have {limits.MOVES:,} moves; cut it short here"
            raise IllegalGame(problem, word.offset)
        try:
            game.play((region or ())[: game.depth - len(word.spots)] + word.spots)
        except IllegalMove as error:
            raise IllegalGame(str(error), word.offset) from None
        offsets.append(word.offset)
    return Played(game, offsets)


def lines_of(moves: Sequence[Token]) -> list[Sequence[Token]]:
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
    """How many bare spots each line holds, if there are several lines and they all agree."""
    lines = lines_of(moves)
    if len(lines) < 2 or any(len(line) != len(lines[0]) for line in lines):
        return None
    return None if any(notation.is_joined(move.text) for move in moves) else len(lines[0])


def _within_limit(depth: int, first: Token) -> int:
    if depth > limits.DEPTH:
        raise IllegalGame(
            f"these spots make one move deeper than the limit of {limits.DEPTH} levels;"
            " if they are a whole game, give its depth, as in -d 3",
            first.offset,
        )
    return depth


def _next_move(game: Game) -> str:
    return f"move {game.move_count + 1} ({game.to_move})"


def _wrong_length(game: Game, spots: Address) -> str:
    free = game.depth - len(game.region or ())
    shorter = f", or the {pluralize(free, 'free spot')}" if free < game.depth else ""
    return (
        f"{_next_move(game)}: {format_address(spots[:8])}{'/...' if spots[8:] else ''} has"
        f" {len(spots):,} spots; at depth {game.depth}, give the whole address"
        f" ({game.depth}){shorter}"
    )


def _two_games(of_free_spots: Game, of_whole_addresses: Game) -> str:
    free, whole = (
        " ".join(map(format_address, g.moves[:4])) for g in (of_free_spots, of_whole_addresses)
    )
    more = " ..." if of_free_spots.move_count > 4 else ""
    return (
        "these spots make two different games; join each move's spots with / to choose:\n"
        f"  {free}{more}  (each move gives only its free spots)\n"
        f"  {whole}{more}  (each move is a whole address)"
    )
