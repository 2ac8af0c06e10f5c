"""Spots and addresses: how every place on a nested board is named."""

import re
from collections.abc import Iterable, Sequence

Spot = tuple[int, int]
"""One of a board's nine places: column, then row, 0 to 2 from the top left."""

Address = tuple[Spot, ...]
"""Spots from the outermost board inward. The whole board's address is empty."""

AddressLike = str | Iterable[Sequence[int]]
"""An address as a caller may give it: text such as ``1,0/2,1``, or ``(column, row)`` pairs."""

SPOTS: tuple[Spot, ...] = tuple((x, y) for y in range(3) for x in range(3))
"""The nine spots in reading order."""

COMPASS = ("NW", "N", "NE", "W", "C", "E", "SW", "S", "SE")

# Every address is made of these same nine tuples, which keeps a long game small in memory.
_SHARED_SPOTS = {spot: spot for spot in SPOTS}
_ALL_SPOTS = frozenset(SPOTS)
_SPELLED = {(x, y): f"{x},{y}" for x, y in SPOTS}
_PAIR = r"[0-2]\s*,\s*[0-2](?![0-9])"
_WRITTEN_SPOT = rf"(?:{_PAIR}|\(\s*{_PAIR}\s*\)|\[\s*{_PAIR}\s*\])"
_WRITTEN_ADDRESS = rf"(?:{_WRITTEN_SPOT}(?:\s*(?:/\s*)?{_WRITTEN_SPOT})*[.,;]?)?"


def as_address(value: AddressLike) -> Address | None:
    """Return ``value`` as an `Address`, or ``None`` if it is neither spots nor their text."""
    try:
        if type(value) is tuple and _ALL_SPOTS.issuperset(value):
            return value
    except TypeError:
        pass  # Its spots may be lists, which a set cannot look up.
    if isinstance(value, str):
        return _parse_address(value)
    try:
        return tuple([_SHARED_SPOTS[x, y] for x, y in value])
    except (KeyError, TypeError, ValueError):
        return None


def _parse_address(text: str) -> Address | None:
    """Return the spots in ``text``. They may be joined by ``/`` or by spaces, and have brackets."""
    if not re.fullmatch(_WRITTEN_ADDRESS, text.strip()):
        return None
    numbers = [int(digit) for digit in re.findall("[0-2]", text)]
    return tuple([_SHARED_SPOTS[spot] for spot in zip(numbers[::2], numbers[1::2], strict=True)])


def format_address(address: Address) -> str:
    """Return ``address`` as text, such as ``1,0/2,1``."""
    return "/".join(map(_SPELLED.__getitem__, address))


def is_group(address: Address, depth: int) -> bool:
    """Return whether ``address`` is a group: larger than a smallest board, but not the whole."""
    return 0 < len(address) < depth - 1


def board_name(board: Address, depth: int) -> str:
    """Return the name of ``board`` in plain English, such as ``board 1,0`` or ``group 1,0``."""
    noun = "group" if is_group(board, depth) else "board"
    return f"{noun} {format_address(board)}" if board else "the whole board"


def is_inside(address: Address, board: Address) -> bool:
    """Return whether ``address`` is ``board`` or lies within it."""
    return address[: len(board)] == board


def is_wide(region: Address, depth: int) -> bool:
    """Return whether ``region`` is larger than a smallest board, so that its places are boards."""
    return len(region) < depth - 1


def common_start(one: Address, other: Address) -> Address:
    """Return the longest common prefix of two addresses: the smallest place that holds both."""
    for level, (spot, other_spot) in enumerate(zip(one, other, strict=False)):
        if spot != other_spot:
            return one[:level]
    return one[: len(other)]


def cell_at(column: int, row: int, depth: int) -> Address:
    """Return the address of the cell at ``column`` and ``row`` of the flat grid.

    The flat grid has ``3**depth`` columns and rows, counted from 0 at the top left.
    """
    sizes = (3**level for level in reversed(range(depth)))
    return tuple(SPOTS[row // size % 3 * 3 + column // size % 3] for size in sizes)


def column_and_row(address: Address) -> tuple[int, int]:
    """Return the column and row of ``address`` on the flat grid.

    This is the inverse of `cell_at`.
    """
    column = row = 0
    for x, y in address:
        column, row = column * 3 + x, row * 3 + y
    return column, row
