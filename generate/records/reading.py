"""From one record and the options to its study: the set-up, the main line, then all the rest."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

from ..errors import InputError
from ..options import Choices, Trait, having, parse_settings
from ..options.phrase_overrides import combined
from ..options.settings import ParsedOption, comment_in, option_name
from ..options.table import key_of
from ..rules import Game, Position
from ..study import Node, Study
from ..syntax.source import Setting, Source
from ..syntax.tokens import Kind
from . import checks
from .parser import ParsedInput, Record
from .playing import FLAT_DEPTH, NO_MOVES, IllegalGame, check_players, implied_depth, play
from .tree_builder import TreeBuilder, comments_in

if TYPE_CHECKING:
    from ..syntax.diagrams import Diagram

ParsedOptions = Mapping[str, ParsedOption]

_SETUP_OPTIONS = having(Trait.SETS_UP)


class Reading(NamedTuple):
    study: Study
    choices: Choices
    warnings: list[str]
    """One for each thing in the record that may not be what was meant."""


def read_record(
    record: Record, parsed: ParsedInput, from_file: ParsedOptions, from_caller: ParsedOptions
) -> Reading:
    diagram, source = None, parsed.source
    own = list(player_names(dict(record.tags), source.place(0)))
    if record.diagrams:
        from .set_up import diagram_of

        diagram = diagram_of(record, parsed)
        own += [Setting(*each, source.place(diagram.offset)) for each in diagram.keys.items()]
    choices = Choices(merged(from_file, parse_settings(own)), from_caller)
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
    return Reading(study, choices, [*checks.about_the_start(game), *placed])


def read_continuation(text: str, origin: Node, choices: Choices) -> None:
    """Add the moves of ``--then`` to ``origin``, as its last child."""
    parsed = ParsedInput(Source(text, str, is_file=False), choices.options.notation)
    record, *others = parsed.records
    if others or record.side_lines or record.diagrams or not record.moves:
        raise InputError("takes one line of moves, with any notes on them")
    with origin.study.playing_from(origin) as game:
        played = play(game, record.moves, parsed.notation)
        check_players(record.players, played)
    nodes = list(origin.children[-1].onward())
    naming = choices.naming(origin.study.depth, in_a_file=not choices.set_by_caller("then"))
    TreeBuilder(parsed, naming, played).fill(record, [nodes[0], *nodes], played.offsets)


def choices_of(study: Study, from_caller: ParsedOptions) -> Choices:
    """The options that a study's own keys and tags give."""
    place = "the study's settings"
    keys = [
        Setting(key, value, place) for key, values in study.settings.items() for value in values
    ]
    names = parse_settings(list(player_names(study.tags, "the study's tags")))
    return Choices(merged(parse_settings(keys), names), from_caller)


def player_names(tags: Mapping[str, str], place: str) -> Iterator[Setting]:
    for name, value in tags.items():
        if name.lower() in ("x", "o") and value not in ("", "-", "?"):
            plain = value.replace("{", "{{").replace("}", "}}")
            yield Setting("say", f"{name.lower()}={plain}", place)


def merged(from_keys: ParsedOptions, own: ParsedOptions) -> ParsedOptions:
    """A file's keys, with what one game's tags and position say. The keys' names win."""
    both = {**from_keys, **own}
    for name in own.keys() & from_keys.keys():
        if name == "say":
            both[name] = own[name]._replace(value=combined(own[name].value, from_keys[name].value))
        elif own[name].value != from_keys[name].value:
            raise InputError(f"{from_keys[name].place}: contradicts the position; keep one of them")
    return both


def _add_heading(study: Study, record: Record, parsed: ParsedInput) -> None:
    study.comments = comments_in(record.heading)
    for name, value in record.tags:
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
        _refuse_an_empty_reading(record, choices)
        return Position(
            options.depth or implied_depth(record.moves, parsed.notation, None), options.rules
        )
    from .set_up import start_position

    return start_position(diagram, choices, _depth_of_a_set_up(record, parsed, diagram, choices))


def _refuse_an_empty_reading(record: Record, choices: Choices) -> None:
    """An empty game must be meant. It is never what is left of text that held something else."""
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
