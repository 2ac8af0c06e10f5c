"""The lines that explain a mistake: searching for best play, and cutting it at its point."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import closing
from itertools import islice, product
from typing import TYPE_CHECKING

from ..notes.annotation import Value
from ..rules import Address, Position, Turn
from ..rules.consequences import Reason, reason_for
from ..study.mistakes import SHORT_LINE
from . import evaluation
from .hindsight import glyphs, is_deep, loss, values_with_hindsight
from .threads import in_threads
from .values import Verdict

if TYPE_CHECKING:
    from .engine import Stop

WINNING_LINE = 7
"""The most moves in which a proved win is shown, which makes it a win in four."""

_DEEP_LINES = SHORT_LINE, 7, 9  # In a deep game, the point of a move may take longer to show.
_MOVE_AND_REPLY = 2
_EFFORT_DIVISOR = 4  # An unproved line is searched with a quarter of the effort, off the game.


def with_lines(
    start: Position, turns: Sequence[Turn], verdicts: Sequence[Verdict], effort: int, seed: int
) -> Iterator[Verdict]:
    """Yield a game's ``verdicts``, with a `Verdict.line` just before and after each mistake."""
    values = values_with_hindsight(turns, verdicts)
    wanted = {index + after for index in glyphs(turns, verdicts, values) for after in (0, 1)}

    def line_from(task: tuple[int, Position], stop: "Stop") -> tuple[Turn, ...]:
        number, first = task
        position, is_proved = first.copy(), isinstance(values[number], str)
        is_won = values[number] == first.to_move
        length = WINNING_LINE if is_won else _lengths(turns)[-1]
        known = islice(_known_best_moves(number, turns, verdicts, values), length)
        line = [position.play(move, number + n) for n, move in enumerate(known, start=1)]
        own_effort = effort if is_proved else max(1, effort // _EFFORT_DIVISOR)
        further = evaluation.best_play(position.copy(), own_effort, seed, stop)
        for move in islice(further, length - len(line)):
            line.append(position.play(move, number + len(line) + 1))
        if is_won and position.result and not evaluation.is_forced(first, line, effort, stop):
            del line[1:]  # Played out against too weak a defence, the win would look too quick.
        return tuple(line)

    with closing(in_threads(line_from, positions_after(start, turns, wanted))) as lines:
        for number, verdict in enumerate(verdicts):
            yield verdict._replace(line=next(lines)) if number in wanted else verdict


def cut_to_the_point(
    played: Sequence[Turn], better: Sequence[Turn], after_played: Value, after_better: Value
) -> tuple[Sequence[Turn], Sequence[Turn]]:
    """Return the shortest starts of a mistake's two lines that still give its reason.

    The two values are those after each line's first move. A proved win that is played out stays.
    """
    proofs = [each if isinstance(each, str) else None for each in (after_played, after_better)]
    is_lost, is_won = after_played == played[0].opponent, after_better == played[0].player
    pairs = [
        (played if is_lost else played[:length], better if is_won else better[:length])
        for length in _lengths(played)
    ]
    played, better = min(pairs, key=lambda pair: _vagueness(reason_for(*pair, *proofs)))
    reason = reason_for(played, better, *proofs)
    is_made_at_once = reason and reason.kind == "misses-board" and reason.moves == 1
    cuts = product(
        _starts(played, after_played, _MOVE_AND_REPLY),
        _starts(better, after_better, 1 if is_made_at_once else _MOVE_AND_REPLY),
    )
    faithful = (cut for cut in cuts if reason_for(*cut, *proofs) == reason)
    return min(faithful, key=lambda cut: len(cut[0]) + len(cut[1]))


def _lengths(turns: Sequence[Turn]) -> Sequence[int]:
    """Return the lengths at which to compare two lines, in a game that has these ``turns``."""
    return _DEEP_LINES if is_deep(turns) else (SHORT_LINE,)


def _vagueness(reason: Reason | None) -> int:
    """Rank a reason: a free move further on says less than any other, but more than none."""
    return 2 if reason is None else int(reason.kind in ("leads-to-free-move", "misses-free-move"))


def _starts(line: Sequence[Turn], value: Value, fewest: int) -> list[Sequence[Turn]]:
    """List the ways to cut a ``line`` of this ``value``, leaving at least the ``fewest`` moves."""
    if len(line) <= fewest or line[-1].result == value != "draw":
        return [line]
    return [line[:length] for length in range(fewest, len(line) + 1)]


def _known_best_moves(
    first: int, turns: Sequence[Turn], verdicts: Sequence[Verdict], values: Sequence[Value]
) -> Iterator[Address]:
    """Yield best play from the position after ``first`` moves, until it has left the game.

    The game's own move is the best if it turned out better than all that the search had seen.
    """
    for number in range(first, len(verdicts)):
        value, best, _ = verdicts[number]
        turn = turns[number] if number < len(turns) else None
        if turn and loss(turn.player, value, values[number]) < 0:
            holds_the_gain = loss(turn.player, values[number], values[number + 1]) <= 0
            best = turn.cell if holds_the_gain else best
        if best:
            yield best
        if not (turn and turn.cell == best):
            return


def positions_after(
    start: Position, turns: Sequence[Turn], numbers: Collection[int]
) -> Iterator[tuple[int, Position]]:
    """Yield each of the ``numbers`` in order, with the position after so many of the ``turns``."""
    position, reached = start.copy(), 0
    for number in sorted(numbers):
        for turn in turns[reached:number]:
            position.play(turn.cell)
        reached = number
        yield number, position.copy()
