"""A module and all that it imports as one small script, so that the package needs no Node.

This is no parser. It relies on the formatter's layout, and on our modules' habits: no import is
renamed, no two modules have the same name at their top level, comments have lines of their own,
and no string runs over a line's end.
"""

import json
import posixpath
import re
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from itertools import count
from string import ascii_letters

_IMPORT = re.compile(r'^import (\{[^}]*\}|\w+) from "(.+?)".*;$', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)
_TOP_LEVEL_NAME = re.compile(r"^(?:export )?(?:class|const|function) (\w{5,})", re.MULTILINE)
_COMMENT = re.compile(r"^ *(?://.*|/\*(?s:.*?)\*/)$", re.MULTILINE)
_TYPE_CAST = re.compile(r"/\*\* @type \{.*?\} \*/ ")
_STRING = r'"(?:[^"\\\n]|\\.)*"'
_PATTERN = r"(?<=[(=,])/(?:[^/\\\n]|\\.)+/"
_PRIVATE_NAME = r"(?<![`^/])#\w+"  # A link, or a pattern for one, also starts with #.
_STRING_OR_NEEDLESS_SPACE = re.compile(
    rf"""({_STRING}|'[^']*'|`.*`|(?<![\w)] )/[^ ].*/)| ?([,:;=?(){{}}<>&|*+]|!=) ?"""
)


def source(path: str) -> str:
    return files(__package__).joinpath(path).read_text(encoding="ascii")


def styles(path: str) -> str:
    rules = " ".join(_COMMENT.sub("", source(path)).split())
    return re.sub(r" ?([{};,]) ?|(:) ", r"\1\2", rules).replace(";}", "}")


@cache
def script(entry: str) -> str:
    """Each module comes after those that it imports, and they share one scope."""
    modules: dict[str, str] = {}
    top_level: list[str] = []
    templates: list[str] = []

    def add(path: str) -> None:
        text = _COMMENT.sub("", _TYPE_CAST.sub("", source(path)))
        for name, relative in _IMPORT.findall(text):
            target = posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))
            if target.endswith(".css"):
                rules = json.dumps(styles(target))
                modules[target] = f"const {name}=new CSSStyleSheet();{name}.replaceSync({rules});"
            elif target not in modules:
                add(target)
        top_level.extend(_TOP_LEVEL_NAME.findall(text))
        templates.extend(re.findall("`.*`", text))
        code = _without_layout(_EXPORT.sub("", _IMPORT.sub("", text)))
        modules[path] = _with_short_names(code, _PRIVATE_NAME, map("#{}".format, ascii_letters))

    add(entry)
    code = "\n".join(modules.values())
    # A word that is also a property, or part of a template's text, has to stay as it is.
    texts = re.sub(r"\$\{[^`}]*\}", " ", " ".join(templates))
    fixed = {*re.findall(r"(?<!\.)\.(\w+)", code), *re.findall(r"\w+", texts)}
    names = "|".join(name for name in top_level if name not in fixed)
    code = _with_short_names(code, rf"\b(?:{names})\b", map("${}".format, count()))
    return f'(()=>{{"use strict";{code}}})()\n'


def _without_layout(code: str) -> str:
    lines = (_STRING_OR_NEEDLESS_SPACE.sub(r"\1\2", line.strip()) for line in code.splitlines())
    joined = re.sub(r"(?<=[;,({}>])\n|\n(?=[)}.?:])", "", "\n".join(filter(None, lines)))
    return re.sub(rf"({_STRING}|{_PATTERN})|[;,](?=\}})|,(?=[])])", r"\1", joined)


def _with_short_names(code: str, pattern: str, short_names: Iterable[str]) -> str:
    """Rename what ``pattern`` finds outside double quotes."""
    tokens = re.compile(rf"{_STRING}|({pattern})")
    names = dict.fromkeys(filter(None, tokens.findall(code)))
    short = dict(zip(names, short_names, strict=False))
    return tokens.sub(lambda found: short.get(found[1], found[0]), code)
