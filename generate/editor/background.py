"""Drawing and reviewing, which run beside the server and stop when nobody waits for them."""

import asyncio
import sys
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from subprocess import PIPE, Popen
from threading import Event
from typing import TypeVar

from ..analysis import reviewing
from ..analysis.values import Verdict
from ..errors import InputError
from ..study import Study

IsUnwanted = Callable[[], Awaitable[bool]]

_POLL_INTERVAL = 0.05  # seconds
_Item = TypeVar("_Item")


async def run_generate(text: str, arguments: Sequence[str], is_unwanted: IsUnwanted) -> bytes:
    """Run ``generate`` with ``arguments`` on the game file ``text``, and return its output.

    Raise `InputError` if the command fails, or if it is killed because ``is_unwanted()`` is true.
    """
    command = (sys.executable, "-P", "-m", "generate", "-", *arguments)
    # asyncio's own subprocesses print a warning if one is killed just as it ends.
    process = Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE)
    work = asyncio.to_thread(process.communicate, text.encode())
    content, complaints = await _await_unless(is_unwanted, work, process.kill, "drawing")
    if process.returncode:
        *_, last = complaints.decode(errors="replace").split("generate: ")
        raise InputError(last.strip() or "the drawing was stopped")
    return content


async def verdicts_on(study: Study, is_unwanted: IsUnwanted) -> list[Verdict]:
    """Search each position of ``study``, or raise an error once the review ``is_unwanted``."""
    stop = Event()

    def until_stopped(positions: Iterable[_Item]) -> Iterator[_Item]:
        for each in positions:
            if stop.is_set():
                raise InputError("the review was stopped")
            yield each

    work = asyncio.to_thread(reviewing.judged, study, progress=until_stopped)
    return await _await_unless(is_unwanted, work, stop.set, "review")


async def _await_unless(
    is_unwanted: IsUnwanted, work: Awaitable[_Item], stop: Callable[[], None], name: str
) -> _Item:
    """Await ``work`` and return its result, polling ``is_unwanted`` meanwhile.

    If that returns true, call ``stop``, wait for the work to end, and raise an `InputError` that
    calls the work by ``name``.
    """
    task = asyncio.ensure_future(work)
    while not task.done():
        await asyncio.wait([task], timeout=_POLL_INTERVAL)
        if await is_unwanted():
            stop()
            await asyncio.wait([task])
            task.exception()
            raise InputError(f"the {name} was stopped")
    return task.result()
