"""A game and the choices made about drawing it: what the API and the command both work from."""

from collections import Counter
from collections.abc import Generator
from contextlib import closing
from typing import NamedTuple, Self

from .. import limits
from ..errors import InputError, pluralize
from ..options import Choices, Options, Subject, Trait, having
from ..options.moves import picked_moves
from ..options.places import check_depth
from ..options.table import default_subject
from ..rules import Game, format_address, play_randomly
from ..rules.solver import POSITIONS_A_REPORT, SearchTooLong, Solution, search
from ..system import output
from ..system.files import Pathname
from ..system.output import Origin
from ..writers import Format, Job, Progress


class Request(NamedTuple):
    whole_game: Game
    shown_game: Game
    """The game up to the last of its own moves that is shown."""
    solution: Solution | None
    """What follows that, if a puzzle was to be solved."""
    choices: Choices
    origin: Origin | None = None
    """The file that it was read from."""

    @classmethod
    def of(
        cls, game: Game, choices: Choices, origin: Origin | None = None, progress: Progress = iter
    ) -> Self:
        """Check the options against ``game``, and add to it the moves that they ask for."""
        choices = choices.with_addresses_read(game.depth)
        _check_addresses(choices, game.depth)
        _add_random_moves(game, choices)
        options, shown = choices.options, game
        if options.moves:
            try:
                shown = game.after(max(picked_moves(options.moves, game, options.focus), default=0))
            except InputError as error:
                raise choices.error("moves", str(error)) from None
        solution = _solve(shown, choices, progress) if options.solve else None
        return cls(game, shown, solution, choices, origin)

    @property
    def game(self) -> Game:
        """A copy of the game, up to the last move shown."""
        return self.shown_game.continued(self.solution.moves if self.solution else ())

    @property
    def subject(self) -> Subject:
        """The subject of a figure for which none was chosen."""
        return default_subject(self.whole_game, self.choices.options)

    def options_for(self, format: Format) -> Options:
        return self.choices.resolve(format.capabilities, self.subject)

    def job(self, format: Format, progress: Progress = iter) -> Job:
        # A file's own "moves" key stays a key, so rewriting the file loses no moves.
        is_whole = format.capabilities.keeps_unused_options and not self.choices.set_by_caller(
            "moves"
        )
        game = self.whole_game if is_whole else self.shown_game
        return Job(game, self.options_for(format), progress, self.solution)

    def to_bytes(self, format: Format, progress: Progress = iter) -> bytes:
        return format.write(self.job(format, progress))

    def check_format(self, format: Format) -> None:
        """Refuse an option that was asked for, but that ``format`` would not show."""
        self.choices.reject_unsupported(format.name, format.capabilities)

    def check_destination(self, path: Pathname, format: Format) -> None:
        """Refuse to overwrite the input with less than it holds."""
        if origin := self.origin:
            shown = self.shown_game.move_count
            is_kept = origin.format == "game" and not self.choices.set_by_caller("moves")
            if shown < self.whole_game.move_count and not is_kept:
                origin = origin._replace(loss=f"its moves after move {shown}")
            output.check_not_input(path, format.name, origin)


def _check_addresses(choices: Choices, depth: int) -> None:
    options = choices.options
    if len(options.focus) >= depth:
        problem = f"a board has fewer spots than a cell, which here has {depth}"
        raise choices.error("focus", f"{format_address(options.focus)} is not a board: {problem}")
    for name in having(Trait.MARKS):
        for item in getattr(options, name):
            try:
                check_depth(item, depth)
            except InputError as error:
                raise choices.error(name, str(error)) from None
    for name in having(Trait.ONE_PER_PLACE):
        for address, count in Counter(item.address for item in getattr(options, name)).items():
            if count > 1:
                raise choices.error(
                    name, f"{format_address(address)} is given twice; keep one of them"
                )


def _add_random_moves(game: Game, choices: Choices) -> None:
    count, cells = choices.options.random, 9**game.depth
    count = cells if count == "all" else count
    if count and min(game.move_count + count, cells) > limits.MOVES:
        raise choices.error(
            "random",
            f"a game may have {limits.MOVES:,} moves, and this one could pass that;"
            " give a smaller number, as in --random 500",
        )
    if count:
        play_randomly(game, count, choices.options.seed)


def _solve(game: Game, choices: Choices, progress: Progress) -> Solution:
    most = choices.options.solve
    if game.result:
        raise choices.error("solve", "the game is over; go back to the puzzle with --moves N")

    def reports() -> Generator[object, None, None]:
        # Nothing is shown until the first report, so a short search has no progress bar.
        yield from progress(range(limits.SEARCHED_POSITIONS // POSITIONS_A_REPORT))

    try:
        with closing(reports()) as bar:
            solution = search(game.position, most, lambda: next(bar, None))
    except SearchTooLong as error:
        raise SearchTooLong(str(choices.error("solve", str(error)))) from None
    if solution is None:
        when = f" after move {game.move_count}" if choices.options.moves else ""
        problem = f"{game.to_move} has no forced win in {pluralize(most, 'move')}{when}"
        raise choices.error("solve", problem)
    return solution
