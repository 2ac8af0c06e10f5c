"""Figures, drawn by the command itself. That keeps the server quick, and can be stopped at once."""

import asyncio
import sys
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from subprocess import PIPE

from ..errors import InputError

_LOOKS_EVERY = 0.1  # seconds


async def drawn(
    text: str, arguments: Sequence[str], is_unwanted: Callable[[], Awaitable[bool]]
) -> bytes:
    command = (sys.executable, "-P", "-m", "generate", "-", *arguments)
    process = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, stderr=PIPE)
    work = asyncio.ensure_future(process.communicate(text.encode()))
    while not work.done():
        await asyncio.wait([work], timeout=_LOOKS_EVERY)
        if not work.done() and await is_unwanted():
            with suppress(ProcessLookupError):
                process.kill()
            await work
            raise InputError("the drawing was stopped")
    content, complaints = work.result()
    if process.returncode:
        *_, last = complaints.decode(errors="replace").split("generate: ")
        raise InputError(last.strip() or "the drawing was stopped")
    return content
