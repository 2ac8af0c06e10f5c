"""Running commands for their time and memory, and the rows that report the results."""

import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple, TypeVar

GENERATE = str(Path(sys.executable).with_name("generate"))
ANALYZE = str(Path(sys.executable).with_name("generate-analyze"))
ONE_MOVE = [GENERATE, "1,0", "2,1", "0,2"]

# A child inherits its parent's peak memory, so a bare interpreter does the starting.
_LAUNCHER = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(time.perf_counter() - start, usage.ru_maxrss, file=sys.stderr)
sys.exit(os.waitstatus_to_exitcode(status))
"""
_BAD_INPUT = 2
_RSS_UNIT = 1 if sys.platform == "darwin" else 1024
_BASE_RUNS = 2  # of the one-move command, before and after each run of a slow one

ResultT = TypeVar("ResultT")


class Measurement(NamedTuple):
    """A row of the results: a value, with the most or the least that it may be."""

    what: str
    value: float
    unit: str
    most: float | None = None
    detail: str = ""
    least: float | None = None

    @property
    def missed(self) -> bool:
        is_too_large = self.most is not None and self.value > self.most
        return is_too_large or (self.least is not None and self.value < self.least)

    def __str__(self) -> str:
        digits = 2 if self.unit in ("x", "s") else 0
        target = "" if self.most is None else f"at most {self.most:,} {self.unit}"
        target += "" if self.least is None else f"at least {self.least:,} {self.unit}"
        value = f"{self.value:,.{digits}f} {self.unit}{' MISSED' if self.missed else ''}"
        return f"| {self.what} | {value} | {target} | {self.detail} |"


class Run(NamedTuple):
    """What a command took in each of its runs, its peak memory, and the size of its output."""

    times: list[float]
    megabytes: float
    bytes: int

    @property
    def seconds(self) -> float:
        return median(self.times)


def run(command: Sequence[str], *, may_refuse: bool = False) -> Run:
    """Run a command once. It must succeed, or if it ``may_refuse``, call its input bad."""
    launch = [sys.executable, "-S", "-c", _LAUNCHER, *command]
    done = subprocess.run(launch, capture_output=True)
    if not (may_refuse and done.returncode == _BAD_INPUT):
        done.check_returncode()
    seconds, peak = done.stderr.split()[-2:]
    return Run([float(seconds)], int(peak) * _RSS_UNIT / 1e6, len(done.stdout))


def in_turn(*jobs: Callable[[], ResultT], rounds: int) -> list[list[ResultT]]:
    """Return each job's results from so many ``rounds``, in which they all run once.

    Every other round goes backwards, so that no job gains by its place.
    """
    results: list[list[ResultT]] = [[] for _ in jobs]
    order = list(zip(jobs, results, strict=True))
    for _ in range(rounds):
        for job, own in order:
            own.append(job())
        order.reverse()
    return results


def compare(*commands: Sequence[str], rounds: int = 7) -> list[Run]:
    """Run the ``commands`` in turn, so that noise affects them alike."""
    return list(map(_together, in_turn(*(partial(run, each) for each in commands), rounds=rounds)))


def beside_one_move(
    command: Sequence[str], *, rounds: int, may_refuse: bool = False
) -> tuple[Run, list[float]]:
    """Run a slow ``command``, and also return the time of `ONE_MOVE` around each of its runs."""

    def base_times() -> list[float]:
        return [run(ONE_MOVE).seconds for _ in range(_BASE_RUNS)]

    runs, bases, before = [], [], base_times()
    for _ in range(rounds):
        runs.append(run(command, may_refuse=may_refuse))
        after = base_times()
        bases.append(median(before + after))
        before = after
    return _together(runs), bases


def _together(runs: Sequence[Run]) -> Run:
    return Run([r.seconds for r in runs], median(r.megabytes for r in runs), runs[0].bytes)


def seconds_of(work: Callable[[], object]) -> float:
    """Return how long it takes to call ``work`` in this process."""
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def ratio(what: str, seconds: float, base: float, most: float | None) -> Measurement:
    """Return the row for one time as a multiple of another."""
    detail = f"{seconds * 1e3:,.1f} ms / {base * 1e3:,.1f} ms"
    return Measurement(what, seconds / base, "x", most, detail)


def median_ratio(
    what: str, times: Sequence[float], bases: Sequence[float], most: float | None
) -> Measurement:
    """Return the row for the median of each round's own ratio.

    A shared machine's speed drifts, but hardly within a round, and the median ignores a stall.
    """
    value = median(each / base for each, base in zip(times, bases, strict=True))
    return ratio(what, median(times), median(bases), most)._replace(value=value)


def move(depth: int) -> list[str]:
    """The spots of one move, which visit every place of a board."""
    return [f"{(i + 1) % 3},{(i + i // 3) % 3}" for i in range(depth)]
