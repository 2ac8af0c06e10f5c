"""The tokenizer of game files and typed moves. Every character is in a token, or is an error.

Text is read once, from left to right, so whatever starts first wins: a ``#`` in a note is part of
the note, and a ``{`` in a comment or a caption is part of that.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from .. import limits
from ..errors import InputError, quoted
from ..rules import Address
from .notations import NOTATIONS, POSITION_GLYPH, Notation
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
    """What a program writes before a first move, such as the start of a URL."""
    NUMBER = "number"
    MOVE = "move"
    GLYPH = "glyph"
    """``!``, ``?`` or another judgement after a move."""
    NOTE = "note"
    RESULT = "result"
    SIDE_LINE_START = "side_line_start"
    SIDE_LINE_END = "side_line_end"
    MESSAGE = "message"
    """What a bot said after its move."""
    COMMENT = "comment"
    """The text from a ``#`` to the next token. It may hold several comments."""
    TITLE = "title"
    """A line before the moves that has nothing like a move or a key in it."""
    PLAYER = "player"
    """``X`` or ``O`` before a move."""
    PUNCTUATION = "punctuation"
    """The brackets of a list, and the end of a URL."""
    UNKNOWN = "unknown"


class Token(NamedTuple):
    """A piece of text of one `Kind`, with its offset and whether it is the first on its line."""

    kind: str
    text: str
    offset: int
    starts_line: bool


_PROSE = {Kind.NOTE, Kind.KEY, Kind.TAG, Kind.TITLE, Kind.MESSAGE}
_SIDE_LINE_STEPS = {Kind.SIDE_LINE_START: 1, Kind.SIDE_LINE_END: -1}
_LATEST_POSITION = 20_000  # Besides keys, only tags come before one, so this many is ample.

_LONGEST_TITLE = 300  # characters
_SHORT_TEXT = 4_000  # characters, which are too few to pass a limit on spots or tokens

# Editors, web pages and East Asian keyboards leave these in place of what a record needs.
_INVISIBLE = "\xa0\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\x1a"
_FULL_WIDTH = {chr(ord(char) + 0xFEE0): char for char in "0123456789,./;:()[]!?-"}
_LOOK_ALIKES = dict.fromkeys(_INVISIBLE, " ") | _FULL_WIDTH | {"\u3001": ","}
_LOOK_ALIKES |= dict.fromkeys("\u2010\u2011\u2013\u2014\u2212", "-")
QUOTES = '"\u201c\u201d\u201e'
"""Autocorrect turns a plain double quote into one of the others."""

# A run of space is taken in bounded pieces, since the regex engine keeps a record of each repeat.
_SPACE_IN_ARGUMENTS = rf"[\s;,`{QUOTES}]*+"
_SPACE_IN_FILES = r"""
        (?: (?P<comment>\#.*) \s*+
          | \Asep=.\n
          | ^[^\S\n]*+ (?: (?:```|~~~)\w*+[^\S\n]*+$ | [-*+\u2022] [^\S\n]++(?=[\w(\[`{]) )
          | \s*\n | [^\S\n]++ | [;,"`\u201c\u201d\u201e]++
        ){0,1000}"""
# A pasted link has a colon too, but it is followed by // or by a port and a path.
_KEY = (
    r'(?<!["\u201c])(?![xoXO] *:)(?:--)?[^\W\d][\w -]{0,40}?[^\S\n]*+:'
    r"(?!\d*/\S*(?:actions|state)=|//).*"
)
_TAG = (
    r'\[\w+\s+(?:"(?>(?:[^"\\\n]++|\\.){0,1000})"'
    rf"|[{QUOTES[1:]}][^]\n]{{0,2000}}[{QUOTES}])\s*+\]"
)
_TAG_WITH_BARE_QUOTES = r'\[\w+[^\S\n]+"[^]\n]*"\][^\S\n]*+$'
_MOVE_NUMBER = r"[0-9]{1,6}(?:[.\u2026]++(?:[^\S\n]++(?:\.{2,}|\u2026))?"
_ONLY_SPOTS = re.compile("[0-2],[0-2](?>(?:[ /][0-2],[0-2])*)")


def tokenize(source: Source, notation: Notation) -> Iterator[Token]:
    """Return the tokens of ``source``. Text of no other kind is an ``UNKNOWN`` token."""
    if source.is_file or notation is not NOTATIONS["xy"] or not _is_only_moves(source.text):
        return _tokens_of_any_kind(source, notation)
    # Tidy typed moves are the commonest input, and compiling the whole syntax would slow them down.
    words = re.finditer("[^ ]+", source.text)
    return (Token(Kind.MOVE, word[0], word.start(), word.start() == 0) for word in words)


def _is_only_moves(text: str) -> bool:
    """Return whether a short ``text`` is only ``xy`` spots, with one ``/`` or space between two."""
    return len(text) <= _SHORT_TEXT and _ONLY_SPOTS.fullmatch(text) is not None


def _tokens_of_any_kind(source: Source, notation: Notation) -> Iterator[Token]:
    """Yield the tokens of a file or of typed text, trying every kind that may stand at a place."""
    from . import diagrams, grids

    text = _without_look_alikes(source.text)
    text = grids.without_labels(text)
    space_pattern = _SPACE_IN_FILES if source.is_file else _SPACE_IN_ARGUMENTS
    skip_space = re.compile(space_pattern, re.VERBOSE | re.MULTILINE).match
    main_line = _word_pattern(notation, in_side_line=False)
    offset = side_lines = 0
    count = 0  # Keys and comments have limits of their own.
    starts_line, has_moves, has_position_strings = True, False, False
    first_on_line: re.Match[str] | None = None  # a move that a bot's message may follow
    while count < limits.TOKENS:
        space_start, has_comment = offset, False
        while (space := skip_space(text, offset)) and (space_end := space.end()) > offset:
            has_comment = has_comment or bool(space.lastgroup)
            starts_line = starts_line or "\n" in space[0]
            offset = space_end
            if offset < len(text) and text[offset].isalnum():
                break
        if has_comment:
            start = text.index("#", space_start)
            yield Token(Kind.COMMENT, source.text[start:offset], start, False)

        match = None
        may_be_position = not has_moves and count < _LATEST_POSITION
        if starts_line and source.is_file:
            # A grid may begin with spaces or commas, so it is looked for from the line's start.
            match = diagrams.grid_at(text, space_start, offset) if may_be_position else None
            match = match or _line_pattern().match(text, offset)
        if not match and (may_be_position or (starts_line and has_position_strings)):
            match = diagrams.string_at(text, offset)
            has_position_strings = has_position_strings or bool(match)
        if not match:
            if offset == len(text):
                return
            pattern = _word_pattern(notation, in_side_line=True) if side_lines else main_line
            match = pattern.match(text, offset)
        assert match and match.lastgroup  # Any text at all is at least an unknown word.

        kind, line_start = match.lastgroup, offset
        (start, end), offset = match.span(kind), match.end()
        if notation.allows_messages and not side_lines:
            if _is_message(match, None if starts_line else first_on_line, notation):
                kind, start = Kind.MESSAGE, line_start
                end = offset = _end_of_line(text, start)
            is_first = starts_line and source.is_file
            first_on_line = (
                match if kind == Kind.MOVE and (is_first or start > line_start) else None
            )
        if kind == Kind.MOVE:
            has_moves = True
        elif kind in _SIDE_LINE_STEPS:
            side_lines += _SIDE_LINE_STEPS[kind]
        elif kind in (Kind.UNKNOWN, Kind.PLAYER) and starts_line and source.is_file:
            line_end = _end_of_line(text, start)
            if not (has_moves or side_lines) and _is_title(text[start:line_end], notation):
                kind, end, offset = Kind.TITLE, line_end, line_end
        # The user's own words are kept as they were written, look-alikes and all.
        yield Token(kind, (source.text if kind in _PROSE else text)[start:end], start, starts_line)
        starts_line = False
        count += kind != Kind.KEY
    raise ParseError(
        f"an input may hold {limits.TOKENS:,} moves, numbers and notes in all; split it here",
        offset,
    )


def _end_of_line(text: str, offset: int) -> int:
    return end if (end := text.find("\n", offset)) >= 0 else len(text)


def _kinds_in(line: str, notation: Notation) -> list[str]:
    return [token.kind for token in tokenize(Source(line, str, is_file=False), notation)]


def _is_message(token: re.Match[str], move: re.Match[str] | None, notation: Notation) -> bool:
    """Return whether the rest of the line, from ``token`` on, is what a bot or its referee said."""
    rest = token.string[token.start() : _end_of_line(token.string, token.start())]
    if move is None:
        return bool(re.match(r"\$[0-9]+ +[^\W\d]", rest))
    if token.lastgroup == Kind.MOVE:  # A log gives each of its moves after the same words.
        return _has_prefix(move) and not _has_prefix(token)
    if token.lastgroup == Kind.NOTE or rest.startswith("{"):
        return False
    is_glyph = token.lastgroup == Kind.GLYPH and token[0] == rest.split()[0]
    if rest[0].isalpha() or (
        _has_prefix(move) and not (is_glyph or token.lastgroup == Kind.RESULT)
    ):
        return True
    plain = notation._replace(allows_messages=False)
    kinds = _kinds_in(re.split("[{#]", rest)[0], plain)
    levels = accumulate(_SIDE_LINE_STEPS.get(kind, 0) for kind in kinds)
    outside = [kind for kind, level in zip(kinds, levels, strict=True) if not level]
    goes_on_after_brackets = rest.startswith("(") and Kind.MOVE in outside
    return Kind.UNKNOWN in kinds and not goes_on_after_brackets


def _has_prefix(move: re.Match[str]) -> bool:
    return move.start(Kind.MOVE) > move.start()


def _is_title(line: str, notation: Notation) -> bool:
    """Return whether a line has words, and nothing that may be a mistyped move, key or note."""
    if len(line) > _LONGEST_TITLE or re.search(r"[:={}]|(?<![0-9])[0-2] ?[,./] ?[0-2]\b", line):
        return False
    has_words = any(word.strip("xoeXOE") for word in re.findall(r"[^\W\d_]{2,}", line))
    return has_words and Kind.MOVE not in _kinds_in(line.replace("/", " "), notation)


def _without_look_alikes(text: str) -> str:
    """Replace invisible and full-width characters with plain ones, one for one, keeping offsets."""
    if text.isascii():
        return text.replace("\x1a", " ")
    for odd, plain in _LOOK_ALIKES.items():
        text = text.replace(odd, plain)
    return text


@cache
def _line_pattern() -> re.Pattern[str]:
    """Return the pattern of the tokens that can only begin a line: sentences, keys and tags."""
    from .diagrams import SENTENCE

    return re.compile(
        rf"(?P<diagram>{SENTENCE})|(?P<key>{_KEY})|(?P<tag>{_TAG}|{_TAG_WITH_BARE_QUOTES})",
        re.MULTILINE,
    )


@cache
def _word_pattern(notation: Notation, *, in_side_line: bool) -> re.Pattern[str]:
    """Return the pattern of the tokens that can stand anywhere in a line, with a group for each."""
    # In a side line, 5) is a move and then the line's end. Elsewhere it is a move number.
    number = _MOVE_NUMBER + (")" if in_side_line else r"|\))")
    unknown = r"\S[^\s{()]*+" if in_side_line else r"\S[^\s{]*+"
    return re.compile(
        rf"(?P<opening>{notation.opening})|(?P<result>{notation.results})(?![\w/-])"
        rf"|(?P<number>{number})|{notation.prefix}(?P<move>{notation.move})(?:\.(?!\S))?"
        rf"|(?P<note>\{{[^{{}}]*+\}})|(?P<glyph>[!?]++|{POSITION_GLYPH})|(?P<tag>{_TAG})"
        r"|(?P<side_line_start>\()|(?P<side_line_end>\))|(?P<player>[xoXO](?: *:|(?=[\s,;\"])))"
        r"""|(?P<punctuation>\[(?![^\W\d]\w*\s+")|\]|(?<=[0-9])&\w+=\S*)"""
        rf"|(?P<unknown>{unknown})",
        re.MULTILINE,
    )


class Word(NamedTuple):
    """A decoded move token: one bare spot, or the spots that make up one move."""

    spots: Address
    offset: int
    is_joined: bool
    player: str
    """The player that the token names, as in ``x14``, or an empty string."""


def decode(moves: Sequence[Token], notation: Notation, depth: int) -> list[Word]:
    """Decode each of the ``moves`` into a word.

    Raise `ParseError` for one that is off the board.
    """
    known: dict[str, tuple[Address, bool, str]] = {}
    words = []
    for move in moves:
        if move.text not in known:
            text = move.text.lower()
            player = text[0].upper() if text[0] in notation.players else ""
            try:
                known[move.text] = notation.decode(text, depth), notation.is_joined(text), player
            except InputError as error:
                problem = f"{quoted(move.text)} is off the board: {error}"
                raise ParseError(problem, move.offset) from None
        spots, is_joined, player = known[move.text]
        words.append(Word(spots, move.offset, is_joined, player))
    return words
