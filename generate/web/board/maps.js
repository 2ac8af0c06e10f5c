// Beside a deep board's large square: the whole board, and the boards that a move could send to.

import { html, setText } from "../dom.js";
import { Picture } from "./picture.js";
import { LEGIBLE_LEVELS } from "./shapes.js";

/** @import { Position } from "../rules.js" */
/** @import { Words } from "../words.js" */
/** @import { Showing } from "./picture.js" */

const MOST_STEPS = 8;
const STEPS_AT_EACH_END = 3;

export class Maps {
  #zoomLabel = html("span");
  #nearbyLabel = html("span");
  #showsDestinations = false;

  /**
   * @param {Look} look
   * @param {Words} words
   * @param {() => void} zoom Called when the whole board is pressed.
   */
  constructor(look, words, zoom) {
    this.words = words;
    this.whole = new Picture(look, LEGIBLE_LEVELS);
    this.nearby = new Picture(look, LEGIBLE_LEVELS);
    this.zoom = html(
      "button",
      { type: "button", class: "map" },
      this.whole.element,
      this.#zoomLabel,
    );
    this.zoom.addEventListener("click", zoom);
    const nearby = html("div", { class: "nearby", "aria-hidden": "true" });
    nearby.append(this.nearby.element, this.#nearbyLabel);
    this.element = html("div", { class: "maps" }, this.zoom, nearby);
  }

  /**
   * @param {Showing} showing
   * @param {Address | null} leaf The smallest board in which a move is being picked, if one is.
   * @param {string} zoomPhrase The key of what pressing the whole board does, or nothing.
   */
  show(showing, leaf, zoomPhrase) {
    const { words, nearby } = this;
    const { position } = showing;
    const { turn } = position;
    this.whole.show(showing);
    this.zoom.disabled = !zoomPhrase;
    setText(this.#zoomLabel, words.say(zoomPhrase || "live-whole"));

    this.#showsDestinations = Boolean(leaf);
    nearby.element.style.visibility = leaf || turn ? "" : "hidden";
    const plain = { position, overlays: [], hidesRegion: true };
    if (leaf) {
      // Each cell of the leaf sends to the board at the same spot of this one.
      nearby.show(plain, leaf.slice(1));
      setText(this.#nearbyLabel, words.say("live-next", words.sides(position.player)));
    } else if (turn) {
      nearby.show({ ...plain, numbered: showing.numbered }, turn.cell.slice(0, -1));
      const played = words.say("live-played", words.sides(turn.player));
      // In a deeper game, the whole board is too fine to show the path of a move.
      const needsPath = position.depth > LEGIBLE_LEVELS;
      this.#nearbyLabel.replaceChildren(...(needsPath ? stepsOf(turn.cell) : [played]));
    } else {
      setText(this.#nearbyLabel, "");
    }
  }

  /** @param {Position | null} after The position after a move that has not been made. */
  preview(after) {
    this.whole.preview(after, { showsRegion: true });
    this.nearby.preview(this.#showsDestinations ? after : null, { showsRegion: true });
  }
}

/**
 * A little board for each step of a path. The middle of a long one is left out.
 * @param {Address} path
 */
function stepsOf(path) {
  const steps = path.map((spot) => {
    const step = html("i");
    step.style.setProperty("--at", `${50 * (spot % 3)}% ${50 * Math.floor(spot / 3)}%`);
    return step;
  });
  if (steps.length <= MOST_STEPS) return steps;
  return [...steps.slice(0, STEPS_AT_EACH_END), "…", ...steps.slice(-STEPS_AT_EACH_END)];
}
