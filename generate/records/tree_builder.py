"""From a record's played moves to its tree: notes, comments and side lines, each on its move."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from .. import limits
from ..errors import InputError, quoted
from ..notes.annotation import NO_ANNOTATION, Annotation, joined_glyph, read_note
from ..study import Node
from ..syntax.addresses import AddressNotations
from ..syntax.source import ParseError
from ..syntax.tokens import Kind, Token, decode
from .parser import ParsedInput
from .playing import Played, check_players, play_words
from .record import BracketedSpot, MoveText


class TooManyMarks(ParseError):
    """The error for too many marks. Unlike others, it refuses the input even from a side line."""


class TreeBuilder:
    """Adds a record's notes, comments and side lines to a study that has its main line."""

    def __init__(self, parsed: ParsedInput, naming: AddressNotations, main_line: Played) -> None:
        self._parsed, self._naming = parsed, naming
        self._as_whole_addresses = main_line.as_whole_addresses
        self._mark_count = 0
        self._warnings: dict[str, list[tuple[int, str]]] = defaultdict(list)
        self.side_line_numbers: list[tuple[Token, int]] = []
        """Each move number in a side line, with how many moves come before it."""

    def fill(self, text: MoveText, nodes: Sequence[Node], offsets: Sequence[int]) -> None:
        """Attach each note, comment and side line of ``text`` to the move that it follows.

        ``offsets`` says where each move starts in the text. ``nodes`` has one entry more: first
        the node that gets whatever precedes all the moves, and then the node of each move.
        """
        for token in text.notes:
            node, note = nodes[bisect_right(offsets, token.offset)], self._annotation(token)
            is_first = node.annotation is NO_ANNOTATION
            node.annotation = note if is_first else node.annotation.joined(note)
        comments: dict[Node, list[str]] = defaultdict(list)
        for token in text.comments:
            comments[nodes[bisect_right(offsets, token.offset)]] += comments_in([token])
        unread: dict[Node, list[str]] = defaultdict(list)
        for line in text.side_lines:
            index = bisect_right(offsets, line.offset)
            if self._add_side_line(line, nodes[index] if index else None):
                continue
            keeps_its_place = index or nodes[0].parent is None
            if self._parsed.notation_name == "xy" and keeps_its_place:
                unread[nodes[index]].append(self._text_of(line))
            else:  # Written out in xy, or after another move, it could come to mean something.
                comments[nodes[index]] += (f" {row}" for row in self._text_of(line).split("\n"))
        for node, found in comments.items():
            node.comments += tuple(found)
        for node, found in unread.items():
            node.unread_lines += tuple(found)

    def warnings(self) -> Iterator[tuple[int, str]]:
        """Yield the first warning of each kind, with its offset and a count of the others."""
        for (offset, warning), *others in self._warnings.values():
            yield offset, warning + (f" (and {len(others):,} more like it)" if others else "")

    def _add_side_line(self, line: MoveText, replaced: Node | None) -> bool:
        """Add ``line`` as an alternative to the move ``replaced``. Return whether it is legal."""
        advice = "; if it is a move, remove its brackets" if isinstance(line, BracketedSpot) else ""
        try:
            if line.stray:
                raise InputError(f"{quoted(line.stray.text)} is not a move")
            if not (line.moves and replaced and replaced.parent):
                raise InputError("it follows no move" if line.moves else "it has no moves")
            self._play(line, replaced.parent)
        except TooManyMarks:
            raise
        except InputError as error:
            warning = f"this side line is kept as text: {error}{advice}"
            self._warnings["text"].append((line.offset, warning))
            return False
        if advice:
            warning = f"{line.moves[0].text} is read as a side line{advice}"
            self._warnings["spot"].append((line.offset, warning))
        return True

    def _play(self, line: MoveText, parent: Node) -> None:
        words = decode(line.moves, self._parsed.notation, parent.study.depth)
        with parent.study.playing_from(parent) as game:
            played = play_words(
                game, words, as_whole_addresses=self._as_whole_addresses, explains=False
            )
            check_players(line.players, played)
        first, *_ = nodes = list(parent.children[-1].onward())
        try:
            self.fill(line, [first, *nodes], played.offsets)
        except InputError:
            parent.children.pop()  # A bad note is found before any inner line is added.
            raise
        self.side_line_numbers += [
            (token, parent.number + bisect_right(played.offsets, token.offset))
            for token in line.numbers
        ]

    def _annotation(self, token: Token) -> Annotation:
        if token.kind == Kind.GLYPH:
            return Annotation(glyph=joined_glyph(token.text))
        # Marks are counted before they are read, as a line of them is slow to read.
        if "[" in token.text and self._parsed.source.format == "game":
            others = token.text.count("[%") + token.text.count("[eval ")
            if brackets := token.text.count("[") - others:
                self._mark_count += brackets + token.text.count(";")
            if self._mark_count > limits.NOTE_MARKS:
                raise TooManyMarks(
                    f"notes may hold {limits.NOTE_MARKS:,} marks in all", token.offset
                )

        def warn(warning: str) -> None:
            self._warnings["mark"].append((token.offset, warning))

        try:
            is_old = self._parsed.source.is_before_format_3
            return read_note(token.text[1:-1], self._naming, warn, is_before_format_3=is_old)
        except InputError as error:
            raise ParseError(f"in this note, {error}", token.offset) from None

    def _text_of(self, line: MoveText) -> str:
        """Return a side line as it was written, less any keys in it, which are kept as keys."""
        text, start, pieces = self._parsed.source.text, line.offset, []
        spans = self._parsed.key_spans
        for index in range(bisect_right(spans, start, key=lambda each: each.start), len(spans)):
            if spans[index].start >= line.end:
                break
            pieces.append(text[start : spans[index].start])
            start = spans[index].stop
        return "".join([*pieces, text[start : line.end]])


def comments_in(tokens: Iterable[Token]) -> list[str]:
    """List the comments in ``tokens``, without their ``#``. A title or a message is one too."""
    found: list[str] = []
    for token in tokens:
        if token.kind == Kind.COMMENT:
            found += re.findall("#(.*)", token.text)
        else:
            found.append(f" {token.text}")
    return found
