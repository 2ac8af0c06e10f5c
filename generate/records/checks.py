"""What is legal in a record, but may not be what its author meant. Each gives a warning."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from ..errors import InputError, quoted
from ..rules import Game, Result, arrange, format_address, overruled_boards, setup_of
from ..syntax.tokens import Token
from ..syntax.words import decode
from .parser import ParsedInput, Record, number_of
from .playing import Played, play, play_words

PlacedWarning = tuple[int, str]
"""An offset in the text, and what is doubtful there."""

_RESULTS: dict[str, Result] = {"1-0": "X", "0-1": "O", "1/2-1/2": "draw", "\xbd-\xbd": "draw"}
_DEEPEST_USUAL_MOVE = 8  # More bare digits than this are likelier a game than a single move.


def about_the_start(game: Game) -> Iterator[str]:
    for board in overruled_boards(game.start)[:1]:
        result = game.start.holder(board)
        state = "drawn" if result == "draw" else f"won by {result}"
        yield f"board {format_address(board)} is set as {state}, against a line of three in it"


def about_the_result(record: Record, game: Game) -> Iterator[PlacedWarning]:
    """A game may be given up early, so only a game that ends on the board can disagree."""
    for token in record.results:
        if game.result and _RESULTS.get(token.text, game.result) != game.result:
            outcome = "a draw" if game.result == "draw" else f"a win for {game.result}"
            advice = "; try --rules majority" if game.result == "draw" else ""
            yield (
                token.offset,
                f"the record says {token.text}, but the moves give {outcome}{advice}",
            )
            return


def about_move_numbers(
    record: Record, game: Game, played: Played, in_side_lines: Sequence[tuple[Token, int]]
) -> Iterator[PlacedWarning]:
    """Numbers count moves or pairs of moves, from 1 or 0; after a set-up, from wherever.

    A side line counts as the main line does, or else moves from 1.
    """
    numbered = [(token, bisect_right(played.offsets, token.offset)) for token in record.numbers]
    second_starts = game.start.to_move == "O"
    ways: list[Callable[[int], int]] = [
        lambda earlier: earlier,
        lambda earlier: earlier // 2,
        lambda earlier: (earlier + second_starts) // 2,
    ]
    fitting = [
        (way, base)
        for first, earlier in numbered[:1]
        for way in ways
        for base in ((number_of(first) - way(earlier),) if game.is_set_up else (0, 1))
    ]
    is_markdown_list = len(numbered) > 1 and all(token.text == "1." for token, _ in numbered)
    for token, earlier in numbered:
        number = number_of(token)
        fitting = [(way, base) for way, base in fitting if way(earlier) + base == number]
        if token.text.endswith(("...", "\u2026")) and earlier == 0 and not second_starts:
            yield token.offset, f"{token.text} marks a move by O, but here it is X's turn"
            return
        if not (fitting or is_markdown_list):
            problem = f"is taken for a move number, but stands before move {earlier + 1}"
            yield token.offset, f"{quoted(token.text)} {problem}"
            return
    for token, earlier in in_side_lines:
        if number_of(token) not in (earlier + 1, *(way(earlier) + base for way, base in fitting)):
            problem = f"{quoted(token.text)} stands before move {earlier + 1}"
            yield token.offset, f"{problem}; a side line replaces the move just before its bracket"
            return


def about_open_rules(
    record: Record, game: Game, played: Played, parsed: ParsedInput
) -> Iterator[PlacedWarning]:
    """A player who is freed needs two spots where one who is not needs one, so games can blur."""
    if len(record.moves) == game.move_count or not any(turn.escalated for turn in game.turns):
        return
    with suppress(InputError):
        start = arrange(setup_of(game.start), game.depth, "open")
        other = play_words(
            Game.from_position(start), decode(record.moves, parsed.notation, game.depth)
        )
        for number, (ours, theirs) in enumerate(zip(played.turns, other.turns, strict=False)):
            if ours.cell != theirs.cell:
                problem = (
                    f"from move {number + 1}, these spots also make a different game under"
                    " --rules open; name the rules to choose"
                )
                yield played.offsets[number], problem
                return


def about_an_implied_depth(
    record: Record, game: Game, parsed: ParsedInput
) -> Iterator[PlacedWarning]:
    is_digits = parsed.notation_name in ("0-8", "1-9")
    if is_digits and game.move_count == 1 and len(record.moves) > _DEEPEST_USUAL_MOVE:
        with suppress(InputError):
            play(Game(2), record.moves, parsed.notation)
            problem = f"these spots are read as one move, {game.depth} levels deep"
            yield record.moves[0].offset, f"{problem}; for a game of ultimate, add -d 2"
