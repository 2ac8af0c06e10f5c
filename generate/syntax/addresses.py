"""Parsing addresses as they are written in options and marks."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from .. import limits
from ..errors import InputError, quoted
from ..rules import Address
from ..rules.address import as_address
from .notations import NOTATIONS, Notation
from .source import Source
from .tokens import Kind, decode, tokenize
from .values import Pair, invalid_value

_PLAIN = re.compile("[0-2],[0-2](?>(?:(?:/|; ?)[0-2],[0-2])*);?")


class AddressNotations(NamedTuple):
    """The notations to try after ``xy`` when parsing an address, likeliest first, and the depth."""

    notations: tuple[str, ...] = ()
    depth: int = 2


XY = AddressNotations()


class NotAnAddress(InputError):
    """Raised for text that is no address in the notations tried, though it may be in another."""


def one_address(value: object, naming: AddressNotations = XY) -> Address:
    """Parse exactly one address from text or from spots. No spots at all mean the whole board."""
    first, *others = _addresses_in(value, naming) or [()]
    if others:
        raise InputError(f"{quoted(value)} is several addresses; join the spots of one with /")
    return first


def some_addresses(value: object, naming: AddressNotations) -> list[Address]:
    """Parse one or more addresses from text or from spots. The whole board is not allowed."""
    addresses = _addresses_in(value, naming)
    if not addresses or not all(addresses):
        raise InputError("needs the address of a board or cell, as in 1,0/2,1")
    return addresses


def is_address(value: object) -> bool:
    """Return whether ``value`` is a sequence of spots, as opposed to text or several addresses."""
    return isinstance(value, Sequence) and not isinstance(value, str | Pair) and _is_spots(value)


def _is_spots(value: Sequence[object]) -> bool:
    with suppress(TypeError, ValueError):
        return all(isinstance(x, int) and isinstance(y, int) for x, y in value)  # type: ignore[misc,has-type]
    return False


def _addresses_in(value: object, naming: AddressNotations) -> list[Address]:
    """Return the addresses in text, or the one address that a sequence of spots makes."""
    if isinstance(value, str):
        return _read_addresses(value, naming)
    if not isinstance(value, Sequence) or not _is_spots(value):
        raise invalid_value(value, "an address such as '1,0/2,1' or ((1, 0), (2, 1))")
    if (address := as_address(value)) is None:
        raise InputError(f"{quoted(value)} is off the board: spots run from 0 to 2, column first")
    return [address]


def _read_addresses(text: str, naming: AddressNotations) -> list[Address]:
    """Parse the addresses in ``text``, in the first notation that fits.

    A comma or semicolon separates two addresses. A space alone does not, except in a flat notation.
    """
    if text.count(",") > limits.PLACES:
        raise InputError(f"a value may hold {limits.PLACES:,} spots at most")
    if _PLAIN.fullmatch(text):  # A fast path for saved set-ups, which can have thousands.
        return [NOTATIONS["xy"].decode(address, 0) for address in re.split("; ?", text.rstrip(";"))]
    failures = []
    for notation in dict.fromkeys(("xy", *naming.notations)):
        try:
            return _read_in_notation(text, NOTATIONS[notation], naming.depth)
        except InputError as error:
            failures.append(error)
    raise NotAnAddress(str(failures[:2][-1]))  # The likeliest notation gives the advice.


def _read_in_notation(text: str, notation: Notation, depth: int) -> list[Address]:
    """Return the addresses in ``text``, or raise an error if it is not in this ``notation``."""
    addresses: list[Address] = []
    end = 0
    for token in tokenize(Source(text, str, is_file=False), notation):
        if token.kind != Kind.MOVE:
            word = re.split(r"\s", text[: token.offset])[-1] + text[token.offset :].split()[0]
            raise InputError(f"{quoted(word)} is not an address; {notation.example}")
        [word_read] = decode([token], notation, depth)
        is_parted = notation.is_flat or re.search("[,;\uff0c\uff1b]", text[end : token.offset])
        if addresses and not is_parted:
            addresses[-1] += word_read.spots
        else:
            addresses.append(word_read.spots)
        end = token.offset + len(token.text)
    return addresses
