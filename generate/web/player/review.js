// What a review has put in a game: its mistakes, and the graph of its values.

import { html, svg } from "../dom.js";

/** @import { MoveNode } from "../tree.js" */
/** @import { Words } from "../words.js" */

/** A tap this near to a mistake's dot on a graph means that mistake. */
const SNAP_PX = 14;

/** @param {MoveNode} node */
export function isMistake(node) {
  return Boolean(node.note.glyph?.startsWith("?"));
}

/**
 * What is said of a move: why it was a mistake, and then what its author wrote.
 * @param {MoveNode} node
 */
export function noteOf({ note }) {
  return [note.reason, note.text].filter(Boolean).join(" ");
}

/**
 * The number of the move that a click on a graph means.
 * @param {MouseEvent} event
 * @param {DOMRect} plot
 * @param {MoveNode[]} game The start, and the game's own moves.
 * @param {number} length How many moves the graph spans.
 */
export function moveAt({ clientX }, plot, game, length) {
  const exact = Math.max(0, (length * (clientX - plot.left)) / plot.width);
  const pixelsTo = (/** @type {MoveNode} */ node) =>
    (Math.abs(node.number - exact) * plot.width) / length;
  const near = game.filter((node) => isMistake(node) && pixelsTo(node) <= SNAP_PX);
  return near.sort((one, other) => pixelsTo(one) - pixelsTo(other))[0]?.number ?? Math.round(exact);
}

/** The game's values, small, under the live board. A side line's value is a dot off the line. */
export class Graph {
  #cursor = svg("path", { class: "cursor" });
  #offLine = svg("path", { class: "dot off-line" });

  /**
   * @param {MoveNode[]} game
   * @param {Words} words
   * @param {(number: number) => void} choose
   */
  constructor(game, words, choose) {
    const length = Math.max(1, game.length - 1);
    const valued = game.filter((node) => node.note.score !== undefined);
    const plot = svg(
      "svg",
      { viewBox: `0 0 ${length} 1`, preserveAspectRatio: "none" },
      svg("path", { class: "even", d: `M0 .5H${length}` }),
      svg("path", { d: `M${valued.map(pointOf).join("L")}` }),
      this.#cursor,
      ...valued.filter(isMistake).map((node) =>
        svg("path", {
          class: `dot mistake-${node.position.turn?.player}`,
          d: `M${pointOf(node)}h0`,
        }),
      ),
      this.#offLine,
    );
    this.element = html(
      "div",
      { id: "graph", "aria-hidden": "true" },
      ...["X", "O"].map((player) => html("b", {}, words.say("wins", { player }))),
      plot,
    );
    this.element.addEventListener("click", (event) => {
      choose(moveAt(event, plot.getBoundingClientRect(), game, length));
    });
    this.game = game;
  }

  /** @param {MoveNode} node */
  show(node) {
    const isOffLine = this.game[node.number] !== node && node.note.score !== undefined;
    this.#cursor.setAttribute("d", `M${Math.min(node.number, this.game.length - 1)} 0v1`);
    this.#offLine.setAttribute("d", isOffLine ? `M${pointOf(node)}h0` : "");
  }
}

/** @param {MoveNode} node */
function pointOf({ number, note }) {
  return `${number} ${1 - (note.score ?? 0)}`;
}
