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


def check_writable(path: Pathname) -> None:
    """Raise now the error that `write` is sure to raise, before time is spent on drawing."""
    with _blame(os.fspath(path)):
        if not _is_stdout(path) and not _is_stream(Path(path)):
            _check_replaceable(Path(os.path.realpath(path)))


def write(path: Pathname, data: bytes) -> None:
    """Replace a file in one step, keeping its mode and any link to it. Devices are written to."""
    with _blame("standard output" if path == "-" else os.fspath(path)):
        if _is_stdout(path):
            _write_stdout(data)
        elif _is_stream(Path(path)):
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


def _is_stdout(path: Pathname) -> bool:
    return path == "-" or Path(path) in (Path("/dev/stdout"), Path("/dev/fd/1"))


def _is_stream(path: Path) -> bool:
    """Whether it is a device, a pipe, or an open descriptor such as /dev/stderr or /dev/fd/3."""
    descriptors = path.parent in (Path("/dev"), Path("/dev/fd"), Path("/proc/self/fd"))
    return path.exists() and not path.is_dir() and (descriptors or not path.is_file())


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


def _check_replaceable(target: Path) -> None:
    if target.is_symlink():  # it was resolved, so this is a loop
        raise OSError(errno.ELOOP, os.strerror(errno.ELOOP))
    if target.is_dir():
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
    if not target.parent.is_dir():
        raise OSError(errno.ENOENT, "no such folder; create it first")
    if not all(os.access(each, os.W_OK) for each in (target, target.parent) if each.exists()):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))


def _replace(target: Path, data: bytes) -> None:
    _check_replaceable(target)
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
