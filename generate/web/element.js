// <tictactoe-board>: what scripts see of a board, whether it is a page's or the editor's.

import { formatAddress, parseAddress } from "./addresses.js";
import boardStyles from "./board/board.css" with { type: "css" };
import { understood } from "./colors.js";
import { STRENGTHS } from "./search/alpha_beta.js";

/** @import { MoveNode } from "./tree.js" */

/**
 * The page's player, or the editor, that drives a board.
 * @typedef {object} Activity
 * @property {MoveNode} node The position shown.
 * @property {(number: number) => void} show
 * @property {(cell: Address) => boolean} play
 * @property {StrengthName | null} [opponent]
 * @property {(strength: StrengthName | null) => void} [setOpponent]
 */

export class BoardElement extends HTMLElement {
  /** @type {Activity | null} */
  activity = null;

  /**
   * Show `content` in a shadow root, in place of the children that readers without script see.
   * @param {Look} look
   * @param {Node} content
   * @param {CSSStyleSheet[]} styles
   */
  open(look, content, styles = []) {
    const root = this.shadowRoot ?? this.attachShadow({ mode: "open" });
    const colors = new CSSStyleSheet();
    const properties = Object.entries(look.colors).map(
      ([role, color]) => `--${role}: ${understood(color)}`,
    );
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

  /** The strength at which the page plays against the reader, or null if it does not. */
  get opponent() {
    return this.activity?.opponent ?? null;
  }

  set opponent(strength) {
    if (strength !== null && !Object.hasOwn(STRENGTHS, strength)) {
      throw new RangeError(`opponent is null, "easy", "medium" or "hard", not ${strength}`);
    }
    this.activity?.setOpponent?.(strength);
  }

  /**
   * Show the position after a move of the current line.
   * @param {number} number The number of the move. 0 is the start.
   */
  show(number) {
    if (Number.isFinite(Number(number))) this.activity?.show(Math.floor(number));
  }

  /**
   * Play a move as a click would, and return whether the move was accepted.
   * @param {string} address
   */
  play(address) {
    const cell = parseAddress(String(address));
    if (!cell || cell.length !== this.activity?.node.position.depth) return false;
    return this.activity.play(cell);
  }

  /**
   * Send the `move` event for a move that has just been played.
   * @param {Address} cell
   */
  announce(cell) {
    const detail = { move: formatAddress(cell) };
    this.dispatchEvent(new CustomEvent("move", { detail, bubbles: true }));
  }
}
