"""Reading inputs, and writing outputs without ever leaving half of one. ``-`` is the stream."""

import errno
import os
import stat
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from . import limits
from .errors import InputError

Pathname = str | os.PathLike[str]
Identity = tuple[int, int]
"""A regular file's device and inode, which all its names share."""


def display_name(path: Pathname) -> str:
    return "standard input" if path == "-" else os.fspath(path)


def read(path: Pathname) -> tuple[bytes, Identity | None]:
    """A file's bytes, as far as one past the limit, and which file it was."""
    with _blame(display_name(path)):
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


def check_not_input(path: Pathname, format: str, inputs: Mapping[Identity, str]) -> None:
    """Refuse to turn one of the ``inputs`` into another format."""
    target = identity(path)
    if target and inputs.get(target, format) != format:
        raise InputError(
            f"{display_name(path)} is an input, and writing {format} would destroy it;"
            " choose another name"
        )


def write(path: Pathname, data: bytes) -> None:
    """Replace a file in one step, keeping its mode and any link to it. Devices are written to."""
    with _blame("standard output" if path == "-" else os.fspath(path)):
        if path == "-" or Path(path) in (Path("/dev/stdout"), Path("/dev/fd/1")):
            _write_stdout(data)
        elif Path(path).exists() and not _is_replaceable(Path(path)):
            with Path(path).open("ab") as device:
                device.write(data)
        else:
            _replace(Path(os.path.realpath(path)), data)


def is_terminal(path: Pathname) -> bool:
    if path == "-":
        return sys.stdout is not None and sys.stdout.isatty()
    with suppress(OSError):
        if Path(path).is_char_device():
            with Path(path).open("ab") as device:
                return device.isatty()
    return False


def _is_replaceable(path: Path) -> bool:
    """False for a device or pipe, and for an open descriptor, such as /dev/stderr or /dev/fd/3."""
    descriptors = path.parent in (Path("/dev"), Path("/dev/fd"), Path("/proc/self/fd"))
    return path.is_file() and not descriptors


def _write_stdout(data: bytes) -> None:
    if sys.stdout is None:
        raise OSError(errno.EBADF, "it is closed")
    try:
        remaining = memoryview(data)
        while remaining:  # an unbuffered stream may take only a part
            remaining = remaining[sys.stdout.buffer.write(remaining) :]
        sys.stdout.buffer.flush()
    except OSError:
        # Python flushes again on its way out, and would report the same failure a second time.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise


def _replace(target: Path, data: bytes) -> None:
    if target.is_symlink():  # it was resolved, so this is a loop
        raise OSError(errno.ELOOP, os.strerror(errno.ELOOP))
    if target.exists() and not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    if not target.parent.exists():
        raise OSError(errno.ENOENT, "no such folder; create it first")
    partial = target.with_name(f".generate-{os.urandom(6).hex()}.tmp")
    try:
        with partial.open("xb") as file:
            file.write(data)
        with suppress(FileNotFoundError):
            partial.chmod(stat.S_IMODE(target.stat().st_mode))
        partial.replace(target)
    finally:
        with suppress(OSError):
            partial.unlink()


@contextmanager
def _blame(name: str) -> Iterator[None]:
    """Make a failure name the file that the user gave, not a temporary one or none."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), name) from None
