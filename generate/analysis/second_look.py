"""Searching a game's lasting falls again with more effort, before any move is blamed for one."""

from collections.abc import Sequence
from contextlib import closing
from typing import TYPE_CHECKING

from ..notes.annotation import Value
from ..rules import Position, Turn
from ..study.falls import LEAD_IN
from . import evaluation
from .best_lines import positions_after
from .hindsight import SLIP, falls_to_explain, glyphs, is_deep, loss, values_with_hindsight
from .threads import in_threads
from .values import Verdict

if TYPE_CHECKING:
    from .engine import Stop

# How many times the first effort a second look gets. A shallow game's first is large already.
_DEEP_FACTOR, _SHALLOW_FACTOR = 4, 2


def with_a_second_look(
    start: Position, turns: Sequence[Turn], first_look: Sequence[Verdict], effort: int, seed: int
) -> list[Verdict]:
    """Return a game's verdicts, with deeper ones where the first leave the blame in doubt.

    Each fall is judged from its end backward, and further back if it turns out to begin sooner.
    """
    effort *= _DEEP_FACTOR if is_deep(turns) else _SHALLOW_FACTOR

    def search(position: Position, stop: "Stop") -> Verdict:
        return next(evaluation.verdicts(position, (), effort, seed, stop))

    def look_again(task: tuple[int, Position], stop: "Stop") -> tuple[Verdict, Value | None]:
        """Return a position's verdict, and the value after its best move if that needs checking."""
        number, position = task
        verdict = search(position, stop)
        is_played = number == len(turns) or verdict.best == turns[number].cell
        if is_played or not verdict.best or isinstance(verdict.value, str):
            return verdict, None
        return verdict, search(position.after(verdict.best), stop).value

    verdicts, searched = list(first_look), set[int]()
    while numbers := _in_doubt(turns, verdicts) - searched:
        with closing(in_threads(look_again, positions_after(start, turns, numbers))) as answers:
            found = dict(zip(sorted(numbers), answers, strict=True))
        for number, (verdict, after_best) in reversed(found.items()):
            verdicts[number] = verdict
            if after_best is not None:
                # The search's favourite only counts as better if it still is so a move later.
                played, after_played = turns[number], verdicts[number + 1].value
                if loss(played.player, after_best, after_played) < SLIP:
                    verdicts[number] = verdict._replace(best=played.cell)
        searched |= numbers
    return verdicts


def _in_doubt(turns: Sequence[Turn], verdicts: Sequence[Verdict]) -> set[int]:
    """Return the unproved positions in and just before each fall that no mistake explains.

    A deep game's estimates are rough, so there it also returns those around each marked move.
    """
    values = values_with_hindsight(turns, verdicts)
    falls = falls_to_explain(turns, verdicts, values)
    numbers = [n for _, top, foot in falls for n in range(max(0, top - LEAD_IN), foot + 1)]
    if is_deep(turns):
        numbers += (index + after for index in glyphs(turns, verdicts, values) for after in (0, 1))
    return {number for number in numbers if not isinstance(verdicts[number].value, str)}
