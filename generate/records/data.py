"""A game as JSON, and back."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from .. import limits
from ..errors import InputError, quoted
from ..rules import Game, Note, Position, Turn, format_address, setup_of
from ..syntax.diagrams import HOW_TO_GIVE_A_POSITION
from ..syntax.source import Source, from_parts
from .notes import MARK_KINDS, write_note
from .writing import key_line, set_keys

_DERIVED_KEYS = ("to_move", "region", "boards", "result")
_GLYPH = re.compile("[!?]{0,2}")


class Data(NamedTuple):
    source: Source
    """The same game, as a game file whose lines are named for the keys that they came from."""
    fields: dict[str, Any]

    def check(self, game: Game, name: str) -> None:
        """Refuse a file whose position is not the one that its moves give."""
        if (game.depth, game.rules) != (self.fields["depth"], self.fields["rules"]):
            return  # The caller asked for other rules, so other results are to be expected.
        found = _position(game)
        for key in _DERIVED_KEYS:
            if self.fields.get(key, found[key]) != found[key]:
                raise InputError(
                    f'{name}: "{key}" is {quoted(self.fields[key])}, but the start and the moves'
                    f" give {quoted(found[key])}; correct it, or remove that key"
                )


def describe(game: Game) -> dict[str, Any]:
    return {
        "depth": game.depth,
        "rules": game.rules,
        "moves": [format_address(move) for move in game.moves],
        **_position(game),
        "start": _start(game.start) if game.is_set_up else None,
        "events": [_event(turn) for turn in game.turns if turn.settled or turn.escalated],
        "notes": [_note(number, note) for number, note in sorted(game.notes.items())],
    }


def is_json(text: str) -> bool:
    """Whether ``text`` starts as an object does. A note may start with a brace too."""
    return re.match(r'[\s\ufeff]*+\{\s*+(?:"[^"]*+"\s*+:|\}\s*+\Z)', text) is not None


def read_data(text: str, name: str) -> Data:
    try:
        fields = json.loads(text.lstrip("\ufeff"))
    except json.JSONDecodeError as error:
        raise InputError(f"{name}, line {error.lineno}: broken JSON: {error.msg}") from None
    except (RecursionError, ValueError):
        raise InputError(f"{name}: this JSON is nested too deep, or has a huge number") from None
    if not {"depth", "rules", "moves"} <= fields.keys():
        raise InputError(
            f'{name}: this JSON was not written by generate, which gives "depth", "rules" and'
            f' "moves". Give the list of moves by itself, or {HOW_TO_GIVE_A_POSITION}'
        )
    if any(isinstance(each, list) and len(each) > limits.MOVES + 1 for each in fields.values()):
        raise InputError(f"{name}: a game may have {limits.MOVES:,} moves at most")
    try:
        places, lines = zip(*_lines(fields), strict=True)
    except (AttributeError, KeyError, TypeError, ValueError):
        problem = '"moves", "start" or "notes" is not as --format json writes it'
        raise InputError(f"{name}: {problem}") from None
    source = from_parts(lines, [f"{name}, {place}" for place in places], "\n")
    return Data(source._replace(format="json"), fields)


def _position(game: Game) -> dict[str, Any]:
    return {
        "to_move": game.to_move,
        "region": None if game.region is None else format_address(game.region),
        "escalated": game.escalated,
        "boards": {format_address(board): result for board, result in game.boards.items()},
        "result": game.result,
    }


def _start(position: Position) -> dict[str, Any]:
    setup = setup_of(position)
    return {
        "set": {format_address(address): setup.placed[address] for address in sorted(setup.placed)},
        "to_move": setup.to_move,
        "region": None if setup.sent_to is None else format_address(setup.sent_to),
    }


def _event(turn: Turn) -> dict[str, Any]:
    settled = {format_address(each.board): each.result for each in turn.settled}
    return {"move": turn.number, "settled": settled, "escalated": turn.escalated}


def _note(number: int, note: Note) -> dict[str, Any]:
    marks = {kind: [value for each, value in note.marks if each == kind] for kind in MARK_KINDS}
    return {"move": number, "text": note.text, "glyph": note.glyph, **marks}


def _lines(fields: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Each line of the game file, after the name of the key that it comes from."""
    for key in ("depth", "rules"):
        yield key, key_line(key, str(fields[key]))
    start = fields.get("start") or {}
    yield from (("start", key_line(*each)) for each in set_keys(start.get("set", {})))
    for key in ("to_move", "region"):
        if start.get(key) is not None:
            yield "start", key_line(key, str(start[key] or "any"))

    moves, notes = fields["moves"], dict(map(_read_note, fields.get("notes", [])))
    if not isinstance(moves, list) or not notes.keys() <= {*range(len(moves) + 1)}:
        raise ValueError
    yield "notes", notes.get(0, "")
    for number, move in enumerate(moves, start=1):
        if not re.fullmatch("[-0-9,/ ]*[0-9]", move):
            raise ValueError
        yield f"move {number}", move + notes.get(number, "")


def _read_note(fields: dict[str, Any]) -> tuple[int, str]:
    marks = tuple((kind, value) for kind in MARK_KINDS for value in fields.get(kind, ()))
    if not _GLYPH.fullmatch(glyph := fields.get("glyph", "")):
        raise ValueError
    return fields["move"], write_note(Note(fields.get("text", ""), glyph, marks))
