"""What the user chose, and which of it applies to a given figure and format.

An option that cannot apply is an error when it was asked for directly, and is passed over when
it comes from a file, so that one file serves every presentation and format.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from ..errors import InputError, counted, quoted, suggestion
from ..notation.source import Setting
from ..rules import Address, spell
from . import values
from .table import DECLARED, DEFAULTS, FIGURE_OPTIONS, Options, key_of

_OUTPUT_KEYS = ("output", "format", "index")
_TAKES = {"txt": ("steps", "focus", "quiz"), "json": ()}


class Choice(NamedTuple):
    value: Any
    place: str
    """Where it was made, and under what name."""


def parse_settings(settings: Iterable[Setting]) -> dict[str, Choice]:
    """Validate settings, from wherever they come."""
    chosen: dict[str, Choice] = {}
    for key, written, where in settings:
        name, negated = _find_option(key, where)
        declared = DECLARED[name]
        place = f"{where}: {key}" if where else key
        try:
            if declared.repeatable:
                earlier = chosen[name].value if name in chosen else ()
                value: object = (*earlier, *map(declared.parse, _items(written)))
            else:
                value = not declared.parse(written) if negated else declared.parse(written)
                if name in chosen and chosen[name].value != value:
                    raise InputError(f"contradicts {chosen[name].place}; keep one of them")
        except InputError as error:
            raise InputError(f"{place}: {error}") from None
        chosen[name] = Choice(value, place)
    return chosen


def _find_option(key: str, where: str) -> tuple[str, bool]:
    """The option that ``key`` names, and whether it is a flag's opposite, such as no-quiz."""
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


def _items(written: object) -> list[object]:
    """The values of a repeatable option, given one or several. Empty text gives none."""
    if isinstance(written, Mapping):
        return [f"{values.spelled(key)}={value}" for key, value in written.items()]
    if isinstance(written, list | tuple):
        with suppress(InputError):
            return [written] if values.address(written) else []
        return list(written)
    return [] if written == "" else [written]


class Choices:
    """A file's settings, overridden by the options that were asked for directly."""

    def __init__(self, from_file: Mapping[str, Choice], asked: Mapping[str, Choice]) -> None:
        self._asked = asked
        self._all = {**from_file, **asked}
        options = Options(**{name: choice.value for name, choice in self._all.items()})
        if "animate" in asked and "steps" not in asked:
            options = replace(options, steps=False)
        if options.steps and "animate" not in asked:
            options = replace(options, animate=True)
        self.options = options
        if "seed" in asked and "random" not in self._all:
            raise self.error("seed", "picks a random game, so it needs --random")

    def was_asked(self, name: str) -> bool:
        return name in self._asked

    def error(self, name: str, problem: str) -> InputError:
        return InputError(f"{self._all[name].place}: {problem}")

    def check_addresses(self, depth: int) -> None:
        options = self.options
        if len(options.focus) >= depth:
            problem = f"a board has fewer spots than a cell, which here has {depth}"
            raise self.error("focus", f"{spell(options.focus)} is not a board: {problem}")
        marked: list[tuple[str, Address]] = [("highlight", h.address) for h in options.highlight]
        marked += [("arrow", end) for arrow in options.arrow for end in arrow]
        for name, address in marked:
            if len(address) > depth:
                most = counted(depth, "spot")
                raise self.error(name, f"{spell(address)} is too deep: a cell here has {most}")

    def check_format(self, format: str) -> None:
        """Refuse a figure option that was asked for but that ``format`` would not show."""
        unseen = _unseen_in(format)
        if format == "png" and self.options.animate:
            unseen.append("animate")
        for name in unseen:
            if self._is_demanded(name):
                raise self.error(name, f"does not apply to {format}; drop it, or draw an svg")

    def for_format(self, format: str, default_view: str) -> Options:
        """The options that take effect in ``format``, with the subject settled."""
        options = _without(self.options, _unseen_in(format))
        if options.quiz:
            options = self._settle_quiz(options, default_view if format != "txt" else "replay")
        options = replace(options, view=options.view or default_view)
        passed_over = []
        for name, problem in self._misfits(options, format):
            if self._is_demanded(name):
                raise self.error(name, problem)
            passed_over.append(name)
        if format == "game":  # it serves every presentation, so it keeps them all
            return options
        options = _without(options, passed_over)
        if format == "png" and not options.steps:
            options = replace(options, animate=False)
        return options if options.animate else _without(options, ["animate_limit"])

    def _misfits(self, options: Options, format: str) -> Iterator[tuple[str, str]]:
        """Options that do not suit the figure, each with the reason."""
        if options.steps and "animate" in self._asked:
            yield "steps", "cannot be combined with -n or --animate; choose one presentation"
        if format == "gif":
            problem = "a gif is the animation; write a png for a still or for panels"
            yield "steps", problem
            if not options.animate:
                yield "animate", problem
        elif options.steps or not options.animate:
            for name in ("speed", "once"):
                yield name, f"needs an animation, {self._why_still(options)}"

    def _settle_quiz(self, options: Options, default_view: str) -> Options:
        """Nothing may give a quiz away. A file's key yields only to what was asked directly."""
        asked = "quiz" in self._asked
        view = options.view or (default_view if asked else "replay")
        rivals = {"explain": options.explain, "view": view == "zoom"}
        if not asked and any(rivals[name] for name in rivals if name in self._asked):
            return replace(options, quiz=False)
        if options.explain and asked == ("explain" in self._asked):
            raise self.error("quiz", "--explain would give away the answer; choose one")
        if view == "zoom":
            raise self.error("quiz", "needs a replay; add --view replay")
        return replace(options, view=view, explain=False)

    def _why_still(self, options: Options) -> str:
        cause = "steps" if options.steps else "animate"
        if cause in self._asked:
            return "not -n or --steps"
        return f"but {self._all[cause].place} rules that out; add --animate"

    def _is_demanded(self, name: str) -> bool:
        """Whether it was asked for. A flag that is merely switched off suits every figure."""
        return name in self._asked and (name == "animate" or self._asked[name].value is not False)


def _unseen_in(format: str) -> list[str]:
    if format == "png":
        return ["speed", "once"]
    return [name for name in FIGURE_OPTIONS if name not in _TAKES.get(format, FIGURE_OPTIONS)]


def _without(options: Options, names: Iterable[str]) -> Options:
    return replace(options, **{name: getattr(DEFAULTS, name) for name in names})
