// An exercise asks, judges every answer, explains, lets the pupil try again, and is done at last.
// Only its judge makes it a quiz, a puzzle, a lesson or a moment of a review. These are
// transitions, like those of state.js.

/** @import { Reason } from "../reasons.js" */
/** @import { Work } from "../search/alpha_beta.js" */
/** @import { MoveNode } from "../tree.js" */
/** @import { State } from "./state.js" */

/**
 * @typedef {object} Judge
 * @property {"quiz" | "puzzle" | "lesson" | "moment"} kind
 * @property {(node: MoveNode) => boolean} isQuestion Whether there is something to answer here.
 * @property {(asked: MoveNode, place: Address, repeats: number) => Verdict | null} verdictOn
 *   `repeats` is how often the pupil has given this answer before. Null means that it takes a search.
 * @property {(after: MoveNode) => Work<Verdict>} [searchedVerdict]
 * @property {(asked: MoveNode) => Address | undefined} [solution] A right move.
 * @property {(node: MoveNode, attempts?: Attempt[]) => boolean} isGoal Whether getting past this
 *   position ends it all.
 */

/**
 * @typedef {object} Verdict
 * @property {boolean} isRight
 * @property {MoveNode} after The position once the answer is given. Pointing leaves it as it was.
 * @property {MoveNode} [reply] The end of the moves that the page then plays, if it plays any.
 * @property {boolean} [comesBack] Whether the question then comes back by itself.
 * @property {string} [note] What the author says against the answer.
 * @property {Reason | null} [reason] What the answer gives away or misses.
 * @property {number} [score] The chances that the answer leaves its player.
 */

/**
 * An answer and its verdict. The place is null if the pupil asked to be shown something.
 * @typedef {Verdict & { asked: MoveNode, place: Address | null }} Attempt
 */

/**
 * @typedef {object} Exercise
 * @property {Judge} judge
 * @property {"asking" | "judging" | "replying" | "explaining"} phase
 * @property {MoveNode} asked The position of the latest question.
 * @property {Attempt | null} latest The attempt that is being explained.
 * @property {Attempt[]} attempts All that have been made.
 * @property {boolean} isDone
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
 * Judge an answer, or show the move while the judge searches for its verdict.
 * @param {State} state
 * @param {Address | null} place Null asks to be shown the answer.
 * @returns {State}
 */
export function answer(state, place) {
  const { exercise } = state;
  if (exercise?.phase !== "asking") return state;
  const { judge, asked, attempts } = exercise;
  if (!place) return withVerdict(state, null, { isRight: false, after: asked });
  const repeats = attempts.filter((each) => each.asked === asked && `${each.place}` === `${place}`);
  const verdict = judge.verdictOn(asked, place, repeats.length);
  if (verdict) return withVerdict(state, place, verdict);
  return { ...state, node: asked.try(place), exercise: { ...exercise, phase: "judging" } };
}

/**
 * Act on a verdict. A wrong answer that leaves the position as it was leaves the question open too.
 * @param {State} state
 * @param {Address | null} place
 * @param {Verdict} verdict
 * @returns {State}
 */
export function withVerdict(state, place, verdict) {
  if (!state.exercise) return state;
  const { asked, attempts } = state.exercise;
  const latest = { ...verdict, asked, place };
  const exercise = { ...state.exercise, latest, attempts: [...attempts, latest] };
  const { isRight, after, reply } = verdict;
  const judged = { ...state, exercise, end: after === asked ? state.end : after, notice: null };
  if (reply && reply !== after) {
    return { ...judged, node: after, exercise: { ...exercise, phase: "replying" } };
  }
  return place && !isRight && after === asked ? judged : explain(judged, after);
}

/**
 * Make the next move of the page's reply. After a right answer, that may ask the next question.
 * @param {State} state
 * @returns {State}
 */
export function reply(state) {
  const { exercise } = state;
  const last = exercise?.phase === "replying" && exercise.latest?.reply;
  if (!last) return state;
  const node = last.backTo(state.node.number + 1);
  const moved = { ...state, node, end: node };
  if (node !== last) return moved;
  if (!exercise.judge.isQuestion(node)) return explain(moved, node);
  return { ...moved, exercise: { ...exercise, phase: "asking", asked: node } };
}

/**
 * Ask the latest question again. What was said of a wrong try stays until the next.
 * @param {State} state
 * @returns {State}
 */
export function retry(state) {
  const { exercise } = state;
  if (!exercise) return state;
  const latest = exercise.latest?.comesBack ? exercise.latest : null;
  return { ...state, node: exercise.asked, exercise: { ...exercise, phase: "asking", latest } };
}

/**
 * Forget the pupil's answers. A quiz or a puzzle stays done, but a lesson has to be done again.
 * @param {State} state
 * @returns {State}
 */
export function forgetAnswers(state) {
  const { exercise } = state;
  if (!exercise) return state;
  const isDone = exercise.isDone && exercise.judge.kind !== "lesson";
  return { ...state, exercise: { ...exercise, attempts: [], isDone } };
}

/**
 * How many wrong answers the latest question has had.
 * @param {Exercise} exercise
 */
export function wrongTries({ asked, attempts }) {
  return attempts.filter((each) => each.asked === asked && each.place && !each.isRight).length;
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
  const isDone = exercise.isDone || exercise.judge.isGoal(node, exercise.attempts);
  return { ...state, node, exercise: { ...exercise, phase: "explaining", isDone } };
}
