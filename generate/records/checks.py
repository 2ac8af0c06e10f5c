"""Warnings about what is legal in a record, but may not be what its author meant."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from ..errors import InputError, quoted
from ..rules import Game, arrange, overruled_boards, setup_of
from ..rules.address import board_name
from ..study.results import read_result
from ..syntax.tokens import Token, decode
from .parser import ParsedInput, number_of
from .playing import Played, play, play_words
from .record import Record

PlacedWarning = tuple[int, str]
"""An offset in the text, and what is doubtful there."""

_DEEPEST_USUAL_MOVE = 8  # More bare digits than this are likelier a game than a single move.


def about_the_start(game: Game) -> Iterator[str]:
    """Warn if the set-up gives a board a result that a line of three in it denies."""
    for board in overruled_boards(game.start)[:1]:
        result = game.start.holder(board)
        state = "drawn" if result == "draw" else f"won by {result}"
        yield f"{board_name(board, game.depth)} is set as {state}, against a line of three in it"


def about_the_result(record: Record, game: Game) -> Iterator[PlacedWarning]:
    """Warn if the stated result is not the one on the board. An unfinished game may have any."""
    for token in record.results:
        if game.result and read_result(token.text) not in (None, game.result):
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
    """Warn of the first move number that fits no usual way of counting.

    Numbers may count moves or pairs of moves, from 1 or 0, or after a set-up from any number.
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
    """Warn if the same bare spots make another legal game under ``open`` rules.

    The rules decide when a move escalates, and so how many spots the next move takes.
    """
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
    """Warn if many bare digits were read as one deep move, but also make a game of ultimate."""
    is_digits = parsed.notation_name in ("0-8", "1-9")
    if is_digits and game.move_count == 1 and len(record.moves) > _DEEPEST_USUAL_MOVE:
        with suppress(InputError):
            play(Game(2), record.moves, parsed.notation)
            problem = f"these spots are read as one move, {game.depth} levels deep"
            yield record.moves[0].offset, f"{problem}; for a game of ultimate, add -d 2"
