"""From options as they were written, wherever that was, to checked values."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from .. import limits
from ..errors import InputError, quoted, suggestion
from ..rules import format_address
from ..syntax.addresses import XY, AddressNotations, NotAnAddress
from ..syntax.source import Setting
from .declaration import Trait
from .table import DECLARED, DEFAULTS, Options, key_of

_OUTPUT_KEYS = ("output", "format", "index")
# A # after an equals sign starts a colour instead.
_TRAILING_COMMENT = re.compile(r"(?:^|(?<=[^=\s])\s++)#.*", re.DOTALL)


class ParsedOption(NamedTuple):
    value: Any
    place: str
    """Where it was made, and under what name."""
    unread: tuple[Setting, ...] = ()
    """If an address is not in ``xy``, the option waits here until the game says how to read it."""


def parse_settings(
    settings: Sequence[Setting], naming: AddressNotations | None = None
) -> dict[str, ParsedOption]:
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
    return _find_option(setting)[0]


def keys_of(options: Options, names: Iterable[str]) -> dict[str, list[str]]:
    """The values of these options as a game file's keys. Defaults are left out."""
    changed = (name for name in names if getattr(options, name) != getattr(DEFAULTS, name))
    return {key_of(name): _written(name, getattr(options, name)) for name in changed}


def _written(name: str, value: Any) -> list[str]:
    if DECLARED[name].repeatable:
        return list(map(str, value))
    if isinstance(value, bool):
        return ["yes" if value else "no"]
    if Trait.NAMES_PLACES in DECLARED[name].traits:
        return [format_address(value)]
    return [str(value).removesuffix(".0") if isinstance(value, float) else str(value)]


def comment_in(setting: Setting) -> str:
    """The comment that follows a setting's value, if there is one."""
    return str(setting.value).removeprefix(str(_without_comment(setting))).strip()


def _without_comment(setting: Setting) -> object:
    """In a file, a comment may follow any value but free text, where a # is just a character."""
    is_text = Trait.FREE_TEXT in DECLARED[option_name(setting)].traits
    if is_text or not setting.place or not isinstance(setting.value, str):
        return setting.value
    return _TRAILING_COMMENT.sub("", setting.value)


def _find_option(setting: Setting) -> tuple[str, bool]:
    """The option that a key names, and whether the key is a flag's opposite, such as no-quiz."""
    key, _, where = setting
    name = key.lower().strip("- ").replace("-", "_").replace(" ", "_")
    if name in DECLARED:
        return name, False
    opposite = name.removeprefix("no_")
    if opposite in DECLARED and DECLARED[opposite].is_flag:
        return opposite, True
    if not where:
        raise InputError(f"unknown option {quoted(key)}; {suggestion(name, DECLARED)}")
    if name in _OUTPUT_KEYS:
        raise InputError(f"{where}: a file cannot set {name}; use --{name} on the command line")
    advice = suggestion(key_of(name), map(key_of, DECLARED))
    raise InputError(f"{where}: unknown key {quoted(key)}; {advice} (A comment starts with #.)")
