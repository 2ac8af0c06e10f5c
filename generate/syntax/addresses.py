"""Addresses as they are written in options."""

import re
from typing import NamedTuple

from .. import limits
from ..errors import InputError, quoted
from ..records.playing import decode
from ..rules import Address
from .notations import NOTATIONS, Notation
from .source import Source
from .tokens import Kind, tokenize

_PLAIN = re.compile("[0-2],[0-2](?>(?:(?:/|; ?)[0-2],[0-2])*);?")


class AddressNotations(NamedTuple):
    """The notations in which an address may be written, besides ``xy``, the likeliest first."""

    notations: tuple[str, ...] = ()
    depth: int = 2


XY = AddressNotations()


class NotAnAddress(InputError):
    """Text that another naming might still make sense of."""


def read_addresses(text: str, naming: AddressNotations = XY) -> list[Address]:
    """The addresses in ``text``. A comma or semicolon parts two, and a space alone does not."""
    if text.count(",") > limits.PLACES:
        raise InputError(f"a value may hold {limits.PLACES:,} spots at most")
    if _PLAIN.fullmatch(text):  # This is how we write them, and a saved set-up has thousands.
        return [NOTATIONS["xy"].decode(address, 0) for address in re.split("; ?", text.rstrip(";"))]
    failures = []
    for notation in dict.fromkeys(("xy", *naming.notations)):
        try:
            return _read(text, NOTATIONS[notation], naming.depth)
        except InputError as error:
            failures.append(error)
    raise NotAnAddress(str(failures[:2][-1]))  # The likeliest notation gives the advice.


def _read(text: str, notation: Notation, depth: int) -> list[Address]:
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
