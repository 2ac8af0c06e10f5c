"""The five tasks of ``generate-analyze``, each from its inputs to what it writes."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import TypedDict

from .. import limits
from ..errors import InputError, pluralize, warn
from ..options import Layer
from ..rules import Game
from ..selection import SelectedGame
from ..selection.what_ifs import move_out_of_the_tree, with_what_if_in_the_tree
from ..study import Study
from ..system.progress import Progress
from . import evaluation, puzzle_search, reports, reviewing, self_play, statistics, studies
from .destination import Destination
from .inputs import USUAL_DEPTH, InputGame, Inputs
from .reports import GameRow

_RANDOM_GAMES, _SEARCHED_GAMES = 10_000, 100  # at depth 2; each level takes a ninth as many
_FEWEST_GAMES = 10
_MOST_ROWS = 1_000_000
_MOST_FILES_OF_MOVES = 1_000  # A folder may get so many times the moves that one file can hold.


class SearchOptions(TypedDict):
    """The keywords that every function of `generate.analysis` takes."""

    effort: int | None
    seed: int
    progress: Progress


class TooFewPuzzles(Exception):
    """Fewer puzzles were found than were asked for. Those that were found have been written."""


def moves(inputs: Inputs, destination: Destination, search: SearchOptions) -> None:
    """Write the value of every legal move, as heat on the position or as JSON."""
    given = inputs.only_game()
    outputs = destination.plan_games([given], may_replace_inputs=False)
    game = given.selected.shown.game
    values = evaluation.moves(game, **search)
    if destination.format == "json":
        notation = given.selected.choices.options.notation
        destination.write_text(outputs[0], reports.moves_as_json(game.to_move, values, notation))
    else:
        destination.write_games(outputs, [studies.heat_map(given.selected, values)])


def review(inputs: Inputs, destination: Destination, search: SearchOptions) -> None:
    """Write each game with its review, or a row of CSV about each."""
    games = list(inputs.games())
    _check_what_is_reviewed(inputs, games[0].selected.whole.game)
    outputs = destination.plan_games(games, may_replace_inputs=True)
    is_picked = any(map(inputs.choices.is_set, ("line", "then")))
    leaves_the_game = is_picked and any(game.selected.whole.branch for game in games)
    for planned in outputs:
        if planned.replaced_input and leaves_the_game:
            advice = "to draw the game again, delete its line: key"
            warn(f"{planned.path} will draw this side line; {advice}")

    # One progress bar counts the games, or else the positions of the only game.
    each_game = search["progress"](games) if games[1:] else games
    search = {**search, "progress": iter} if games[1:] else search
    reviews = [
        reviewing.review(with_what_if_in_the_tree(game.selected), **search) for game in each_game
    ]
    if destination.format == "csv":
        rows = [
            _row(game, study.drawn_end.game())._replace(mistakes=reviewing.mistakes(study))
            for game, study in zip(games, reviews, strict=True)
        ]
        text = reports.as_csv(rows, names_files=len(inputs.paths) > 1, is_reviewed=True)
        destination.write_text(outputs[0], text)
        return
    for game, study in zip(games, reviews, strict=True):
        _keep_the_game_as_played(game.selected, study)
    destination.write_games(outputs, reviews)


def _check_what_is_reviewed(inputs: Inputs, game: Game) -> None:
    """Refuse to review nothing, and warn of typed moves that were read as one deep move."""
    if inputs.is_empty and not (game.move_count or game.is_set_up):
        raise InputError("there is no game to review; give moves, a file, or - for standard input")
    is_typed = not (inputs.is_empty or inputs.paths)
    if is_typed and not inputs.choices.is_set("depth") and game.move_count == 1 < game.depth:
        warn(f"this is one move at depth {game.depth}; for a game of several moves, give -d")


def _keep_the_game_as_played(game: SelectedGame, reviewed: Study) -> None:
    """Put a file's own what-if back in its ``then`` key, if it follows the last move of its line.

    There it replaces no move, so it cannot be a side line, and would become part of the game.
    """
    selection = game.selection
    is_the_files = selection.has_what_if and game.choices.layer_of("then") is Layer.FILE
    last_own = reviewed.drawn_end.back_to(selection.last_own.number)
    if is_the_files and last_own.children and not selection.last_own.children:
        move_out_of_the_tree(last_own)
    elif reviewed.root.end.number > game.study.root.end.number:
        reviewed.forget_result()


def puzzles(
    inputs: Inputs, destination: Destination, search: SearchOptions, count: int, win_in: range
) -> None:
    """Write the puzzles found, and raise `TooFewPuzzles` if there are fewer than ``count``."""
    destination.plan_series("puzzle")
    if count > 1 and not destination.is_folder:
        raise InputError("puzzles are written to a folder, as in -o puzzles/")
    source = (
        inputs.only_game().selected.shown.game.position
        if inputs.is_empty
        else (each.as_played for each in inputs.games())
    )
    found = puzzle_search.puzzles(source, count, win_in, **search)
    if found:
        destination.write_series("puzzle", [studies.puzzle_study(each) for each in found])
    if len(found) < count:
        advice = "try another --seed, a lower --effort" if inputs.is_empty else "give more games"
        raise TooFewPuzzles(
            f"found {pluralize(len(found), 'puzzle')} of {count:,}; {advice}, or another --win-in"
        )


def play(inputs: Inputs, destination: Destination, search: SearchOptions, games: int) -> None:
    """Write so many ``games``, which the search plays on from the input's last move shown."""
    start = inputs.only_game().selected.shown.game
    destination.plan_series("game")
    room = limits.TOKENS * (_MOST_FILES_OF_MOVES if destination.is_folder else 1)
    if games > 1 and games * 9**start.depth > room:
        raise InputError(
            "so many moves may not fit in one file; write to a folder, as in -o games/"
        )
    has_rounds = games > 1 and not destination.is_folder
    played = enumerate(self_play.play(start, games, **search), start=1)
    finished = [studies.finished_study(game, n if has_rounds else None) for n, game in played]
    destination.write_series("game", finished)


def stats(
    inputs: Inputs, destination: Destination, search: SearchOptions, games: int | None
) -> None:
    """Write statistics of the inputs' games, or of so many new ``games`` from their position."""
    planned = destination.plan_one_file()
    if games is None and not inputs.is_empty:
        text = _stats_of_given_games(inputs, destination.format)
    else:
        text = _stats_of_new_games(inputs, destination.format, search, games)
    destination.write_text(planned, text)


def _stats_of_given_games(inputs: Inputs, format: str) -> str:
    rows = [_row(each, each.as_played) for each in inputs.games()]
    if format == "csv":
        return reports.as_csv(rows, names_files=len(inputs.paths) > 1)
    found = statistics.Statistics(Counter(row.tally for row in rows))
    return _summary(found, rows, format, "Games")


def _stats_of_new_games(
    inputs: Inputs, format: str, search: SearchOptions, games: int | None
) -> str:
    start = inputs.only_game().selected.shown.game.position
    usual = _SEARCHED_GAMES if search["effort"] else _RANDOM_GAMES
    games = games or max(_FEWEST_GAMES, usual // 9 ** max(0, start.depth - USUAL_DEPTH))
    if format != "csv":
        heading = f"New games, {'searched' if search['effort'] else 'random'}"
        return _summary(statistics.stats(start, games, **search), (), format, heading)
    if games > _MOST_ROWS:
        raise InputError(f"a spreadsheet has {_MOST_ROWS:,} rows at most; play fewer --games")
    tallies = enumerate(statistics.new_tallies(start, games, **search), start=1)
    return reports.as_csv(GameRow(number, ("", ""), tally) for number, tally in tallies)


def _summary(
    found: statistics.Statistics, rows: Sequence[GameRow], format: str, heading: str
) -> str:
    """Return statistics as JSON or as a table, with the score of each player named in ``rows``."""
    if format == "json":
        return reports.stats_as_json(found, rows)
    return reports.stats_as_text(found, rows, heading)


def _row(given: InputGame, game: Game) -> GameRow:
    """Return the row about ``game``, which is some line of the ``given`` one."""
    said, study = dict(given.selected.choices.options.say), given.selected.study
    # An accent may be one character or two, depending on the keyboard that typed the name.
    x, o = (unicodedata.normalize("NFC", said.get(player, "").format()) for player in "xo")
    is_main_line = list(game.moves) == [node.move for node in study.main_line()]
    tally = statistics.tally(study if is_main_line and not game.result else game)
    return GameRow(given.number, (x, o), tally, given.path)
