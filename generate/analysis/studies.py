"""The studies that the analysis writes, with the keys that draw them."""

from collections.abc import Sequence

from ..notes.marks import Heat
from ..options import Options, Trait, having
from ..options.value_types import HeatRange, HeatScale
from ..rules import Address, Game
from ..selection import SelectedGame
from ..selection.what_ifs import with_what_if_in_the_tree
from ..study import Study
from ..study.results import WRITTEN
from .evaluation import MoveValue
from .puzzle_search import Puzzle

_LEVELS_OF_HEAT = 4
_NARROWEST_SCALE = 16
"""In percentage points. Estimates a point or two apart are noise, and must look alike."""


def heat_map(game: SelectedGame, values: Sequence[MoveValue]) -> Study:
    """Return a study that draws ``values`` on the last position shown, in place of other heat."""
    study = with_what_if_in_the_tree(game)
    shown = study.drawn_end.back_to(game.last_shown.number)
    marks = tuple(mark for mark in shown.marks if not isinstance(mark, Heat))
    shown.annotation = shown.annotation._replace(marks=marks)

    heat = _heat(values, game.shown.game.region or ())
    said = [each for each in study.settings.get("say", ()) if not each.startswith("heat=")]
    for name in having(Trait.NOT_IN_HEAT_MAP):
        study.set_key(name)
    study.set_key("view", "replay")
    study.set_key("animate", "no")
    study.set_key("graph")
    study.set_key("say", *said, "heat={chances}")
    study.set_key("heat", *heat)
    study.set_key("heat_scale", _authors_scale(game.choices.options) or _scale_for(heat))
    return study


def _scale_for(heat: Sequence[Heat]) -> HeatRange:
    """Return the range of some scores, widened about its middle if they are close together."""
    points = [round(100 * each.value) for each in heat]
    width = max(_NARROWEST_SCALE, max(points) - min(points))
    least = max(0, min(100 - width, (min(points) + max(points) - width) // 2))
    return HeatRange(least / 100, (least + width) / 100)


def _authors_scale(options: Options) -> HeatScale | None:
    """Return a file's own scale if it suits scores, and was not chosen here for earlier ones."""
    scale = options.heat_scale
    if not (isinstance(scale, HeatRange) and scale.least >= 0 and scale.most <= 1):
        return None
    return None if options.heat and scale == _scale_for(options.heat) else scale


def _heat(values: Sequence[MoveValue], region: Address) -> list[Heat]:
    """Return heat for each move. If those are too many to see, a board shows its best move's."""
    length = len(region) + _LEVELS_OF_HEAT if len(values) > 9**_LEVELS_OF_HEAT else None
    scores: dict[Address, float] = {}
    for each in values:  # The best come first.
        scores.setdefault(each.move[:length], each.score)
    return [Heat(place, round(score, 2), True) for place, score in scores.items()]


def puzzle_study(puzzle: Puzzle) -> Study:
    """Return the study of a puzzle, without any notes that could give its answer away."""
    game = puzzle.game.copy()
    game.notes = {}
    study = Study(game)
    study.set_key("puzzle", puzzle.solution.length)
    study.set_key("view", "replay")
    study.set_key("animate", "no")
    return study


def finished_study(game: Game, round_number: int | None) -> Study:
    """Return the study of a finished game, with its result and any ``Round`` tag."""
    study = Study(game)
    study.result = WRITTEN[game.result]
    study.tags = {"Round": str(round_number)} if round_number else {}
    return study
