"""The marks in a note, which are written as the options of the same names are."""

from collections.abc import Callable, Iterable

from ..errors import InputError
from ..records.notes import in_order
from ..rules import Note
from ..syntax.addresses import XY, AddressNotations
from . import places, values
from .places import Arrow, Highlight, Label

Mark = Highlight | Arrow | Label

_PARSERS: dict[str, Callable[[object, AddressNotations], Iterable[Mark]]] = {
    "highlight": places.highlights,
    "arrow": places.arrows,
    "label": places.labels,
}


def marks_of(note: Note, naming: AddressNotations = XY) -> list[Mark]:
    marks: list[Mark] = []
    for kind, value in note.marks:
        if kind not in _PARSERS:
            raise values.invalid_value(kind, "highlight, arrow or label")
        marks += _PARSERS[kind](value, naming)
    return marks


def checked(note: Note, naming: AddressNotations) -> Note:
    """``note`` with its marks spelled in the one standard way, or an error."""
    values.check_characters(note.text)
    if note.glyph.strip("!?") or len(note.glyph) > 2:
        raise InputError("a glyph is !, ? or two of them")
    if not note.marks:
        return note
    marks = marks_of(note, naming)
    for mark in marks:
        places.check_depth(mark, naming.depth)
    return note._replace(marks=in_order((type(mark).__name__.lower(), str(mark)) for mark in marks))
