"""Guessing which notation a text is in, only ever in order to suggest it."""

from contextlib import suppress

from ..errors import InputError, either
from ..rules import Position
from ..syntax.notations import NOTATIONS
from ..syntax.source import Source
from .playing import implied_depth, play
from .record import Record, read_document

_SAMPLE = 2_000  # characters, which are enough to tell the notations apart


def is_written_in(notation: str, text: str) -> bool:
    """Whether the argument ``text`` holds moves or a position, legal or not, and nothing else."""
    record = _first_record(Source(text, str, is_file=False), notation)
    return record is not None and bool(record.moves or record.start)


def other_notation(source: Source, depth: int | None, rules: str, tried: str) -> str:
    """A hint that names the notations which ``source`` may be in, or nothing."""
    text = source.text
    if len(text) > _SAMPLE:
        text = text[:_SAMPLE].rpartition("\n")[0] or text[:_SAMPLE].rpartition(" ")[0]
    fitting, legal = [], []
    for name, notation in NOTATIONS.items():
        record = _first_record(source._replace(text=text, place=str), name)
        if record and record.moves:
            fitting.append(name)
            with suppress(InputError):
                start = Position(depth or implied_depth(record.moves, notation, None), rules)
                # Nearly any lone pair of numbers is a legal first move on the flat grid.
                if play(start, record.moves, notation).game.move_count > 1 or name == "xy":
                    legal.append(name)
    # Numbers with commas are more likely a slip in xy than an illegal game in another notation.
    is_doubtful = tried in fitting or "," in text
    names = legal if legal or is_doubtful else fitting
    flags = [f"--notation {name}" for name in names if name != tried]
    return f"\nThis looks like another notation: try {either(flags)}" if flags else ""


def _first_record(source: Source, notation: str) -> Record | None:
    try:
        return read_document(source, notation).records[0]
    except InputError:
        return None
