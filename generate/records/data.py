"""A game as JSON, and back."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from .. import limits
from ..errors import InputError, quoted
from ..notes.annotation import Annotation
from ..notes.marks import PARSERS, kind_of
from ..options import Choices, Layer, parse_settings
from ..rules import Game, IllegalMove, Note, Position, Turn, format_address, setup_of
from ..rules.solver import Solution
from ..study import Line, Node, Study
from ..study.tree import REVIEW_COMMAND, is_from_a_review
from ..syntax.addresses import one_address
from ..syntax.diagrams import HOW_TO_GIVE_A_POSITION
from ..syntax.source import Setting
from .reading import Reading, merged, player_names
from .set_up import start_position

_DERIVED_KEYS = ("to_move", "region", "boards", "result")
_REVIEW_COMMAND = re.escape(REVIEW_COMMAND) + r"(?: [\w ,./?!]*)?\]"
_LISTS = ("moves", "start", "notes", "tags", "lines", "main_line")


def to_json(line: Line, study: Study, solution: Solution | None = None) -> str:
    """Return a ``line`` of a ``study`` as JSON, followed by the ``solution`` if it is a puzzle."""
    if solution:
        line = line._replace(game=line.game.continued(solution.moves))
    fields = _describe(line, study)
    if solution:
        fields["solutions"] = list(map(format_address, solution.first_moves))
    return json.dumps(fields, indent=2) + "\n"


def _describe(line: Line, study: Study) -> dict[str, Any]:
    """Return the JSON object for a ``line`` of a ``study``."""
    game = line.game
    return {
        "depth": game.depth,
        "rules": game.rules,
        "moves": [format_address(move) for move in game.moves],
        **_position(game),
        "start": _start(game.start) if game.is_set_up else None,
        "events": [_event(turn) for turn in game.turns if turn.settled or turn.escalated],
        "notes": [_note(number, note) for number, note in sorted(line.notes.items())],
        "tags": study.tags,
        "lines": _listed(study.side_lines()),
        **({"main_line": _listed({"main": study.root})[0]} if line.branch else {}),
    }


def is_json(text: str) -> bool:
    """Return whether ``text`` starts as a JSON object does, and not as a note in braces."""
    return re.match(r'[\s\ufeff]*+\{\s*+(?:"[^"]*+"\s*+:|\}\s*+\Z)', text) is not None


def read_data(text: str, name: str, given: Choices) -> Reading:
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
        return _reading(fields, name, given)
    except InputError:
        raise
    except (AttributeError, IndexError, KeyError, TypeError, ValueError):
        keys = ", ".join(f'"{key}"' for key in _LISTS)
        raise InputError(f"{name}: one of {keys} is not as --format json writes it") from None


def foreign_key(text: str) -> str | None:
    """Return a key of our JSON that we would not write, such as one that its user has added."""
    study = read_data(text, "", Choices({})).study
    fields, ours = json.loads(text.lstrip("\ufeff")), _describe(Line.up_to(study.root.end), study)
    # The main line of a side line's JSON is read, and written again, as one of its lines.
    fields["lines"] = [*fields.get("lines", ()), fields.pop("main_line", None)]
    known = {*_key_paths(ours), ("lines", "name"), ("lines", "moves")}
    known |= {("lines", *path) for path in known if path[0] == "notes"}
    return next((path[-1] for path in _key_paths(fields) if path not in known), None)


def _key_paths(data: object, path: tuple[str, ...] = ()) -> Iterator[tuple[str, ...]]:
    """Yield the keys that lead to each value in JSON ``data``, unless it is empty."""
    if isinstance(data, dict):
        for key, value in data.items():
            yield from _key_paths(value, (*path, key))
    elif isinstance(data, list):
        for each in data:
            yield from _key_paths(each, path)
    elif data not in (None, ""):
        yield path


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


def _note(number: int, note: Annotation) -> dict[str, Any]:
    marks = {kind: [str(each) for each in note.marks if kind_of(each) == kind] for kind in PARSERS}
    fields = {"move": number, "text": note.text, "glyph": note.glyph, **marks, "eval": note.value}
    commands = list(filter(is_from_a_review, note.commands))
    return fields | ({"review": commands} if commands else {})


def _listed(first_nodes: Mapping[str, Node]) -> list[dict[str, Any]]:
    """Return lines as JSON lists them: with all moves from the start, but only their own notes."""
    lines = {name: list(first.onward()) for name, first in first_nodes.items()}
    if sum(nodes[-1].number for nodes in lines.values()) > limits.LISTED_MOVES:
        raise InputError(
            f"JSON lists each side line from the start, and may hold {limits.LISTED_MOVES:,} such"
            " moves; stop earlier with --moves N, or write a game file"
        )
    listed = []
    for name, nodes in lines.items():
        noted = (each for each in nodes if any(each.note))
        moves = [format_address(node.move or ()) for node in nodes[-1].path]
        notes = [_note(node.number, node.annotation) for node in noted]
        listed.append({"name": name, "moves": moves, **({"notes": notes} if notes else {})})
    return listed


def _reading(fields: dict[str, Any], name: str, given: Choices) -> Reading:
    start, tags = fields.get("start") or {}, fields.get("tags") or {}
    settings = [Setting(key, fields[key], f"{name}, {key}") for key in ("depth", "rules")]
    place = f"{name}, start"
    settings += [Setting("set", f"{at}={mark}", place) for at, mark in start.get("set", {}).items()]
    stated = (key for key in ("to_move", "region") if start.get(key) is not None)
    settings += [Setting(key, start[key] or "any", place) for key in stated]
    names = parse_settings(list(player_names(tags, f"{name}, tags")))
    keys = merged(parse_settings(settings), names)
    choices = given.with_layer(Layer.FILE, keys)
    depth = choices.options.depth or 0
    set_up = choices.with_addresses_read(depth)
    study = Study(Game.from_position(start_position(None, set_up, depth)))
    study.tags = {key: value.strip() for key, value in tags.items()}

    end = _add_moves(study.root, fields["moves"], name)
    _add_notes([study.root, *end.path], fields.get("notes", []), name)
    _check_position(fields, end.game(), name)
    for line in filter(None, [fields.get("main_line"), *fields.get("lines", [])]):
        if line["moves"] != fields["moves"]:
            _add_side_line(study, line, f"{name}, line {quoted(line['name'])}")
    return Reading(study, keys, [])


def _add_moves(node: Node, moves: Sequence[str], name: str) -> Node:
    """Add ``moves`` after ``node``, and return the last. Each is an address, or its free part."""
    if not isinstance(moves, list):
        raise TypeError
    with node.study.playing_from(node) as game:
        for number, move in enumerate(moves, start=node.number + 1):
            if not re.fullmatch("[-0-9,/ ]*[0-9]", move):
                raise ValueError
            try:
                spots = one_address(move)
                is_free_part = len(game.region or ()) + len(spots) == game.depth
                game.play((*(game.region or ()), *spots) if is_free_part else spots)
            except InputError as error:
                raise IllegalMove(f"{name}, move {number}: {error}") from None
    return node.children[-1].end if moves else node


def _add_side_line(study: Study, line: Mapping[str, Any], name: str) -> None:
    """Add one of the JSON's lines, which branches off at the move that its name gives.

    The name ``main`` gives no move, so that line follows the tree for as long as it can.
    """
    moves, node = line["moves"], study.root
    numbers = re.findall("[0-9]+", line["name"])
    for move in moves[: int(numbers[-1]) - 1 if numbers else None]:
        cell = one_address(move)
        if (shared := next((each for each in node.children if each.move == cell), None)) is None:
            break
        node = shared
    end = _add_moves(node, moves[node.number :], name)
    _add_notes([study.root, *end.path], line.get("notes", []), name)


def _add_notes(nodes: Sequence[Node], notes: Sequence[Mapping[str, Any]], name: str) -> None:
    for fields in notes:
        marks = [(kind, value) for kind in PARSERS for value in fields.get(kind, ())]
        marks += [] if fields.get("eval") is None else [("eval", fields["eval"])]
        commands = tuple(fields.get("review", ()))
        if fields["move"] < 0 or not all(re.fullmatch(_REVIEW_COMMAND, each) for each in commands):
            raise ValueError
        node = nodes[fields["move"]]
        node.annotation = node.annotation._replace(commands=commands)
        note = Note(fields.get("text", "").strip(), fields.get("glyph", ""), tuple(marks))
        try:
            node.note = note
        except InputError as error:
            raise InputError(f"{name}, move {fields['move']}: in this note, {error}") from None


def _check_position(fields: Mapping[str, Any], game: Game, name: str) -> None:
    """Raise an error for a file whose position is not the one that its moves give."""
    if (game.depth, game.rules) != (fields["depth"], fields["rules"]):
        return  # The caller asked for other rules, so other results are to be expected.
    found = _position(game)
    for key in _DERIVED_KEYS:
        if fields.get(key, found[key]) != found[key]:
            raise InputError(
                f'{name}: "{key}" is {quoted(fields[key])}, but the start and the moves'
                f" give {quoted(found[key])}; correct it, or remove that key"
            )
