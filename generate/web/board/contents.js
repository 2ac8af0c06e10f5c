// The marks and results on a board. A move redraws only the boards that it changed.

import { SPOTS, isInside, isSame } from "../addresses.js";
import { svg } from "../dom.js";
import { UNTOUCHED, holderOf, isClosedAt } from "../rules.js";
import { LEGIBLE_LEVELS, drawn, inPlace, sign, sizedSign } from "./shapes.js";

/** @import { Board } from "../rules.js" */

/**
 * The places that are not drawn in the usual way, by their addresses in the picture.
 * @typedef {object} Exceptions
 * @property {Address[]} fresh The boards that have only just been won or drawn. They keep their
 *   marks, and do not get their sign yet.
 * @property {Address[]} numbered The cells whose marks make room for their numbers. The boards
 *   around them stay uncovered.
 */

export class Contents {
  element = svg("g");
  #shown = UNTOUCHED;
  /** @type {Address[]} */
  #excepted = [];
  /** @type {(Contents | undefined)[]} */
  #inner = [];
  /** @type {(SVGElement | undefined)[]} */
  #places = [];

  /**
   * @param {Look} look
   * @param {number} levels How many levels the picture's board has.
   * @param {number} detail How many of those are large enough to draw.
   * @param {Address} address Where this board lies in the picture.
   * @param {() => Element} [newLayer] Makes a home for each place, if they are not to share one.
   */
  constructor(look, levels, detail, address, newLayer = () => this.element) {
    this.look = look;
    this.levels = levels;
    this.detail = detail;
    this.address = address;
    this.newLayer = newLayer;
  }

  /**
   * @param {Board} board
   * @param {Exceptions} exceptions
   */
  show(board, exceptions) {
    const { address } = this;
    const old = this.#shown;
    const excepted = [...exceptions.fresh, ...exceptions.numbered].filter((place) =>
      isInside(place, address),
    );
    const changing = [...this.#excepted, ...excepted].map((place) => place[address.length]);
    if (board === old && !changing.length) return;
    this.#shown = board;
    this.#excepted = excepted;
    if (address.length === this.levels - 1) {
      this.element.replaceChildren(...this.#marks(board, exceptions));
      return;
    }
    for (const spot of SPOTS) {
      if (board.inner[spot] === old.inner[spot] && !changing.includes(spot)) continue;
      this.#places[spot] ??= this.newLayer().appendChild(svg("g"));
      this.#drawPlace(this.#places[spot], board, spot, exceptions);
    }
  }

  /**
   * @param {SVGElement} place
   * @param {Board} board
   * @param {number} spot
   * @param {Exceptions} exceptions
   */
  #drawPlace(place, board, spot, exceptions) {
    const { look, levels, detail } = this;
    const address = [...this.address, spot];
    const inner = board.inner[spot] ?? UNTOUCHED;
    const isFresh = exceptions.fresh.some((each) => isSame(each, address));
    const isClosed = isClosedAt(board, spot) && !isFresh;
    const hasNumbers = exceptions.numbered.some((cell) => isInside(cell, address));
    if (address.length === detail) {
      const player = firstPlayerIn(inner);
      const name = inner.result ? `patch-${inner.result}` : player && `speck-${player}`;
      place.replaceChildren(...(name ? [sign(look, name, address)] : []));
    } else if (isClosed && !hasNumbers) {
      place.replaceChildren(sizedSign(look, `closed-${inner.result}`, address));
    } else {
      const contents = (this.#inner[spot] ??= new Contents(look, levels, detail, address));
      contents.show(inner, exceptions);
      if (place.firstChild !== contents.element) place.replaceChildren(contents.element);
      contents.element.nextSibling?.remove();
      if (isClosed) place.append(sizedSign(look, `uncovered-${inner.result}`, address));
      else if (inner.result && !isFresh) place.append(sign(look, `won-${inner.result}`, address));
    }
  }

  /**
   * Draw a smallest board's marks as one path for each player, since a deep game has thousands.
   * Marks that are too small to read are pale, so that the results stand out among them.
   * @param {Board} board
   * @param {Exceptions} exceptions
   */
  #marks(board, { numbered }) {
    const { look, address } = this;
    const name = this.levels > LEGIBLE_LEVELS ? "pale-marks" : "marks";
    const aside = numbered.filter((cell) => isInside(cell, address));
    const plain = SPOTS.filter((spot) => !aside.some((cell) => cell.at(-1) === spot));
    const paths = ["X", "O"].flatMap((player) => {
      const all = look.signs[`${name}-${player}`];
      const held = plain.filter((spot) => holderOf(board, spot) === player);
      const d = held.map((spot) => all[spot][1].d).join("");
      return /** @type {Shape[]} */ (d ? [["path", { ...all[0][1], d }]] : []);
    });
    const besideNumbers = aside.map((cell) =>
      sizedSign(look, `numbered-${holderOf(board, cell[address.length])}`, cell),
    );
    return [drawn(paths, inPlace(look, address)), ...besideNumbers];
  }
}

/**
 * @param {Board} board
 * @returns {Player | null}
 */
function firstPlayerIn(board) {
  if (board.x || board.o) return board.x ? "X" : "O";
  const inner = board.inner.find(Boolean);
  return inner ? firstPlayerIn(inner) : null;
}
