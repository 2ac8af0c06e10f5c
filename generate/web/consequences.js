// What a move wins, and what it gives away. tests/web holds this to Python's rules.

import { SPOTS } from "./addresses.js";
import { hasLine, heldBy, isClosedAt } from "./rules.js";

/** @import { Board, Position } from "./rules.js" */

const MOST_LEVELS_TRIED = 3;

/**
 * A move, and the largest thing that it wins: a board, a group or, as the empty address, the game.
 * @typedef {{ cell: Address, board: Address }} Win
 */

/**
 * @typedef {object} Consequences
 * @property {Position} after The position after the move.
 * @property {Address | null} wins The largest thing that the move wins. The game is `[]`.
 * @property {Win | null} gives The reply that wins the most at once, if any wins something.
 */

/**
 * @param {Position} position
 * @param {Address} cell A legal move.
 * @returns {Consequences}
 */
export function consequencesOf(position, cell) {
  const after = position.after(cell);
  return { after, wins: prizeOf(after.turn), gives: largestWin(after) };
}

/**
 * The spots of a smallest board whose moves let the opponent win more at once than they win
 * themselves. A board or group that every legal move gives away is not held against any.
 * @param {Position} position
 * @param {Address} board
 */
export function costlySpots(position, board) {
  /** @type {(cell: Address) => number} A smaller prize has a longer address. */
  const levelGiven = (cell) => {
    const { wins, gives } = consequencesOf(position, cell);
    return gives && !(wins && wins.length < gives.board.length) ? gives.board.length : Infinity;
  };
  // In a very wide region there are too many moves to try, and one of them is likely to be safe.
  const region = position.region ?? [];
  let safest = position.depth - region.length > MOST_LEVELS_TRIED ? Infinity : 0;
  for (const cell of movesWithin(position, region)) {
    if (safest === Infinity) break;
    safest = Math.max(safest, levelGiven(cell));
  }
  return SPOTS.filter((spot) => {
    const cell = [...board, spot];
    return position.isLegal(cell) && levelGiven(cell) < Math.max(safest, 1);
  });
}

/**
 * @param {Position} position
 * @param {Address} place
 * @returns {Generator<Address>}
 */
function* movesWithin(position, place) {
  if (!position.allows(place)) return;
  if (place.length === position.depth) yield place;
  else for (const spot of SPOTS) yield* movesWithin(position, [...place, spot]);
}

/**
 * The largest thing that a move has won for its own player, if anything.
 * @param {Position["turn"]} turn
 */
export function prizeOf(turn) {
  return turn?.settled.findLast(({ result }) => result === turn.player)?.board ?? null;
}

/**
 * The legal move that wins the most at once. Of several, it is the first in reading order.
 * @param {Position} position
 * @returns {Win | null}
 */
export function largestWin(position) {
  if (!position.region) return null;
  /** @type {Win | null} */
  let largest = null;
  for (const cell of settlingMoves(position, position.region)) {
    const board = prizeOf(position.after(cell).turn);
    if (board && board.length < (largest?.board.length ?? Infinity)) largest = { cell, board };
  }
  return largest;
}

/**
 * The spots of an undecided board that are still to be won, and would complete a line for `player`.
 * @param {Board} board
 * @param {Player} player
 */
export function threatsIn(board, player) {
  if (board.result) return [];
  const [held, decided] = [heldBy(board, player), board.x | board.o | board.closed];
  return SPOTS.filter((spot) => !((decided >> spot) & 1) && hasLine(held | (1 << spot)));
}

/**
 * Yield the moves within an open place that complete a line, or fill their board. Under majority
 * rules, filling the last board can win the game.
 * @param {Position} position
 * @param {Address} place
 * @returns {Generator<Address>}
 */
function* settlingMoves(position, place) {
  const board = position.board(place);
  const open = SPOTS.filter((spot) => !isClosedAt(board, spot));
  if (place.length === position.depth - 1) {
    const spots = open.length === 1 ? open : threatsIn(board, position.player);
    yield* spots.map((spot) => [...place, spot]);
  } else {
    for (const spot of open)
      if (board.inner[spot]) yield* settlingMoves(position, [...place, spot]);
  }
}
