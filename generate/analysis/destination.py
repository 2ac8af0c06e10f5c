"""Where ``generate-analyze`` writes: standard output, one file, or a folder of game files."""

import re
from collections.abc import Sequence
from pathlib import Path

from ..errors import InputError
from ..records.writing import write_studies, write_study
from ..selection.saving import as_game_file, inputs_of
from ..study import Study
from ..system.files import Input
from ..system.ownership import Stamp
from ..system.plan import Output, Plan
from .inputs import InputGame, Inputs

_STAMP = Stamp(b"# Made by generate-analyze, with checksum ")


class Destination:
    """The place that ``-o`` names.

    Each ``plan`` method returns outputs that may be written, or raises an error. Call one before a
    search, and give its outputs to a ``write`` method after it, which checks them again.
    """

    def __init__(self, path: str, format: str, inputs: Inputs, *, is_folder: bool) -> None:
        self.path, self.format, self.is_folder = path, format, is_folder
        self._plan = Plan(inputs.paths)

    def plan_one_file(self, made_from: tuple[Input, ...] = ()) -> Output:
        """Plan the file that was named. It may replace an input that it is ``made_from``."""
        if self.is_folder:
            raise InputError(f"{self.path} is a folder, and this is one file; give it a name")
        self._plan.check(planned := Output(self.path, self.format, made_from=made_from))
        return planned

    def plan_games(self, games: Sequence[InputGame], *, may_replace_inputs: bool) -> list[Output]:
        """Plan a file in the folder for each of the ``games``, or else one file for them all."""
        if not (self.is_folder and self.format == "game"):
            return [self.plan_one_file(_rewritten(games) if may_replace_inputs else ())]
        outputs = []
        for game in games:
            planned = self._in_folder(game.file_name)
            planned = planned._replace(made_from=_rewritten([game]) if may_replace_inputs else ())
            self._plan.reserve(planned.path, f"game {game.number} of {game.path}")
            self._plan.check(planned)
            outputs.append(planned)
        return outputs

    def plan_series(self, stem: str) -> list[Output]:
        """Plan to replace the folder's ``STEM-1.game``, ``STEM-2.game`` and so on, or one file."""
        if not self.is_folder:
            return [self.plan_one_file()]
        names = sorted(path.name for path in Path(self.path).glob("*.game"))
        earlier = [self._in_folder(n) for n in names if re.fullmatch(rf"{stem}-[0-9]+\.game", n)]
        for planned in earlier:
            self._plan.check(planned)
        return earlier

    def write_text(self, planned: Output, text: str) -> None:
        self._plan.write({planned: text.encode(errors="replace")})

    def write_games(self, outputs: Sequence[Output], studies: Sequence[Study]) -> None:
        """Write ``studies`` to the ``outputs`` that `plan_games` gave."""
        if self.is_folder:
            self._write_to_folder(outputs, studies)
        else:
            self.write_text(outputs[0], write_studies(studies))

    def write_series(self, stem: str, studies: Sequence[Study]) -> None:
        """Write numbered files in place of the folder's earlier ones, or else the one file."""
        earlier = self.plan_series(stem)
        if not self.is_folder:
            self.write_games(earlier, studies)
            return
        digits = len(str(len(studies)))  # With leading zeros, a shell lists the files in order.
        outputs = [self._in_folder(f"{stem}-{n + 1:0{digits}}.game") for n in range(len(studies))]
        self._write_to_folder(outputs, studies, stale=set(earlier) - set(outputs))

    def _write_to_folder(
        self, outputs: Sequence[Output], studies: Sequence[Study], stale: set[Output] | None = None
    ) -> None:
        contents = {}
        for planned, study in zip(outputs, studies, strict=True):
            content = write_study(study).encode()
            # An input that is rewritten stays the user's own file, so it is not stamped as ours.
            contents[planned] = content if planned.replaced_input else _STAMP.added_to(content)
        self._plan.write(contents, remove=stale or ())

    def _in_folder(self, name: str) -> Output:
        return Output(Path(self.path, name), "game", is_named=False, is_intact=_STAMP.is_intact)


def _rewritten(games: Sequence[InputGame]) -> tuple[Input, ...]:
    """Return the one file that ``games`` came from, with what it would lose if they replaced it."""
    if len({game.path for game in games}) > 1:
        return ()
    numbers = sorted(game.number for game in games)
    has_all = numbers == list(range(1, games[0].games_in_input + 1))
    return tuple(
        source
        for game in games
        for source in inputs_of(
            game.selected, as_game_file(game.selected), with_other_games=has_all
        )
    )
