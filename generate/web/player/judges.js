// The judges of the kinds of exercise.

import { fromDigits, toDigits } from "../addresses.js";

/** @import { MoveNode } from "../tree.js" */
/** @import { Judge } from "./exercise.js" */

/**
 * A quiz asks, at each stop, where the next move has to go.
 * @param {MoveNode[]} stops
 * @returns {Judge}
 */
export function quizJudge(stops) {
  return {
    isQuestion: ({ position }) => position.sentTo !== null && !position.result,
    verdictOn: (asked, place) => ({ isRight: asked.position.allows(place), after: asked }),
    isGoal: (node) => node === stops.at(-1),
  };
}

/**
 * A puzzle asks for moves that win in time. Python has worked out every reply beforehand.
 * @param {MoveNode} first
 * @param {NonNullable<PageData["puzzle"]>} puzzle
 * @returns {Judge}
 */
export function puzzleJudge(first, puzzle) {
  return {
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
