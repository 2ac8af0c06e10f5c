"""A game and its figure options as a game file."""

from collections.abc import Iterable

from .. import limits
from ..errors import InputError
from ..options import DECLARED, Options, Trait, having
from ..options.moves import Span
from ..options.table import DEFAULTS, FIGURE_OPTIONS, default_subject, key_of
from ..records.embedded import SHEET_HEADING
from ..records.writing import key_line, write_game
from ..rules import format_address
from .registry import Job


def write(job: Job) -> str:
    text = write_game(job.game, keys_of(job))
    if len(text.encode()) > limits.INPUT_BYTES:
        raise InputError(
            f"this game and its marks take over {limits.INPUT_BYTES // 10**6} MB to write down,"
            " so the file could not be opened again; leave some marks or notes out"
        )
    return text


def keys_of(job: Job) -> list[tuple[str, str]]:
    """Only what differs from the defaults is written, so equal figures have equal text."""
    game, options = job.game, job.options
    options = options.replace(
        moves=None if options.moves == Span(1, game.move_count) else options.moves,
        view=None if options.view == default_subject(game, options) else options.view,
    )
    return _keys(options, (*having(Trait.KEPT), *FIGURE_OPTIONS))


def files_of(job: Job) -> list[str]:
    """What an SVG carries: its game, or a sheet's own keys and then each panel's game."""
    if not job.panels:
        return [write(job)]
    lines = [SHEET_HEADING, *(key_line(*key) for key in _keys(job.options, having(Trait.OF_SHEET)))]
    return ["\n".join(lines) + "\n", *map(write, job.panels)]


def _keys(options: Options, names: Iterable[str]) -> list[tuple[str, str]]:
    return [
        (key_of(name), _written(name, each))
        for name in names
        if (value := getattr(options, name)) != getattr(DEFAULTS, name)
        for each in (value if DECLARED[name].repeatable else [value])
    ]


def _written(name: str, value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if name == "focus" and isinstance(value, tuple):
        return format_address(value)
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)
