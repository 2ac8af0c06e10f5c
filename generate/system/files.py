"""Reading inputs, and telling one file from another. ``-`` is the standard stream."""

import errno
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from .. import limits

Pathname = str | os.PathLike[str]
Identity = tuple[int, int]
"""A regular file's device and inode, which all its names share."""


def display_name(path: Pathname) -> str:
    return "standard input" if path == "-" else os.fspath(path)


def read(path: Pathname) -> tuple[bytes, Identity | None]:
    """A file's bytes, as far as one past the limit, and which file it was."""
    with reported_as(display_name(path)):
        if path == "-" and sys.stdin is None:
            raise OSError(errno.EBADF, "it is closed")
        if path == "-":
            return sys.stdin.buffer.read(limits.INPUT_BYTES + 1), identity(0)
        with Path(path).open("rb") as file:
            return file.read(limits.INPUT_BYTES + 1), identity(file.fileno())


def identity(file: Pathname | int) -> Identity | None:
    with suppress(OSError):
        status = os.stat(file)  # noqa: PTH116 - it also takes a descriptor
        if stat.S_ISREG(status.st_mode):
            return status.st_dev, status.st_ino
    return None


@contextmanager
def reported_as(name: str) -> Iterator[None]:
    """Make a failure name the file that the user gave, not a temporary one or none."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), name) from None
