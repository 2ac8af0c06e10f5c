"""The MkDocs plugin ``tictactoe``."""

import re
from collections.abc import Callable, Sequence
from html import escape
from pathlib import Path
from typing import Any, NamedTuple

from markdown import Markdown
from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, event_priority, get_plugin_logger
from mkdocs.structure.pages import Page

from ..errors import pluralize
from .attributes import NAME, Attributes
from .block import BlockContext, BlockError, draw, site_language
from .illustration import Illustration
from .media import Medium
from .pages import with_assets, wrapped
from .python_markdown import Fence, TictactoeExtension

_STAND_IN = re.compile(rf'<div data-{NAME}="(\d+)">[^<]*</div>')
_BEFORE_OTHER_PLUGINS = 100  # A minifier, for one, would change the stand-ins.

log = get_plugin_logger(NAME)


class _NoSettings(Config):  # type: ignore[no-untyped-call]
    """The plugin's configuration, which has no keys."""


class _Page(NamedTuple):
    """What the plugin keeps of a page between its Markdown and its finished HTML."""

    context: BlockContext
    numbers: dict[tuple[str, Attributes], int]
    """The number of each block's stand-in, by the block's text and attributes."""


class TictactoePlugin(BasePlugin[_NoSettings]):  # type: ignore[no-untyped-call]
    """Draws the blocks of a MkDocs site.

    Until a page is finished, each figure's alt text stands in for it, so the search indexes that.
    """

    def __init__(self) -> None:
        self._drawn: list[Illustration] = []
        self._sources: set[Path] = set()
        self._server: LiveReloadServer | None = None

    def on_startup(self, **_: Any) -> None:
        """Do nothing. MkDocs keeps a plugin through ``mkdocs serve`` only if it has this method."""

    def on_config(self, config: MkDocsConfig) -> None:
        self._drawn = []
        self._pages: dict[str, _Page] = {}
        self._project = Path(config.config_file_path or ".").resolve().parent
        self._latest = _Page(BlockContext("a page", 1, Path(config.docs_dir), self._project), {})
        extensions: list[Any] = config.markdown_extensions
        extensions[:] = [each for each in extensions if not isinstance(each, _Extension)]
        extensions[:] = [
            *(each for each in extensions if each != NAME),
            _Extension(self._stand_ins),
        ]

    def on_page_markdown(
        self, markdown: str, /, *, page: Page, config: MkDocsConfig, **_: Any
    ) -> None:
        source, path = page.file.content_string, Path(config.docs_dir, page.file.src_uri)
        language = config.theme.get("language") or config.theme.get("locale")
        first_line = 1 + max(0, source.count("\n") - markdown.count("\n"))  # after any front matter
        project = (
            self._project if path.resolve().is_relative_to(self._project) else Path(config.docs_dir)
        )
        name = page.file.src_uri
        context = BlockContext(name, first_line, path.parent, project, site_language(language))
        self._pages[name] = self._latest = _Page(context, {})

    @event_priority(_BEFORE_OTHER_PLUGINS)
    def on_post_page(self, output: str, /, *, page: Page, **_: Any) -> str:
        numbers = list(map(int, _STAND_IN.findall(output)))
        own = self._pages.get(page.file.src_uri)
        if own and (lost := set(own.numbers.values()) - set(numbers)):
            log.warning(
                f"{own.context.page}: {pluralize(len(lost), 'figure')} did not reach the finished"
                " page, as a plugin or the theme has changed or left out the page's content"
            )
        pieces = with_assets([self._drawn[number] for number in numbers])
        return _STAND_IN.sub(lambda _: pieces.pop(0), output)

    def on_serve(self, server: LiveReloadServer, /, **_: Any) -> None:
        self._server = server
        for path in self._sources:
            server.watch(str(path), recursive=False)

    def _stand_ins(self, fences: Sequence[Fence], md: Markdown) -> list[str]:
        page = self._page_of(md)
        return [wrapped(self._stand_in(fence, page), fence.attributes) for fence in fences]

    def _page_of(self, md: Markdown) -> _Page:
        """Return the page that ``md`` is converting.

        That need not be the latest: a blog converts each post again later, for its index pages.
        MkDocs' own processor of links is always told the file.
        """
        links = md.treeprocessors["relpath"] if "relpath" in md.treeprocessors else None  # noqa: SIM401
        file = getattr(links, "file", None)
        return self._pages.get(file.src_uri, self._latest) if file else self._latest

    def _stand_in(self, fence: Fence, page: _Page) -> str:
        if (key := (fence.text, fence.attributes)) not in page.numbers:
            self._drawn.append(self._figure(fence.text, fence.placed_in(page.context)))
            page.numbers[key] = len(self._drawn) - 1
        number = page.numbers[key]
        return f'<div data-{NAME}="{number}">{escape(self._drawn[number].alt_text)}</div>'

    def _figure(self, text: str, context: BlockContext) -> Illustration:
        try:
            drawn = draw(text, context, Medium.PAGE)
        except BlockError as error:
            self._watch(error.sources)
            raise PluginError(str(error)) from None
        self._watch(drawn.sources)
        for warning in drawn.warnings:
            log.warning(warning)
        return drawn

    def _watch(self, paths: Sequence[Path]) -> None:
        for path in set(filter(Path.is_file, paths)) - self._sources:
            self._sources.add(path)
            if self._server:
                self._server.watch(str(path), recursive=False)


class _Extension(TictactoeExtension):
    """The Markdown extension, with the plugin's function in place of its own drawing."""

    def __init__(self, figures: Callable[[Sequence[Fence], Markdown], list[str]]) -> None:
        super().__init__()
        self._figures = figures

    def figures(self, fences: Sequence[Fence], md: Markdown) -> list[str]:
        return self._figures(fences, md)
