"""Addresses as they are written in options."""

import re

from .. import limits
from ..errors import InputError, quoted
from ..rules import Address
from .notations import NOTATIONS
from .playing import decode
from .source import Source
from .tokens import Kind, tokenize

_PLAIN = re.compile("[0-2],[0-2](?>(?:(?:/|; ?)[0-2],[0-2])*);?")


def read_addresses(text: str) -> list[Address]:
    """The addresses in ``text``. A comma or semicolon parts two, and a space alone does not."""
    notation = NOTATIONS["xy"]
    if text.count(",") > limits.PLACES:
        raise InputError(f"a value may hold {limits.PLACES:,} spots at most")
    if _PLAIN.fullmatch(text):  # This is how we write them, and a saved set-up has thousands.
        return [notation.decode(address, 0) for address in re.split("; ?", text.rstrip(";"))]
    addresses: list[Address] = []
    end = 0
    for token in tokenize(Source(text, str, is_file=False), notation):
        if token.kind != Kind.MOVE:
            word = re.split(r"\s", text[: token.offset])[-1] + text[token.offset :].split()[0]
            raise InputError(f"{quoted(word)} is not an address; {notation.example}")
        [word_read] = decode([token], notation, 0)
        if addresses and not re.search("[,;\uff0c\uff1b]", text[end : token.offset]):
            addresses[-1] += word_read.spots
        else:
            addresses.append(word_read.spots)
        end = token.offset + len(token.text)
    return addresses
