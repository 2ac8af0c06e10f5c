"""The options as Python keywords. `make keywords` generates this file from the table."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, TypedDict, TypeVar

_Value = TypeVar("_Value")

Place = str | Sequence[Sequence[int]]
"""An address: ``"1,0/2,1"`` or ``((1, 0), (2, 1))``."""
ByPlace = Mapping[str, _Value] | Mapping[tuple[tuple[int, int], ...], _Value]
Rows = Iterable[Iterable[float | None]]
"""A square array or list of rows, with a value for each cell of the flat grid."""


class PlayKeywords(TypedDict, total=False):
    depth: int | None
    rules: Literal["standard", "majority", "open"] | None
    notation: Literal["xy", "compass", "1-9", "0-8", "rowcol", "index", "algebraic"] | None
    line: int | str | None
    then: str | None
    random: int | Literal["all"] | None
    seed: int | None
    moves: int | str | tuple[int, int] | Iterable[int | str | tuple[int, int]] | None
    puzzle: int | None
    solve: int | None


class GameKeywords(PlayKeywords, total=False):
    game: int | str | Iterable[int] | None
    set: str | Iterable[str] | ByPlace[str] | None
    to_move: Literal["x", "o", "X", "O"] | None
    region: Place | None


class SheetKeywords(TypedDict, total=False):
    caption: str | None
    title: str | None
    theme: Literal["light", "dark", "auto", "print"] | None
    color: str | Iterable[str] | Mapping[str, str] | None
    size: int | str | tuple[int, int] | None
    panels: str | tuple[int, int] | None


class FigureKeywords(PlayKeywords, SheetKeywords, total=False):
    view: Literal["zoom", "replay", "flight"] | None
    animate: bool | None
    steps: bool | None
    animate_limit: int | None
    speed: float | None
    once: bool | None
    focus: Place | None
    magnify: bool | None
    explain: bool | None
    coordinates: bool | None
    numbers: bool | None
    graph: bool | None
    quiz: bool | None
    lesson: bool | None
    opponent: Literal["easy", "medium", "hard"] | None
    highlight: Place | Iterable[Place] | ByPlace[str | None] | None
    arrow: str | Iterable[str | Sequence[Place]] | Mapping[Any, Place] | None
    label: str | Iterable[str] | ByPlace[str] | None
    heat: str | Iterable[str] | ByPlace[float] | Rows | None
    heat_scale: str | tuple[float, float] | None
    names: Literal["xy", "compass", "1-9", "0-8", "rowcol", "index", "algebraic"] | None
    say: str | Iterable[str] | Mapping[str, str] | None
    lang: str | None


class Keywords(GameKeywords, FigureKeywords, total=False):
    pass
