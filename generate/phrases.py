"""Moves, positions and stages in plain words."""

from collections.abc import Iterator, Mapping

from .errors import counted
from .rules import Address, Game, Result, Turn, spell

_GAMES = {1: "Tic-tac-toe", 2: "Ultimate tic-tac-toe", 3: "Meta-meta tic-tac-toe"}
_LISTED = 9  # how many moves or boards a description names


def brief(address: Address) -> str:
    """An address, with the middle left out if it is long."""
    if len(address) <= 5:
        return spell(address)
    return f"{spell(address[:2])}/\u2026/{spell(address[-2:])}"


def game_name(depth: int) -> str:
    return _GAMES.get(depth, f"Nested tic-tac-toe, {depth} levels deep")


def outcome(result: Result) -> str:
    return "Draw" if result == "draw" else f"{result} wins"


def status(turn: Turn) -> str:
    return outcome(turn.result) if turn.result else f"{turn.opponent} to play"


def move_label(turn: Turn) -> str:
    return f"Move {turn.number}: {turn.player} plays {brief(turn.cell)}"


def stage_label(turn: Turn, stage: int, closed: int | None) -> str:
    """``closed`` is the first later stage whose board is closed. From there nothing is binding."""
    player = turn.player_at(stage)
    if stage == 0:
        return f"Stage 0: {player} plays {brief(turn.cell)}"
    if stage == closed:
        return f"Stage {stage}: {player} is sent to closed board {brief(turn.stages[stage])}"
    plays = "would play" if closed and stage > closed else "plays"
    return f"Stage {stage}: {player} {plays} {_within(turn.stages[stage])}"


def consequence(turn: Turn) -> str:
    """A move, and why the next one goes where it does."""
    move = f"{turn.player} plays {brief(turn.cell)}"
    if turn.result == "draw":
        return f"{move}, and the game is drawn."
    if turn.result and not turn.settled[-1].line:
        return f"{move}. No line is left, so {turn.result} wins with more boards."
    if turn.result:
        return f"{move} and wins the game."
    if not turn.sent_to:
        return f"{move}. {turn.opponent} may take any empty cell."
    if turn.settled:
        board, result, _ = turn.settled[-1]
        move += f", {'drawing' if result == 'draw' else 'winning'} board {brief(board)}"
    if turn.escalated:
        return f"{move}. {_escalation(turn)}"
    return f"{move}. That sends {turn.opponent} to board {brief(turn.sent_to)}."


def stage_reason(turn: Turn, stage: int, closed: int | None) -> str:
    if stage == 0:
        return consequence(turn)
    if turn.escalated and stage == 1:
        return _escalation(turn)
    other, player = turn.player_at(stage - 1), turn.player_at(stage)
    board = brief(turn.stages[stage])
    if stage == 1:
        return f"Drop the first spot: {player} must play in board {board}."
    if stage == closed:
        return f"Drop another: board {board} is closed, so {player} will have a wider choice."
    if closed and stage > closed:
        return f"But for that closed board, {player} would be sent somewhere in board {board}."
    return f"Drop another: whatever {other} picks, {player} is sent somewhere in board {board}."


def next_to_play(turn: Turn | None, *, quiz: bool = False) -> str:
    """Who moves after ``turn`` and, unless it is a ``quiz``, where."""
    if turn is None:
        return "X to play"
    if turn.region is None or quiz:
        return status(turn)
    return f"{status(turn)} {_within(turn.region)}"


def description(game: Game, *, quiz: bool) -> str:
    """The position, for a reader who cannot see it."""
    turns = game.turns
    if not turns:
        return f"{game_name(game.depth)}: an empty board."
    recent = turns[-_LISTED:]
    moves = "; ".join(f"{turn.player} at {brief(turn.cell)}" for turn in recent)
    sentences = [
        f"{game_name(game.depth)}, after {counted(len(turns), 'move')}",
        "Addresses give column,row from the top left, outermost board first",
        f"{'Moves' if recent == turns else 'Latest moves'}: {moves}",
    ]
    sentences += [*settled_boards(game.boards), next_to_play(turns[-1], quiz=quiz)]
    return ". ".join(sentences) + "."


def settled_boards(results: Mapping[Address, Result]) -> Iterator[str]:
    """Who holds which boards, the largest first."""
    for result, heading in (("X", "X has won"), ("O", "O has won"), ("draw", "Drawn:")):
        if boards := sorted((board for board in results if results[board] == result), key=len):
            rest = f" and {len(boards) - _LISTED:,} more" if boards[_LISTED:] else ""
            names = "; ".join(map(brief, boards[:_LISTED]))
            yield f"{heading} board{'s' if boards[1:] else ''} {names}{rest}"


def _escalation(turn: Turn) -> str:
    where = f"anywhere {_within(turn.region)}" if turn.region else "anywhere"
    return f"Board {brief(turn.sent_to)} is closed, so {turn.opponent} may play {where}."


def _within(board: Address) -> str:
    return f"in board {brief(board)}" if board else "anywhere"
