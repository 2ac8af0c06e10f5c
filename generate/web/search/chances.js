// What a position is worth: the score that a player can expect from it.

import { opponentOf } from "../rules.js";
import { DECISIVE, search } from "./alpha_beta.js";

/** @import { Position } from "../rules.js" */
/** @import { Work } from "./alpha_beta.js" */

/**
 * @typedef {object} Valuation
 * @property {number} score X's, from 0 to 1.
 * @property {Result | null} proof The result, if it is certain.
 * @property {Address | null} best The best move that was found.
 */

/**
 * How much a lead means, by the rules. These are the fits of analysis/engine/tuning.py.
 * @type {Record<string, number>[]}
 */
const [SHALLOW_SLOPES, DEEP_SLOPES] = [
  { standard: 1.6, majority: 2.15, open: 0.85 },
  { standard: 1.4, majority: 1.3, open: 0.8 },
];
const FIRST_DEEP_DEPTH = 3;
/** Only a proof may be called 0% or 100%. */
const LEAST_DOUBT = 0.01;
const EXACT_SCORES = { X: 1, O: 0, draw: 0.5 };

/**
 * The score that the player to move can expect, if the search gives them this `lead`.
 * @param {Position} position
 * @param {number} lead From -1 to 1.
 */
export function expectedScore({ depth, rules }, lead) {
  const slope = (depth >= FIRST_DEEP_DEPTH ? DEEP_SLOPES : SHALLOW_SLOPES)[rules];
  const [ahead, behind] = [(1 + lead) ** slope, (1 - lead) ** slope];
  return ahead / (ahead + behind);
}

/**
 * Turn X's score into that of `player`, or theirs into X's.
 * @param {Player} player
 * @param {number} score
 */
export function scoreFor(player, score) {
  return player === "X" ? score : 1 - score;
}

/**
 * @param {Position} position
 * @param {number} positions How many to search.
 * @returns {Work<Valuation>}
 */
export function* valuation(position, positions) {
  const { result, player } = position;
  if (result) return { score: EXACT_SCORES[result], proof: result, best: null };
  const { cell: best, value } = yield* search(position, { positions, variety: 0 });
  if (Math.abs(value) > DECISIVE) {
    const proof = value > 0 ? player : opponentOf(player);
    return { score: EXACT_SCORES[proof], proof, best };
  }
  const score = Math.min(1 - LEAST_DOUBT, Math.max(LEAST_DOUBT, expectedScore(position, value)));
  return { score: scoreFor(player, score), proof: null, best };
}
