"""What a line's verdicts say when taken together: each position's value, and each move's cost."""

from collections.abc import Iterator, Sequence
from heapq import nlargest

from ..notes.annotation import Value, score_for
from ..rules import Player, Turn
from ..study.falls import unexplained_falls
from ..study.mistakes import LEAST_COSTS
from .efforts import FIRST_DEEP_DEPTH
from .values import Verdict

SLIP, MISTAKE, BLUNDER = LEAST_COSTS["?!"], LEAST_COSTS["?"], LEAST_COSTS["??"]

_STILL_WINNING = 0.7
_COSTLIEST = 3
_BEGINS_A_FALL = 0.04  # the least that a move must cost, for a lasting fall to be put down to it
_DRIFT = 0.1  # the most that the value may change by a move that is no mistake


def values_with_hindsight(turns: Sequence[Turn], verdicts: Sequence[Verdict]) -> list[Value]:
    """Return each position's value, corrected by what the next one turned out to be worth.

    So the value falls by `MISTAKE` only at a move that is one, and hardly ever rises by one's own.
    """
    values = [rounded(verdict.value) for verdict in verdicts]
    for number, turn in enumerate(turns):  # A proof holds on through a move that cannot change it.
        own = values[number]
        if isinstance(own, str) and (turn.cell == verdicts[number].best or own == turn.opponent):
            values[number + 1] = own
    for number, turn in reversed(list(enumerate(turns))):
        own, later = values[number], values[number + 1]
        before, after = score_for(turn.player, own), score_for(turn.player, later)
        if later == turn.player:
            values[number] = later
        elif not (isinstance(own, str) and isinstance(later, str)):
            may_still_win = own == turn.player and after >= _STILL_WINNING
            is_faultless = turn.cell == verdicts[number].best or may_still_win
            score = max(before, after - _DRIFT)
            score = min(score, after + _DRIFT) if is_faultless else score
            if score != before:
                values[number] = round(score if turn.player == "X" else 1 - score, 2)
    return values


def glyphs(
    turns: Sequence[Turn], verdicts: Sequence[Verdict], values: Sequence[Value]
) -> dict[int, str]:
    """Return the glyph for each move that deserves one, by its index in ``turns``.

    A deep game may be lost by hundreds of small slips, so its costliest moves get ?! at least. So
    does the move that began a lasting fall, if a better one was found.
    """
    losses = _losses(turns, verdicts, values)
    doubtful = nlargest(
        _COSTLIEST if is_deep(turns) else 0, range(len(losses)), key=losses.__getitem__
    )
    for player, top, foot in falls_to_explain(turns, verdicts, values):
        own = (index for index in range(top, foot) if turns[index].player == player)
        doubtful += [index for index in own if losses[index] >= _BEGINS_A_FALL][:1]
    return {
        index: "??" if lost >= BLUNDER else "?" if lost >= MISTAKE else "?!"
        for index, lost in enumerate(losses)
        if lost >= MISTAKE or (lost >= SLIP and index in doubtful)
    }


def falls_to_explain(
    turns: Sequence[Turn], verdicts: Sequence[Verdict], values: Sequence[Value]
) -> Iterator[tuple[Player, int, int]]:
    """Yield the `unexplained_falls` of a game whose mistakes have yet to be marked."""
    losses = zip(turns, _losses(turns, verdicts, values), strict=True)
    return unexplained_falls(
        values, {turn.number: turn.player for turn, lost in losses if lost >= MISTAKE}
    )


def _losses(
    turns: Sequence[Turn], verdicts: Sequence[Verdict], values: Sequence[Value]
) -> list[float]:
    """Return what each move cost. The best that was found is not to blame, whatever followed."""
    return [
        0 if verdict.best in (turn.cell, None) else loss(turn.player, before, after)
        for turn, verdict, before, after in zip(turns, verdicts, values, values[1:], strict=False)
    ]


def is_deep(turns: Sequence[Turn]) -> bool:
    """Return whether these are the moves of a game whose estimates are rough, and change slowly."""
    return bool(turns) and len(turns[0].cell) >= FIRST_DEEP_DEPTH


def loss(player: Player, before: Value, after: Value) -> float:
    """Return the expected score that ``player`` lost between two values."""
    return round(score_for(player, before) - score_for(player, after), 2)


def rounded(value: Value) -> Value:
    """Return a value as a review writes it."""
    return value if isinstance(value, str) else round(value, 2)
