"""Plain Markdown: the same text with an image in each block's place, and the images beside it."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from ..errors import InputError, warn
from ..records.decoding import decode
from ..system import files, output
from ..system.extras import importing
from .block import (
    Illustration,
    Medium,
    Place,
    draw,
    hashed_name,
    is_ours,
    page_assets,
    site_language,
)

with importing("markdown", "an article needs"):
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

ENDINGS = (".md", ".markdown")

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_FRONT_MATTER = re.compile(r"\ufeff?(---|\+\+\+)[ \t]*\r?\n(?s:.*?)^\1[ \t]*\r?$", re.MULTILINE)
_MARKUP = r"[][\\`*]|<(?=\S)|&(?=#?\w+;)|\b_|_\b"
_LANGUAGE = re.compile(r"""^lang(?:uage)?\s*[:=]\s*["']?([\w-]+)""", re.MULTILINE)


def convert_all(
    inputs: Sequence[str], destination: Path, defaults: Mapping[str, Any], *, is_folder: bool
) -> list[Exception]:
    """A folder among the inputs stands for its pages. The failures are returned."""
    pages: dict[Path, Path] = {}
    for given in map(Path, inputs):
        inner = (p for p in sorted(given.rglob("*")) if p.suffix.lower() in ENDINGS)
        is_output_inside = given.resolve() in destination.resolve().parents
        for page in inner if given.is_dir() else [given]:
            if is_output_inside and page.resolve().is_relative_to(destination.resolve()):
                continue
            name = page.relative_to(given) if given.is_dir() else page.name
            if (target := destination / name if is_folder else destination) in pages:
                raise InputError(f"{pages[target]} and {page} would both be written to {target}")
            pages[target] = page
    if not pages:
        raise InputError(f"there is no Markdown file in {', '.join(inputs)}")
    sources = set(map(files.identity, pages.values())) - {None}
    failures: list[Exception] = []
    for target, page in pages.items():
        try:
            if files.identity(target) in sources:
                raise InputError(
                    f"{target} is an input, and would lose its blocks; choose another name"
                )
            _convert(page, target, defaults)
        except (InputError, OSError) as error:
            failures.append(error)
    return failures


def _convert(page: Path, target: Path, defaults: Mapping[str, Any]) -> None:
    """Nothing is written unless every block can be drawn."""
    content = page.read_bytes()
    if b"\0" in content:
        raise InputError(f"{page} is not in UTF-8, which Markdown's hosts need; save it as that")
    article = _Article(content.decode(errors="surrogateescape"), page, target.stem, defaults)
    written = {**article.images, target.name: article.text.encode(errors="surrogateescape")}
    target.parent.mkdir(parents=True, exist_ok=True)
    for name, data in written.items():
        path = target.with_name(name)
        if not (path.is_file() and path.read_bytes() == data):
            output.write(path, data)
    for path in target.parent.iterdir():
        may_be_ours = path.name.startswith(f"{target.stem}-ttt-") and path.name not in written
        data = path.read_bytes() if may_be_ours and path.is_file() else b""
        if data and path.name == hashed_name(target.stem, data, path.suffix[1:]):
            path.unlink()


class _Article:
    def __init__(self, text: str, page: Path, stem: str, defaults: Mapping[str, Any]) -> None:
        self.images: dict[str, bytes] = {}
        self._stem, self._is_unicode = stem, not re.search("[\udc80-\udcff]", text)
        self._lines: list[str] = _LINE.findall(text)
        head = found[0] if (found := _FRONT_MATTER.match(text)) else ""
        language = site_language(found[1]) if (found := _LANGUAGE.search(head)) else {}
        project = Path.cwd() if page.resolve().is_relative_to(Path.cwd()) else page.parent
        place = Place(str(page), None, page.parent, project, {**language, **defaults})

        body = re.sub(r"[^\r\n]", "", head) + text[len(head) :].removeprefix("\ufeff")
        tokens = MarkdownIt("commonmark").enable("table").disable("inline").parse(body)
        blocks = [
            (index, self._drawn(token, place))
            for index, token in enumerate(tokens)
            if token.type == "fence" and is_ours(token.info)
        ]
        live = [index for index, drawn in blocks if drawn.format == "html"]
        for index, drawn in reversed(blocks):
            markup = self._markup(drawn) + (self._assets() if [index] == live[-1:] else "")
            self._replace(tokens, index, markup)
        self.text = "".join(self._lines)

    def _drawn(self, token: Token, place: Place) -> Illustration:
        text = token.content
        if not self._is_unicode:
            text = decode(text.encode(errors="surrogateescape"), place.page)
        drawn = draw(text, place._replace(line=(token.map or [0])[0] + 2), Medium.MARKDOWN)
        for warning in drawn.warnings:
            warn(warning)
        return drawn

    def _markup(self, drawn: Illustration) -> str:
        """A brace could start a tag in Hugo's or Jekyll's templates, so it is never left double."""
        if drawn.format == "html":
            markup = drawn.content.decode()
        else:
            self.images[name := drawn.file_name(self._stem)] = drawn.content
            alt_text = re.sub(_MARKUP, r"\\\g<0>", drawn.alt_text)
            markup = f"![{alt_text}]({quote(name, errors='surrogateescape')})"
        markup = re.sub(r"\{(?=[{%])", "&#123;", markup)
        return markup if self._is_unicode else markup.encode("ascii", "xmlcharrefreplace").decode()

    def _assets(self) -> str:
        from ..web import bundle

        script = bundle.script("player/main.js").encode()
        self.images[name := hashed_name(self._stem, script, "js")] = script
        source = quote(name, errors="surrogateescape")
        return f'{page_assets(is_live=False)}<script defer src="{source}"></script>'

    def _replace(self, tokens: Sequence[Token], index: int, markup: str) -> None:
        """A fence needs no empty line between it and a paragraph, but an image does."""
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


def _has_text(lines: Sequence[str]) -> bool:
    return bool("".join(lines).strip("> \t\r\n"))
