"""A gallery's index page: each figure, its caption, and a command that makes it anywhere."""

import re
import shlex
from base64 import b64encode
from collections.abc import Iterable
from html import escape
from pathlib import PurePath
from urllib.parse import quote, unquote

from ..errors import pluralize
from ..figures.theme import Theme
from ..options import DECLARED
from ..phrases import Phrasebook
from ..records.writing import move_lines, set_up_keys
from ..scene.scene import Scene
from ..scene.shapes import Paint
from ..system.ownership import Stamp
from ..web import bundle
from ..writers.game import files_of
from ..writers.registry import Job
from ..writers.svg.document import to_svg
from .template import css_color, page

NAME = "index.html"

_STAMP = Stamp(b"<!-- Made by generate, with checksum ", b" -->", is_last_line=True)
_PICTURES = (".svg", ".png", ".gif")
_LONG_GAME = 20  # moves; a page of longer ones, all playing at once, would tire reader and browser
_PAPER = Paint("#ffffff", "#15181e")
# Every release has begun its index in just this way, which is how an old one is recognised.
_HEADER = re.compile(r"<body>\s<header><h1>Nested tic-tac-toe</h1><p>[\d,]+ figures?</p></header>")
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
    """Return whether a file is a gallery index that we wrote, and that has not been changed.

    Before release 0.4 an index had no checksum, so an old one is recognised by its header alone.
    """
    if _STAMP.is_in(content):
        return _STAMP.is_intact(content)
    return bool(_HEADER.search(_as_text(content)))


def read(content: bytes) -> dict[str, str]:
    """Return the HTML of each entry in a gallery's index page, by its figure's file name."""
    cards = _CARD.finditer(_as_text(content))
    return {unquote(card[1], errors="surrogateescape"): card[0] for card in cards}


def _as_text(content: bytes) -> str:
    return content.decode(errors="replace").replace("\r\n", "\n")


def card(file: str, job: Job) -> str:
    """Return the HTML of a gallery index's entry for the figure of ``job``, saved as ``file``."""
    options = job.options
    heading = escape(options.title or PurePath(file).stem)
    caption = f"<p>{escape(options.caption)}</p>" if options.caption else ""
    return (
        f"<figure>\n{_preview(file, job, heading)}\n<figcaption><h2>{heading}</h2>"
        f"<small>{escape(_facts(job))}</small>{_players(job)}{caption}"
        f'<code tabindex="0">{escape(command_line(job, file))}</code></figcaption>\n</figure>\n'
    )


def _preview(file: str, job: Job, heading: str) -> str:
    link = quote(file, errors="surrogateescape")
    opener = f'<a class="open" href="{link}">Open {escape(file)}</a>'
    if not file.endswith((*_PICTURES, ".html")):
        return opener
    is_long = (
        not job.panels and job.options.is_animated and job.replayed[0].game.move_count > _LONG_GAME
    )
    source, prompt = link, ""
    if is_long or file.endswith(".html"):
        source = f"data:image/svg+xml;base64,{b64encode(to_svg(_still(job)).encode()).decode()}"
        prompt = '<span class="prompt">Play</span>'
    paper = css_color(Theme(job.options.theme, job.options.color)["paper"])
    about = escape(job.description)
    picture = f'<img src="{source}" alt="{about}" loading="lazy">'
    return f'<a href="{link}" style="background: {paper}">{picture}{prompt}</a>'


def _still(job: Job) -> Scene:
    """Draw a figure at rest. A puzzle to be played is drawn without its answer."""
    return _unanswered(job)._replace(panels=list(map(_unanswered, job.panels))).draw()


def _unanswered(job: Job) -> Job:
    job = job.unanswered
    return job if job.options.steps else job._replace(options=job.options.replace(animate=False))


def _facts(job: Job) -> str:
    """Return an entry's summary line: the game's depth, length and state, or a sheet's size."""
    if job.panels:
        return f"A sheet of {pluralize(len(job.panels), 'figure')}"
    game, words = job.replayed[0].game, Phrasebook()
    state = words.outcome(game.result) if game.result else words.to_play(game.to_move or "X")
    return f"Depth {game.depth} \xb7 {pluralize(game.move_count, 'move')} \xb7 {state}"


def _players(job: Job) -> str:
    """Return an entry's line with the players' names, if its game gives any."""
    words = Phrasebook(job.options.phrases)
    x, o = words.name("X"), words.name("O")
    return "" if (x, o) == ("X", "O") else f'<p class="players">{escape(f"{x} against {o}")}</p>'


def command_line(job: Job, output: str) -> str:
    """Return a shell command that draws the figure of ``job`` into the file ``output``.

    The games of a sheet each have their own options, which flags cannot express, so they are piped
    in as SVG metadata.
    """
    output = f"./{output}" if output.startswith("-") else output
    if job.panels:
        games = "".join(
            f"<metadata>{escape(text, quote=False)}</metadata>" for text in files_of(job)
        )
        sheet = shlex.quote(f"<svg>{games}</svg>")
        return f"printf %s {sheet} | generate - -o {shlex.quote(output)}"
    game, study = job.line.game, job.saved_study().excerpt(comments=False)
    words = ["generate", "-d", str(game.depth)]
    keys = [(key, value) for key, values in study.settings.items() for value in values]
    rules = [("rules", game.rules)] if game.rules != "standard" else []
    start = set_up_keys(game.start) if game.is_set_up else []
    for key, value in (*rules, *start, *keys):
        if DECLARED[key.replace("-", "_")].is_flag:
            words.append(f"--{key}" if value == "yes" else f"--no-{key}")
        else:
            words += [f"--{key}", value]
    return shlex.join([*words, *(each.strip() for each in move_lines(study)), "-o", output])
