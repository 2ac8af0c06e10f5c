"""Figures of nested tic-tac-toe at any depth.

>>> from generate import read_game, render
>>> game = read_game("1,1/0,0 2,1")
>>> render(game, theme="dark").svg[:4]
'<svg'
"""

__all__ = [
    "Figure",
    "Game",
    "IllegalMove",
    "InputError",
    "InputWarning",
    "Node",
    "Note",
    "Position",
    "SearchTooLong",
    "Sheet",
    "Solution",
    "Study",
    "gallery",
    "load",
    "loads",
    "read_game",
    "read_studies",
    "read_study",
    "render",
    "sheet",
    "solve",
    "write_study",
]
__version__ = "0.4.0"

# The names are imported when first used, so that the command can set up its handling of Ctrl-C
# before anything slow happens. Type checkers take this constant for true.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from .api import (
        Figure,
        Game,
        IllegalMove,
        InputError,
        InputWarning,
        Node,
        Note,
        Position,
        SearchTooLong,
        Sheet,
        Solution,
        Study,
        gallery,
        load,
        loads,
        read_game,
        read_studies,
        read_study,
        render,
        sheet,
        solve,
        write_study,
    )
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from . import api

        return getattr(api, name)

    def __dir__() -> list[str]:
        return [*globals(), *__all__]
