"""From written moves to a game: finding the depth, and grouping bare spots into moves."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import groupby, islice
from re import Match
from typing import NamedTuple

from .. import limits
from ..errors import InputError, counted, either, quoted
from ..rules import Address, Game, IllegalMove, spell
from .notations import NOTATIONS, Notation, Token, Unreadable

_SAMPLE = 2_000  # characters: enough to tell which notation a text is in
_NO_MOVES = "no moves; give some, as in 1,0 2,1 0,2, or for an empty or random game, a depth: -d 2"


class MoveText(NamedTuple):
    text: str
    place: Callable[[int], str]
    """Names the argument, or the file and line, that holds an offset into the text."""
    has_lines: bool = True
    """Whether line breaks carry meaning, as in a file."""


class _Stuck(InputError):
    """A reading that stopped at ``offset`` because it is not a legal game."""

    def __init__(self, message: str, offset: int) -> None:
        super().__init__(message)
        self.offset = offset


def read_moves(moves: MoveText, depth: int | None, rules: str, notation: str) -> Game:
    """Play ``moves`` through the engine."""
    try:
        return _read(moves, depth, rules, NOTATIONS[notation])
    except _Stuck as error:
        place, hint = moves.place(error.offset), ""
        if notation != "xy":  # the message is in xy, so show what was written too
            written = next(NOTATIONS[notation].words(moves.text[error.offset :]), None)
            place += f", at {quoted(written['move'])}" if written else ""
            hint = _other_notation(moves.text, depth, rules, notation)
        raise IllegalMove(f"{place}: {error}{hint}") from None
    except Unreadable as error:
        hint = _other_notation(moves.text, depth, rules, notation)
        if moves.has_lines and moves.text[error.offset].isalpha() and not hint:
            hint = "\nA note starts with #, and an option is written like this: caption: My game"
        raise InputError(f"{moves.place(error.offset)}: {error}{hint}") from None


def is_written_in(notation: str, text: str) -> bool:
    """Whether ``text`` starts with moves in ``notation``, legal or not, and nothing else."""
    try:
        return bool(list(islice(NOTATIONS[notation].words(text), _SAMPLE)))
    except Unreadable:
        return False


def write_moves(game: Game) -> list[str]:
    """Each move's free part in ``xy``: all that is needed to read it back."""
    written, fixed = [], 0
    for turn in game.turns:
        written.append(spell(turn.cell[fixed:]))
        fixed = len(turn.region or ())
    return written


def _read(moves: MoveText, depth: int | None, rules: str, notation: Notation) -> Game:
    text = moves.text
    if notation.flat:
        depth = depth or 2
        return _play(Game(depth, rules), notation.tokens(text, depth))
    if "/" in text:
        game = Game(depth or _implied_depth(text, notation), rules)
        return _play(game, notation.tokens(text, game.depth))

    per_line = _spots_per_line(text, notation) if moves.has_lines else None
    if per_line == 1 and depth is None:
        list(islice(notation.tokens(text, 1), _SAMPLE))  # a spot off the board is the better clue
        raise _Stuck("one spot a line needs a depth: add a line such as 'depth: 2', or -d 2", 0)
    if per_line and depth in (None, per_line):
        game = Game(_within_limit(per_line), rules)
        return _play(game, notation.tokens(text, per_line), whole=True)
    return _read_bare(text, depth or _implied_depth(text, notation), rules, notation)


def _read_bare(text: str, depth: int, rules: str, notation: Notation) -> Game:
    """Read spots without slashes as free parts and as whole addresses; one must be legal."""
    games, failures = [], []
    for whole in (False, True):
        try:
            games.append(_play(Game(depth, rules), notation.tokens(text, depth), whole=whole))
        except _Stuck as failure:
            failures.append(failure)
    if not games:
        raise max(failures, key=lambda failure: failure.offset)
    if games[0].moves != games[-1].moves:
        free, full = (" ".join(map(spell, game.moves[:4])) for game in games)
        more = " ..." if games[0].move_count > 4 else ""
        raise _Stuck(
            "these spots make two different games; join each move's spots with / to choose:\n"
            f"  {free}{more}  (each move gives only its free spots)\n"
            f"  {full}{more}  (each move is a whole address)",
            0,
        )
    return games[0]


def _play(game: Game, tokens: Iterable[Token], *, whole: bool = False) -> Game:
    """Play ``tokens``. Bare spots make up each move's free part, or its ``whole`` address."""
    spots: Address = ()
    start = 0
    for token in tokens:
        # After the end there is no region. Whatever comes is then a move, for the engine to refuse.
        over = game.region is None
        free = game.depth - len(game.region or ())
        joined = len(token.spots) > 1
        if joined and spots:
            break
        start = start if spots else token.offset
        spots += token.spots
        if not (joined or over) and len(spots) < (game.depth if whole else free):
            continue
        if not over and len(spots) not in (free, game.depth):
            raise _Stuck(_wrong_length(game, spots, free), start)
        if not over and token.player not in ("", game.to_move):
            raise _Stuck(f"{_next_move(game)} is marked as {token.player}'s", start)
        if game.move_count == limits.MOVES:
            raise _Stuck(f"a game may have {limits.MOVES:,} moves; cut it short here", start)
        try:
            game.play((game.region or ())[: game.depth - len(spots)] + spots)
        except IllegalMove as error:
            raise _Stuck(str(error), start) from None
        spots = ()
    if spots:
        missing = game.depth - len(spots) - (0 if whole else len(game.region or ()))
        more = "one more spot" if missing == 1 else f"{missing} more spots"
        raise _Stuck(f"{_next_move(game)} needs {more} after {spell(spots)}", start)
    return game


def _next_move(game: Game) -> str:
    return f"move {game.move_count + 1} ({game.to_move})"


def _wrong_length(game: Game, spots: Address, free: int) -> str:
    shorter = f", or the {counted(free, 'free spot')}" if free < game.depth else ""
    return (
        f"{_next_move(game)}: {spell(spots[:8])}{'/...' if spots[8:] else ''} has {len(spots):,}"
        f" spots; at depth {game.depth}, give the whole address ({game.depth}){shorter}"
    )


def _implied_depth(text: str, notation: Notation) -> int:
    """The length of a joined first move, else the number of bare spots at the start."""
    words = [word["move"] for word in islice(notation.words(text), limits.DEPTH + 1)]
    if not words:
        raise _Stuck(_NO_MOVES, 0)
    joined, run = next(groupby(words, key=lambda word: "/" in word))
    return _within_limit(words[0].count("/") + 1 if joined else len(list(run)))


def _within_limit(depth: int) -> int:
    if depth > limits.DEPTH:
        raise _Stuck(
            f"these spots make one move deeper than the limit of {limits.DEPTH} levels;"
            " if they are a whole game, give its depth, as in -d 3",
            0,
        )
    return depth


def _spots_per_line(text: str, notation: Notation) -> int | None:
    """How many spots each line holds, if there are several lines and they all agree."""
    line = 0

    def line_of(word: Match[str]) -> int:
        nonlocal line
        line += "\n" in word[0]  # a match begins where the one before it ended
        return line

    sizes: list[int] = []
    for _, words in groupby(notation.words(text), key=line_of):
        sizes.append(len(list(islice(words, limits.DEPTH + 1))))
        if sizes[-1] != sizes[0] or sizes[0] > limits.DEPTH:
            return None
        if len(sizes) > limits.MOVES:
            break
    return sizes[0] if len(sizes) > 1 else None


def _other_notation(text: str, depth: int | None, rules: str, tried: str) -> str:
    """A hint that names the notations ``text`` may be in, or nothing."""
    sample = text if len(text) <= _SAMPLE else text[:_SAMPLE].rpartition("\n")[0] or text
    fitting = [name for name in NOTATIONS if is_written_in(name, sample)]
    legal = []
    for name in fitting:
        with suppress(InputError):
            game = _read(MoveText(sample, str), depth, rules, NOTATIONS[name])
            # Nearly any lone pair of numbers is a legal first move on the flat grid.
            legal += [name] if game.move_count > 1 or name == "xy" else []
    # Numbers with commas are more likely a slip in xy than an illegal game in another notation.
    doubtful = tried in fitting or "," in sample
    flags = [f"--notation {n}" for n in (legal if legal or doubtful else fitting) if n != tried]
    return f"\nThis looks like another notation: try {either(flags)}" if flags else ""
