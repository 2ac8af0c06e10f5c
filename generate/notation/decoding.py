"""From the bytes of a file to the text of a game, whatever saved it."""

import codecs
import re

from .. import limits
from ..errors import InputError

# UTF-32 goes first, because its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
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
    if "\0" in text:
        raise InputError(f"{name}: this is not text; give a game file or an SVG made by generate")
    return text


def check_size(size: int, name: str) -> None:
    if size > limits.INPUT_BYTES:
        raise InputError(
            f"{name}: input may be {limits.INPUT_BYTES // 10**6} MB at most; give one game a file"
        )


def is_markup(text: str) -> bool:
    return re.match(r"[\s\ufeff]*<", text) is not None


def game_in_svg(text: str, name: str) -> str:
    """The game file that an SVG of ours carries in its ``<metadata>``."""
    from lxml import etree

    if re.match(r"\W*(!doctype )?html", text, re.IGNORECASE):
        raise InputError(f"{name}: this is a web page; give a game file or an SVG made by generate")
    parser = etree.XMLParser(
        encoding="utf-8", resolve_entities=False, no_network=True, load_dtd=False
    )
    try:
        root = etree.fromstring(text.lstrip("\ufeff \t\r\n").encode(errors="replace"), parser)
    except etree.XMLSyntaxError as error:
        raise InputError(f"{name}: not a well-formed SVG: {error.msg}") from None
    for metadata in root.iter("{*}metadata"):
        # An editor such as Inkscape may put elements of its own before or after the game.
        game = "".join([metadata.text or "", *(child.tail or "" for child in metadata)])
        if re.match(r"\s*depth\s*:", game):
            if next(metadata.iter(etree.Entity), None) is not None:
                raise InputError(f"{name}: its game uses XML entities; write them out")
            if re.match(r"\s*depth\s*:\s*\d+[^\S\n]+[^\s#]", game):
                raise InputError(
                    f"{name}: the lines of the game in its <metadata> were run together, as a"
                    " formatter such as prettier does. Put each key back on a line of its own,"
                    " or draw the figure again and keep the formatter away from it"
                )
            return game
    raise InputError(
        f"{name}: no game in its <metadata>. Only SVGs made by generate carry one,"
        " and optimisers may remove it"
    )
