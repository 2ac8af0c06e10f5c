// What a screen is, and the parts that the screens of games and of exercises share.

import { step } from "./state.js";

/** @import { Showing } from "../board/picture.js" */
/** @import { Question } from "../board/view.js" */
/** @import { MoveNode } from "../tree.js" */
/** @import { Words } from "../words.js" */
/** @import { Plot } from "./graph.js" */
/** @import { State } from "./state.js" */

/**
 * All that the reader sees of one state.
 * @typedef {object} Screen
 * @property {Live} [live] Without it, the figure shows.
 * @property {string} heading
 * @property {Result | null} [color] Whose colour the heading has.
 * @property {string} [aside] A few quiet words beside the heading.
 * @property {string} [message] How things stand, and what to do.
 * @property {string} [question] A lesson's note, which has to be read before moving.
 * @property {string} [note] The author's note.
 * @property {Plot} [graph]
 * @property {boolean} [isReview]
 * @property {Action[]} row
 * @property {Action[][]} [menu] The lines of the menu behind "More". It leaves out what is in the row.
 */

/**
 * @typedef {object} Live
 * @property {Showing} showing
 * @property {Question} question
 * @property {Address} [opened] The board to enlarge, if it is not the one to play in.
 * @property {Address | null} [outlined] The place that the pupil pointed at.
 */

/**
 * @typedef {object} Action
 * @property {string} label
 * @property {() => void} run
 * @property {boolean} [isDisabled]
 * @property {boolean} [isChosen] For one of several choices, whether it is the present one.
 */

/**
 * What a screen needs of its page: the words, a few facts, and what its buttons can do.
 * @typedef {object} Page
 * @property {Words} words With long names cut short.
 * @property {Words} fullWords
 * @property {boolean} canShare Whether the page has an address that someone else could open.
 * @property {boolean} isPlaying Whether the figure is moving.
 * @property {string[]} stopEvents The kind of event at each stop, or nothing.
 * @property {(change: (state: State) => State) => void} apply
 * @property {(place: Address) => unknown} pick
 * @property {(direction: 1 | -1) => void} jump
 * @property {() => void} toggle
 * @property {() => void} tryAMove
 * @property {() => void} hint
 * @property {() => void} copyLink
 * @property {() => void} copyGame
 * @property {(() => void) | null} showNextPuzzle
 */

/**
 * The position shown, with the author's marks and the numbers of its moves.
 * @param {State} state
 * @returns {Showing & { overlays: Overlay[] }}
 */
export function showingOf({ data, main, node }) {
  const marks = [node.note.lastingMarks ?? data.study.marks, node.note.marks];
  const path = data.numbered.length ? node.path : [];
  return {
    position: node.position,
    overlays: marks.filter((each) => each !== undefined),
    numbered: data.numbered
      .map((number) => main[number])
      .filter((each) => path[each.number - 1] === each),
  };
}

/**
 * @param {MoveNode} node
 * @param {MoveNode} end
 * @param {Words} words
 */
export function countOf({ number }, { number: count }, words) {
  return count ? words.say("player-count", { number, count }) : "";
}

/**
 * The buttons for the first stop and the last.
 * @param {Page} page
 */
export function ends(page) {
  return [
    change(page, "player-first", (now) => step(now, -Infinity)),
    change(page, "player-last", (now) => step(now, Infinity)),
  ];
}

/**
 * @param {Page} page
 * @param {string} phrase The key of the button's label.
 * @param {() => void} run
 * @returns {Action}
 */
export function action({ words }, phrase, run, isDisabled = false) {
  return { label: words.say(phrase), run, isDisabled };
}

/**
 * A button that does nothing but change the state.
 * @param {Page} page
 * @param {string} phrase
 * @param {(state: State) => State} transition
 */
export function change(page, phrase, transition, isDisabled = false) {
  return action(page, phrase, () => page.apply(transition), isDisabled);
}

/** @param {Words} words */
export function doneMark(words) {
  return `${words.say("exercise-done")} ✓`;
}
