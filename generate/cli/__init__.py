"""The ``generate`` command: arguments in, a call to the API, errors out."""

from .command import main

__all__ = ["main"]
