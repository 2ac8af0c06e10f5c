// An exercise asks, judges every answer, explains, lets the pupil try again, and is done at last.
// Only its judge makes it a quiz or a puzzle. These are transitions, like those of state.js.

/** @import { MoveNode } from "../tree.js" */
/** @import { State } from "./state.js" */

/**
 * @typedef {object} Judge
 * @property {(node: MoveNode) => boolean} isQuestion Whether there is something to answer here.
 * @property {(asked: MoveNode, place: Address, repeats: number) => Verdict} verdictOn `repeats` is
 *   how often the pupil has given this answer before.
 * @property {(node: MoveNode) => boolean} isGoal Whether getting past this position ends it all.
 */

/**
 * @typedef {object} Verdict
 * @property {boolean} isRight
 * @property {MoveNode} after The position once the answer is given. Pointing leaves it as it was.
 * @property {MoveNode} [reply] The position after the page's reply, if it makes one.
 */

/**
 * An answer and its verdict. The place is null if the pupil asked to be shown the answer.
 * @typedef {Verdict & { asked: MoveNode, place: Address | null }} Attempt
 */

/**
 * @typedef {object} Exercise
 * @property {Judge} judge
 * @property {"asking" | "replying" | "explaining"} phase
 * @property {MoveNode} asked The position of the latest question.
 * @property {Attempt | null} latest The attempt that is being explained.
 * @property {Attempt[]} attempts All that have been made.
 * @property {boolean} isDone It stays true when the pupil starts again.
 */

/**
 * @param {Judge} judge
 * @param {MoveNode} asked
 * @returns {Exercise}
 */
export function newExercise(judge, asked) {
  return { judge, phase: "asking", asked, latest: null, attempts: [], isDone: false };
}

/**
 * Show a position, and ask its question if it has one.
 * @param {State} state
 * @param {MoveNode} node
 * @returns {State}
 */
export function ask(state, node) {
  const { exercise } = state;
  if (!exercise) return { ...state, node };
  if (exercise.judge.isQuestion(node)) {
    return {
      ...state,
      node,
      exercise: { ...exercise, phase: "asking", asked: node, latest: null },
    };
  }
  return explain({ ...state, exercise: { ...exercise, latest: null } }, node);
}

/**
 * Judge an answer. A wrong one that leaves the position as it was leaves the question open too.
 * @param {State} state
 * @param {Address | null} place Null asks to be shown the answer.
 * @returns {State}
 */
export function answer(state, place) {
  if (state.exercise?.phase !== "asking") return state;
  const { judge, asked, attempts } = state.exercise;
  const repeats = attempts.filter((each) => each.asked === asked && `${each.place}` === `${place}`);
  /** @type {Verdict} */
  const verdict = place
    ? judge.verdictOn(asked, place, repeats.length)
    : { isRight: false, after: asked };
  const latest = { ...verdict, asked, place };
  const exercise = { ...state.exercise, latest, attempts: [...attempts, latest] };
  const { isRight, after, reply } = verdict;
  const judged = { ...state, exercise, end: after === asked ? state.end : after, notice: null };
  if (reply) return { ...judged, node: after, exercise: { ...exercise, phase: "replying" } };
  return place && !isRight && after === asked ? judged : explain(judged, after);
}

/**
 * Make the page's reply. After a right answer, that may ask the next question.
 * @param {State} state
 * @returns {State}
 */
export function reply(state) {
  const { exercise } = state;
  const node = exercise?.phase === "replying" && exercise.latest?.reply;
  if (!node) return state;
  if (!exercise.judge.isQuestion(node)) return explain({ ...state, end: node }, node);
  return { ...state, node, end: node, exercise: { ...exercise, phase: "asking", asked: node } };
}

/**
 * Ask the latest question again.
 * @param {State} state
 */
export function retry(state) {
  return state.exercise ? ask(state, state.exercise.asked) : state;
}

/**
 * Forget the pupil's answers, so that they are scored afresh.
 * @param {State} state
 * @returns {State}
 */
export function clearScore(state) {
  return { ...state, exercise: state.exercise && { ...state.exercise, attempts: [] } };
}

/**
 * How many questions were answered rightly at the first try.
 * @param {Exercise} exercise
 */
export function scoreOf({ attempts }) {
  const firsts = new Map([...attempts].reverse().map(({ asked, isRight }) => [asked, isRight]));
  return [...firsts.values()].filter(Boolean).length;
}

/**
 * @param {State} state
 * @param {MoveNode} node
 * @returns {State}
 */
function explain(state, node) {
  const { exercise } = state;
  if (!exercise) return state;
  const isDone = exercise.isDone || exercise.judge.isGoal(node);
  return { ...state, node, exercise: { ...exercise, phase: "explaining", isDone } };
}
