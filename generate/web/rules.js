// The rules. Python's are the reference, and tests/web holds these to them.
// Nothing here is ever changed: a move makes new boards along its path, and shares all the others.

import { SPOTS, fromDigits, isInside } from "./addresses.js";

/**
 * A board of nine places. Each set of places is a nine-bit mask, in reading order.
 * @typedef {object} Board
 * @property {number} x The places that X holds.
 * @property {number} o
 * @property {number} closed The places where no move can be made any more.
 * @property {Result | null} result
 * @property {Board[]} inner The inner boards by spot. One that nobody has played in is left out.
 *
 * @typedef {{ board: Address, result: Result }} Settled
 * @typedef {{ cell: Address, player: Player, settled: Settled[] }} Turn
 */

const ALL_PLACES = 0o777;
export const LINES = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/** @type {Board} */
export const UNTOUCHED = { x: 0, o: 0, closed: 0, result: null, inner: [] };

/** @param {Player} player */
export function opponentOf(player) {
  return player === "X" ? "O" : "X";
}

/**
 * @param {Board} board
 * @param {number} spot
 */
export function holderOf(board, spot) {
  if ((board.x >> spot) & 1) return "X";
  return (board.o >> spot) & 1 ? "O" : null;
}

/**
 * @param {Board} board
 * @param {number} spot
 */
export function isClosedAt(board, spot) {
  return Boolean((board.closed >> spot) & 1);
}

/**
 * The places that `player` holds, as a mask.
 * @param {Board} board
 * @param {Player} player
 */
export function heldBy(board, player) {
  return player === "X" ? board.x : board.o;
}

/** @param {number} places A mask. */
export function hasLine(places) {
  return LINES.some((line) => (places & line) === line);
}

/**
 * The mask of a line of three that `player` holds.
 * @param {Board} board
 * @param {Player} player
 */
export function lineOf(board, player) {
  const held = heldBy(board, player);
  return LINES.find((line) => (held & line) === line);
}

export class Position {
  /**
   * @param {number} depth
   * @param {string} rules
   * @param {Board} whole
   * @param {Player} player
   * @param {Address | null} sentTo The board that the player was sent to, open or not.
   * @param {Turn | null} turn The move that led here. Its settled boards are innermost first.
   * @param {Turn | null} turnBefore The move before that one.
   */
  constructor(depth, rules, whole, player, sentTo, turn = null, turnBefore = null) {
    this.depth = depth;
    this.rules = rules;
    this.whole = whole;
    this.player = player;
    this.sentTo = sentTo;
    this.turn = turn;
    this.turnBefore = turnBefore;
    this.result = whole.result;
    const closed = this.closedPlace(sentTo ?? []);
    /** Where the last move sends, once closed boards are allowed for, even if it ended the game. */
    this.destination = closed?.slice(0, -1) ?? sentTo ?? [];
    /** The board to play in, or null once the game is over. */
    this.region = this.result ? null : this.destination;
    this.escalated = Boolean(this.region && closed);
  }

  /** @param {StartData} start */
  static from({ depth, rules, player, sentTo, boards }) {
    /** @type {Board} */
    const whole = { ...UNTOUCHED, inner: [] };
    for (const [digits, [x, o, closed, result]] of Object.entries(boards)) {
      let board = whole;
      for (const spot of fromDigits(digits)) {
        board = board.inner[spot] ??= { ...UNTOUCHED, inner: [] };
      }
      Object.assign(board, { x, o, closed, result });
    }
    return new Position(depth, rules, whole, player, sentTo === null ? null : fromDigits(sentTo));
  }

  /** @param {Address} address */
  board(address) {
    return address.reduce((board, spot) => board.inner[spot] ?? UNTOUCHED, this.whole);
  }

  /**
   * Whose mark is in a cell, or the result of a board.
   * @param {Address} place
   */
  holder(place) {
    if (place.length < this.depth) return this.board(place).result;
    return holderOf(this.board(place.slice(0, -1)), place[place.length - 1]);
  }

  /**
   * The outermost closed place on the way to `address`.
   * @param {Address} address
   */
  closedPlace(address) {
    let board = this.whole;
    for (const [level, spot] of address.entries()) {
      if (isClosedAt(board, spot)) return address.slice(0, level + 1);
      board = board.inner[spot] ?? UNTOUCHED;
    }
    return null;
  }

  /**
   * Whether `place` is a legal move, or a board that has one in it.
   * @param {Address} place
   */
  allows(place) {
    const { region } = this;
    if (!region || this.closedPlace(place)) return false;
    return isInside(place, region) || isInside(region, place);
  }

  /** @param {Address} cell */
  isLegal(cell) {
    return cell.length === this.depth && this.allows(cell);
  }

  /**
   * Return the position after a legal move.
   * @param {Address} cell
   */
  after(cell) {
    /** @type {Turn} */
    const turn = { cell, player: this.player, settled: [] };
    const whole = this.#marked(this.whole, 0, turn);
    return new Position(
      this.depth,
      this.rules,
      whole,
      opponentOf(turn.player),
      cell.slice(1),
      turn,
      this.turn,
    );
  }

  /**
   * Return a copy of `before` with the turn's mark in it, and add the boards it settles to `turn`.
   * @param {Board} before
   * @param {number} level
   * @param {Turn} turn
   * @returns {Board}
   */
  #marked(before, level, turn) {
    const spot = turn.cell[level];
    const board = { ...before };
    let isWon = true;
    let isClosed = true;
    if (level < this.depth - 1) {
      const old = before.inner[spot] ?? UNTOUCHED;
      const inner = this.#marked(old, level + 1, turn);
      board.inner = before.inner.slice();
      board.inner[spot] = inner;
      isWon = !old.result && inner.result === turn.player;
      isClosed = this.#isClosed(inner);
    }
    if (isWon) board[turn.player === "X" ? "x" : "o"] |= 1 << spot;
    if (isClosed) board.closed |= 1 << spot;
    if (!board.result && (isWon || isClosed)) {
      board.result = this.#resultOf(board, level, turn.player);
      if (board.result)
        turn.settled.push({ board: turn.cell.slice(0, level), result: board.result });
    }
    return board;
  }

  /**
   * Whether a board takes no more moves. Under open rules a won board stays open until it is full.
   * @param {Board} board
   */
  #isClosed(board) {
    if (this.rules !== "open") return board.result !== null;
    return board.closed === ALL_PLACES || board.result === "draw";
  }

  /**
   * @param {Board} board
   * @param {number} level
   * @param {Player} mover
   * @returns {Result | null}
   */
  #resultOf(board, level, mover) {
    if (lineOf(board, mover)) return mover;
    if (board.closed !== ALL_PLACES) return null;
    if (this.rules !== "majority" || level > 0 || this.depth === 1) return "draw";
    const holders = SPOTS.map((spot) => holderOf(board, spot));
    const [x, o] = ["X", "O"].map((player) => holders.filter((each) => each === player).length);
    if (x === o) return "draw";
    return x > o ? "X" : "O";
  }
}
