// One board of a position, drawn as the figures draw it: the whole one, or an inner one enlarged.

import { SPOTS, isInside, isSame, toDigits } from "../addresses.js";
import { prizeOf, threatsIn } from "../consequences.js";
import { html, svg } from "../dom.js";
import { isClosedAt, lineOf } from "../rules.js";
import { Contents } from "./contents.js";
import { SIDE, boxOf, drawn, gridOf, layer, placeAt, sign, sizedSign } from "./shapes.js";

/** @import { Position } from "../rules.js" */
/** @import { MoveNode } from "../tree.js" */
/** @import { Exceptions } from "./contents.js" */

/**
 * @typedef {object} Showing
 * @property {Position} position
 * @property {Overlay[]} overlays The author's marks.
 * @property {boolean} [hidesRegion]
 * @property {MoveNode[]} [numbered] The moves whose marks show their numbers.
 * @property {MoveNode} [insteadOf] The move that was really played, where another is shown or sought.
 * @property {boolean} [isPuzzle] Whether this is a puzzle, in which every closed board must look it.
 * @property {boolean} [showsThreats] Whether to dot the places that would complete a line.
 */

/**
 * A move that shows its number: its cell within the picture, and the `name` of the number's sign.
 * @typedef {{ cell: Address, number: number, name: string }} Numbered
 */

/** The levels of a picture whose places are large enough to show a threat. */
const ROOMY_LEVELS = 2;
/** @type {Player[]} */
const PLAYERS = ["X", "O"];

export class Picture {
  /** @type {Address} */
  board = [];
  /** @type {Contents | null} */
  #contents = null;

  /**
   * @param {Look} look
   * @param {number} detail How many levels are large enough to draw. The last has no numbers.
   */
  constructor(look, detail) {
    this.look = look;
    this.detail = detail;
    this.tiles = layer(look);
    this.under = layer(look);
    this.marks = html("div", { class: "marks" });
    this.over = layer(look);
    this.pointer = layer(look);
    this.drawing = html(
      "div",
      { class: "drawing" },
      this.tiles,
      this.under,
      this.marks,
      this.over,
      this.pointer,
    );
    this.element = html("div", { class: "picture" }, this.drawing);
  }

  /**
   * @param {Showing} showing
   * @param {Address} board
   */
  show(showing, board = []) {
    const { position, overlays, hidesRegion, showsThreats } = showing;
    const { region, sentTo } = position;
    this.board = board;
    const fresh = this.#freshBoards(showing);
    const numbered = this.#numbersInSight(showing);
    this.#showMarks(position, { fresh, numbered: numbered.map(({ cell }) => cell) });
    const winningLine = this.#winningLine(showing);
    const hasRegion = region && (sentTo || board.length) && position.depth > 1 && !hidesRegion;
    const frame = hasRegion && this.#local(region);
    this.under.replaceChildren(
      ...overlays.map(([washes]) => this.#enlarged(washes)),
      svg("g", { class: "region" }, ...(hasRegion ? this.#shading(position) : [])),
      ...overlays.map(([, fills]) => this.#enlarged(fills)),
    );
    this.over.replaceChildren(
      svg("g", { class: "threats" }, ...(showsThreats ? this.#threats(position, []) : [])),
      ...this.#justWon(showing),
      svg("g", { class: "region" }, ...(frame ? [sizedSign(this.look, "frame", frame)] : [])),
      ...[...fresh, []].flatMap((each) => this.#result(position, each)),
      ...winningLine,
      ...this.#moves(showing, numbered, !winningLine.length),
      ...overlays.map((overlay) => this.#authorsMarks(overlay)),
    );
    this.clearPointers();
  }

  /**
   * Put a passing sign on a place, if that is in the picture.
   * @param {string} name One of the look's signs, or of its sized signs.
   * @param {Address} place
   */
  pointOut(name, place) {
    const local = this.#local(place);
    const draw = name in this.look.signs ? sign : sizedSign;
    if (local) this.pointer.append(draw(this.look, name, local));
  }

  /**
   * The spots of the smallest place under the pointer that is large enough to have been aimed at.
   * @param {MouseEvent} event
   * @param {number} levels The most spots that the place may have.
   * @param {number} leastSide In CSS pixels. The nine largest places always count.
   */
  placeUnder(event, levels, leastSide = 0) {
    const { look } = this;
    const pixels = this.element.clientWidth / look.viewBox[2];
    const place = placeAt(look, this.tiles, event, Math.min(levels, this.detail));
    while (place && place.length > 1 && boxOf(look, place).size * pixels < leastSide) place.pop();
    return place;
  }

  clearPointers() {
    this.pointer.replaceChildren();
  }

  /**
   * The address of a place within this picture's board, if it is in it.
   * @param {Address | undefined} place
   */
  #local(place) {
    return place && isInside(place, this.board) ? place.slice(this.board.length) : null;
  }

  /**
   * The board that the last move has won or drawn, if it keeps its marks as it does in a figure.
   * In a deep game that would make it the hardest of all the won boards to see.
   * @param {Showing} showing
   */
  #freshBoards({ position: { turn, depth }, isPuzzle }) {
    if (isPuzzle || !turn || depth > ROOMY_LEVELS) return [];
    return turn.settled.map(({ board }) => board).filter(({ length }) => length);
  }

  /**
   * In a deep game, the board that the last move has won and closed, as its line of three reversed
   * out of the winner's colour. It is empty if there is none, or if its marks are too small.
   * @param {Showing} showing
   */
  #winningLine({ position, isPuzzle }) {
    const { look } = this;
    const { turn, depth } = position;
    const board = prizeOf(turn);
    const local = board?.length === depth - 1 && position.closedPlace(board) && this.#local(board);
    if (!turn || !local || !local.length || local.length > ROOMY_LEVELS) return [];
    if (isPuzzle || depth <= ROOMY_LEVELS) return [];
    const line = lineOf(position.board(board), turn.player) ?? 0;
    const marks = SPOTS.filter((spot) => (line >> spot) & 1).map((spot) => {
      const name = spot === turn.cell.at(-1) ? "winning" : "reversed";
      return sign(look, `${name}-${turn.player}`, [...local, spot]);
    });
    return [sign(look, `solid-${turn.player}`, local), ...marks];
  }

  /**
   * A bold edge round what each player's last move has won, so that the reply does not hide it.
   * @param {Showing} showing
   */
  *#justWon({ position: { turn, turnBefore }, isPuzzle }) {
    for (const each of isPuzzle ? [] : [turnBefore, turn]) {
      const largest = each?.settled.findLast(({ board }) => board.length);
      const local = this.#local(largest?.board);
      if (local?.length) yield sizedSign(this.look, `just-won-${largest?.result}`, local);
    }
  }

  /**
   * Dots for each place in a board that would complete a line, for one player or for both.
   * @param {Position} position
   * @param {Address} local The board's address within this picture's.
   * @returns {Generator<SVGElement>}
   */
  *#threats(position, local) {
    const address = [...this.board, ...local];
    if (position.result || position.closedPlace(address)) return;
    const board = position.board(address);
    const hasCells = address.length === position.depth - 1;
    const threats = PLAYERS.map((player) => threatsIn(board, player));
    for (const spot of SPOTS) {
      const place = [...local, spot];
      const players = PLAYERS.filter((_, index) => threats[index].includes(spot)).join("");
      if (players) yield (hasCells ? sign : sizedSign)(this.look, `threat-${players}`, place);
      if (!hasCells && place.length < ROOMY_LEVELS) yield* this.#threats(position, place);
    }
  }

  /**
   * The numbered moves that are in this picture, and have room for their numbers.
   * @param {Showing} showing
   * @returns {Numbered[]}
   */
  #numbersInSight({ numbered = [] }) {
    return numbered.flatMap(({ cell: address, number, position: { turn } }) => {
      const cell = this.#local(address);
      if (!cell || !turn || cell.length >= this.detail) return [];
      const name = `number-${turn.player}-${String(number).length}`;
      return name in this.look.sizedSigns[cell.length] ? [{ cell, number, name }] : [];
    });
  }

  /**
   * @param {Position} position
   * @param {Exceptions} exceptions
   */
  #showMarks(position, exceptions) {
    const { look } = this;
    const levels = position.depth - this.board.length;
    if (this.#contents?.levels !== levels) {
      // With a layer for each ninth, a move repaints only the marks that are near it.
      const newLayer = () => this.marks.appendChild(layer(look));
      this.#contents = new Contents(look, levels, this.detail, [], newLayer);
      const { tiles, lines } = gridOf(look, Math.min(levels, this.detail));
      this.tiles.replaceChildren(tiles);
      this.marks.replaceChildren(layer(look, lines, this.#contents.element));
    }
    this.#contents.show(position.board(this.board), exceptions);
  }

  /**
   * Shade the region: a smallest board as a whole, or each open board of a larger region.
   * @param {Position} position
   */
  #shading(position) {
    const region = position.region ?? [];
    const place = isInside(this.board, region) ? this.board : region;
    const local = this.#local(place);
    if (!local || !position.allows(place)) return [];
    if (place.length === position.depth - 1) return [sizedSign(this.look, "shade", local)];
    const open = SPOTS.filter((spot) => !isClosedAt(position.board(place), spot));
    return open.map((spot) => sign(this.look, "open", [...local, spot]));
  }

  /**
   * The author's arrows, labels and borders. An inner board shows them as they are drawn for the
   * board around it, which suits the small size at which it is seen.
   * @param {Overlay} overlay
   */
  #authorsMarks([, , over, closer]) {
    if (this.board.length <= 1) return this.#enlarged(over);
    return this.#enlarged(closer[toDigits(this.board.slice(0, -1))] ?? [], this.board.slice(-1));
  }

  /**
   * The part of some shapes that lies in one place of the board for which they were drawn.
   * @param {Shape[]} shapes
   */
  #enlarged(shapes, place = this.board) {
    if (!place.length) return drawn(shapes);
    const { x, y, size } = boxOf(this.look, place);
    const window = { width: `${SIDE}`, height: `${SIDE}`, viewBox: `${x} ${y} ${size} ${size}` };
    return svg("svg", window, drawn(shapes));
  }

  /**
   * The last move, the move that it replaces, and the numbers of the moves.
   * @param {Showing} showing
   * @param {Numbered[]} numbered
   * @param {boolean} needsLast Whether the last move has not been pointed out already.
   */
  *#moves({ position: { turn }, insteadOf, isPuzzle }, numbered, needsLast) {
    const { look } = this;
    const last = isPuzzle && turn?.settled.length ? null : this.#local(turn?.cell);
    const replaced = this.#local(insteadOf?.cell);
    if (last && needsLast) {
      const name = numbered.some(({ cell }) => isSame(cell, last)) ? "numbered-last" : "last";
      yield sizedSign(look, `${name}-${turn?.player}`, last);
    }
    for (const { cell, number, name } of numbered) {
      const label = sizedSign(look, name, cell);
      label.lastElementChild?.replaceChildren(String(number));
      yield label;
    }
    if (replaced) {
      yield sign(look, `ghost-${insteadOf?.position.turn?.player}`, replaced);
      yield sizedSign(look, "preview", replaced);
    }
  }

  /**
   * The outline of an inner board that has just got its result, and the line that won a board.
   * @param {Position} position
   * @param {Address} local The board's address within this picture's.
   */
  #result(position, local) {
    const address = [...this.board, ...local];
    const board = position.board(address);
    const { result } = board;
    const outline = local.length ? [sizedSign(this.look, `fresh-${result}`, local)] : [];
    const line = result && result !== "draw" && lineOf(board, result);
    if (!line) return outline;
    const places = address.length === position.depth - 1 ? "cells" : "boards";
    const band = sign(this.look, `line-${places}-${line}`, local);
    band.setAttribute("color", `var(--${result.toLowerCase()}-sign)`);
    return [...outline, band];
  }
}
