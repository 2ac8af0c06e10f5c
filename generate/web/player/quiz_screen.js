// What a quiz shows, and how it explains a verdict. Nothing here changes anything.

import { sentences } from "../words.js";
import { answer, forgetAnswers, scoreOf } from "./exercise.js";
import { action, change, countOf, doneMark, ends, showingOf } from "./screen_parts.js";
import { firstStop, rest, step } from "./state.js";

/** @import { Position } from "../rules.js" */
/** @import { Words } from "../words.js" */
/** @import { Exercise } from "./exercise.js" */
/** @import { Page, Screen } from "./screen_parts.js" */
/** @import { State } from "./state.js" */

/**
 * The spots in a quiz's answer, which is a smallest board, or a cell in plain tic-tac-toe.
 * @param {number} depth
 */
function answerLength(depth) {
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
      ? change(page, "player-restart", (now) => rest(forgetAnswers(now), firstStop(now)))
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
    aside: sentences(exercise.isDone ? doneMark(words) : "", countOf(node, end, words)),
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
  return sentences(words.say("player-wrong"), whyNotThere(position, latest.place, words));
}

/**
 * Say why play does not go to `place`, without saying where it does go.
 * @param {Position} position
 * @param {Address} place
 * @param {Words} words
 */
function whyNotThere(position, place, words) {
  if (position.closedPlace(place)) return words.refusal(position, place);
  if (!position.turn) return words.say("player-try-again");
  const level = position.destination.findIndex((spot, index) => spot !== place[index]);
  // Each step of the way there is picked by the step of the last move that lies one level further in.
  const key = ["quiz-wrong-cell", "quiz-wrong-board"][place.length - 1 - level];
  return words.say(key ?? "quiz-wrong-level", { spot: words.path([place[level]]) });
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
