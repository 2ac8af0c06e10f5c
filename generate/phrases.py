"""Moves, positions and stages in plain words."""

from collections.abc import Iterator, Mapping, Sequence

from .errors import counted
from .rules import Address, Game, Position, Result, Turn, spell

_GAMES = {1: "Tic-tac-toe", 2: "Ultimate tic-tac-toe", 3: "Meta-meta tic-tac-toe"}
_LISTED = 9  # how many moves or boards a description names
_LISTED_MARKS = 41  # A player's marks in a game of ultimate are all named.


def brief(address: Address) -> str:
    """An address, with the middle left out if it is long."""
    if len(address) <= 5:
        return spell(address)
    return f"{spell(address[:2])}/\u2026/{spell(address[-2:])}"


def game_name(depth: int) -> str:
    return _GAMES.get(depth, f"Nested tic-tac-toe, {depth} levels deep")


def outcome(result: Result) -> str:
    return "Draw" if result == "draw" else f"{result} wins"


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


def next_to_play(position: Position, *, quiz: bool = False) -> str:
    """Who is to move and, unless it is a ``quiz`` or is not known, where."""
    if position.result:
        return outcome(position.result)
    if quiz or position.sent_to is None or position.region is None:
        return f"{position.to_move} to play"
    return f"{position.to_move} to play {_within(position.region)}"


def description(game: Game, *, quiz: bool) -> str:
    """The position, for a reader who cannot see it."""
    turns, marks = game.turns, game.start.marks
    if not (turns or game.is_set_up):
        return f"{game_name(game.depth)}: an empty board."
    after = f", after {counted(len(turns), 'move')}" if turns else ""
    sentences = [
        f"{game_name(game.depth)}{', from a set-up position' * game.is_set_up}{after}",
        "Addresses give column,row from the top left, outermost board first",
    ]
    for player in "XO":
        if cells := sorted(cell for cell in marks if marks[cell] == player):
            sentences.append(f"{player} starts with {_list(cells, _LISTED_MARKS)}")
    if recent := turns[-_LISTED:]:
        moves = "; ".join(f"{turn.player} at {brief(turn.cell)}" for turn in recent)
        sentences.append(f"{'Moves' if recent == turns else 'Latest moves'}: {moves}")
    sentences += [*settled_boards(game.boards), next_to_play(game.position, quiz=quiz)]
    return ". ".join(sentences) + "."


def settled_boards(results: Mapping[Address, Result], most: int | None = _LISTED) -> Iterator[str]:
    """Who holds which boards, the largest first."""
    for result, heading in (("X", "X has won"), ("O", "O has won"), ("draw", "Drawn:")):
        if boards := sorted((board for board in results if results[board] == result), key=len):
            yield f"{heading} {list_of_boards(boards, most)}"


def list_of_boards(boards: Sequence[Address], most: int | None) -> str:
    return f"board{'s' if boards[1:] else ''} {_list(boards, most)}"


def _list(places: Sequence[Address], most: int | None) -> str:
    named = places[:most]
    rest = f" and {len(places) - len(named):,} more" if len(named) < len(places) else ""
    return "; ".join(map(brief, named)) + rest


def _escalation(turn: Turn) -> str:
    where = f"anywhere {_within(turn.region)}" if turn.region else "anywhere"
    return f"Board {brief(turn.sent_to)} is closed, so {turn.opponent} may play {where}."


def _within(board: Address) -> str:
    return f"in board {brief(board)}" if board else "anywhere"
