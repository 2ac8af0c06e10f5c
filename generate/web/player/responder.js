// What the page does by itself: it replies in an exercise, plays for the computer, and reviews.

import { STRENGTHS } from "../search/alpha_beta.js";
import { findingsOf } from "../search/findings.js";
import { reply, retry, withVerdict } from "./exercise.js";
import { strengthOf } from "./game.js";
import { withFindings, withProgress } from "./review.js";
import { isComputersTurn, play } from "./state.js";
import { Thinker } from "./thinker.js";

/** @import { Review } from "./review.js" */
/** @import { State } from "./state.js" */

/** @typedef {(transition: (state: State) => State) => void} Apply */

/** The least wait for the page's reply, in which the reader sees where they have sent it. */
const REPLY_PAUSE_MS = 800;
/** How long the outcome of a wrong move is shown before the question comes back. */
const WRONG_MOVE_MS = 1800;
/** Nothing moves during a review, so its search can have longer slices than the computer's. */
const REVIEW_SLICE_MS = 10;
const PROGRESS_MS = 150;

export class Responder {
  #thinker = new Thinker();
  #timer = 0;

  /**
   * @param {Apply} move Makes a transition that plays a move.
   * @param {Apply} show Makes one that only changes what is shown, and so need not be saved.
   */
  constructor(move, show) {
    this.move = move;
    this.show = show;
  }

  /**
   * Start what the page has to do in a state, and stop whatever it no longer has to.
   * @param {State} state
   */
  respondTo(state) {
    const { view, node, exercise, review } = state;
    const thinker = this.#thinker;
    clearTimeout(this.#timer);
    if (exercise?.phase === "replying") {
      this.#timer = setTimeout(() => this.move(reply), REPLY_PAUSE_MS);
    } else if (exercise?.phase === "explaining" && exercise.latest?.comesBack) {
      this.#timer = setTimeout(() => this.show(retry), WRONG_MOVE_MS);
    }

    const strength = isComputersTurn(state) && strengthOf(state.game);
    const verdict = exercise?.phase === "judging" && exercise.judge.searchedVerdict?.(node);
    if (strength) {
      if (thinker.subject === node.position) return;
      thinker.findMove(node.position, STRENGTHS[strength], REPLY_PAUSE_MS, (cell) =>
        this.move((now) => play(now, cell)),
      );
    } else if (verdict) {
      thinker.run(node, verdict, { slice: REVIEW_SLICE_MS }, (found) =>
        this.show((now) => withVerdict(now, node.cell, found)),
      );
    } else if (view === "review" && review && !review.findings) {
      if (thinker.subject !== review.nodes) this.#search(review);
    } else {
      thinker.stop();
    }
  }

  /** A reader who is ready for the next move need not sit through the computer's pause. */
  hurry() {
    this.#thinker.hurry();
  }

  /** @param {Review} review */
  #search({ nodes, players }) {
    /** @type {[number[], number]} */
    let progress = [[], 0];
    let shownAt = performance.now();
    const work = findingsOf(nodes, players, (...latest) => (progress = latest));
    const betweenSlices = () => {
      if (performance.now() < shownAt + PROGRESS_MS) return;
      shownAt = performance.now();
      this.show((now) => withProgress(now, ...progress));
    };
    this.#thinker.run(nodes, work, { slice: REVIEW_SLICE_MS, betweenSlices }, (findings) =>
      this.show((now) => withFindings(now, findings)),
    );
  }
}
