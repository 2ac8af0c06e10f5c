"""The values of options that name places: the set-up, the focus and the author's marks.

Each parser accepts text or the Python equivalent. ``str()`` of an item is its text.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from ..errors import InputError, pluralize, quoted
from ..rules import Address, Result, format_address
from ..rules.address import as_address
from ..scene.colors import Color
from ..syntax.addresses import XY, AddressNotations, read_addresses
from .values import Pair, invalid_value, split_pair, text, visible_color

_RESULTS: dict[str, Result] = {"x": "X", "o": "O", "draw": "draw"}


class Placement(NamedTuple):
    address: Address
    result: Result


class Highlight(NamedTuple):
    address: Address
    color: Color | None

    def __str__(self) -> str:
        return format_address(self.address) + (f"={self.color.css}" if self.color else "")


class Arrow(NamedTuple):
    tail: Address
    head: Address
    color: Color | None = None

    def __str__(self) -> str:
        ends = f"{format_address(self.tail)}:{format_address(self.head)}"
        return f"{ends}={self.color.css}" if self.color else ends


class Heat(NamedTuple):
    address: Address
    value: float

    def __str__(self) -> str:
        return f"{format_address(self.address)}={self.value}".removesuffix(".0")


class Label(NamedTuple):
    address: Address
    text: str

    def __str__(self) -> str:
        return f"{format_address(self.address)}={self.text}"


def board(value: object, naming: AddressNotations = XY) -> Address:
    """One address. No spots at all is the whole board."""
    first, *others = _addresses(value, naming) or [()]
    if others:
        raise InputError(f"{quoted(value)} is several addresses; join the spots of one with /")
    return first


def region(value: object, naming: AddressNotations = XY) -> Address:
    return () if str(value).strip().lower() in ("any", "anywhere") else board(value, naming)


def placements(value: object, naming: AddressNotations = XY) -> Iterator[Placement]:
    place, result = split_pair(value)
    if (known := _RESULTS.get(str(result).strip().lower())) is None:
        raise invalid_value(value, "ADDRESS=x, ADDRESS=o or ADDRESS=draw, as in 1,0/2,1=x")
    return (Placement(address, known) for address in _places(place, naming))


def highlights(value: object, naming: AddressNotations = XY) -> Iterator[Highlight]:
    place, written = split_pair(value)
    if isinstance(place, str) and ":" in place:
        raise invalid_value(value, "ADDRESS or ADDRESS=COLOR, as in 1,0/2,1=gold")
    color = None if written is None else visible_color(written)
    return (Highlight(address, color) for address in _places(place, naming))


def arrows(value: object, naming: AddressNotations = XY) -> Iterator[Arrow]:
    """A dict goes from both ends to a colour, or from a tail to a head."""
    ends, written = split_pair(value)
    if isinstance(value, Pair) and (
        is_address(ends) or (isinstance(ends, str) and ":" not in ends)
    ):
        target, written = split_pair(written)
        ends = ends, target
    ends = ends.split(":") if isinstance(ends, str) else ends
    if not isinstance(ends, Sequence) or len(ends) != 2:
        raise invalid_value(value, "two addresses with a colon between, as in 1,0/2,1:2,1")
    tail, head = (board(end, naming) or _places(end, naming)[0] for end in ends)
    if tail == head:
        raise InputError(f"{format_address(tail)} is both ends; give two different addresses")
    yield Arrow(tail, head, None if written is None else visible_color(written))


def heats(value: object, naming: AddressNotations = XY) -> Iterator[Heat]:
    place, written = split_pair(value)
    try:
        number = float(str(written).replace("\u2212", "-")) + 0  # Adding 0 turns -0 into 0.
    except ValueError:
        raise invalid_value(value, "ADDRESS=NUMBER, as in 1,0/2,1=0.75") from None
    if not math.isfinite(number):
        raise InputError(
            f"{quoted(written)} has no place on a scale; give a finite number, or leave it out"
        )
    return (Heat(address, number) for address in _places(place, naming))


def labels(value: object, naming: AddressNotations = XY) -> Iterator[Label]:
    place, written = split_pair(value)
    words = " ".join(text(str(written)).split())
    if written is None or not words:
        raise invalid_value(value, "ADDRESS=TEXT, as in 1,0/2,1=A")
    return (Label(address, words) for address in _places(place, naming))


def is_address(value: object) -> bool:
    """Whether a Python value is one address, and so not a list of several."""
    return isinstance(value, Sequence) and not isinstance(value, str | Pair) and _is_spots(value)


def check_depth(item: Placement | Highlight | Arrow | Label | Heat, depth: int) -> None:
    for address in (item.tail, item.head) if isinstance(item, Arrow) else (item.address,):
        if len(address) > depth:
            most = pluralize(depth, "spot")
            raise InputError(f"{format_address(address)} is too deep: a cell here has {most}")


def _is_spots(value: Sequence[object]) -> bool:
    with suppress(TypeError, ValueError):
        return all(isinstance(x, int) and isinstance(y, int) for x, y in value)  # type: ignore[misc,has-type]
    return False


def _places(value: object, naming: AddressNotations) -> list[Address]:
    addresses = _addresses(value, naming)
    if not addresses or not all(addresses):
        raise InputError("needs the address of a board or cell, as in 1,0/2,1")
    return addresses


def _addresses(value: object, naming: AddressNotations) -> list[Address]:
    if isinstance(value, str):
        return read_addresses(value, naming)
    if not isinstance(value, Sequence) or not _is_spots(value):
        raise invalid_value(value, "an address such as '1,0/2,1' or ((1, 0), (2, 1))")
    if (address := as_address(value)) is None:
        raise InputError(f"{quoted(value)} is off the board: spots run from 0 to 2, column first")
    return [address]
