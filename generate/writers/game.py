"""A game and its figure options as a game file."""

from dataclasses import replace

from ..options import DECLARED
from ..options.table import DEFAULTS, FIGURE_OPTIONS, default_subject, key_of
from ..records.writing import write_game
from ..rules import spell
from .registry import Job


def write(job: Job) -> str:
    """Only what differs from the defaults is written, so equal figures have equal text."""
    game, options = job.game, job.options
    options = replace(
        options,
        moves=None if options.moves == (1, game.move_count) else options.moves,
        view=None if options.view == default_subject(game) else options.view,
    )
    keys = [
        (key_of(name), _written(name, each))
        for name in ("moves", *FIGURE_OPTIONS)
        if (value := getattr(options, name)) != getattr(DEFAULTS, name)
        for each in (value if DECLARED[name].repeatable else [value])
    ]
    return write_game(game, keys)


def _written(name: str, value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if name == "focus" and isinstance(value, tuple):
        return spell(value)
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)
