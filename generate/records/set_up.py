"""A game's start position, from its diagram and the options that set it up."""

from functools import reduce

from ..errors import InputError, pluralize
from ..notes.marks import check_depth
from ..options import Choices
from ..options.choices import check_is_board
from ..rules import Position, Setup, arrange, common_start, format_address
from ..syntax.diagrams import Diagram
from ..syntax.source import ParseError
from .parser import ParsedInput
from .record import Record


def diagram_of(record: Record, parsed: ParsedInput) -> Diagram:
    """Put a record's grid or position string together with the sentences about it."""
    diagram = Diagram(record.diagrams[0].offset)
    for token in record.diagrams:
        diagram.add(token.text, token.offset, parsed.notation_name)
    if diagram.depth is None:
        raise ParseError("this describes a position, but there is no grid for it", diagram.offset)
    return diagram


def start_position(diagram: Diagram | None, choices: Choices, depth: int) -> Position:
    """Return the position that a ``diagram`` and the set-up options describe together."""
    options = choices.options
    written = diagram or Diagram(0)
    placed, stated = dict(written.placed), dict(written.stated)
    if any(len(address) > depth - 1 for address in stated):
        raise ParseError("a result is given for a board that is not in this grid", written.offset)
    for item in options.set:
        try:
            check_depth([item.address], depth)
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
    if choices.is_requested("set"):  # What the text says of the position no longer describes it.
        stated = {at: result for at, result in stated.items() if result and at and at not in placed}

    sent_to = options.region
    if sent_to is None and written.legal_cells:
        sent_to = reduce(common_start, written.legal_cells)[: depth - 1]
    check_is_board(choices, "region", sent_to or (), depth)
    try:
        position = arrange(Setup(placed, options.to_move, sent_to, stated), depth, options.rules)
    except InputError as error:
        if diagram:
            raise ParseError(str(error), diagram.offset) from None
        raise choices.error("set", str(error)) from None
    if written.legal_cells and not (choices.is_requested("set") or choices.is_requested("region")):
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
