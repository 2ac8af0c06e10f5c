// The two enlarged pictures of a deep game. The first is the board or group that the reader has in
// hand. Beside a board stand the nine boards that its cells send to, spot for spot, and beside a
// group stands the board of the last move.

import { costlySpots } from "../consequences.js";
import { button, html, setText, svg } from "../dom.js";
import { opponentOf } from "../rules.js";
import { Picture } from "./picture.js";
import { LEGIBLE_LEVELS, layer, sign } from "./shapes.js";

/** @import { Words } from "../words.js" */
/** @import { Showing } from "./picture.js" */

/**
 * What stands above the board in hand.
 * @typedef {object} Heading
 * @property {string} text
 * @property {boolean} leadsBack Whether the text is a button that leads back to where one picks.
 */

const LENS_WITH_A_MINUS = "M10.5 10.5a5 5 0 1 1 .01-.01L15 15M4.5 7h5";

export class CloseUps {
  /**
   * The group that the board in hand sends into, if that is what stands beside it.
   * @type {Address | null}
   */
  reach = null;
  #handLabel = html("span");
  #besideLabel = html("span");
  #veil = html("p", { class: "veil" });

  /**
   * @param {Look} look
   * @param {Words} words
   * @param {{ zoomOut: () => void, goBack: () => void }} actions
   */
  constructor(look, words, { zoomOut, goBack }) {
    this.look = look;
    this.words = words;
    this.hand = new Picture(look, LEGIBLE_LEVELS);
    this.beside = new Picture(look, LEGIBLE_LEVELS);
    this.warnings = this.hand.drawing.appendChild(layer(look));
    this.beside.element.append(this.#veil);
    this.back = button("", goBack);
    this.zoomOut = button("", zoomOut);
    this.zoomOut.append(
      svg("svg", { viewBox: "0 0 16 16" }, svg("path", { d: LENS_WITH_A_MINUS })),
    );
    this.zoomOut.className = "zoom-out";
    this.zoomOut.title = words.say("live-zoom-out");
    this.zoomOut.setAttribute("aria-label", this.zoomOut.title);
    const heading = html("div", { class: "heading" }, this.#handLabel, this.back, this.zoomOut);
    this.element = html(
      "div",
      { class: "close-ups" },
      html("div", { class: "hand" }, this.hand.element, heading),
      html(
        "div",
        { class: "beside", "aria-hidden": "true" },
        this.beside.element,
        html("div", { class: "heading" }, this.#besideLabel),
      ),
    );
  }

  /**
   * @param {Showing} showing
   * @param {Address} board The board or group in hand.
   * @param {boolean} isPlayable Whether it is a board in which the next move may be made.
   * @param {Heading} heading
   */
  show(showing, board, isPlayable, { text, leadsBack }) {
    const { position, showsThreats } = showing;
    this.hand.show(showing, board);
    setText(leadsBack ? this.back : this.#handLabel, text);
    this.back.hidden = !leadsBack;
    this.#handLabel.hidden = leadsBack;
    this.zoomOut.disabled = !board.length;
    const isBoard = board.length === position.depth - 1;
    this.reach = isBoard && !position.result && !showing.hidesRegion ? board.slice(1) : null;
    this.#showBeside(showing, isPlayable && !leadsBack);

    const costly = showsThreats && isBoard ? costlySpots(position, board) : [];
    const warning = `warning-${opponentOf(position.player)}`;
    this.warnings.replaceChildren(...costly.map((spot) => sign(this.look, warning, [spot])));
  }

  /**
   * @param {Showing} showing
   * @param {boolean} goesOn Whether its heading goes on from that of the first close-up.
   */
  #showBeside(showing, goesOn) {
    const { words, beside, reach } = this;
    const { position } = showing;
    const { turn } = position;
    const sides = words.sides(position.player);
    const board = reach ?? turn?.cell.slice(0, -1) ?? Array(position.depth - 2).fill(0);
    beside.show({ ...showing, hidesRegion: true }, board);
    beside.element.classList.toggle("is-reach", Boolean(reach));
    let [label, veil] = ["", ""];
    if (reach) {
      label = words.say(goesOn ? "live-next" : "live-leads-here", sides);
      if (position.closedPlace(reach)) veil = words.say("live-reach-closed", sides);
    } else if (turn) {
      label = words.say("live-played", words.sides(turn.player));
    } else {
      veil = words.say("live-reach-unknown");
    }
    setText(this.#besideLabel, label);
    setText(this.#veil, veil);
    this.#veil.classList.toggle("is-opaque", !reach);
  }
}
