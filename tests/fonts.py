"""The fonts that browsers and converters see in the tests, whatever else the machine has."""

import os
from functools import cache
from pathlib import Path

import pytest

from generate.writers.fonts import font_file

EXACT_TEXT = (
    "--font-render-hinting=none",
    "--enable-font-subpixel-positioning",
    "--disable-lcd-text",
)
"""With these flags, Chromium does not move letters to whole pixels."""

_NO_HINTING = '<match target="font"><edit name="hinting"><bool>false</bool></edit></match>'
_FILES = {"DejaVu Sans": "DejaVuSans{,-Bold}", "Liberation Sans": "LiberationSans-{Regular,Bold}"}


@cache
def _files(family):
    start, _, endings = _FILES[family].rstrip("}").partition("{")
    names = [f"{start}{ending}.ttf" for ending in endings.split(",")]
    return [path for name in names for path in Path("/usr/share/fonts").rglob(name)]


def limit_fonts(folder):
    """Leave fontconfig with our own font, and with two usual ones if the machine has them."""
    own = (Path(font_file(bold=bold)) for bold in (False, True))
    for path in (*own, *(path for family in _FILES for path in _files(family))):
        if not (folder / path.name).exists():
            (folder / path.name).symlink_to(path)
    settings = (
        f"<fontconfig><dir>{folder}</dir><cachedir>{folder}</cachedir>{_NO_HINTING}</fontconfig>"
    )
    (folder / "fonts.conf").write_text(settings)
    os.environ["FONTCONFIG_FILE"] = str(folder / "fonts.conf")


def require_font(family):
    if not _files(family):
        pytest.skip(f"the font {family} is not installed")
