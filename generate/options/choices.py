"""What the user chose, and which of it applies to a given figure and format.

The caller's options (flags or keywords) override a file's keys. An option that cannot apply is an
error if the caller gave it, and is ignored if it comes from a file, so that one file serves every
presentation and format.
"""

from collections.abc import Callable, Collection, Mapping
from enum import IntEnum, auto
from typing import Any, NamedTuple

from ..errors import InputError
from ..syntax.addresses import AddressNotations
from .declaration import Trait
from .phrase_overrides import combined
from .settings import ParsedOption, parse_settings
from .table import DECLARED, FIGURE_OPTIONS, Options, Presentation, Subject, having


class Keeps(IntEnum):
    """How much of a study a format carries. Each has all that those before it have."""

    LINE = auto()
    SIDE_LINES = auto()
    TAGS = auto()
    EVERYTHING = auto()
    """Also comments, and the options and moves that this figure does not use."""


class Capabilities(NamedTuple):
    """What a format can show."""

    presentations: tuple[Presentation, ...] = tuple(Presentation)
    """The first is used when a file asks for one that is not here."""
    options: Collection[str] = FIGURE_OPTIONS
    keeps: Keeps = Keeps.LINE
    advice: str = ""
    """What to do instead, for a presentation that must be refused even from Python."""
    shows_sheets: bool = False
    labels_moves: bool = False
    """Whether it names each move even in an animation, as a player does."""


class _Conflict(NamedTuple):
    """Two options that cannot both hold. If neither is the stronger choice, it is an error."""

    one: str
    other: str
    clash: Callable[[Options], bool]
    problem: str


class _Requirement(NamedTuple):
    """An option that means nothing without something else."""

    option: str
    is_met: Callable[[Options], bool]
    problem: str


_CONFLICTS = (
    _Conflict(
        "quiz",
        "explain",
        lambda options: options.quiz and options.explain,
        "--explain would give away the answer; choose one",
    ),
    _Conflict(
        "quiz",
        "view",
        lambda options: options.quiz and options.view not in (None, Subject.REPLAY),
        "needs a replay; any other view would give away the answer",
    ),
    _Conflict(
        "focus",
        "view",
        lambda options: bool(options.focus) and options.view is Subject.FLIGHT,
        "holds the view on one board, but a flight goes through them all; choose one",
    ),
)
_NEEDS_ANIMATION = "needs an animation, not a still or panels; drop -n or --steps, or add --animate"
_REQUIREMENTS = (
    *(
        _Requirement(name, lambda options: options.is_animated, _NEEDS_ANIMATION)
        for name in having(Trait.NEEDS_MOTION)
    ),
    _Requirement(
        "panels",
        lambda options: options.steps,
        "lays out panels, so it needs --steps or several inputs, and not -n or --animate",
    ),
    _Requirement(
        "animate_limit",
        lambda options: options.view is not Subject.FLIGHT,
        "limits the expansions of a zoom or a replay, and a flight has none; drop it",
    ),
)


class Choices:
    """A file's settings, overridden by the options that were asked for directly."""

    def __init__(
        self, from_file: Mapping[str, ParsedOption], from_caller: Mapping[str, ParsedOption]
    ) -> None:
        self._from_caller = from_caller
        self._from_file = from_file
        self._all = {**from_file, **from_caller}
        if "say" in from_file and "say" in from_caller and from_caller["say"].value:
            phrase_overrides = combined(from_file["say"].value, from_caller["say"].value)
            self._all["say"] = from_caller["say"]._replace(value=phrase_overrides)
        self.options = Options(**{name: choice.value for name, choice in self._all.items()})
        if "seed" in from_caller and "random" not in self._all:
            raise self.error("seed", "picks a random game, so it needs --random")

    def naming(self, depth: int, *, in_a_file: bool = False) -> AddressNotations:
        """A file's addresses keep their meaning, whatever names are asked for from outside."""
        from_caller, own = (
            [c["names"].value] if "names" in c else [] for c in (self._from_caller, self._from_file)
        )
        own.append(self.options.notation)
        return AddressNotations((*own, *from_caller) if in_a_file else (*from_caller, *own), depth)

    def with_addresses_read(self, depth: int, only: Collection[str] = DECLARED) -> "Choices":
        """These choices, with the addresses that had to wait for the game's depth."""

        def read(choices: Mapping[str, ParsedOption]) -> dict[str, ParsedOption]:
            waiting = [
                setting
                for name, choice in choices.items()
                if name in only and choice is self._all[name]
                for setting in choice.unread
            ]
            naming = self.naming(depth, in_a_file=choices is self._from_file)
            return {**choices, **parse_settings(waiting, naming)}

        is_waiting = any(choice.unread for choice in self._all.values())
        return Choices(read(self._from_file), read(self._from_caller)) if is_waiting else self

    def with_values(self, **values: object) -> "Choices":
        """These choices with other values, which count as coming from where the old ones did."""
        from_file, from_caller = dict(self._from_file), dict(self._from_caller)
        for name, value in values.items():
            old = self._all.get(name, ParsedOption(None, name))
            from_file[name] = old._replace(value=value)
            if name in from_caller:
                from_caller[name] = from_file[name]
        return Choices(from_file, from_caller)

    def without_callers(self, names: Collection[str]) -> "Choices":
        kept = {name: each for name, each in self._from_caller.items() if name not in names}
        return Choices(self._from_file, kept)

    def without_files(self, names: Collection[str]) -> "Choices":
        kept = {name: each for name, each in self._from_file.items() if name not in names}
        return Choices(kept, self._from_caller)

    def in_the_file(self) -> "Choices":
        return Choices(self._from_file, {})

    def set_by_caller(self, name: str) -> bool:
        return name in self._from_caller

    def is_set(self, name: str) -> bool:
        """Whether the caller or the file gave it."""
        return name in self._all

    def error(self, name: str, problem: str) -> InputError:
        return InputError(f"{self._all[name].place}: {problem}")

    def reject_unsupported(self, format: str, capabilities: Capabilities) -> None:
        """Refuse a figure option that was asked for, but that ``format`` would not show."""
        unseen = [name for name in FIGURE_OPTIONS if name not in capabilities.options]
        if self.options.animate and Presentation.ANIMATION not in capabilities.presentations:
            unseen.append("animate")
        for name in filter(self.enabled_by_caller, unseen):
            raise self.error(name, f"does not apply to {format}; drop it, or draw an svg")

    def resolve(self, capabilities: Capabilities, default_subject: Subject) -> Options:
        """The options that take effect in a format, with the subject and presentation decided."""
        unseen = (name for name in FIGURE_OPTIONS if name not in capabilities.options)
        options = self.options.without(*unseen)
        for conflict in _CONFLICTS:
            if conflict.clash(options):
                options = options.without(self._weaker(conflict))
        options = options.replace(
            view=options.view or (Subject.REPLAY if options.quiz else default_subject),
            **self._presentation(options, capabilities),
        )
        # The moves' notation is only kept where it shows, so equal figures stay equal files.
        if options.coordinates or options.steps or options.focus or capabilities.labels_moves:
            options = options.replace(names=options.names or options.notation)
        if options.names == "xy":
            options = options.without("names")
        unmet = [need for need in _REQUIREMENTS if not need.is_met(options)]
        for need in unmet:
            if need.option in capabilities.options and self.enabled_by_caller(need.option):
                raise self.error(need.option, need.problem)
        if capabilities.keeps is Keeps.EVERYTHING:
            return options
        # A limit on expansions is allowed with a still, as the post's script allowed it.
        moot = [] if options.animate else ["animate_limit"]
        return options.without(*(need.option for need in unmet), *moot)

    def _weaker(self, conflict: _Conflict) -> str:
        if self.set_by_caller(conflict.one) == self.set_by_caller(conflict.other):
            raise self.error(conflict.one, conflict.problem)
        return conflict.other if self.set_by_caller(conflict.one) else conflict.one

    def _presentation(self, options: Options, capabilities: Capabilities) -> dict[str, Any]:
        """The two flags that choose a presentation, as they stand once the format has its say."""
        if self.set_by_caller("animate") and options.steps:
            if self.set_by_caller("steps"):
                problem = "cannot be combined with -n or --animate; choose one presentation"
                raise self.error("steps", problem)
            options = options.replace(steps=False)
        if options.panels and not (self.is_set("steps") or self.set_by_caller("animate")):
            options = options.replace(steps=Presentation.PANELS in capabilities.presentations)
        presentation = options.presentation
        if presentation not in capabilities.presentations:
            cause = "steps" if options.steps else "animate"
            if capabilities.advice and self.set_by_caller(cause):
                raise self.error(cause, capabilities.advice)
            presentation = capabilities.presentations[0]
        return {
            "steps": presentation is Presentation.PANELS,
            "animate": presentation is not Presentation.STILL,
        }

    def enabled_by_caller(self, name: str) -> bool:
        """Whether the caller gave it, other than as a flag switched off, which suits any figure."""
        return name in self._from_caller and (
            name == "animate" or self._from_caller[name].value is not False
        )
