"""The command as a process of its own: a quick start, and a tidy end however it comes.

This module imports next to nothing, so that a Ctrl-C during the other imports is already ours.
"""

import atexit
import gc
import os
import signal
import sys
from collections.abc import Callable
from typing import NoReturn

_OBJECTS_BETWEEN_COLLECTIONS = 100_000  # Python 3.11's 700 costs a long replay 30% of its time.
_SIGNAL_EXIT_CODES_FROM = 128  # a shell reports death by signal N as 128 + N


class _Stopped(BaseException):
    """Raised when a signal asks us to stop, so that temporary files are removed on the way out."""

    def __init__(self, signal_number: int) -> None:
        self.signal_number = signal_number


def start() -> None:
    """Run ``generate``."""
    # Exit handlers run in reverse, so this one comes after those of every library that we use.
    atexit.register(_exit_at_once)
    try:
        _until_stopped(
            _run_command, "generate", "lower --size, pick fewer --moves, or write an svg"
        )
    except BaseException as ending:
        if not isinstance(ending, SystemExit) or ending.code:
            atexit.unregister(_exit_at_once)
        raise


def _exit_at_once() -> NoReturn:
    """End a successful run without taking Python apart, which is 3% of a small figure's time."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        stream.flush()
    os._exit(0)


def start_analysis() -> None:
    """Run ``generate-analyze``."""
    _until_stopped(_run_analysis, "generate-analyze", "lower --effort")


def _until_stopped(run: Callable[[], None], program: str, to_save_memory: str) -> None:
    """Call ``run``, and turn a signal or a lack of memory into one line and an exit code."""
    try:
        _stop_on("SIGINT", "SIGTERM", "SIGHUP")
        run()
    except _Stopped as stop:
        _fail(f"{program}: interrupted", _SIGNAL_EXIT_CODES_FROM + stop.signal_number)
    except MemoryError:
        _fail(f"{program}: out of memory; {to_save_memory}", 1)


def _run_command() -> None:
    # Imports and long games make a great many objects, which the collector would search in vain.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # Importing svgwrite compiles deeply nested patterns. From further down the call stack, that
    # straddles two of Python's blocks of frames, and one is mapped and freed thousands of times.
    import svgwrite  # noqa: F401

    from .cli import main

    # What is frozen is not searched again, while the command runs or on its way out.
    gc.freeze()
    try:
        main(prog_name="generate", windows_expand_args=False)
    finally:
        gc.freeze()


def _run_analysis() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    from .cli.analyze import main

    try:
        main(prog_name="generate-analyze", windows_expand_args=False)
    finally:
        gc.freeze()


def _stop_on(*signal_names: str) -> None:
    def stop(signal_number: int, _frame: object) -> NoReturn:
        raise _Stopped(signal_number)

    for name in signal_names:
        # Windows has no SIGHUP, and a signal that we were told to ignore, as by nohup, stays so.
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, stop)


def _fail(message: str, exit_code: int) -> NoReturn:
    if sys.stderr:
        print(message, file=sys.stderr)
    sys.exit(exit_code)


if __name__ == "__main__":
    start()
