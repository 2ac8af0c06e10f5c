"""The options whose values have a form of their own, such as ``12a``: a type and a parser each."""

import re
from collections.abc import Iterable, Iterator
from string import Formatter
from typing import Literal, NamedTuple

from .. import limits
from ..errors import InputError, either, quoted, suggestion
from ..notes.marks import number
from ..phrases.catalogue import CATALOGUE, MORE_BLANKS, RETIRED_KEYS
from ..rules import Address, Result
from ..syntax.addresses import XY, AddressNotations, one_address, some_addresses
from ..syntax.values import invalid_value, split_pair, text

_RESULTS: dict[str, Result] = {"x": "X", "o": "O", "draw": "draw"}
_SMALLEST, _LARGEST = 16, 100_000
_TWO_NUMBERS = re.compile(r"\s*([0-9]{1,9})\s*[x\xd7]\s*([0-9]{1,9})\s*", re.IGNORECASE)
# Phrases fill each other's blanks, so a blank that was repeated at will could make text explode.
_MOST_BLANKS = 8


class LineName(NamedTuple):
    """The name of a side line, such as ``12a.15b``, or of a fork, such as ``12``."""

    text: str

    def __str__(self) -> str:
        return self.text

    @property
    def is_fork(self) -> bool:
        """Whether it ends without a letter, and so names a move with all its alternatives."""
        return self.text[-1].isdigit()


def parse_line_name(value: object) -> LineName | None:
    """Parse the value of ``line``. Empty text and ``main`` give ``None``, for the main line."""
    text = str(value).strip().lower()
    if text in ("", "main"):
        return None
    if not re.fullmatch(r"(?:[0-9]{1,9}[a-z]{1,4}\.)*[0-9]{1,9}[a-z]{0,4}", text):
        raise invalid_value(value, "a side line such as 12a or 12a.15a, or a move such as 12")
    return LineName(text)


class Placement(NamedTuple):
    """A mark in a cell, or the result of a board, in a start position."""

    address: Address
    result: Result


def region(value: object, naming: AddressNotations = XY) -> Address:
    """Parse the value of ``region``: a board's address, or ``any`` for the whole board."""
    return () if str(value).strip().lower() in ("any", "anywhere") else one_address(value, naming)


def placements(value: object, naming: AddressNotations = XY) -> Iterator[Placement]:
    """Parse one ``ADDRESS=x`` of ``set``, which may name several addresses."""
    place, result = split_pair(value)
    if (known := _RESULTS.get(str(result).strip().lower())) is None:
        raise invalid_value(value, "ADDRESS=x, ADDRESS=o or ADDRESS=draw, as in 1,0/2,1=x")
    return (Placement(address, known) for address in some_addresses(place, naming))


class Canvas(NamedTuple):
    """A fixed size, in CSS pixels, of which there are 96 to an inch."""

    width: float
    height: float
    paper: str = ""

    def __str__(self) -> str:
        return self.paper or f"{self.width}x{self.height}"


PAPERS = {
    "a4": Canvas(210 / 25.4 * 96, 297 / 25.4 * 96, "a4"),
    "letter": Canvas(8.5 * 96, 11 * 96, "letter"),
}


class PanelGrid(NamedTuple):
    """How many columns and rows of panels go on a page."""

    columns: int
    rows: int

    def __str__(self) -> str:
        return f"{self.columns}x{self.rows}"


def size(value: object) -> int | Canvas:
    """Parse the value of ``size``: a width in pixels, ``WxH``, or the name of a paper."""
    written = _as_text(value).strip().lower()
    if written in PAPERS:
        return PAPERS[written]
    match = _TWO_NUMBERS.fullmatch(written) or re.fullmatch(r"\+?([0-9]{1,9})", written)
    sides = [int(side) for side in match.groups()] if match else []
    if not sides or not all(_SMALLEST <= side <= _LARGEST for side in sides):
        raise invalid_value(
            value,
            f"a width such as 600 or a canvas such as 1200x630, with each side a whole number"
            f" from {_SMALLEST} to {_LARGEST:,}, or a4 or letter",
        )
    return Canvas(sides[0], sides[1]) if sides[1:] else sides[0]


def panel_grid(value: object) -> PanelGrid:
    """Parse the value of ``panels``, such as ``2x3``."""
    match = _TWO_NUMBERS.fullmatch(_as_text(value))
    if not match or not all(1 <= int(count) <= limits.PANELS for count in match.groups()):
        raise invalid_value(value, f"columns and rows such as 2x3, each from 1 to {limits.PANELS}")
    return PanelGrid(int(match[1]), int(match[2]))


def _as_text(value: object) -> str:
    return "x".join(map(str, value)) if isinstance(value, tuple | list) else str(value)


class HeatRange(NamedTuple):
    """The values that get the first and the last colour of a heat map."""

    least: float
    most: float
    is_log: bool = False

    @property
    def has_both_signs(self) -> bool:
        return self.least < 0 < self.most

    def __str__(self) -> str:
        return ":".join(str(end).removesuffix(".0") for end in (self.least, self.most))


HeatScale = HeatRange | Literal["log"]


def heat_scale(value: object) -> HeatScale | None:
    """Parse ``MIN:MAX`` or ``log``. Empty text gives ``None``: the range of the values."""
    written = ":".join(map(str, value)) if isinstance(value, tuple | list) else str(value).strip()
    if not written:
        return None
    if written.lower() == "log":
        return "log"
    problem = invalid_value(value, "log, or a rising range such as 0:500 or 30%:70%")
    try:
        ends = [number(end) for end in written.split(":")]
    except InputError:
        raise problem from None
    if len(ends) != 2 or ends[0] >= ends[1]:
        raise problem
    return HeatRange(ends[0], ends[1])


class PhraseOverride(NamedTuple):
    """The author's own text for the phrase that has this key."""

    key: str
    text: str

    def __str__(self) -> str:
        return f"{self.key}={self.text}"


def phrase_overrides(value: object) -> Iterator[PhraseOverride]:
    """Parse one ``KEY=TEXT`` of ``say``, and check that the text uses only its phrase's blanks."""
    written_key, words = split_pair(value)
    key = str(written_key).strip().lower().replace("_", "-")
    if words is None:
        raise invalid_value(value, "KEY=TEXT, as in x=Anna")
    words = " ".join(text(words).split())
    if key not in RETIRED_KEYS:
        _check_phrase(key, words)
    yield PhraseOverride(key, words)


def _check_phrase(key: str, words: str) -> None:
    if key not in CATALOGUE:
        advice = suggestion(key, CATALOGUE, "docs/phrases.txt")
        raise InputError(f"unknown phrase {quoted(key)}; {advice}")
    allowed, used = [*_blanks(CATALOGUE[key]), *MORE_BLANKS.get(key, ())], _blanks(words)
    if unknown := [blank for blank in used if blank not in allowed]:
        own = f"it may use {either(allowed)}" if allowed else "it has none"
        raise InputError(
            f"{quoted(unknown[0])} is not a blank of {key}; {own}. For a brace, write two"
        )
    if len(used) > _MOST_BLANKS:
        raise InputError(f"a phrase may have {_MOST_BLANKS} blanks at most")


def combined(*lists: Iterable[PhraseOverride]) -> tuple[PhraseOverride, ...]:
    """Merge lists of overrides. Where several have the same key, the last one wins."""
    return tuple({each.key: each for overrides in lists for each in overrides}.values())


def _blanks(phrase: str) -> list[str]:
    """List a phrase's blanks as they are written, with any conversion or format, as ``{a!r}``."""
    try:
        fields = list(Formatter().parse(phrase))
    except ValueError:
        raise InputError(f"{quoted(phrase)} has a lone brace; for a brace, write two") from None
    return [
        f"{{{name}{f'!{conversion}' if conversion else ''}{f':{spec}' if spec else ''}}}"
        for _, name, spec, conversion in fields
        if name is not None
    ]
