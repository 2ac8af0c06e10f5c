"""Moving a what-if into its study's tree, where its moves can have side lines, and out again."""

from ..options.moves import Span
from ..records.writing import continuation
from ..study import Node, Study
from .saving import as_game_file
from .selected_game import SelectedGame
from .steps import usual_moves


def with_what_if_in_the_tree(game: SelectedGame) -> Study:
    """Return the game's file with its what-if as a line, and keys that draw the same moves."""
    study = as_game_file(game)
    if "then" not in study.settings:
        return study
    is_cut_short = game.choices.is_set_from_outside("moves")
    last = game.last_shown if is_cut_short else game.selection.end
    node = study.drawn_end.back_to(game.selection.last_own.number)
    for tried in last.path[node.number :]:
        node = _followed_by(node, tried)
    moves = game.selection.moves or Span(1, node.number)
    study.set_key("then")
    study.set_key("line", node.line_name)
    study.set_key("moves", None if moves == usual_moves(node.end, is_named=True) else moves)
    return study


def move_out_of_the_tree(last_own: Node) -> None:
    """Turn the line that follows ``last_own`` into the ``then`` key of its study."""
    last_own.study.set_key("then", continuation(list(last_own.onward())[1:]))
    last_own.children = []


def _followed_by(parent: Node, tried: Node) -> Node:
    """Return the child of ``parent`` that has the ``tried`` move and its note, adding it if new."""
    known = next((child for child in parent.children if child.move == tried.move), None)
    node = known or parent.add(tried.move or ())
    if node.annotation != tried.annotation:
        node.annotation = node.annotation.joined(tried.annotation)
    return node
