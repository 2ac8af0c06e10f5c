"""One figure that has been asked for: deciding what it is, in each format."""

from collections.abc import Generator
from contextlib import closing

from .. import limits
from ..errors import pluralize, warn
from ..formats import Format
from ..options import Keeps, Options, Subject, Trait, having
from ..options.formats import reject_unsupported
from ..options.moves import MoveList, Span, last_numbered, names_moves_by, picked_moves
from ..rules import Game
from ..rules.solver import POSITIONS_A_REPORT, SearchTooLong, Solution, search
from ..study import Line, Node
from ..study.mistakes import mistake_at, totals
from ..system.files import Input
from ..system.progress import Progress
from .lessons import SHOWING_MOVES, first_move
from .saving import add_lines_of, inputs_of, saved_line, saved_study
from .selected_game import SelectedGame
from .spec import FigureSpec, Kind, Puzzle, Review, Valued


class FigureRequest:
    """A selected game to draw. Any puzzle is solved at once, so that its errors are raised."""

    def __init__(self, selected: SelectedGame, progress: Progress = iter) -> None:
        self.selected = selected
        name = selected.choices.options.line
        if name and not name.is_fork and selected.whole.branch and not selected.shown.branch:
            warn(f"the moves shown stop before side line {name} starts, so it is not drawn")
        self._lesson_start = _lesson_start(selected)
        self._solution = _solution(selected, progress)
        self._is_answered = bool(selected.choices.options.solve)
        self._specs: dict[tuple[str, bool], FigureSpec] = {}

    @property
    def game(self) -> Game:
        """A copy of the game up to the last move shown, followed by any answer."""
        answer = self._solution.moves if self._solution and self._is_answered else ()
        return self.selected.shown.game.continued(answer)

    def spec(self, format: Format, *, as_panel: bool = False) -> FigureSpec:
        """Return what ``format`` is to show, as a whole figure or as a panel of a sheet."""
        if (format.name, as_panel) not in self._specs:
            spec = self._decide(format, as_panel=as_panel)
            # The saved keys keep the word "mistakes". What is drawn needs its falls by number.
            if spec.options.moves == self.selected.selection.moves:
                spec = spec.with_options(moves=self.selected.picks)
            self._specs[format.name, as_panel] = spec
        return self._specs[format.name, as_panel]

    def check_format(self, format: Format) -> None:
        """Raise an error for an option that was requested, but that ``format`` cannot show."""
        choices = self.selected.choices
        reject_unsupported(choices, format.name, format.capabilities)
        if choices.is_requested("opponent") and self.selected.shown.game.result:
            raise choices.error("opponent", "the game is over; go back with --moves N")

    def inputs(self, format: Format, *, as_panel: bool = False) -> tuple[Input, ...]:
        """Return the file that was read, with what writing ``format`` over it would lose."""
        found = inputs_of(self.selected, self.spec(format, as_panel=as_panel).saved)
        if format.name == "json" and self.selected.whole.branch:  # Its moves are the line shown.
            return tuple(each._replace(loss="its main line") for each in found)
        return found

    def _decide(self, format: Format, *, as_panel: bool) -> FigureSpec:
        selected, capabilities = self.selected, format.capabilities
        keeps = Keeps.LINE if as_panel else capabilities.keeps
        line, options = saved_line(selected, keeps), selected.options_for(capabilities)
        if as_panel:
            options = options.without(*having(Trait.NOT_IN_PANEL)).replace(animate=False)
        if self._lesson_start and options.lesson and keeps is not Keeps.EVERYTHING:
            return _lesson(selected, self._lesson_start, options)
        if self._solution:  # A puzzle has no values or reasons, which would give it away.
            saved, puzzle = saved_study(selected, options, keeps), Puzzle(line, self._solution)
            if not self._is_answered:
                return FigureSpec(Kind.PUZZLE, line, options, saved, puzzle=puzzle)
            moves = Line(Game.from_position(line.game.position).continued(self._solution.moves))
            answer = FigureSpec(Kind.ANSWER, moves, options.without("moves"), saved, puzzle=puzzle)
            return answer.as_a_quiz() if capabilities.is_playable else answer
        if not (
            capabilities.is_drawn and (options.graph or names_moves_by(options.moves, "mistakes"))
        ):
            plain = FigureSpec(Kind.PLAIN, line, options, saved_study(selected, options, keeps))
            is_a_picture = capabilities.is_drawn and keeps is Keeps.LINE and not as_panel
            return _with_its_reason(selected, plain) if is_a_picture else plain
        # A panel is saved without side lines, so it could not explain a mistake when drawn again.
        review, numbers = _review(selected, options, explains=not (as_panel or options.quiz))
        lists_them = options.steps and (
            names_moves_by(options.moves, "mistakes") or names_moves_by(options.moves, "notes")
        )
        has_a_story = review.falls or any(each.better for each in review.mistakes.values())
        kind = Kind.REPORT if options.replays_moves and lists_them and has_a_story else Kind.PLAIN
        if kind is Kind.REPORT or any(each.reason for each in review.mistakes.values()):
            keeps = max(keeps, Keeps.SIDE_LINES)
        saved = saved_study(selected, options, keeps, with_later_moves=True)
        values = _values(selected) if options.graph else ()
        if review.shown_of:
            line = selected.line_to(selected.selection.end.back_to(numbers[-1]))
            options = options.replace(moves=MoveList(tuple(Span(n, n) for n in numbers)))
        return FigureSpec(kind, line, options, saved, values, review)


def _lesson_start(selected: SelectedGame) -> Node | None:
    """Return the position in which the reader takes over, if the figure is a lesson."""
    if not selected.choices.options.lesson:
        return None
    first = first_move(selected.choices, selected.selection, selected.shown)
    return selected.last_shown.back_to(first - 1)


def _lesson(selected: SelectedGame, start: Node, options: Options) -> FigureSpec:
    """Return a still of a lesson's ``start``. Its file has the side lines, which judge a try."""
    saved = saved_study(selected, options, Keeps.SIDE_LINES)
    still = options.without("moves", *SHOWING_MOVES).replace(animate=False, view=Subject.REPLAY)
    line = Line(start.game(), start.notes_so_far())
    return FigureSpec(Kind.LESSON, line, still, saved, lesson=selected.shown)


def _with_its_reason(selected: SelectedGame, spec: FigureSpec) -> FigureSpec:
    """Return the figure with its last move's reason, if it picks a reviewed mistake by number."""
    last, options = selected.last_shown, spec.options
    is_picked = last_numbered(options.moves) == last.number and not spec.line.branch
    mistake = mistake_at(last) if is_picked and not (options.quiz or options.steps) else None
    if not (mistake and mistake.is_from_a_review and mistake.reason):
        return spec
    add_lines_of(mistake, spec.saved)
    return spec._replace(review=Review({last.number: mistake}, totals(last.path), last.turn))


def _review(
    selected: SelectedGame, options: Options, *, explains: bool
) -> tuple[Review, list[int]]:
    """Return what a figure says of the game, and the numbers of the moves that it has room for.

    Only a figure that ``explains`` them gets the mistakes and falls at those moves.
    """
    end, story = selected.selection.end, selected.story
    path, numbers = end.path, picked_moves(selected.picks, selected.shown.game, options.focus)
    review = Review({}, totals(path), end.turn, turning_point=story.turning_point)
    if options.moves == MoveList(("mistakes",)):
        worst = list(dict.fromkeys(each.last for each in story.worst_first()))
        room = 1 if not options.replays_moves else limits.PANELS if options.steps else len(worst)
        numbers, shown_of = sorted(worst[:room]), (room, len(worst)) if worst[room:] else None
        review = review._replace(worst=worst[0], shown_of=shown_of)
    shown = (numbers if options.replays_moves else numbers[-1:]) if explains else []
    found = {number: mistake_at(path[number - 1]) for number in shown if number}
    mistakes = {number: each for number, each in found.items() if each}
    falls = [each for each in story.falls if each.last in found]
    return review._replace(mistakes=mistakes, falls=falls), numbers


def _values(selected: SelectedGame) -> list[Valued]:
    """Return each position of the whole line that has a value, for a graph to draw."""
    valued = [
        Valued(node.number, value, node.turn, node.annotation.glyph)
        for node in (selected.study.root, *selected.selection.end.path)
        if (value := node.value) is not None
    ]
    if not valued:
        raise selected.choices.error(
            "graph",
            "this game has no values to draw; generate-analyze review adds them,"
            " or write {[eval 0.6]} after a move",
        )
    return valued


def _solution(selected: SelectedGame, progress: Progress) -> Solution | None:
    """Return the quickest win from the last position shown, if ``solve`` or ``puzzle`` needs it."""
    choices = selected.choices
    most, stated = choices.options.solve, choices.options.puzzle
    solution = _forced_win(selected, "solve", most, progress) if most else None
    if stated and (solution is None or solution.length > stated):
        solution = _forced_win(selected, "puzzle", stated, progress)
    if solution and solution.length < stated:
        quicker = f"the win takes only {pluralize(solution.length, 'move')}, so that is the task"
        warn(str(choices.error("puzzle", quicker)))
    return solution


def _forced_win(selected: SelectedGame, option: str, most: int, progress: Progress) -> Solution:
    """Search for a win in ``most`` moves, and if there is none, blame that on ``option``."""
    choices, game = selected.choices, selected.shown.game
    if game.result:
        raise choices.error(option, "the game is over; go back to the puzzle with --moves N")

    def reports() -> Generator[object, None, None]:
        # Nothing is shown until the first report, so a short search has no progress bar.
        yield from progress(range(limits.SEARCHED_POSITIONS // POSITIONS_A_REPORT))

    try:
        with closing(reports()) as bar:
            solution = search(game.position, most, lambda: next(bar, None))
    except SearchTooLong as error:
        raise SearchTooLong(str(choices.error(option, error))) from None
    if solution is None:
        when = f" after move {game.move_count}" if selected.selection.moves else ""
        problem = f"{game.to_move} has no forced win in {pluralize(most, 'move')}{when}"
        is_the_files = option == "puzzle" and not choices.is_requested(option)
        advice = "; to draw the position anyway, add --puzzle 0" if is_the_files else ""
        raise choices.error(option, problem + advice)
    return solution
