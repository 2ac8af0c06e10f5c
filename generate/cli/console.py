"""What a command says on standard error: progress, warnings and failures."""

import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import click

from ..errors import InputError, InputWarning

_BAD_INPUT, _OTHER_FAILURE = 2, 1  # exit codes


def is_watched() -> bool:
    """Return whether standard error is a terminal, where somebody reads what we say."""
    return bool(sys.stderr and sys.stderr.isatty())


def progress_bar(items: Sequence[Any], label: str = "Drawing") -> Iterator[Any]:
    """Yield the ``items``, showing a bar on standard error if that is a terminal."""
    hidden = len(items) < 2 or not is_watched()
    with click.progressbar(items, label=label, file=sys.stderr, hidden=hidden) as bar:
        yield from bar


@contextmanager
def warnings_as_lines(program: str = "generate") -> Iterator[None]:
    """Print each of our warnings as one line, whatever Python has been told to do with warnings."""

    def show(message: object, *_details: object) -> None:
        click.echo(f"{program}: warning: {message}", err=True)

    with warnings.catch_warnings(action="always", category=InputWarning):
        warnings.showwarning = show  # type: ignore[assignment]
        yield


def exit_with(failures: Sequence[Exception], program: str = "generate") -> None:
    """Print each of the ``failures``, and exit with the code of the worst. With none, return."""
    for failure in failures:
        click.echo(f"{program}: {_message(failure)}", err=True)
    if failures:
        is_bad_input = any(isinstance(failure, InputError) for failure in failures)
        sys.exit(_BAD_INPUT if is_bad_input else _OTHER_FAILURE)


def _message(failure: Exception) -> str:
    if isinstance(failure, OSError):
        cause = failure.strerror or str(failure)
        return f"{failure.filename}: {cause}" if failure.filename else cause
    return failure.command_message if isinstance(failure, InputError) else str(failure)
