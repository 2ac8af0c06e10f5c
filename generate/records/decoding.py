"""From the bytes of a file to the text of a game, whatever saved it."""

import codecs
import re

from .. import limits
from ..errors import InputError, warn

# UTF-32 goes first, because its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_WESTERN = (
    "\xa0\xa1\xa3\xa7\xa9\xab\xae\xb0\xb7\xbb\xbd\xbf-\xff"
    "\u0152\u0153\u2013\u2014\u2018\u2019\u201c-\u201e\u2022\u2026\u20ac"
)
_LONE_PAIR = "(?<![a-zA-Z])[\xc0-\xff]{2}(?![a-zA-Z])"
_OUR_HEAD = re.compile(rb'<svg [^>]*id="ttt-.*?</metadata>', re.DOTALL)


def decode(data: bytes, name: str) -> str:
    """Decode by the byte-order mark, else as UTF-8, else as an old Windows editor wrote it."""
    if len(data) > limits.INPUT_BYTES and (head := _OUR_HEAD.match(data)):
        data = head[0] + b"</svg>"  # the very longest figures pass the limit, but must still open
    check_size(len(data), name)
    encoding = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), "")
    if not encoding and data[:2].count(0) == 1:
        encoding = "utf-16-le" if data[0] else "utf-16-be"
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding:
            raise InputError(
                f"{name}: broken {encoding} at byte {error.start}; save the file as UTF-8"
            ) from None
        text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
        if "\0" not in text and not _reads_as_western(text):
            warn(f"{name} is not UTF-8, and was read as Windows-1252; save it as UTF-8")
    if "\0" in text:
        raise InputError(f"{name}: this is not text; give a game file or an SVG made by generate")
    return text


def _reads_as_western(text: str) -> bool:
    """Whether the characters beyond ASCII look like accents and punctuation.

    Text in another old encoding, such as Shift-JIS, comes out as runs of them, or as rare signs.
    """
    return not re.search(f"[^\0-\x7f\xa0]{{3}}|[^\0-\x7f{_WESTERN}]|{_LONE_PAIR}", text)


def check_size(size: int, name: str) -> None:
    if size > limits.INPUT_BYTES:
        raise InputError(
            f"{name}: input may be {limits.INPUT_BYTES // 10**6} MB at most; give one game a file"
        )
