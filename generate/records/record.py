"""From tokens to records: the settings, start, moves and notes of each game in an input."""

import json
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from .. import limits
from ..errors import quoted
from ..syntax import diagrams
from ..syntax.diagrams import Diagram
from ..syntax.notations import LISTS_OF_SPOTS, NOTATIONS, Notation
from ..syntax.source import ParseError, Setting, Source
from ..syntax.tokens import Kind, Token, tokenize

POSITION_TAGS = ("fen", "position", "ufen", "state")
_ANY_WORD = NOTATIONS["xy"]._replace(move=r"[^\s{}#]++")
_CONTEXT = 2_000  # characters around an unknown word that are enough to tell what it is


class UnknownWord(ParseError):
    """Text that is no token at all."""


@dataclass
class Record:
    """One game as it was written. It takes the engine to group bare spots into moves."""

    settings: list[Setting] = field(default_factory=list)
    """What its own tags and position say. The file's keys apply as well."""
    diagram_parts: list[Token] = field(default_factory=list)
    start: Diagram | None = None
    """The position that those parts make."""
    moves: list[Token] = field(default_factory=list)
    numbers: list[Token] = field(default_factory=list)
    notes: list[Token] = field(default_factory=list)
    """Notes and glyphs."""
    results: list[Token] = field(default_factory=list)
    has_ended: bool = False
    """Whether a result has come after the moves."""

    def split(self, starts: Sequence[int]) -> list["Record"]:
        """Cut it into games at these offsets of moves. Its move numbers are left out."""
        records = [Record() for _ in starts]
        for part in ("moves", "notes", "results"):
            for token in getattr(self, part):
                getattr(records[max(0, bisect_right(starts, token.offset) - 1)], part).append(token)
        return records


@dataclass
class Document:
    """All that an input holds."""

    source: Source
    notation: Notation
    notation_name: str
    settings: list[Setting] = field(default_factory=list)
    records: list[Record] = field(default_factory=lambda: [Record()])
    passed_over: dict[str, list[Token]] = field(default_factory=dict)
    """What is read but is not part of a game: comments, tags, side lines and messages."""

    def doubts(self) -> Iterator[str]:
        """A warning for each kind of text that was dropped and may have mattered."""
        for kind, one, many in (
            (Kind.SIDE_LINE_START, "a side line was", "side lines were"),
            (Kind.MESSAGE, "text after a move was", "lines' text after a move was"),
        ):
            if tokens := self.passed_over.get(kind):
                what = f"{len(tokens):,} {many}" if tokens[1:] else one
                yield f"{self.source.place(tokens[0].offset)}: {what} passed over"


def notation_key(source: Source) -> Setting | None:
    """A file's ``notation:``, which may stand anywhere but is needed before the first move."""
    if source.is_file and (last := source.text.lower().rfind("notation")) >= 0:
        for token in tokenize(source, _ANY_WORD):
            if token.kind == Kind.KEY and re.match(r"(?i)-*notation[\s-]*:", token.text):
                return setting_of(token, source)
            if token.offset > last:
                break
    return None


def read_document(source: Source, notation_name: str) -> Document:
    notation = NOTATIONS[notation_name]
    if notation_name == "xy" and re.search(r"(?m)^[^\S\n]*+\[\s*+\[\s*+\[", source.text):
        notation = LISTS_OF_SPOTS
    document = Document(source, notation, notation_name)
    reader = _Reader(document)
    for token in _main_line(document):
        reader.take(token)
    for record in document.records:
        if record.diagram_parts:
            _read_start(record, document)
        if record.numbers and re.fullmatch(notation.move, "1"):
            _tell_numbers_from_moves(record, document)
    return document


def _main_line(document: Document) -> Iterator[Token]:
    """The tokens outside side lines. Those inside must still be tokens."""
    open_lines: list[Token] = []
    for token in tokenize(document.source, document.notation):
        if token.kind == Kind.UNKNOWN:
            raise _unknown_word(token, document)
        if token.kind == Kind.SIDE_LINE_START:
            if not open_lines:
                document.passed_over.setdefault(token.kind, []).append(token)
            open_lines.append(token)
            if len(open_lines) > limits.NESTED_SIDE_LINES:
                problem = f"side lines may be nested {limits.NESTED_SIDE_LINES} deep at most"
                raise ParseError(problem, token.offset)
        elif token.kind == Kind.SIDE_LINE_END:
            if not open_lines:
                raise ParseError(
                    "this ) closes no side line; remove it, or add the (", token.offset
                )
            open_lines.pop()
        elif not open_lines or token.kind == Kind.KEY:
            yield token
    if open_lines:
        raise ParseError("this ( starts a side line that is never closed", open_lines[0].offset)


class _Reader:
    """Sorts tokens into records, and starts a new record wherever a game must have ended."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._record = document.records[0]
        self._keys: Counter[str] = Counter()

    def take(self, token: Token) -> None:
        if self._starts_another_game(token):
            if len(self._document.records) == limits.GAMES:
                problem = f"an input may hold {limits.GAMES:,} games; split it here"
                raise ParseError(problem, token.offset)
            self._record = Record()
            self._document.records.append(self._record)
        record = self._record
        match token.kind:
            case Kind.MOVE:
                record.moves.append(token)
            case Kind.NUMBER:
                record.numbers.append(token)
            case Kind.NOTE | Kind.GLYPH:
                self._take_note(token)
            case Kind.RESULT:
                record.results.append(token)
                record.has_ended = True
            case Kind.KEY:
                self._take_key(token)
            case Kind.DIAGRAM:
                self._take_diagram(token)
            case Kind.TAG:
                self._take_tag(token)
            case Kind.COMMENT | Kind.MESSAGE:
                self._pass_over(token)

    def _starts_another_game(self, token: Token) -> bool:
        record = self._record
        if token.kind == Kind.MOVE:
            return record.has_ended
        if token.kind == Kind.TAG or token.kind == Kind.OPENING:
            return record.has_ended or bool(record.moves)
        if token.kind == Kind.NUMBER:
            # Markdown lets a list number every line 1, so only a fall from a higher number counts.
            is_restart = token.starts_line and token.text == "1." and bool(record.numbers)
            return record.has_ended or (is_restart and number_of(record.numbers[-1]) > 1)
        return False

    def _take_note(self, token: Token) -> None:
        if token.kind == Kind.GLYPH and not self._record.moves:
            raise ParseError(
                f"{quoted(token.text)} must follow the move that it judges", token.offset
            )
        if not self._record.moves and re.match(r'\{\s*+"[^"]*+"\s*+:', token.text):
            raise ParseError("this is JSON, which must be a file of its own", token.offset)
        self._record.notes.append(token)
        if "[%" in token.text:  # Another program's command is dropped as a comment is.
            self._pass_over(token._replace(kind=Kind.COMMENT))

    def _take_key(self, token: Token) -> None:
        name = token.text.partition(":")[0]
        self._keys[name] += 1
        if self._keys[name] > limits.PLACES:
            raise ParseError(f"a key may be set {limits.PLACES:,} times at most", token.offset)
        if len(self._keys) > limits.KEYS:
            raise ParseError(f"a file may set {limits.KEYS:,} different keys at most", token.offset)
        self._document.settings.append(setting_of(token, self._document.source))

    def _take_diagram(self, token: Token) -> None:
        record = self._record
        if record.moves:
            raise ParseError("a position must come before the moves", token.offset)
        record.diagram_parts.append(token)
        if "#" in token.text and "\n" in token.text:
            self._pass_over(token._replace(kind=Kind.COMMENT))

    def _take_tag(self, token: Token) -> None:
        name, _, rest = token.text[1:].partition('"')
        name, value = name.strip().lower(), rest.rpartition('"')[0].strip()
        self._pass_over(token)
        if len(self._document.passed_over[Kind.TAG]) > limits.TAGS:
            raise ParseError(f"an input may hold {limits.TAGS:,} tags; split it here", token.offset)
        if name == "result":
            self._record.results.append(token._replace(text=value))
        elif name in ("x", "o") and value not in ("", "-", "?"):
            plain = re.sub(r'\\(["\\])', r"\1", value).replace("{", "{{").replace("}", "}}")
            place = self._document.source.place(token.offset)
            self._record.settings.append(Setting("say", f"{name}={plain}", place))
        elif name in POSITION_TAGS and value not in ("", "-", "?"):
            if not (match := diagrams.string_at(value, 0)) or match[0] != value:
                advice = diagrams.HOW_TO_GIVE_A_POSITION
                raise ParseError(
                    f"the position in this tag is in no known form; {advice}", token.offset
                )
            self._take_diagram(token._replace(text=value))

    def _pass_over(self, token: Token) -> None:
        self._document.passed_over.setdefault(token.kind, []).append(token)


def number_of(token: Token) -> int:
    return int(token.text.rstrip(".)"))


def _read_start(record: Record, document: Document) -> None:
    start = record.start = Diagram(record.diagram_parts[0].offset)
    for token in record.diagram_parts:
        start.add(token.text, token.offset, document.notation_name)
    if start.depth is None:
        raise ParseError("this describes a position, but there is no grid for it", start.offset)
    place = document.source.place(start.offset)
    record.settings += [Setting(key, value, place) for key, value in start.keys.items()]


def _tell_numbers_from_moves(record: Record, document: Document) -> None:
    """Where a move is a number, digits and a point are not always a move number."""
    offsets = [move.offset for move in record.moves]
    for number in record.numbers:
        end = number.offset + len(number.text)
        following = document.source.text[end : end + 1]
        if following.isdigit() and number_of(number) > bisect_right(offsets, end - 1) + 1:
            word = quoted(number.text + following)
            raise UnknownWord(f"{word} is not a move; {document.notation.example}", number.offset)
    # A lone number at the very end is a move with a full stop after it.
    last = record.numbers[-1]
    if len(record.numbers) == 1 and last.text.endswith(".") and [last.offset] > offsets[-1:]:
        record.moves.append(last._replace(kind=Kind.MOVE, text=last.text.rstrip(".")))
        record.numbers.clear()


def setting_of(token: Token, source: Source) -> Setting:
    key, value = (part.strip() for part in re.split("[:\uff1a]", token.text, maxsplit=1))
    if len(value) > 1 and value[0] == value[-1] == '"':
        try:
            value = str(json.loads(value, strict=False))
        except ValueError:
            raise ParseError(
                f"{quoted(value)} is in double quotes, so it must be a JSON string;"
                ' inside it, write \\" for a quote and \\\\ for a backslash',
                token.offset,
            ) from None
    return Setting(key.removeprefix("--"), value, source.place(token.offset))


def _unknown_word(token: Token, document: Document) -> ParseError:
    """Say what the text most likely is, and what to do about it."""
    text, offset = document.source.text, token.offset
    before = text[max(0, offset - _CONTEXT) : offset]
    line = before.rpartition("\n")[2] + text[offset : offset + _CONTEXT].partition("\n")[0]
    # The word's first part may have passed for a token, as 1. does in 1.1/2.0.
    word = re.split(r"[\s}]", before)[-1] + token.text
    record = document.records[-1]
    if token.text.startswith("{"):
        return ParseError("this { starts a note that is never closed with }", offset)
    if token.text.startswith("}"):
        return ParseError("this } closes no note; remove it, or add the {", offset)
    if diagrams.string_at(text, offset):
        return ParseError("a position must come before the moves", offset)
    if diagrams.looks_like_a_position(before + text[offset:][:_CONTEXT]):
        advice = diagrams.HOW_TO_GIVE_A_POSITION
        return ParseError(f"this looks like a position, in no form that is known; {advice}", offset)
    if not record.moves and (stray := diagrams.stray_sign_in_row(line)):
        problem = f"{quoted(stray)} is not a cell; a grid has x, o, and a dot for an empty cell"
        return ParseError(problem, offset)
    return UnknownWord(f"{quoted(word)} is not a move; {document.notation.example}", offset)
