// What a quiz and a puzzle show, and how they explain a verdict. Nothing here changes anything.

import { fromDigits, toDigits } from "../addresses.js";
import { prizeOf } from "../consequences.js";
import { Position } from "../rules.js";
import { answer, clearScore, retry, scoreOf } from "./exercise.js";
import { stepAt } from "./judges.js";
import { action, change, countOf, ends, showingOf } from "./screen_parts.js";
import { firstStop, rest, step } from "./state.js";

/** @import { MoveNode } from "../tree.js" */
/** @import { Words } from "../words.js" */
/** @import { Exercise } from "./exercise.js" */
/** @import { Page, Screen } from "./screen_parts.js" */
/** @import { State } from "./state.js" */

/** @typedef {NonNullable<PageData["puzzle"]>} Puzzle */

/**
 * The spots in a quiz's answer, which is a smallest board, or a cell in plain tic-tac-toe.
 * @param {number} depth
 */
export function answerLength(depth) {
  return Math.max(1, depth - 1);
}

/**
 * A quiz hides where each move sends, and its note, until the pupil has pointed there.
 * @param {State} state
 * @param {Page} page
 * @param {Exercise} exercise
 * @returns {Screen}
 */
export function quizScreen(state, page, exercise) {
  const { node, end, stop, stops } = state;
  const { words, pick } = page;
  const isAsking = exercise.phase === "asking";
  const isLast = stop === stops.length - 1;
  const showing = showingOf(state);
  const overlays = showing.overlays.filter((each) => !isAsking || each !== node.note.marks);

  const help = isAsking
    ? change(page, "player-reveal", (now) => answer(now, null))
    : action(page, "player-try", () => page.tryAMove());
  const back = change(page, "player-back", (now) => step(now, -1), stop <= firstStop(state));
  const onward =
    isLast && !isAsking
      ? change(page, "player-restart", (now) => rest(clearScore(now), firstStop(now)))
      : change(page, "player-next", (now) => step(now, 1), isLast);
  const message = isAsking ? quizQuestion(exercise, words) : quizAnswer(state, exercise, words);
  // The second half of a double tap must not wipe out the praise for the first.
  const refusal = exercise.latest?.isRight
    ? message
    : words.say("player-go-on", { button: onward.label });
  return {
    live: {
      showing: { ...showing, overlays, hidesRegion: isAsking },
      question: isAsking ? { length: answerLength(words.depth), pick } : { refusal, pick },
      opened: isAsking && exercise.latest ? [] : undefined,
      outlined: exercise.latest?.place,
    },
    heading: words.move(node),
    aside: countOf(node, end, words),
    message,
    note: isAsking ? "" : node.note.text,
    ...(stops.length > 1
      ? { row: [back, help, onward], menu: [ends(page)] }
      : { row: isAsking ? [help] : [help, onward] }),
  };
}

/**
 * The question, or why the latest answer to it was wrong.
 * @param {Exercise} exercise
 * @param {Words} words
 */
function quizQuestion({ asked: { position }, latest }, words) {
  if (!latest?.place)
    return words.say(words.depth > 1 ? "player-question" : "player-question-cell");
  const closed = position.closedPlace(latest.place) ? words.refusal(position, latest.place) : "";
  return sentences(words.say("player-wrong"), closed, words.say("player-try-again"));
}

/**
 * The sentences that follow an answer. The last one also gets the pupil's score.
 * @param {State} state
 * @param {Exercise} exercise
 * @param {Words} words
 */
function quizAnswer({ node, stop, stops }, exercise, words) {
  const count = stops.filter(exercise.judge.isQuestion).length;
  const isScored = stop === stops.length - 1 && count > 1;
  return sentences(
    exercise.latest?.isRight ? words.say("player-right") : "",
    words.standing(node.position),
    isScored ? words.say("player-score", { number: scoreOf(exercise), count }) : "",
  );
}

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
    aside: isDone && !isSolved ? "✓" : "",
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
export function puzzleRefusal({ exercise, node }, words) {
  if (!exercise || exercise.phase === "asking" || node.position.result) return "";
  const key = exercise.phase === "replying" ? "puzzle-wait" : "puzzle-stuck";
  return words.say(key, words.sides(exercise.asked.position.player));
}

/**
 * A move that still wins in time, if the position shown has one.
 * @param {State} state
 * @param {Puzzle} puzzle
 */
export function puzzleHint({ data, main, node }, puzzle) {
  const [digits] = Object.keys(stepAt(node, main[data.shown], puzzle)?.wins ?? {});
  return digits ? fromDigits(digits) : null;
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

/** @param {string[]} parts */
function sentences(...parts) {
  return parts.filter(Boolean).join(" ");
}
