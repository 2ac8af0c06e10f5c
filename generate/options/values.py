"""The kinds of value an option takes. Each parser accepts text or the Python equivalent.

``str()`` of a parsed value is the text that parses back to it.
"""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from ..errors import InputError, either, quoted, suggestion
from ..notation.notations import parse_address
from ..rules import Address, spell
from ..scene.colors import NONE, Color, parse_color

ZOOM_ROLES = tuple(f"zoom{n}" for n in range(1, 9))
ROLES = (
    *("background", "grid", "text", "x", "o", "draw"),
    *("region", "last", "highlight", "arrow", *ZOOM_ROLES),
)

_YES_NO = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}
_LONGEST_TEXT = 2_000


class MoveRange(NamedTuple):
    first: int
    last: int

    def __str__(self) -> str:
        return f"{self.first}-{self.last}" if self.first > 1 else str(self.last)


class Highlight(NamedTuple):
    address: Address
    color: Color | None

    def __str__(self) -> str:
        return spell(self.address) + (f"={self.color.css}" if self.color else "")


class Arrow(NamedTuple):
    tail: Address
    head: Address

    def __str__(self) -> str:
        return f"{spell(self.tail)}:{spell(self.head)}"


class Recolor(NamedTuple):
    role: str
    color: Color

    def __str__(self) -> str:
        return f"{self.role}={self.color.css}"


def flag(value: object) -> bool:
    answer = _YES_NO.get(str(value).lower())
    if answer is None:
        raise _wrong(value, "yes or no")
    return answer


def whole(least: int, most: int, advice: str = "") -> Callable[[object], int]:
    def parse(value: object) -> int:
        digits = re.fullmatch(r"\s*\+?([0-9]{1,30})\s*", str(value))
        if not digits or not least <= int(digits[1]) <= most:
            raise _wrong(value, f"a whole number from {least} to {most:,}{advice}")
        return int(digits[1])

    return parse


def one_of(names: Sequence[str]) -> Callable[[object], str]:
    def parse(value: object) -> str:
        name = str(value).strip().lower()
        if name not in names:
            raise _wrong(value, either(names))
        return name

    return parse


def count_or_all(value: object) -> int | Literal["all"]:
    return "all" if str(value).lower() == "all" else whole(0, 10**9, ", or all")(value)


def speed(value: object) -> float:
    with suppress(ValueError):
        if 0.01 <= (factor := float(str(value))) <= 100:
            return factor
    raise _wrong(value, "a number from 0.01 to 100")


def move_range(value: object) -> MoveRange:
    written = "-".join(map(str, value)) if isinstance(value, tuple) else str(value)
    match = re.fullmatch(r"\s*(?:([0-9]{1,9})\s*[-\u2013]\s*)?([0-9]{1,9})\s*", written)
    if not match or int(match[1] or 0) > int(match[2]):
        raise _wrong(value, "a move number such as 12, or a rising range such as 5-12")
    return MoveRange(max(1, int(match[1] or 1)), int(match[2]))


def text(value: object) -> str:
    if not isinstance(value, str):
        raise _wrong(value, "text")
    if len(value) > _LONGEST_TEXT:
        raise InputError(f"may have {_LONGEST_TEXT:,} characters at most; shorten it")
    if bad := re.search("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]", value):
        raise InputError(
            f"character {bad.start() + 1} is U+{ord(bad[0]):04X}, which XML forbids; remove it"
        )
    return value


def address(value: object) -> Address:
    return parse_address(spelled(value))


def highlight(value: object) -> Highlight:
    place, equals, color = spelled(value).partition("=")
    if ":" in place:
        raise _wrong(value, "ADDRESS or ADDRESS=COLOR, as in 1,0/2,1=gold")
    return Highlight(_place(place), _visible_color(color) if equals else None)


def arrow(value: object) -> Arrow:
    ends = value.split(":") if isinstance(value, str) else value
    if not isinstance(ends, Sequence) or len(ends) != 2:
        raise _wrong(value, "two addresses with a colon between, as in 1,0/2,1:2,1")
    tail, head = map(_place, ends)
    if tail == head:
        raise InputError(f"{spell(tail)} is both ends; give two different addresses")
    return Arrow(tail, head)


def recolor(value: object) -> Recolor:
    role, equals, color = (part.strip() for part in str(value).partition("="))
    role = role.lower()
    if not equals:
        raise _wrong(value, f"ROLE=COLOR, as in x=navy, where ROLE is {either(ROLES)}")
    if role not in ROLES:
        raise InputError(f"unknown role {quoted(role)}; {suggestion(role, ROLES)}")
    return Recolor(role, parse_color(color) if role == "background" else _visible_color(color))


def spelled(value: object) -> str:
    """Text as it is, and a Python address as text, so that one reader checks both."""
    if isinstance(value, str):
        return value
    if isinstance(value, Sequence):
        with suppress(TypeError, ValueError):
            return spell(tuple(value))
    raise _wrong(value, "an address such as '1,0/2,1' or ((1, 0), (2, 1))")


def _place(value: object) -> Address:
    if not (place := address(value)):
        raise InputError("needs the address of a board or cell, as in 1,0/2,1")
    return place


def _visible_color(written: str) -> Color:
    color = parse_color(written.strip())
    if color is NONE:
        raise InputError("only the background can be none; give a colour such as tomato")
    return color


def _wrong(value: object, expected: str) -> InputError:
    comment = isinstance(value, str) and " #" in value
    note = " (a comment needs a line of its own)" if comment else ""
    return InputError(f"must be {expected}, not {quoted(value)}{note}")
