// Why one move is worse than another, from the facts in the lines that follow each.
// This follows rules/consequences.py, and tests/web holds it to that. It leaves out the two weakest
// kinds of reason there, which a page's quick search cannot be trusted with.

import { isSame } from "./addresses.js";
import { opponentOf } from "./rules.js";

/** @import { Position, Turn } from "./rules.js" */

/**
 * A fact that is true of a mistake's line and not of the better move's, or the reverse.
 * @typedef {object} Reason
 * @property {"loses-game" | "leaves-game-lost" | "misses-win" | "gives-board" | "misses-board" |
 *   "gives-free-move"} kind
 * @property {Address} board The largest board that is given or missed, or the free move's region.
 * @property {number} moves How many of the winner's own moves the win takes. It is 0 if the line
 *   does not show that.
 */

/**
 * @typedef {object} Line
 * @property {Position[]} positions The position after each of its moves.
 * @property {Result | null} [proof] The result that is proved after its first move.
 */

/**
 * A board, the move of its winner's that wins it, and whether that is soon enough to be a reason.
 * @typedef {{ board: Address, moves: number, isSoon: boolean }} Won
 */

/**
 * A board that takes its winner more moves than this is too far off to be put down to one move. A
 * game with groups moves more slowly, and has the larger limit.
 */
const [MOST_MOVES_TO_A_BOARD, MOST_MOVES_TO_A_DEEP_BOARD] = [3, 5];

/**
 * The weightiest fact that tells two lines from one position apart, if there is one. The game
 * weighs most, then a board, and then a free move.
 * @param {Line} played A mistake, and the replies that punish it.
 * @param {Line} better
 * @returns {Reason | null}
 */
export function reasonFor(played, better = { positions: [] }) {
  const [[after], [instead]] = [played.positions, better.positions];
  if (instead && isSame(turnOf(instead).cell, turnOf(after).cell)) return null;
  const reason = aboutTheGame(played, better) ?? aboutABoard(played, better);
  if (reason || !after.escalated || instead?.escalated) return reason;
  return { kind: "gives-free-move", board: after.destination, moves: 0 };
}

/** @param {Position} position One that a move has led to. */
function turnOf(position) {
  return /** @type {Turn} */ (position.turn);
}

/**
 * @param {Line} played
 * @param {Line} better
 * @returns {Reason | null}
 */
function aboutTheGame(played, better) {
  const opponent = played.positions[0].player;
  const mover = opponentOf(opponent);
  /** @type {(line: Line, winner: Player) => boolean} */
  const mayWin = (line, winner) =>
    certainResult(line) === winner || line.positions.at(-1)?.result === winner;
  if (better.positions[0]?.result === mover && played.positions[0].result !== mover) {
    return { kind: "misses-win", board: [], moves: 1 };
  }
  if (certainResult(played) === opponent && !mayWin(better, opponent)) {
    const moves = movesToWin(played, opponent);
    const isTheCause = certainResult(better) || played.positions[0].result || moves === 1;
    return { kind: isTheCause ? "loses-game" : "leaves-game-lost", board: [], moves };
  }
  if (certainResult(better) === mover && !mayWin(played, mover)) {
    return { kind: "misses-win", board: [], moves: movesToWin(better, mover) };
  }
  return null;
}

/**
 * The result of best play after a line's first move, if it is known.
 * @param {Line} line
 */
function certainResult({ positions: [after, next], proof }) {
  if (!after) return null;
  return after.result ?? (next?.result === after.player ? after.player : proof);
}

/**
 * How many moves `winner` makes in a line that ends with their winning move, or else 0.
 * @param {Line} line
 * @param {Player} winner
 */
function movesToWin({ positions }, winner) {
  const last = positions[positions.length - 1];
  const own = positions.filter((each) => turnOf(each).player === winner);
  return last.result === winner && own.includes(last) ? own.length : 0;
}

/**
 * The largest board that is given or missed, and of those the one that comes soonest.
 * @param {Line} played
 * @param {Line} better
 * @returns {Reason | null}
 */
function aboutABoard(played, better) {
  const opponent = played.positions[0].player;
  /** @type {(kind: Reason["kind"], player: Player, line: Line, other: Line) => Reason[]} */
  const reasons = (kind, player, line, other) =>
    extraBoards(boardsWon(player, line), boardsWon(player, other))
      .filter(({ isSoon }) => isSoon)
      .map(({ board, moves }) => ({ kind, board, moves }));
  const all = [
    ...reasons("gives-board", opponent, played, better),
    ...reasons("misses-board", opponentOf(opponent), better, played),
  ];
  all.sort((one, other) => one.board.length - other.board.length || one.moves - other.moves);
  return all[0] ?? null;
}

/**
 * The boards that one line wins and the other does not. Winning one board in place of another is no
 * gain, so a board only counts if its line wins more of that size than the other line does.
 * @param {Won[]} here
 * @param {Won[]} there
 */
function extraBoards(here, there) {
  /** @type {(board: Address, won: Won[]) => number} */
  const countLike = (board, won) =>
    won.filter((each) => each.board.length <= board.length && each.isSoon).length;
  return here
    .filter(({ board }) => !there.some((each) => isSame(each.board, board)))
    .filter(({ board }) => countLike(board, here) > countLike(board, there));
}

/**
 * Each inner board that `player` wins in a line, and by which of their own moves.
 * @param {Player} player
 * @param {Line} line
 */
function boardsWon(player, { positions }) {
  const own = positions.map(turnOf).filter((turn) => turn.player === player);
  const most = positions[0]?.depth > 2 ? MOST_MOVES_TO_A_DEEP_BOARD : MOST_MOVES_TO_A_BOARD;
  return own.flatMap(({ settled }, index) =>
    settled
      .filter(({ board, result }) => board.length && result === player)
      .map(({ board }) => ({ board, moves: index + 1, isSoon: index < most })),
  );
}
