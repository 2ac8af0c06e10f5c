"""Searching a game's lasting falls again with more effort, before any move is blamed for one."""

from collections.abc import Sequence
from contextlib import closing
from typing import TYPE_CHECKING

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
_DEEP_FACTOR, _SHALLOW_FACTOR = 3, 2


def with_a_second_look(
    start: Position, turns: Sequence[Turn], first_look: Sequence[Verdict], effort: int, seed: int
) -> list[Verdict]:
    """Return a game's verdicts, with deeper ones where the first leave the blame in doubt.

    Hindsight carries what they find from a fall's end backward. If the fall then begins sooner, or
    a move is cleared and the blame passes to an earlier one, the search goes on there.
    """
    effort *= _DEEP_FACTOR if is_deep(turns) else _SHALLOW_FACTOR

    def search(position: Position, stop: "Stop") -> Verdict:
        return next(evaluation.verdicts(position, (), effort, seed, stop))

    verdicts, searched, checked = list(first_look), set[int](), set[int]()
    while True:
        if numbers := _in_doubt(turns, verdicts) - searched:
            positions = (position for _, position in positions_after(start, turns, numbers))
            with closing(in_threads(search, positions)) as found:
                for number, verdict in zip(sorted(numbers), found, strict=True):
                    verdicts[number] = verdict
            searched |= numbers
        elif numbers := (_blamed(turns, verdicts) & searched) - checked:
            # The search's favourite only counts as better if it still is so a move later.
            before = positions_after(start, turns, numbers)
            positions = (position.after(verdicts[n].best or ()) for n, position in before)
            with closing(in_threads(search, positions)) as found:
                for number, after_best in zip(sorted(numbers), found, strict=True):
                    played, after_played = turns[number], verdicts[number + 1]
                    if loss(played.player, after_best.value, after_played.value) < SLIP:
                        verdicts[number] = verdicts[number]._replace(best=played.cell)
            checked |= numbers
        else:
            return verdicts


def _blamed(turns: Sequence[Turn], verdicts: Sequence[Verdict]) -> set[int]:
    """Return the unproved positions whose move the ``verdicts`` would mark."""
    marked = glyphs(turns, verdicts, values_with_hindsight(turns, verdicts))
    return {number for number in marked if not isinstance(verdicts[number].value, str)}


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
