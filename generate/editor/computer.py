"""The search in the editor: as an opponent, and as a reviewer. It works in threads of its own."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Iterator, Sequence
from typing import Any

from ..analysis import review
from ..analysis.efforts import effort_for
from ..analysis.self_play import chosen_move
from ..errors import InputError
from ..rules import Address, Position
from ..study import Study

IsUnwanted = Callable[[], Awaitable[bool]]

STRENGTHS = {"easy": 25, "medium": 600, "hard": 300_000}
"""Simulations a move."""

_MOST_EFFORT = {3: 100_000, 4: 10_000}  # by depth, so that a move takes about a second at most
_LOOKS_EVERY = 0.05  # seconds


def check_available(depth: int) -> None:
    """Refuse a game that is too deep, or say what to install."""
    effort_for("play", depth, 1)
    from ..analysis import engine  # noqa: F401


async def move_of(position: Position, strength: str, is_unwanted: IsUnwanted) -> Address:
    from ..analysis.engine import Stop

    effort, stop = min(STRENGTHS[strength], _MOST_EFFORT.get(position.depth, 10**9)), Stop()
    work = asyncio.to_thread(chosen_move, position, effort, secrets.randbits(32), stop)
    move: Address = await _unless(is_unwanted, work, stop.set)
    return move


async def reviewed(study: Study, is_unwanted: IsUnwanted) -> Study:
    stops: list[bool] = []

    def until_stopped(positions: Sequence[Any]) -> Iterator[Any]:
        for each in positions:
            if stops:
                raise InputError("the review was stopped")
            yield each

    work = asyncio.to_thread(review, study, progress=until_stopped)
    result: Study = await _unless(is_unwanted, work, lambda: stops.append(True))
    return result


async def _unless(is_unwanted: IsUnwanted, work: Awaitable[Any], stop: Callable[[], None]) -> Any:
    task = asyncio.ensure_future(work)
    while not task.done():
        await asyncio.wait([task], timeout=_LOOKS_EVERY)
        if await is_unwanted():
            stop()
            await asyncio.wait([task])
            task.exception()
            raise InputError("the search was stopped")
    return task.result()
