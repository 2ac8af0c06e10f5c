"""The output formats, and what each can show. `rendering.output` has the writer of each."""

import os
from pathlib import Path
from typing import NamedTuple

from .errors import InputError, either, quoted
from .options import Capabilities, Keeps, Presentation, Trait, having
from .options.formats import GAME_FILE, PICTURE_OPTIONS
from .options.table import FIGURE_OPTIONS
from .system.files import Pathname


class Format(NamedTuple):
    """An output format."""

    name: str
    """The format's name, which is also the ending of its files."""
    capabilities: Capabilities = Capabilities()
    is_binary: bool = False
    extra: str = ""
    """The extra in pyproject.toml that has the writer's libraries, or ``""`` if it needs none."""


_NOTHING_MOVES = (Presentation.STILL, Presentation.PANELS)
_ON_PAPER = Capabilities(
    _NOTHING_MOVES, PICTURE_OPTIONS - set(having(Trait.NEEDS_MOTION)), shows_sheets=True
)
_ONLY_MOTION = Capabilities(
    (Presentation.ANIMATION,),
    advice="a gif is the animation; write a png for a still or for panels",
)

FORMATS = {
    format.name: format
    for format in (
        Format("svg", Capabilities(shows_sheets=True)),
        Format("png", _ON_PAPER, is_binary=True, extra="raster"),
        Format("gif", _ONLY_MOTION, is_binary=True, extra="raster"),
        Format("pdf", _ON_PAPER, is_binary=True, extra="pdf"),
        Format(
            "html",
            Capabilities(
                options=FIGURE_OPTIONS, shows_sheets=True, is_playable=True, keeps=Keeps.SIDE_LINES
            ),
        ),
        Format("txt", Capabilities(_NOTHING_MOVES, having(Trait.IN_TEXT))),
        Format("json", Capabilities(_NOTHING_MOVES, having(Trait.IN_DATA), keeps=Keeps.TAGS)),
        Format("game", GAME_FILE),
    )
}


def choose_format(path: Pathname | None, named: str | None) -> Format:
    """Return the format that is ``named``, or that ``path`` ends in, or else SVG."""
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
    return FORMATS[named or ending or "svg"]
