"""What a file carries of a selected game: part of its study, and the keys that select it again."""

from ..options import Choices, Keeps, Layer, Options, Trait, having
from ..options.formats import GAME_FILE
from ..options.moves import Span
from ..options.settings import keys_of
from ..options.table import FIGURE_OPTIONS, default_subject
from ..records.embedded import SHEET_HEADING
from ..records.reading import keys_and_tags_of, player_names
from ..records.writing import continuation, key_line, write_study
from ..study import Line, Study
from ..study.mistakes import Mistake
from ..system.files import Input
from .selected_game import SelectedGame
from .spec import FigureSpec, Spec
from .steps import follow_line, select, show_moves, try_moves, usual_moves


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
    return saved_study(game, game.options_for(GAME_FILE), Keeps.EVERYTHING)


def saved_study(
    game: SelectedGame, options: Options, keeps: Keeps, *, with_later_moves: bool = False
) -> Study:
    """Return as much of the study as a format ``keeps``, with keys that draw the same figure.

    ``with_later_moves`` is for a figure that speaks of moves after the last that it shows.
    """
    is_whole = keeps_hidden_moves(game, keeps)
    last = game.selection.end if is_whole or with_later_moves else game.last_shown
    last_own = game.selection.last_own.back_to(last.number)
    if keeps is Keeps.LINE and (branch := game.whole.branch):
        # An image has no side lines, so it carries the one that it shows as a what-if.
        last_own = last_own.back_to(branch - 1)
    what_if = last.path[last_own.number :]

    study = game.study.excerpt(
        None if is_whole else last_own,
        only=set(last_own.path) if keeps is Keeps.LINE else None,
        comments=keeps >= Keeps.TAGS,
    )
    moves = options.moves
    if is_whole and what_if and last_own.children:  # The key has to say where the what-if starts.
        moves = game.choices.in_the_file().options.moves
    line = options.line if is_whole else last_own.line_name
    is_named = bool(line and not line.is_fork)
    if keeps is Keeps.EVERYTHING or not is_named:  # An SVG always says where a side line starts.
        moves = None if moves == usual_moves(last, is_named=is_named) else moves
    usual_view = default_subject(saved_line(game, keeps).game, options)
    said_by_tags = {each.value for each in player_names(study.tags, "")}
    options = options.replace(
        line=line,
        then=continuation(what_if),
        moves=moves,
        view=None if options.view == usual_view else options.view,
        say=tuple(each for each in options.say if str(each) not in said_by_tags),
    )
    study.settings = keys_of(options, (*having(Trait.KEPT), *FIGURE_OPTIONS))
    return study


def add_lines_of(mistake: Mistake, saved: Study) -> None:
    """Add the bare moves of a ``mistake``'s lines to a ``saved`` line that ends with it.

    The figure's reason is worked out from those, so it needs them to be drawn again.
    """
    last = saved.root.end
    assert last.parent
    for node, line in ((last, mistake.played[1:]), (last.parent, mistake.better)):
        for each in line:
            node = node.add(each.move or ())
    if "moves" not in saved.settings:
        saved.set_key("moves", Span(1, last.number))


def inputs_of(
    game: SelectedGame, saved: Study, *, with_other_games: bool = False
) -> tuple[Input, ...]:
    """Return the file that the game was read from, if any, with what ``saved`` lacks of it.

    ``with_other_games`` says that all the file's other games are saved along with this one.
    """
    if not game.source:
        return ()
    other_games = "" if with_other_games else game.source.loss
    loss = _first_loss(game.as_read, saved) or _lost_what_if(game, saved) or other_games
    return (game.source._replace(loss=loss),)


def _first_loss(old: Study, new: Study) -> str:
    """Name the first move or note of ``old`` that ``new`` lacks, or return ``""``."""
    pending = [(old.root, new.root)]
    while pending:
        node, kept = pending.pop()
        if kept.annotation != node.annotation:
            return f"a note on move {node.number}"
        counterparts = [*kept.children]
        for child in node.children:
            found = next((each for each in counterparts if each.move == child.move), None)
            if found is None and child is node.children[0]:
                return f"its moves after move {node.number}"
            if found is None:
                return f"its side line {child.line_name}"
            counterparts.remove(found)
            pending.append((child, found))
    return ""


def _lost_what_if(game: SelectedGame, saved: Study) -> str:
    """Name the file's ``then`` if ``saved`` lacks its moves. An empty ``--then`` asks for that."""
    in_file = game.choices.in_the_file()
    if not (in_file.options.then.strip() and game.choices.options.then):
        return ""
    before = show_moves(follow_line(game.study, in_file), in_file)
    tried = try_moves(before, game.choices.left_to_the_file(["then"])).end.path
    keys = Choices({Layer.FILE: keys_and_tags_of(saved)})
    kept = [node.move for node in select(saved, keys).end.path]
    is_kept = kept[: len(tried)] == [node.move for node in tried]
    return "" if is_kept else "the moves of its then: key"


def embedded_files(spec: Spec) -> list[str]:
    """Return the game files that a figure's SVG carries, so that it can be drawn again.

    A figure or a fork has one. Any other sheet has one with its own keys, and one for each panel.
    """
    if isinstance(spec, FigureSpec):
        return [write_study(spec.saved)]
    if spec.fork:
        return [write_study(spec.fork.game.saved)]
    keys = keys_of(spec.options, having(Trait.OF_SHEET))
    lines = [SHEET_HEADING, *(key_line(key, each) for key in keys for each in keys[key])]
    return ["\n".join(lines) + "\n", *(write_study(panel.saved) for panel in spec.panels)]
