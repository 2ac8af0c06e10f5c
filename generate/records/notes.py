"""The text in a note's braces: words, and marks such as ``[arrow 1,1:0,0]``.

A character that would end a note or start a mark is written as in HTML: ``&#125;`` is ``}``.
"""

import re
from collections.abc import Iterable

from ..rules import Note

MARK_KINDS = ("highlight", "arrow", "label")

# Other programs keep data such as clock times in commands like [%clk 0:05:00].
_MARK = re.compile(
    rf"\[(?:%[^][]*+|(?P<kind>{'|'.join(MARK_KINDS)})\s++(?P<value>[^][]*+))\]", re.I
)
_ESCAPABLE = '{}[]&"'
_ESCAPE = re.compile("&#(" + "|".join(str(ord(char)) for char in _ESCAPABLE) + ");")
# A quote is escaped only at the start, where it would make a note look like JSON.
_NEEDS_ESCAPE = re.compile(rf'[{{}}]|&(?=#)|^"|\[(?=%|(?:{"|".join(MARK_KINDS)})\s)', re.I)


def read_note(braced: str) -> Note:
    text, marks = braced[1:-1], []
    if "[" in text:
        found = (mark for mark in _MARK.finditer(text) if mark["kind"])
        marks = [(mark["kind"].lower(), _unescaped(mark["value"])) for mark in found]
        text = _MARK.sub(" ", text)
    return Note(_unescaped(text), marks=tuple(marks))


def write_note(note: Note) -> str:
    """What follows the move: its glyph, then the rest in braces."""
    parts = [_NEEDS_ESCAPE.sub(_escape, note.text)] if note.text else []
    parts += [f"[{kind} {re.sub(r'[][{}]|&(?=#)', _escape, value)}]" for kind, value in note.marks]
    return note.glyph + (f" {{{' '.join(parts)}}}" if parts else "")


def joined(notes: list[Note]) -> Note:
    """Several notes on one move, as one. A glyph has two signs at most."""
    return Note(
        " ".join(note.text for note in notes if note.text),
        "".join(note.glyph for note in notes)[:2],
        in_order(mark for note in notes for mark in note.marks),
    )


def in_order(marks: Iterable[tuple[str, str]]) -> tuple[tuple[str, str], ...]:
    """Marks sorted by kind, as JSON lists them, so that every format gives back the same note."""
    return tuple(sorted(marks, key=lambda mark: MARK_KINDS.index(mark[0])))


def _unescaped(text: str) -> str:
    text = " ".join(text.split())
    return _ESCAPE.sub(lambda code: chr(int(code[1])), text) if "&" in text else text


def _escape(char: re.Match[str]) -> str:
    return f"&#{ord(char[0])};"
