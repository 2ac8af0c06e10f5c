"""A gallery's index page: each figure, its caption, and the command that makes it."""

import re
from collections.abc import Sequence
from html import escape, unescape
from typing import NamedTuple
from urllib.parse import quote, unquote

from ...errors import counted
from ...scene.shapes import Paint
from .pages import page

_PICTURES = (".svg", ".png", ".gif")
# Every release has begun its index in just this way, which is how we know one for our own.
_HEADER = re.compile(r"<body>\s<header><h1>Nested tic-tac-toe</h1><p>[\d,]+ figures?</p></header>")
_CARD = re.compile(
    r'<figure>\s(?:<iframe .*?</iframe>)?<a [^>]*?href="(?P<file>[^"]*)">'
    r'(?:<img [^>]*?alt="(?P<description>[^"]*)")?.*?<h2>(?P<heading>[^<]*)</h2>'
    r"(?:<p>(?P<caption>[^<]*)</p>)?<code>(?P<command>[^<]*)</code>",
    re.DOTALL,
)


class Entry(NamedTuple):
    file: str
    heading: str
    caption: str
    description: str
    command: str


def write(entries: Sequence[Entry]) -> str:
    body = (
        f"<header><h1>Nested tic-tac-toe</h1><p>{counted(len(entries), 'figure')}</p></header>\n"
        f"<main>\n{''.join(map(_card, entries))}</main>"
    )
    return page("Nested tic-tac-toe", body, styles="index.css", background=Paint("white", "black"))


def read(text: str) -> list[Entry] | None:
    """The entries of an index that `write` made, or ``None`` if the page is someone else's."""
    if not _HEADER.search(text):
        return None
    cards = (card.groupdict("") for card in _CARD.finditer(text))
    entries = (Entry(**{name: unescape(value) for name, value in c.items()}) for c in cards)
    return [each._replace(file=unquote(each.file, errors="surrogateescape")) for each in entries]


def _card(entry: Entry) -> str:
    link = quote(entry.file, errors="surrogateescape")
    preview = f'<a class="open" href="{link}">Open {escape(entry.file)}</a>'
    if entry.file.endswith(_PICTURES):
        picture = f'<img src="{link}" alt="{escape(entry.description)}" loading="lazy">'
        preview = f'<a href="{link}">{picture}</a>'
    elif entry.file.endswith(".html"):
        frame = f'<iframe src="{link}" title="{escape(entry.heading)}" loading="lazy"></iframe>'
        preview = frame + preview
    caption = f"<p>{escape(entry.caption)}</p>" if entry.caption else ""
    return (
        f"<figure>\n{preview}\n<figcaption><h2>{escape(entry.heading)}</h2>{caption}"
        f"<code>{escape(entry.command)}</code></figcaption>\n</figure>\n"
    )
