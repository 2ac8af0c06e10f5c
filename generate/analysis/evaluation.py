"""The value of a position and of each of its moves, and which of its wins are the quickest."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import TYPE_CHECKING, Literal, NamedTuple

from ..errors import InputError
from ..notes.annotation import Value, score_for
from ..rules import Address, Game, Position, Result, Turn
from ..study import Study
from ..system.progress import Progress
from ..system.workers import cores
from .efforts import effort_for
from .inputs import one_game
from .symmetry import representatives
from .threads import each_answer
from .values import Verdict

if TYPE_CHECKING:
    from .engine import AlphaBeta, Solver, Stop

Proof = Literal["win", "draw", "loss"]

_ALWAYS_SOLVED, _WORTH_SOLVING = 16, 36  # open cells
_SOLVER_POSITIONS = 6  # for each unit of effort, which takes about as long as these
_NO_BUDGET = 2**40
_FEWEST_POSITIONS = 200_000  # a few milliseconds, so that even a small effort finds a short win
_LONGEST_TIMED_WIN = 8  # Wins that take the winner more moves than this are not told apart.
_PROOFS: dict[float, Proof] = {1: "win", 0.5: "draw", 0: "loss"}
_BATCHES_A_CORE = 4


class MoveValue(NamedTuple):
    """A legal move and what it is worth to its player."""

    move: Address
    score: float
    """The score that the mover can expect: 1 is a win, and 0.5 a draw."""
    proven: Proof | None
    """The exact result for the mover, or ``None`` if the score is only an estimate."""


def moves(
    game: Study | Game | Position,
    *,
    effort: int | None = None,
    seed: int = 0,
    progress: Progress = iter,
) -> list[MoveValue]:
    """Return the value of every legal move, best first. The moves share the ``effort`` equally.

    Of two proved wins the quicker comes first. Chance has no part in these values, so the
    ``seed`` changes nothing. Of a study, the end of the line that it draws is valued.
    """
    position = one_game(game).position
    effort = effort_for("moves", position.depth, effort)
    if not (mover := position.to_move):
        raise InputError("the game is over, so there are no moves; go back with --moves N")
    alike = representatives(position)
    different = sorted(set(alike.values()))
    [proved] = each_answer(lambda _, stop: _solved(position, different, effort, stop), [0], iter)
    unknown = [move for move in different if move not in proved]
    share = effort // max(1, len(unknown))

    def estimated(batch: Sequence[Address], stop: "Stop") -> list[Value]:
        from .engine import AlphaBeta

        return AlphaBeta(position, stop).values_after(batch, share)

    size = len(unknown) // (_BATCHES_A_CORE * cores()) + 1
    batches = [unknown[start : start + size] for start in range(0, len(unknown), size)]
    estimates = chain.from_iterable(each_answer(estimated, batches, progress))
    values = {**proved, **dict(zip(unknown, estimates, strict=True))}

    wins = [move for move, value in values.items() if value == mover]
    lengths = _lengths_of(wins, position, effort) if wins[1:] else {}

    # Deep in a board, moves differ by less than the rounding, so they are ranked before it.
    ranks, worth = {}, {}
    for move, value in values.items():
        score, is_proved = score_for(mover, value), isinstance(value, str)
        ranks[move] = -score, lengths.get(move, _LONGEST_TIMED_WIN + 1)
        worth[move] = round(score, 3), _PROOFS[score] if is_proved else None
    ranked = sorted(alike.items(), key=lambda pair: ranks[pair[1]])
    return [MoveValue(move, *worth[first]) for move, first in ranked]


def _lengths_of(wins: Sequence[Address], position: Position, effort: int) -> dict[Address, int]:
    """Return how many of the mover's moves each of the ``wins`` takes, where that can be found."""
    [lengths] = each_answer(
        lambda _, stop: dict(_timed_wins(position, wins, effort, stop)), [0], iter
    )
    return lengths


def verdicts(
    start: Position, moves: Sequence[Address], effort: int, seed: int, stop: "Stop"
) -> Iterator[Verdict]:
    """Yield the value and best move of ``start``, and of the position after each of the ``moves``.

    Each is proved if the effort allows, and else estimated.
    """
    from .engine import AlphaBeta

    position, search = start.copy(), AlphaBeta(start, stop)
    yield _verdict(position, search, effort, seed, stop)
    for move in moves:
        position.play(move)
        search.play(move)
        yield _verdict(position, search, effort, seed, stop)


def best_play(start: Position, effort: int, seed: int, stop: "Stop") -> Iterator[Address]:
    """Yield the best move of ``start``, the best reply to that, and so on to the game's end."""
    from .engine import AlphaBeta

    position, search = start.copy(), AlphaBeta(start, stop)
    while move := _verdict(position, search, effort, seed, stop).best:
        yield move
        position.play(move)
        search.play(move)


def _verdict(
    position: Position, search: "AlphaBeta", effort: int, seed: int, stop: "Stop"
) -> Verdict:
    """Return a position's verdict. Its move wins as soon as is known, or loses as late."""
    solved = _solved_verdict(position, effort, stop)
    verdict = solved or search.verdict(effort, seed)
    if verdict.best and verdict.value == position.to_move:
        return verdict._replace(best=_quickest_win(position, verdict.best, effort, stop))
    if solved and solved.best and solved.value != "draw":  # To the solver, all losses are alike.
        return solved._replace(best=search.verdict(effort, seed).best)
    return verdict


def _solved_verdict(position: Position, effort: int, stop: "Stop") -> Verdict | None:
    """Return the exact value and a best move, or ``None`` if the solver cannot find them."""
    if not (mover := position.to_move):
        return Verdict(position.result or "draw", None)
    proved = _solved(position, position.legal_moves(), effort, stop)
    if mover not in proved.values() and any(move not in proved for move in position.legal_moves()):
        return None
    best = max(proved, key=lambda move: score_for(mover, proved[move]))
    return Verdict(proved[best], best)


def _solved(
    position: Position, legal: Iterable[Address], effort: int, stop: "Stop"
) -> dict[Address, Result]:
    """Return the exact results of as many of the ``legal`` moves as the solver's budget allows."""
    from .engine import Solver

    open_cells = len(list(islice(position.open_cells(()), _WORTH_SOLVING + 1)))
    if open_cells > _WORTH_SOLVING:
        return {}
    budget = _NO_BUDGET if open_cells <= _ALWAYS_SOLVED else _SOLVER_POSITIONS * effort
    solver = Solver(position, budget, stop)
    return {move: result for move in legal if (result := solver.result_of(move))}


def _timed_wins(
    position: Position, moves: Iterable[Address], effort: int, stop: "Stop"
) -> Iterator[tuple[Address, int]]:
    """Yield the ``moves`` that force a win, each with the mover's moves it takes, quickest first.

    This stops early if the ``effort`` does not reach to the slower wins.
    """
    solver, untimed = _solver_of_short_wins(position, effort, stop), list(moves)
    for length in range(1, _LONGEST_TIMED_WIN + 1):
        tried, untimed = untimed, []
        for move in tried:
            if (wins := solver.wins_in(move, length)) is None:
                return
            if wins:
                yield move, length
            else:
                untimed.append(move)


def _quickest_win(position: Position, known: Address, effort: int, stop: "Stop") -> Address:
    """Return the ``known`` winning move, or another that is found to win sooner."""
    if position.after(known).result:
        return known
    others = (move for move in position.legal_moves() if move != known)
    return next((move for move, _ in _timed_wins(position, [known, *others], effort, stop)), known)


def is_forced(position: Position, line: Sequence[Turn], effort: int, stop: "Stop") -> bool:
    """Return whether it is proved that no defence holds out longer than in a winning ``line``."""
    own_moves = sum(turn.player == position.to_move for turn in line)
    return bool(_solver_of_short_wins(position, effort, stop).wins_in(line[0].cell, own_moves))


def _solver_of_short_wins(position: Position, effort: int, stop: "Stop") -> "Solver":
    """Return a solver that can tell how long the wins of ``position`` take."""
    from .engine import Solver

    budget = max(_FEWEST_POSITIONS, _SOLVER_POSITIONS * effort)
    return Solver(position, budget, stop, _LONGEST_TIMED_WIN)
