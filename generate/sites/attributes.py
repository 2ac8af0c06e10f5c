"""What an author writes about a block in the host's own way, as in ``{#fig1 .tictactoe}``."""

import re
from collections.abc import Iterable
from typing import NamedTuple

NAME = "tictactoe"

# Quarto's names for the same things are those with "fig-".
_FIELDS = {"caption": "caption", "fig-cap": "caption", "alt": "alt", "fig-alt": "alt"}
_LENGTH = re.compile(r"\d+(?:\.\d+)?(?:%|px|em|cm|mm|in|pt)?")
_WORD = re.compile(r"""([^\s{}=]+)(?:=(?:"([^"]*)"|'([^']*)'|([^\s}]*)))?""")


class Attributes(NamedTuple):
    """How a figure is to be set in its page."""

    id: str = ""
    classes: tuple[str, ...] = ()
    caption: str = ""
    alt: str = ""
    width: str = ""
    """A length with its unit, such as ``50%``."""
    unused: tuple[str, ...] = ()
    """The attributes that have no effect, as they were written."""


def attributes_from(
    id: str, classes: Iterable[str], pairs: Iterable[tuple[str, str]]
) -> Attributes:
    """Return the attributes of a block that has this ``id``, ``classes`` and named values."""
    fields, unused = {}, []
    for name, value in pairs:
        if name == "width" and _LENGTH.fullmatch(value):
            fields["width"] = f"{value}px" if value[-1].isdigit() else value
        elif name in _FIELDS:
            fields[_FIELDS[name]] = value
        else:
            unused.append(f"{name}={value}")
    others = tuple(each for each in classes if not is_our_class(each))
    return Attributes(id, others, unused=tuple(unused), **fields)


def is_our_class(name: str) -> bool:
    """Return whether a block's class, with or without braces, marks it as one to draw."""
    return name.strip("{}").lower() == NAME


def of_a_fence(info: str) -> Attributes | None:
    """Return the attributes in the words after a fence's opening, or ``None`` if it is not ours."""
    id, classes, pairs = "", [], []
    for index, word in enumerate(_WORD.finditer(info)):
        name, *values = word.groups()
        if (value := next((each for each in values if each is not None), None)) is not None:
            pairs.append((name, value))
        elif name.startswith("#"):
            id = name[1:]
        elif name.startswith(".") or index == 0:
            classes.append(name.removeprefix("."))
        else:
            pairs.append((name, ""))
    if any(map(is_our_class, classes)):
        return attributes_from(id, classes, pairs)
    return None
