"""The five tasks of ``generate-analyze``, each from its inputs to what it writes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from .. import limits
from ..errors import InputError, pluralize, warn
from ..phrases import Phrasebook
from ..records.writing import write_study
from ..rules import Game
from ..study import Study
from ..study.line_names import drawn_end
from ..system import files, output
from ..writers import FORMATS
from . import evaluation, game_files, puzzle_search, reports, reviewing, self_play, statistics
from .folders import Series
from .game_files import InputGame
from .reports import GameRow
from .threads import Progress

_USUAL_DEPTH = 2
_RANDOM_GAMES, _SEARCHED_GAMES = 10_000, 100  # at depth 2; each level takes a ninth as many
_MOST_ROWS = 1_000_000


class Task(NamedTuple):
    inputs: Sequence[str | list[str]]
    """Each is a path, or a list of typed moves."""
    options: dict[str, Any]
    """The game options."""
    destination: str
    is_folder: bool
    format: str
    effort: int | None
    seed: int
    progress: Progress

    @property
    def search(self) -> dict[str, Any]:
        return {"effort": self.effort, "seed": self.seed, "progress": self.progress}

    def games(self) -> Iterator[InputGame]:
        """With no input, the one game is the empty board, or what the options make of it."""
        options = self.options | ({"seed": self.seed} if "random" in self.options else {})
        if self.inputs:
            return game_files.read(self.inputs, options)
        return game_files.read(
            [[]], options if "set" in options else {"depth": _USUAL_DEPTH, **options}
        )

    def only_game(self) -> InputGame:
        games = self.games()
        first = next(games)
        if next(games, None):
            raise InputError(
                "this needs one position, and there are several games; pick one with --game N"
            )
        return first

    def check_destination(self, path: str | Path | None = None) -> None:
        """What is sure to fail does so before the search."""
        path = self.destination if path is None else path
        read = (0 if each == "-" else each for each in self.inputs if isinstance(each, str))
        if (target := files.identity(path)) and target in map(files.identity, read):
            raise InputError(f"{path} is an input, and this would replace it; choose another name")
        if not self.is_folder:
            output.check_writable(path)

    def write(self, text: str) -> None:
        if self.is_folder:
            raise InputError(
                f"{self.destination} is a folder, and this is one file; give it a name"
            )
        output.write(self.destination, text.encode(errors="replace"))

    def destinations_of(self, games: Sequence[InputGame]) -> list[str]:
        """The one file, or in a folder a file for each game, which is named after its input."""
        if not self.is_folder:
            return [self.destination]
        paths = [str(Path(self.destination, each.file_name)) for each in games]
        [(name, count)] = Counter(path.casefold() for path in paths).most_common(1)
        if count > 1:
            raise InputError(f"two games would both be written to {name}; rename one")
        return paths

    def write_studies(self, studies: Sequence[Study], paths: Sequence[str]) -> None:
        if not self.is_folder:
            self.write(game_files.as_one_file(studies))
            return
        Path(self.destination).mkdir(parents=True, exist_ok=True)
        for path, study in zip(paths, studies, strict=True):
            output.write(path, write_study(study).encode())

    def check_series(self, stem: str) -> None:
        self.check_destination()
        if self.is_folder:
            for path in Series(Path(self.destination), stem).earlier_files():
                self.check_destination(path)

    def write_series(self, studies: Sequence[Study], stem: str) -> None:
        if self.is_folder:
            Series(Path(self.destination), stem).replace(list(map(write_study, studies)))
        else:
            self.write(game_files.as_one_file(studies))


def moves(task: Task) -> None:
    given = task.only_game()
    [path] = task.destinations_of([given])
    task.check_destination(path)
    request, game = given.request, given.request.shown.game
    values = evaluation.moves(game, **task.search)
    if task.format == "json":
        task.write(reports.moves_as_json(game.to_move, values))
        return
    words = Phrasebook(request.choices.options.phrases)
    title = words.say("heat-score", player=words.name(game.to_move or "X"))
    task.write_studies([game_files.heat_map(request.study_of_the_line(), values, title)], [path])


def review(task: Task) -> None:
    games = list(task.games())
    _check_what_is_reviewed(task, games[0].request.whole.game)
    paths = task.destinations_of(games)
    for path, game in zip(paths, games, strict=False):
        if task.format == "game" and len(paths) == len(games) and _is_the_file_of(game, path):
            _check_review_in_place(game, path)
        else:
            task.check_destination(path)
    search = (task._replace(progress=iter) if games[1:] else task).search
    studies = [
        reviewing.review(game.request.study_of_the_line(), **search)
        for game in (task.progress(games) if games[1:] else games)
    ]
    if task.format == "game":
        task.write_studies(studies, paths)
        return
    rows = [
        _row(game, drawn_end(study).game())._replace(mistakes=reviewing.mistakes(study))
        for game, study in zip(games, studies, strict=True)
    ]
    task.write(reports.as_csv(rows, names_files=len(task.inputs) > 1, is_reviewed=True))


def _check_what_is_reviewed(task: Task, game: Game) -> None:
    if not (task.inputs or game.move_count or game.is_set_up):
        raise InputError("there is no game to review; give moves, a file, or - for standard input")
    is_typed = any(isinstance(each, list) for each in task.inputs)
    if is_typed and "depth" not in task.options and game.move_count == 1 < game.depth:
        warn(f"this is one move at depth {game.depth}; for a game of several moves, give -d")


def _is_the_file_of(game: InputGame, path: str) -> bool:
    origin = game.request.origin
    return origin is not None and origin.identity == files.identity(path)


def _check_review_in_place(game: InputGame, path: str) -> None:
    """A game file may be replaced by its own review, which keeps all that it holds."""
    game.request.check_destination(path, FORMATS["game"])
    output.check_writable(path)
    is_picked = any(map(game.request.choices.set_by_caller, ("line", "then")))
    if is_picked and game.request.whole.branch:
        warn(f"{path} will draw this side line; to draw the game again, delete its line: key")


def puzzles(task: Task, count: int, win_in: int) -> str:
    """Those that are found are written. What comes back says if they are too few."""
    task.check_series("puzzle")
    if count > 1 and not task.is_folder:
        raise InputError("puzzles are written to a folder, as in -o puzzles/")
    source = (
        (each.as_played for each in task.games())
        if task.inputs
        else task.only_game().request.game.position
    )
    found = puzzle_search.puzzles(source, count, win_in, **task.search)
    if found:
        studies = [game_files.puzzle_study(n, each) for n, each in enumerate(found, start=1)]
        task.write_series(studies, "puzzle")
    advice = "give more games" if task.inputs else "try another --seed, a lower --effort"
    shortfall = (
        f"found {pluralize(len(found), 'puzzle')} of {count:,}; {advice}, or another --win-in"
    )
    return shortfall if len(found) < count else ""


def play(task: Task, games: int) -> None:
    start = task.only_game().request.shown.game
    task.check_series("game")
    if games * 9**start.depth > limits.TOKENS * (1_000 if task.is_folder else 1) and games > 1:
        raise InputError(
            "so many moves may not fit in one file; write to a folder, as in -o games/"
        )
    played = self_play.play(start, games, **task.search)
    task.write_series(list(map(game_files.finished, played)), "game")


def stats(task: Task, games: int | None) -> None:
    """With ``games``, an input is the position from which they are played."""
    task.check_destination()
    rows: Sequence[GameRow] = ()
    if task.inputs and games is None:
        rows = [_row(each, each.as_played) for each in task.games()]
        found = statistics.Statistics(Counter(row.tally for row in rows))
    else:
        start = task.only_game().request.shown.game.position
        usual = _SEARCHED_GAMES if task.effort else _RANDOM_GAMES
        games = games or max(10, usual // 9 ** max(0, start.depth - _USUAL_DEPTH))
        if task.format == "csv":
            if games > _MOST_ROWS:
                raise InputError(
                    f"a spreadsheet has {_MOST_ROWS:,} rows at most; play fewer --games"
                )
            tallies = statistics.new_tallies(start, games, **task.search)
            numbered = enumerate(tallies, start=1)
            task.write(reports.as_csv(GameRow(n, ("", ""), each) for n, each in numbered))
            return
        found = statistics.stats(start, games, **task.search)
    if task.format == "csv":
        task.write(reports.as_csv(rows, names_files=len(task.inputs) > 1))
    elif task.format == "json":
        task.write(reports.stats_as_json(found, rows))
    else:
        heading = "Games" if rows else f"New games, {'searched' if task.effort else 'random'}"
        task.write(reports.stats_as_text(found, rows, heading))


def _row(given: InputGame, game: Game) -> GameRow:
    said = dict(given.request.choices.options.say)
    x, o = (said.get(player, "").format() for player in "xo")
    result = game_files.result_of(game, given.request.study)
    return GameRow(given.number, (x, o), statistics.tally(game)._replace(result=result), given.path)
