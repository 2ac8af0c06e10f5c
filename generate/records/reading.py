"""From one record and the options to its study: the set-up, the main line, then all the rest."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

from ..errors import InputError
from ..options import Choices, Layer, ParsedOptions, Trait, having, parse_settings
from ..options.settings import comment_in, option_name
from ..options.table import key_of
from ..options.value_types import combined
from ..rules import Game, Position
from ..study import Node, Study
from ..syntax.addresses import AddressNotations
from ..syntax.source import Setting, Source
from ..syntax.tokens import Kind
from . import checks
from .parser import ParsedInput
from .playing import FLAT_DEPTH, NO_MOVES, IllegalGame, check_players, implied_depth, play
from .record import Record
from .tree_builder import TreeBuilder, comments_in

if TYPE_CHECKING:
    from ..syntax.diagrams import Diagram

_SETUP_OPTIONS = having(Trait.SETS_UP)


class Reading(NamedTuple):
    """What comes of reading one game."""

    study: Study
    keys: ParsedOptions
    """The options that the input gives this game: its keys, and the game's tags and position."""
    warnings: list[str]
    """A message for each thing in the record that may not be what its author meant."""


def read_record(
    record: Record, parsed: ParsedInput, keys: ParsedOptions, given: Choices
) -> Reading:
    """Play one record of an input that has these ``keys``, under the options ``given`` outside."""
    diagram, source = None, parsed.source
    own = list(player_names({tag.name: tag.value for tag in record.tags}, source.place(0)))
    if record.diagrams:
        from .set_up import diagram_of

        diagram = diagram_of(record, parsed)
        own += [Setting(*each, source.place(diagram.offset)) for each in diagram.keys.items()]
    keys = merged(keys, parse_settings(own))
    choices = given.with_layer(Layer.FILE, keys)
    game = Game.from_position(_start(record, parsed, diagram, choices))
    played = play(game, record.moves, parsed.notation)
    check_players(record.players, played)

    study = Study(game)
    builder = TreeBuilder(parsed, choices.naming(game.depth, in_a_file=source.is_file), played)
    builder.fill(record, list(study.root.onward()), played.offsets)
    _add_heading(study, record, parsed)

    found = list(builder.warnings())
    found += checks.about_move_numbers(record, game, played, builder.side_line_numbers)
    found += checks.about_the_result(record, game)
    if not choices.is_set("rules"):
        found += checks.about_open_rules(record, game, played, parsed)
    if not choices.is_set("depth"):
        found += checks.about_an_implied_depth(record, game, parsed)
    placed = [f"{source.place(offset)}: {warning}" for offset, warning in sorted(found)]
    return Reading(study, keys, [*checks.about_the_start(game), *placed])


def read_continuation(text: str, origin: Node, notation: str, naming: AddressNotations) -> Node:
    """Add the moves of ``--then`` as a new line after ``origin``, and return the first of them."""
    parsed = ParsedInput(Source(text, str, is_file=False), notation)
    record, *others = parsed.records
    if others or record.side_lines or record.diagrams or not record.moves:
        raise InputError("takes one line of moves, with any notes on them")
    with origin.study.playing_from(origin) as game:
        played = play(game, record.moves, parsed.notation)
        check_players(record.players, played)
    nodes = list(origin.children[-1].onward())
    TreeBuilder(parsed, naming, played).fill(record, [nodes[0], *nodes], played.offsets)
    return nodes[0]


def keys_and_tags_of(study: Study) -> ParsedOptions:
    """Return the options that a study's own keys and tags give."""
    place = "the study's settings"
    keys = [
        Setting(key, value, place) for key, values in study.settings.items() for value in values
    ]
    names = parse_settings(list(player_names(study.tags, "the study's tags")))
    return merged(parse_settings(keys), names)


def player_names(tags: Mapping[str, str], place: str) -> Iterator[Setting]:
    """Yield a ``say`` setting for each player that an ``X`` or ``O`` tag names."""
    for name, value in tags.items():
        if name.lower() in ("x", "o") and value not in ("", "-", "?"):
            plain = value.replace("{", "{{").replace("}", "}}")
            yield Setting("say", f"{name.lower()}={plain}", place)


def merged(from_keys: ParsedOptions, own: ParsedOptions) -> ParsedOptions:
    """Add what one game's ``own`` tags and position say to its file's keys.

    A player's name in a key wins over one in a tag. Any other disagreement is an error.
    """
    both = {**from_keys, **own}
    for name in own.keys() & from_keys.keys():
        if name == "say":
            both[name] = own[name]._replace(value=combined(own[name].value, from_keys[name].value))
        elif own[name].value != from_keys[name].value:
            raise InputError(f"{from_keys[name].place}: contradicts the position; keep one of them")
    return both


def _add_heading(study: Study, record: Record, parsed: ParsedInput) -> None:
    """Give a study its tags, its stated result, and the comments that belong to no move."""
    study.comments = comments_in(record.heading)
    for name, value, _ in record.tags:
        if study.tags.get(name, value) != value:
            study.comments.append(f' [{name} "{study.tags[name]}"]')
        study.tags[name] = value
    stated = [token.text for token in record.results if token.kind == Kind.RESULT]
    study.result = stated[-1] if stated else ""
    above = dict(parsed.key_comments)
    for setting in parsed.settings:
        comments = comments_in(above.pop(setting.key, ()))
        if "#" in str(setting.value) and (trailing := comment_in(setting)):
            comments.append(trailing.removeprefix("#"))
        if comments:
            study.key_comments.setdefault(key_of(option_name(setting)), []).extend(comments)


def _start(
    record: Record, parsed: ParsedInput, diagram: "Diagram | None", choices: Choices
) -> Position:
    flat_depth = choices.options.depth or (diagram and diagram.depth) or FLAT_DEPTH
    choices = choices.with_addresses_read(flat_depth, only=_SETUP_OPTIONS)
    options = choices.options
    if diagram is None and not any(map(choices.is_set, _SETUP_OPTIONS)):
        moves = record.moves
        if not moves and _is_a_game_without_moves(record, parsed, choices):
            moves = parsed.first_moves
        else:
            _refuse_an_empty_reading(record, choices)
        return Position(options.depth or implied_depth(moves, parsed.notation, None), options.rules)
    from .set_up import start_position

    return start_position(diagram, choices, _depth_of_a_set_up(record, parsed, diagram, choices))


def _is_a_game_without_moves(record: Record, parsed: ParsedInput, choices: Choices) -> bool:
    """Return whether a record that has no moves is meant as a game, such as a forfeit in a log."""
    if record.numbers or record.side_lines:
        return False
    has_depth = choices.is_set("depth")
    if record.tags:
        return has_depth or bool(parsed.first_moves)
    # In other notations, a lone 1-0 is likelier to be a mistyped move.
    return has_depth and parsed.source.is_file and parsed.notation_name == "xy"


def _refuse_an_empty_reading(record: Record, choices: Choices) -> None:
    """Raise an error if a record has no moves, but has text that may have been meant as moves."""
    if record.moves:
        return
    leftovers = [*record.numbers, *(record.results if record.has_ended else ())]
    offsets = [each.offset for each in leftovers] + [line.offset for line in record.side_lines]
    if not (choices.is_set("depth") or choices.options.random):
        offsets += [token.offset for token in record.notes] + [0 for _ in record.tags]
    if offsets:
        raise IllegalGame(NO_MOVES, min(offsets))


def _depth_of_a_set_up(
    record: Record, parsed: ParsedInput, diagram: "Diagram | None", choices: Choices
) -> int:
    """Return a grid's depth, or else the depth given, or else the least that the set-up needs."""
    options = choices.options
    if diagram and diagram.depth:
        if options.depth not in (None, diagram.depth):
            problem = f"is {options.depth}, but the position has depth {diagram.depth}"
            raise choices.error("depth", problem)
        return diagram.depth
    # A mark is in a cell, while a draw and a region are boards, with at least one level in them.
    needs = [len(address) + (1 if result == "draw" else 0) for address, result in options.set]
    needs += [len(options.region) + 1] if options.region else []
    if not (needs or options.depth or parsed.notation.is_flat or record.moves):
        raise IllegalGame("this set-up has no marks to show its depth; give one, as in -d 2")
    return options.depth or implied_depth(record.moves, parsed.notation, max(needs, default=None))
