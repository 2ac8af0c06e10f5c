"""What a file carries of a selected game: part of its study, and the keys that select it again."""

from ..options import Keeps, Options, Trait, having
from ..options.formats import GAME_FILE
from ..options.moves import Span
from ..options.settings import keys_of
from ..options.table import FIGURE_OPTIONS, default_subject
from ..records.reading import player_names
from ..records.writing import continuation
from ..study import Line, Study
from ..system.files import Input
from .selected_game import SelectedGame
from .steps import follow_line, show_moves, try_moves


def keeps_hidden_moves(game: SelectedGame, keeps: Keeps) -> bool:
    """Return whether a file also gets the moves after the last one shown.

    A game file does if ``moves`` is its own key, so rewriting it loses nothing. The caller's
    ``moves`` cuts the game short.
    """
    return keeps is Keeps.EVERYTHING and not game.choices.is_set_from_outside("moves")


def saved_line(game: SelectedGame, keeps: Keeps) -> Line:
    """Return the selected line as far as a format that ``keeps`` so much of a study carries it."""
    return game.whole if keeps_hidden_moves(game, keeps) else game.shown


def as_game_file(game: SelectedGame) -> Study:
    """Return the study that ``--format game`` writes."""
    line = saved_line(game, Keeps.EVERYTHING)
    return saved_study(game, line, game.options_for(GAME_FILE), Keeps.EVERYTHING)


def saved_study(game: SelectedGame, line: Line, options: Options, keeps: Keeps) -> Study:
    """Return as much of the study as a format ``keeps``, with keys that draw ``line`` from it."""
    is_whole = keeps_hidden_moves(game, keeps)
    # A review speaks of later moves too, so those moves are carried with it.
    last = game.selection.end if is_whole or line.review else game.last_shown
    last_own = game.selection.last_own.back_to(last.number)
    if keeps is Keeps.LINE and (branch := game.whole.branch):
        # An image has no side lines, so it carries the one that it shows as a what-if.
        last_own = last_own.back_to(branch - 1)
    what_if = last.path[last_own.number :]

    study = game.study.excerpt(
        None if is_whole else last_own,
        side_lines=keeps is not Keeps.LINE,
        comments=keeps >= Keeps.TAGS,
    )
    moves = options.moves
    if is_whole and what_if and last_own.children:  # The key has to say where the what-if starts.
        moves = game.choices.in_the_file().options.moves
    said_by_tags = {each.value for each in player_names(study.tags, "")}
    options = options.replace(
        line=options.line if is_whole else last_own.line_name,
        then=continuation(what_if),
        moves=None if moves == Span(1, last.number) else moves,
        view=None if options.view == default_subject(line.game, options) else options.view,
        say=tuple(each for each in options.say if str(each) not in said_by_tags),
    )
    study.settings = keys_of(options, (*having(Trait.KEPT), *FIGURE_OPTIONS))
    return study


def inputs_of(
    game: SelectedGame, keeps: Keeps, *, with_other_games: bool = False
) -> tuple[Input, ...]:
    """Return the file that the game was read from, if any, with what saving over it would lose.

    ``with_other_games`` says that all the file's other games are saved along with this one.
    """
    if not game.source:
        return ()
    other_games = "" if with_other_games else game.source.loss
    return (game.source._replace(loss=_loss(game, keeps) or other_games),)


def _loss(game: SelectedGame, keeps: Keeps) -> str:
    last_own = game.selection.last_own.back_to(game.last_shown.number)
    if last_own.children and not keeps_hidden_moves(game, keeps):
        return f"its moves after move {last_own.number}"
    if _drops_the_files_what_if(game, keeps):
        return "the moves of its then: key"
    if keeps is Keeps.TAGS and game.whole.branch:  # JSON's moves are the line shown.
        return "its main line"
    return ""


def _drops_the_files_what_if(game: SelectedGame, keeps: Keeps) -> bool:
    """Return whether moves of the file's ``then`` go unsaved. An empty ``--then`` asks for that."""
    in_file = game.choices.in_the_file()
    if not (in_file.options.then.strip() and game.choices.options.then):
        return False
    if game.choices.is_set_from_outside("line"):
        return True
    before = show_moves(follow_line(game.study, in_file), in_file)
    tried = try_moves(before, game.choices.left_to_the_file(["then"]))
    written = [node.move for node in tried.end.path]
    return list(saved_line(game, keeps).game.moves[: len(written)]) != written
