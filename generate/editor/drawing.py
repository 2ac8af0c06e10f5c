"""Figures, drawn by the command itself. That keeps the server quick, and can be stopped at once."""

import sys
from collections.abc import Sequence
from subprocess import PIPE, Popen

from starlette.concurrency import run_in_threadpool

from ..errors import InputError
from .waiting import IsUnwanted, unless


async def drawn(text: str, arguments: Sequence[str], is_unwanted: IsUnwanted) -> bytes:
    command = (sys.executable, "-P", "-m", "generate", "-", *arguments)
    # asyncio's own subprocesses print a warning if one is killed just as it ends.
    process = Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE)
    work = run_in_threadpool(process.communicate, text.encode())
    content, complaints = await unless(is_unwanted, work, process.kill, "drawing")
    if process.returncode:
        *_, last = complaints.decode(errors="replace").split("generate: ")
        raise InputError(last.strip() or "the drawing was stopped")
    return content
