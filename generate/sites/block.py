"""From a block in an article to its figure. Every host comes through `draw`."""

import glob
import re
import warnings
from collections.abc import Mapping, Sequence
from hashlib import blake2b
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from ..errors import InputError, InputWarning, quoted, warn
from ..formats import FORMATS
from ..options import Choices, Layer, parse_settings
from ..options.spelling import parse_keywords
from ..pages.board import Looks
from ..phrases.languages import LANGUAGES, language_of
from ..records import document
from ..records.document import Document
from ..records.parser import key_tokens, setting_of
from ..rendering.fragment import fragment
from ..rendering.output import to_bytes
from ..selection.requests import request_for_all
from ..selection.spec import FigureSpec, Spec
from ..syntax.source import ParseError, Setting, from_lines
from ..syntax.tokens import Token
from ..syntax.values import one_of
from .attributes import Attributes
from .illustration import Illustration
from .media import PAPER_FORMATS, Medium, can_be_set_as_text, shows_the_page_through, suited_to
from .paper import on_paper

_OWN_KEYS = ("file", "format")  # These are a block's alone, and no game file has them.
_FORMATS = ("svg", "png", "gif", "html")
_HASH_BYTES = 5


class BlockContext(NamedTuple):
    """Where a block stands, and what its site says of all blocks."""

    page: str
    """The page's name in messages."""
    line: int | None
    """The number of the first line inside the block, if the host knows it."""
    folder: Path
    """The folder from which the path in ``file:`` starts."""
    project: Path
    """The folder that the path in ``file:`` may not leave."""
    defaults: Mapping[str, object] = MappingProxyType({})
    """The site's own options, such as ``lang``. The keys of a block or its file win over them."""
    attributes: Attributes = Attributes()
    sets_captions: bool = False
    """Whether the host sets a caption under the figure, as it does for its own figures."""
    is_slide: bool = False


class BlockError(InputError):
    """An error in a block. Its message names the page, and the line in it."""

    sources: Sequence[Path] = ()
    """The files that the block names."""


def hashed_name(stem: str, content: bytes, ending: str) -> str:
    """Return a file name with a hash of its ``content``, such as ``post-ttt-0a1b2c3d4e.svg``."""
    return f"{stem}-ttt-{blake2b(content, digest_size=_HASH_BYTES).hexdigest()}.{ending}"


def site_language(tag: object) -> dict[str, str]:
    """Return the default options for a site in the language ``tag``: none, if we lack it."""
    return {"lang": language} if (language := language_of(tag)) in LANGUAGES else {}


def draw(text: str, context: BlockContext, medium: Medium) -> Illustration:
    """Draw the ``text`` inside a block, or raise `BlockError`."""
    block = _Block(text, context)
    try:
        with warnings.catch_warnings(record=True, action="always", category=InputWarning) as caught:
            drawn = block.draw(medium)
    except InputError as error:
        failure = BlockError(block.located(error.command_message))
        failure.sources = block.sources
        raise failure from None
    ours = (str(each.message) for each in caught if each.category is InputWarning)
    located = [block.located(each) for each in dict.fromkeys(ours)]
    return drawn._replace(warnings=located, sources=block.sources, has_pattern=block.has_pattern)


class _Block:
    """The text of one block, and the files that it turns out to name as it is drawn."""

    def __init__(self, text: str, context: BlockContext) -> None:
        self._context = context
        # Empty lines in place of the page's earlier ones make every message count as the page does.
        self._lines = from_lines("\n" * ((context.line or 1) - 1) + text, "")
        self.sources: list[Path] = []
        self.has_pattern = False

    def located(self, message: str) -> str:
        """Return ``message`` with the page before it, and the block's line if it names none."""
        page, line = self._context.page, self._context.line
        if message.startswith("line "):
            return f"{page}, {message}"
        return f"{page}, line {line - 1}: {message}" if line else f"{page}: {message}"

    def draw(self, medium: Medium) -> Illustration:
        for each in self._context.attributes.unused:
            warn(f"the attribute {quoted(each)} is not used; keys go inside the block")
        keys = self._keys()
        named = _format_named_by(_own_key(keys, "format"))
        first, *_ = documents = self._documents(keys)
        is_for_playing = first.choices.options.opponent or first.choices.options.lesson
        wanted = named or ("html" if is_for_playing else "svg")
        format = PAPER_FORMATS.get(medium, wanted)
        suited = [each._replace(given=suited_to(medium, format, each)) for each in documents]
        spec = request_for_all(suited).spec(FORMATS[format])
        alt_text = self._alt_text(spec)
        inner, outer = self._captions(spec.options.caption, medium, is_live=wanted == "html")
        spec = spec.with_options(caption=inner)
        if medium in PAPER_FORMATS:
            context = self._context
            drawn = on_paper(spec, format, context.attributes.width, is_slide=context.is_slide)
        elif medium is Medium.PAGE or format == "html":
            classes = ["ttt-clear"] if shows_the_page_through(medium, format, first) else []
            drawn = _in_a_page(spec, format, alt_text, classes)
        else:
            drawn = Illustration(format, [[to_bytes(spec, FORMATS[format])]])
        has_caption_key = any(option.key.lower() == "caption" for option in keys.values())
        is_markup = has_caption_key or bool(self._context.attributes.caption)
        return drawn._replace(alt_text=alt_text, caption=outer, is_caption_markup=is_markup)

    def _alt_text(self, spec: Spec) -> str:
        attributes = self._context.attributes
        caption = spec.options.caption or attributes.caption
        return attributes.alt or spec.with_options(caption=caption).alt_text

    def _captions(self, own: str, medium: Medium, *, is_live: bool) -> tuple[str, str]:
        """Return the caption that is drawn in the figure, and the one that the host sets under it.

        ``own`` is that of the block's keys. A live board keeps it, since it usually tells the
        reader what to do, unless the board has an id to be referred to by.
        """
        attributes = self._context.attributes
        if not self._context.sets_captions:
            return "\n".join(filter(None, (own, attributes.caption))), ""
        stays = (is_live and not attributes.id) or not can_be_set_as_text(own, medium)
        return (own, attributes.caption) if attributes.caption or stays else ("", own.strip())

    def _keys(self) -> dict[Token, Setting]:
        try:
            return {token: setting_of(token, self._lines) for token in key_tokens(self._lines)}
        except ParseError as error:
            raise InputError(f"{self._lines.place(error.offset)}: {error}") from None

    def _documents(self, keys: Mapping[Token, Setting]) -> list[Document]:
        """Read the block's own moves, or else its files with the block's keys as a layer on top."""
        given = Choices({Layer.SITE: parse_keywords(self._context.defaults)})
        own = [token for token, setting in keys.items() if setting.key.lower() in _OWN_KEYS]
        if not (file := _own_key(keys, "file")):
            if not (text := self._text_without(own)).strip():
                raise InputError("this block is empty; give moves, or a depth: for an empty board")
            return [document.from_text(text, given)]

        if moves := re.search(r"(?m)^[^\S\n]*+[^\s#]", self._text_without(list(keys))):
            where = self._lines.place(moves.start())
            raise InputError(f"{where}: the moves come from the file; add more with then:")
        self.sources = self._paths(file)
        options = parse_settings([setting for token, setting in keys.items() if token not in own])
        try:
            given = given.with_layer(Layer.BLOCK, options)
            return [document.from_file(path, given) for path in self.sources]
        except OSError as error:
            raise InputError(
                f"{file.place}: file: {quoted(file.value)}: {error.strerror}"
            ) from None

    def _text_without(self, tokens: list[Token]) -> str:
        """Return the block's text with spaces in place of ``tokens``, so that lines keep count."""
        characters = list(self._lines.text)
        for token in tokens:
            characters[token.offset : token.offset + len(token.text)] = " " * len(token.text)
        return "".join(characters)

    def _paths(self, key: Setting) -> list[Path]:
        """Return the file that ``key`` names, or all those that match it, as they do in a shell."""
        name, folder = re.sub(r"\s+#.*", "", str(key.value)).replace("\0", ""), self._context.folder

        def inside_the_project(name: str) -> Path:
            path = (folder / name).resolve()
            if not path.is_relative_to(self._context.project.resolve()):
                raise InputError(f"{key.place}: file: {quoted(name)} is outside the project")
            if path.exists() and not path.is_file():
                raise InputError(f"{key.place}: file: {quoted(name)} is not a file")
            return path

        named = inside_the_project(name)
        matches = [] if named.exists() else sorted(glob.glob(name, root_dir=folder))  # noqa: PTH207
        self.has_pattern = bool(matches)
        return list(map(inside_the_project, matches)) or [named]


def _in_a_page(spec: Spec, format: str, alt_text: str, classes: Sequence[str]) -> Illustration:
    html = fragment(spec, format, alt_text, classes, looks := Looks())
    is_animated = format == "svg" and spec.options.is_animated and isinstance(spec, FigureSpec)
    return Illustration("html", [[html.encode()]], is_animated=is_animated, looks=[*looks.values()])


def _own_key(keys: Mapping[Token, Setting], name: str) -> Setting | None:
    found = [setting for setting in keys.values() if setting.key.lower() == name]
    if found[1:]:
        raise InputError(f"{found[1].place}: {name}: is given twice; keep one of them")
    return found[0] if found else None


def _format_named_by(key: Setting | None) -> str | None:
    if key is None:
        return None
    try:
        return one_of(_FORMATS)(str(key.value).partition("#")[0])
    except InputError as error:
        raise InputError(f"{key.place}: format: {error}") from None
