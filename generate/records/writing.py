"""A game as the text of a game file, which `record.read_document` reads back."""

import json
import math
from collections.abc import Container, Iterable, Iterator, Mapping
from itertools import groupby, islice
from types import MappingProxyType

from ..rules import Address, Game, Note, Position, format_address, setup_of
from ..syntax.grids import DEPTHS, write_grid
from .notes import write_note

Asides = Mapping[int, str]
"""The comments and side lines that follow each move, as they were written."""

_NO_ASIDES: Asides = MappingProxyType({})
_MOVES_A_LINE = 10
_MOST_SET_LINES = 1_000  # Past this they share lines, to stay well under the limit on keys.
_ALWAYS_A_GRID_UP_TO = 2  # levels; a deeper grid is written once it has a mark for each row


def write_game(
    game: Game, keys: Iterable[tuple[str, str]] = (), asides: Asides = _NO_ASIDES
) -> str:
    """The file of ``game``, with the options that ``keys`` spell."""
    rules = [("rules", game.rules)] if game.rules != "standard" else []
    start_keys, grid = _start(game.start) if game.is_set_up else ([], [])
    lines = [key_line(*each) for each in (("depth", str(game.depth)), *rules, *keys, *start_keys)]
    for paragraph in (grid, list(move_lines(game, asides))):
        lines += ["", *paragraph] if paragraph else []
    return "\n".join(lines) + "\n"


def key_line(key: str, value: str) -> str:
    """Write a setting so that the same value is read back."""
    plain = value.isprintable() and value == value.strip() and value[:1] not in ("", '"')
    return f"{key}: {value if plain else json.dumps(value)}"


def set_keys(placed: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """A ``set`` key for each address, or for each few if there are very many."""
    per_line = math.ceil(len(placed) / _MOST_SET_LINES)
    for result, entries in groupby(sorted(placed, key=placed.__getitem__), placed.__getitem__):
        while addresses := list(islice(entries, per_line)):
            yield "set", f"{'; '.join(addresses)}={result}"


def set_up_keys(position: Position, *, besides: Container[Address] = ()) -> list[tuple[str, str]]:
    """The keys that set ``position`` up, less the places that are given in some other way."""
    setup = setup_of(position)
    keys = [("to-move", setup.to_move.lower())] if setup.to_move else []
    if setup.sent_to is not None:
        keys.append(("region", format_address(setup.sent_to) or "any"))
    listed = sorted(at for at in setup.placed if at not in besides)
    return [*keys, *set_keys({format_address(at): setup.placed[at].lower() for at in listed})]


def _start(position: Position) -> tuple[list[tuple[str, str]], list[str]]:
    """The keys of a set-up, and its grid if that is the easier to read."""
    marks, depth = position.marks, position.depth
    is_dense = len(marks) >= (1 if depth <= _ALWAYS_A_GRID_UP_TO else 3**depth)
    if is_dense and depth in DEPTHS.values():
        return set_up_keys(position, besides=marks), write_grid(marks, depth)
    return set_up_keys(position), []


def move_lines(game: Game, asides: Asides = _NO_ASIDES) -> Iterator[str]:
    """The first move whole and on a line of its own, then free parts. A note ends its line."""
    if opening := write_note(game.notes.get(0, Note())).strip():
        yield opening
    line: list[str] = []
    fixed = 0
    for turn in game.turns:
        note, aside = game.notes.get(turn.number), asides.get(turn.number, "")
        line.append(format_address(turn.cell[fixed:]) + (write_note(note) if note else "") + aside)
        fixed = len(turn.region or ())
        if turn.number == 1 or len(line) == _MOVES_A_LINE or aside or line[-1].endswith("}"):
            yield " ".join(line)
            line = []
    if line:
        yield " ".join(line)
    yield from (asides[number].strip() for number in sorted(asides) if number > game.move_count)
