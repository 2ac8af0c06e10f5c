"""The game inside an SVG of ours."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from ..errors import InputError, quoted

SHEET_HEADING = "# A sheet. Each panel's game follows."
FORMAT = 5
"""The format of the games that this release saves."""
FORMAT_ATTRIBUTE = "data-format"
"""The attribute of an SVG's root that states the format of its games, from format 5 on."""


class EmbeddedGames(NamedTuple):
    """The texts in the ``<metadata>`` of one of our SVGs."""

    games: list[str]
    """The game file of the figure, or of each panel of a sheet."""
    sheet: str | None
    """The keys of the sheet, if the SVG is one."""
    format: int
    """The format that the SVG states. If it states none, the latest that it can have: 2 or 4."""


def is_markup(text: str) -> bool:
    return re.match(r"[\s\ufeff]*<", text) is not None


def games_in_svg(text: str, name: str) -> EmbeddedGames:
    """Return the games that an SVG carries, or raise an error that calls the SVG ``name``."""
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
        return EmbeddedGames(games, sheet, _format_of(dict(root.items()), name))
    raise InputError(
        f"{name}: no game in its <metadata>. Only SVGs made by generate carry one,"
        " and optimisers may remove it"
    )


def _format_of(root: Mapping[str, str], name: str) -> int:
    """Return the format of an SVG whose root has these attributes, or refuse one that is new."""
    if stated := root.get(FORMAT_ATTRIBUTE):
        if stated not in map(str, range(1, FORMAT + 1)):
            raise InputError(
                f"{name}: its game has format {quoted(stated)}, and this release reads formats up"
                f" to {FORMAT}; upgrade generate"
            )
        return int(stated)
    # Formats 1 and 2 always name a font. Later ones only do so together with its spacing.
    return 2 if "font-family" in root and "letter-spacing" not in root else 4
