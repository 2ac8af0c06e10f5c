"""The five tasks of ``generate-analyze``, each from its inputs to what it writes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from .. import limits
from ..build.request import Request
from ..errors import InputError, pluralize
from ..phrases import Phrasebook
from ..records.writing import write_study
from ..study import Study
from ..system import files, output
from ..writers import FORMATS
from . import evaluation, game_files, puzzle_search, reports, reviewing, self_play, statistics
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

    def games(self) -> Iterator[Request]:
        """With no input, the one game is the empty board, or what the options make of it."""
        options = self.options | ({"seed": self.seed} if "random" in self.options else {})
        if self.inputs:
            return game_files.requests(self.inputs, options)
        return game_files.requests(
            [[]], options if "set" in options else {"depth": _USUAL_DEPTH, **options}
        )

    def only_game(self) -> Request:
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
        identities = (files.identity(each) for each in self.inputs if isinstance(each, str))
        if (target := files.identity(path)) and target in identities:
            raise InputError(f"{path} is an input, and this would replace it; choose another name")
        if not self.is_folder:
            output.check_writable(path)

    def write(self, text: str) -> None:
        if self.is_folder:
            raise InputError(
                f"{self.destination} is a folder, and this is one file; give it a name"
            )
        output.write(self.destination, text.encode(errors="replace"))

    def write_studies(self, studies: Sequence[Study], stem: str) -> None:
        if not self.is_folder:
            self.write(game_files.as_one_file(studies))
            return
        digits = len(str(len(studies)))  # So that a shell lists them in order.
        paths = [
            Path(self.destination, f"{stem}-{n + 1:0{digits}}.game") for n in range(len(studies))
        ]
        for path in paths:
            self.check_destination(path)
        Path(self.destination).mkdir(parents=True, exist_ok=True)
        for path, study in zip(paths, studies, strict=True):
            output.write(path, write_study(study).encode())


def moves(task: Task) -> None:
    request = task.only_game()
    task.check_destination()
    game = request.shown.game
    values = evaluation.moves(game, **task.search)
    if task.format == "json":
        task.write(reports.moves_as_json(game.to_move, values))
        return
    words = Phrasebook(request.choices.options.phrases)
    title = words.say("heat-score", player=words.name(game.to_move or "X"))
    task.write_studies([game_files.heat_map(request.study_of_the_line(), values, title)], "moves")


def review(task: Task) -> None:
    """A game file may be replaced by its own review, which keeps all that it holds."""
    requests = list(task.games())
    if task.format == "game" and len(requests) == 1 and not task.is_folder:
        requests[0].check_destination(task.destination, FORMATS["game"])
        output.check_writable(task.destination)
    else:
        task.check_destination()
    search = (task._replace(progress=iter) if requests[1:] else task).search
    studies = [
        reviewing.review(request.study_of_the_line(), **search)
        for request in (task.progress(requests) if requests[1:] else requests)
    ]
    if task.format == "game":
        task.write_studies(studies, "review")
        return
    pairs = zip(requests, studies, strict=True)
    rows = (_row(request)._replace(mistakes=reviewing.mistakes(study)) for request, study in pairs)
    task.write(reports.as_csv(rows, is_reviewed=True))


def puzzles(task: Task, count: int, win_in: int) -> str:
    """Those that are found are written. What comes back says if they are too few."""
    task.check_destination()
    if count > 1 and not task.is_folder:
        raise InputError("puzzles are written to a folder, as in -o puzzles/")
    source = (
        (each.shown.game for each in task.games())
        if task.inputs
        else task.only_game().game.position
    )
    found = puzzle_search.puzzles(source, count, win_in, **task.search)
    if found:
        studies = [game_files.puzzle_study(n, each) for n, each in enumerate(found, start=1)]
        task.write_studies(studies, "puzzle")
    advice = "give more games" if task.inputs else "try another --seed"
    shortfall = (
        f"found {pluralize(len(found), 'puzzle')} of {count:,}; {advice}, or another --win-in"
    )
    return shortfall if len(found) < count else ""


def play(task: Task, games: int) -> None:
    start = task.only_game().shown.game
    task.check_destination()
    if games * 9**start.depth > limits.TOKENS * (1_000 if task.is_folder else 1) and games > 1:
        raise InputError(
            "so many moves may not fit in one file; write to a folder, as in -o games/"
        )
    played = self_play.play(start, games, **task.search)
    task.write_studies(list(map(game_files.finished, played)), "game")


def stats(task: Task, games: int | None) -> None:
    """With ``games``, an input is the position from which they are played."""
    task.check_destination()
    rows: Sequence[GameRow] = ()
    if task.inputs and games is None:
        rows = list(map(_row, task.games()))
        found = statistics.Statistics(Counter(row.tally for row in rows))
    else:
        start = task.only_game().shown.game.position
        usual = _SEARCHED_GAMES if task.effort else _RANDOM_GAMES
        games = games or max(10, usual // 9 ** max(0, start.depth - _USUAL_DEPTH))
        if task.format == "csv":
            if games > _MOST_ROWS:
                raise InputError(
                    f"a spreadsheet has {_MOST_ROWS:,} rows at most; play fewer --games"
                )
            tallies = statistics.new_tallies(start, games, **task.search)
            task.write(reports.as_csv(GameRow(("", ""), each) for each in tallies))
            return
        found = statistics.stats(start, games, **task.search)
    if task.format == "csv":
        task.write(reports.as_csv(rows))
    else:
        task.write(
            (reports.stats_as_json if task.format == "json" else reports.stats_as_text)(found, rows)
        )


def _row(request: Request) -> GameRow:
    game, said = request.shown.game, dict(request.choices.options.say)
    x, o = (said.get(player, "").format() for player in "xo")
    result = game_files.result_of(game, request.study)
    return GameRow((x, o), statistics.tally(game)._replace(result=result))
