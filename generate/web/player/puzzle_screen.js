// What a puzzle shows, and how it explains a verdict. Nothing here changes anything.

import { toDigits } from "../addresses.js";
import { prizeOf } from "../consequences.js";
import { Position } from "../rules.js";
import { retry } from "./exercise.js";
import { stepAt } from "./judges.js";
import { action, change, doneMark, showingOf } from "./screen_parts.js";
import { rest } from "./state.js";

/** @import { MoveNode } from "../tree.js" */
/** @import { Words } from "../words.js" */
/** @import { Exercise } from "./exercise.js" */
/** @import { Page, Screen } from "./screen_parts.js" */
/** @import { State } from "./state.js" */

/** @typedef {NonNullable<PageData["puzzle"]>} Puzzle */

/**
 * A puzzle is solved by playing it, while the page defends.
 * @param {State} state
 * @param {Page} page
 * @param {Exercise} exercise
 * @param {Puzzle} puzzle
 * @returns {Screen}
 */
export function puzzleScreen(state, page, exercise, puzzle) {
  const { data, main, node } = state;
  const { words, pick, showNextPuzzle } = page;
  const { phase, isDone } = exercise;
  const first = main[data.shown];
  const solver = first.position.player;
  const isSolved = exercise.judge.isGoal(node);
  const isStuck = phase === "explaining" && !isSolved;

  const count = puzzle.length;
  const task = count === 1 ? words.specialCase("wins-in-one", "wins-in") : "wins-in";
  const unsolved = isStuck ? "puzzle-failed" : task;
  let help = action(page, "puzzle-hint", () => page.hint(), phase !== "asking");
  if (isStuck) help = change(page, "puzzle-again", retry);
  if (isSolved && showNextPuzzle) help = action(page, "puzzle-next", showNextPuzzle);
  return {
    live: {
      showing: {
        position: node.position,
        overlays: node === first ? showingOf(state).overlays : [],
        isPuzzle: node === first,
      },
      question: { refusal: puzzleRefusal(state, words), pick, hidesConsequences: true },
    },
    heading: words.say(isSolved ? "puzzle-solved" : unsolved, { ...words.sides(solver), count }),
    color: solver,
    aside: isDone ? doneMark(words) : "",
    message: puzzleMessage(state, exercise, puzzle, words),
    note: first.note.text,
    row: [help, change(page, "player-restart", (now) => rest(now, 0))],
  };
}

/**
 * Why no move is taken in a puzzle just now, other than by the rules. It is empty if one is.
 * @param {State} state
 * @param {Words} words
 */
function puzzleRefusal({ exercise, node }, words) {
  if (!exercise || exercise.phase === "asking" || node.position.result) return "";
  const key = exercise.phase === "replying" ? "puzzle-wait" : "puzzle-stuck";
  return words.say(key, words.sides(exercise.asked.position.player));
}

/**
 * @param {State} state
 * @param {Exercise} exercise
 * @param {Puzzle} puzzle
 * @param {Words} words
 */
function puzzleMessage({ data, main, node }, { phase, asked, latest, judge }, puzzle, words) {
  const { position } = node;
  const first = main[data.shown];
  const count = puzzle.length - Math.ceil((node.number - first.number) / 2);
  const blanks = { ...words.sides(first.position.player), count };
  if (phase === "replying") return words.say("puzzle-wait", blanks);
  if (phase === "asking") {
    return node === first ? `${words.claim(position)}.` : words.say("puzzle-good", blanks);
  }
  if (judge.isGoal(node)) return words.reason(position);
  if (!latest) return words.say("player-looking-back");
  if (position.result) return `${words.say("player-wrong")} ${words.reason(position)}`;
  if (latest.reply)
    return words.say(whyRefuted(node, words), { ...blanks, address: words.place(node.cell) });
  const isSlower = stepAt(asked, first, puzzle)?.slowerWins.includes(toDigits(node.cell));
  if (isSlower) return words.say("puzzle-slower");
  return words.say(count ? "puzzle-too-slow" : "puzzle-no-win", blanks);
}

/**
 * The key of the phrase that says how a reply has spoiled the solver's win.
 * @param {MoveNode} reply
 * @param {Words} words
 */
function whyRefuted({ cell, position, parent }, words) {
  if (words.usesAddress("puzzle-refuted") || !parent) return "puzzle-refuted";
  const prize = prizeOf(position.turn);
  const { depth, rules, whole } = parent.position;
  const ifTheSolverHadPlayedIt = new Position(depth, rules, whole, position.player, null).after(
    cell,
  );
  let key = "puzzle-refuted-here";
  if (prizeOf(ifTheSolverHadPlayedIt.turn)) key = "puzzle-blocked";
  else if (prize) key = words.keyFor("puzzle-outplayed", prize);
  else if (position.region?.length) key = "puzzle-sent-away";
  return words.specialCase(key, "puzzle-refuted-here");
}
