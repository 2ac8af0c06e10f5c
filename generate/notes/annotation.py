"""What an author says of a move, and how that is written in a note's braces.

Besides words, a note may hold marks such as ``[arrow 1,1:0,0]`` and a value such as ``[eval 0.6]``.
A character that would end a note or start a mark is written as in HTML: ``&#125;`` is ``}``.
"""

import re
from collections.abc import Callable, Iterable
from itertools import groupby
from typing import NamedTuple, Self

from ..errors import InputError, either, quoted
from ..rules import Note, Player, Result
from ..syntax.addresses import AddressNotations
from ..syntax.notations import POSITION_GLYPH
from ..syntax.values import check_characters, invalid_value
from .marks import PARSERS, Heat, Mark, addresses_of, check_depth, kind_of, number

Value = float | Result
"""X's expected score, from 0 to 1, or the result that has been proved."""

_EVAL = "eval"
_KINDS = "|".join((*PARSERS, _EVAL))
_SINCE_FORMAT_3 = ("heat", _EVAL)
_PROVED: dict[str, Result] = {"x": "X", "o": "O", "draw": "draw"}
_ORDER = {kind: index for index, kind in enumerate(PARSERS)}

# Other programs keep data such as clock times in commands like [%clk 0:05:00].
_MARK = re.compile(rf"(?i)\[(?:%[^][]*+|(?P<kind>{_KINDS})\s++(?P<value>[^][]*+))\]")
_ESCAPE = "&#(" + "|".join(str(ord(char)) for char in '{}[]&"') + ");"
# A quote is escaped only at the start, where it would make a note look like JSON.
_NEEDS_ESCAPE = rf'(?i)[{{}}]|&(?=#)|^"|\[(?=%|(?:{_KINDS})\s)'

# Chess programs write ! as $1, and so on. Their other glyphs judge the position.
_NUMBERED_GLYPHS = {"$1": "!", "$2": "?", "$3": "!!", "$4": "??", "$5": "!?", "$6": "?!"}
_DRAWN_GLYPHS = {"\u2213": "-/+", "\u2a72": "+=", "\u2a71": "=+"}  # Few fonts have these.


class _NoteWithCommands(Note):
    """A `Note` that still knows its commands, so that a review's value stays marked in a `Game`."""

    commands: tuple[str, ...] = ()

    def __repr__(self) -> str:
        return repr(Note(*self))


class Annotation(NamedTuple):
    """A note on a move, with its marks and value parsed. `Note` is its public form, as text."""

    text: str = ""
    glyph: str = ""
    marks: tuple[Mark, ...] = ()
    value: Value | None = None
    commands: tuple[str, ...] = ()
    """Data such as ``[%clk 0:05:00]``, which is kept as it was written and is not drawn."""

    @classmethod
    def from_note(cls, note: Note, naming: AddressNotations) -> Self:
        check_characters(note.text)
        if note.glyph != joined_glyph(note.glyph):
            raise InputError("a glyph is !, ? or two of them, or a sign such as \xb1")
        marks: list[Mark] = []
        value = None
        for kind, written in note.marks:
            if kind == _EVAL:
                value = parse_value(written)
            else:
                marks += parse_marks(kind, written, naming)
        commands = note.commands if isinstance(note, _NoteWithCommands) else ()
        return cls(note.text, note.glyph, _in_order(marks), value, commands)

    def as_note(self) -> Note:
        marks = [(kind_of(mark), str(mark)) for mark in self.marks]
        if self.value is not None:
            marks.append((_EVAL, format_value(self.value)))
        if not self.commands:
            return Note(self.text, self.glyph, tuple(marks))
        note = _NoteWithCommands(self.text, self.glyph, tuple(marks))
        note.commands = self.commands
        return note

    def joined(self, later: "Annotation") -> "Annotation":
        """Return this note and a ``later`` one on the same move as one. The later value wins."""
        return Annotation(
            " ".join(filter(None, (self.text, later.text))),
            joined_glyph(self.glyph + later.glyph),
            _in_order((*self.marks, *later.marks)),
            self.value if later.value is None else later.value,
            self.commands + later.commands,
        )

    @property
    def is_shown(self) -> bool:
        """Whether a figure shows the note: it has words, a glyph such as ``!``, or marks.

        A value alone only shows in a graph.
        """
        return bool(self.text or self.glyph or self.marks)


NO_ANNOTATION = Annotation()


def is_shown(note: Note) -> bool:
    """Return whether a game's ``note`` has words, a glyph or marks, and not only a value."""
    return bool(note.text or note.glyph) or any(kind != _EVAL for kind, _ in note.marks)


def joined_glyph(written: str) -> str:
    """Return a move's glyphs in their usual form: up to two of ``!`` and ``?``, then the others."""
    if len(written) <= 2 and not written.strip("!?"):
        return written
    signs = [
        _NUMBERED_GLYPHS.get(each, each) for each in re.findall(f"[!?]|{POSITION_GLYPH}", written)
    ]
    of_the_move = "".join(each for each in signs if each[0] in "!?")
    return of_the_move[:2] + "".join(dict.fromkeys(each for each in signs if each[0] not in "!?"))


def drawn_glyph(glyph: str) -> str:
    """Return ``glyph`` as a figure draws it: with rare signs spelled out, and none like ``$14``."""
    return "".join(_DRAWN_GLYPHS.get(char, char) for char in glyph if char not in "$0123456789")


def parse_value(written: object) -> Value:
    """Parse the value in ``[eval ...]``: a score from 0 to 1, or ``X``, ``O`` or ``draw``."""
    if proved := _PROVED.get(str(written).strip().lower()):
        return proved
    try:
        score = number(written)
    except InputError:
        score = -1
    if not 0 <= score <= 1:
        raise invalid_value(written, "X's score from 0 to 1, or X, O or draw")
    return score


def score_of(value: Value) -> float:
    """Return X's expected score for a ``value``: 1 for a proved win, and 0.5 for a draw."""
    return {"X": 1.0, "O": 0.0, "draw": 0.5}[value] if isinstance(value, str) else value


def score_for(player: Player, value: Value) -> float:
    """Return the score that ``player`` can expect from a position of this ``value``."""
    return score_of(value) if player == "X" else 1 - score_of(value)


def parse_marks(kind: str, written: object, naming: AddressNotations) -> list[Mark]:
    if kind not in PARSERS:
        raise invalid_value(kind, either((*PARSERS, _EVAL)))
    marks = list(PARSERS[kind](written, naming))
    for mark in marks:
        check_depth(addresses_of(mark), naming.depth)
    return marks


def read_note(
    content: str,
    naming: AddressNotations,
    warn: Callable[[str], object],
    *,
    is_before_format_3: bool = False,
) -> Annotation:
    """Parse the text between a note's braces.

    Before format 3, ``[heat ...]`` and ``[eval ...]`` were only text. So they stay text in a file
    that is known to be that old, and in any other if they are not valid, with a call to ``warn``.
    """
    marks: list[Mark] = []
    values: list[Value] = []
    commands: list[str] = []

    def take(found: re.Match[str]) -> str:
        if not (kind := (found["kind"] or "").lower()):
            commands.append(" ".join(found[0].split()))
            return " "
        if is_before_format_3 and kind in _SINCE_FORMAT_3:
            return found[0]
        try:
            if kind == _EVAL:
                values.append(parse_value(found["value"]))
            else:
                marks.extend(parse_marks(kind, _unescaped(found["value"]), naming))
        except InputError as error:
            if kind not in _SINCE_FORMAT_3:
                raise
            warn(f"{quoted(found[0])} is kept as text; {kind}: {error}")
            return found[0]
        return " "

    text = _unescaped(paragraphs(_MARK.sub(take, content) if "[" in content else content))
    check_characters(text)
    return Annotation(text, "", _in_order(marks), values[-1] if values else None, tuple(commands))


def write_note(note: Annotation) -> str:
    """Return a note as it is written after its move: the glyph, and then the rest in braces."""
    parts = [re.sub(_NEEDS_ESCAPE, _escape, note.text)] if note.text else []
    for kind, marks in groupby(note.marks, kind_of):
        written = [re.sub(r"[][{}]|&(?=#)", _escape, str(mark)) for mark in marks]
        parts += [
            f"[{kind} {each}]" for each in (["; ".join(written)] if kind == "heat" else written)
        ]
    if note.value is not None:
        parts.append(f"[{_EVAL} {format_value(note.value)}]")
    parts += note.commands
    return note.glyph + (f" {{{' '.join(parts)}}}" if parts else "")


def heat_of(note: Annotation) -> tuple[Heat, ...]:
    return tuple(mark for mark in note.marks if isinstance(mark, Heat))


def format_value(value: Value) -> str:
    """Return a value as ``[eval ...]`` has it."""
    return str(value).removesuffix(".0")


def _in_order(marks: Iterable[Mark]) -> tuple[Mark, ...]:
    """Sort marks by kind, as JSON lists them, so that every format gives back the same note."""
    return tuple(sorted(marks, key=lambda mark: _ORDER[kind_of(mark)]))


def paragraphs(text: str) -> str:
    """Return ``text`` with one empty line between paragraphs, and all other space as one space."""
    if "\n" not in text:
        return " ".join(text.split())
    paragraphs = (" ".join(each.split()) for each in re.split(r"\n[^\S\n]*+\n", text))
    return "\n\n".join(filter(None, paragraphs))


def _unescaped(text: str) -> str:
    return re.sub(_ESCAPE, lambda code: chr(int(code[1])), text) if "&" in text else text


def _escape(char: re.Match[str]) -> str:
    return f"&#{ord(char[0])};"
