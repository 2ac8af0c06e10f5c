"""Long work shared among processes, which never outlive this one."""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from typing import Any, TypeVar, cast

Task = TypeVar("Task")
Result = TypeVar("Result")

_QUEUED = 2  # tasks for each worker, so that it has the next one while this process is busy

_work: Callable[[Any], Any]
"""In a worker, what it does with each task."""


def cores() -> int:
    """How many processes can work at once. A daemon may start none, so it works alone."""
    if multiprocessing.current_process().daemon:
        return 1
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def in_parallel(
    work: Callable[[Task], Result], tasks: Sequence[Task], processes: int
) -> Generator[Result, None, None]:
    """The result of each task, in order. ``work`` is pickled once for each worker.

    This process is one of the ``processes``, so no time is lost while the others start.
    """
    if processes <= 1:
        yield from map(work, tasks)
        return
    with _workers(work, processes - 1) as submit:
        waiting = deque(tasks)
        started: deque[Future[Result]] = deque()
        while waiting or started:
            are_busy = sum(not each.done() for each in started) >= _QUEUED * (processes - 1)
            if started and (started[0].done() or not waiting):
                yield started.popleft().result()
            elif are_busy or len(waiting) == 1:
                started.append(Future())
                started[-1].set_result(work(waiting.popleft()))
            else:
                started.append(submit(waiting.popleft()))


@contextmanager
def _workers(
    work: Callable[[Task], Result], count: int
) -> Iterator[Callable[[Task], Future[Result]]]:
    """Each worker watches a pipe, which closes at the end of the block or when we are killed."""
    watched, lifeline = multiprocessing.Pipe(duplex=False)
    pool = _pool(count, pickle.dumps(work), watched, lifeline)

    def submit(task: Task) -> Future[Result]:
        with _signals_held_back():
            return pool.submit(_do, task)

    try:
        yield submit
    except BrokenExecutor:
        raise MemoryError("a worker was killed, most likely for want of memory") from None
    finally:
        lifeline.close()
        pool.shutdown()
        watched.close()


def _pool(count: int, work: bytes, watched: Connection, lifeline: Connection) -> Executor:
    """Forking is quickest. Elsewhere loky starts workers without running the caller's script."""
    if _can_fork():
        fork = multiprocessing.get_context("fork")
        return ProcessPoolExecutor(count, fork, _start_worker, (work, watched, lifeline))
    import loky

    if sys.platform != "win32":  # Left to start with the first worker, this would unblock signals.
        resource_tracker.ensure_running()
    pool = loky.ProcessPoolExecutor(count, initializer=_start_worker, initargs=(work, watched))
    return cast(Executor, pool)


def _can_fork() -> bool:
    return sys.platform == "linux" and threading.active_count() == 1


@contextmanager
def _signals_held_back() -> Iterator[None]:
    """A worker that is started meanwhile never gets them, so its parent alone answers them."""
    if sys.platform == "win32":
        yield
        return
    stops = {signal.SIGINT, signal.SIGTERM, signal.SIGHUP}
    before = signal.pthread_sigmask(signal.SIG_BLOCK, stops)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(work: bytes, watched: Connection, inherited: Connection | None = None) -> None:
    def exit_with_the_parent() -> None:
        with suppress(EOFError, OSError):
            watched.recv()
        os._exit(0)

    global _work
    if inherited:  # The pipe only closes once no process has this end.
        inherited.close()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_the_parent, daemon=True).start()
    _work = pickle.loads(work)


def _do(task: object) -> Any:
    return _work(task)
