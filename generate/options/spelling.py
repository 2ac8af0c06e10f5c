"""Options as Python keywords: parsing them, and naming them so in error messages."""

import re
from collections.abc import Callable, Mapping
from functools import wraps
from typing import ParamSpec, TypeVar

from ..errors import InputError
from ..syntax.source import Setting
from .settings import ParsedOptions, parse_settings
from .table import DECLARED, key_of

_Parameters = ParamSpec("_Parameters")
_Result = TypeVar("_Result")

# The first alternative skips text in quotes, which is what the user wrote.
_FLAG = (
    r"""(?<!\w)'[^']*'(?!\w)|(?<![\w-])(?P<flag>--[a-z-]+|-[a-z])\b(?: (?P<value>[\w/,=-]*\w/?))?"""
)


def parse_keywords(keywords: Mapping[str, object]) -> ParsedOptions:
    """Parse the options that a caller gave by name. ``None`` stands for an option not given."""
    given = ((name, value) for name, value in keywords.items() if value is not None)
    return parse_settings([_as_flag(name, value) for name, value in given])


def _as_flag(keyword: str, value: object) -> Setting:
    if keyword not in DECLARED:
        return Setting(keyword, value)
    if value is False and DECLARED[keyword].is_flag:
        return Setting(f"--no-{key_of(keyword)}", True)
    return Setting(f"--{key_of(keyword)}", value)


def errors_with_keywords(
    function: Callable[_Parameters, _Result],
) -> Callable[_Parameters, _Result]:
    """Decorate an API function, so that its errors name options as keywords and not as flags."""

    @wraps(function)
    def translating(*arguments: _Parameters.args, **keywords: _Parameters.kwargs) -> _Result:
        try:
            return function(*arguments, **keywords)
        except InputError as error:
            error.original = error.command_message
            error.args = (re.sub(_FLAG, _as_keyword, error.original),)
            raise

    return translating


def _as_keyword(found: re.Match[str]) -> str:
    """Return a flag that was found in a message, and any value after it, as a Python keyword."""
    flag, word = found["flag"], found["value"] or ""
    if flag == "-o" and word.endswith("/"):
        return "gallery()"
    for name, declared in DECLARED.items():
        switches_off = flag == f"--no-{key_of(name)}" or (
            declared.is_flag and flag in declared.aliases
        )
        if switches_off or flag in (f"--{key_of(name)}", *declared.aliases):
            is_value = word in declared.choices or word[:1].isdigit() or word.isupper()
            if is_value and not declared.is_flag:
                is_bare = word.isdigit() or word == "N"
                return f"{name}={word if is_bare else repr(word)}"
            keyword = f"{name}=False" if switches_off else name
            return f"{keyword} {word}".rstrip()
    return found[0]
