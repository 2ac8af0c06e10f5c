"""Reading and writing a position as rows of cells, with whatever dividers people type."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from ..errors import either, pluralize
from ..rules import Address, Player
from ..rules.address import cell_at
from .source import ParseError

EMPTY = "._\\-\u00b7\u2022\u2013\u2014"
"""The characters that stand for an empty cell, for use in a regex character class."""
BARS = "|\u2502\u2503\u2551\u2588"
RULING = "+=:\u2500-\u257f\u2588"
"""The characters that rule lines between rows, besides dashes and underscores."""
DEPTHS = {3: 1, 9: 2, 27: 3, 81: 4}
"""The depth of a grid, by its number of rows."""

_SIDE_WITH_GAPS, _GAPS = 11, (3, 7)
_Item = TypeVar("_Item")
_CELL = re.compile(f"[xo?{EMPTY}]")
_DIVIDER = re.compile(f"[{BARS},;\t]")

# These find the column and row labels that people write around a grid.
_SEARCHED = 20_000  # characters; a grid that someone has labelled is near the top of its file
_LONGEST_ROW = 200  # characters
_DIVIDERS = f'{BARS},;" \t'
_CELLS = f"xoXO?{EMPTY}\u2026"
_RUNS = ("012345678", "123456789", "abcdefghi", "012012012", "123123123")
_SEQUENCES = {order for run in _RUNS for each in (run, run[:3]) for order in (each, each[::-1])}

_HEADER = re.compile(f"[{_DIVIDERS}0-9a-iA-I]+")
_RULE = re.compile(f"[{_DIVIDERS}{RULING}_-]*")
_ROW = re.compile(
    rf'(?:[{BARS}" \t]*+(?P<left>[0-9a-iA-I]"?[ :]*+[{BARS},;\t]?))?'
    rf"(?P<cells>[{_DIVIDERS}{_CELLS}]{{3,}}?)(?P<right>[0-9a-iA-I])?[{BARS} ]*+(?:#.*)?"
)


class _TextLine(NamedTuple):
    """A line of a typed grid, and where it starts in its source."""

    text: str
    offset: int


class _GridRow(NamedTuple):
    """The signs of one row's cells, and where the row starts in its source."""

    cells: Sequence[str]
    offset: int


class Grid(NamedTuple):
    """The contents of a typed grid."""

    depth: int
    marks: dict[Address, Player]
    legal_cells: list[Address]
    """The cells that are marked with ``?`` as playable."""


def read_grid(text: str, offset: int) -> Grid:
    """Parse the grid in ``text``, or raise `ParseError`.

    ``offset`` is where ``text`` starts in its source, so that an error can point at a row.
    """
    lines = _without_ruled_lines(_lines_with_cells(text, offset))
    # Either every empty cell has a sign of its own, or every cell has its own field.
    by_sign = [
        _GridRow(cells, line.offset) for line in lines if (cells := _CELL.findall(line.text))
    ]
    by_field = _rows_of_fields(lines)
    readings = [by_sign, by_field] if _has_empty_signs(lines) else [by_field, by_sign]
    rows = next((each for each in readings if _is_square(each)), None)
    if rows is None:
        raise _shape_error(readings[0] or readings[1], offset)

    grid = Grid(DEPTHS[len(rows)], {}, [])
    for y, row in enumerate(rows):
        for x, sign in enumerate(row.cells):
            if sign == "?":
                grid.legal_cells.append(cell_at(x, y, grid.depth))
            elif sign in ("x", "o"):
                grid.marks[cell_at(x, y, grid.depth)] = "X" if sign == "x" else "O"
    return grid


def write_grid(marks: Mapping[Address, Player], depth: int) -> list[str]:
    """Return ``marks`` as rows of ``x``, ``o`` and ``.``, with wider gaps between larger boards."""
    side, lines = 3**depth, []
    for y in range(side):
        lines += [""] * _boundaries_at(y, depth)
        signs = (marks.get(cell_at(x, y, depth), ".").lower() for x in range(side))
        lines.append("".join(" " * _boundaries_at(x, depth) + s for x, s in enumerate(signs)))
    return lines


def _boundaries_at(index: int, depth: int) -> int:
    """Return how many levels of boards have an edge just before the row or column ``index``."""
    return sum(index % 3**level == 0 for level in range(1, depth)) if index else 0


def _lines_with_cells(text: str, offset: int) -> list[_TextLine]:
    """Return the lines of a grid that may hold cells, in lower case and without comments."""
    lines = []
    for line in text.split("\n"):
        content = line.partition("#")[0].lower().replace('"', "").replace("\u2026", "...")
        if content.strip() or "\t\t" in content:
            lines.append(_TextLine(content, offset))
        offset += len(line) + 1
    return lines


def _without_ruled_lines(lines: Sequence[_TextLine]) -> list[_TextLine]:
    """Return ``lines`` without the horizontal rules that are drawn between rows.

    A line of only dashes or underscores may be either a rule or a row of empty cells. It is a row
    if it has the same layout as a row with marks, and the grid has no other sign for an empty cell.
    """
    marked = [line.text for line in lines if re.search("[xo?.\u00b7\u2022]", line.text)]
    layouts = {_layout(text) for text in marked}
    signs = set(_CELL.findall("".join(marked)))
    has_other_empties = _has_empty_signs([_TextLine(text, 0) for text in marked])

    def is_ruled_line(text: str) -> bool:
        strokes = set(re.findall(f"[{EMPTY}{RULING}]", _DIVIDER.sub("", text)))
        if re.search("[xo?.\u00b7\u2022]", text):
            return False
        if not strokes or not marked:
            return "\u2588\u2588" in text or not all(map(_CELL.match, strokes))
        is_written_so = strokes <= signs or not has_other_empties
        return not (is_written_so and all(map(_CELL.match, strokes)) and _layout(text) in layouts)

    return [line for line in lines if not is_ruled_line(line.text)]


def _layout(text: str) -> str:
    """Return ``text`` with every cell replaced by ``c``, so that rows compare by their dividers."""
    return _CELL.sub("c", text.strip())


def _has_empty_signs(lines: Sequence[_TextLine]) -> bool:
    return any(re.search(f"[{EMPTY}]", line.text) for line in lines)


def _rows_of_fields(lines: Sequence[_TextLine]) -> list[_GridRow]:
    """Split each line into cells at its dividers. Return no rows if a field holds several cells."""
    is_spaced = any(re.search(r"\| \S? \|", line.text) for line in lines)
    texts = [line.text.replace("||", "|") if is_spaced else line.text for line in lines]
    rows = [[field.strip() for field in _DIVIDER.split(text)] for text in texts]
    if any(len(field) > 1 for row in rows for field in row):
        return []
    # A frame around the grid, or a divider that ends each line, adds fields that are no cells.
    width = max(map(len, rows), default=0)
    has_gaps = width == _SIDE_WITH_GAPS and not any("".join(row[3::4]) for row in rows)
    is_framed = not has_gaps or "|" in lines[0].text
    if width - 2 in DEPTHS and is_framed and not any(row[0] or row[-1] for row in rows):
        rows = [row[1:-1] for row in rows]
    elif width - 1 in DEPTHS and not any(row[-1] for row in rows):
        rows = [row[:-1] for row in rows]
    spaced = [
        _GridRow(_without_gaps(row, bool), line.offset)
        for row, line in zip(rows, lines, strict=True)
    ]
    return _without_gaps(spaced, lambda row: any(row.cells))


def _without_gaps(items: list[_Item], has_content: Callable[[_Item], bool]) -> list[_Item]:
    """Drop the empty rows or columns that a spreadsheet leaves between the boards of a 9x9 grid."""
    if len(items) == _SIDE_WITH_GAPS and not any(has_content(items[gap]) for gap in _GAPS):
        return [item for index, item in enumerate(items) if index not in _GAPS]
    return items


def _is_square(rows: Sequence[_GridRow]) -> bool:
    return len(rows) in DEPTHS and all(len(row.cells) == len(rows) for row in rows)


def _shape_error(rows: Sequence[_GridRow], offset: int) -> ParseError:
    """Return the error that best explains why ``rows`` are not a square grid."""
    sizes = either(map(str, DEPTHS))
    widths = [len(row.cells) for row in rows]
    if len(rows) == 1 and widths[0] in (9, 81, 729):
        return ParseError(
            "this is a position on one line, and programs list the cells in different orders;"
            " write it as a grid, with a row on each line",
            rows[0].offset,
        )
    usual = len(rows) if len(rows) in DEPTHS else max(widths, key=widths.count, default=0)
    if len(set(widths)) == 1 and widths[0] in DEPTHS:
        usual = widths[0]
    for row in rows:
        if len(row.cells) != usual and usual in DEPTHS:
            return ParseError(
                f"this row of the grid has {pluralize(len(row.cells), 'cell')}, but needs {usual};"
                " write an empty cell as a dot",
                row.offset,
            )
    needed = usual if usual in DEPTHS else sizes
    return ParseError(
        f"the grid that starts here has {pluralize(len(rows), 'row')}, but needs {needed}",
        rows[0].offset if rows else offset,
    )


def without_labels(text: str) -> str:
    """Return ``text`` with its grid's labels replaced by spaces, so that offsets do not change."""
    head = text[:_SEARCHED]
    lines = head.split("\n")
    rows = [(index, row) for index, line in enumerate(lines) if (row := _as_row(line))]
    if len(rows) < 3:
        return text
    has_row_labels = False
    for side in ("left", "right"):
        labelled = [(index, row) for index, row in rows if row[side]]
        if "".join(row[side][0] for _, row in labelled).lower() in _SEQUENCES:
            has_row_labels = True
            for index, row in labelled:
                start, end = row.span(side)
                lines[index] = lines[index][:start] + " " * (end - start) + lines[index][end:]
    # Digits under a grid may be moves, unless its rows have labels too.
    above, below = range(rows[0][0] - 1, -1, -1), range(rows[-1][0] + 1, len(lines))
    for outward in (above, below) if has_row_labels else (above,):
        nearest = next((each for each in outward if not _RULE.fullmatch(lines[each])), None)
        if nearest is None or (outward is below and not lines[nearest - 1].strip()):
            continue
        if _is_header(lines[nearest]):
            lines[nearest] = " " * len(lines[nearest])
    return "\n".join(lines) + text[len(head) :]


def _as_row(line: str) -> re.Match[str] | None:
    row = _ROW.fullmatch(line) if len(line) < _LONGEST_ROW else None
    if row is None or (_RULE.fullmatch(line) and not row["left"]):
        return None
    return row


def _is_header(line: str) -> bool:
    return bool(_HEADER.fullmatch(line)) and re.sub(r"\W", "", line).lower() in _SEQUENCES
