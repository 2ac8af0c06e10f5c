"""A game and its figure options as a game file."""

from dataclasses import replace

from ..notation.moves import write_moves
from ..notation.source import key_line
from ..options import DECLARED, Options
from ..options.table import DEFAULTS, FIGURE_OPTIONS, default_view, key_of
from ..rules import Game, spell

_MOVES_A_LINE = 10


def write(game: Game, options: Options) -> str:
    """Only what differs from the defaults is written, so equal figures have equal text."""
    options = replace(
        options,
        depth=game.depth,
        rules=game.rules,
        moves=None if options.moves == (1, game.move_count) else options.moves,
        view=None if options.view == default_view(game.move_count) else options.view,
    )
    lines = [
        key_line(key_of(name), _written(name, each))
        for name in ("depth", "rules", "moves", *FIGURE_OPTIONS)
        if (value := getattr(options, name)) != getattr(DEFAULTS, name)
        for each in (value if DECLARED[name].repeatable else [value])
    ]
    if moves := write_moves(game):
        starts = range(1, len(moves), _MOVES_A_LINE)
        lines += ["", moves[0], *(" ".join(moves[i : i + _MOVES_A_LINE]) for i in starts)]
    return "\n".join(lines) + "\n"


def _written(name: str, value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if name == "focus" and isinstance(value, tuple):
        return spell(value)
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)
