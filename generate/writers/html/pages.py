"""What the HTML writers share."""

from html import escape
from importlib.resources import files
from string import Template

from ...scene.colors import NONE, contrast, from_hex, parse_color
from ...scene.shapes import Paint


def asset(name: str) -> str:
    return (files(__package__) / "assets" / name).read_text(encoding="ascii")


def page(title: str, body: str, *, styles: str, background: Paint | None = None) -> str:
    """A self-contained page, in ASCII. It is light or dark to suit a figure's ``background``."""
    text = Template(asset("page.html")).substitute(
        title=escape(title),
        scheme=_scheme(background),
        styles=asset("page.css") + asset(styles),
        body=body,
    )
    return text.encode("ascii", "xmlcharrefreplace").decode()


def _scheme(background: Paint | None) -> str:
    color = parse_color(background.color) if background else NONE
    if background and background.dark:
        return "light dark"
    return "dark" if contrast(color, from_hex("#ffffff")) > 4.5 else "light"
