"""From one record and the options, to its game: the set-up, then the moves, then the notes."""

from bisect import bisect_right
from collections import defaultdict
from functools import reduce

from .. import limits
from ..errors import InputError, pluralize
from ..options import Choices, Trait, having, notes
from ..options.places import check_depth
from ..rules import Game, Note, Position, Setup, arrange, common_start, format_address
from ..syntax.addresses import AddressNotations
from ..syntax.diagrams import Diagram
from ..syntax.source import ParseError
from ..syntax.tokens import Kind
from . import checks
from .notes import joined, read_note
from .playing import FLAT_DEPTH, NO_MOVES, IllegalGame, Played, implied_depth, play
from .record import Document, Record

_SETUP_OPTIONS = having(Trait.SETS_UP)


def game_of(record: Record, document: Document, choices: Choices) -> tuple[Game, list[str]]:
    """The game, and a warning for each thing in the record that may not be what was meant."""
    flat_depth = choices.options.depth or (record.start and record.start.depth) or FLAT_DEPTH
    choices = choices.with_addresses_read(flat_depth, only=_SETUP_OPTIONS)
    options = choices.options
    is_set_up = record.start is not None or any(map(choices.is_set, _SETUP_OPTIONS))
    _refuse_an_empty_reading(record, document, choices, is_set_up=is_set_up)
    depth = _depth(record, document, choices, is_set_up=is_set_up)
    start = _start(record.start, choices, depth) if is_set_up else Position(depth, options.rules)
    played = play(start, record.moves, document.notation)
    naming = choices.naming(depth, in_a_file=document.source.is_file)
    played.game.notes = _notes(record, played, naming)

    found = [*checks.about_move_numbers(record, played)]
    found += checks.about_the_result(record, played.game)
    if not choices.is_set("rules"):
        found += checks.about_open_rules(record, played, document)
    if not choices.is_set("depth"):
        found += checks.about_an_implied_depth(record, played.game, document)
    placed = [f"{document.source.place(offset)}: {warning}" for offset, warning in sorted(found)]
    return played.game, [*checks.about_the_start(played.game), *placed]


def _refuse_an_empty_reading(
    record: Record, document: Document, choices: Choices, *, is_set_up: bool
) -> None:
    """An empty game must be meant. It is never what is left of text that held something else."""
    if record.moves or is_set_up:
        return
    leftovers = [*record.numbers, *(record.results if record.has_ended else ())]
    leftovers += document.passed_over.get(Kind.SIDE_LINE_START, ())
    if not (choices.is_set("depth") or choices.options.random):
        leftovers += [*record.notes, *document.passed_over.get(Kind.TAG, ())]
    if leftovers:
        raise IllegalGame(NO_MOVES, min(token.offset for token in leftovers))


def _depth(record: Record, document: Document, choices: Choices, *, is_set_up: bool) -> int:
    options = choices.options
    if record.start and record.start.depth:
        if options.depth not in (None, record.start.depth):
            problem = f"is {options.depth}, but the position has depth {record.start.depth}"
            raise choices.error("depth", problem)
        return record.start.depth
    # A mark is in a cell, while a draw and a region are boards, with at least one level in them.
    needs = [len(address) + (result == "draw") for address, result in options.set]
    needs += [len(options.region) + 1] if options.region else []
    if is_set_up and not (needs or options.depth or document.notation.is_flat or record.moves):
        raise IllegalGame("this set-up has no marks to show its depth; give one, as in -d 2")
    least = max(needs, default=None)
    return options.depth or implied_depth(record.moves, document.notation, least)


def _start(diagram: Diagram | None, choices: Choices, depth: int) -> Position:
    options = choices.options
    written = diagram or Diagram(0)
    placed, stated = dict(written.placed), dict(written.stated)
    if any(len(address) > depth - 1 for address in stated):
        raise ParseError("a result is given for a board that is not in this grid", written.offset)
    for item in options.set:
        try:
            check_depth(item, depth)
        except InputError as error:
            raise choices.error("set", str(error)) from None
        if item.address in placed:
            raise choices.error(
                "set", f"{format_address(item.address)} is set twice; keep one of them"
            )
        if item.result == "draw" and len(item.address) == depth:
            raise choices.error(
                "set", f"{format_address(item.address)} is a cell; only a board is drawn"
            )
        placed[item.address] = item.result
    if choices.set_by_caller("set"):  # What the text says of the position no longer describes it.
        stated = {at: result for at, result in stated.items() if result and at and at not in placed}

    sent_to = options.region
    if sent_to is None and written.legal_cells:
        sent_to = reduce(common_start, written.legal_cells)[: depth - 1]
    if sent_to is not None and len(sent_to) >= depth:
        problem = f"a board has fewer spots than a cell, which here has {depth}"
        raise choices.error("region", f"{format_address(sent_to)} is not a board: {problem}")
    try:
        position = arrange(Setup(placed, options.to_move, sent_to, stated), depth, options.rules)
    except InputError as error:
        if diagram:
            raise ParseError(str(error), diagram.offset) from None
        raise choices.error("set", str(error)) from None
    if written.legal_cells and not (
        choices.set_by_caller("set") or choices.set_by_caller("region")
    ):
        _check_legal_cells(written, position)
    return position


def _check_legal_cells(diagram: Diagram, position: Position) -> None:
    marked, legal = set(diagram.legal_cells), set(position.legal_moves())
    if illegal := sorted(marked - legal):
        cell = format_address(illegal[0])
        problem = f"{cell} has a ?, but cannot be played under {position.rules} rules"
        raise ParseError(problem, diagram.offset)
    if unmarked := sorted(legal - marked):
        raise ParseError(
            f"? marks the legal cells, but leaves out {pluralize(len(unmarked), 'cell')}, such as"
            f" {format_address(unmarked[0])}; mark them all, or use --highlight to point at a few",
            diagram.offset,
        )


def _notes(record: Record, played: Played, naming: AddressNotations) -> dict[int, Note]:
    """Each note belongs to the move before it."""
    found: dict[int, list[Note]] = defaultdict(list)
    marks = 0
    for token in record.notes:
        # These are counted before they are read, as a line of them is slow to read.
        if brackets := token.text.count("[") - token.text.count("[%"):
            marks += brackets + token.text.count(";")
        if marks > limits.NOTE_MARKS:
            raise ParseError(f"notes may hold {limits.NOTE_MARKS:,} marks in all", token.offset)
        note = read_note(token.text) if token.kind == Kind.NOTE else Note(glyph=token.text[:2])
        try:
            note = notes.checked(note, naming)
        except InputError as error:
            raise ParseError(f"in this note, {error}", token.offset) from None
        if any(note):
            found[bisect_right(played.offsets, token.offset)].append(note)
    return {number: joined(some) if some[1:] else some[0] for number, some in found.items()}
