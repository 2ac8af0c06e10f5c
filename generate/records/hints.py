"""Guessing which notation a text is in, only ever in order to suggest it."""

from contextlib import suppress

from ..errors import InputError, either
from ..rules import Game
from ..syntax.notations import NOTATIONS
from ..syntax.source import Source
from .parser import ParsedInput
from .playing import implied_depth, play
from .record import Record

_SAMPLE = 2_000  # characters, which are enough to tell the notations apart


def is_written_in(notation: str, text: str) -> bool:
    """Return whether an argument holds only moves or a position in ``notation``, legal or not."""
    notation = notation.strip().lower()
    source = Source(text, str, is_file=False)
    record = _first_record(source, notation) if notation in NOTATIONS else None
    return record is not None and bool(record.moves or record.diagrams)


def other_notation(depth: int | None, rules: str, tried: str, source: Source) -> str:
    """Return a line for an error that names notations which ``source`` may be in, or ``""``."""
    text = source.text
    if len(text) > _SAMPLE:
        text = text[:_SAMPLE].rpartition("\n")[0] or text[:_SAMPLE].rpartition(" ")[0]
    fitting, legal = [], []
    for name, notation in NOTATIONS.items():
        record = _first_record(source._replace(text=text, place=str), name)
        if record and record.moves:
            fitting.append(name)
            with suppress(InputError):
                game = Game(depth or implied_depth(record.moves, notation, None), rules)
                # Nearly any lone pair of numbers is a legal first move on the flat grid.
                turns = play(game, record.moves, notation).turns
                if len(turns) > 1 or name in ("xy", "compass"):
                    legal.append(name)
    # Numbers with commas are more likely a slip in xy than an illegal game in another notation.
    is_doubtful = tried in fitting or "," in text
    names = legal if legal or is_doubtful else fitting
    flags = [f"--notation {name}" for name in names if name != tried]
    return f"\nThis looks like another notation: try {either(flags)}" if flags else ""


def _first_record(source: Source, notation: str) -> Record | None:
    try:
        return ParsedInput(source, notation).records[0]
    except InputError:
        return None
