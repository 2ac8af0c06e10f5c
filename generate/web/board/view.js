// The board that is played on. It is handed a position and a question, and reports what is picked.
//
// The large picture is always the whole game. Up to depth 2 it has a button on each cell. A deeper
// game has two close-ups as well, and the buttons are on the first, which shows the board or group
// in hand. A press on the whole game then picks as small a place as the pointer can hit.

import { isInside, isSame } from "../addresses.js";
import { consequencesOf } from "../consequences.js";
import { html } from "../dom.js";
import { CloseUps } from "./close_ups.js";
import { growFrom, isCovered, linger, settle, zoomOut } from "./motion.js";
import { Picker } from "./picker.js";
import { Picture } from "./picture.js";
import { watchPointer } from "./pointer.js";
import { LEGIBLE_LEVELS } from "./shapes.js";

/** @import { Words } from "../words.js" */
/** @import { Showing } from "./picture.js" */
/** @import { Press } from "./pointer.js" */

/**
 * @typedef {object} Question
 * @property {(place: Address) => unknown} pick
 * @property {number} [length] Asks for any place with so many spots. Without it, for a legal move.
 * @property {string} [refusal] Why nothing can be picked just now.
 * @property {boolean} [hidesConsequences] Whether to keep quiet about what a move would win or give
 *   away, as an exercise must.
 * @property {(tail: Address, head: Address) => unknown} [drag]
 */

/** The deepest game that needs no close-ups. */
const DIRECT_LEVELS = 2;
/** The whole game also has room for the results of a fourth level. */
const DETAIL = LEGIBLE_LEVELS + 1;
/** The side of the smallest place that can be hit, in CSS pixels. */
const FINGER_PX = 22;
const MOUSE_PX = 12;

export class BoardView {
  /** @type {Showing | null} */
  #showing = null;
  /** @type {Question} */
  #question = { pick() {} };
  /**
   * The board or group in hand, on whose places the buttons lie.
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
    this.isDeep = words.depth > DIRECT_LEVELS;
    /** The whole game. */
    this.square = new Picture(look, DETAIL);
    this.square.element.classList.add("square");
    this.picker = new Picker(look, words.say("live-places"), {
      point: (spots) => this.#point(spots && [...this.#board, ...spots]),
      press: (spots, how) => this.press([...this.#board, ...spots], how),
      drag: (tail, head) => this.#drag([...this.#board, ...tail], [...this.#board, ...head]),
    });
    this.closeUps = this.isDeep ? this.#buildCloseUps() : null;
    /** The picture of the board in hand. */
    this.hand = this.closeUps?.hand ?? this.square;
    this.hand.element.append(this.picker.element);
    this.element = html("div", { class: this.isDeep ? "board is-deep" : "board" });
    this.element.append(this.square.element, this.closeUps?.element ?? "");
  }

  /**
   * @param {Showing} showing
   * @param {Question} question
   * @param {boolean} hasJustMoved
   */
  show(showing, question, hasJustMoved) {
    const { position } = showing;
    // A redrawing must not take the board away from under a finger.
    const isUnchanged =
      this.#showing?.position === position && this.#question.length === question.length;
    const showsThreats = position.depth > 1 && !question.length && !question.hidesConsequences;
    this.#showing = { ...showing, showsThreats };
    this.#question = question;
    this.square.show(this.#showing);
    if (isUnchanged) {
      this.#drawHand();
    } else {
      settle(this.square);
      this.open(this.#home);
    }
    if (!hasJustMoved) return;
    zoomOut(this.square, position);
    if (this.isDeep) linger(this.hand, position);
  }

  /** The board or group in hand. */
  get board() {
    return this.#board;
  }

  /** A sentence that asks for a board, if a deep game's next move needs one and none is in hand. */
  get prompt() {
    const isChoosing = this.isDeep && this.#board.length < this.words.depth - 1;
    const isAsking = isChoosing && !this.#question.length && !this.#isAway && this.#task;
    const prompt = isAsking && this.words.say("live-pick-board");
    return prompt ? `${prompt}.` : "";
  }

  /**
   * Take a board in hand, or as much of the way to it as the question allows.
   * @param {Address} board
   */
  open(board) {
    if (this.isDeep) settle(this.hand);
    this.#board = this.isDeep ? board.slice(0, this.#length - 1) : [];
    this.#previewed = null;
    this.#drawHand();
  }

  /** Leave a board that was entered to pick in, or come back from looking at another. */
  goUp() {
    if (this.#isAway) this.#turnTo(this.#home);
    else if (this.#isEntered) this.#turnTo(this.#board.slice(0, -1));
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
    for (const picture of this.#pictures) picture.pointOut("preview", place);
  }

  /**
   * Act on a press of a place. None is dropped: it takes a board in hand, shows a move, plays one,
   * or is told why it cannot.
   * @param {Address} place
   * @param {Press} how
   */
  press(place, { isTouch, isMouse, isRepeated }) {
    const lastMove = this.#showing?.position.turn?.cell;
    if (isRepeated && !this.#question.length && lastMove && isSame(place, lastMove)) return;
    // The second half of a double click, or a click on a lingering board, was not aimed at this.
    const isBlind = isMouse && this.isDeep && (isRepeated || isCovered(this.hand));
    const refusal = this.#refusal(place);
    const isChosen = this.#previewed?.isChosen && isSame(this.#previewed.cell, place);
    for (const picture of this.#pictures) settle(picture);
    if (place.length < this.#length) {
      // A place that holds the region leads straight there.
      this.#enter(isInside(this.#home, place) ? this.#home : place);
    } else if (refusal) {
      this.#preview(null);
      this.tell(refusal);
    } else if ((isTouch || isBlind) && !this.#question.length && !isChosen) {
      const again = this.words.say(isTouch ? "live-tap-again" : "live-click-again");
      this.tell(`${this.#preview({ cell: place, isChosen: true })} ${again}`.trim());
    } else {
      this.#question.pick(place);
    }
  }

  get #pictures() {
    return this.closeUps ? [this.square, this.hand, this.closeUps.beside] : [this.square];
  }

  get #length() {
    return this.#question.length ?? this.words.depth;
  }

  /** Where picking starts. Once the game is over, it is the group of the last move. */
  get #home() {
    const position = this.#showing?.position;
    if (!this.isDeep || this.#question.length || !position) return [];
    return position.region ?? position.turn?.cell.slice(0, -2) ?? [];
  }

  /** Whether the reader is only looking at the board in hand, since nothing is to be picked there. */
  get #isAway() {
    const isClosed = !this.#question.length && this.#showing?.position.closedPlace(this.#board);
    return !isSame(this.#board, this.#home) && (!isInside(this.#board, this.#home) || !!isClosed);
  }

  /** Whether the board in hand is one of several in which the reader could pick. */
  get #isEntered() {
    return this.#board.length > this.#home.length && !this.#isAway;
  }

  /** What is to be picked in the board in hand, in words, if anything. */
  get #task() {
    const { words } = this;
    if (this.#refusal(this.#board)) return "";
    const levels = words.depth - this.#board.length;
    if (levels > 2) return words.say(words.specialCase("live-pick-group", "live-pick-board"));
    return words.say(levels === 1 ? "live-pick-cell" : "live-pick-board");
  }

  /** @returns {import("./close_ups.js").Heading} */
  get #heading() {
    const { words } = this;
    const position = this.#showing?.position;
    if (this.#isAway) return { text: words.say("live-back"), leadsBack: true };
    if (this.#isEntered) return { text: words.sayOf("live-up", this.#board), leadsBack: true };
    const text =
      position && this.#isPlayable ? words.say("live-here", words.sides(position.player)) : "";
    return { text: text || this.#task, leadsBack: false };
  }

  /** Whether the next move may be made in a cell of the board in hand. */
  get #isPlayable() {
    const isBoard = this.#board.length === this.words.depth - 1;
    return (
      isBoard && !this.#question.length && Boolean(this.#showing?.position.allows(this.#board))
    );
  }

  #buildCloseUps() {
    const closeUps = new CloseUps(this.look, this.words, {
      zoomOut: () => this.#turnTo(this.#board.slice(0, -1)),
      goBack: () => this.goUp(),
    });
    /** @type {(event: MouseEvent, isTouch: boolean) => Address | null} */
    const placeOf = (event, isTouch) =>
      this.square.placeUnder(event, this.#length, isTouch ? FINGER_PX : MOUSE_PX);
    watchPointer(this.square.element, placeOf, {
      point: (place) => this.#pointInWhole(place),
      press: (place, how) => this.#pressWhole(place, how),
      drag: (tail, head) => this.#drag(tail, head),
    });
    // One of the nine boards stands for the cell that sends to it. A press there never plays.
    const cellOf = (/** @type {MouseEvent} */ event) => {
      const spot = closeUps.beside.placeUnder(event, 1);
      // Until a board is in hand, the second close-up shows the cells of the last move's board.
      if (spot && !closeUps.reach && !this.#question.length && this.#showing?.position.turn)
        return [...closeUps.beside.board, ...spot];
      return spot && this.#isPlayable ? [...this.#board, ...spot] : null;
    };
    watchPointer(closeUps.beside.element, cellOf, {
      point: (cell) => this.#point(cell),
      press: (cell) => {
        if (this.#isMove(cell)) this.open(cell);
        this.tell(this.#refusal(cell) || this.#preview({ cell, isChosen: true }));
      },
      drag() {},
    });
    return closeUps;
  }

  /**
   * Show a move that a mouse is on, and take its board in hand.
   * @param {Address | null} place
   */
  #pointInWhole(place) {
    const isMove = place && this.#isMove(place);
    this.square.element.classList.toggle("is-on-a-move", Boolean(isMove));
    if (isMove && !isSame(place.slice(0, -1), this.#board)) this.open(place);
    this.#point(place);
  }

  /**
   * Pick a place of the whole game, or take it in hand. If it is out of play, look into its group.
   * @param {Address} place
   * @param {Press} how
   */
  #pressWhole(place, how) {
    const board = place.slice(0, this.words.depth - 1);
    const isPick = place.length === this.#length;
    if (this.#question.length || this.#showing?.position.allows(board)) {
      settle(this.hand);
      if (isPick && !isSame(place.slice(0, -1), this.#board)) this.open(place);
      this.press(place, how);
    } else if (!(how.isRepeated && how.isMouse)) {
      this.#enter(place.slice(0, this.words.depth - 2));
      if (isPick) this.tell(this.#refusal(place));
    }
  }

  /**
   * Take a place in hand, and let it grow from its spot.
   * @param {Address} place
   */
  #enter(place) {
    this.#turnTo(place);
    growFrom(this.hand, place[place.length - 1]);
  }

  /**
   * Take a board in hand at the reader's wish, without losing the keyboard's place.
   * @param {Address} board
   */
  #turnTo(board) {
    const focused = this.closeUps?.element.querySelector(".heading :focus-visible");
    this.open(board);
    this.tell("");
    if (focused?.matches("[hidden], :disabled")) this.picker.focus();
  }

  /** @param {Address} place */
  #refusal(place) {
    const { refusal, length } = this.#question;
    if (refusal || length || !this.#showing) return refusal ?? "";
    return this.words.refusal(this.#showing.position, place);
  }

  /** @param {Address} place */
  #isMove(place) {
    return place.length === this.words.depth && !this.#question.length && !this.#refusal(place);
  }

  #drawHand() {
    if (!this.#showing) return;
    const { position } = this.#showing;
    this.closeUps?.show(this.#showing, this.#board, this.#isPlayable, this.#heading);
    this.#preview(this.#previewed);
    this.picker.show(this.isDeep ? 1 : this.#length, (spots) => {
      const place = [...this.#board, ...spots];
      const isToLookInto = this.#isAway && place.length < this.#length;
      return {
        label: this.words.label(position, place),
        isOpen: isToLookInto || !this.#refusal(place),
      };
    });
  }

  /** @param {Address | null} place */
  #point(place) {
    const cell = place && this.#isMove(place) ? place : null;
    const shown = this.#previewed;
    // A hint stays while the pointer is on its way to it.
    if (cell ? shown && isSame(cell, shown.cell) : !shown || shown.isChosen) return;
    this.tell(this.#preview(cell && { cell, isChosen: false }));
  }

  /**
   * Show where a move would send the opponent, and give its consequences in words.
   * @param {{ cell: Address, isChosen: boolean } | null} move
   */
  #preview(move) {
    this.#previewed = move;
    const { square, closeUps, words } = this;
    for (const picture of this.#pictures) picture.clearPointers();
    if (closeUps?.reach) square.pointOut("reach", closeUps.reach);
    if (this.#board.length && !isSame(this.#board, this.#home))
      square.pointOut("hand", this.#board);
    if (!move || !this.#showing) return "";

    const { position } = this.#showing;
    const { hidesConsequences } = this.#question;
    const consequences = consequencesOf(position, move.cell);
    const { after, gives } = consequences;
    for (const picture of new Set([square, this.hand])) {
      picture.pointOut(`ghost-${position.player}`, move.cell);
    }
    if (words.depth > 1 && (hidesConsequences || !after.result)) {
      const name = after.destination.length < words.depth - 1 ? "free-choice" : "destination";
      square.pointOut(name, after.destination);
      closeUps?.beside.pointOut(name, after.destination);
    }
    if (hidesConsequences) return words.destination(after);
    if (gives) {
      square.pointOut(`ghost-${after.player}`, gives.cell);
      closeUps?.beside.pointOut(`ghost-${after.player}`, gives.cell);
    }
    return words.preview(consequences);
  }

  /**
   * @param {Address} tail
   * @param {Address} head
   */
  #drag(tail, head) {
    if (tail.length === this.#length) this.#question.drag?.(tail, head);
  }
}
