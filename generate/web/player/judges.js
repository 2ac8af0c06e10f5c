// The judges of the kinds of exercise.

import { fromDigits, toDigits } from "../addresses.js";
import { largestWin } from "../consequences.js";
import { reasonFor } from "../reasons.js";
import { costOf, punishmentOf, weigh } from "../search/findings.js";

/** @import { Moment, Weighed } from "../search/findings.js" */
/** @import { MoveNode } from "../tree.js" */
/** @import { Judge, Verdict } from "./exercise.js" */

/** A lesson's side line may be a whole game, so only this many of its moves are looked at. */
const LONGEST_REFUTATION = 5;
/** In a review, a move is nearly as good as the best if it costs only this share of the mistake. */
const FORGIVEN_SHARE = 1 / 3;
const MOST_FORGIVEN = 0.1;

/**
 * The judge of a page that is an exercise.
 * @param {PageData} data
 * @param {MoveNode[]} main The start, and the moves of the author's main line.
 * @param {MoveNode[]} stops
 */
export function judgeOf({ shown, puzzle, lesson, isQuiz }, main, stops) {
  if (puzzle) return puzzleJudge(main[shown], puzzle);
  if (lesson) return lessonJudge(main[shown], main[lesson.last]);
  return isQuiz ? quizJudge(stops) : null;
}

/**
 * A quiz asks, at each stop, where the next move has to go.
 * @param {MoveNode[]} stops
 * @returns {Judge}
 */
function quizJudge(stops) {
  /** @type {Judge["isQuestion"]} */
  const isQuestion = ({ position }) => position.sentTo !== null && !position.result;
  return {
    kind: "quiz",
    isQuestion,
    verdictOn: (asked, place) => ({ isRight: asked.position.allows(place), after: asked }),
    // It is done once the pupil has tried every question, or been shown its answer.
    isGoal: (_, attempts = []) =>
      stops.filter(isQuestion).every((stop) => attempts.some((each) => each.asked === stop)),
  };
}

/**
 * A puzzle asks for moves that win in time. Python has worked out every reply beforehand.
 * @param {MoveNode} first
 * @param {NonNullable<PageData["puzzle"]>} puzzle
 * @returns {Judge}
 */
function puzzleJudge(first, puzzle) {
  return {
    kind: "puzzle",
    isQuestion: (node) => Boolean(stepAt(node, first, puzzle)),
    verdictOn(asked, cell, repeats) {
      const step = stepAt(asked, first, puzzle);
      const [digits, after] = [toDigits(cell), asked.try(cell)];
      const defences = step?.wins[digits];
      // Someone who plays the same move again meets another defence.
      const defence = defences?.[repeats % defences.length]?.[0];
      const refutation = step?.slowerWins.includes(digits) ? "" : step?.refutations[digits];
      const reply = defence ?? refutation;
      return {
        isRight: Boolean(defences),
        after,
        reply: reply ? after.try(fromDigits(reply)) : undefined,
      };
    },
    solution: (asked) => Object.keys(stepAt(asked, first, puzzle)?.wins ?? {}).map(fromDigits)[0],
    isGoal: ({ position }) => position.result === first.position.player,
  };
}

/**
 * The step of a puzzle's answer at a position, if the solver is to move there and can win in time.
 * @param {MoveNode} node
 * @param {MoveNode} first
 * @param {NonNullable<PageData["puzzle"]>} puzzle
 * @returns {PuzzleStep | undefined}
 */
export function stepAt(node, first, puzzle) {
  if (node === first) return puzzle.steps[0];
  const move = node.parent;
  if (!move?.parent || move.number <= first.number) return undefined;
  const defences = stepAt(move.parent, first, puzzle)?.wins[toDigits(move.cell)];
  const next = defences?.find(([reply]) => reply === toDigits(node.cell))?.[1];
  return typeof next === "number" ? puzzle.steps[next] : undefined;
}

/**
 * A lesson asks for the moves of its author's line, and replies with that line's other moves.
 * @param {MoveNode} first
 * @param {MoveNode} last
 * @returns {Judge}
 */
function lessonJudge(first, last) {
  const pupil = first.position.player;
  /** The positions that right moves and the page's replies lead to. */
  const reached = new Set([first]);
  const onward = (/** @type {MoveNode} */ node) => (node === last ? [] : node.children);
  for (const node of reached) {
    const [own, ...others] = onward(node);
    const alsoRight = node.position.player === pupil ? others.filter(isPraised) : [];
    for (const each of own ? [own, ...alsoRight] : []) reached.add(each);
  }
  return {
    kind: "lesson",
    isQuestion: (node) =>
      reached.has(node) && node.position.player === pupil && onward(node).length > 0,
    verdictOn(asked, cell) {
      const after = asked.try(cell);
      if (reached.has(after)) return { isRight: true, after, reply: onward(after)[0] };
      const why = authorsObjection(after) ?? whatIsGivenAway(after, asked.children[0]);
      return { isRight: false, after, comesBack: true, ...why };
    },
    solution: (asked) => asked.children[0]?.cell,
    isGoal: (node) => reached.has(node) && !onward(node).length,
  };
}

/**
 * Whether a move has `!` or `!!`.
 * @param {MoveNode} node
 */
function isPraised({ note }) {
  return /^!(?!\?)/.test(note.glyph ?? "");
}

/**
 * The first note of a wrong side line, and the moves that lead up to it or reply to it.
 * @param {MoveNode} wrong
 * @returns {Partial<Verdict> | null}
 */
function authorsObjection(wrong) {
  const line = wrong.end.path.slice(wrong.number - 1).slice(0, LONGEST_REFUTATION);
  const noted = line.findIndex(({ note }) => note.text);
  return noted < 0 ? null : { note: line[noted].note.text, reply: line[Math.max(1, noted)] };
}

/**
 * What a wrong move gives away, unless the right one does so too, and the reply that takes it.
 * @param {MoveNode} wrong
 * @param {MoveNode} right
 * @returns {Partial<Verdict>}
 */
function whatIsGivenAway(wrong, right) {
  const [cost, costAnyway] = [wrong, right].map((move) => {
    const win = largestWin(move.position);
    const reply = win ? move.try(win.cell) : undefined;
    const positions = reply ? [move.position, reply.position] : [move.position];
    return { reply, reason: reasonFor({ positions }) };
  });
  const [one, other] = [cost.reason, costAnyway.reason];
  return one?.kind === other?.kind && one?.board.length === other?.board.length ? {} : cost;
}

/**
 * A moment of a review asks for a move that is nearly as good as the best.
 * @param {Moment} moment
 * @returns {Judge}
 */
export function momentJudge(moment) {
  const { before, played, better } = moment;
  const enough = better.score - Math.min(MOST_FORGIVEN, FORGIVEN_SHARE * costOf(moment));
  /** @type {(tried: Weighed) => Verdict} */
  function verdictFrom(tried) {
    const [after, score] = [tried.line[0], tried.score];
    if (score >= enough) return { isRight: true, after, score };
    return { isRight: false, after, score, comesBack: true, ...punishmentOf(tried, better) };
  }
  return {
    kind: "moment",
    isQuestion: (node) => node === before,
    verdictOn(asked, cell) {
      const known = [played, better].find(({ line }) => line[0] === asked.try(cell));
      return known ? verdictFrom(known) : null;
    },
    *searchedVerdict(after) {
      return verdictFrom(yield* weigh(after));
    },
    isGoal: () => false,
  };
}
