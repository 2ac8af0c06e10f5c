"""A game file as the editor holds it: the game, and all else that its author wrote."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from types import MappingProxyType
from typing import NamedTuple

from ..options import Choices, Trait, having, parse_settings
from ..options.settings import comment_in, option_name
from ..options.table import GAME_OPTIONS, key_of
from ..records.playing import play
from ..records.record import POSITION_TAGS, read_document, setting_of
from ..records.writing import Asides, key_line, write_game
from ..rules import Game
from ..syntax.source import Source, from_lines
from ..syntax.tokens import Kind, Token, tokenize

# The other game options are written afresh from the game itself.
_KEPT_GAME_OPTIONS = having(Trait.KEPT)
_COMMENT = re.compile("#.*")
_FOREIGN_COMMAND = re.compile(r"\[%[^][]*\]")


class Line(NamedTuple):
    """A line that goes before the game, just as it was written."""

    text: str
    option: str = ""
    """The option that it sets, unless it is a comment or a tag."""
    comment: str = ""
    """What follows that option's value."""


class Draft(NamedTuple):
    """It is never changed, so earlier ones can be kept for undoing."""

    game: Game
    heading: tuple[Line, ...] = ()
    asides: Asides = MappingProxyType({})

    @classmethod
    def of(cls, game: Game, source: Source) -> "Draft":
        """``game`` must be the one game that ``source`` gives, in ``xy``."""
        document = read_document(source, "xy")
        offsets = play(game.start, document.records[0].moves, document.notation).offsets
        heading: list[Line] = []
        asides: dict[int, str] = defaultdict(str)
        for offset, line in _besides_the_game(source, tokenize(source, document.notation)):
            number = bisect_right(offsets, offset)
            if number == 0 or line.option or line.text.startswith("["):
                heading.append(line)
            else:
                is_alone = not source.text[source.text.rfind("\n", 0, offset) + 1 : offset].strip()
                asides[number] += ("\n" if is_alone or asides[number] else "  ") + line.text
        return cls(game, tuple(heading), dict(asides))

    @property
    def text(self) -> str:
        return self._heading_text + write_game(self.game, asides=self.asides)

    @property
    def choices(self) -> Choices:
        """The figure's options. Reading only the heading spares reading a long game again."""
        document = read_document(from_lines(self._heading_text, ""), "xy")
        tags = [setting for record in document.records for setting in record.settings]
        settings = parse_settings([*tags, *document.settings])
        return Choices(settings, {}).with_addresses_read(self.game.depth)

    def with_option(self, name: str, values: Iterable[str]) -> "Draft":
        """The option's lines are replaced where the first of them stood. Their comments stay."""
        old = [line for line in self.heading if line.option == name]
        new = [Line(line.comment) for line in old if line.comment]
        new += [Line(key_line(key_of(name), value), name) for value in values]
        others = [line for line in self.heading if line.option != name]
        place = self.heading.index(old[0]) if old else len(others)
        return self._replace(heading=(*others[:place], *new, *others[place:]))

    @property
    def _heading_text(self) -> str:
        return "".join(f"{line.text}\n" for line in self.heading)


def _besides_the_game(source: Source, tokens: Iterable[Token]) -> Iterator[tuple[int, Line]]:
    """Each thing that writing the game afresh would lose, with where it starts."""
    text, end = source.text, 0
    side_lines: list[int] = []
    for token in tokens:
        if token.kind == Kind.COMMENT:  # Only the first is a token, so all are found in the gaps.
            continue
        if not side_lines:
            yield from _comments(text, end, token.offset)
        end = token.offset + len(token.text)
        if token.kind == Kind.SIDE_LINE_START:
            side_lines.append(token.offset)
        elif token.kind == Kind.SIDE_LINE_END:
            start = side_lines.pop()
            if not side_lines:
                yield start, Line(text[start:end])
        elif not side_lines:
            yield from ((token.offset, line) for line in _kept_of(token, source))
    yield from _comments(text, end, len(text))


def _comments(text: str, start: int, end: int) -> Iterator[tuple[int, Line]]:
    return ((found.start(), Line(found[0])) for found in _COMMENT.finditer(text, start, end))


def _kept_of(token: Token, source: Source) -> Sequence[Line]:
    """What would be out of date after a change, such as a result, is kept as a comment."""
    if token.kind == Kind.KEY:
        setting = setting_of(token, source)
        name, comment = option_name(setting), comment_in(setting)
        if name in _KEPT_GAME_OPTIONS or name not in GAME_OPTIONS:
            return [Line(token.text, name, comment)]
        return [Line(comment)] if comment else []
    if token.kind == Kind.TAG:
        is_of_the_game = token.text[1:].split()[0].lower() in (*POSITION_TAGS, "result")
        return [Line("# " * is_of_the_game + " ".join(token.text.splitlines()))]
    if token.kind == Kind.DIAGRAM and "\n" in token.text:
        return [Line(comment) for comment in _COMMENT.findall(token.text)]
    if token.kind == Kind.NOTE:
        return [
            Line(f"# {' '.join(each.split())}") for each in _FOREIGN_COMMAND.findall(token.text)
        ]
    return [Line(f"# {token.text}")] if token.kind == Kind.RESULT else []
