// An estimate of who is ahead, from each player's chance of winning each board.
// This is analysis/kernel/estimate.py for boards that never change, and tests/web holds it to that.

import { SPOTS } from "../addresses.js";
import { LINES, UNTOUCHED, hasLine } from "../rules.js";

/** @import { Board, Position } from "../rules.js" */

/** @typedef {readonly [number, number]} Chances X's chance of winning a board, and O's. */

// The tuned numbers are those of analysis/engine/tuning.py, which explains them.
const TURN = 0.45;
const FREE_MOVE = 0.85;
const FADING = 0.55;
const MAJORITY = 0.4;
/** In a board of more levels, the chance of a line would be too small for a number to hold. */
const MOST_LEVELS_WITH_LINES = 6;

/** @type {Record<Result, Chances>} */
const DECIDED = { X: [1, 0], O: [0, 1], draw: [0, 0] };
/** @type {Map<number, number>} */
const leafChances = new Map();
/** @type {WeakMap<Board, Chances>} */
const boardChances = new WeakMap();
/** @type {Chances[]} */
const untouchedChances = [];

/**
 * The chance of winning a smallest board for the player who holds the cells `own`, if the empty
 * cells were taken in random order, each by either player.
 * @param {number} own
 * @param {number} theirs
 * @returns {number}
 */
export function leafChance(own, theirs) {
  const key = (own << 9) | theirs;
  let chance = leafChances.get(key);
  if (chance !== undefined) return chance;
  chance = Number(hasLine(own));
  if (!chance && !hasLine(theirs)) {
    let ways = 0;
    for (let bit = 1; bit < 1 << 9; bit <<= 1) {
      if ((own | theirs) & bit) continue;
      chance += leafChance(own | bit, theirs) + leafChance(own, theirs | bit);
      ways += 2;
    }
    chance /= ways || 1;
  }
  leafChances.set(key, chance);
  return chance;
}

/** Work out every smallest board's chance in small steps, as all at once would hold a page up. */
export function* fillLeafChances() {
  for (let own = 0o777; own >= 0 && !leafChances.has(0); own--) {
    leafChance(own, 0);
    yield;
  }
}

/**
 * The lead of the player who is to move, from -1 to 1.
 * @param {Position} position It must be unfinished.
 */
export function estimate(position) {
  return leadIn(position, position.region ?? [], position.player);
}

/**
 * The lead that `player` would have if they were to move in `region`.
 * @param {Position} position
 * @param {Address} region
 * @param {Player} player
 */
export function leadIn(position, region, player) {
  const levels = position.depth - region.length;
  const edge = levels === 1 ? TURN : FREE_MOVE * FADING ** (levels - 2);
  const [own, theirs] = chancesFor(position, region, player);
  const raised = own + edge * own * (1 - own);
  return leadIf(position, region, player, raised, theirs - edge * theirs * (1 - theirs));
}

/**
 * The chance that `player` has of winning a board, and then the opponent's.
 * @param {Position} position
 * @param {Address} address
 * @param {Player} player
 */
export function chancesFor(position, address, player) {
  const board = position.board(address);
  const [x, o] = address.length
    ? chancesOf(board, position.depth - address.length)
    : workedOut(board, position.depth, position.rules === "majority");
  return player === "X" ? [x, o] : [o, x];
}

/**
 * The spots of the line of the whole board that `player` is likeliest to get, among those in which
 * they are ahead in every place.
 * @param {Position} position
 * @param {Player} player
 */
export function likeliestLine(position, player) {
  const chances = SPOTS.map((spot) => chancesFor(position, [spot], player));
  const chanceOf = (/** @type {number[]} */ line) =>
    line.reduce((product, spot) => product * chances[spot][0], 1);
  return LINES.map((mask) => SPOTS.filter((spot) => (mask >> spot) & 1))
    .filter((line) => line.every((spot) => chances[spot][0] > chances[spot][1]))
    .sort((one, other) => chanceOf(other) - chanceOf(one))
    .at(0);
}

/**
 * The lead of `player` on the whole board, if the board at `address` had these chances.
 * @param {Position} position
 * @param {Address} address
 * @param {Player} player
 * @param {number} own
 * @param {number} theirs
 */
export function leadIf({ whole, depth, rules }, address, player, own, theirs) {
  /**
   * @param {Board} board
   * @param {number} level
   * @returns {Chances}
   */
  function supposed(board, level) {
    if (level === address.length) return player === "X" ? [own, theirs] : [theirs, own];
    if (board.result) return DECIDED[board.result];
    const spot = address[level];
    const places = placesOf(board, depth - level);
    places[spot] = supposed(board.inner[spot] ?? UNTOUCHED, level + 1);
    return fromPlaces(places, depth - level, !level && rules === "majority");
  }
  const [x, o] = supposed(whole, 0);
  return player === "X" ? x - o : o - x;
}

/**
 * An inner board's chances, which are only worked out once.
 * @param {Board} board
 * @param {number} levels
 * @returns {Chances}
 */
function chancesOf(board, levels) {
  if (board === UNTOUCHED) return (untouchedChances[levels] ??= workedOut(board, levels, false));
  let chances = boardChances.get(board);
  if (!chances) boardChances.set(board, (chances = workedOut(board, levels, false)));
  return chances;
}

/**
 * @param {Board} board
 * @param {number} levels
 * @param {boolean} goesByMajority
 * @returns {Chances}
 */
function workedOut(board, levels, goesByMajority) {
  if (board.result) return DECIDED[board.result];
  if (levels === 1) return [leafChance(board.x, board.o), leafChance(board.o, board.x)];
  return fromPlaces(placesOf(board, levels), levels, goesByMajority);
}

/**
 * @param {Board} board
 * @param {number} levels
 */
function placesOf(board, levels) {
  return SPOTS.map((spot) => chancesOf(board.inner[spot] ?? UNTOUCHED, levels - 1));
}

/**
 * A board's chances, from those of its nine places.
 * @param {Chances[]} places
 * @param {number} levels
 * @param {boolean} goesByMajority
 * @returns {Chances}
 */
function fromPlaces(places, levels, goesByMajority) {
  if (levels > MOST_LEVELS_WITH_LINES) return withLead([0, 0], leadInPlaces(places) / 9);
  const [lineOfX, lineOfO] = [chanceOfALine(places, 0), chanceOfALine(places, 1)];
  // If both would get a line, either may be first.
  const [x, o] = [lineOfX * (1 - lineOfO / 2), lineOfO * (1 - lineOfX / 2)];
  if (!goesByMajority) return [x, o];
  const lead = leadInPlaces(places) * MAJORITY;
  return withLead([x, o], ((1 - x - o) * lead) / Math.sqrt(1 + lead * lead));
}

/** @param {Chances[]} places */
function leadInPlaces(places) {
  return places.reduce((sum, [x, o]) => sum + (x - o), 0);
}

/**
 * Add X's `lead` to the chance of whoever it favours.
 * @param {Chances} chances
 * @param {number} lead
 * @returns {Chances}
 */
function withLead([x, o], lead) {
  return [x + Math.max(0, lead), o + Math.max(0, -lead)];
}

/**
 * The chance that a player gets a line of these places, taking the lines as unrelated.
 * @param {Chances[]} places
 * @param {0 | 1} side 0 is X.
 */
function chanceOfALine(places, side) {
  /** @type {(a: number, b: number, c: number) => number} */
  const line = (a, b, c) => places[a][side] * places[b][side] * places[c][side];
  return either(
    either(either(line(0, 1, 2), line(3, 4, 5)), either(line(6, 7, 8), line(0, 4, 8))),
    either(either(line(0, 3, 6), line(1, 4, 7)), either(line(2, 5, 8), line(2, 4, 6))),
  );
}

/**
 * The chance of at least one of two events.
 * @param {number} one
 * @param {number} other
 */
function either(one, other) {
  return one + other - one * other;
}
