"""From the bytes of a file to its text, whatever saved it."""

import re

from .. import limits
from ..errors import InputError, warn

# A byte order mark wins over these. Latin-1 takes any bytes, so the library never has to guess.
_ENCODINGS = ["utf-8", "windows-1252", "latin-1"]
_ANOTHER_SCRIPT = "[\xc0-\xff]{3}"  # Cyrillic or Greek comes out as runs of accented letters.
_OUR_HEAD = rb'(?s)<svg [^>]*id="ttt-.*?</metadata>'


def decode(data: bytes, name: str) -> str:
    """Return the text of a file's bytes. Errors and warnings call the file ``name``."""
    if len(data) > limits.INPUT_BYTES and (head := re.match(_OUR_HEAD, data)):
        data = head[0] + b"</svg>"  # The very longest figures pass the limit, but must still open.
    check_size(len(data), name)
    text, encoding = _text_and_encoding(data)
    if "\0" in text:
        raise InputError(
            f"{name}: this is not text, or is UTF-16 with no byte order mark;"
            " give a game file in UTF-8, or an SVG made by generate"
        )
    if encoding == "latin-1" or (encoding == "windows-1252" and re.search(_ANOTHER_SCRIPT, text)):
        warn(f"{name} is neither UTF-8 nor Windows-1252, so letters may be wrong; save it as UTF-8")
    return text


def _text_and_encoding(data: bytes) -> tuple[str, str | None]:
    if data.isascii():  # Most files are, and importing the library would slow their figures down.
        return data.decode(), "ascii"
    from bs4 import UnicodeDammit

    read = UnicodeDammit(data, user_encodings=_ENCODINGS)
    return read.unicode_markup or "", read.original_encoding


def check_size(size: int, name: str) -> None:
    """Raise an error if the input called ``name`` has more bytes than the limit."""
    if size > limits.INPUT_BYTES:
        raise InputError(
            f"{name}: input may be {limits.INPUT_BYTES // 10**6} MB at most; give one game a file"
        )
