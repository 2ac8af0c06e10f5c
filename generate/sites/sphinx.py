"""The Sphinx directive ``tictactoe``, for reST and MyST."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, repeat
from pathlib import Path

from docutils import nodes
from docutils.parsers.rst import directives
from docutils.parsers.rst.states import RSTState
from sphinx.application import Sphinx
from sphinx.builders import Builder
from sphinx.config import Config
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import ExtensionMetadata
from sphinx.writers.html5 import HTML5Translator

from .. import __version__
from .attributes import NAME, Attributes
from .block import BlockContext, BlockError, draw, hashed_name, site_language
from .illustration import Illustration
from .media import Medium
from .pages import Assets

_FIGURE_OPTIONS: dict[str, Callable[[str], object]] = {
    "name": str,
    "alt": str,
    "align": lambda text: directives.choice(text, ("left", "center", "right")),
    "width": lambda text: directives.length_or_percentage_or_unitless(text, "px"),
    "class": directives.class_option,
}
_FIGURE_OPTION = re.compile(rf"(?m)^:({'|'.join(_FIGURE_OPTIONS)}):(.*)")
_WRAPPED_OPTION = re.compile(r"(?m)^:[\w-]+:.*(?:\n[ \t]+\S.*)+")
_OPTIONS_IN_YAML = re.compile(r"\A---\n((?:.*\n)*?)---$", re.MULTILINE)
_AFTER_OTHER_EXTENSIONS = 900  # They may leave blocks out of a page, or copy some into it.

log = logging.getLogger(__name__)


class BlockNode(nodes.General, nodes.Element):
    """A block in a doctree, with its figure for each medium so far. Any builder may be given it."""


class AssetsNode(nodes.General, nodes.Element):
    """The place before a figure, for any styles and scripts that its page does not have yet.

    Only the writer knows which figure comes first, since it skips some nodes, such as a hidden
    ``todo``. The node has no text, so the search does not index the phrases of a live board.
    """


class Directive(SphinxDirective):
    """A block, in a figure that can be labelled, numbered and referred to as Sphinx's own are."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        text = _with_an_option_a_line("\n".join(self.content))
        self.options = dict(self._figure_options(text))
        # A key may be written as a directive's options are, with a colon before it too.
        text = re.sub(r"(?m)^:(?=[\w-]+:)", "", _FIGURE_OPTION.sub("", text))
        block = BlockNode(text=text, context=self._context(), drawn={})
        figure = nodes.figure("", block, classes=self.options.get("class", []))
        self.set_source_info(figure)
        self.add_name(figure)
        if "align" in self.options:
            figure["align"] = self.options["align"]
        try:
            drawn = _drawn(block, Medium.PAGE)
        except BlockError:  # `_replace_blocks` reports it.
            self.env.note_reread()  # Otherwise the next build would take the page for up to date.
            return [figure]
        for path in drawn.sources:
            self.env.note_dependency(str(path))
        if drawn.has_pattern:
            self.env.note_reread()
        if drawn.caption:
            figure += self._caption(drawn)
        return [figure]

    def _caption(self, drawn: Illustration) -> nodes.caption:
        if not drawn.is_caption_markup:
            return nodes.caption(drawn.caption, drawn.caption)
        # Sphinx itself logs any mistake in the markup.
        inlines, _ = self.parse_inline(drawn.caption, lineno=self.lineno)
        return nodes.caption(drawn.caption, "", *inlines)

    def _figure_options(self, text: str) -> Iterator[tuple[str, object]]:
        for name, value in _FIGURE_OPTION.findall(text):
            try:
                if not value.strip():
                    raise ValueError("it has no value")
                yield name, _FIGURE_OPTIONS[name](value.strip())
            except ValueError as error:
                log.warning(f":{name}: is not used: {error}", location=self.get_location())

    def _context(self) -> BlockContext:
        source, line = self.get_source_info()
        # reST counts the content's offset from the top of the page, and MyST from the directive.
        is_rest = isinstance(self.state, RSTState)
        line = (line or 0) + 1 + self.content_offset - (self.lineno if is_rest else 0)
        env, page = self.env, Path(source or self.env.doc2path(self.env.docname))
        language = site_language(env.config.language)
        name, alt, width = (self.options.get(each, "") for each in ("name", "alt", "width"))
        attributes = Attributes(name, alt=alt, width=width)
        folder = page.parent
        return BlockContext(
            str(page), line, folder, env.srcdir, language, attributes, sets_captions=True
        )


def _with_an_option_a_line(text: str) -> str:
    """Return a directive's content with each option as one ``:name: value`` line.

    reST lets an option run over several lines, and MyST also takes options between lines of
    dashes. Every other line keeps its number.
    """
    text = _OPTIONS_IN_YAML.sub(lambda found: re.sub(r"(?m)^(?=\w)", ":", f"\n{found[1]}"), text)
    return _WRAPPED_OPTION.sub(
        lambda found: " ".join(found[0].split()) + "\n" * found[0].count("\n"), text
    )


def _drawn(block: BlockNode, medium: Medium) -> Illustration:
    """Return a block's figure for ``medium``, and log any new warnings. Raise `BlockError`."""
    figures: dict[Medium, Illustration] = block["drawn"]
    if medium not in figures:
        drawn = draw(block["text"], block["context"], medium)
        for warning in drawn.warnings:
            if not any(warning in each.warnings for each in figures.values()):
                log.warning(warning, type=NAME)
        figures[medium] = drawn
    return figures[medium]


def _medium(builder: Builder) -> Medium:
    if builder.format == "latex":
        return Medium.LATEX
    return Medium.OFFICE if builder.name == "epub" else Medium.PAGE


def _warn_of_comments(_app: Sphinx, doctree: nodes.document) -> None:
    """Warn of a directive that lacks its second colon, which makes it a comment."""
    for comment in doctree.findall(nodes.comment):
        if re.match(rf"{NAME} ?:", comment.astext()):
            log.warning(f"this is a comment, and is not drawn; write .. {NAME}::", location=comment)


def _replace_blocks(app: Sphinx, doctree: nodes.document, page: str) -> None:
    """Put a figure that suits the builder in the place of each block of a page."""
    medium = _medium(app.builder)
    for block in list(doctree.findall(BlockNode)):
        try:
            drawn = _drawn(block, medium)
        except BlockError as error:
            # An exception would make Sphinx print a traceback, and ask for a report of a bug.
            log.error(str(error), type=NAME)
            app.statuscode = 1
            block.replace_self(nodes.literal_block(text=block["text"], language="none"))
            continue
        figure = block.parent
        if medium is not Medium.PAGE:
            block.replace_self(_images(app, drawn, page))
        elif app.builder.format == "html":
            html = nodes.raw("", drawn.content.decode(), format="html")
            block.replace_self([AssetsNode(figure=drawn), html])
            if width := block["context"].attributes.width:
                figure["width"] = width
        else:
            block.replace_self(nodes.paragraph(text=drawn.alt_text))
        if medium is Medium.LATEX:
            _fit_to_pages(figure, drawn)


def _write_assets(translator: HTML5Translator, node: AssetsNode) -> None:
    """Write what a figure needs and its page lacks. Each page has a ``translator`` of its own."""
    assets: Assets = vars(translator).setdefault(f"{NAME}_assets", Assets())
    translator.body.append(assets.before(node["figure"]))
    raise nodes.SkipNode


def _images(app: Sphinx, drawn: Illustration, page: str) -> list[nodes.paragraph]:
    """Return a paragraph for each row of a figure's images, which are written as files."""
    paragraphs, alt_texts = [], chain([drawn.alt_text], repeat(""))
    for row in drawn.rows:
        paragraphs.append(paragraph := nodes.paragraph())
        for content in row:
            path = Path(app.doctreedir, NAME, hashed_name("figure", content, drawn.format))
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
            app.env.images.add_file(page, str(path))
            image = nodes.image(uri=str(path), candidates={"*": str(path)}, alt=next(alt_texts))
            if drawn.width:
                image["width"] = drawn.width
            paragraph += [image, nodes.Text(" ")]
    return paragraphs


def _fit_to_pages(figure: nodes.Element, drawn: Illustration) -> None:
    """Take out of a ``figure`` whatever LaTeX should not move about, or cannot keep on one page."""
    rows = [each for each in figure.children if not isinstance(each, nodes.caption)]
    if not drawn.caption and "align" in figure:
        figure.children = rows
    elif drawn.caption and not _is_in_a_footnote(figure):
        before = rows[: drawn.rows_before_the_figure]
        del figure[: len(before)]
        figure.parent.insert(figure.parent.index(figure), _centred(before))
    else:
        caption = [nodes.paragraph("", "", *it.children) for it in figure.findall(nodes.caption)]
        # The first of the new nodes takes over the figure's ids, so references still lead here.
        figure.replace_self([nodes.target(), *_centred([*rows, *caption])])


def _is_in_a_footnote(node: nodes.Element | None) -> bool:
    return node is not None and (isinstance(node, nodes.footnote) or _is_in_a_footnote(node.parent))


def _centred(paragraphs: Sequence[nodes.Node]) -> list[nodes.Node]:
    begin, end = (nodes.raw("", rf"\{word}{{center}}", format="latex") for word in ("begin", "end"))
    return [begin, *paragraphs, end] if paragraphs else []


def _take_plain_fences(_app: Sphinx, config: Config) -> None:
    """Make MyST take a plain ``tictactoe`` fence, without braces, for our directive."""
    if "myst_fence_as_directive" in config:
        config.myst_fence_as_directive = {*config.myst_fence_as_directive, NAME}


def setup(app: Sphinx) -> ExtensionMetadata:
    """Add the directive to a Sphinx application, as its extension."""
    app.add_node(AssetsNode, html=(_write_assets, None))
    app.add_directive(NAME, Directive)
    app.connect("config-inited", _take_plain_fences)
    app.connect("doctree-read", _warn_of_comments)
    app.connect("doctree-resolved", _replace_blocks, priority=_AFTER_OTHER_EXTENSIONS)
    return {
        "version": __version__,
        "env_version": int(__version__.replace(".", "")),
        "parallel_read_safe": True,
        "parallel_write_safe": True,
    }
