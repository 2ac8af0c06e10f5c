"""The search in the editor: as an opponent, and as a reviewer. It works in threads of its own."""

import asyncio
import secrets
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from ..analysis import reviewing
from ..analysis.efforts import FIRST_DEEP_DEPTH, effort_for
from ..analysis.self_play import chosen_move
from ..analysis.values import Verdict
from ..errors import InputError, pluralize
from ..rules import Address, Position
from ..study import Study
from .draft import Draft
from .edits import Edited, move_name
from .waiting import IsUnwanted, await_unless

STRENGTHS = {"easy": 25, "medium": 600, "hard": 300_000}
"""The effort for each move, up to depth 2."""

# Alpha-beta plays well with far less. Hard takes about a second.
_DEEP_STRENGTHS = {"easy": 1, "medium": 100, "hard": 300_000}


def check_available(depth: int) -> None:
    """Raise an error if the search cannot play at this ``depth``, or is not installed."""
    effort_for("play", depth, 1)
    from ..analysis import engine  # noqa: F401


async def move_of(
    position: Position, strength: str, is_unwanted: IsUnwanted, on_first_use: Callable[[], object]
) -> Address:
    """Return the computer's move, or raise an error once the search ``is_unwanted``.

    ``on_first_use`` is called if the search has to be compiled, which takes many seconds.
    """
    from ..analysis.engine import Stop, on_compiling

    efforts = _DEEP_STRENGTHS if position.depth >= FIRST_DEEP_DEPTH else STRENGTHS
    effort, stop = efforts[strength], Stop()
    work = asyncio.to_thread(chosen_move, position, effort, secrets.randbits(32), stop)
    with on_compiling(on_first_use):
        return await await_unless(is_unwanted, work, stop.set, "search")


async def verdicts_on(study: Study, is_unwanted: IsUnwanted) -> list[Verdict]:
    """Search each position of ``study``, or raise an error once the review ``is_unwanted``."""
    stops: list[bool] = []

    def until_stopped(positions: Sequence[Any]) -> Iterator[Any]:
        for each in positions:
            if stops:
                raise InputError("the review was stopped")
            yield each

    work = asyncio.to_thread(reviewing.judged, study, progress=until_stopped)
    return await await_unless(is_unwanted, work, lambda: stops.append(True), "search")


def reviewed(draft: Draft, verdicts: Sequence[Verdict]) -> Edited:
    """Return the edit that writes the ``verdicts`` into ``draft``, and says what they found."""
    study = reviewing.annotated(draft.study, verdicts)
    (counts, deciding, _), end = reviewing.mistakes(study), study.drawn_end
    found = " and ".join(f"{pluralize(n, 'mistake')} by {side}" for side, n in counts.items() if n)
    notice = f"The review found {found or 'no mistake'}."
    notice += (
        " They are marked ? or ??, with the punishing and the better moves as side lines."
        if found
        else ""
    )
    notice += f" The game was lost at {move_name(end.back_to(deciding))}." if deciding else ""
    return Edited(Draft(study), "the review", notice=notice)
