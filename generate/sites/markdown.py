"""Plain Markdown: the same text with an image in each block's place, and the images beside it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from pathlib import Path
from typing import Any

from ..errors import InputError, warn
from ..records.decoding import decode
from ..records.document import MARKDOWN_ENDINGS
from ..system.extras import importing
from ..system.plan import Output, Plan
from ..web import bundle
from .attributes import NAME, Attributes, of_a_fence
from .block import BlockContext, draw, hashed_name, site_language
from .illustration import Illustration
from .images import ImageFolder, image_at
from .media import Medium
from .pages import with_assets, wrapped

with importing("markdown", "an article needs"):
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_FRONT_MATTER = re.compile(r"\ufeff?(---|\+\+\+)[ \t]*\r?\n(?s:.*?)^\1[ \t]*\r?$", re.MULTILINE)
_MARKUP = r"[][\\`*|]|<(?=\S)|&(?=#?\w+;)|\b_|_\b"
_OPENING = re.compile(r"^[ \t>]*(?:```+|~~~+)(.*)", re.MULTILINE)
_ADMONITIONS = ("!!!", "???", "===")  # These are MkDocs', and other Markdown has none.
_LANGUAGE = re.compile(r"""^lang(?:uage)?\s*[:=]\s*["']?([\w-]+)""", re.MULTILINE)


def convert_all(
    inputs: Sequence[str], destination: Path, defaults: Mapping[str, Any], *, is_folder: bool
) -> list[Exception]:
    """Convert each page among the ``inputs``, or in a folder among them, and return the errors.

    All the pages are drawn before any is written, since a block may read a file that another page
    would replace. Nothing is written of a page that has an error.
    """
    pages = list(_pages_and_targets(inputs, destination, is_folder=is_folder))
    if not pages:
        raise InputError(f"there is no Markdown file in {', '.join(inputs)}")
    plan, failures = Plan(page for page, _ in pages), list[Exception]()
    for page, target in pages:
        plan.reserve(target, str(page))
    articles: dict[Path, _Article] = {}
    for page, target in pages:
        try:
            plan.refuse_input(target)
            articles[target] = _Article(_read(page), page, target, defaults)
            plan.protect(articles[target].sources)
        except (InputError, OSError) as error:
            failures.append(error)
    for target, article in articles.items():
        try:
            _write(plan, article, Output(target, "md", is_named=not is_folder))
        except (InputError, OSError) as error:
            failures.append(error)
    return failures


def _pages_and_targets(
    inputs: Sequence[str], destination: Path, *, is_folder: bool
) -> Iterator[tuple[Path, Path]]:
    """Yield the path of each page, with the path that it is to be written to."""
    for given in map(Path, inputs):
        inner = (p for p in sorted(given.rglob("*")) if p.suffix.lower() in MARKDOWN_ENDINGS)
        is_output_inside = given.resolve() in destination.resolve().parents
        for page in inner if given.is_dir() else [given]:
            if not (is_output_inside and page.resolve().is_relative_to(destination.resolve())):
                name = page.relative_to(given) if given.is_dir() else page.name
                yield page, destination / name if is_folder else destination


def _read(page: Path) -> str:
    """Return a page's text. Bytes that are not UTF-8 are kept, so that they can be written back."""
    content = page.read_bytes()
    if b"\0" in content:
        raise InputError(f"{page} is not in UTF-8, which Markdown's hosts need; save it as that")
    return content.decode(errors="surrogateescape")


def _write(plan: Plan, article: "_Article", page: Output) -> None:
    """Write an article's page and its images, and remove the images that it no longer uses."""
    target = Path(page.path)
    contents = {
        image_at(article.folder.path / name, target.stem): content
        for name, content in article.images.items()
    }
    contents[page] = article.text.encode(errors="surrogateescape")
    for folder in {Path(each.path).parent for each in contents}:
        folder.mkdir(parents=True, exist_ok=True)
    plan.write(contents, skip_unchanged=True)
    unused = article.folder.unused_images(target)
    plan.write({}, remove=[each for each in unused if not plan.is_input(each.path)])


class _Article:
    """A page whose blocks have been drawn: its new ``text``, and the ``images`` it links to."""

    def __init__(self, text: str, page: Path, target: Path, defaults: Mapping[str, Any]) -> None:
        self.images: dict[str, bytes] = {}
        self.folder = ImageFolder.of(target)
        self._stem, self._is_unicode = target.stem, not re.search("[\udc80-\udcff]", text)
        self._lines: list[str] = _LINE.findall(text)
        with_line_feeds = re.sub(r"\r(?!\n)", "\n", text)  # Patterns know no lone \r as a break.
        head = found[0] if (found := _FRONT_MATTER.match(with_line_feeds)) else ""
        language = site_language(found[1]) if (found := _LANGUAGE.search(head)) else {}
        project = Path.cwd() if page.resolve().is_relative_to(Path.cwd()) else page.parent
        context = BlockContext(str(page), None, page.parent, project, {**language, **defaults})

        body = re.sub(r"[^\r\n]", "", head) + text[len(head) :].removeprefix("\ufeff")
        tokens = MarkdownIt("commonmark").enable("table").disable("inline").parse(body)
        for line in _unseen_fences(tokens):
            warn(
                f"{page}, line {line}: this {NAME} block is not drawn, as Markdown sees no fence"
                " here; put an empty line before it, and do not indent it"
            )
        fences = {
            index: attributes
            for index, token in enumerate(tokens)
            if token.type == "fence" and (attributes := of_a_fence(token.info)) is not None
        }
        drawn = {index: self._drawn(tokens[index], each, context) for index, each in fences.items()}
        self.sources = [path for each in drawn.values() for path in each.sources]
        """The game files that the blocks name."""
        in_html = {index: each for index, each in drawn.items() if each.format == "html"}
        pieces = with_assets(list(in_html.values()), with_scripts=False)
        html = dict(zip(in_html, pieces, strict=True))
        first_live = min((index for index, each in drawn.items() if each.is_live), default=None)
        for index, attributes in reversed(fences.items()):
            if index in html:
                markup = self._script() if index == first_live else ""
                markup += _inert(wrapped(html[index], attributes))
            else:
                markup = self._image(drawn[index], attributes)
            if not self._is_unicode:
                markup = markup.encode("ascii", "xmlcharrefreplace").decode()
            self._replace(tokens, index, markup)
        self.text = "".join(self._lines)

    def _drawn(self, token: Token, attributes: Attributes, context: BlockContext) -> Illustration:
        text, line = token.content, (token.map or [0])[0] + 2
        if not self._is_unicode:
            text = decode(text.encode(errors="surrogateescape"), context.page)
        drawn = draw(text, context._replace(line=line, attributes=attributes), Medium.MARKDOWN)
        for warning in drawn.warnings:
            warn(warning)
        if (attributes.width or attributes.classes) and drawn.format != "html":
            problem = "an image in Markdown takes no class or width; for a width, use size:"
            warn(f"{context.page}, line {line - 1}: {problem}")
        return drawn

    def _image(self, drawn: Illustration, attributes: Attributes) -> str:
        self.images[name := hashed_name(self._stem, drawn.content, drawn.format)] = drawn.content
        alt_text = _inert(re.sub(_MARKUP, r"\\\g<0>", drawn.alt_text))
        anchor = f'<span id="{_inert(escape(attributes.id))}"></span>' if attributes.id else ""
        return f"{anchor}![{alt_text}]({self.folder.link_to(name)})"

    def _script(self) -> str:
        script = bundle.script("player/main.js").encode()
        self.images[name := hashed_name(self._stem, script, "js")] = script
        return f'<script src="{self.folder.link_to(name)}"></script>'

    def _replace(self, tokens: Sequence[Token], index: int, markup: str) -> None:
        """Put ``markup`` in place of a fence, with the empty lines that an image needs."""
        lines, fence = self._lines, tokens[index]
        start, end = fence.map or (0, 0)
        prefix, _, rest = lines[start].partition(fence.markup)
        line_break = rest[len(rest.rstrip("\r\n")) :]
        empty = re.sub(r"[^>\s]", " ", prefix).rstrip() + line_break
        following = [each.type for each in tokens[index + 1 : index + 3]]
        is_first_inside = not index or tokens[index - 1].nesting == 1
        touches_before = not is_first_inside and _has_text(lines[start - 1 : start])
        touches_after = following != ["list_item_close", "list_item_open"] and _has_text(
            lines[end : end + 1]
        )
        last_break = lines[end - 1][len(lines[end - 1].rstrip("\r\n")) :]
        lines[start:end] = [
            *([empty] if touches_before else []),
            prefix + markup + last_break,
            *([empty] if touches_after else []),
        ]


def _unseen_fences(tokens: Sequence[Token]) -> Iterator[int]:
    """Yield the line of each of our fences that Markdown takes for text, HTML or indented code.

    Indented code is usually a block that is quoted on purpose, unless it follows an admonition.
    """
    paragraph = ""
    for token in tokens:
        is_in_an_admonition = token.type == "code_block" and paragraph.startswith(_ADMONITIONS)
        if token.type in ("inline", "html_block") or is_in_an_admonition:
            # Comments are emptied, but keep their lines.
            text = re.sub(r"(?s)<!--.*?-->", lambda it: "\n" * it[0].count("\n"), token.content)
            for opening in _OPENING.finditer(text):
                if token.map and of_a_fence(opening[1]) is not None:
                    yield token.map[0] + 1 + text.count("\n", 0, opening.start())
        paragraph = token.content if token.type == "inline" else paragraph


def _inert(markup: str) -> str:
    """Return ``markup`` with no ``{{`` or ``{%`` that Hugo or Jekyll could act on."""
    return re.sub(r"\{(?=[{%])", "&#123;", markup)


def _has_text(lines: Sequence[str]) -> bool:
    return bool("".join(lines).strip("> \t\r\n"))
