// The review of a reader's game against the computer. These are transitions, like those of state.js.

import { opponentOf } from "../rules.js";
import { DEEPEST_REVIEW, punishmentOf } from "../search/findings.js";
import { newExercise, withVerdict } from "./exercise.js";
import { endingAt, hasReadersMove, strengthOf } from "./game.js";
import { momentJudge } from "./judges.js";
import { resume, withGame } from "./state.js";

/** @import { Findings } from "../search/findings.js" */
/** @import { MoveNode } from "../tree.js" */
/** @import { Game } from "./game.js" */
/** @import { State } from "./state.js" */

/**
 * @typedef {object} Review
 * @property {MoveNode[]} nodes The game's start, and each of its moves.
 * @property {Player[]} players Whose mistakes it looks for: the reader's, and before those the
 *   computer's if the reader has won.
 * @property {number[]} scores X's, for as many of the nodes as have been searched.
 * @property {number} progress The share of the search that is done.
 * @property {Findings | null} findings
 * @property {number | "summary"} shown The index of the moment that is shown, or was shown last. The
 *   summary tells the largest lasting fall.
 */

/** @param {Game} game */
export function canReview(game) {
  const hasMoved = hasReadersMove(game) && game.end !== game.start;
  return Boolean(strengthOf(game)) && hasMoved && game.end.position.depth <= DEEPEST_REVIEW;
}

/**
 * Review the reader's game. If that has been done already, go to the moment that was shown last.
 * @param {State} state
 * @returns {State}
 */
export function startReview(state) {
  const { game, review: last } = state;
  if (!game?.side) return state;
  const { start, end, side } = game;
  /** @type {Player[]} */
  const players = end.position.result === side ? [opponentOf(side), side] : [side];
  const nodes = [start, ...end.path.slice(start.number)];
  const isKnown =
    last?.nodes[0] === start && last.nodes.at(-1) === end && last.players.at(-1) === side;
  const review =
    isKnown && last.findings
      ? last
      : { nodes, players, scores: [], progress: 0, findings: null, shown: 0 };
  return openAt({ ...resume(state), view: "review", review }, review.shown);
}

/**
 * @param {State} state
 * @param {number[]} scores
 * @param {number} progress
 * @returns {State}
 */
export function withProgress(state, scores, progress) {
  return { ...state, review: state.review && { ...state.review, scores, progress } };
}

/**
 * Open the worst moment, or the summary if no move stands out.
 * @param {State} state
 * @param {Findings} findings
 * @returns {State}
 */
export function withFindings(state, findings) {
  const review = state.review && { ...state.review, scores: findings.scores, findings };
  return openAt({ ...state, review }, findings.moments.length ? 0 : "summary");
}

/**
 * Show the summary, or the position before one of the mistakes, and ask for a better move there.
 * @param {State} state
 * @param {Review["shown"]} shown
 * @returns {State}
 */
export function openAt(state, shown) {
  const { review } = state;
  if (!review?.findings) return state;
  const moment = shown === "summary" ? null : review.findings.moments[shown];
  const exercise = moment && newExercise(momentJudge(moment), moment.before);
  const node = moment?.before ?? summarisedAt(review);
  return { ...state, review: { ...review, shown }, exercise, node };
}

/**
 * The position that goes with the summary: the foot of the fall, or else the end of the game.
 * @param {Review} review
 */
export function summarisedAt({ findings, nodes }) {
  const moves = findings?.fall ?? nodes;
  return moves[moves.length - 1];
}

/**
 * The moment that is open, if one is.
 * @param {State} state
 */
export function momentOf({ view, review, exercise }) {
  if (view !== "review" || !exercise || !review || review.shown === "summary") return null;
  return review.findings?.moments[review.shown] ?? null;
}

/** @param {State} state */
export function showBetter(state) {
  const better = momentOf(state)?.better;
  if (!better) return state;
  return withVerdict(state, null, { isRight: true, after: better.line[0], score: better.score });
}

/**
 * Play the mistake, and the replies that show what it gave away.
 * @param {State} state
 */
export function showPlayed(state) {
  const moment = momentOf(state);
  if (!moment) return state;
  const { played, better } = moment;
  const verdict = { isRight: false, after: played.line[0], score: played.score };
  return withVerdict(state, null, { ...verdict, ...punishmentOf(played, better) });
}

/**
 * Play the computer from the better move, if that is shown, or else from before the mistake. The
 * reviewed game waits until the reader comes back to it, however often they branch off again.
 * @param {State} state
 * @returns {State}
 */
export function playOn(state) {
  const { game, reviewed, exercise, node } = state;
  if (!game) return state;
  const from = exercise && !exercise.latest?.isRight ? exercise.asked : node;
  const branch = endingAt(game, from);
  if (reviewed) return { ...withGame({ ...state, reviewed: null }, branch), reviewed };
  return resume({ ...state, game: branch, reviewed: game, undone: null });
}

/**
 * Go back to the review from which the reader has played on.
 * @param {State} state
 */
export function backToReview(state) {
  const { reviewed } = state;
  return reviewed ? startReview(withGame({ ...state, reviewed: null }, reviewed)) : state;
}
