"""Fitting a block's figure to the kind of document that it goes into."""

from enum import Enum, auto

from ..options import Choices, Layer
from ..options.moves import last_numbered
from ..options.spelling import parse_keywords
from ..records.document import Document

_COLUMN_PIXELS = 360


class Medium(Enum):
    """The kind of document that a figure is drawn for."""

    PAGE = auto()
    """An HTML page, into which the figure is written."""
    MARKDOWN = auto()
    """Text that links to images."""
    LATEX = auto()
    OFFICE = auto()
    """Any other document, such as Word's or an EPUB. All of those take a PNG."""


PAPER_FORMATS = {Medium.LATEX: "pdf", Medium.OFFICE: "png"}


def shows_the_page_through(medium: Medium, format: str, games: Document) -> bool:
    """Return whether the figure is drawn without a background, on the page's own."""
    is_set = games.choices.is_set
    return format == "svg" and medium is Medium.PAGE and not (is_set("theme") or is_set("color"))


def suited_to(medium: Medium, format: str, games: Document) -> Choices:
    """Return the options from outside a block's ``games``, with those that suit the ``medium``."""
    chosen = games.choices
    options, is_set = chosen.options, chosen.is_set
    defaults: dict[str, object] = {}
    if format in ("svg", "html"):
        defaults["theme"] = "auto"
    if shows_the_page_through(medium, format, games):
        defaults["color"] = "background=none"
    if medium is Medium.MARKDOWN and format != "html" and not options.panels:
        defaults["size"] = _COLUMN_PIXELS
    unset = {name: value for name, value in defaults.items() if not is_set(name)}
    given = games.given.with_layer(Layer.SITE, parse_keywords(unset))
    if format != "html" and _has_a_needless_graph(chosen):
        given = given.with_layer(Layer.BLOCK, parse_keywords({"graph": False}))
    if options.solve and options.quiz and format != "html":
        # A puzzle that cannot be played is drawn without its answer.
        return given.with_layer(Layer.CALLER, parse_keywords({"solve": 0, "quiz": False}))
    return given


def _has_a_needless_graph(chosen: Choices) -> bool:
    """Return whether a block picks a part of a file's game, and did not ask for the file's graph.

    An article draws many parts of one game, and each would repeat the graph of the whole.
    """
    picks_moves = chosen.is_requested("moves") and last_numbered(chosen.options.moves) is not None
    return (picks_moves or chosen.is_requested("line")) and chosen.layer_of("graph") is Layer.FILE


def can_be_set_as_text(caption: str, medium: Medium) -> bool:
    """Return whether a host is sure to have the letters of ``caption``.

    pdfLaTeX has only those of Western Europe, and stops at any other.
    """
    return medium is not Medium.LATEX or caption == caption.encode("cp1252", "replace").decode(
        "cp1252"
    )
