// The graph of a game's values, small, under the live board.

import { h } from "preact";

/** @import { Words } from "../words.js" */

/**
 * @typedef {object} Plot
 * @property {number} first The number of the move at the left edge.
 * @property {number} length How many moves it spans.
 * @property {(number | undefined)[]} scores X's, from the first move on.
 * @property {{ number: number, player: Player }[]} dots The mistakes.
 * @property {number[]} [stretch] The numbers of the positions of a lasting fall.
 * @property {number} number The move at the cursor.
 * @property {number} [offLine] X's score there, if what is shown is not the game's own move.
 * @property {(number: number) => void} choose
 */

/** A tap this near to a mistake's dot means that mistake. */
const SNAP_PX = 14;

/**
 * The number of the move that a click on a graph means.
 * @param {MouseEvent} event
 * @param {DOMRect} box
 * @param {Pick<Plot, "first" | "length" | "dots">} plot
 */
export function moveAt({ clientX }, box, { first, length, dots }) {
  const exact = first + Math.max(0, (length * (clientX - box.left)) / box.width);
  const pixelsTo = (/** @type {number} */ number) =>
    (Math.abs(number - exact) * box.width) / length;
  const near = dots.map(({ number }) => number).filter((number) => pixelsTo(number) <= SNAP_PX);
  return near.sort((one, other) => pixelsTo(one) - pixelsTo(other))[0] ?? Math.round(exact);
}

/**
 * @param {Plot} plot
 * @param {Words} words
 */
export function graph(plot, words) {
  const { first, scores, dots, stretch, offLine } = plot;
  const length = Math.max(1, plot.length);
  const cursor = Math.max(0, Math.min(length, plot.number - first));
  const { line, x, o } = pathsOf(scores);
  /** @type {(name: string, d: string) => import("preact").VNode<any>} */
  const path = (name, d) => h("path", { class: name, d });
  /** @type {(name: string, index: number, score?: number) => import("preact").VNode<any>} */
  const dot = (name, index, score = 0.5) => path(`dot ${name}`, `M${index} ${1 - score}h0`);
  /** @param {MouseEvent} event */
  const onClick = (event) => {
    const box = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
    plot.choose(moveAt(event, box, plot));
  };
  return [
    ...["X", "O"].map((player) => h("b", {}, words.say("wins", { player }))),
    h(
      "svg",
      { viewBox: `0 0 ${length} 1`, preserveAspectRatio: "none", onClick },
      stretch && path("stretch", `M${stretch[0] - first} 0v1h${stretch.length - 1}V0z`),
      path("lead won-X", x),
      path("lead won-O", o),
      path("even", `M0 .5H${length}`),
      path("cursor", `M${cursor} 0v1`),
      path("line", line),
      dots.map(({ number, player }) =>
        dot(`mistake-${player}`, number - first, scores[number - first]),
      ),
      offLine !== undefined && dot("off-line", cursor, offLine),
    ),
  ];
}

/**
 * The line through the scores, and the areas in which X and O are ahead.
 * @param {Plot["scores"]} scores
 */
function pathsOf(scores) {
  /** @type {number[][]} */
  const points = [];
  scores.forEach((score, at) => {
    if (score === undefined) return;
    const [from, before] = points.at(-1) ?? [at, score];
    const crossesEven = (before - 0.5) * (score - 0.5) < 0;
    if (crossesEven) points.push([from + ((at - from) * (before - 0.5)) / (before - score), 0.5]);
    points.push([at, score]);
  });
  /** @type {(least: number, most: number) => string} */
  const within = (least, most) =>
    `M${points.map(([at, score]) => `${at} ${1 - Math.max(least, Math.min(most, score))}`)}`;
  const closed = `V.5H${points[0]?.[0]}z`;
  return points.length
    ? { line: within(0, 1), x: within(0.5, 1) + closed, o: within(0, 0.5) + closed }
    : { line: "", x: "", o: "" };
}
