// Runs a search in short slices between the page's other work. At rest it has no timer.

import { search } from "../search/alpha_beta.js";

/** @import { Position } from "../rules.js" */
/** @import { Strength } from "../search/alpha_beta.js" */

const SLICE_MS = 6;
/** On a slow device the search ends after this long, whatever is left of its budget. */
const LONGEST_SEARCH_MS = 650;

export class Thinker {
  /**
   * The position that is being thought about.
   * @type {Position | null}
   */
  position = null;
  #timer = 0;
  #notBefore = 0;
  #resume = () => {};

  /**
   * Look for a move, in place of any that was being looked for.
   * @param {Position} position
   * @param {Strength} strength
   * @param {number} pause How many milliseconds to take at least, unless hurried.
   * @param {(cell: Address) => void} done
   */
  start(position, strength, pause, done) {
    const began = performance.now();
    const work = search(position, strength);
    /** @type {Address | undefined} */
    let found;
    this.position = position;
    this.#notBefore = began + pause;
    let deadline = began + LONGEST_SEARCH_MS;
    this.#resume = () => {
      // A hidden tab's timers are slow, and nobody is held up there, so it searches in one go.
      if (document.hidden) deadline = performance.now() + LONGEST_SEARCH_MS;
      const sliceEnd = document.hidden ? Infinity : performance.now() + SLICE_MS;
      while (!found && performance.now() < sliceEnd) {
        found = work.next(performance.now() > deadline).value?.cell;
      }
      const wait = this.#notBefore - performance.now();
      if (!found || wait > 0) {
        this.#resumeIn(found ? wait : 0);
      } else {
        this.position = null;
        done(found);
      }
    };
    this.#resumeIn(0);
  }

  /** Give the move as soon as it is found. */
  hurry() {
    this.#notBefore = 0;
    if (this.position) this.#resumeIn(0);
  }

  stop() {
    clearTimeout(this.#timer);
    this.position = null;
  }

  /** @param {number} milliseconds */
  #resumeIn(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.#resume, milliseconds);
  }
}
