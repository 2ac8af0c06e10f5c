// A game of the reader's. It is one value, which is replaced and never changed.

import { STRENGTHS } from "../search/alpha_beta.js";

/** @import { MoveNode } from "../tree.js" */

/**
 * @typedef {object} Game
 * @property {MoveNode} start The position from which the reader plays.
 * @property {MoveNode} end Its last move, which leads back through all the others.
 * @property {Player | null} side The reader's. It is null if they play both.
 * @property {StrengthName | "friend" | null} opponent The computer, a friend who is sent links, or
 *   nobody.
 * @property {boolean} isSent Whether the link to the last move has been copied for the friend.
 */

/**
 * A game with no moves yet. Against the computer, the reader has the side to move.
 * @param {MoveNode} start
 * @param {StrengthName | null} opponent
 * @returns {Game}
 */
export function newGame(start, opponent = null) {
  return { start, end: start, side: opponent && start.position.player, opponent, isSent: false };
}

/**
 * @param {Game} game
 * @param {MoveNode} end
 * @returns {Game}
 */
export function endingAt(game, end) {
  return { ...game, start: end.number < game.start.number ? end : game.start, end, isSent: false };
}

/**
 * The computer's strength, or null if it is not the opponent.
 * @param {Game | null} game
 */
export function strengthOf(game) {
  const opponent = game?.opponent ?? "";
  return Object.hasOwn(STRENGTHS, opponent) ? /** @type {StrengthName} */ (opponent) : null;
}

/**
 * Whether the last move was the reader's, and the opponent has yet to get it or answer it.
 * @param {Game} game
 */
export function awaitsOpponent({ side, end }) {
  return side !== null && end.position.player !== side;
}

/**
 * Whether a game has a move of the reader's. The computer's opening move alone is not worth keeping.
 * @param {Game | null} game
 */
export function hasReadersMove(game) {
  if (!game?.end.isTried) return false;
  const { start, end } = game;
  const isOneMove = end.parent === start && !start.isTried;
  return !(isOneMove && strengthOf(game) && !awaitsOpponent(game));
}

/**
 * Whether going from `game` to `next` would lose a move that the reader has played.
 * @param {Game | null} game
 * @param {Game} next
 */
export function isLostBy(game, next) {
  return hasReadersMove(game) && !game?.end.leadsTo(next.end);
}

/**
 * The position before the reader's last move, if they may take that back. The computer's reply goes
 * with it, but a friend's reply stands.
 * @param {Game} game
 */
export function beforeLastTurn(game) {
  const hasReply = game.side !== null && !awaitsOpponent(game);
  if (hasReply && game.opponent === "friend") return null;
  const number = game.end.number - (hasReply ? 2 : 1);
  return number < game.start.number ? null : game.end.backTo(number);
}
