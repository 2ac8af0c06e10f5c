"""A game and the choices made about drawing it: what the API and the command both work from."""

from typing import NamedTuple, Self

from . import limits, output
from .errors import InputError, counted
from .files import Pathname
from .options import Choices, Options, Subject
from .options.places import check_depth
from .options.table import default_subject
from .output import Origin
from .rules import Game, play_randomly, spell
from .writers import Format, Job, Progress


class Request(NamedTuple):
    whole_game: Game
    game: Game
    """The game up to the last move shown."""
    choices: Choices
    origin: Origin | None = None
    """The file that it was read from."""

    @classmethod
    def of(cls, game: Game, choices: Choices, origin: Origin | None = None) -> Self:
        """Check the options against ``game``, and add to it the moves that they ask for."""
        _check_addresses(choices, game.depth)
        _add_random_moves(game, choices)
        moves = choices.options.moves
        if moves and moves.last > game.move_count:
            raise choices.error("moves", f"the game has only {counted(game.move_count, 'move')}")
        return cls(game, game.after(moves.last) if moves else game, choices, origin)

    @property
    def subject(self) -> Subject:
        """The subject of a figure for which none was chosen."""
        return default_subject(self.whole_game)

    def options_for(self, format: Format) -> Options:
        return self.choices.settle(format.abilities, self.subject)

    def to_bytes(self, format: Format, progress: Progress = iter) -> bytes:
        # A file's own "moves" key stays a key, so rewriting the file loses no moves.
        is_whole = format.abilities.keeps_unused_options and not self.choices.was_asked("moves")
        game = self.whole_game if is_whole else self.game
        return format.write(Job(game, self.options_for(format), progress))

    def save(self, path: Pathname, format: Format, progress: Progress = iter) -> None:
        self.check_destination(path, format)
        output.check_writable(path)
        output.write(path, self.to_bytes(format, progress))

    def check_destination(self, path: Pathname, format: Format) -> None:
        """Refuse to overwrite the input with less than it holds."""
        if origin := self.origin:
            shown = self.game.move_count
            is_kept = origin.format == "game" and not self.choices.was_asked("moves")
            if shown < self.whole_game.move_count and not is_kept:
                origin = origin._replace(loss=f"its moves after move {shown}")
            output.check_not_input(path, format.name, origin)


def _check_addresses(choices: Choices, depth: int) -> None:
    options = choices.options
    if len(options.focus) >= depth:
        problem = f"a board has fewer spots than a cell, which here has {depth}"
        raise choices.error("focus", f"{spell(options.focus)} is not a board: {problem}")
    for name in ("highlight", "arrow"):
        for item in getattr(options, name):
            try:
                check_depth(item, depth)
            except InputError as error:
                raise choices.error(name, str(error)) from None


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
