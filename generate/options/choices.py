"""What the user chose, and which of it applies to a given figure and format.

One rule settles every conflict: what was asked for directly beats what a file says. An option that
cannot apply is an error if it was asked for, and is passed over if it comes from a file, so that
one file serves every presentation and format.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from ..errors import InputError
from ..records.addresses import Naming
from .sayings import combined
from .settings import Choice, parse_settings
from .table import DECLARED, DEFAULTS, FIGURE_OPTIONS, Options, Presentation, Subject


class Abilities(NamedTuple):
    """What a format can show."""

    presentations: tuple[Presentation, ...] = tuple(Presentation)
    """The first is used when a file asks for one that is not here."""
    options: Collection[str] = FIGURE_OPTIONS
    keeps_unused_options: bool = False
    """A game file serves every presentation, so it keeps the options of them all."""
    advice: str = ""
    """What to do instead, for a presentation that must be refused even from Python."""
    shows_sheets: bool = False
    labels_moves: bool = False
    """Whether it names each move even in an animation, as a player does."""


class _Rivals(NamedTuple):
    """Two options that cannot both hold. If neither is the stronger choice, it is an error."""

    one: str
    other: str
    clash: Callable[[Options], bool]
    problem: str


class _Need(NamedTuple):
    """An option that means nothing without something else."""

    option: str
    is_met: Callable[[Options], bool]
    problem: str


_RIVALS = (
    _Rivals(
        "quiz",
        "explain",
        lambda options: options.quiz and options.explain,
        "--explain would give away the answer; choose one",
    ),
    _Rivals(
        "quiz",
        "view",
        lambda options: options.quiz and options.view not in (None, Subject.REPLAY),
        "needs a replay; any other view would give away the answer",
    ),
    _Rivals(
        "focus",
        "view",
        lambda options: bool(options.focus) and options.view is Subject.FLIGHT,
        "holds the view on one board, but a flight goes through them all; choose one",
    ),
)
_NEEDS_ANIMATION = "needs an animation, not a still or panels; drop -n or --steps, or add --animate"
_NEEDS = (
    _Need("speed", lambda options: options.is_animated, _NEEDS_ANIMATION),
    _Need("once", lambda options: options.is_animated, _NEEDS_ANIMATION),
    _Need(
        "panels",
        lambda options: options.steps,
        "lays out panels, so it needs --steps or several inputs, and not -n or --animate",
    ),
    _Need(
        "animate_limit",
        lambda options: options.view is not Subject.FLIGHT,
        "limits the expansions of a zoom or a replay, and a flight has none; drop it",
    ),
)


class Choices:
    """A file's settings, overridden by the options that were asked for directly."""

    def __init__(self, from_file: Mapping[str, Choice], asked: Mapping[str, Choice]) -> None:
        self._asked = asked
        self._from_file = from_file
        self._all = {**from_file, **asked}
        if "say" in from_file and "say" in asked and asked["say"].value:
            sayings = combined(from_file["say"].value, asked["say"].value)
            self._all["say"] = asked["say"]._replace(value=sayings)
        self.options = Options(**{name: choice.value for name, choice in self._all.items()})
        if "seed" in asked and "random" not in self._all:
            raise self.error("seed", "picks a random game, so it needs --random")

    def naming(self, depth: int, *, in_a_file: bool = False) -> Naming:
        """A file's addresses keep their meaning, whatever names are asked for from outside."""
        asked, own = (
            [c["names"].value] if "names" in c else [] for c in (self._asked, self._from_file)
        )
        own.append(self.options.notation)
        return Naming((*own, *asked) if in_a_file else (*asked, *own), depth)

    def with_addresses_read(self, depth: int, only: Collection[str] = DECLARED) -> "Choices":
        """These choices, with the addresses that had to wait for the game's depth."""

        def read(choices: Mapping[str, Choice]) -> dict[str, Choice]:
            waiting = [
                setting
                for name, choice in choices.items()
                if name in only and choice is self._all[name]
                for setting in choice.unread
            ]
            naming = self.naming(depth, in_a_file=choices is self._from_file)
            return {**choices, **parse_settings(waiting, naming)}

        is_waiting = any(choice.unread for choice in self._all.values())
        return Choices(read(self._from_file), read(self._asked)) if is_waiting else self

    def was_asked(self, name: str) -> bool:
        return name in self._asked

    def was_given(self, name: str) -> bool:
        """Whether it was asked for, or is in the file."""
        return name in self._all

    def error(self, name: str, problem: str) -> InputError:
        return InputError(f"{self._all[name].place}: {problem}")

    def refuse_unseen(self, format: str, abilities: Abilities) -> None:
        """Refuse a figure option that was asked for, but that ``format`` would not show."""
        unseen = [name for name in FIGURE_OPTIONS if name not in abilities.options]
        if self.options.animate and Presentation.ANIMATION not in abilities.presentations:
            unseen.append("animate")
        for name in filter(self.is_demanded, unseen):
            raise self.error(name, f"does not apply to {format}; drop it, or draw an svg")

    def settle(self, abilities: Abilities, default_subject: Subject) -> Options:
        """The options that take effect in a format, with the subject and presentation decided."""
        unseen = (name for name in FIGURE_OPTIONS if name not in abilities.options)
        options = _without(self.options, unseen)
        for rivals in _RIVALS:
            if rivals.clash(options):
                options = _without(options, [self._weaker(rivals)])
        options = replace(
            options,
            view=options.view or (Subject.REPLAY if options.quiz else default_subject),
            **self._presentation(options, abilities),
        )
        # The moves' notation is only kept where it shows, so equal figures stay equal files.
        if options.coordinates or options.steps or options.focus or abilities.labels_moves:
            options = replace(options, names=options.names or options.notation)
        options = _without(options, ["names"] * (options.names == "xy"))
        unmet = [need for need in _NEEDS if not need.is_met(options)]
        for need in unmet:
            if need.option in abilities.options and self.is_demanded(need.option):
                raise self.error(need.option, need.problem)
        if abilities.keeps_unused_options:
            return options
        # A limit on expansions is allowed with a still, as the post's script allowed it.
        moot = [] if options.animate else ["animate_limit"]
        return _without(options, [*(need.option for need in unmet), *moot])

    def _weaker(self, rivals: _Rivals) -> str:
        if self.was_asked(rivals.one) == self.was_asked(rivals.other):
            raise self.error(rivals.one, rivals.problem)
        return rivals.other if self.was_asked(rivals.one) else rivals.one

    def _presentation(self, options: Options, abilities: Abilities) -> dict[str, Any]:
        """The two flags that choose a presentation, as they stand once the format has its say."""
        if self.was_asked("animate") and options.steps:
            if self.was_asked("steps"):
                problem = "cannot be combined with -n or --animate; choose one presentation"
                raise self.error("steps", problem)
            options = replace(options, steps=False)
        if options.panels and not (self.was_given("steps") or self.was_asked("animate")):
            options = replace(options, steps=Presentation.PANELS in abilities.presentations)
        presentation = options.presentation
        if presentation not in abilities.presentations:
            cause = "steps" if options.steps else "animate"
            if abilities.advice and self.was_asked(cause):
                raise self.error(cause, abilities.advice)
            presentation = abilities.presentations[0]
        return {
            "steps": presentation is Presentation.PANELS,
            "animate": presentation is not Presentation.STILL,
        }

    def is_demanded(self, name: str) -> bool:
        """Whether it was asked for. A flag that is merely switched off suits every figure."""
        return name in self._asked and (name == "animate" or self._asked[name].value is not False)


def _without(options: Options, names: Iterable[str]) -> Options:
    return replace(options, **{name: getattr(DEFAULTS, name) for name in names})
