"""Parsing options as they were written, in a file or by a caller, and writing them as keys."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from .. import limits
from ..errors import InputError, quoted, suggestion
from ..rules import format_address
from ..syntax.addresses import XY, AddressNotations, NotAnAddress
from ..syntax.source import Setting
from .declaration import Trait
from .table import DECLARED, DEFAULTS, Options, key_of

_OUTPUT_KEYS = {"o": "-o", "output": "--output", "format": "--format", "index": "--index"}
# A # after an equals sign starts a colour instead.
_TRAILING_COMMENT = re.compile(r"(?:^|(?<=[^=\s])\s++)#.*", re.DOTALL)


class ParsedOption(NamedTuple):
    """An option's checked value, and where it was given."""

    value: Any
    place: str
    """Where the option was given and under what name, as an error message starts."""
    unread: tuple[Setting, ...] = ()
    """Settings whose addresses are not in ``xy``, and can only be parsed once the game is known."""


ParsedOptions = Mapping[str, ParsedOption]


def parse_settings(
    settings: Sequence[Setting], naming: AddressNotations | None = None
) -> dict[str, ParsedOption]:
    """Check each setting, and return the values by option name. Repeatable options add up."""
    unread: set[str] = set()
    chosen: dict[str, ParsedOption] = {}
    lists: dict[str, list[object]] = {}
    for setting in settings:
        name, is_negated = _find_option(setting)
        declared, written = DECLARED[name], _without_comment(setting)
        place = f"{setting.place}: {setting.key}" if setting.place else setting.key
        try:
            if Trait.NAMES_PLACES in declared.traits:
                value = declared.parse(written, naming or XY)
            else:
                value = declared.parse(written)
            if declared.repeatable:
                lists.setdefault(name, []).extend(value)
                if len(lists[name]) > limits.PLACES:
                    raise InputError(f"may be given {limits.PLACES:,} times at most")
            elif is_negated:
                value = not value
            is_repeated = name in chosen and name not in unread and not declared.repeatable
            if is_repeated and chosen[name].value != value:
                raise InputError(f"contradicts {chosen[name].place}; keep one of them")
        except InputError as error:
            if naming or not isinstance(error, NotAnAddress):
                raise InputError(f"{place}: {error}") from None
            value = getattr(DEFAULTS, name)
            unread.add(name)
        chosen[name] = ParsedOption(value, place)
    for name, items in lists.items():
        chosen[name] = chosen[name]._replace(value=tuple(items))
    for name in unread:
        waiting = tuple(each for each in settings if option_name(each) == name)
        chosen[name] = chosen[name]._replace(unread=waiting)
    return chosen


def option_name(setting: Setting) -> str:
    """Return the name in the table of the option that a setting's key spells."""
    return _find_option(setting)[0]


def keys_of(options: Options, names: Iterable[str]) -> dict[str, list[str]]:
    """Return the options in ``names`` as a game file's keys, leaving out those at their default."""
    changed = (name for name in names if getattr(options, name) != getattr(DEFAULTS, name))
    return {key_of(name): _as_lines_of_text(name, getattr(options, name)) for name in changed}


def _as_lines_of_text(name: str, value: Any) -> list[str]:
    """Return the value of the option ``name`` as text, one for each line of a game file."""
    if DECLARED[name].repeatable:
        return list(map(str, value))
    if isinstance(value, bool):
        return ["yes" if value else "no"]
    if Trait.NAMES_PLACES in DECLARED[name].traits:
        return [format_address(value)]
    return [str(value).removesuffix(".0") if isinstance(value, float) else str(value)]


def comment_in(setting: Setting) -> str:
    """Return the comment that follows a setting's value, with its ``#``, or an empty string."""
    return str(setting.value).removeprefix(str(_without_comment(setting))).strip()


def _without_comment(setting: Setting) -> object:
    """Return a setting's value without any comment after it. Free text has no comments."""
    is_text = Trait.FREE_TEXT in DECLARED[option_name(setting)].traits
    if is_text or not setting.place or not isinstance(setting.value, str):
        return setting.value
    return _TRAILING_COMMENT.sub("", setting.value)


def _find_option(setting: Setting) -> tuple[str, bool]:
    """Return the option that a key names, and whether it is a flag's opposite, like no-quiz."""
    key, _, where = setting
    name = key.lower().strip("- ").replace("-", "_").replace(" ", "_")
    if name in DECLARED:
        return name, False
    opposite = name.removeprefix("no_")
    if opposite in DECLARED and DECLARED[opposite].is_flag:
        return opposite, True
    if not where:
        advice = suggestion(name, DECLARED, "docs/command-line.md")
        raise InputError(f"unknown option {quoted(key)}; {advice}")
    if name in _OUTPUT_KEYS:
        flag = _OUTPUT_KEYS[name]
        raise InputError(f"{where}: a file cannot set {name}; use {flag} on the command line")
    advice = _advice_on_unknown_key(name)
    raise InputError(f"{where}: unknown key {quoted(key)}; {advice} (A comment starts with #.)")


def _advice_on_unknown_key(name: str) -> str:
    for long_name, declared in DECLARED.items():
        if f"-{name}" in declared.aliases:
            value = "no" if declared.is_flag else declared.metavar
            return f"a file takes the long name, as in {key_of(long_name)}: {value}"
    return suggestion(key_of(name), map(key_of, DECLARED), "docs/command-line.md")
