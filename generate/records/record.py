"""One game as it was written: its tokens, sorted by kind, before any move has been played."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..syntax.tokens import Kind, Token

_EMPTY_LINE = re.compile(r"\n[^\S\n]*+\n")


class Tag(NamedTuple):
    """A tag such as ``[X "Anna"]``, and its offset in the text."""

    name: str
    value: str
    offset: int


class MoveText:
    """The tokens of a main line or a side line. It takes the engine to group spots into moves."""

    def __init__(self, offset: int = 0) -> None:
        self.offset = self.end = offset
        """Where a side line starts and ends in the text, both its brackets included."""
        self.moves: list[Token] = []
        self.numbers: list[Token] = []
        self.players: list[Token] = []
        self.notes: list[Token] = []
        """The notes and the glyphs."""
        self.comments: list[Token] = []
        self.side_lines: list[MoveText] = []
        self.stray: Token | None = None
        """The first token in a side line that cannot be part of one."""


class BracketedSpot(MoveText):
    """A side line such as ``(1,0)``, which could also have been meant as a move."""


class Record(MoveText):
    """The tokens of one whole game."""

    def __init__(self) -> None:
        super().__init__()
        self.heading: list[Token] = []
        """The comments and titles that stand above or among the game's tags."""
        self.tags: list[Tag] = []
        self.diagrams: list[Token] = []
        """The grid or string of the start position, and any sentences about it."""
        self.results: list[Token] = []
        """The result after the moves, and that in a ``Result`` tag."""
        self.has_ended = False
        """Whether a result has come after the moves."""

    def split(self, starts: Sequence[int]) -> list["Record"]:
        """Return the games that start at these offsets, with the same tags and no move numbers."""
        records = [Record() for _ in starts]
        for part in ("moves", "players", "notes", "comments", "side_lines", "results"):
            for each in getattr(self, part):
                getattr(records[max(0, bisect_right(starts, each.offset) - 1)], part).append(each)
        for record in records:
            record.tags, record.heading = self.tags, self.heading
        return records

    def hand_over(self, parts: Sequence[str], offset: int, following: "Record") -> None:
        """Move whatever the named ``parts`` have from ``offset`` on to the ``following`` game."""
        for part in parts:
            items = getattr(self, part)
            kept = bisect_right(items, offset - 1, key=lambda each: each.offset)
            getattr(following, part).extend(items[kept:])
            del items[kept:]


def has_empty_line(text: str, start: int, end: int) -> bool:
    """Return whether ``text`` has an empty line between the offsets ``start`` and ``end``."""
    return bool(_EMPTY_LINE.search(text, start, end))


def start_of_next_tags(record: Record, text: str, earlier: int, repeated: int) -> int | None:
    """Return where the next game's tags start, if a repeated tag shows that ``record`` has ended.

    This is for a record with no moves, such as a forfeit. ``earlier`` and ``repeated`` are the
    offsets of the two tags. With no empty line or ``Result`` tag between, they are one game's.
    """
    if gaps := list(_EMPTY_LINE.finditer(text, earlier, repeated)):
        return gaps[-1].end()
    return repeated if any(earlier < result.offset for result in record.results) else None


def hand_over_introduction(record: Record, following: Record, text: str, first: Token) -> None:
    """Give the ``following`` game the comments and notes that stand above its ``first`` token.

    Comments go from the first empty line below the end of ``record``, or else from the next line.
    A note may be the last word on ``record``, so it only goes if an empty line parts it from that.
    In a game that has no result, it must also stand directly above the following game.
    """
    gaps = list(_gaps_after_the_end(record, first.offset))
    empty_lines = [found.end() for gap in gaps for found in _EMPTY_LINE.finditer(text, *gap)]
    line_breaks = [found + 1 for gap in gaps if (found := text.find("\n", *gap)) >= 0]
    if not line_breaks:
        return
    parting = (empty_lines or line_breaks)[0]
    record.comments = [piece for comments in record.comments for piece in _cut(comments, parting)]
    record.hand_over(["comments"], parting, following)
    if empty_lines:
        record.hand_over(["notes"], parting if record.has_ended else empty_lines[-1], following)
    # As in a file's first game, the comments that come before anything else are its heading.
    opening = following.notes[0].offset if following.notes else first.offset
    following.heading = [each for each in following.comments if each.offset < opening]
    del following.comments[: len(following.heading)]


def _gaps_after_the_end(record: Record, limit: int) -> Iterator[tuple[int, int]]:
    """Yield the spans from a game's last move or result to ``limit``, less notes and side lines."""
    last = (*record.moves[-1:], *record.results[-1:], *record.diagrams[-1:])
    start = max((token.offset + len(token.text) for token in last), default=limit)
    spans = [(note.offset, note.offset + len(note.text)) for note in record.notes]
    spans += [(line.offset, line.end) for line in record.side_lines]
    for offset, end in sorted(span for span in spans if span[0] >= start):
        yield start, offset
        start = end
    yield start, limit


def _cut(comments: Token, offset: int) -> list[Token]:
    """Return a token of several comments as two, if ``offset`` lies within it."""
    length = offset - comments.offset
    if comments.kind != Kind.COMMENT or not 0 < length < len(comments.text):
        return [comments]
    before, after = comments.text[:length], comments.text[length:]
    return [comments._replace(text=before), comments._replace(text=after, offset=offset)]
