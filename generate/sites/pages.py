"""Putting figures into a page of HTML, with the styles and scripts that they need."""

from collections.abc import Iterable
from html import escape

from ..pages.board import script
from ..web import bundle
from .attributes import Attributes
from .illustration import Illustration


class Assets:
    """The styles, scripts and boards' looks of one page, each of which it needs only once.

    Each goes before the first figure that needs it. So nothing moves as the page loads, and a
    summary of the page has them too.
    """

    def __init__(self, *, with_scripts: bool = True) -> None:
        self._with_scripts = with_scripts
        self._written: set[str] = set()

    def before(self, figure: Illustration) -> str:
        """Return the HTML that ``figure`` needs, and that no earlier one did."""
        needed = [_styles(), *figure.looks]
        if self._with_scripts and figure.is_live:
            needed.append(script())
        if self._with_scripts and figure.is_animated:
            needed.append(f'<script type="module">{bundle.script("idle.js").strip()}</script>')
        new = [each for each in needed if each not in self._written]
        self._written.update(new)
        # Markdown would read a line that starts with a template as text, and change its quotes.
        return f"<div hidden>{''.join(new)}</div>" if new else ""


def with_assets(figures: Iterable[Illustration], *, with_scripts: bool = True) -> list[str]:
    """Return the HTML of each of a page's ``figures``, after the `Assets` that it needs."""
    assets = Assets(with_scripts=with_scripts)
    return [assets.before(figure) + figure.content.decode() for figure in figures]


def wrapped(html: str, attributes: Attributes, *more: str) -> str:
    """Return a figure's ``html`` in an element with its ``attributes`` and any ``more``."""
    values = {
        "id": attributes.id,
        "class": " ".join(attributes.classes),
        "style": style_for(attributes.width),
    }
    written = [*(f'{name}="{escape(value)}"' for name, value in values.items() if value), *more]
    return f"<div {' '.join(written)}>{html}</div>" if written else html


def style_for(width: str) -> str:
    """Return the CSS that gives a figure its ``width``, if it has one."""
    return width and f"width:{width};max-width:100%;margin-inline:auto"


def _styles() -> str:
    return f"<style>{bundle.styles('figure.css')}{bundle.styles('article.css')}</style>"
