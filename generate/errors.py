"""The error that bad input raises, the warning for doubtful input, and help with wording them."""

import warnings
from collections.abc import Iterable

_NEAREST = 3  # known words that an error names, if none is much like the unknown one


class InputError(ValueError):
    """Moves, options or a file that cannot be used. The message says why and where."""

    original = ""
    """The message as it was before the API renamed its flags as keywords, if it has."""

    @property
    def command_message(self) -> str:
        """The message for a command to print, in which options are named as flags."""
        return self.original or str(self)


class InputWarning(UserWarning):
    """A warning about input that was used, though it may not be what its author meant."""


def warn(message: str) -> None:
    """Give an `InputWarning`."""
    warnings.warn(message, InputWarning, stacklevel=2)


def quoted(value: object) -> str:
    """Return what the user wrote as a message shows it: short, on one line, and safe to print."""
    text = repr(value)
    return text if len(text) <= 60 else f"{text[:56]}...{text[-1]}"


def either(words: Iterable[str]) -> str:
    """List alternatives as ``a, b or c``."""
    *others, last = words
    return f"{', '.join(others)} or {last}" if others else last


def suggestion(word: str, known: Iterable[str], listed_in: str) -> str:
    """Return advice on an unknown ``word``: a ``known`` one that is much like it, or a few others.

    ``listed_in`` names the place where the user can read them all.
    """
    from difflib import get_close_matches

    word, choices = word[:60], list(known)
    if alike := get_close_matches(word, choices, n=1):
        return f"did you mean {alike[0]}?"
    nearest = get_close_matches(word, choices, n=_NEAREST, cutoff=0)
    return f"did you mean {either(nearest)}? {listed_in} lists them all."


def pluralize(number: int, noun: str) -> str:
    """Return a count with its noun, as in ``1 move`` or ``1,200 moves``."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
