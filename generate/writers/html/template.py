"""What the HTML writers share."""

from html import escape
from importlib.resources import files
from string import Template

from ...scene.colors import contrast, from_hex
from ...scene.shapes import Paint

_DARK_PAPER = 4.5  # Paper that has this contrast with white needs light text.


def asset(name: str) -> str:
    return (files(__package__) / "assets" / name).read_text(encoding="ascii")


def page(title: str, body: str, *, styles: str, paper: Paint, language: str = "en") -> str:
    """A self-contained page, in ASCII. It is light or dark to suit a figure's ``paper``."""
    text = Template(asset("page.html")).substitute(
        language=escape(language),
        title=escape(title),
        scheme=_scheme(paper),
        styles=f":root {{ background: {css_color(paper)}; }}\n{asset('page.css')}{asset(styles)}",
        body=body,
    )
    return text.encode("ascii", "xmlcharrefreplace").decode()


def css_color(paint: Paint) -> str:
    return f"light-dark({paint.color}, {paint.dark})" if paint.dark else paint.color


def _scheme(paper: Paint) -> str:
    if paper.dark:
        return "light dark"
    return "dark" if contrast(from_hex(paper.color), from_hex("#ffffff")) > _DARK_PAPER else "light"
