"""``--moves`` and ``--game``: which of a game's moves, and which of a file's games, to show."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, cast

from ..errors import InputError, either, pluralize
from ..notes.annotation import is_shown
from ..phrases.glyphs import is_mistake
from ..rules import Address, Game, Note, Turn, is_inside
from ..syntax.values import invalid_value

_NOTHING_TO_PICK = {
    "wins": "no move settles the game or one of the nine boards in view",
    "escalations": "no move escalates",
    "notes": "no move has a note",
    "mistakes": "no move is marked ? or ??",
}
_RANGE = re.compile(r"(?:([0-9]{1,9})\s*[-\u2013]\s*)?([0-9]{1,9})")
_FORMS = (
    "a move number such as 12, a rising range such as 5-12, or a list such as 3,10-12"
    f" that may hold {either(_NOTHING_TO_PICK)}"
)


class Span(NamedTuple):
    """A range of move numbers, ``first`` to ``last`` inclusive. ``-m 5`` is ``Span(1, 5)``."""

    first: int
    last: int

    def __str__(self) -> str:
        return f"{self.first}-{self.last}" if self.first > 1 else str(self.last)


class MoveList(NamedTuple):
    """A value of ``moves`` that lists the moves to show, such as ``3,10-12,wins``.

    Here 3 is move 3 alone, and not moves 1 to 3, and 0 is the start position. The words ``wins``,
    ``escalations``, ``notes`` and ``mistakes`` stand for the moves that settle a board, escalate,
    have a note, or are marked ``?`` or ``??``.
    """

    items: tuple[Span | str, ...]

    def __str__(self) -> str:
        words = [item if isinstance(item, str) else _listed(item) for item in self.items]
        # One number or range alone would be read back as a span.
        is_like_a_span = len(words) == 1 and words[0][0].isdigit() and not words[0].startswith("0-")
        return ",".join(words) + ("," if is_like_a_span else "")


MoveChoice = Span | MoveList
GameList = tuple[range, ...]


def move_choice(value: object) -> MoveChoice:
    """Parse the value of ``moves``. In Python a tuple is a range, and other collections lists."""
    if isinstance(value, Iterable) and not isinstance(value, str | tuple):
        written = "".join(f"{_as_text(item)}," for item in value)
    else:
        written = _as_text(value)
    words = [word.strip().lower() for word in written.split(",")]
    items: list[Span | str] = []
    for word in filter(None, words):
        match = _RANGE.fullmatch(word)
        if word in _NOTHING_TO_PICK:
            items.append(word)
        elif match and int(match[1] or 0) <= int(match[2]):
            is_from_the_start = match[1] is not None and int(match[1]) == 0
            if len(words) == 1 and not is_from_the_start:
                return Span(int(match[1] or 1), int(match[2]))
            items.append(Span(int(match[1] or match[2]), int(match[2])))
        else:
            raise invalid_value(value, _FORMS)
    if not items:
        raise invalid_value(value, _FORMS)
    return MoveList(tuple(items))


def last_numbered(choice: MoveChoice | None) -> int | None:
    """Return the last move that ``choice`` picks, or ``None`` if that depends on the game."""
    items = choice.items if isinstance(choice, MoveList) else (choice,)
    spans = [item for item in items if isinstance(item, Span)]
    return max(span.last for span in spans) if len(spans) == len(items) else None


def names_moves_by(choice: MoveChoice | None, word: str) -> bool:
    """Return whether ``choice`` is a list that has ``word``, such as ``mistakes``."""
    return isinstance(choice, MoveList) and word in choice.items


def with_more(choice: MoveChoice, added: Span) -> MoveChoice:
    """Return ``choice`` extended by the moves ``added``, which directly follow its last move."""
    if added.last < added.first:
        return choice
    if isinstance(choice, Span):
        return choice._replace(last=added.last)
    return MoveList((*choice.items, added))


def game_list(value: object) -> GameList:
    """Parse the value of ``game``, such as ``1,3,5-9``."""
    is_collection = isinstance(value, Iterable) and not isinstance(value, str)
    written = ",".join(map(str, cast(Iterable[object], value))) if is_collection else str(value)
    ranges: list[range] = []
    for word in filter(None, (word.strip() for word in written.split(","))):
        match = _RANGE.fullmatch(word)
        if not (match and 1 <= int(match[1] or match[2]) <= int(match[2])):
            ranges = []
            break
        ranges.append(range(int(match[1] or match[2]), int(match[2]) + 1))
    if not ranges:
        raise invalid_value(value, "a whole number from 1, or a list such as 1,3,5-9")
    return tuple(ranges)


def picked_moves(choice: MoveChoice | None, game: Game, focus: Address) -> list[int]:
    """Return the numbers of the moves to show, in order.

    0 is the start. A range from move 1 includes it if the start has a note.
    """
    choice = choice or Span(1, game.move_count)
    items = choice.items if isinstance(choice, MoveList) else (choice,)
    if any(isinstance(item, Span) and item.last > game.move_count for item in items):
        raise InputError(f"the game has only {pluralize(game.move_count, 'move')}")
    if isinstance(choice, Span):
        first = 0 if choice.first == 1 and is_shown(game.notes.get(0, Note())) else choice.first
        return list(range(first, choice.last + 1))
    if numbers := {number for item in set(items) for number in _move_numbers(item, game, focus)}:
        return sorted(numbers)
    causes = ", and ".join(_NOTHING_TO_PICK[item] for item in items if isinstance(item, str))
    raise InputError(f"picks no move, since {causes}; give numbers, as in --moves 1-10, or drop it")


def with_the_move_before(numbers: Sequence[int]) -> list[int]:
    """Return the move ``numbers``, preceded by that of the position from which they start."""
    return [numbers[0] - 1, *numbers] if numbers and numbers[0] else [*numbers] or [0]


def _move_numbers(item: Span | str, game: Game, focus: Address) -> Iterator[int]:
    """Return the numbers of the moves that one item of a `MoveList` stands for."""
    if isinstance(item, Span):
        return iter(range(item.first, item.last + 1))
    if item == "notes":
        return (number for number, note in game.notes.items() if is_shown(note))
    if item == "mistakes":
        return (number for number, note in game.notes.items() if number and is_mistake(note.glyph))
    if item == "wins":
        return (turn.number for turn in game.turns if settles_in_view(turn, focus))
    return (turn.number for turn in game.turns if turn.escalated)


def settles_in_view(turn: Turn, focus: Address) -> bool:
    """Return whether a move settles the game, or one of the nine boards inside ``focus``."""
    boards = (each.board for each in turn.settled)
    return any(not b or (len(b) == len(focus) + 1 and is_inside(b, focus)) for b in boards)


def _as_text(value: object) -> str:
    return "-".join(map(str, value)) if isinstance(value, tuple) else str(value)


def _listed(span: Span) -> str:
    return str(span.last) if span.first == span.last else f"{span.first}-{span.last}"
