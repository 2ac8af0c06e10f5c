"""Long work shared among the machine's cores, with its results in order."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from typing import TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def in_parallel(
    work: Callable[[Task], Result], tasks: Sequence[Task], workers: int
) -> Generator[Result, None, None]:
    """The result of each task. No worker gets far ahead, and closing this stops them all."""
    if workers <= 1:
        yield from map(work, tasks)
    elif _can_fork():
        yield from _in_processes(work, tasks, workers)
    else:
        with ThreadPoolExecutor(workers) as threads:
            for start in range(0, len(tasks), workers):
                yield from threads.map(work, tasks[start : start + workers])


def _can_fork() -> bool:
    """Any other way to start a process would run the caller's own script again."""
    is_alone = threading.active_count() == 1 and not multiprocessing.current_process().daemon
    return sys.platform == "linux" and is_alone


def _in_processes(
    work: Callable[[Task], Result], tasks: Sequence[Task], workers: int
) -> Generator[Result, None, None]:
    """A pool would wait for ever on a worker that the system has killed, and outlive its parent."""
    context = multiprocessing.get_context("fork")
    processes = []
    inboxes: list[Connection] = []
    try:
        for number in range(workers):
            inbox, outbox = context.Pipe(duplex=False)
            inboxes.append(inbox)
            arguments = work, tasks[number::workers], outbox, inboxes
            process = context.Process(target=_serve, args=arguments, daemon=True)
            with _signals_held_back():
                process.start()
                processes.append(process)
            outbox.close()
        for index in range(len(tasks)):
            try:
                result = inboxes[index % workers].recv()
            except EOFError:
                raise MemoryError("a worker was killed, most likely for want of memory") from None
            if isinstance(result, Exception):
                raise result
            yield result
    finally:
        for process in processes:
            process.kill()
            process.join()
        for inbox in inboxes:
            inbox.close()


@contextmanager
def _signals_held_back() -> Iterator[None]:
    """A worker that is forked meanwhile never gets them, so the parent alone answers them."""
    before = signal.pthread_sigmask(
        signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM, signal.SIGHUP}
    )
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(
    work: Callable[[Task], object],
    tasks: Sequence[Task],
    outbox: Connection,
    inboxes: Sequence[Connection],
) -> None:
    # With the parent's ends of the pipes closed here, its death ends this too.
    for inbox in inboxes:
        inbox.close()
    with suppress(BrokenPipeError):
        try:
            for task in tasks:
                outbox.send(work(task))
        except Exception as error:
            outbox.send(error)
