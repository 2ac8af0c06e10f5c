// <tictactoe-board>: what scripts see of a board, whether it is a player, a puzzle or an editor's.

import { formatAddress, parseAddress } from "./addresses.js";
import boardStyles from "./board/board.css" with { type: "css" };

/** @import { MoveNode } from "./tree.js" */

/**
 * What is done with a board.
 * @typedef {object} Activity
 * @property {MoveNode} node The position shown.
 * @property {(number: number) => void} show
 * @property {(cell: Address) => boolean} play
 */

export class BoardElement extends HTMLElement {
  /** @type {Activity | null} */
  activity = null;

  /**
   * Hide the element's children, which are for readers without script, behind its own page.
   * @param {Look} look
   * @param {Node} content
   * @param {CSSStyleSheet[]} styles
   */
  open(look, content, styles = []) {
    const root = this.shadowRoot ?? this.attachShadow({ mode: "open" });
    const colors = new CSSStyleSheet();
    const properties = Object.entries(look.colors).map(([role, color]) => `--${role}: ${color}`);
    colors.replaceSync(
      `:host > * { color-scheme: ${look.scheme || "inherit"}; ${properties.join(";")} }`,
    );
    root.adoptedStyleSheets = [boardStyles, ...styles, colors];
    root.replaceChildren(content);
  }

  /** The whole addresses of the moves that lead to the position shown. */
  get moves() {
    return this.activity?.node.path.map((node) => formatAddress(node.cell)) ?? [];
  }

  /** The board to play in. It is "" for the whole board, and null once the game is over. */
  get region() {
    const region = this.activity?.node.position.region;
    return region ? formatAddress(region) : null;
  }

  get result() {
    return this.activity?.node.position.result ?? null;
  }

  /** @param {number} number A move of the current line. 0 is the start. */
  show(number) {
    if (Number.isFinite(Number(number))) this.activity?.show(Math.floor(number));
  }

  /**
   * Act as a click would, and tell whether the move was accepted.
   * @param {string} address
   */
  play(address) {
    const cell = parseAddress(String(address));
    if (!cell || cell.length !== this.activity?.node.position.depth) return false;
    return this.activity.play(cell);
  }

  /** @param {Address} cell A move that has just been played. */
  announce(cell) {
    const detail = { move: formatAddress(cell) };
    this.dispatchEvent(new CustomEvent("move", { detail, bubbles: true }));
  }
}
