"""The tuned numbers of the alpha-beta search. ``python -m benchmarks.tuning`` measures them."""

import math

from ...rules import Position
from ..efforts import FIRST_DEEP_DEPTH
from ..kernel.alpha_beta import Style
from ..kernel.estimate import Weights

WEIGHTS = Weights(turn=0.45, free_move=0.85, fading=0.55, majority=0.4)
STYLE = Style(
    first_moves=24,
    later_moves=12,
    forcing_plies=2,
    variety=0.05,
    opening_variety=1.5,
    opening_moves=12,
)

# At depth 2, trying every move proves more at no cost, and twelve moves are a quarter of a game.
_SHALLOW_STYLE = STYLE._replace(first_moves=81, later_moves=81, opening_moves=4)
_SHALLOW_SLOPES = {"standard": 1.6, "majority": 2.15, "open": 0.85}
_DEEP_SLOPES = {"standard": 1.4, "majority": 1.3, "open": 0.8}


def style_for(depth: int) -> Style:
    """Return the style in which games of this ``depth`` are searched."""
    return STYLE if depth >= FIRST_DEEP_DEPTH else _SHALLOW_STYLE


def slope_for(position: Position) -> float:
    """Return how much a lead means in games like this one, as fitted to the results of `play`."""
    slopes = _DEEP_SLOPES if position.depth >= FIRST_DEEP_DEPTH else _SHALLOW_SLOPES
    return slopes[position.rules]


def expected_score(lead: float, slope: float) -> float:
    """Return the score that a player can expect, if the search gives them this ``lead``.

    Its odds are those of the lead, ``(1 + lead) / (1 - lead)``, to the power of the ``slope``.
    """
    ahead, behind = math.pow(1 + lead, slope), math.pow(1 - lead, slope)
    return ahead / (ahead + behind)
