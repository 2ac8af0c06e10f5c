"""Sharing long work among worker processes, which never outlive this one."""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from typing import Any, TypeVar

TaskT = TypeVar("TaskT")
ResultT = TypeVar("ResultT")

_QUEUED = 2  # tasks for each worker, so that it has the next one while this process is busy
_FEEDER_WAIT = 1  # seconds; a feeder that takes longer is stuck, or belongs to the caller's queue

_work: Callable[[Any], Any]
"""In a worker process, the function that is applied to each task."""


def cores() -> int:
    """Return how many processes can work at once: 1 in a daemon, which may not start any."""
    if multiprocessing.current_process().daemon:
        return 1
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def in_parallel(
    work: Callable[[TaskT], ResultT], tasks: Sequence[TaskT], processes: int
) -> Generator[ResultT, None, None]:
    """Yield ``work(task)`` for each of the ``tasks``, in order, using several processes.

    This process counts as one of the ``processes`` and takes tasks too, so no time is lost while
    the others start. ``work`` must be picklable, and is sent to each worker once.
    """
    if processes <= 1:
        yield from map(work, tasks)
        return
    with _workers(work, processes - 1) as submit:
        waiting = deque(tasks)
        started: deque[Future[ResultT]] = deque()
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
    work: Callable[[TaskT], ResultT], count: int
) -> Iterator[Callable[[TaskT], Future[ResultT]]]:
    """Start ``count`` workers for the length of a ``with`` block, and give it a submit function.

    Each worker exits when a pipe from this process closes, which happens at the end of the block or
    when this process is killed.
    """
    import loky  # Unlike multiprocessing, it is safe beside threads and runs no script again.

    # Starting the resource tracker unblocks signals, so it must not wait for the first worker.
    if sys.platform != "win32":
        resource_tracker.ensure_running()
    earlier_threads = set(threading.enumerate())
    watched, lifeline = multiprocessing.Pipe(duplex=False)
    arguments = pickle.dumps(work), watched
    pool = loky.ProcessPoolExecutor(count, initializer=_start_worker, initargs=arguments)

    def submit(task: TaskT) -> Future[ResultT]:
        with _signals_held_back():
            future: Future[ResultT] = pool.submit(_run_task, task)
        return future

    try:
        yield submit
    except BrokenExecutor:
        raise MemoryError("a worker was killed, most likely for want of memory") from None
    finally:
        lifeline.close()
        pool.shutdown()
        watched.close()
        _join_feeders(set(threading.enumerate()) - earlier_threads)


def _join_feeders(threads: Iterable[threading.Thread]) -> None:
    """Wait for those of the ``threads`` that fed tasks to a pool, since loky's shutdown does not.

    A feeder frees its queue's semaphores as it ends. If Python exits in the middle of that, loky
    warns the user of a leak.
    """
    for thread in threads:
        if thread.name == "QueueFeederThread" and thread.is_alive():
            thread.join(_FEEDER_WAIT)


@contextmanager
def _signals_held_back() -> Iterator[None]:
    """Block SIGINT, SIGTERM and SIGHUP for the length of a ``with`` block.

    A worker that is started in the block inherits the mask, so only its parent handles them.
    """
    if sys.platform == "win32":
        yield
        return
    stops = {signal.SIGINT, signal.SIGTERM, signal.SIGHUP}
    before = signal.pthread_sigmask(signal.SIG_BLOCK, stops)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(work: bytes, watched: Connection) -> None:
    """Make this worker apply the pickled function ``work``, and exit once ``watched`` closes."""

    def exit_with_the_parent() -> None:
        with suppress(EOFError, OSError):
            watched.recv()
        os._exit(0)

    global _work
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_the_parent, daemon=True).start()
    _work = pickle.loads(work)


def _run_task(task: object) -> Any:
    return _work(task)
