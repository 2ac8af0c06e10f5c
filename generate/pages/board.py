"""A ``<tictactoe-board>`` element: a figure, and the data with which a script makes it playable."""

import json
from collections.abc import Iterator
from hashlib import blake2b
from html import escape
from itertools import pairwise

from ..figures import draw
from ..figures.layers.totals import rows_of_totals
from ..figures.theme import Theme
from ..options import Options, Subject
from ..options.moves import picked_moves, with_the_move_before
from ..records.writing import write_study
from ..rules import Game
from ..scene.scene import Scene
from ..selection.saving import embedded_files
from ..selection.spec import FigureSpec, Kind
from ..study import Study
from ..web import bundle
from ..writers.svg.document import to_svg
from .look import Data, look
from .study_data import digits, playable_study_data, puzzle_data

PlayerStop = tuple[int, float, float] | tuple[int, float, float, str]
"""A point at which the page's playback can pause.

It has a move or stage number, the time at which its label starts to show, the time to pause at, and
for a zoom or flight that label. The times are in seconds.
"""

_NAME_BYTES = 4
_FIGURE_ATTRIBUTES = 'slot="figure" style="max-width:100%;height:auto"'


def script() -> str:
    """Return the ``<script>`` that makes boards interactive. A page needs it once, anywhere."""
    return f"<script>\n{bundle.script('player/main.js')}</script>\n"


class Looks(dict[str, str]):
    """The looks of a page's boards, as ``<template>`` elements by their names.

    A look is most of a board's weight, and boards of the same depth and theme have the same one.
    """

    def add(self, look: Data) -> str:
        """Keep ``look``, and return its name."""
        text = _as_text(look)
        name = blake2b(text.encode(), digest_size=_NAME_BYTES).hexdigest()
        self[name] = f'<template data-look="{name}">{text}</template>'
        return name


class BoardElement:
    """Builds the ``<tictactoe-board>`` element for a figure."""

    def __init__(self, spec: FigureSpec) -> None:
        spec = self._spec = _as_a_bare_position(spec) if spec.kind is Kind.PUZZLE else spec
        self._line, self._options, self.words = spec.line, spec.options, spec.words
        if spec.options.quiz:  # The live board asks the questions, so the figure is a fallback.
            spec = spec.showing_only(spec.line._replace(notes={}), spec.options)
            spec = spec.with_options(animate=False)
        elif self._opponent and spec.options.view is Subject.REPLAY:  # Its replay is never played.
            spec = spec.with_options(animate=False)
        self.scene = draw(spec, for_a_player=True)
        if self._options.quiz and self._options.animate:  # A description would give the answers.
            self.scene = self.scene._replace(description=self.words.game(spec.line.game.depth))

    @property
    def caption(self) -> str:
        """The caption, less the task with which 0.3 ended a puzzle's: the board states that."""
        task = f": {self._line.game.to_move} wins in {self._spec.task}"
        return self._options.caption.removesuffix(task if self._spec.task else "")

    def element(
        self, looks: Looks | None = None, *, owns_page: bool = False, shows_caption: bool = True
    ) -> str:
        """Return the element's HTML.

        With ``looks``, the board's look is added to those, and the page must have them before the
        board. With ``owns_page``, the board plays by itself, and takes over the keyboard and URL.
        """
        svg = to_svg(self.scene, *embedded_files(self._spec), is_inline=True)
        figure = svg.replace("<svg ", f"<svg {_FIGURE_ATTRIBUTES} ", 1)
        caption = self.caption if shows_caption else ""
        note = self._line.notes.get(self._line.game.move_count)
        texts = (caption, note.text if note and not self._options.quiz else "")
        without_script = "".join(f"<p>{escape(text)}</p>" for text in texts if text)
        data, attributes = self._data(caption), " owns-page" if owns_page else ""
        if looks is not None:
            attributes += f' data-look="{looks.add(data.pop("look"))}"'
        return (
            f"<tictactoe-board{attributes}>\n{figure}{without_script}"
            f"<template>{_as_text(data)}</template><tictactoe-end></tictactoe-end>\n"
            "</tictactoe-board>\n"
        )

    def _data(self, caption: str) -> Data:
        game, options, scene = self._line.game, self._options, self.scene
        stops, study = list(self._stops()), self._study()
        shown = study.root.end.back_to(game.move_count)
        lesson = self._spec.lesson
        is_empty = not (game.move_count or options.heat or options.focus or options.quiz or lesson)
        whole = lesson.game if lesson else game
        review = None if options.quiz else self._spec.review
        data = {
            "look": look(
                Theme(options.theme, options.color),
                self.words,
                game.depth,
                has_coordinates=options.coordinates,
                has_numbers=options.numbers,
            ),
            "study": playable_study_data(
                study, options, self.words, shown, has_reasons=bool(review)
            ),
            "shown": shown.number,
            "heading": _heading(game, options),
            "caption": caption,
            "size": scene.size,
            "stops": stops,
            "isReplay": self._is_replay,
            "glides": options.view is Subject.FLIGHT,
            "still": scene.still if scene.holds else len(stops) - 1,
            "duration": scene.duration if scene.moves else 0,
            "loops": scene.loops,
            "focus": digits(options.focus),
            "startsLive": is_empty or bool(self._opponent),
            "opponent": self._opponent,
            "numbered": list(
                picked_moves(options.moves, whole, options.focus) if options.numbers else ()
            ),
            "hasGraph": bool(self._spec.values),
            "graphLength": max([game.move_count, *(each.number for each in self._spec.values)]),
            "totals": list(rows_of_totals(self.words, review.totals)) if review else [],
            "isQuiz": options.quiz,
        }
        if self._spec.task:
            data["puzzle"] = puzzle_data(game.position, self._spec.task)
        if lesson:
            data["lesson"] = {"last": lesson.game.move_count}
        return data

    @property
    def _opponent(self) -> str | None:
        """The strength at which the page plays, unless the game is over."""
        return None if self._line.game.result else self._options.opponent

    @property
    def _is_replay(self) -> bool:
        """Whether the figure is a replay, as a zoom or flight is when it has nothing to show."""
        game, view = self._line.game, self._options.view
        has_levels = view is Subject.FLIGHT and len(self.scene.holds) > 1
        return view is Subject.REPLAY or not (game.move_count or has_levels)

    def _study(self) -> Study:
        """Return the study for the page, with the line that the figure shows as its main line."""
        line = self._spec.lesson or self._line
        if self._spec.puzzle:
            return Study(line.game)
        study = self._spec.saved.copy()
        node, study.settings = study.drawn_end, {}
        for turn in line.game.turns[node.number :]:
            node = node.add(turn.cell)
            node.annotation = line.notes.get(turn.number, node.annotation)
        node.promote()
        return study

    def _stops(self) -> Iterator[PlayerStop]:
        game, options, holds = self._line.game, self._options, self.scene.holds
        times = _times(self.scene, glides=options.view is Subject.FLIGHT)
        if self._is_replay:
            numbers = with_the_move_before(picked_moves(options.moves, game, options.focus))
            if (
                self._spec.kind is Kind.ANSWER and not options.animate
            ):  # An answer is drawn on its puzzle.
                numbers = [0]
            for index, number in enumerate(numbers if options.animate else numbers[-1:]):
                yield (number, *times[index]) if holds else (number, 0, 0)
        elif not holds:
            yield 0, 0, 0, self.words.move(game.turns[-1])
        elif options.view is Subject.FLIGHT:  # Its still is the whole board, which is level 1.
            for index, hold in enumerate(holds):
                number = abs(index - self.scene.still) + 1
                level = self.words.say("level", number=number, depth=game.depth)
                yield index + 1, *times[index], f"{hold.label} \xb7 {level}"
        else:
            yield from ((index, *times[index], hold.label) for index, hold in enumerate(holds))


def _as_text(data: Data) -> str:
    return escape(json.dumps(data, separators=(",", ":")), quote=False)


def _as_a_bare_position(puzzle: FigureSpec) -> FigureSpec:
    """Return a puzzle as a still of its whole board. The page numbers it, if it is one of a set."""
    assert puzzle.puzzle
    options = puzzle.options.without("quiz", "moves", "numbers", "focus", "size")
    return puzzle._replace(
        line=puzzle.line._replace(branch=None),
        options=options.replace(animate=False, view=Subject.REPLAY),
        puzzle=puzzle.puzzle._replace(number=0),
    )


def _heading(game: Game, options: Options) -> str:
    """Return the opening lines of a game file: the set-up of ``game`` and the players' names.

    The page puts them before the moves when a visitor chooses "Copy as a game file".
    """
    study = Study(Game.from_position(game.start))
    study.settings["say"] = [str(each) for each in options.say if each.key in ("x", "o")]
    return write_study(study)


def _times(scene: Scene, *, glides: bool) -> list[tuple[float, float]]:
    """Return two times in seconds for each of the scene's pauses: its label's start, its middle.

    A move's label starts when its mark appears. With ``glides``, a level's label starts half way
    through the glide, as it does in the picture.
    """
    starts = [(a.end + b.start) / 2 if glides else a.end for a, b in pairwise(scene.holds)]
    pairs = zip([0, *starts], scene.holds, strict=False)
    return [(round(start, 4), round(hold.middle, 4)) for start, hold in pairs]
