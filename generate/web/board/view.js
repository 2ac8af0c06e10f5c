// The board that is played on. It is handed a position and a question, and reports what is picked.
//
// Picking always happens in one large square. Up to depth 2 that is the whole board. In a deeper
// game it is one inner board at a time, and two small maps go with it.

import { SPOTS, isInside, isSame } from "../addresses.js";
import { html } from "../dom.js";
import { Maps } from "./maps.js";
import { followTheMove, growFrom, isCovered, settle, zoomOut } from "./motion.js";
import { Picker } from "./picker.js";
import { Picture } from "./picture.js";
import { LEGIBLE_LEVELS, boxOf } from "./shapes.js";

/** @import { Words } from "../words.js" */
/** @import { Press } from "./picker.js" */
/** @import { Showing } from "./picture.js" */

/**
 * @typedef {object} Question
 * @property {(place: Address) => unknown} pick
 * @property {number} [length] Asks for any place with so many spots. Without it, for a legal move.
 * @property {string} [refusal] Why nothing can be picked just now.
 * @property {boolean} [hidesConsequences] Whether to keep quiet about what a move would win or give
 *   away, as an exercise must.
 * @property {(tail: Address, head: Address) => unknown} [drag]
 */

/** The most levels that are picked at once. */
const DIRECT_LEVELS = 2;
/** The large square also has room for the results of a fourth level. */
const DETAIL = LEGIBLE_LEVELS + 1;

export class BoardView {
  /** @type {Showing | null} */
  #showing = null;
  /** @type {Question} */
  #question = { pick() {} };
  /**
   * The board in the large square.
   * @type {Address}
   */
  #board = [];
  /**
   * The move that is shown without having been made. One more press plays it if it `isChosen`.
   * @type {{ cell: Address, isChosen: boolean } | null}
   */
  #previewed = null;

  /**
   * @param {Look} look
   * @param {Words} words
   * @param {(text: string) => void} tell Shows a passing remark. Empty text ends it.
   */
  constructor(look, words, tell) {
    this.look = look;
    this.words = words;
    this.tell = tell;
    this.square = new Picture(look, DETAIL);
    this.picker = new Picker(look, words.say("live-places"), {
      point: (spots) => this.#point(spots && [...this.#board, ...spots]),
      press: (spots, how) => this.press([...this.#board, ...spots], how),
      drag: (tail, head) => this.#drag([...this.#board, ...tail], [...this.#board, ...head]),
    });
    this.square.element.classList.add("square");
    this.square.element.append(this.picker.element);
    this.maps = words.depth > DIRECT_LEVELS ? new Maps(look, words, () => this.#zoom()) : null;
    this.element = html("div", { class: this.maps ? "board is-deep" : "board" });
    this.element.append(this.square.element, this.maps?.element ?? "");
  }

  /**
   * @param {Showing} showing
   * @param {Question} question
   * @param {boolean} hasJustMoved
   */
  show(showing, question, hasJustMoved = false) {
    const { position } = showing;
    const { square, maps } = this;
    // A redrawing must not take the board away from under a finger.
    const isUnchanged =
      this.#showing?.position === position && this.#question.length === question.length;
    this.#showing = showing;
    this.#question = question;
    this.element.classList.toggle("takes-drags", Boolean(question.drag));
    if (isUnchanged) this.#draw();
    else this.open(this.#outermost);
    if (!hasJustMoved) return;
    zoomOut(maps?.whole ?? square, position);
    if (maps) followTheMove(square, position);
  }

  /** The board in the large square. */
  get board() {
    return this.#board;
  }

  /** What to do in a deep game's large square, as a sentence, if anything. */
  get prompt() {
    const { length, refusal } = this.#question;
    const isAsking = !refusal && (length || this.#showing?.position.allows(this.#board));
    if (!this.maps || !isAsking) return "";
    const levels = this.words.depth - this.#board.length;
    const ofBoards =
      levels > 2 ? this.words.specialCase("live-pick-group", "live-pick-board") : "live-pick-board";
    const prompt = this.words.say(levels === 1 ? "live-pick-cell" : ofBoards);
    return prompt && `${prompt}.`;
  }

  /**
   * Put a board in the large square, or as much of the way to it as the question allows.
   * @param {Address} board
   */
  open(board) {
    this.#settle();
    this.#board = this.maps ? board.slice(0, this.#length - 1) : [];
    this.#previewed = null;
    this.#draw();
  }

  /** Leave a board that was entered to pick in. */
  goUp() {
    if (this.#isEntered) this.#zoom();
  }

  /**
   * Bring a move into view, and show it as if it had been tapped once.
   * @param {Address} cell
   */
  suggest(cell) {
    this.open(cell);
    this.#preview({ cell, isChosen: true });
  }

  /**
   * Draw a dashed line round a place, until the board is next drawn.
   * @param {Address} place
   */
  outline(place) {
    this.square.outline(place);
    this.maps?.whole.outline(place);
  }

  /**
   * Act on a press of a place. None is dropped: it enters a board, shows a move, plays one, or
   * is told why it cannot.
   * @param {Address} place
   * @param {Press} how
   */
  press(place, { isTouch, isMouse, isRepeated }) {
    const lastMove = this.#showing?.position.turn?.cell;
    if (isRepeated && !this.#question.length && lastMove && isSame(place, lastMove)) return;
    // The second half of a double click, or a click during the zoom-out, was not aimed at this.
    const isBlind = isMouse && Boolean(this.maps) && (isRepeated || isCovered(this.square));
    const refusal = this.#refusal(place);
    const isChosen = this.#previewed?.isChosen && isSame(this.#previewed.cell, place);
    this.#settle();
    if (refusal) {
      this.#preview(null);
      this.tell(refusal);
    } else if (place.length < this.#length) {
      this.#enter(place);
    } else if ((isTouch || isBlind) && !this.#question.length && !isChosen) {
      const again = this.words.say(isTouch ? "live-tap-again" : "live-click-again");
      this.tell(`${this.#preview({ cell: place, isChosen: true })} ${again}`.trim());
    } else {
      this.#question.pick(place);
    }
  }

  /**
   * The place under a point of a drawing whose board runs from 0 to 100.
   * @param {SVGSVGElement} drawing
   * @param {MouseEvent} event
   * @param {number} levels
   */
  placeAt(drawing, { clientX, clientY }, levels) {
    const point = new DOMPoint(clientX, clientY).matrixTransform(drawing.getScreenCTM()?.inverse());
    /** @type {number[]} */
    const place = [];
    while (place.length < levels) {
      const spot = SPOTS.find((each) => {
        const { x, y, size } = boxOf(this.look, [...place, each]);
        return point.x >= x && point.x <= x + size && point.y >= y && point.y <= y + size;
      });
      if (spot === undefined) return null;
      place.push(spot);
    }
    return place;
  }

  get #length() {
    return this.#question.length ?? this.words.depth;
  }

  /** Where picking starts. */
  get #outermost() {
    return (this.maps && !this.#question.length && this.#showing?.position.region) || [];
  }

  get #isEntered() {
    return this.#board.length > this.#outermost.length && isInside(this.#board, this.#outermost);
  }

  #settle() {
    settle(this.square);
    if (this.maps) settle(this.maps.whole);
  }

  /**
   * Go into a board. From further out than the region, that leads straight back to the region.
   * @param {Address} board
   */
  #enter(board) {
    this.open(isInside(this.#outermost, board) ? this.#outermost : board);
    this.tell("");
    growFrom(this.square, board[board.length - 1]);
  }

  /** Show the board around the one in the large square, or from the whole board the region. */
  #zoom() {
    const hadKeyboard = this.maps?.zoom.matches(":focus-visible");
    this.open(this.#board.length ? this.#board.slice(0, -1) : this.#outermost);
    this.tell("");
    if (hadKeyboard && this.maps?.zoom.disabled) this.picker.focus();
  }

  /** @param {Address} place */
  #refusal(place) {
    const { refusal, length } = this.#question;
    if (refusal || length || !this.#showing) return refusal ?? "";
    return this.words.refusal(this.#showing.position, place);
  }

  #draw() {
    if (!this.#showing) return;
    const { words, maps } = this;
    const { position } = this.#showing;
    const board = this.#board;
    this.square.show(this.#showing, board);
    const isPickingACell = board.length === words.depth - 1 && !this.#question.length;
    let zoomPhrase = this.#isEntered ? words.keyFor("live-up", board) : "live-zoom-out";
    if (!board.length) zoomPhrase = this.#outermost.length ? "live-zoom-in" : "";
    maps?.show(this.#showing, isPickingACell && position.allows(board) ? board : null, zoomPhrase);
    this.#preview(this.#previewed);
    this.picker.show(maps ? 1 : this.#length, (spots) => {
      const place = [...board, ...spots];
      const key = place.length < words.depth ? "focus" : "live-cell";
      const holder = position.holder(place);
      const name = words.sayOf(key, place);
      return {
        label: holder ? `${name}, ${words.name(holder)}` : name,
        isOpen: !this.#refusal(place),
      };
    });
  }

  /** @param {Address | null} place */
  #point(place) {
    const isMove = place?.length === this.words.depth && !this.#question.length;
    const cell = place && isMove && !this.#refusal(place) ? place : null;
    const shown = this.#previewed;
    // A hint stays while the pointer is on its way to it.
    if (cell ? shown && isSame(cell, shown.cell) : !shown || shown.isChosen) return;
    this.tell(this.#preview(cell && { cell, isChosen: false }));
  }

  /**
   * Show where a move would send the opponent, and give that in words.
   * @param {{ cell: Address, isChosen: boolean } | null} move
   */
  #preview(move) {
    this.#previewed = move;
    const after = move && this.#showing ? this.#showing.position.after(move.cell) : null;
    this.square.preview(after, { showsRegion: !this.maps });
    this.maps?.preview(after);
    const isElsewhere = this.#board.length && !isSame(this.#board, this.#outermost);
    if (!after && isElsewhere) this.maps?.whole.outline(this.#board);
    return after ? this.words.preview(after) : "";
  }

  /**
   * @param {Address} tail
   * @param {Address} head
   */
  #drag(tail, head) {
    if (tail.length === this.#length) this.#question.drag?.(tail, head);
  }
}
