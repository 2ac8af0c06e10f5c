"""The game inside an SVG of ours."""

import re

from ..errors import InputError

SHEET_HEADING = "# A sheet. Each panel's game follows."


def is_markup(text: str) -> bool:
    return re.match(r"[\s\ufeff]*<", text) is not None


def games_in_svg(text: str, name: str) -> tuple[str | None, list[str]]:
    """The keys of a sheet, if it is one, and the game files that are in an SVG's ``<metadata>``."""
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
    sheet, games = None, []
    for metadata in root.iter("{*}metadata"):
        # An editor such as Inkscape may put elements of its own before or after the game.
        game = "".join([metadata.text or "", *(child.tail or "" for child in metadata)])
        if game.lstrip().startswith(SHEET_HEADING):
            sheet = game
        elif re.match(r"\s*depth\s*:", game):
            if next(metadata.iter(etree.Entity), None) is not None:
                raise InputError(f"{name}: its game uses XML entities; write them out")
            if re.match(r"\s*depth\s*:\s*\d+[^\S\n]+[^\s#]", game):
                raise InputError(
                    f"{name}: the lines of the game in its <metadata> were run together, as a"
                    " formatter such as prettier does. Put each key back on a line of its own,"
                    " or draw the figure again and keep the formatter away from it"
                )
            games.append(game)
    if games:
        return sheet, games
    raise InputError(
        f"{name}: no game in its <metadata>. Only SVGs made by generate carry one,"
        " and optimisers may remove it"
    )
