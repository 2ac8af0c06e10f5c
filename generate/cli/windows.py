"""What a Unix shell does for us, and the shells of Windows leave to the program."""

import glob
import os
from collections.abc import Sequence


def expand_as_a_shell_would(arguments: Sequence[str], output: str) -> tuple[list[str], str]:
    """Expand ``~`` and variables in the names of files, and wildcards in those of inputs.

    click can do this too, but it does it to every argument, captions included.
    """
    expanded = []
    for argument in map(_expand_name, arguments):
        is_pattern = "*" in argument or "?" in argument
        matches = glob.glob(argument, recursive=True) if is_pattern else []  # noqa: PTH207
        expanded += sorted(matches) or [argument]
    return expanded, _expand_name(output)


def _expand_name(name: str) -> str:
    return os.path.expandvars(os.path.expanduser(name))  # noqa: PTH111 - Path would drop a final /
