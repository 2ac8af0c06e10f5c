"""Many files drawn into one folder, in one process."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from ..errors import InputError, pluralize, warn
from ..formats import Format
from ..options import Choices
from ..pages import index
from ..records import document
from ..records.document import Document
from ..selection.requests import Request, request_for, request_for_all
from ..system import files
from ..system.plan import Output, Plan
from ..system.progress import Progress
from ..writers.svg import identity
from .output import output_at, to_bytes

_REPORTED_GAMES = 5  # Further failures in one input are summed up.
_LISTED_GAMES = 12  # That summary gives the numbers of so many games.


class Gallery:
    """A folder of figures in one format, each named after its input, with or without an index."""

    def __init__(self, folder: Path, format: Format, given: Choices, *, indexed: bool) -> None:
        self._folder, self._format, self._given = folder, format, given
        self._plan = Plan()
        self._index = None
        if indexed:
            self._index = Output(folder / index.NAME, "html", False, is_intact=index.is_intact)
        self._cards: dict[str, str] = {}
        self.failures: list[Exception] = []
        """The errors of the inputs that could not be drawn. The others are drawn all the same."""

    def draw(self, inputs: Sequence[str | list[str]], progress: Progress) -> None:
        """Draw every game of the ``inputs``, each of which is a path or a list of typed moves."""
        self._plan.protect(each for each in inputs if isinstance(each, str))
        if self._index:
            self._plan.reserve(self._index.path, "--index")
            self._plan.check(self._index)
        for each in inputs:
            self._plan.reserve(self._path_for(_path_of(each)), _path_of(each))
        own_progress = iter if inputs[1:] else progress
        for each in progress(inputs):
            if isinstance(each, list):
                self._draw_games(document.from_typed(each, self._given), "-", own_progress)
                continue
            with self._collecting_failure(each):
                self._draw_games(document.from_file(each, self._given), each, own_progress)
        if self._index and self._cards:
            self._write_index(self._index)

    def _draw_games(self, games: Document, source: str, progress: Progress) -> None:
        """Write each game of the input at ``source`` to its own file. A saved sheet stays one."""
        if len(games.numbers) == 1 or games.is_whole_sheet:
            self._add(request_for_all([games], progress), self._path_for(source), progress)
            return
        failed: dict[int, Exception] = {}
        for number in progress(games.numbers):
            try:
                with games.naming_the_game(number):
                    path = self._path_for(source, f"-{number}")
                    self._plan.reserve(path, f"game {number} of {source}")
                    self._add(request_for(games.read(number)), path, iter)
            except (InputError, OSError) as error:
                failed[number] = error
        self.failures += list(failed.values())[:_REPORTED_GAMES]
        if others := list(failed)[_REPORTED_GAMES:]:
            listed = ", ".join(map(str, others[:_LISTED_GAMES]))
            listed += ", ..." if others[_LISTED_GAMES:] else ""
            summary = f"{pluralize(len(others), 'more game')} of {len(games.numbers):,} failed"
            self.failures.append(InputError(f"{games.name or 'the input'}: {summary}: {listed}"))

    def _add(self, request: Request, path: Path, progress: Progress) -> None:
        format = self._format
        request.check_format(format)
        is_intact = identity.is_intact if format.name == "svg" else None
        planned = output_at(path, request, format)._replace(is_named=False, is_intact=is_intact)
        self._plan.check_writable(planned)
        spec = request.spec(format)
        content = to_bytes(spec, format, progress)
        # Renewing the index must not make figures that have not changed look new to make.
        self._plan.write({planned: content}, skip_unchanged=bool(self._index))
        if self._index:
            self._cards[path.name] = index.card(path.name, spec)

    def _write_index(self, planned: Output) -> None:
        """Write the index. Figures that it listed before keep their places, if they still exist."""
        earlier = index.read(files.content_of(planned.path)).items()
        listed = {name: card for name, card in earlier if (self._folder / name).is_file()}
        listed = listed | self._cards if listed.keys() - self._cards.keys() else self._cards
        self._plan.write({planned: index.write(listed.values())})
        alike = {path.name for path in self._folder.glob(f"*.{self._format.name}")}
        if unlisted := sorted(alike - {*listed, index.NAME}):
            left_out = pluralize(len(unlisted), f"{self._format.name} file")
            warn(
                f"{planned.path} leaves out {left_out} in its folder, such as"
                f" {unlisted[0]}; to list a figure, draw it with --index"
            )

    def _path_for(self, source: str, suffix: str = "") -> Path:
        stem = "figure" if source == "-" else Path(source).stem
        return self._folder / f"{stem}{suffix}.{self._format.name}"

    @contextmanager
    def _collecting_failure(self, path: str) -> Iterator[None]:
        try:
            yield
        except FileNotFoundError:
            self.failures.append(InputError(f"{path}: no such file, and it is not a move"))
        except OSError as error:
            self.failures.append(error)
        except InputError as error:
            name = files.display_name(path)
            self.failures.append(
                error if str(error).startswith(name) else InputError(f"{name}: {error}")
            )


def _path_of(given: str | list[str]) -> str:
    """Return an input's path. Typed moves count as standard input, since neither has a name."""
    return given if isinstance(given, str) else "-"
