"""A game as the user gave it: arguments, a game file, or an SVG of ours."""

import json
import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from ..errors import InputError, quoted
from .decoding import check_size, game_in_svg, is_markup
from .moves import MoveText

# A pasted link has a colon too, but it is followed by // or by a port and a path.
_KEY_LINE = re.compile(
    r"^[^\S\n]*+(?:--)?(?P<key>[^\W\d][\w -]{0,40}?)[^\S\n]*+:(?!\d*/\S*actions=|//)(?P<value>.*)",
    re.MULTILINE,
)
_MOST_KEYS = 10_000


class Setting(NamedTuple):
    """An option as the user wrote it."""

    key: str
    value: object
    place: str
    """What an error about it starts with."""


class Source(NamedTuple):
    moves: MoveText
    settings: Sequence[Setting] = ()
    format: str = "game"
    has_comments: bool = False


def from_arguments(arguments: Sequence[str]) -> Source:
    starts = list(accumulate((len(argument) + 1 for argument in arguments), initial=0))

    def place(offset: int) -> str:
        return f"argument {bisect_right(starts, offset)}" if arguments else "the command line"

    return Source(MoveText(" ".join(arguments), place, has_lines=False))


def from_text(text: str, name: str = "") -> Source:
    """Split a game file, or the one inside an SVG, into its settings and its moves."""
    check_size(len(text), name or "the text")
    if is_markup(text):
        game = game_in_svg(text, name or "the text")
        return from_text(game, f"{name} <metadata>".lstrip())._replace(format="svg")

    def at_line(number: int) -> str:
        return f"{name}, line {number}" if name else f"line {number}"

    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    settings: list[Setting] = []
    line, counted_to = 1, 0
    for match in _KEY_LINE.finditer(text):
        line += text.count("\n", counted_to, match.start())
        counted_to = match.start()
        if len(settings) == _MOST_KEYS:
            raise InputError(f"{at_line(line)}: a file may set {_MOST_KEYS:,} keys at most")
        value = _unquote(match["value"].strip(), at_line(line))
        settings.append(Setting(match["key"], value, at_line(line)))

    # Keys and comments are cut out, but their lines stay, so line numbers still count.
    moves, comments = re.subn("#.*", "", _KEY_LINE.sub("", text))
    return Source(
        MoveText(moves, lambda at: at_line(moves.count("\n", 0, at) + 1)),
        settings,
        has_comments=bool(comments or re.search(r'\{|\[\w+\s+"', moves)),
    )


def key_line(key: str, value: str) -> str:
    """Write a setting so that `from_text` reads the same value back."""
    plain = value.isprintable() and value == value.strip() and value[:1] not in ("", '"')
    return f"{key}: {value if plain else json.dumps(value)}"


def _unquote(value: str, place: str) -> str:
    if len(value) < 2 or not value[0] == value[-1] == '"':
        return value
    try:
        return str(json.loads(value, strict=False))
    except ValueError:
        raise InputError(
            f"{place}: {quoted(value)} is in double quotes, so it must be a JSON string;"
            ' inside it, write \\" for a quote and \\\\ for a backslash'
        ) from None
