"""From a block in an article to its figure. Every host comes through `draw`."""

import re
import warnings
from collections.abc import Mapping
from enum import Enum, auto
from hashlib import blake2b
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple

from .. import api
from ..errors import InputError, InputWarning, quoted, warn
from ..options import DECLARED, parse_settings
from ..options.settings import comment_in, option_name
from ..phrases.languages import LANGUAGES, language_of
from ..records.decoding import decode
from ..records.parser import key_tokens, setting_of
from ..syntax.source import ParseError, Setting, from_lines
from ..syntax.values import one_of
from ..system import files

NAME = "tictactoe"

_FORMATS = ("svg", "png", "gif", "html")
_COLUMN_PIXELS = 360
_HASH_BYTES = 5


class Medium(Enum):
    """Where the figure is going."""

    PAGE = auto()
    """HTML, into which it is written."""
    MARKDOWN = auto()
    """Text that links to images."""
    LATEX = auto()
    OFFICE = auto()
    """A document that takes a PNG."""


class Place(NamedTuple):
    page: str
    """What messages call the page."""
    line: int | None
    """That of the first line inside the block, if the host knows it."""
    folder: Path
    """``file:`` starts from here."""
    project: Path
    """``file:`` may not leave this."""
    defaults: Mapping[str, Any] = MappingProxyType({})
    """The site's own options, such as ``lang``. A block's keys win over them."""


class Illustration(NamedTuple):
    format: str
    """``html`` is a fragment of a page, and any other a whole image."""
    content: bytes
    alt_text: str
    warnings: list[str]
    source: Path | None
    """The file that the block names."""

    @property
    def is_live(self) -> bool:
        """Whether its page needs our script."""
        return self.format == "html" and b"<tictactoe-board" in self.content

    def file_name(self, stem: str) -> str:
        return hashed_name(stem, self.content, self.format)


class BlockError(InputError):
    """Its message names the page and the place in it."""

    source: Path | None = None


def is_ours(info: str) -> bool:
    """Whether the words after a fence's opening name our kind of block, in braces or not."""
    return bool(re.match(rf"(?i)\s*\{{?\s*\.?{NAME}(?![\w-])", info))


def hashed_name(stem: str, content: bytes, ending: str) -> str:
    """A name that changes with the content, and by which we can tell a file for our own."""
    return f"{stem}-ttt-{blake2b(content, digest_size=_HASH_BYTES).hexdigest()}.{ending}"


def site_language(tag: object) -> dict[str, str]:
    """As one of a place's defaults. A language that we lack leaves the figures in English."""
    return {"lang": language} if (language := language_of(tag)) in LANGUAGES else {}


def page_assets(*, is_live: bool) -> str:
    """What a page needs once, after its figures."""
    from ..writers.html.fragment import styles

    if not is_live:
        return styles()
    from ..writers.html.board import script

    return styles() + script()


def draw(text: str, place: Place, medium: Medium) -> Illustration:
    block = _Block(text, place)
    try:
        with warnings.catch_warnings(record=True, action="always", category=InputWarning) as caught:
            format, content, alt_text = block.drawn(medium)
    except InputError as error:
        failure = BlockError(block.located(error.command_message))
        failure.source = block.source
        raise failure from None
    ours = (str(each.message) for each in caught if each.category is InputWarning)
    located = [block.located(each) for each in dict.fromkeys(ours)]
    return Illustration(format, content, alt_text, located, block.source)


class _Block:
    def __init__(self, text: str, place: Place) -> None:
        self._place = place
        # Empty lines in place of the page's earlier ones make every message count as the page does.
        self._lines = from_lines("\n" * ((place.line or 1) - 1) + text, "")
        self.source: Path | None = None
        self._key_places: dict[str, str] = {}

    def located(self, message: str) -> str:
        page, line = self._place.page, self._place.line
        if (flag := re.match(r"--(?:no-)?([\w-]+): ", message)) and flag[1] in self._key_places:
            message = f"{self._key_places[flag[1]]}: {message[2:]}"
        if message.startswith("line "):
            return f"{page}, {message}"
        return f"{page}, line {line - 1}: {message}" if line else f"{page}: {message}"

    def drawn(self, medium: Medium) -> tuple[str, bytes, str]:
        """The format, the content and the alt text."""
        text, own, settings = self._without_own_keys()
        format = "svg"
        if "format" in own:
            try:
                format = one_of(_FORMATS)(str(own["format"].value).partition("#")[0])
            except InputError as error:
                raise InputError(f"{own['format'].place}: format: {error}") from None
        format = {Medium.LATEX: "pdf", Medium.OFFICE: "png"}.get(medium, format)
        is_fragment = medium is Medium.PAGE or format == "html"

        written, keywords = text, {}
        if "file" in own:
            self.source = self._path(own["file"])
            written += self._read(self.source, own["file"])
            keywords = self._overrides(settings)
        elif not text.strip():
            raise InputError("this block is empty; give moves, or a depth: for an empty board")
        keywords |= _suited(written, self._place.defaults, format, medium)
        figure = api.load(self.source, **keywords) if self.source else api.loads(text, **keywords)
        if format == "pdf" and figure.scene.pages[1:]:
            warn("this figure has several pages, and only the first is shown; pick fewer moves")
        if is_fragment:
            return "html", figure.to_html(format).encode(), figure.alt_text
        return format, figure.to_bytes(format), figure.alt_text

    def _without_own_keys(self) -> tuple[str, dict[str, Setting], list[Setting]]:
        """The text as a game file, the keys that only a block has, and the other keys."""
        text, own, others = self._lines.text, {}, []
        bare = text
        try:
            for token in key_tokens(self._lines):
                setting, blank = setting_of(token, self._lines), " " * len(token.text)
                start, end = token.offset, token.offset + len(token.text)
                bare = bare[:start] + blank + bare[end:]
                if (key := setting.key.lower()) not in ("file", "format"):
                    others.append(setting)
                    continue
                if key in own:
                    raise InputError(f"{setting.place}: {key}: is given twice; keep one of them")
                own[key], text = setting, text[:start] + blank + text[end:]
        except ParseError as error:
            raise InputError(f"{self._lines.place(error.offset)}: {error}") from None
        if "file" in own and (moves := re.search(r"(?m)^[^\S\n]*+[^\s#]", bare)):
            where = self._lines.place(moves.start())
            raise InputError(f"{where}: the moves come from the file; add more with then:")
        return text, own, others

    def _path(self, key: Setting) -> Path:
        name = re.sub(r"\s+#.*", "", str(key.value))
        path = (self._place.folder / name.replace("\0", "")).resolve()
        if not path.is_relative_to(self._place.project.resolve()):
            raise InputError(f"{key.place}: file: {quoted(name)} is outside the project")
        return path

    def _read(self, path: Path, key: Setting) -> str:
        try:
            if path.exists() and not path.is_file():
                raise InputError(f"{key.place}: file: {quoted(key.value)} is not a file")
            return "\n" + decode(files.read(path)[0], str(path))
        except OSError as error:
            raise InputError(f"{key.place}: file: {quoted(key.value)}: {error.strerror}") from None

    def _overrides(self, settings: list[Setting]) -> dict[str, Any]:
        """The block's keys as keywords, which win over those of its file."""
        parsed, keywords = parse_settings(settings), dict[str, Any]()
        for setting in settings:
            name = option_name(setting)
            self._key_places[name.replace("_", "-")] = setting.place
            value = str(setting.value).removesuffix(comment_in(setting)).strip()
            if DECLARED[name].repeatable:
                keywords.setdefault(name, []).append(value)
            else:
                keywords[name] = parsed[name].value if DECLARED[name].is_flag else value
        return keywords


def _suited(
    written: str, of_site: Mapping[str, Any], format: str, medium: Medium
) -> dict[str, Any]:
    """The options that suit the medium, where the author has given none.

    A puzzle that cannot be played is drawn without its answer.
    """

    def has(*keys: str) -> bool:
        names = "|".join(key.replace("_", "[-_ ]") for key in keys)
        return bool(re.search(rf"(?im)^[^\w\n]*(?:no[-_ ])?(?:{names})\s*:", written))

    found: dict[str, Any] = {}
    if format in ("svg", "html"):
        found["theme"] = "auto"
    # A page's own background shows through, unless the colours are not ours to choose.
    is_ours = not (has("theme", "color") or of_site.keys() & {"theme", "color"})
    if format == "svg" and medium is Medium.PAGE and is_ours:
        found["color"] = "background=none"
    is_panels = has("steps", "panels", "game") or re.search(
        r"(?im)^[^\w\n]*line\s*:[^#\n]*\d\s*$", written
    )
    if (medium is Medium.MARKDOWN and format != "html" and not has("panels")) or (
        medium is Medium.LATEX and not is_panels
    ):
        found["size"] = _COLUMN_PIXELS
    found = {name: value for name, value in {**found, **of_site}.items() if not has(name)}
    is_puzzle = has("solve") and re.search(r"(?im)^[^\w\n]*quiz\s*:\s*(?:yes|true|on)", written)
    return found | ({"solve": 0, "quiz": False} if is_puzzle and format != "html" else {})
