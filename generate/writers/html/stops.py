"""What the player knows of each place at which it can stop."""

from collections.abc import Iterator, Sequence
from typing import NotRequired, TypedDict

from ...figures.viewport import locate
from ...options import Options, Subject
from ...options.moves import picked_moves, settles_in_view, with_the_move_before
from ...phrases import Phrasebook
from ...phrases.description import next_to_play, settled_boards
from ...phrases.sending import destination_of, explained, reason
from ...rules import Address, Game, Note, Position, Turn, is_inside, is_wide
from ...scene.scene import Hold

_POINTED_LEVELS = 2  # A finger cannot pick out a board that lies deeper in the view than this.

Square = tuple[float, float, float]


class Answer(TypedDict):
    shaded: list[Square]
    targets: list[Square]
    """Pointing at any of these is right."""
    text: str


class Stop(TypedDict):
    number: int
    """The move's, or else the stop's own. A link names a stop by this."""
    label: str
    start: float
    end: float
    about: NotRequired[str]
    """What a screen reader is told besides the label and the note."""
    note: NotRequired[str]
    event: NotRequired[str]
    answer: NotRequired[Answer]


def stops(
    game: Game, options: Options, holds: Sequence[Hold], still: int, words: Phrasebook
) -> Iterator[Stop]:
    if options.view is not Subject.REPLAY:
        for number, (label, start, end) in enumerate(holds):
            if options.view is Subject.FLIGHT:  # Its still is the whole board, which is level 1.
                level = words.say("level", number=abs(number - still) + 1, depth=game.depth)
                number, label = number + 1, f"{label} \xb7 {level}"
            yield Stop(number=number, label=label, start=round(start, 6), end=round(end, 6))
        return
    numbers = with_the_move_before(picked_moves(options.moves, game, options.focus))
    position, turns, done, results = game.start, game.turns, 0, game.boards
    for number, (label, start, end) in zip(numbers[-len(holds) :], holds, strict=True):
        for turn in turns[done:number]:
            position.play(turn.cell)
        done, last = number, turns[number - 1] if number else None
        stop = Stop(number=number, label=label, start=round(start, 6), end=round(end, 6))
        settled = {each.board: each.result for each in last.settled if each.board} if last else {}
        facts = [
            *settled_boards(words, settled, None),
            next_to_play(words, position, quiz=options.quiz),
        ]
        stop["about"] = " ".join(f"{fact}." for fact in facts if fact)
        if note := game.notes.get(number, Note()).text:
            stop["note"] = note
        if last and (event := _event(last, options)):
            stop["event"] = event
        if options.quiz and position.sent_to is not None and position.to_move and game.depth > 1:
            why = reason(words, last, results, game.rules) if last else ""
            stop["answer"] = _answer(position, options.focus, words, why)
        yield stop


def _event(turn: Turn, options: Options) -> str | None:
    """In a quiz, the mark of an escalation would give the answer away."""
    if settles_in_view(turn, options.focus):
        return f"won-{turn.settled[-1].result.lower()}"
    return "escalation" if turn.escalated and not options.quiz else None


def _answer(position: Position, focus: Address, words: Phrasebook, why: str) -> Answer:
    region = position.region or ()
    has_tiles = is_wide(region, position.depth)
    boards = [(*region, spot) for spot in position.open_spots(region)] if has_tiles else [region]
    boards = [board for board in boards if is_inside(board, focus) or is_inside(focus, board)]
    name = words.say("board-address", address=words.place(region))
    if len(region) == 1:
        name = words.say("board-at", spot=words.spot(region[0]))
    claim = destination_of(position.to_move or "X", region, position.depth).spoken(words, name)
    pointed = dict.fromkeys(board[: len(focus) + _POINTED_LEVELS] for board in boards)
    return Answer(
        shaded=[square for board in pointed for square in _square(board, focus, 0.75)],
        targets=[square for board in pointed for square in _square(board, focus, 1)],
        text=explained(words, why, claim),
    )


def _square(board: Address, focus: Address, share: float) -> Iterator[Square]:
    if box := locate(max(board, focus, key=len), focus):
        x, y, size = box.scaled(share)
        yield round(x, 2), round(y, 2), round(size, 2)
