"""Spots and addresses: how every place on a nested board is named."""

Spot = tuple[int, int]
"""One of a board's nine places: column, then row, 0 to 2 from the top left."""

Address = tuple[Spot, ...]
"""Spots from the outermost board inward. The whole board's address is empty."""

SPOTS: tuple[Spot, ...] = tuple((x, y) for y in range(3) for x in range(3))
"""The nine spots in reading order."""


def spell(address: Address) -> str:
    """Write an address as ``1,0/2,1``."""
    return "/".join(f"{x},{y}" for x, y in address)


def is_inside(address: Address, board: Address) -> bool:
    """Whether ``address`` is ``board`` or lies within it."""
    return address[: len(board)] == board
