"""A gallery's index page: each figure, its caption, and a command that makes it anywhere."""

import re
import shlex
from base64 import b64encode
from collections.abc import Iterable
from html import escape
from pathlib import PurePath
from urllib.parse import quote, unquote

from ..errors import pluralize
from ..figures import draw
from ..figures.theme import Theme
from ..options import DECLARED
from ..phrases import Phrasebook
from ..records.embedded import FORMAT, FORMAT_ATTRIBUTE
from ..records.writing import move_lines, set_up_keys
from ..scene.scene import Scene
from ..scene.shapes import Paint
from ..selection.saving import embedded_files
from ..selection.spec import FigureSpec, SheetSpec, Spec
from ..system.ownership import Stamp
from ..web import bundle
from ..writers.svg.document import to_svg
from .template import css_color, page

NAME = "index.html"

_STAMP = Stamp(b"<!-- Made by generate, with checksum ", b" -->", is_last_line=True)
_PICTURES = (".svg", ".png", ".gif")
_LONG_GAME = 20  # moves; a page of longer ones, all playing at once, would tire reader and browser
_PAPER = Paint("#ffffff", "#15181e")
_CARD = re.compile(r'<figure>\s.*?<a [^>]*?href="([^"]*)".*?</figure>\n', re.DOTALL)


def write(cards: Iterable[str]) -> bytes:
    """Return the HTML of a gallery's index page. ``cards`` has the HTML for each figure."""
    cards = list(cards)
    body = (
        f"<header><h1>Nested tic-tac-toe</h1><p>{pluralize(len(cards), 'figure')}</p></header>\n"
        f"<main>\n{''.join(cards)}</main>\n"
        f'<script type="module">\n{bundle.script("gallery.js")}</script>'
    )
    text = page("Nested tic-tac-toe", body, styles=["gallery.css"], paper=_PAPER)
    return _STAMP.added_to(text.encode())


def is_intact(content: bytes) -> bool:
    """Return whether a file is a gallery index that we wrote, and that has not been changed."""
    return _STAMP.is_intact(content)


def read(content: bytes) -> dict[str, str]:
    """Return the HTML of each entry in a gallery's index page, by its figure's file name."""
    cards = _CARD.finditer(content.decode(errors="replace").replace("\r\n", "\n"))
    return {unquote(card[1], errors="surrogateescape"): card[0] for card in cards}


def card(file: str, spec: Spec) -> str:
    """Return the HTML of a gallery index's entry for a figure or a sheet, saved as ``file``."""
    options = spec.options
    heading = escape(options.title or PurePath(file).stem)
    caption = f"<p>{escape(options.caption)}</p>" if options.caption else ""
    return (
        f"<figure>\n{_preview(file, spec)}\n<figcaption><h2>{heading}</h2>"
        f"<small>{escape(_facts(spec))}</small>{_players(spec)}{caption}"
        f'<code tabindex="0">{escape(command_line(spec, file))}</code></figcaption>\n</figure>\n'
    )


def _preview(file: str, spec: Spec) -> str:
    link = quote(file, errors="surrogateescape")
    opener = f'<a class="open" href="{link}">Open {escape(file)}</a>'
    if not file.endswith((*_PICTURES, ".html")):
        return opener
    is_long = (
        isinstance(spec, FigureSpec)
        and spec.options.is_animated
        and spec.line.game.move_count > _LONG_GAME
    )
    source, prompt = link, ""
    if is_long or file.endswith(".html"):
        source = f"data:image/svg+xml;base64,{b64encode(to_svg(_still(spec)).encode()).decode()}"
        prompt = '<span class="prompt">Play</span>'
    paper = css_color(Theme(spec.options.theme, spec.options.color)["paper"])
    about = escape(spec.description)
    picture = f'<img src="{source}" alt="{about}" loading="lazy">'
    return f'<a href="{link}" style="background: {paper}">{picture}{prompt}</a>'


def _still(spec: Spec) -> Scene:
    """Draw a figure without animation. A sheet has none anyway."""
    is_at_rest = isinstance(spec, SheetSpec) or spec.options.steps
    return draw(spec if is_at_rest else spec.with_options(animate=False))


def _facts(spec: Spec) -> str:
    """Return an entry's summary line: the game's depth, length and state, or a sheet's size."""
    if isinstance(spec, SheetSpec):
        return f"A sheet of {pluralize(len(spec.panels), 'figure')}"
    game, words = spec.line.game, Phrasebook()
    state = words.outcome(game.result) if game.result else words.to_play(game.to_move or "X")
    return f"Depth {game.depth} \xb7 {pluralize(game.move_count, 'move')} \xb7 {state}"


def _players(spec: Spec) -> str:
    """Return an entry's line with the players' names, if its game gives any."""
    words = Phrasebook(spec.options.phrases)
    x, o = words.name("X"), words.name("O")
    return "" if (x, o) == ("X", "O") else f'<p class="players">{escape(f"{x} against {o}")}</p>'


def command_line(spec: Spec, output: str) -> str:
    """Return a shell command that draws a figure or a sheet into the file ``output``.

    The games of a sheet each have their own options, which flags cannot express, so they are piped
    in as SVG metadata.
    """
    output = f"./{output}" if output.startswith("-") else output
    if isinstance(spec, SheetSpec):
        games = "".join(
            f"<metadata>{escape(text, quote=False)}</metadata>" for text in embedded_files(spec)
        )
        sheet = shlex.quote(f'<svg {FORMAT_ATTRIBUTE}="{FORMAT}">{games}</svg>')
        return f"printf %s {sheet} | generate - -o {shlex.quote(output)}"
    study = spec.saved.excerpt(comments=False)
    words = ["generate", "-d", str(study.depth)]
    keys = [(key, value) for key, values in study.settings.items() for value in values]
    rules = [("rules", study.start.rules)] if study.start.rules != "standard" else []
    start = set_up_keys(study.start) if study.is_set_up else []
    for key, value in (*rules, *start, *keys):
        if DECLARED[key.replace("-", "_")].is_flag:
            words.append(f"--{key}" if value == "yes" else f"--no-{key}")
        else:
            words += [f"--{key}", value]
    return shlex.join([*words, *(each.strip() for each in move_lines(study)), "-o", output])
