"""Print generate/options/keywords.py. Type checkers cannot read the table of options itself."""

from collections.abc import Iterable

from generate.options.declaration import Trait
from generate.options.table import DECLARED, FIGURE_OPTIONS, having

HEAD = '''"""The options as Python keywords. `make keywords` generates this file from the table."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, TypedDict, TypeVar

_Value = TypeVar("_Value")

Place = str | Sequence[Sequence[int]]
"""An address: ``"1,0/2,1"`` or ``((1, 0), (2, 1))``."""
ByPlace = Mapping[str, _Value] | Mapping[tuple[tuple[int, int], ...], _Value]
Rows = Iterable[Iterable[float | None]]
"""A square array or list of rows, with a value for each cell of the flat grid."""
'''


def typed_dict(name: str, bases: str, options: Iterable[str]) -> str:
    fields = [f"    {each}: {DECLARED[each].keyword_type} | None\n" for each in options]
    return f"\n\nclass {name}({bases}, total=False):\n{''.join(fields) or '    pass'}"


def source() -> str:
    of_sheet = having(Trait.OF_SHEET)
    only_of_figure = (name for name in FIGURE_OPTIONS if name not in of_sheet)
    classes = (
        typed_dict("PlayKeywords", "TypedDict", having(Trait.READS | Trait.PLAYS)),
        typed_dict("GameKeywords", "PlayKeywords", having(Trait.PICKS_GAMES | Trait.SETS_UP)),
        typed_dict("SheetKeywords", "TypedDict", of_sheet),
        typed_dict("FigureKeywords", "PlayKeywords, SheetKeywords", only_of_figure),
        typed_dict("Keywords", "GameKeywords, FigureKeywords", ()),
    )
    return HEAD + "".join(classes).replace("'", '"')


if __name__ == "__main__":
    print(source())
