"""The marks that an author draws on the board, and their parsers for options and notes alike.

Each parser accepts text or the Python equivalent. ``str()`` of a mark gives its text.
"""

import math
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ..errors import InputError, pluralize, quoted
from ..rules import Address, format_address
from ..rules.address import cell_at
from ..scene.colors import Color
from ..syntax.addresses import XY, AddressNotations, is_address, one_address, some_addresses
from ..syntax.values import Pair, invalid_value, split_pair, text, visible_color

_NO_VALUE = ("none", "nan", "")  # in a grid of heat, as Python or a spreadsheet writes it
_TRUTH_VALUES = {"false": 0, "true": 1}  # in a grid of heat, such as a mask of legal moves


class Highlight(NamedTuple):
    """A board or cell that is marked, in its own colour or else in the theme's."""

    address: Address
    color: Color | None = None

    def __str__(self) -> str:
        return format_address(self.address) + (f"={self.color.css}" if self.color else "")


class Arrow(NamedTuple):
    """An arrow between two boards or cells, in its own colour or else in the theme's."""

    tail: Address
    head: Address
    color: Color | None = None

    def __str__(self) -> str:
        ends = f"{format_address(self.tail)}:{format_address(self.head)}"
        return f"{ends}={self.color.css}" if self.color else ends


class Label(NamedTuple):
    """The text that is written in a board or cell."""

    address: Address
    text: str

    def __str__(self) -> str:
        return f"{format_address(self.address)}={self.text}"


class Heat(NamedTuple):
    """The value of one place in a heat map."""

    address: Address
    value: float
    is_percentage: bool = False
    """Whether the value was written as a percentage. ``value`` is the fraction either way."""

    def __str__(self) -> str:
        written = f"{self.value * 100:.12g}%" if self.is_percentage else str(self.value)
        return f"{format_address(self.address)}={written.removesuffix('.0')}"


Mark = Highlight | Arrow | Label | Heat


def highlights(value: object, naming: AddressNotations = XY) -> Iterator[Highlight]:
    """Parse ``ADDRESS`` or ``ADDRESS=COLOR`` into a highlight for each address in it."""
    place, written = split_pair(value)
    if isinstance(place, str) and ":" in place:
        raise invalid_value(value, "ADDRESS or ADDRESS=COLOR, as in 1,0/2,1=gold")
    color = None if written is None else visible_color(written)
    return (Highlight(address, color) for address in some_addresses(place, naming))


def arrows(value: object, naming: AddressNotations = XY) -> Iterator[Arrow]:
    """Parse ``TAIL:HEAD`` or ``TAIL:HEAD=COLOR``, and yield the arrow.

    A dict's entry may map both ends to a colour, or a tail to a head.
    """
    ends, written = split_pair(value)
    if isinstance(value, Pair) and (
        is_address(ends) or (isinstance(ends, str) and ":" not in ends)
    ):
        target, written = split_pair(written)
        ends = ends, target
    ends = ends.split(":") if isinstance(ends, str) else ends
    if not isinstance(ends, Sequence) or len(ends) != 2:
        raise invalid_value(value, "two addresses with a colon between, as in 1,0/2,1:2,1")
    tail, head = (one_address(end, naming) or some_addresses(end, naming)[0] for end in ends)
    if tail == head:
        raise InputError(f"{format_address(tail)} is both ends; give two different addresses")
    yield Arrow(tail, head, None if written is None else visible_color(written))


def labels(value: object, naming: AddressNotations = XY) -> Iterator[Label]:
    """Parse ``ADDRESS=TEXT`` into a label for each address in it."""
    place, written = split_pair(value)
    words = " ".join(text(str(written)).split())
    if written is None or not words:
        raise invalid_value(value, "ADDRESS=TEXT, as in 1,0/2,1=A")
    return (Label(address, words) for address in some_addresses(place, naming))


def heats(value: object, naming: AddressNotations = XY) -> Iterator[Heat]:
    """Parse ``ADDRESS=NUMBER`` into a heat value for each address in it.

    Text may hold several such entries, separated by semicolons or line breaks. A square
    array or list of rows gives a value for each place of the flat grid.
    """
    if is_grid(value):
        yield from _heats_of_a_grid(value)
        return
    entries = re.findall(r"[^=]*+=[^;\r\n]*+|[^=]++", value) if isinstance(value, str) else [value]
    for entry in entries:
        if isinstance(entry, str) and not (entry := entry.strip("; \t\r\n\ufeff")):
            continue
        place, written = split_pair(entry)
        if written is None or (isinstance(place, str) and "\n" in place):
            raise invalid_value(entry, "ADDRESS=NUMBER, as in 1,0/2,1=0.75")
        amount, is_percentage = number(written), str(written).strip().endswith("%")
        yield from (Heat(each, amount, is_percentage) for each in some_addresses(place, naming))


def is_grid(value: object) -> bool:
    """Return whether a value of ``heat`` is an array or a list of rows, and not of entries."""
    if isinstance(value, str | Pair | Mapping) or not isinstance(value, Collection):
        return False
    return any(not isinstance(each, str) for each in value)


def _heats_of_a_grid(grid: Any) -> Iterator[Heat]:
    """Yield the values of a square ``grid`` by row and column, leaving out NaN and ``None``."""
    # An array's own method gives plain numbers, and None for those that are masked.
    rows = grid.tolist() if hasattr(grid, "tolist") else list(grid)
    levels = round(math.log(len(rows), 3))
    if not (levels and len(rows) == 3**levels):
        raise InputError(f"a grid has 3, 9, 27, 81 or 243 rows, and this one has {len(rows):,}")
    for y, row in enumerate(rows):
        if isinstance(row, str) or not isinstance(row, Collection) or len(row) != len(rows):
            raise InputError(f"row {y} {invalid_value(row, f'a list of {len(rows)} numbers')}")
        for x, written in enumerate(row):
            if (word := str(written).strip().lower()) in _NO_VALUE:
                continue
            try:
                amount = number(_TRUTH_VALUES.get(word, written))
            except InputError as error:
                raise InputError(f"row {y}, column {x}: {error}") from None
            yield Heat(cell_at(x, y, levels), amount, word.endswith("%"))


def number(written: object) -> float:
    """Parse a finite number written as ``0.57``, ``0,57`` or ``57%``.

    Raise `InputError` for anything else, including an ambiguous number such as ``1,000``.
    """
    digits = str(written).strip().replace("\u2212", "-")
    if re.fullmatch(r"[-+]?[1-9][0-9]{0,2},[0-9]{3}", digits):
        meanings = f"{digits.replace(',', '')} or {digits.replace(',', '.')}"
        raise InputError(f"{quoted(digits)} can be read in two ways; write {meanings}")
    if digits.endswith("%"):
        digits = f"{digits[:-1].strip()}e-2"
    try:
        amount = float(digits.replace(",", ".", 1)) + 0  # Adding 0 turns -0 into 0.
    except ValueError:
        raise invalid_value(written, "a number, as in ADDRESS=NUMBER or 1,0/2,1=0.75") from None
    if not math.isfinite(amount):
        raise InputError(
            f"{quoted(written)} has no place on a scale; give a finite number, or leave it out"
        )
    return amount


PARSERS: dict[str, Callable[[object, AddressNotations], Iterator[Mark]]] = {
    "highlight": highlights,
    "arrow": arrows,
    "label": labels,
    "heat": heats,
}


def kind_of(mark: Mark) -> str:
    """Return the name of the option that makes ``mark``, which is its key in `PARSERS`."""
    return type(mark).__name__.lower()


def addresses_of(mark: Mark) -> tuple[Address, ...]:
    return (mark.tail, mark.head) if isinstance(mark, Arrow) else (mark.address,)


def check_depth(addresses: Sequence[Address], depth: int) -> None:
    """Raise `InputError` if any of the ``addresses`` has more than ``depth`` spots."""
    for address in addresses:
        if len(address) > depth:
            most = pluralize(depth, "spot")
            raise InputError(f"{format_address(address)} is too deep: a cell here has {most}")
