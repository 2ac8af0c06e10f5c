"""The text of an input, and how to name a place in it."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

from ..errors import InputError

_LINE_BREAKS = ("\r\n", "\r", "\v", "\f", "\x85", "\u2028", "\u2029")


class Source(NamedTuple):
    text: str
    place: Callable[[int], str]
    """Names the argument, or the file and line, that holds an offset into the text."""
    is_file: bool = True
    """Arguments have no lines, keys or comments."""
    format: str = "game"
    """What the text was taken from: a game file, an SVG or JSON."""
    as_written: str = ""
    """What errors quote, if characters of ``text`` were replaced to try another reading."""


class Setting(NamedTuple):
    """An option as the user wrote it."""

    key: str
    value: object
    place: str = ""
    """Where it stands in a file. One that was given directly has no place."""


class ParseError(InputError):
    """A fault at ``offset`` in a source, whose message does not yet name that place."""

    def __init__(self, message: str, offset: int = 0) -> None:
        super().__init__(message)
        self.offset = offset


def from_arguments(arguments: Sequence[str]) -> Source:
    names = [f"argument {number}" for number in range(1, len(arguments) + 1)]
    return from_parts(arguments, names or ["the command line"], " ")._replace(is_file=False)


def from_parts(parts: Sequence[str], names: Sequence[str], separator: str) -> Source:
    """Join pieces of text, each of which has its own name."""
    starts = list(accumulate((len(part) + len(separator) for part in parts[:-1]), initial=0))
    return Source(separator.join(parts), lambda offset: names[bisect_right(starts, offset) - 1])


def from_lines(text: str, name: str) -> Source:
    """The text of a file, with every kind of line break made into one."""
    text = text.removeprefix("\ufeff")
    for line_break in _LINE_BREAKS:
        text = text.replace(line_break, "\n")
    line, counted_to = 1, 0

    def place(offset: int) -> str:
        # Places are mostly asked for in order, so counting on from the last keeps reading linear.
        nonlocal line, counted_to
        line += text.count("\n", counted_to, offset) - text.count("\n", offset, counted_to)
        counted_to = offset
        return f"{name}, line {line}" if name else f"line {line}"

    return Source(text, place)
