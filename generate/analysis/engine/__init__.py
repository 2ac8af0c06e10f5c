"""The bridge from positions to the compiled kernel. Nothing else outside the kernel needs numba."""

from ...system.extras import importing

with importing("analysis", "the search needs"):
    from ..kernel.compiler import on_compiling
    from .games import counted, self_play, tallies, tally_of
    from .searches import AlphaBeta, Solver
    from .state import Stop

__all__ = [
    "AlphaBeta",
    "Solver",
    "Stop",
    "counted",
    "on_compiling",
    "self_play",
    "tallies",
    "tally_of",
]
