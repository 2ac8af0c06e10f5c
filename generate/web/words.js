// Sentences about a position, made of the phrases that Python hands over.

import { formatAddress, isSame, toDigits } from "./addresses.js";
import { prizeOf } from "./consequences.js";
import { lineOf, opponentOf } from "./rules.js";

/** @import { Consequences } from "./consequences.js" */
/** @import { Reason } from "./reasons.js" */
/** @import { Position, Settled } from "./rules.js" */
/** @import { MoveNode } from "./tree.js" */

const SPOT_KEYS = ["top", "middle", "bottom"].flatMap((row) =>
  ["left", "middle", "right"].map((column) => (row === column ? row : `${row}-${column}`)),
);
/** @type {Record<string, string>} */
const JUDGED_MOVE_KEYS = {
  "!!": "move-brilliant",
  "!": "move-good",
  "!?": "move-interesting",
  "?!": "move-doubtful",
  "?": "move-mistake",
  "??": "move-blunder",
};
const ANY_OUTERMOST_PLACE = [0];
const LONGEST_WHOLE_ADDRESS = 5;
const LONGEST_BRIEF_NAME = 12;
/** The most spots in a path that a sentence beside the live board has room for. */
const LONGEST_SPOKEN_PATH = 3;

/**
 * @param {string} phrase
 * @param {Record<string, string | number>} blanks
 */
function withBlanks(phrase, blanks) {
  return phrase.replace(/\{\{|\}\}|\{(\w+)\}/g, (found, name) =>
    name ? String(blanks[name]) : found[0],
  );
}

/**
 * Join sentences with spaces, leaving out any that is empty or missing.
 * @param {(string | false | null | undefined)[]} parts
 */
export function sentences(...parts) {
  return parts.filter(Boolean).join(" ");
}

export class Words {
  /**
   * @param {Pick<Look, "phrases" | "names">} look
   * @param {number} depth
   */
  constructor({ phrases, names }, depth) {
    this.phrases = phrases;
    this.names = names;
    this.depth = depth;
  }

  /**
   * @param {string} key
   * @param {Record<string, string | number>} blanks
   */
  say(key, blanks = {}) {
    return withBlanks(this.phrases[key], blanks);
  }

  /**
   * Whether to say a phrase that has an address, instead of one in plain words. It is said if the
   * author has asked for addresses, or has chosen that very phrase by rewording it.
   * @param {string} key
   */
  usesAddress(key) {
    return this.names.areShown || this.names.chosen.includes(key);
  }

  /**
   * The key of a special case, unless the author has written only the general phrase.
   * @param {string} special
   * @param {string} general
   */
  specialCase(special, general) {
    const { replaced } = this.names;
    return replaced.includes(general) && !replaced.includes(special) ? general : special;
  }

  /**
   * The key of a phrase about a board, or of its twin if `place` is a group: larger than a
   * smallest board, but not the whole.
   * @param {string} key
   * @param {Address} place
   */
  keyFor(key, place) {
    const isGroup = place.length > 0 && place.length < this.depth - 1;
    return isGroup ? this.specialCase(`${key}-group`, key) : key;
  }

  /**
   * Say a phrase, calling `place` a board or a group as it is one.
   * @param {string} key
   * @param {Address} place
   * @param {Record<string, string | number>} blanks
   */
  sayOf(key, place, blanks = {}) {
    return this.say(this.keyFor(key, place), { address: this.place(place), ...blanks });
  }

  /** @param {number} share A number from 0 to 1. */
  percent(share) {
    return this.say("percent", { number: Math.round(100 * share) });
  }

  /**
   * The way to a place in plain words, such as "top-left › middle".
   * @param {Address} address
   */
  path(address) {
    const names = address.map((spot) => this.say(SPOT_KEYS[spot]));
    if (names.length > LONGEST_WHOLE_ADDRESS) names.splice(2, names.length - 4, "…");
    return names.join(" › ");
  }

  /** @param {Result} player */
  name(player) {
    return this.say(player.toLowerCase());
  }

  /** The same words with long names cut short, for the few lines beside the live board. */
  get brief() {
    const [x, o] = [this.phrases.x, this.phrases.o].map((name) => {
      const letters = [...name];
      const isLong = letters.length > LONGEST_BRIEF_NAME;
      return isLong
        ? `${letters
            .slice(0, LONGEST_BRIEF_NAME - 1)
            .join("")
            .replace(/[ {}]+$/, "")}…`
        : name;
    });
    return new Words({ phrases: { ...this.phrases, x, o }, names: this.names }, this.depth);
  }

  /** The same words with addresses in them, for a reader who cannot see the picture. */
  get exact() {
    const names = { ...this.names, areShown: true };
    return new Words({ phrases: this.phrases, names }, this.depth);
  }

  /**
   * A player's name, with their sign after it if the name is not that sign.
   * @param {Player} player
   */
  nameAndSign(player) {
    const name = this.name(player);
    return name === player ? name : this.say("player-named", { name, sign: player });
  }

  /**
   * The blanks for a sentence about both players.
   * @param {Player} player
   */
  sides(player) {
    return { player: this.name(player), opponent: this.name(opponentOf(player)) };
  }

  /**
   * An address as the reader knows it, with the middle left out if it is long.
   * @param {Address} address
   */
  place(address) {
    const { spots, joiner, flat, isIndex } = this.names;
    if (address.length > LONGEST_WHOLE_ADDRESS) {
      return `${formatAddress(address.slice(0, 2))}/…/${formatAddress(address.slice(-2))}`;
    }
    if (isIndex && address.length === this.depth) return String(parseInt(toDigits(address), 9));
    if (!flat || address.length < this.depth) return address.map((at) => spots[at]).join(joiner);
    const column = address.reduce((sum, spot) => 3 * sum + (spot % 3), 0);
    const row = address.reduce((sum, spot) => 3 * sum + Math.floor(spot / 3), 0);
    return withBlanks(flat.pattern, { column: flat.columns[column], row: flat.rows[row] });
  }

  /** @param {MoveNode} node */
  move({ number, cell, position, note }) {
    if (!position.turn) return this.say("start");
    const key = cell.length > LONGEST_WHOLE_ADDRESS ? "deep-move" : "move";
    const player = this.name(position.turn.player);
    if (!this.usesAddress(key)) {
      const [judgement] = /^[!?]*/.exec(note.glyph ?? "") ?? [""];
      return this.say(JUDGED_MOVE_KEYS[judgement] ?? "move-by", { number, player });
    }
    const label = this.say(key, { number, player, address: this.place(cell) });
    return label && label + (note.glyph ?? "");
  }

  /**
   * Say where the next move has to go.
   * @param {Position} position
   */
  claim({ player, region }) {
    const place = region ?? [];
    let board = this.sayOf("board-shaded", place);
    if (place.length === 1) board = this.sayOf("board-at", place, { spot: this.path(place) });
    else if (this.usesAddress("board-address")) board = this.sayOf("board-address", place);
    let key = place.length ? "free-within" : "free";
    if (place.length === this.depth - 1) key = place.length ? "must-play" : "free-cell";
    return this.say(key, { player: this.name(player), board });
  }

  /**
   * Say why the next move goes where it does, or why there is none.
   * @param {Position} position
   */
  reason(position) {
    const { turn, result, sentTo } = position;
    if (result === "draw") return this.say("drawn-game");
    if (result) {
      const hasLine = lineOf(position.whole, result);
      let key = this.keyFor(hasLine ? "won-by-boards" : "won-by-majority", ANY_OUTERMOST_PLACE);
      if (hasLine) key = this.depth > 1 ? this.specialCase(key, "won-by-line") : "won-by-line";
      return this.say(key, { player: this.name(result) });
    }
    if (!turn || !sentTo) return "";
    const sides = this.sides(turn.player);
    const closed = position.closedPlace(sentTo);
    if (!closed) {
      const spot = this.say(SPOT_KEYS[turn.cell[this.depth - 1]]);
      return this.say(this.depth > 2 ? "same-path" : "took-cell", { spot, ...sides });
    }
    const winner = position.holder(closed) ?? "draw";
    let cause = position.rules === "open" ? "full" : "won";
    if (winner === "draw") cause = "drawn";
    const key = `sent-${closed.length === sentTo.length ? "to" : "into"}-${cause}`;
    return this.say(key, { winner: this.name(winner), ...sides });
  }

  /** @param {Position} position */
  explanation(position) {
    const reason = this.reason(position);
    if (position.result) return reason;
    return this.say("explanation", { reason, claim: this.claim(position) }).trim();
  }

  /**
   * Say how things stand, beside the live board: what the last move of each player has won, and
   * why play goes where it does.
   * @param {Position} position
   */
  standing(position) {
    const { turn, turnBefore, result, escalated } = position;
    if (result || !turn) return this.explanation(position);
    const prizes = [turnBefore, turn].flatMap((each) => {
      const prize = prizeOf(each);
      return each && prize
        ? `${this.sayOf("player-key-won", prize, this.sides(each.player))}.`
        : [];
    });
    if (this.depth <= 2) return [...prizes, this.explanation(position)].join(" ");
    if (escalated) return [...prizes, this.reason(position)].join(" ");
    // Naming the move as well leaves room for the players' signs, but not for their names.
    const signs = { player: turn.player, opponent: position.player };
    const took = this.say("took-cell", { ...signs, spot: this.path(turn.cell.slice(-1)) });
    if (prizes.length) return [...prizes, took].join(" ");
    if (this.depth > LONGEST_SPOKEN_PATH) return `${took} ${this.say("same-path", signs)}`;
    return this.say("live-sent-along", { ...signs, path: this.path(turn.cell) });
  }

  /**
   * Name a place for a reader who cannot see it: its address, who holds it or has closed the board
   * around it, and whether it is the last move.
   * @param {Position} position
   * @param {Address} place
   */
  label(position, place) {
    const isCell = place.length === this.depth;
    const holder = position.holder(place);
    const facts = [this.sayOf(isCell ? "live-cell" : "focus", place)];
    if (isCell && holder) facts.push(this.name(holder));
    if (position.turn && isSame(place, position.turn.cell)) facts.push(this.say("live-last-move"));
    const boards = place.slice(0, this.depth - 1).map((_, level) => place.slice(0, level + 1));
    for (const board of boards.reverse()) {
      const result = position.holder(board);
      if (result) facts.push(this.exact.settled({ board, result }));
    }
    return facts.join(", ");
  }

  /** @param {Settled} settled */
  settled({ board, result }) {
    if (!board.length)
      return this.say(result === "draw" ? "draw" : "wins", { player: this.name(result) });
    const key = result === "draw" ? "about-drawn-board" : "about-won-board";
    if (!this.usesAddress(key)) {
      const plain = result === "draw" ? "player-key-drawn" : "player-key-won";
      return this.sayOf(plain, board, { player: this.name(result) });
    }
    return this.sayOf(key, board, { player: this.name(result), list: this.place(board) });
  }

  /**
   * Say why no move can be made at `place`. The text is empty if one can.
   * @param {Position} position
   * @param {Address} place
   */
  refusal(position, place) {
    if (position.allows(place)) return "";
    if (position.result) return this.say("live-over");
    const closed = position.closedPlace(place);
    if (!closed) return this.say("live-outside", { claim: this.claim(position) });
    if (closed.length === this.depth) return this.say("live-taken");
    const winner = position.holder(closed) ?? "draw";
    if (winner === "draw" || position.rules === "open") return this.sayOf("live-full", closed);
    return this.sayOf("live-won", closed, { winner: this.name(winner) });
  }

  /**
   * Say what a move would win, where it would send the opponent, and what they could then win.
   * @param {Consequences} consequences
   */
  preview({ after, wins, gives }) {
    const opponent = this.name(after.player);
    if (after.result === after.player) return this.say("live-would-lose");
    if (after.result === "draw") return this.say("live-would-end");
    /** @type {(key: string, prize: Address) => string} */
    const about = (key, prize) =>
      prize.length ? this.sayOf(key, prize, { opponent }) : this.say(`${key}-game`, { opponent });
    // Three sentences are too many, and the picture shows a plain destination well enough.
    const saysWhere = !after.result && (after.escalated || !(wins && gives));
    return sentences(
      wins && about("live-would-win", wins),
      saysWhere && this.destination(after),
      gives && about("live-would-give", gives.board),
    );
  }

  /**
   * Say why a move by `mover` was a mistake.
   * @param {Reason} reason
   * @param {Player} mover
   */
  whyMistaken({ kind, board, moves }, mover) {
    const isAtOnce = moves === 1;
    const key = {
      "loses-game": isAtOnce ? "why-loses-at-once" : "why-loses",
      "leaves-game-lost": "why-lost",
      "misses-win": isAtOnce ? "why-misses-win-at-once" : "why-misses-win",
      "gives-board": isAtOnce ? "why-gives-board" : "why-gives-board-later",
      "misses-board": isAtOnce ? "why-misses-board" : "why-misses-board-later",
      "gives-free-move": "why-free-move",
    }[kind];
    return this.say(key, { ...this.sides(mover), board: this.#prize(board) });
  }

  /**
   * Say which are the largest boards that `player` wins in some moves.
   * @param {Player} player
   * @param {MoveNode[]} moves
   */
  winnings(player, moves) {
    const settled = moves.flatMap(({ position }) => position.turn?.settled ?? []);
    const won = settled.filter(({ result }) => result === player).map(({ board }) => board);
    const [first] = won.sort((one, other) => one.length - other.length);
    const count = won.filter(({ length }) => length === first.length).length;
    const blanks = { player: this.name(player), count };
    if (!first?.length) return this.say(first ? "fall-won-game" : "fall-won-nothing", blanks);
    if (count > 1) return this.sayOf("fall-won-several", first, blanks);
    return this.say("fall-won", { ...blanks, board: this.#prize(first) });
  }

  /** @param {Address} board A board or group that is won, or could be. */
  #prize(board) {
    const spot = this.path(board.slice(0, 1));
    return this.sayOf(board.length > 1 ? "prize-inside" : "prize-at", board, { spot });
  }

  /**
   * Say only where a move would send the opponent, given the position after it.
   * @param {Position} after
   */
  destination({ destination: place, player }) {
    if (this.depth === 1) return "";
    const opponent = this.name(player);
    const isBoard = place.length === this.depth - 1;
    if (!place.length) return this.say("live-would-free", { opponent });
    const key = isBoard ? "live-would-send" : "live-would-widen";
    if (this.usesAddress(key)) return this.say(key, { opponent, address: this.place(place) });
    if (!isBoard) return this.say("live-would-widen-here", { opponent });
    if (place.length >= LONGEST_SPOKEN_PATH) return this.say("live-would-send-here", { opponent });
    return this.say(key, { opponent, address: this.path(place) });
  }
}
