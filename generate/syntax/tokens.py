"""The one tokenizer. Every character of a record belongs to a token, or is an error.

Text is read once, from left to right, so whatever starts first wins: a ``#`` in a note is part of
the note, and a ``{`` in a comment or a caption is part of that.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from .. import limits
from . import diagrams
from .notations import Notation
from .source import ParseError, Source


class Kind:
    """The kinds of token, each named as the group that matches it. An enum would be slower."""

    KEY = "key"
    """A ``key: value`` line."""
    TAG = "tag"
    """``[Name "value"]``"""
    DIAGRAM = "diagram"
    """A grid, a position string, or a sentence about a grid."""
    OPENING = "opening"
    """What a program writes before a first move, such as the start of a link."""
    NUMBER = "number"
    MOVE = "move"
    GLYPH = "glyph"
    """``!`` or ``?`` after a move."""
    NOTE = "note"
    RESULT = "result"
    SIDE_LINE_START = "side_line_start"
    SIDE_LINE_END = "side_line_end"
    MESSAGE = "message"
    """What a bot said after its move."""
    COMMENT = "comment"
    """Only the first is reported, to say that there are some. The rest count as space."""
    PUNCTUATION = "punctuation"
    """The brackets of a list, and the end of a link."""
    UNKNOWN = "unknown"


class Token(NamedTuple):
    kind: str
    text: str
    offset: int
    starts_line: bool


_PROSE = {Kind.NOTE, Kind.KEY, Kind.TAG}
_SIDE_LINE_STEPS = {Kind.SIDE_LINE_START: 1, Kind.SIDE_LINE_END: -1}
_LATEST_POSITION = 20_000  # Besides keys, only tags come before one, so this many is ample.

# Editors, web pages and East Asian keyboards leave these in place of what a record needs.
_INVISIBLE = "\xa0\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\x1a"
_FULL_WIDTH = {chr(ord(char) + 0xFEE0): char for char in "0123456789,./;:()[]!?-"}
_LOOK_ALIKES = dict.fromkeys(_INVISIBLE, " ") | _FULL_WIDTH | {"\u3001": ","}

# A run of space is taken in bounded pieces, since the regex engine keeps a record of each repeat.
_SPACE_IN_ARGUMENTS = re.compile(r'[\s;,"`]*+')
_SPACE_IN_FILES = re.compile(
    r"""(?: (?P<comment>\#.*) \s*+
          | \Asep=.\n
          | ^[^\S\n]*+ (?: (?:```|~~~)\w*+[^\S\n]*+$ | [-*+\u2022] [^\S\n]++(?=[\w(\[`{]) )
          | \s*\n | [^\S\n]++ | [;,"`]++
        ){0,1000}""",
    re.VERBOSE | re.MULTILINE,
)
# A pasted link has a colon too, but it is followed by // or by a port and a path.
_KEY = r'(?<!")(?:--)?[^\W\d][\w -]{0,40}?[^\S\n]*+:(?!\d*/\S*(?:actions|state)=|//).*'
_TAG = r'\[\w+\s+"(?>(?:[^"\\\n]++|\\.){0,1000})"\s*+\]'
_TAG_WITH_BARE_QUOTES = r'\[\w+[^\S\n]+"[^]\n]*"\][^\S\n]*+$'
_MESSAGE = re.compile(r"[^\W\d_].*")


def tokenize(source: Source, notation: Notation) -> Iterator[Token]:
    """The tokens of ``source``. Text that is none of the other kinds is an ``UNKNOWN`` token."""
    text = _without_look_alikes(source.text)
    skip_space = (_SPACE_IN_FILES if source.is_file else _SPACE_IN_ARGUMENTS).match
    main_line = _word_pattern(notation, r"[0-9]{1,6}(?:\.+|\))")
    offset = side_lines = 0
    starts_line, has_comment, has_moves, may_be_message = True, False, False, False
    count = 0  # Keys have a limit of their own.
    while count < limits.TOKENS:
        space_start = offset
        while (space := skip_space(text, offset)) and (space_end := space.end()) > offset:
            if not has_comment and space.lastgroup:
                has_comment = True
                yield Token(Kind.COMMENT, space["comment"], space.start("comment"), False)
            starts_line = starts_line or "\n" in space[0]
            offset = space_end
            if offset < len(text) and text[offset].isalnum():
                break

        match = None
        may_be_position = not has_moves and count < _LATEST_POSITION
        if starts_line and source.is_file:
            # A grid may begin with spaces or commas, so it is looked for from the line's start.
            match = diagrams.grid_at(text, space_start, offset) if may_be_position else None
            match = match or _line_pattern().match(text, offset)
        if may_be_position and not match:
            match = diagrams.string_at(text, offset)
        if not match:
            if offset == len(text):
                return
            # In a side line, 5) is a move and then the line's end. Elsewhere it is a move number.
            pattern = _word_pattern(notation, r"[0-9]{1,6}\.+") if side_lines else main_line
            match = pattern.match(text, offset)
        assert match and match.lastgroup  # Any text at all is at least an unknown word.

        kind = match.lastgroup
        (start, end), offset = match.span(kind), match.end()
        if kind == Kind.MOVE:
            has_moves = True
        elif kind in _SIDE_LINE_STEPS:
            side_lines += _SIDE_LINE_STEPS[kind]
        elif may_be_message and not starts_line and (message := _MESSAGE.match(text, start)):
            kind, end, offset = Kind.MESSAGE, message.end(), message.end()
        # The user's own words are kept as they were written, look-alikes and all.
        yield Token(kind, (source.text if kind in _PROSE else text)[start:end], start, starts_line)
        if notation.allows_messages:
            may_be_message = kind == Kind.MOVE and starts_line and source.is_file
        starts_line = False
        count += kind != Kind.KEY
    raise ParseError(
        f"an input may hold {limits.TOKENS:,} moves, numbers and notes in all; split it here",
        offset,
    )


def _without_look_alikes(text: str) -> str:
    """Each replacement is one character for one, so offsets stay as they are."""
    if text.isascii():
        return text.replace("\x1a", " ")
    for odd, plain in _LOOK_ALIKES.items():
        text = text.replace(odd, plain)
    return text


@cache
def _line_pattern() -> re.Pattern[str]:
    """The tokens that only the start of a line can begin."""
    return re.compile(
        rf"(?P<diagram>{diagrams.SENTENCE})|(?P<key>{_KEY})|(?P<tag>{_TAG}|{_TAG_WITH_BARE_QUOTES})",
        re.MULTILINE,
    )


@cache
def _word_pattern(notation: Notation, move_number: str) -> re.Pattern[str]:
    return re.compile(
        rf"""(?P<opening>{notation.opening})|(?P<result>{notation.results})(?![\w/-])"""
        rf"""|(?P<number>{move_number})|{notation.prefix}(?P<move>{notation.move})(?:\.(?!\S))?"""
        rf"""|(?P<note>\{{[^{{}}]*+\}})|(?P<glyph>[!?]++)|(?P<tag>{_TAG})"""
        r"""|(?P<side_line_start>\()|(?P<side_line_end>\))"""
        r"""|(?P<punctuation>\[(?![^\W\d]\w*\s+")|\]|(?<=[0-9])&\w+=\S*)|(?P<unknown>\S[^\s{]*+)""",
        re.MULTILINE,
    )
