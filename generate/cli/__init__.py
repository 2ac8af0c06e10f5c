"""The ``generate`` command: arguments in, a call to the API, errors out."""

import gc

from .command import main

__all__ = ["main", "start"]


def start() -> None:
    """Run the command as a process of its own, without two costs that rival a figure's."""
    # Importing svgwrite compiles deeply nested patterns. From further down the call stack, that
    # straddles two of Python's blocks of frames, and one is mapped and freed thousands of times.
    from ..writers import svg  # noqa: F401

    # The modules are here to stay, so the collector need not search them, now or on exit.
    gc.freeze()
    main(prog_name="generate")
