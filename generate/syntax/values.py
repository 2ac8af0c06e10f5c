"""Parsers for the kinds of value that an option or a mark takes.

Each parser accepts text or the Python equivalent, and raises `InputError` for a bad value.
``str()`` of a parsed value is the text that parses back to it.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from ..errors import InputError, either, quoted, suggestion
from ..rules import Player
from ..scene.colors import NONE, Color, parse_color

ZOOM_ROLES = tuple(f"zoom{n}" for n in range(1, 9))
ROLES = (
    *("background", "grid", "text", "x", "o", "draw"),
    *("region", "last", "highlight", "arrow", *ZOOM_ROLES),
)

_YES_NO = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}
_LONGEST_TEXT = 2_000


class Pair(NamedTuple):
    """One entry of a dict that was given for a repeatable option."""

    key: object
    value: object

    def __repr__(self) -> str:
        return repr({self.key: self.value})


class Recolor(NamedTuple):
    """A colour that replaces the theme's colour for one of the `ROLES`."""

    role: str
    color: Color

    def __str__(self) -> str:
        return f"{self.role}={self.color.css}"


def flag(value: object) -> bool:
    """Parse yes, true or on as ``True``, and no, false or off as ``False``."""
    answer = _YES_NO.get(str(value).lower())
    if answer is None:
        raise invalid_value(value, "yes or no")
    return answer


def whole_number(least: int, most: int, advice: str = "") -> Callable[[object], int]:
    """Return a parser for whole numbers from ``least`` to ``most``.

    ``advice`` goes in its error.
    """

    def parse(value: object) -> int:
        digits = re.fullmatch(r"\s*\+?([0-9]{1,30})\s*", str(value))
        if not digits or not least <= int(digits[1]) <= most:
            raise invalid_value(value, f"a whole number from {least} to {most:,}{advice}")
        return int(digits[1])

    return parse


def one_of(names: Sequence[str]) -> Callable[[object], str]:
    """Return a parser that accepts any of the lower-case ``names``, ignoring case."""

    def parse(value: object) -> str:
        name = str(value).strip().lower()
        if name not in names:
            raise invalid_value(value, either(names))
        return name

    return parse


def player(value: object) -> Player:
    """Parse x or o, in either case, as a player."""
    return "X" if one_of(("x", "o"))(value) == "x" else "O"


def count_or_all(value: object) -> int | Literal["all"]:
    """Parse a whole number from 0, or the word ``all``."""
    return "all" if str(value).lower() == "all" else whole_number(0, 10**9, ", or all")(value)


def speed(value: object) -> float:
    """Parse the factor by which an animation is sped up."""
    with suppress(ValueError):
        if 0.01 <= (factor := float(str(value))) <= 100:
            return factor
    raise invalid_value(value, "a number from 0.01 to 100")


def text(value: object) -> str:
    """Return ``value`` if it is a string that XML allows and is short enough to draw."""
    if isinstance(value, str) and len(value) > _LONGEST_TEXT:
        raise InputError(f"may have {_LONGEST_TEXT:,} characters at most; shorten it")
    return long_text(value)


def long_text(value: object) -> str:
    """Return ``value`` if it is a string that XML allows, however long."""
    if not isinstance(value, str):
        raise invalid_value(value, "text")
    check_characters(value)
    return value


def check_characters(value: str) -> None:
    """Raise `InputError` if ``value`` has a character that XML forbids."""
    if not value.isprintable() and (
        bad := re.search("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]", value)
    ):
        raise InputError(
            f"character {bad.start() + 1} is U+{ord(bad[0]):04X}, which XML forbids; remove it"
        )


def recolors(value: object) -> Iterator[Recolor]:
    """Parse ``ROLE=COLOR``, and yield it as a `Recolor`."""
    key, color = split_pair(value)
    role = str(key).strip().lower()
    if color is None:
        raise invalid_value(value, "ROLE=COLOR, as in x=navy or background=none")
    if role not in ROLES:
        advice = suggestion(role, ROLES, "docs/command-line.md")
        raise InputError(f"unknown role {quoted(role)}; {advice}")
    is_paper = role == "background"
    yield Recolor(role, parse_color(str(color).strip()) if is_paper else visible_color(color))


def split_pair(value: object) -> tuple[object, object | None]:
    """Split ``KEY=VALUE``, or a dict's entry, into key and value. A missing value is ``None``."""
    if isinstance(value, Pair):
        return value
    if isinstance(value, str) and "=" in value:
        key, _, rest = value.partition("=")
        return key, rest
    return value, None


def visible_color(written: object) -> Color:
    """Parse a CSS colour, refusing ``none`` and ``transparent``."""
    color = parse_color(str(written).strip())
    if color is NONE:
        raise InputError("only the background can be none; give a colour such as tomato")
    return color


def invalid_value(value: object, expected: str) -> InputError:
    """Return, for the caller to raise, an error that says ``value`` must be ``expected``."""
    return InputError(f"must be {expected}, not {quoted(value)}")
