// The end of a page's address, which names a stop, one of the author's lines, or a reader's game.
//
//   #move-12                               a stop of the figure
//   #move-12-then-408-k3f                  a line: after move 12, the free spots of more, and a check
//   #move-12-o-vs-hard-then-408-k3f        a game in which the reader plays O against the computer
//   #move-12-for-two-then-408-k3f          a game between people, which gives its opener the move
//   #move-12-for-two-from-14-then-408-k3f  a game that began in a side line, after move 14
//   #move-12-then-408-k3f-at-13            a line or a game, looked at from an earlier move
//
// A link that was cut short would still be a legal game, so the check is what shows the damage.
// Releases 0.3 and 0.4 wrote a reader's game as a line, with no word of who played it.

import { fromDigits, toDigits } from "../addresses.js";
import { newGame, strengthOf } from "./game.js";

/** @import { MoveNode } from "../tree.js" */
/** @import { Game } from "./game.js" */

/**
 * @typedef {object} Linked
 * @property {MoveNode} end
 * @property {MoveNode} shown
 * @property {Game | null} game It is null if the link does not say who plays.
 */

const PLAYERS =
  "-(?:for-two|(?<side>[xo])-vs-(?<strength>easy|medium|hard))(?:-from-(?<from>\\d+))?";
const LINE = new RegExp(
  `^#move-(?<number>\\d+)(?<players>${PLAYERS})?` +
    "-then-(?<digits>[0-8]*)-(?<check>[0-9a-z]{3})(?:-at-(?<at>\\d+))?$",
);
const CHECKS = 36 ** 3;
const MULTIPLIER = 31;

/** @param {number} number */
export function stopLink(number) {
  return `#move-${number}`;
}

/**
 * The number of the stop that a link names, or null if it names none.
 * @param {string} link
 */
export function stopNumberIn(link) {
  const digits = /^#move-(\d{1,9})$/.exec(link)?.[1];
  return digits ? Number(digits) : null;
}

/**
 * The last move of the author's main line that is on the way to `node`.
 * @param {MoveNode[]} main
 * @param {MoveNode} node
 */
export function branchPoint(main, node) {
  while (node.parent && main[node.number] !== node) node = node.parent;
  return node;
}

/**
 * @param {MoveNode[]} main The start, and the moves of the author's main line.
 * @param {MoveNode} end
 * @param {MoveNode} shown
 */
export function lineLink(main, end, shown) {
  return written(branchPoint(main, end), "", end, shown);
}

/**
 * @param {MoveNode[]} main
 * @param {Game} game
 * @param {MoveNode} shown
 */
export function gameLink(main, game, shown = game.end) {
  const { start, side, end } = game;
  const origin = branchPoint(main, start);
  const strength = strengthOf(game);
  const players = strength ? `-${side?.toLowerCase()}-vs-${strength}` : "-for-two";
  return written(
    origin,
    origin === start ? players : `${players}-from-${start.number}`,
    end,
    shown,
  );
}

/**
 * @param {MoveNode} origin
 * @param {string} players
 * @param {MoveNode} end
 * @param {MoveNode} shown
 */
function written(origin, players, end, shown) {
  const spots = end.path
    .slice(origin.number)
    .map(({ cell, parent }) => toDigits(cell.slice(parent?.position.region?.length)));
  const check = fingerprintOf(end, players);
  const at = shown === end ? "" : `-at-${shown.number}`;
  return `${stopLink(origin.number)}${players}-then-${spots.join("")}-${check}${at}`;
}

/**
 * Return the line or game in a link, or null unless the whole link is sound.
 * @param {MoveNode[]} main
 * @param {string} link
 * @returns {Linked | null}
 */
export function readLink(main, link) {
  const parts = LINE.exec(link)?.groups ?? {};
  const { number, players, side, strength, from = number, digits, check, at } = parts;
  let end = main[Number(number)];
  if (!end) return null;
  for (let next = 0; next < digits.length;) {
    const { position } = end;
    const region = position.region ?? [];
    const free = digits.slice(next, (next += position.depth - region.length));
    const cell = [...region, ...fromDigits(free)];
    if (!position.isLegal(cell)) return null;
    end = end.try(cell);
  }
  if (fingerprintOf(end, players) !== check) return null;
  const shown = end.backTo(at ? Number(at) : end.number);
  if (!players) return { end, shown, game: null };
  const start = end.backTo(Number(from));
  if (!strength) return { end, shown, game: asReceived(start, end) };
  const against = newGame(start, /** @type {StrengthName} */ (strength));
  return { end, shown, game: { ...against, end, side: side === "x" ? "X" : "O" } };
}

/**
 * A game between people, as it is for the one who has been sent it.
 * @param {MoveNode} start
 * @param {MoveNode} end
 * @returns {Game}
 */
export function asReceived(start, end) {
  const game = newGame(start);
  return end === start ? game : { ...game, end, side: end.position.player, opponent: "friend" };
}

/**
 * A few letters that tell most games from each other.
 * @param {MoveNode} end
 * @param {string} players
 */
export function fingerprintOf(end, players = "") {
  const { rules, player, whole } = end.backTo(0).position;
  const heading = JSON.stringify([rules, player, whole]) + players;
  const cells = end.path.map((node) => node.cell);
  let check = 0;
  for (const numbers of [Array.from(heading, (char) => char.charCodeAt(0)), ...cells]) {
    for (const number of numbers) check = (check * MULTIPLIER + number + 1) % CHECKS;
  }
  return check.toString(36).padStart(3, "0");
}
