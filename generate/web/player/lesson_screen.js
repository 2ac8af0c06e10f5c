// What a lesson shows: its author's question, and what is said of the latest try.

import { asWritten } from "../tree.js";
import { forgetAnswers, retry, wrongTries } from "./exercise.js";
import { action, change, doneMark, sentences, showingOf } from "./screen_parts.js";
import { rest } from "./state.js";

/** @import { Words } from "../words.js" */
/** @import { Attempt, Exercise } from "./exercise.js" */
/** @import { Page, Screen } from "./screen_parts.js" */
/** @import { State } from "./state.js" */

const WRONG_TRIES_BEFORE_HELP = 2;

/**
 * @param {State} state
 * @param {Page} page
 * @param {Exercise} exercise
 * @returns {Screen}
 */
export function lessonScreen(state, page, exercise) {
  const { data, main, node } = state;
  const { words, pick } = page;
  const { phase, asked, latest, isDone } = exercise;
  const first = main[data.shown];
  const isWrong = Boolean(latest && !latest.isRight);
  const isAsking = phase === "asking";

  const row = [];
  if (isWrong && !isAsking) row.push(change(page, "puzzle-again", retry));
  if (isAsking && wrongTries(exercise) >= WRONG_TRIES_BEFORE_HELP) {
    row.push(action(page, "lesson-show", () => page.hint()));
  }
  if (isDone && page.showNextPuzzle) row.push(action(page, "player-next", page.showNextPuzzle));
  const restart = (/** @type {State} */ now) => rest(forgetAnswers(now), 0);
  if (asked !== first || isDone) row.push(change(page, "player-restart", restart));

  const showing = showingOf(state);
  // A wrong move's marks stay for as long as its note does.
  const objection = isWrong && latest?.after !== node && latest?.after.note.marks;
  const question = isDone ? node.note.text : asked.note.text;
  const message = lessonMessage(state, exercise, words);
  const refusal = isDone
    ? words.say("lesson-over")
    : message || words.say(isWrong ? "lesson-wrong" : "player-right");
  return {
    live: {
      showing: { ...showing, overlays: [...showing.overlays, ...(objection ? [objection] : [])] },
      question: { refusal: isAsking ? "" : refusal, pick, hidesConsequences: true },
    },
    heading: lessonHeading(exercise, words.nameAndSign(first.position.player), words),
    color: isWrong ? null : first.position.player,
    message,
    // A question that has been answered would read as if it still had to be.
    question: latest?.isRight && phase === "replying" ? "" : question,
    row,
  };
}

/**
 * The notes that a lesson may show as its message, and as its question. The page keeps room for
 * the longest of each, so that the board stays where it is.
 * @param {State} state
 */
export function lessonNotes({ data, main, exercise }) {
  const first = main[data.shown];
  const nodes = asWritten(first).flatMap(([node]) => (node.note.text ? [node] : []));
  const isInQuestionsPlace = (/** @type {typeof first} */ node) =>
    exercise?.judge.isQuestion(node) || exercise?.judge.isGoal(node);
  const last = data.lesson?.last ?? 0;
  const shown = nodes.filter((node) => node.number <= last || !main[last].leadsTo(node));
  return {
    messages: shown.filter((node) => !isInQuestionsPlace(node)).map(({ note }) => note.text ?? ""),
    questions: shown.filter(isInQuestionsPlace).map(({ note }) => note.text ?? ""),
  };
}

/**
 * @param {Exercise} exercise
 * @param {string} player
 * @param {Words} words
 */
function lessonHeading({ phase, latest, isDone }, player, words) {
  if (latest && !latest.isRight) {
    return sentences(
      words.say("lesson-wrong"),
      phase === "asking" ? words.say("player-try-again") : "",
    );
  }
  const yourMove = phase === "asking" ? words.say("computer-your-move", { player }) : "";
  return sentences(latest ? words.say("player-right") : "", isDone ? doneMark(words) : yourMove);
}

/**
 * What is said of the latest try, or else how things stand.
 * @param {State} state
 * @param {Exercise} exercise
 * @param {Words} words
 */
function lessonMessage({ node }, { phase, latest, isDone }, words) {
  if (latest && !latest.isRight) {
    return latest.note || whyNot(latest, words);
  }
  // The note on the last move of all is shown in the question's place.
  if (latest?.note && !(isDone && latest.after === node)) return latest.note;
  return phase === "asking" || node.position.result ? words.standing(node.position) : "";
}

/**
 * What a wrong move gives away, or else only what it does.
 * @param {Attempt} attempt
 * @param {Words} words
 */
function whyNot({ asked, after: { position }, reason }, words) {
  const mover = asked.position.player;
  if (reason) return words.whyMistaken(reason, mover);
  if (position.result === mover) return words.say("lesson-wins-too");
  if (!position.region?.length || position.escalated) return "";
  return words.say("lesson-sent", { ...words.sides(mover), path: words.path(position.region) });
}
