"""The skeleton of an HTML page, and its CSS colours."""

from collections.abc import Iterable
from html import escape

from ..scene.colors import contrast, from_hex
from ..scene.shapes import Paint
from ..web import bundle

_DARK_PAPER = 4.5  # Paper that has this contrast with white needs light text.
_PAGE = """\
<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="{scheme}">
<title>{title}</title>
<style>{styles}</style>
</head>
<body>
{body}
</body>
</html>
"""


def page(
    title: str, body: str, *, styles: Iterable[str], paper: Paint, language: str = "en"
) -> str:
    """Return a self-contained page in ASCII, with a light or dark scheme to suit ``paper``."""
    sheets = "".join(map(bundle.styles, ["page.css", *styles]))
    text = _PAGE.format(
        language=escape(language),
        title=escape(title),
        scheme=color_scheme(paper),
        styles=f":root{{background:{css_color(paper)}}}{sheets}",
        body=body,
    )
    return text.encode("ascii", "xmlcharrefreplace").decode()


def css_color(paint: Paint) -> str:
    return f"light-dark({paint.color}, {paint.dark})" if paint.dark else paint.color


def color_scheme(paper: Paint) -> str:
    if paper.dark:
        return "light dark"
    return "dark" if contrast(from_hex(paper.color), from_hex("#ffffff")) > _DARK_PAPER else "light"
