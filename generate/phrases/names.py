"""``--names``: how a figure names places, in each notation that moves can be read in."""

from ..rules import SPOTS, Address, format_address
from ..rules.address import COMPASS, column_and_row

FLAT = ("rowcol", "index", "algebraic")
"""These name a cell on one flat grid, and have no names for boards or spots."""

_SPOT_NAMES = {
    "compass": (COMPASS, "/"),
    "1-9": ("123456789", "-"),
    "0-8": ("012345678", "-"),
}


def place_name(address: Address, notation: str, depth: int) -> str:
    """A place that ``notation`` has no name for is named in ``xy``."""
    if notation in _SPOT_NAMES:
        names, joiner = _SPOT_NAMES[notation]
        return joiner.join(names[SPOTS.index(spot)] for spot in address)
    if notation == "xy" or len(address) < depth:
        return format_address(address)
    if notation == "index":
        return str(index_of(address))
    column, row = column_and_row(address)
    across, down = column_name(column, notation), row_name(row, notation, depth)
    return across + down if notation == "algebraic" else f"{down} {across}"


def index_of(address: Address) -> int:
    return sum(SPOTS.index(spot) * 9**power for power, spot in enumerate(reversed(address)))


def column_name(column: int, notation: str) -> str:
    if notation != "algebraic":
        return str(column)
    before, letter = divmod(column, 26)
    return (column_name(before - 1, notation) if before else "") + chr(ord("A") + letter)


def row_name(row: int, notation: str, depth: int) -> str:
    return str(3**depth - row if notation == "algebraic" else row)
