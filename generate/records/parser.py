"""From tokens to records: the keys of an input, and each game in it as it was written."""

import math
import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import takewhile

from .. import limits
from ..errors import quoted
from ..options import DECLARED
from ..syntax.notations import LISTS_OF_SPOTS, NOTATIONS
from ..syntax.source import ParseError, Setting, Source
from ..syntax.tokens import QUOTES, Kind, Token, tokenize
from .record import (
    BracketedSpot,
    MoveText,
    Record,
    Tag,
    hand_over_introduction,
    has_empty_line,
    start_of_next_tags,
)

_POSITION_TAGS = ("fen", "position", "ufen", "state")
_NO_VALUE = ("", "-", "?")
_ANY_WORD = NOTATIONS["xy"]._replace(move=r"[^\s{}#]++")
_ROW_BEFORE_COLUMN = r"(?i)(?:(?!col).)*?(?<![a-z])row\W*?[,;|\t]\W*+\w*?col(?:umn)?\b"
_JSON_OBJECT = r'\{\s*+"[^"]*+"\s*+:'
_CONTEXT = 2_000  # characters around an unknown word that are enough to tell what it is


class UnknownWord(ParseError):
    """The error for a word that is not a move, nor any other kind of token."""


class ParsedInput:
    """An input's tokens, sorted into its keys and a record for each of its games."""

    def __init__(self, source: Source, notation_name: str) -> None:
        self.source, self.notation_name = source, notation_name
        self.notation = NOTATIONS[notation_name]
        if notation_name == "xy" and _has_lists_of_spots(source.text):
            self.notation = LISTS_OF_SPOTS
        self.settings: list[Setting] = []
        self.key_comments: dict[str, list[Token]] = defaultdict(list)
        """The comments that stand above each key."""
        self.records = [Record()]
        self.titles: list[Token] = []
        self.messages: list[Token] = []
        self._open_lines: list[MoveText] = []
        self._waiting: list[Token] = []  # comments that belong to whatever comes next
        self._keys: Counter[str] = Counter()
        self._tag_count = 0
        self._tag_offsets: dict[str, int] = {}  # of the present record's tags, by name
        self.key_spans: list[range] = []
        """The offsets of each key that stands inside a side line."""

        for token in tokenize(source, self.notation):
            if self._open_lines and token.kind != Kind.KEY:
                self._take_in_side_line(token)
            else:
                self._take(token)
        self._finish()

    @cached_property
    def first_moves(self) -> list[Token]:
        """The moves of the first game that has any. They imply the depth of a game with none."""
        return next((record.moves for record in self.records if record.moves), [])

    def _take(self, token: Token) -> None:
        if self._starts_another_game(token):
            ended, started = self.records[-1], self._start_game(token)
            hand_over_introduction(ended, started, self.source.text, token)
        record = self.records[-1]
        if self._waiting and token.kind not in (Kind.KEY, Kind.TAG, Kind.COMMENT, Kind.TITLE):
            record.comments += self._waiting
            self._waiting = []
        match token.kind:
            case Kind.MOVE:
                record.moves.append(token)
            case Kind.NUMBER:
                record.numbers.append(token)
            case Kind.PLAYER:
                record.players.append(token)
            case Kind.NOTE | Kind.GLYPH:
                self._take_note(token, record)
            case Kind.RESULT:
                record.results.append(token)
                record.has_ended = True
            case Kind.KEY:
                self._take_key(token)
            case Kind.DIAGRAM:
                self._take_diagram(token, record)
            case Kind.TAG:
                self._take_tag(token)
            case Kind.COMMENT | Kind.TITLE | Kind.MESSAGE:
                self._take_comment(token, record)
            case Kind.SIDE_LINE_START:
                self._open_side_line(token, record)
            case Kind.SIDE_LINE_END:
                raise ParseError(
                    "this ) closes no side line; remove it, or add the (", token.offset
                )
            case Kind.UNKNOWN:
                raise self._unknown_word(token)

    def _start_game(self, first: Token) -> Record:
        """Add a record for the game that begins with the token ``first``, and return it."""
        if len(self.records) == limits.GAMES:
            problem = f"an input may hold {limits.GAMES:,} games; split it here"
            raise ParseError(problem, first.offset)
        self.records.append(Record())
        self._tag_offsets = {}
        return self.records[-1]

    def _take_in_side_line(self, token: Token) -> None:
        line = self._open_lines[-1]
        match token.kind:
            case Kind.MOVE:
                line.moves.append(token)
            case Kind.NUMBER:
                line.numbers.append(token)
            case Kind.PLAYER:
                line.players.append(token)
            case Kind.NOTE | Kind.GLYPH:
                line.notes.append(token)
            case Kind.COMMENT | Kind.RESULT:
                line.comments.append(token)
            case Kind.SIDE_LINE_START:
                self._open_side_line(token, line)
            case Kind.SIDE_LINE_END:
                self._open_lines.pop().end = token.offset + 1
            case Kind.PUNCTUATION:
                pass
            case _:
                line.stray = line.stray or token

    def _open_side_line(self, token: Token, outer: MoveText) -> None:
        if len(self._open_lines) == limits.NESTED_SIDE_LINES:
            problem = f"side lines may be nested {limits.NESTED_SIDE_LINES} deep at most"
            raise ParseError(problem, token.offset)
        outer.side_lines.append(line := MoveText(token.offset))
        self._open_lines.append(line)

    def _starts_another_game(self, token: Token) -> bool:
        record = self.records[-1]
        if token.kind in (Kind.MOVE, Kind.PLAYER):
            return record.has_ended
        if token.kind in (Kind.TAG, Kind.OPENING):
            return record.has_ended or bool(record.moves)
        if token.kind == Kind.NUMBER:
            # Markdown lets a list number every line 1, so only a fall from a higher number counts.
            is_restart = token.starts_line and token.text == "1." and bool(record.numbers)
            return record.has_ended or (is_restart and number_of(record.numbers[-1]) > 1)
        if token.kind == Kind.RESULT and record.has_ended:  # The next game has no moves.
            return has_empty_line(self.source.text, record.results[-1].offset, token.offset)
        if token.kind == Kind.DIAGRAM and token.starts_line:
            return _is_position_string(token.text) and any(
                _is_position_string(each.text) for each in record.diagrams
            )
        return False

    def _take_note(self, token: Token, record: Record) -> None:
        if token.kind == Kind.GLYPH and not record.moves:
            problem = f"{quoted(token.text)} must follow the move that it judges"
            raise ParseError(problem, token.offset)
        if not record.moves and re.match(_JSON_OBJECT, token.text):
            raise ParseError(_about_json(self.source.text[: token.offset]), token.offset)
        record.notes.append(token)

    def _take_comment(self, token: Token, record: Record) -> None:
        if token.kind == Kind.TITLE:
            self._take_title(token)
        elif token.kind == Kind.MESSAGE:
            self.messages.append(token)
        has_tags = bool(self._tag_offsets)
        if record.moves or record.notes or record.has_ended or (record.diagrams and not has_tags):
            record.comments.append(token)
        elif self.settings or has_tags:
            self._waiting.append(token)
        else:
            record.heading.append(token)

    def _take_title(self, token: Token) -> None:
        first_word = token.text.split()[0]
        if first_word.lower().lstrip("-").replace("-", "_") in DECLARED.keys() - {"game", "set"}:
            raise self._unknown_word(token._replace(text=first_word))  # It lacks only its colon.
        if self.notation_name == "xy" and re.match(_ROW_BEFORE_COLUMN, token.text):
            raise ParseError(
                "this header puts the row first, but a spot is column,row;"
                " swap the columns, or use --notation rowcol",
                token.offset,
            )
        self.titles.append(token)

    def _take_key(self, token: Token) -> None:
        setting = setting_of(token, self.source)
        self._keys[setting.key] += 1
        if self._keys[setting.key] > limits.PLACES:
            raise ParseError(f"a key may be set {limits.PLACES:,} times at most", token.offset)
        if len(self._keys) > limits.KEYS:
            raise ParseError(f"a file may set {limits.KEYS:,} different keys at most", token.offset)
        self.settings.append(setting)
        if self._waiting:
            self.key_comments[setting.key] += self._waiting
            self._waiting = []
        if self._open_lines:
            self.key_spans.append(range(token.offset, token.offset + len(token.text)))

    def _take_diagram(self, token: Token, record: Record) -> None:
        if record.moves:
            raise ParseError("a position must come before the moves", token.offset)
        record.diagrams.append(token)
        if "#" in token.text and "\n" in token.text:
            written = self.source.text[token.offset : token.offset + len(token.text)]
            record.comments.append(token._replace(kind=Kind.COMMENT, text=written))

    def _take_tag(self, token: Token) -> None:
        self._tag_count += 1
        if self._tag_count > limits.TAGS:
            raise ParseError(f"an input may hold {limits.TAGS:,} tags; split it here", token.offset)
        name, rest = re.split(f"[{QUOTES}]", token.text[1:-1].strip().rstrip("]"), maxsplit=1)
        name, value = name.strip(), re.sub(r'\\(["\\])', r"\1", rest.rstrip()[:-1].strip())
        record = self._record_of_tag(name.lower(), token)
        record.heading += self._waiting
        self._waiting = []
        if name.lower() in _POSITION_TAGS and value not in _NO_VALUE:
            from ..syntax.diagrams import HOW_TO_GIVE_A_POSITION

            if not _is_position_string(value):
                problem = f"the position in this tag is in no known form; {HOW_TO_GIVE_A_POSITION}"
                raise ParseError(problem, token.offset)
            self._take_diagram(token._replace(text=value), record)
            return
        record.tags.append(Tag(name, value, token.offset))
        if name.lower() == "result":
            record.results.append(token._replace(text=value.replace("\u2013", "-")))

    def _record_of_tag(self, name: str, token: Token) -> Record:
        """Return the record of the game that a tag such as ``[X "Anna"]`` belongs to.

        That is the present game, unless it has a tag of this ``name`` already. In that case
        `start_of_next_tags` decides whether a new game has begun.
        """
        record, offsets = self.records[-1], self._tag_offsets
        if name in offsets and (
            start := start_of_next_tags(record, self.source.text, offsets[name], token.offset)
        ):
            parts = ["heading", "tags", "diagrams", "results", "notes", "comments"]
            record.hand_over(parts, start, self._start_game(token))
            self._tag_offsets = {each: at for each, at in offsets.items() if at >= start}
        self._tag_offsets[name] = token.offset
        return self.records[-1]

    def _finish(self) -> None:
        if self._open_lines:
            problem = "this ( starts a side line that is never closed"
            raise ParseError(problem, self._open_lines[0].offset)
        first, last = self.records[0], self.records[-1]
        last.comments += self._waiting
        if self.titles and not (first.moves or first.diagrams):
            title = self.titles[0]  # With no moves after it, it may have been meant as moves.
            raise self._unknown_word(title._replace(text=title.text.split()[0]))
        for record in self.records:
            if record.numbers and re.fullmatch(self.notation.move, "1"):
                self._tell_numbers_from_moves(record)
            # No side line can come first, so brackets there are its author's way to write a spot.
            if "(" in self.source.text and record.moves and record.moves[0].text[0] not in "([":
                self._tell_side_lines_from_spots(record)

    def _tell_numbers_from_moves(self, record: Record) -> None:
        """Check a record's move numbers, in a notation whose moves are numbers too."""
        offsets = [move.offset for move in record.moves]
        for number in record.numbers:
            end = number.offset + len(number.text)
            following = self.source.text[end : end + 1]
            if following.isdigit() and number_of(number) > bisect_right(offsets, end - 1) + 1:
                word = quoted((self.source.as_written or self.source.text)[number.offset : end + 1])
                raise UnknownWord(f"{word} is not a move; {self.notation.example}", number.offset)
        # A lone number at the very end is a move with a full stop after it.
        last = record.numbers[-1]
        is_at_the_end = not offsets or last.offset > offsets[-1]
        if len(record.numbers) == 1 and last.text.endswith(".") and is_at_the_end:
            record.moves.append(last._replace(kind=Kind.MOVE, text=str(number_of(last))))
            record.numbers.clear()

    def _tell_side_lines_from_spots(self, line: MoveText) -> None:
        """Turn each spot in brackets into a side line, in a game whose first spot has none."""
        for inner in line.side_lines:
            self._tell_side_lines_from_spots(inner)
        moves = line.moves[:1]
        for move in line.moves[1:]:
            is_logged = self.source.text.endswith("played ", 0, move.offset)
            if move.text[0] != "(" or "/" in move.text or is_logged:
                moves.append(move)
                continue
            line.side_lines.append(inner := BracketedSpot(move.offset))
            inner.moves, inner.end = [move], move.offset + len(move.text)
        line.moves = moves
        line.side_lines.sort(key=lambda each: each.offset)

    def _unknown_word(self, token: Token) -> ParseError:
        """Return the error for an unknown word, with what it most likely is and what to do."""
        from ..syntax import diagrams

        text, offset = self.source.as_written or self.source.text, token.offset
        before, after = text[max(0, offset - _CONTEXT) : offset], text[offset : offset + _CONTEXT]
        from_line_start = before.rpartition("\n")[2] + after
        # The word's first part may have passed for a token, as 1. does in 1.1/2.0.
        word = re.split(r"[\s}]", before)[-1] + token.text
        if re.match(_JSON_OBJECT, after):
            return ParseError(_about_json(before), offset)
        if token.text.startswith("{"):
            return ParseError("this { starts a note that is never closed with }", offset)
        if token.text.startswith("}"):
            return ParseError("this } closes no note; remove it, or add the {", offset)
        if diagrams.string_at(text, offset):
            return ParseError("a position must come before the moves", offset)
        how = "a grid has x, o, and a dot for an empty cell"
        if diagrams.is_grid_of_digits(from_line_start):
            return ParseError(f"this grid does not say which number is which player; {how}", offset)
        if diagrams.looks_like_a_position(before + after):
            advice = diagrams.HOW_TO_GIVE_A_POSITION
            return ParseError(
                f"this looks like a position, in no form that is known; {advice}", offset
            )
        stray = diagrams.stray_sign_in_row(from_line_start.partition("\n")[0])
        if stray and not self.records[-1].moves:
            return ParseError(f"{quoted(stray)} is not a cell; {how}", offset)
        advice = self.notation.example
        if re.match(r"[0-9]+ [xoXO] ", after):
            advice = f"a move's number ends in a point, as in {token.text}."
        return UnknownWord(f"{quoted(word)} is not a move; {advice}", offset)


def notation_key(source: Source) -> Setting | None:
    """Return a file's ``notation:`` key. It may stand anywhere, but is needed to read any move."""
    if source.is_file and (last := source.text.lower().rfind("notation")) >= 0:
        for token in key_tokens(source, last):
            if re.match(r"(?i)-*notation[\s-]*:", token.text):
                return setting_of(token, source)
    return None


def key_tokens(source: Source, until: float = math.inf) -> Iterator[Token]:
    """Yield the keys of a file in any notation, as far as the offset ``until``."""
    tokens = takewhile(lambda token: token.offset <= until, tokenize(source, _ANY_WORD))
    return (token for token in tokens if token.kind == Kind.KEY)


def number_of(token: Token) -> int:
    """Return the number in a move number such as ``12...``."""
    return int(token.text.rstrip(".)\u2026 \t"))


def setting_of(token: Token, source: Source) -> Setting:
    """Split a ``key: value`` line. A value in double quotes is read as a JSON string."""
    key, value = (part.strip() for part in re.split("[:\uff1a]", token.text, maxsplit=1))
    if len(value) > 1 and value[0] == value[-1] == '"':
        import json

        try:
            value = str(json.loads(value, strict=False))
        except ValueError:
            raise ParseError(
                f"{quoted(value)} is in double quotes, so it must be a JSON string;"
                ' inside it, write \\" for a quote and \\\\ for a backslash',
                token.offset,
            ) from None
    return Setting(key.removeprefix("--"), value, source.place(token.offset))


def _about_json(before: str) -> str:
    """Return the message for a JSON object that follows the text ``before`` it."""
    if before.rstrip().endswith("["):
        return (
            "this is a JSON list of objects, which is no form of a game; give one object as"
            " --format json writes it, or a list of moves"
        )
    return "this is JSON, which must be a file of its own; remove any comment or fence around it"


def _has_lists_of_spots(text: str) -> bool:
    """Return whether moves are written as JSON writes Python's addresses: ``[[[1, 1], ...``."""
    # The first search is far quicker, and settles nearly every file.
    return bool(re.search(r"\[\s*+\[", text) and re.search(r"(?m)^[^\S\n]*+(?:\[\s*+){3}", text))


@lru_cache
def _is_position_string(text: str) -> bool:
    from ..syntax.diagrams import string_at

    return bool((match := string_at(text, 0)) and match[0] == text)
