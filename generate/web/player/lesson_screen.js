// What a lesson shows: its author's question, and under that, why the latest try was wrong.

import { asWritten } from "../tree.js";
import { sentences } from "../words.js";
import { forgetAnswers, retry, wrongTries } from "./exercise.js";
import { action, change, doneMark, showingOf } from "./screen_parts.js";
import { rest } from "./state.js";

/** @import { MoveNode } from "../tree.js" */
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
  const { words, pick, showNextPuzzle } = page;
  const { phase, asked, latest, isDone } = exercise;
  const first = main[data.shown];
  const wrong = latest && !latest.isRight ? latest : null;
  const isAsking = phase === "asking";

  const row = [];
  if (wrong && !isAsking) row.push(change(page, "puzzle-again", retry));
  if (isAsking && wrongTries(exercise) >= WRONG_TRIES_BEFORE_HELP) {
    row.push(action(page, "lesson-show", () => page.hint()));
  }
  if (isDone && showNextPuzzle) row.push(action(page, "player-next", showNextPuzzle));
  if (asked !== first || isDone) {
    row.push(change(page, "player-restart", (now) => rest(forgetAnswers(now), 0)));
  }

  const number = (asked.number - first.number) / 2 + 1;
  const last = main[data.lesson?.last ?? 0];
  const count = Math.ceil(((asked.leadsTo(last) ? last : asked.end).number - first.number) / 2);
  const heading = lessonHeading(exercise, words.nameAndSign(first.position.player), words);
  const question = notesUpTo(wrong ? asked : node, first);
  // The page only says how things stand where the author says nothing, or the game is over.
  let message =
    (isAsking && !question) || node.position.result ? words.standing(node.position) : "";
  if (wrong) message = wrong.note || whyNot(wrong, words);
  const refusal = isDone ? words.say("lesson-over") : message || heading;
  const showing = showingOf(state);
  // A wrong move's marks stay for as long as its note does.
  const marks = wrong?.after !== node && wrong?.after.note.marks;
  return {
    live: {
      showing: { ...showing, overlays: [...showing.overlays, ...(marks ? [marks] : [])] },
      question: { refusal: isAsking ? "" : refusal, pick, hidesConsequences: true },
    },
    heading,
    color: wrong ? null : first.position.player,
    aside: isDone || count < 2 ? "" : words.say("player-count", { number, count }),
    message,
    question,
    note: first.note.text,
    row,
  };
}

/**
 * The author's words that a lesson may show as its question, and as its message. The page keeps
 * room for the longest of each, so that the board stays where it is.
 * @param {State} state
 */
export function lessonNotes({ data, main, exercise }) {
  const first = main[data.shown];
  const nodes = asWritten(first).map(([node]) => node);
  const asked = nodes.filter((node) => exercise?.judge.isQuestion(node));
  const ends = nodes.filter((node) => exercise?.judge.isGoal(node));
  const verdicts = asked.flatMap((node) =>
    node.children.map(({ cell }) => exercise?.judge.verdictOn(node, cell, 0)),
  );
  return {
    questions: [...asked, ...ends].map((node) => notesUpTo(node, first)),
    messages: verdicts.flatMap((verdict) => verdict?.note ?? []),
  };
}

/**
 * The note on a position of the lesson's line. After the page's reply, the note on the pupil's own
 * move comes first, since there has been no time to read it.
 * @param {MoveNode} node
 * @param {MoveNode} first
 */
function notesUpTo(node, first) {
  const isReply = node !== first && node.position.player === first.position.player;
  return sentences(isReply && node.parent?.note.text, node.note.text);
}

/**
 * @param {Exercise} exercise
 * @param {string} player
 * @param {Words} words
 */
function lessonHeading({ phase, latest, isDone }, player, words) {
  const isAsking = phase === "asking";
  if (latest && !latest.isRight) {
    return sentences(words.say("lesson-wrong"), isAsking ? words.say("player-try-again") : "");
  }
  const yourMove = isAsking ? words.say("computer-your-move", { player }) : "";
  return sentences(latest ? words.say("player-right") : "", isDone ? doneMark(words) : yourMove);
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
