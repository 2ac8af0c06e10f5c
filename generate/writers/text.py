"""Positions in box-drawing characters, with ``?`` on the cells that may be played.

Text is read back as a position, so its words are always the catalogue's English.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import product, zip_longest
from textwrap import wrap

from .. import limits
from ..errors import InputError
from ..options import Options, Subject
from ..options.moves import picked_moves
from ..phrases import Phrasebook
from ..phrases.description import groups_then_boards, next_to_play, places, settled_boards
from ..rules import SPOTS, Address, Game, Turn, format_address, is_inside, setup_of
from ..rules.address import board_name, is_group

# Upright, level and crossing, from the innermost boards outward.
_RULINGS = (("│", "─", "┼"), ("┃", "━", "╋"), ("║", "═", "╬"), ("█", "█", "█"))
_PAGE = 80
_GUTTER = "    "


def to_text(game: Game, options: Options) -> str:
    """Return the last position of ``game`` in characters, or each step if ``options`` ask."""
    levels = game.depth - len(options.focus)
    if levels > limits.TEXT_LEVELS:
        board = format_address(((1, 1),) * (game.depth - limits.TEXT_LEVELS))
        raise InputError(
            f"text shows {limits.TEXT_LEVELS} levels at most, and this has {levels};"
            f" pick a group, as in --focus {board}, or draw an svg"
        )
    lines = [board_name(options.focus, game.depth).capitalize(), ""] if options.focus else []
    if options.steps and game.move_count:
        lines += _rows(list(_panels(game, options)))
    else:
        lines += [*_position(game, options), "", *_summary(game, options)]
    return "\n".join(lines) + "\n"


def _panels(game: Game, options: Options) -> Iterator[tuple[str, list[str]]]:
    turns, words = game.turns, Phrasebook(depth=game.depth)
    if options.view is Subject.ZOOM:  # text has no --view, so this is a first move and all is open
        for stage, fixed in enumerate(turns[-1].stages):
            marked = _cells_of(fixed, options.focus, game.depth) if stage > 1 else None
            board = _position(game, options, () if stage == 0 else marked)
            yield _stage_label(words, turns[-1], stage), board
        return
    picked = set(picked_moves(options.moves, game, options.focus))
    limits.check_panels(len(picked - {0}))
    so_far = game.after(0)
    if 0 in picked:
        yield words.say("start"), _position(so_far, options)
    for turn in turns:
        so_far.play(turn.cell)
        if turn.number in picked:
            result = f". {words.outcome(turn.result)}" if turn.result else ""
            label = f"Move {turn.number}: {turn.player} plays {words.address(turn.cell)}{result}"
            yield label, _position(so_far, options)


def _stage_label(words: Phrasebook, turn: Turn, stage: int) -> str:
    path = turn.stages[stage]
    place = f"in {words.say_of('board-address', path)}" if stage else words.address(path)
    return f"Stage {stage}: {turn.player_at(stage)} plays {place}"


def _position(game: Game, options: Options, marked: Iterable[Address] | None = None) -> list[str]:
    """Return the board as lines, with ``?`` on the ``marked`` cells: by default the legal ones."""
    if marked is None:
        hidden = options.quiz or game.position.sent_to is None
        cells = () if hidden else _cells_of((), options.focus, game.depth)
        marked = filter(game.is_legal, cells)
    marks = {cell: player.lower() for cell, player in game.position.marks.items()}
    signs = dict.fromkeys(marked, "?") | marks
    return _board(options.focus, game.depth - len(options.focus), signs)


def _cells_of(board: Address, focus: Address, depth: int) -> Iterator[Address]:
    """Yield the cells of ``board`` that lie inside ``focus``."""
    cells = (focus + rest for rest in product(SPOTS, repeat=depth - len(focus)))
    return (cell for cell in cells if is_inside(cell, board))


def _board(address: Address, levels: int, signs: Mapping[Address, str]) -> list[str]:
    if levels == 0:
        return [signs.get(address, " ")]
    upright, level, crossing = _RULINGS[levels - 1]
    pad = 0 if levels == 1 else 1
    lines: list[str] = []
    for y in range(3):
        places = [_board((*address, (x, y)), levels - 1, signs) for x in range(3)]
        if y:
            lines.append(crossing.center(1 + 2 * pad, level).join([level * len(places[0][0])] * 3))
        lines += map(upright.center(1 + 2 * pad).join, zip(*places, strict=True))
    return lines


def _summary(game: Game, options: Options) -> list[str]:
    """Return the lines of text that go under a position drawn in characters.

    They say what its cells cannot: the won and drawn boards, any unusual rules, and who plays where
    next. `syntax.diagrams` parses them when the text is read back as a position.
    """
    position, words = game.position, Phrasebook(depth=game.depth)
    boards = {a: result for a, result in game.boards.items() if is_inside(a, options.focus)}
    sentences = [*settled_boards(words, boards, most=None)]
    outright = (board for board in setup_of(position).placed if board in boards)
    for alike in groups_then_boards(outright, game.depth):
        noun = ("group" if is_group(alike[0], game.depth) else "board") + ("s" if alike[1:] else "")
        sentences.append(f"Set outright: {noun} {places(words, alike, most=None)}")
    if game.rules != "standard":
        sentences.append(f"Under {game.rules} rules")
    sentences.append(next_to_play(words, position, quiz=options.quiz))
    return [line for sentence in sentences for line in wrap(f"{sentence}.", _PAGE)]


def _rows(panels: list[tuple[str, list[str]]]) -> list[str]:
    """Lay out labelled ``panels`` side by side, as many to a row as fit the page's width."""
    width = max(len(line) for label, board in panels for line in (label, board[0]))
    columns = max(1, (_PAGE + len(_GUTTER)) // (width + len(_GUTTER)))
    lines: list[str] = []
    for start in range(0, len(panels), columns):
        blocks = [[label, *board, ""] for label, board in panels[start : start + columns]]
        for parts in zip_longest(*blocks, fillvalue=""):
            lines.append(_GUTTER.join([*(part.ljust(width) for part in parts[:-1]), parts[-1]]))
    return [line if line.strip() else "" for line in lines[:-1]]
