// What a move did besides leaving a mark: the boards that it settled, and an escalation.

import { isInside } from "../addresses.js";

/** @import { Position } from "../rules.js" */
/** @import { Words } from "../words.js" */

export class Events {
  /**
   * @param {Address} focus Boards that are out of its view do not count.
   * @param {boolean} hidesEscalations In a quiz, one would give the answer away.
   */
  constructor(focus, hidesEscalations) {
    this.focus = focus;
    this.hidesEscalations = hidesEscalations;
  }

  /**
   * The name of the event's colour, or nothing.
   * @param {Position} position
   */
  kind(position) {
    const outermost = this.#settled(position).at(-1);
    if (outermost) return `won-${outermost.result}`;
    return this.#escalates(position) ? "escalation" : "";
  }

  /**
   * @param {Position} position
   * @param {Words} words
   */
  describe(position, words) {
    const sentences = this.#settled(position).map((each) => `${words.settled(each)}.`);
    if (this.#escalates(position)) sentences.push(words.reason(position));
    return [...new Set(sentences)].join(" "); // Two groups won at once read the same.
  }

  /** @param {Position} position */
  #settled({ turn }) {
    const { focus } = this;
    return (turn?.settled ?? []).filter(
      ({ board }) => isInside(board, focus) || isInside(focus, board),
    );
  }

  /** @param {Position} position */
  #escalates({ turn, escalated }) {
    return Boolean(turn && escalated && !this.hidesEscalations);
  }
}
