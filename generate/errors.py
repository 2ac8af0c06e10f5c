"""The error that bad input raises, the warning for doubtful input, and help with wording them."""

import warnings
from collections.abc import Iterable


class InputError(ValueError):
    """Moves, options or a file that cannot be used. The message says why and where."""

    original = ""

    @property
    def command_message(self) -> str:
        """The message with options named as flags. The API's own names them as keywords."""
        return self.original or str(self)


class InputWarning(UserWarning):
    """Something that was used, though it may not be what its author meant."""


def warn(message: str) -> None:
    warnings.warn(message, InputWarning, stacklevel=2)


def quoted(value: object) -> str:
    """Show what the user wrote: short, on one line, and safe to print."""
    text = repr(value)
    return text if len(text) <= 60 else f"{text[:56]}...{text[-1]}"


def either(words: Iterable[str]) -> str:
    """List alternatives as ``a, b or c``."""
    *others, last = words
    return f"{', '.join(others)} or {last}" if others else last


def suggestion(word: str, known: Iterable[str]) -> str:
    """Finish a message about an unknown ``word`` with the nearest known one, or all of them."""
    from difflib import get_close_matches

    choices = list(known)
    near = get_close_matches(word[:60], choices, n=1)
    return f"did you mean {near[0]}?" if near else f"use {either(choices)}"


def pluralize(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
