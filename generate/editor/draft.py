"""A game file as the editor holds it."""

from functools import cached_property
from typing import NamedTuple
from zlib import crc32

from ..api import write_study
from ..options import Choices, Layer
from ..records.reading import keys_and_tags_of
from ..study import Node, Study

_ID_MASK = 2**48 - 1  # A browser's numbers hold no more than 53 bits.


class BadMove(NamedTuple):
    """An illegal move in a file, with all the text on either side of it."""

    before: str
    written: str
    after: str
    cause: str


class Draft:
    """One version of the game file: a study and its text.

    The study is never modified, so earlier drafts can be kept for undoing.
    """

    def __init__(self, study: Study, text: str = "", bad_move: BadMove | None = None) -> None:
        """Wrap ``study``, keeping ``text`` if it was read from a file and writing it otherwise.

        If the file has a ``bad_move``, ``study`` stops before that move.
        """
        self.study, self.bad_move = study, bad_move
        self.text = text or write_study(study)
        self.end = study.root.end
        """The last move of the main line."""

    @cached_property
    def choices(self) -> Choices:
        """The options that the file's keys and tags set."""
        return Choices({Layer.FILE: keys_and_tags_of(self.study)}).with_addresses_read(
            self.study.depth
        )

    @cached_property
    def ids(self) -> dict[Node, int]:
        """The id of each node.

        It is a hash of the moves that lead to the node, so it survives edits and restarts.
        """
        ids = {self.study.root: 0}
        for node in self.study.root.walk():
            for index, child in enumerate(node.children):
                twins = index and sum(each.move == child.move for each in node.children[:index])
                ids[child] = hash((ids[node], child.move, twins)) & _ID_MASK
        return ids

    @cached_property
    def nodes(self) -> dict[int, Node]:
        """The node for each of the `ids`."""
        return {own: node for node, own in self.ids.items()}

    @cached_property
    def game_version(self) -> int:
        """A checksum of the start and the main line, which ignores notes and side lines."""
        start = self.study.start
        state = start.depth, start.rules, start.to_move, start.sent_to, sorted(start.masks.items())
        return crc32(repr((state, self.ids[self.end])).encode())

    @cached_property
    def text_version(self) -> int:
        """A checksum of the whole text."""
        return crc32(self.text.encode(errors="replace"))
