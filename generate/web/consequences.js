// What a move wins, and what it gives away. tests/web holds this to Python's rules.

import { SPOTS } from "./addresses.js";
import { hasLine, heldBy, isClosedAt } from "./rules.js";

/** @import { Board, Position } from "./rules.js" */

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
 * The spots of a smallest board whose moves let the opponent win something at once. If the player
 * has to play there, a board or group that every move gives away is not held against any.
 * @param {Position} position
 * @param {Address} board
 */
export function costlySpots(position, board) {
  const spots = SPOTS.filter((spot) => position.isLegal([...board, spot]));
  // The smaller the prize, the longer its address.
  const levels = spots.map(
    (spot) => largestWin(position.after([...board, spot]))?.board.length ?? Infinity,
  );
  const isForced = position.region?.length === board.length;
  const unavoidable = (isForced && Math.max(...levels)) || Infinity;
  return spots.filter((_, index) => levels[index] < unavoidable);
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
