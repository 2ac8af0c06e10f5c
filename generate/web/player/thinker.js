// Runs a search in short slices between the page's other work. At rest it has no timer.

import { search } from "../search/alpha_beta.js";

/** @import { Position } from "../rules.js" */
/** @import { Strength, Work } from "../search/alpha_beta.js" */

/**
 * How a search shares its time, in milliseconds.
 * @typedef {object} Pace
 * @property {number} slice How long it may hold the page up at a time.
 * @property {number} [pause] How long it takes at least, unless it is hurried.
 * @property {number} [longest] When it has to end, whatever is left of its budget.
 * @property {() => void} [betweenSlices]
 */

/** The computer thinks while the reader's move is still being animated. */
const SLICE_MS = 6;
/** On a slow device the search for a move ends after this long. */
const LONGEST_SEARCH_MS = 650;
/** A hidden tab's timers are slow, and nobody is held up there, so a move is found in one slice. */
const HIDDEN_SLICE_MS = 1000;

export class Thinker {
  /**
   * What is being thought about, such as a position.
   * @type {unknown}
   */
  subject = null;
  #timer = 0;
  #notBefore = 0;
  #resume = () => {};

  /**
   * Look for a move, in place of whatever was being looked for.
   * @param {Position} position
   * @param {Strength} strength
   * @param {number} pause How many milliseconds to take at least, unless hurried.
   * @param {(cell: Address) => void} done
   */
  findMove(position, strength, pause, done) {
    const pace = { slice: SLICE_MS, pause, longest: LONGEST_SEARCH_MS };
    this.run(position, search(position, strength), pace, ({ cell }) => done(cell));
  }

  /**
   * Do any search, in place of whatever was being looked for.
   * @template Found
   * @param {unknown} subject
   * @param {Work<Found>} work
   * @param {Pace} pace
   * @param {(found: Found) => void} done
   */
  run(subject, work, { slice, pause = 0, longest = Infinity, betweenSlices }, done) {
    const began = performance.now();
    /** @type {IteratorResult<void, Found> | undefined} */
    let step;
    this.subject = subject;
    this.#notBefore = began + pause;
    let deadline = began + longest;
    this.#resume = () => {
      if (document.hidden) deadline = performance.now() + longest;
      // Whatever is then drawn takes time too, so `done` does not share a slice with the search.
      const wasDone = step?.done;
      const sliceEnd = performance.now() + (document.hidden ? HIDDEN_SLICE_MS : slice);
      while (!step?.done && performance.now() < sliceEnd) {
        step = work.next(performance.now() > deadline);
      }
      const wait = this.#notBefore - performance.now();
      if (step?.done && wait <= 0 && (wasDone || document.hidden)) {
        this.subject = null;
        done(step.value);
      } else {
        this.#resumeIn(step?.done ? wait : 0);
        betweenSlices?.();
      }
    };
    this.#resumeIn(0);
  }

  /** Give the move as soon as it is found. */
  hurry() {
    this.#notBefore = 0;
    if (this.subject) this.#resumeIn(0);
  }

  stop() {
    clearTimeout(this.#timer);
    this.subject = null;
  }

  /** @param {number} milliseconds */
  #resumeIn(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.#resume, milliseconds);
  }
}
