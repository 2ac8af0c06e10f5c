"""``generate-pandoc``: a JSON filter for Pandoc."""

import json
import re
import shutil
import subprocess
import sys
from base64 import b64encode
from collections.abc import Iterator, Sequence
from itertools import chain, count, repeat
from pathlib import Path

import click

from ..errors import InputError, quoted
from ..system.plan import Plan
from . import pandoc_nodes as nodes
from .attributes import NAME, Attributes, attributes_from, is_our_class
from .block import BlockContext, draw, hashed_name, site_language
from .illustration import Illustration
from .images import image_at
from .media import Medium
from .pages import Assets, style_for
from .pandoc_nodes import Node

_PAGES = ("html", "html4", "html5", "chunkedhtml")
_WEB_SLIDES = ("revealjs", "slidy", "slideous", "s5", "dzslides")
_LATEX = ("latex", "beamer", "context", "pdf")
_MARKDOWN = ("markdown", "gfm", "commonmark")
_HOLD_THEIR_IMAGES = ("docx", "odt", "pptx", "rtf", "epub", "epub2", "epub3")
_HAVE_FIGURES = ("latex", "beamer", "pdf", "typst", "docx", "odt", "epub", "epub2", "epub3")
_SLIDES = ("beamer", "pptx")
_IMAGE_FOLDER, _IMAGE_STEM = Path(f"{NAME}-images"), "figure"
_NAMED_CHARACTERS = 40
_WAYS_TO_RUN_PANDOC = (["pandoc"], ["quarto", "pandoc"])
# Pandoc takes a fence with a first line that it cannot read for a paragraph of inline code.
_BROKEN_FENCE = re.compile(rf"(?i)\{{?\.?{NAME}\s")
_MOVE_OR_KEY = re.compile(r"\d,\d|^(?:depth|file):")


@click.command("generate-pandoc", context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("format", default="html")
def main(format: str) -> None:
    """Draw the tictactoe blocks of a document. Use it as: pandoc --filter generate-pandoc"""
    if sys.stdin.isatty():
        raise click.UsageError("this is for Pandoc to run, as in pandoc --filter generate-pandoc")
    document = json.load(sys.stdin.buffer)
    figures = _Filter(document, format)
    try:
        warnings = [*_undrawn([document["meta"], document["blocks"]]), *figures.draw_blocks()]
    except (InputError, OSError) as error:
        sys.exit(f"generate-pandoc: {error}")
    for warning in warnings:
        click.echo(f"[WARNING] {warning}", err=True)
    if warnings and document["meta"].get(f"{NAME}-strict", {}).get("c"):
        sys.exit(f"generate-pandoc: failing, since there were warnings and {NAME}-strict is set")
    if figures.has_linked and format not in _LATEX:
        click.echo(
            f"[INFO] The figures are links to {_IMAGE_FOLDER}/ in the current folder."
            " If the output is somewhere else, move that folder beside it.",
            err=True,
        )
    json.dump(document, sys.stdout)


def _undrawn(part: object) -> Iterator[str]:
    """Yield a warning for each thing that was meant as a block, but that Pandoc read as another."""
    for node in nodes.within(part):
        if _BROKEN_FENCE.match(text := nodes.lone_code(node)):
            yield (
                f"{quoted(text)} is not drawn, as Pandoc cannot read its first line;"
                f' write attributes as in {{.{NAME} caption="Text"}}'
            )
        elif node.get("t") == "Div" and _is_ours(node) and _MOVE_OR_KEY.search(nodes.text_of(node)):
            yield f"a division of class {NAME} is not drawn; write it as a block of code"


def _is_a_block(node: Node) -> bool:
    return node.get("t") == "CodeBlock" and _is_ours(node)


def _is_ours(node: Node) -> bool:
    return any(map(is_our_class, node["c"][0][1]))


def _medium_of(format: str) -> Medium:
    if format in (*_PAGES, *_WEB_SLIDES):
        return Medium.PAGE
    if format.startswith(_MARKDOWN):
        return Medium.MARKDOWN
    return Medium.LATEX if format in _LATEX else Medium.OFFICE


def _caption_of(drawn: Illustration) -> list[Node]:
    """Return the inline nodes of a figure's caption. Pandoc reads one that is in Markdown."""
    pandoc = next((each for each in _WAYS_TO_RUN_PANDOC if shutil.which(each[0])), None)
    if not (drawn.is_caption_markup and pandoc):
        return nodes.words(drawn.caption)
    # In a line block, a caption that starts with "1." or "#" is no list or heading.
    line = f"| {' '.join(drawn.caption.split())}".encode()
    command = [*pandoc, "--from=markdown-raw_html-raw_tex-native_spans", "--to=json"]
    read = subprocess.run(command, input=line, stdout=subprocess.PIPE, check=False).stdout
    match json.loads(read or "null"):
        case {"blocks": [{"t": "LineBlock", "c": [list(inlines)]}]}:
            return inlines
    return nodes.words(drawn.caption)


class _Filter:
    """Replaces the blocks of a ``document`` with figures for the output ``format``."""

    def __init__(self, document: Node, format: str) -> None:
        self._document, self._format, self._medium = document, format, _medium_of(format)
        self._has_figures = nodes.has_figures(document)
        self._numbers = count(1)
        self._warnings: list[str] = []
        self.has_linked = False
        """Whether any image has been written as a file, which the output links to."""

    def draw_blocks(self) -> list[str]:
        """Replace each block with its figure, and return the warnings."""
        # A template may leave out a field such as the abstract, so each has its own assets.
        for field in list(nodes.within(self._document["meta"])):
            if field.get("t") == "MetaBlocks":
                field["c"] = self._with_figures(field["c"])
        self._document["blocks"] = self._with_figures(self._document["blocks"])
        return self._warnings

    def _with_figures(self, text: Sequence[Node]) -> list[Node]:
        """Return the outermost parts of a ``text``, with a figure in the place of each block."""
        parts: list[Node] = []
        assets = Assets()
        for part in text:
            if self._format == "chunkedhtml" and part["t"] == "Header":
                assets = Assets()  # A heading may start a new page.
            replacements = {}
            for block in filter(_is_a_block, nodes.within(part)):
                context = self._context(next(self._numbers), block, part)
                drawn = draw(block["c"][1], context, self._medium)
                self._warnings += drawn.warnings
                if self._format == "pptx" and not nodes.is_on_a_slide(block, part):
                    problem = "PowerPoint shows no picture in a list, quote, table or note"
                    self._warnings.append(f"{context.page}: {problem}")
                if drawn.format == "html":
                    # These stand outside the part, which a later filter may move or leave out.
                    parts += [nodes.raw(html)] if (html := assets.before(drawn)) else []
                    replacements[id(block)] = [self._in_html(drawn, context.attributes)]
                else:
                    replacements[id(block)] = self._as_images(drawn, context.attributes)
            nodes.replace(replaced := [part], replacements)
            parts += replaced
        return parts

    def _context(self, number: int, block: Node, part: Node) -> BlockContext:
        """Return the context of a ``block``, which lies in this outermost ``part`` of the text."""
        (id, classes, pairs), text = block["c"]
        name = f"#{id}" if id else repr(text[:_NAMED_CHARACTERS])
        has_figures = self._format in _HAVE_FIGURES and not nodes.is_in_a_note_or_table(block, part)
        return BlockContext(
            f"{NAME} block {number} ({name})",
            line=None,
            folder=Path(),
            project=Path(),
            defaults=site_language(nodes.text_of(self._document["meta"].get("lang", {}))),
            attributes=attributes_from(id, classes, pairs),
            sets_captions=has_figures or self._medium is Medium.PAGE,
            is_slide=self._format in _SLIDES,
        )

    def _in_html(self, drawn: Illustration, attributes: Attributes) -> Node:
        body = nodes.raw(drawn.content.decode())
        if attributes.width:
            body = nodes.div([body], pairs=[("style", style_for(attributes.width))])
        if not drawn.caption:
            return nodes.div([body], attributes.id, attributes.classes)
        caption = _caption_of(drawn)
        if self._has_figures:
            return nodes.figure([body], caption, attributes.id, attributes.classes)
        start, end = (nodes.raw_inline(tag) for tag in ("<figcaption>", "</figcaption>"))
        under = nodes.plain([start, *caption, end])
        inside = [nodes.raw("<figure>"), body, under, nodes.raw("</figure>")]
        return nodes.div(inside, attributes.id, attributes.classes)

    def _as_images(self, drawn: Illustration, attributes: Attributes) -> list[Node]:
        alt_texts, width = chain([drawn.alt_text], repeat("")), drawn.width
        image = nodes.image_for_powerpoint if self._format == "pptx" else nodes.image
        rows = [
            [image(self._source(each, drawn.format), next(alt_texts), width) for each in row]
            for row in drawn.rows
        ]
        if self._format == "pptx":  # It shows no picture that is in a division.
            return list(map(nodes.paragraph, rows))
        if not drawn.caption:
            return [nodes.div(self._centred(rows), attributes.id, attributes.classes)]
        if self._has_figures:
            before, inside = rows[: (cut := drawn.rows_before_the_figure)], chain(*rows[cut:])
            body = [nodes.plain(nodes.spaced(list(inside)))]
            figure = nodes.figure(body, _caption_of(drawn), attributes.id, attributes.classes)
        else:
            *before, (*beside, last) = rows
            before += [beside] if beside else []
            figure = nodes.figure_before_pandoc_3(last, _caption_of(drawn), attributes.id)
        return [*self._centred(before), figure]

    def _centred(self, rows: Sequence[Sequence[Node]]) -> list[Node]:
        """Return a paragraph for each row of images, which LaTeX sets in the middle."""
        paragraphs = list(map(nodes.paragraph_of_images, rows))
        if not (rows and self._format in ("latex", "beamer", "pdf")):
            return paragraphs
        begin, end = (nodes.raw(rf"\{word}{{center}}", "latex") for word in ("begin", "end"))
        return [begin, *paragraphs, end]

    def _source(self, image: bytes, ending: str) -> str:
        """Return the address of an ``image``: its data, or the path of a file that now has it."""
        if self._format in _HOLD_THEIR_IMAGES:
            return f"data:image/{ending};base64,{b64encode(image).decode()}"
        path = _IMAGE_FOLDER / hashed_name(_IMAGE_STEM, image, ending)
        Plan().write({image_at(path, _IMAGE_STEM): image}, skip_unchanged=True)
        self.has_linked = True
        return path.as_posix()
