"""A gallery's index page: each figure, its caption, and the command that makes it."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple
from urllib.parse import quote

from ..errors import counted
from ..shapes import Paint
from .pages import page

_PICTURES = (".svg", ".png", ".gif")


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
