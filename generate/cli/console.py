"""What a command says on standard error: progress, warnings and failures."""

import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import click

from ..errors import InputError, InputWarning

_BAD_INPUT, _FAILED_IO = 2, 1


def progress_bar(items: Sequence[Any], label: str = "Drawing") -> Iterator[Any]:
    hidden = len(items) < 2 or not (sys.stderr and sys.stderr.isatty())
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


def report(failure: Exception, program: str = "generate") -> int:
    """Print a failure, and return its exit code."""
    if isinstance(failure, OSError):
        click.echo(f"{program}: {failure.filename}: {failure.strerror}", err=True)
        return _FAILED_IO
    message = failure.command_message if isinstance(failure, InputError) else failure
    click.echo(f"{program}: {message}", err=True)
    return _BAD_INPUT
