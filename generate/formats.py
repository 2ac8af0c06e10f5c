"""The output formats, and how one is chosen."""

import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from .errors import InputError, either, quoted
from .files import Pathname

FORMATS = ("svg", "png", "gif", "html", "txt", "json", "game")
RASTERS = ("png", "gif")

Progress = Callable[[Sequence[Any]], Iterable[Any]]
"""Yields the items of some long work, and may show how far it has come."""


def choose_format(path: Pathname | None, named: str | None) -> str:
    """The format that is ``named``, or that ``path`` ends in. With neither, SVG."""
    ending = Path(path or "").suffix.lower().removeprefix(".")
    named = named and named.lower()
    ending = "html" if ending == "htm" else ending
    if named is not None and named not in FORMATS:
        raise InputError(f"unknown format {quoted(named)}; use {either(FORMATS)}")
    # Game files are text, and may have any ending.
    if named and ending in FORMATS and named != ending and (named, ending) != ("game", "txt"):
        raise InputError(f"{os.fspath(path or '')} is named as {ending}, but the format is {named}")
    if not named and ending and ending not in FORMATS:
        raise InputError(
            f"{os.fspath(path or '')}: no format ends in .{ending};"
            f" end the name in {either(FORMATS)}, or name one with --format"
        )
    return named or ending or "svg"
