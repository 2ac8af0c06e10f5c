"""Which of the chosen options take effect in a given figure and format.

An option that cannot apply is an error if it was requested for this figure. It is passed over if it
is a file's key or a site's default, so that one file serves every presentation and format.
"""

from collections.abc import Callable, Collection
from enum import IntEnum, auto
from typing import NamedTuple

from .choices import Choices
from .declaration import Trait
from .table import FIGURE_OPTIONS, Options, Presentation, Subject, having

PICTURE_OPTIONS = frozenset(FIGURE_OPTIONS) - set(having(Trait.ONLY_IN_PAGE))


class Keeps(IntEnum):
    """How much of a study a format carries. Each level includes those before it."""

    LINE = auto()
    SIDE_LINES = auto()
    TAGS = auto()
    EVERYTHING = auto()
    """Also the comments, and the options and moves that this figure does not use."""


class Capabilities(NamedTuple):
    """What an output format can show."""

    presentations: tuple[Presentation, ...] = tuple(Presentation)
    """The presentations that it has. The first is used when a file asks for another."""
    options: Collection[str] = PICTURE_OPTIONS
    keeps: Keeps = Keeps.LINE
    advice: str = ""
    """If this is given, requesting another presentation is an error with this message."""
    shows_sheets: bool = False
    is_playable: bool = False
    """Whether its reader can play on it, and so solve a puzzle, and has a list of the moves."""

    @property
    def is_drawn(self) -> bool:
        """Whether the format is a picture or a page, and not text, data or a game file."""
        return "graph" in self.options and self.keeps is not Keeps.EVERYTHING


GAME_FILE = Capabilities(options=FIGURE_OPTIONS, keeps=Keeps.EVERYTHING)


class _Conflict(NamedTuple):
    """Two options that cannot both hold. The stronger layer wins, and a tie is an error."""

    one: str
    other: str
    clash: Callable[[Options], bool]
    problem: str


class _Requirement(NamedTuple):
    """An option that means nothing unless a condition is met."""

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
    _Requirement(
        "opponent",
        lambda options: not (options.quiz or options.puzzle or options.solve or options.steps),
        "needs one board that is free to play on; drop --quiz, --puzzle, --solve and --steps",
    ),
)


def is_switched_on(choices: Choices, name: str) -> bool:
    """Return whether an option was requested, other than as a flag that is switched off.

    Switching a flag off suits any figure. The exception is ``animate``, whose opposite is a still.
    """
    is_off = name != "animate" and getattr(choices.options, name) is False
    return choices.is_requested(name) and not is_off


def reject_unsupported(choices: Choices, format: str, capabilities: Capabilities) -> None:
    """Raise an error for a figure option that was requested, but that ``format`` cannot show."""
    unsupported = [name for name in FIGURE_OPTIONS if name not in capabilities.options]
    if choices.options.animate and Presentation.ANIMATION not in capabilities.presentations:
        unsupported.append("animate")
    for name in unsupported:
        if is_switched_on(choices, name):
            instead = "draw an svg" if name in PICTURE_OPTIONS else "write an html page"
            raise choices.error(name, f"does not apply to {format}; drop it, or {instead}")


def resolve(choices: Choices, capabilities: Capabilities, default_subject: Subject) -> Options:
    """Return the options that take effect in a format, with subject and presentation decided."""
    unsupported = (name for name in FIGURE_OPTIONS if name not in capabilities.options)
    options = choices.options.without(*unsupported)
    for conflict in _CONFLICTS:
        if conflict.clash(options):
            options = options.without(_weaker(choices, conflict))
    presentation = _presentation(choices, options, capabilities)
    options = options.replace(
        view=options.view or (Subject.REPLAY if options.quiz else default_subject),
        steps=presentation is Presentation.PANELS,
        animate=presentation is not Presentation.STILL,
    )
    # The moves' notation is only kept where it shows, so equal figures stay equal files.
    may_name_places = options.coordinates or options.steps or options.focus or options.solve
    if choices.is_set("notation") and (may_name_places or capabilities.is_playable):
        options = options.replace(names=options.names or options.notation)
    if options.names == "xy" and (options.coordinates or "coordinates" not in capabilities.options):
        options = options.without("names")
    unmet = [need for need in _REQUIREMENTS if not need.is_met(options)]
    for need in unmet:
        if need.option in capabilities.options and is_switched_on(choices, need.option):
            raise choices.error(need.option, need.problem)
    if capabilities.keeps is Keeps.EVERYTHING:
        return options
    # A limit on expansions is allowed with a still, as the post's script allowed it.
    moot = [] if options.animate else ["animate_limit"]
    return options.without(*(need.option for need in unmet), *moot)


def _strength(choices: Choices, name: str) -> int:
    """Return the rank of the layer that sets an option, or 0 if none does."""
    return choices.layer_of(name) or 0


def _weaker(choices: Choices, conflict: _Conflict) -> str:
    one, other = _strength(choices, conflict.one), _strength(choices, conflict.other)
    if one == other:
        raise choices.error(conflict.one, conflict.problem)
    return conflict.one if one < other else conflict.other


def _presentation(choices: Choices, options: Options, capabilities: Capabilities) -> Presentation:
    """Return the presentation that ``animate``, ``steps`` and ``panels`` choose in a format."""
    if options.steps and _strength(choices, "animate") > _strength(choices, "steps"):
        options = options.replace(steps=False)
    elif options.steps and choices.is_requested("animate"):
        problem = "cannot be combined with -n or --animate; choose one presentation"
        raise choices.error("steps", problem)
    if options.panels and not (choices.is_set("steps") or choices.is_requested("animate")):
        options = options.replace(steps=Presentation.PANELS in capabilities.presentations)
    if options.presentation in capabilities.presentations:
        return options.presentation
    cause = "steps" if options.steps else "animate"
    if capabilities.advice and choices.is_requested(cause):
        raise choices.error(cause, capabilities.advice)
    return capabilities.presentations[0]
