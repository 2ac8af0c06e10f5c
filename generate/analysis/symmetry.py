"""The eight ways to turn or mirror a nested board, and the positions and moves they make alike."""

from collections.abc import Callable
from itertools import compress

from ..rules import SPOTS, Address, Position

Symmetry = Callable[[Address], Address]

_NOT_YET_KNOWN: Address = ()


def _symmetry(swaps: bool, mirrors_x: bool, mirrors_y: bool) -> Symmetry:
    """Return the function that mirrors each spot of an address, and then may swap its x and y."""
    mirrored = {(x, y): (2 - x if mirrors_x else x, 2 - y if mirrors_y else y) for x, y in SPOTS}
    moved = {spot: (y, x) if swaps else (x, y) for spot, (x, y) in mirrored.items()}
    return lambda address: tuple(map(moved.__getitem__, address))


SYMMETRIES = [_symmetry(bool(n & 4), bool(n & 2), bool(n & 1)) for n in range(8)]


def _appearances(position: Position) -> list[tuple[object, ...]]:
    """Return all of a position that matters to the rest of the game, as each symmetry turns it."""
    held = {**position.marks, **position.boards}.items()
    in_play = [(at, holder) for at, holder in held if not position.closed_place(at[:-1])]
    closed = [at for at in position.boards if position.closed_place(at) == at]
    return [
        (
            (position.depth, position.rules, position.to_move, turned(position.region or ())),
            sorted((turned(at), holder) for at, holder in in_play),
            sorted(map(turned, closed)),
        )
        for turned in SYMMETRIES
    ]


def canonical(position: Position) -> str:
    """Return a key that two positions share if they differ only by a symmetry."""
    return repr(min(_appearances(position)))


def representatives(position: Position) -> dict[Address, Address]:
    """Map each legal move to the first of the moves that a symmetry of ``position`` makes alike."""
    appearances = _appearances(position)
    kept = list(compress(SYMMETRIES, (each == appearances[0] for each in appearances)))
    firsts = dict.fromkeys(position.legal_moves(), _NOT_YET_KNOWN)
    for move, first in firsts.items():
        if first is _NOT_YET_KNOWN:
            alike = [each(move) for each in kept]
            firsts.update(dict.fromkeys(alike, min(alike)))
    return firsts
