// Alpha-beta search over the estimate, after analysis/kernel/alpha_beta.py.
// A value is for the player to move. One beyond `DECISIVE` is a proved win or loss.

import { bestPlaces, isForcing, movesIn, winningCell } from "./candidates.js";
import { estimate, fillLeafChances } from "./estimate.js";

/** @import { Position } from "../rules.js" */

/**
 * @typedef {object} Strength
 * @property {number} positions How many positions are searched. With none, no reply is foreseen.
 * @property {number} variety The largest random bonus for a move, as a share of the gap from the
 *   worst move to the best.
 */

/**
 * Work that pauses often, so that its caller can let the page respond. Resuming it with true tells
 * it to finish with what it has.
 * @template Result
 * @typedef {Generator<void, Result, boolean | undefined>} Work
 */

/** `python -m benchmarks opponent` measures how these play. */
export const STRENGTHS = {
  easy: { positions: 0, variety: 32 },
  medium: { positions: 80, variety: 0.5 },
  hard: { positions: 30_000, variety: 0.05 },
};

const WON = 1000;
export const DECISIVE = 2;
const MOST_PLIES = 64;
const FIRST_MOVES = 24;
const LATER_MOVES = 12;
const FORCING_PLIES = 2;
/** Up to this depth a region has so few moves that all are tried. */
const LAST_SHALLOW_DEPTH = 2;
const POSITIONS_BETWEEN_PAUSES = 50;

/**
 * Find a move in an unfinished position.
 * @param {Position} position
 * @param {Strength} strength
 * @param {() => number} random
 * @returns {Work<{ cell: Address, value: number }>}
 */
export function* search(position, { positions, variety }, random = Math.random) {
  const win = winningCell(position);
  if (win) return { cell: win, value: WON };
  yield* fillLeafChances();
  const tree = new Tree(positions);
  const { cells, isCut } = yield* tree.candidates(position, FIRST_MOVES);
  const moves = [];
  for (const cell of cells) {
    const after = position.after(cell);
    const value = yield* tree.valueOf(after, 0, -MOST_PLIES, -Infinity, Infinity);
    moves.push({ cell, after, value, bonus: 0 });
  }
  moves.sort((one, other) => other.value - one.value);
  const gap = asEstimate(moves[0].value) - asEstimate(moves[moves.length - 1].value);
  for (const move of moves) move.bonus = variety * gap * random();
  moves.sort((one, other) => other.value + other.bonus - one.value - one.bonus);

  for (let horizon = 1; horizon < MOST_PLIES - FORCING_PLIES; horizon++) {
    if (tree.isSpent || Math.abs(moves[0].value) > DECISIVE) break;
    let [best, highest] = [0, -Infinity];
    tree.hasGuessed = false;
    for (const [index, move] of moves.entries()) {
      const value = yield* tree.valueOf(move.after, 0, horizon, highest - move.bonus, Infinity);
      if (tree.isSpent) {
        if (highest < -DECISIVE) best = index; // The moves before this one all lose.
        break;
      }
      if (value + move.bonus > highest)
        [best, highest, move.value] = [index, value + move.bonus, value];
    }
    moves.unshift(...moves.splice(best, 1));
    if (!tree.hasGuessed) break;
  }
  const { cell, value } = moves[0];
  // A move that was left out might have saved the game.
  return { cell, value: isCut ? Math.max(-1, value) : value };
}

/** @param {number} value */
function asEstimate(value) {
  return Math.max(-1, Math.min(1, value));
}

/** The lines that follow from a position, with a budget of positions to look at. */
class Tree {
  /** Whether some line was cut short, or some move left out. */
  hasGuessed = false;
  #sincePause = 0;

  /** @param {number} positions */
  constructor(positions) {
    this.left = positions;
  }

  get isSpent() {
    return this.left < 0;
  }

  /**
   * The value of the move that led to `after`, for its player. `ply` moves came before it.
   * @param {Position} after
   * @param {number} ply
   * @param {number} horizon How many moves are looked at in all, unless they are forcing.
   * @param {number} alpha
   * @param {number} beta
   * @returns {Work<number>}
   */
  *valueOf(after, ply, horizon, alpha, beta) {
    if (this.#isDueAPause(1) && (yield)) this.left = -1;
    if (after.result)
      return after.result === "draw" ? 0 : (after.result === after.player ? -1 : 1) * (WON - ply);
    const isBeyond = ply + 1 >= horizon;
    if (isBeyond && (ply + 1 >= horizon + FORCING_PLIES || !isForcing(after))) {
      this.hasGuessed = true;
      return -estimate(after);
    }
    const { cells, isCut } = yield* this.candidates(after, LATER_MOVES);
    this.hasGuessed ||= isCut;
    // A move that was left out might have saved the game, so no loss is proved without it.
    let best = isCut ? -1 : -Infinity;
    for (const cell of cells) {
      const least = Math.max(-beta, best);
      best = Math.max(
        best,
        yield* this.valueOf(after.after(cell), ply + 1, horizon, least, -alpha),
      );
      if (best >= -alpha || this.isSpent) break;
    }
    return -best;
  }

  /**
   * The moves to try. In a wide region, only the `limit` best places of each level are kept.
   * @param {Position} position
   * @param {number} limit
   * @returns {Work<{ cells: Address[], isCut: boolean }>}
   */
  *candidates(position, limit) {
    const { depth } = position;
    let [places, isCut] = [[position.region ?? []], false];
    if (places[0].length === depth - 1) return { cells: movesIn(position, places[0]), isCut };
    while (places[0].length < depth) {
      const most = depth > LAST_SHALLOW_DEPTH ? limit : Infinity;
      const { best, weighed } = bestPlaces(position, places, most);
      [places, isCut] = [best, isCut || weighed > most];
      if (this.#isDueAPause(weighed) && (yield)) this.left = -1;
    }
    return { cells: places, isCut };
  }

  /**
   * Charge so many positions to the budget, and return whether it is time to pause.
   * @param {number} positions
   */
  #isDueAPause(positions) {
    this.left -= positions;
    this.#sincePause += positions;
    if (this.#sincePause < POSITIONS_BETWEEN_PAUSES) return false;
    this.#sincePause = 0;
    return true;
  }
}
