"""Telling moves from files, and a file from a folder."""

import os
import re
import sys
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import accumulate
from pathlib import Path
from typing import Any

from .. import api
from ..errors import InputError, InputWarning, quoted, warn
from ..options import Trait, having
from ..records.game_text import NotMoves
from .console import is_watched

_SHORTEST_PLAIN_GAME = 5  # moves; fewer spots are likelier to be meant as one deep move


def given_options(values: Mapping[str, Any]) -> dict[str, Any]:
    """Return the options that were on the command line, out of all that click has values for."""
    return {name: value for name, value in values.items() if value not in (None, ())}


def with_names_expanded(arguments: Sequence[str], output: str) -> tuple[Sequence[str], str]:
    """Return the arguments and ``-o`` as a Unix shell would have. That changes them on Windows."""
    if sys.platform == "win32":
        return expand_as_a_shell_would(arguments, output)
    return arguments, output


@contextmanager
def as_inputs(arguments: Sequence[str], options: dict[str, Any]) -> Iterator[list[str | list[str]]]:
    """Yield the ``arguments`` as inputs: a path for each file, or else one list of typed moves.

    If the block then finds that a typed word is no move, its error also says that it is no file.
    If it succeeds, a user at a terminal is told of spots that may be meant as plain tic-tac-toe.
    """
    is_typed = _are_moves(arguments, options)
    try:
        yield [[*arguments]] if is_typed else [*arguments]
    except NotMoves as error:
        raise _neither_moves_nor_a_file(arguments, error) if is_typed else error from None
    if is_typed and is_watched() and (depth := _depth_by_mistake(arguments, options)):
        warn(f"these spots are one move, {depth} levels deep; for plain tic-tac-toe, add -d 1")


def _are_moves(arguments: Sequence[str], options: dict[str, Any]) -> bool:
    """Return whether the arguments are moves and not files. What reads as both is moves."""
    missing = [argument for argument in arguments if not exists(argument)]
    if len(missing) == len(arguments):
        return True
    from ..records.hints import is_written_in

    notation = options.get("notation", "xy")
    if is_written_in(notation, " ".join(arguments)) and _game_in(arguments, options):
        return True
    if any(is_written_in(notation, argument) for argument in missing):
        name = next(filter(exists, reversed(arguments)))
        raise InputError(
            f"give moves or files, not both. To write {quoted(name)}, put -o before its name;"
            " to add moves to its game, use --then"
        )
    return False


def _game_in(arguments: Sequence[str], options: dict[str, Any]) -> api.Game | None:
    """Return the game that the arguments make under ``options``, or ``None`` if they make none."""
    try:
        with warnings.catch_warnings(action="ignore", category=InputWarning):
            return api.loads([*arguments], **options).game
    except InputError:
        return None


def _depth_by_mistake(arguments: Sequence[str], options: dict[str, Any]) -> int | None:
    """Return the depth of the one move that bare spots make, if they are also a game at depth 1."""
    if "depth" in options:
        return None
    reading = {name: options[name] for name in having(Trait.READS | Trait.SETS_UP) & options.keys()}
    plain = _game_in(arguments, reading | {"depth": 1})
    if not plain or plain.move_count < _SHORTEST_PLAIN_GAME:
        return None
    drawn = _game_in(arguments, reading)
    return drawn.depth if drawn and drawn.move_count == 1 else None


def _neither_moves_nor_a_file(arguments: Sequence[str], as_moves: NotMoves) -> InputError:
    """Return the error for an argument that is neither moves nor a file, likelier reading first."""
    ends = accumulate(len(argument) + 1 for argument in arguments)
    name = next(each for each, end in zip(arguments, ends, strict=True) if as_moves.offset < end)
    if re.match(r"[\u2013\u2014]-?[a-z]", name):
        return InputError(f"{quoted(name)} starts with a long dash; an option starts with - or --")
    if Path(name).suffix[1:].isalpha():
        return InputError(
            f"there is no file {quoted(name)} (to write one, put -o before its name)\n"
            f"As moves: {as_moves.command_message}"
        )
    return InputError(f"{as_moves.command_message}\nThere is also no file {quoted(name)}")


def exists(argument: str) -> bool:
    """Return whether an argument names a file, a folder or standard input."""
    return argument == "-" or os.path.lexists(argument)


def is_folder(path: str, *, wanted: bool) -> bool:
    """Return whether ``-o`` names a folder. If one is ``wanted``, so does any new bare name."""
    if not path:
        raise InputError("-o needs the name of a file or folder")
    if path.endswith(("/", os.sep)) or (path != "-" and Path(path).is_dir()):
        return True
    return wanted and not (exists(path) or Path(path).suffix)


def expand_as_a_shell_would(arguments: Sequence[str], output: str) -> tuple[list[str], str]:
    """Expand ``~`` and variables in the names of files, and wildcards in those of inputs.

    click can do this too, but it does it to every argument, captions and notes included. Here an
    input is only expanded if that finds a file.
    """
    import glob

    if all(not argument.strip("*") for argument in arguments):  # With no moves, * is no result.
        arguments = ["./*" for _ in arguments]
    expanded = []
    for argument in arguments:
        name = _expand_name(argument)
        if os.path.lexists(name):
            expanded.append(name)
        elif _is_a_wildcard(name):
            expanded += sorted(glob.glob(name, recursive=True)) or [argument]  # noqa: PTH207
        else:
            expanded.append(argument)
    return expanded, _expand_name(output)


def _is_a_wildcard(name: str) -> bool:
    """Return whether ``name`` is a pattern. A lone ``*`` is a result, and a lone ``?`` a glyph."""
    return ("*" in name or "?" in name) and bool(name.strip("*?!"))


def _expand_name(name: str) -> str:
    return os.path.expandvars(os.path.expanduser(name))  # noqa: PTH111 - Path would drop a final /
