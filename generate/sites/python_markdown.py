"""The Python-Markdown extension ``tictactoe``, on which the MkDocs plugin is built too."""

import logging
import re
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.extensions import Extension
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor
from markdown.util import AtomicString

from .attributes import NAME, Attributes, of_a_fence
from .block import BlockContext, draw, site_language
from .media import Medium
from .pages import with_assets, wrapped

_LIST_MARKER = r"(?:[-*+:]|\d+[.)]) "
_OPENING = re.compile(
    rf"(?P<prefix>(?:[ >]|{_LIST_MARKER})*+)(?P<fence>`{{3,}}(?!.*`)|~{{3,}})(?P<info>.*)"
)
_BEFORE_META_AND_FENCES, _BEFORE_INLINE_PATTERNS = 28, 25  # priorities
_NOT_SEARCHED = "data-search-exclude"  # Zensical would index a figure's styles and its game.


class Fence(NamedTuple):
    """One of our blocks in a page: the ``text`` inside it, and all of it ``as_written``."""

    text: str
    line: int
    """The number of the first line inside the block."""
    as_written: str
    attributes: Attributes

    def placed_in(self, page: BlockContext) -> BlockContext:
        """Return the context of this block, given that of the first line of its ``page``."""
        return page._replace(line=(page.line or 1) + self.line - 1, attributes=self.attributes)


class TictactoeExtension(Extension):
    """The Python-Markdown extension that draws each ``tictactoe`` block into the page."""

    def __init__(self, **settings: Any) -> None:
        self.config = {
            "page": ["", "The page's path, for messages and for file: to start from."],
            "project": [".", "The folder that file: may not leave, and starts from with no page."],
            "lang": ["en", "The site's language."],
        }
        super().__init__(**settings)

    def extendMarkdown(self, md: Markdown) -> None:
        finder = _Finder(md)
        md.preprocessors.register(finder, NAME, _BEFORE_META_AND_FENCES)
        md.treeprocessors.register(_Drawer(md, finder, self), NAME, _BEFORE_INLINE_PATTERNS)

    def figures(self, fences: Sequence[Fence], md: Markdown) -> list[str]:
        """Return the HTML of each of the blocks in the page that ``md`` is converting."""
        page, project = self.getConfig("page"), Path(self.getConfig("project"))
        folder, language = Path(page).parent if page else project, self.getConfig("lang")
        context = BlockContext(page or "the page", 1, folder, project, site_language(language))
        drawn = [draw(each.text, each.placed_in(context), Medium.PAGE) for each in fences]
        for warning in (warning for each in drawn for warning in each.warnings):
            logging.getLogger("MARKDOWN").warning(warning)
        figures = zip(with_assets(drawn), fences, strict=True)
        return [wrapped(html, fence.attributes, _NOT_SEARCHED) for html, fence in figures]


class _Finder(Preprocessor):
    """Replaces each block with a placeholder, since only the parser can tell if it is code."""

    def run(self, lines: list[str]) -> list[str]:
        self.fences: dict[str, Fence] = {}
        kept, done = [], 0
        for start, end, prefix, fence in _fences(lines):
            placeholder = self.md.htmlStash.store("")
            self.fences[placeholder] = fence
            kept += [*lines[done:start], prefix + placeholder]
            done = end + 1
        return [*kept, *lines[done:]]


class _Drawer(Treeprocessor):
    """Gives each placeholder its figure, or its text back if it turned out to be inside code."""

    def __init__(self, md: Markdown, finder: _Finder, extension: TictactoeExtension) -> None:
        super().__init__(md)
        self._finder, self._extension = finder, extension

    def run(self, root: Element) -> None:
        fences, stash = self._finder.fences, self.md.htmlStash
        for code in root.iter("code"):
            for placeholder in [each for each in fences if each in (code.text or "")]:
                written = escape(fences.pop(placeholder).as_written, quote=False)
                code.text = AtomicString(str(code.text).replace(placeholder, written))
        raw = [each for each in stash.rawHtmlBlocks if isinstance(each, str)]
        comments = "".join(re.findall(r"(?s)<!--.*?-->", "".join(raw)))
        shown = [placeholder for placeholder in fences if placeholder not in comments]
        figures = (
            self._extension.figures([fences[each] for each in shown], self.md) if shown else []
        )
        for placeholder, html in zip(shown, figures, strict=True):
            stash.rawHtmlBlocks[int(re.sub(r"\D", "", placeholder))] = html


def _fences(lines: Sequence[str]) -> Iterator[tuple[int, int, str, Fence]]:
    """Yield each of our blocks that is in no other fence: first line, last line, prefix, block."""
    start = 0
    while start < len(lines):
        if opening := _OPENING.match(lines[start]):
            prefix, marks = opening["prefix"], opening["fence"]
            closing = re.compile(rf"[ >]{{0,{len(prefix) + 3}}}{marks}{marks[0]}* *")
            later = range(start + 1, len(lines))
            closed_at = next((index for index in later if closing.fullmatch(lines[index])), None)
            if (attributes := of_a_fence(opening["info"])) is not None:
                # As in CommonMark, a block that is never closed runs to the end of the page.
                end = len(lines) - 1 if closed_at is None else closed_at
                margin = rf"^[ >]{{0,{len(prefix)}}}"
                rest = [re.sub(margin, "", line) for line in lines[start + 1 : end + 1]]
                inside = "\n".join(rest if closed_at is None else rest[:-1])
                written = "\n".join([lines[start].removeprefix(prefix), *rest])
                yield start, end, prefix, Fence(inside, start + 2, written, attributes)
                start = end
            elif closed_at is not None:
                start = closed_at
        start += 1
