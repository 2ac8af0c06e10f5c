// Searches a game for the moments that cost a player most.
//
// A quick look at every position gives the graph, and some suspects. Each suspect is then searched
// again, beside the best move and with the same effort, and counts only if it is clearly worse.
// Nothing here is random, so a game always has the same review.

import { isSame } from "../addresses.js";
import { reasonFor } from "../reasons.js";
import { opponentOf } from "../rules.js";
import { scoreFor, valuation } from "./chances.js";
import { lastingFalls } from "./falls.js";

/** @import { Reason } from "../reasons.js" */
/** @import { MoveNode } from "../tree.js" */
/** @import { Work } from "./alpha_beta.js" */
/** @import { Valuation } from "./chances.js" */

/**
 * A move, with what it is worth.
 * @typedef {object} Weighed
 * @property {MoveNode[]} line The move, and then best play.
 * @property {number} score The chances that it leaves its player.
 * @property {Result | null} proof
 */

/**
 * @typedef {object} Moment
 * @property {MoveNode} before The position in which the mistake was made.
 * @property {Weighed} played
 * @property {Weighed} better
 */

/**
 * @typedef {object} Findings
 * @property {number[]} scores X's, at the game's start and after each move.
 * @property {Moment[]} moments The worst comes first.
 * @property {MoveNode[] | null} fall The positions of the largest lasting fall in the player's
 *   chances that the moments do not explain.
 */

/**
 * The numbers for each depth. `scan` is how many positions are searched for the whole graph, and
 * `closeLook` for one move. A move stands out if it costs `leastCost` of its player's chances. A
 * deeper game has so many moves that each one counts for less.
 */
const EFFORTS = [
  { scan: 200_000, closeLook: 30_000, suspects: 5, leastCost: 0.1 },
  { scan: 100_000, closeLook: 10_000, suspects: 6, leastCost: 0.07 },
  { scan: 600_000, closeLook: 16_000, suspects: 12, leastCost: 0.03 },
  { scan: 1_000_000, closeLook: 16_000, suspects: 10, leastCost: 0.02 },
];
export const DEEPEST_REVIEW = EFFORTS.length;
const MOST_MOMENTS = 3;
/** The search alone cannot be trusted with a smaller cost than this, so it needs a reason too. */
const SURE_COST = 0.07;
/** How many moves of best play follow a move that is weighed, and how each is searched. */
const LINE_LENGTH = 14;
const LINE_POSITIONS = 1_500;
/** The most moves that are played out to show a reason. */
const SHOWN_LENGTH = 8;
/** What is left of a moment's weight if even its better move goes on to lose. */
const WEIGHT_IF_LOST_ANYWAY = 0.3;
/** Fewer moves than this make no stretch to tell. */
const SHORTEST_STRETCH = 4;
/** With chances above the first a game is level, and below the second it is slipping away. */
const [LEVEL, SLIPPING] = [0.45, 0.2];

/**
 * @param {MoveNode[]} game Its start, and each move.
 * @param {Player[]} players Whose mistakes to look for. The first one's worst comes first.
 * @param {(scores: number[], share: number) => void} report Is told of the scores so far, and of how
 *   much of the work is done.
 * @returns {Work<Findings>}
 */
export function* findingsOf(game, players, report) {
  const { scan, closeLook, suspects: mostSuspects, leastCost } = effortFor(game[0]);
  const each = Math.min(closeLook, Math.ceil(scan / game.length));
  // A suspect takes three searches: for the best move, of that, and of the move that was played.
  const total = each * game.length + 3 * closeLook * mostSuspects;
  /** @type {Valuation[]} */
  const values = [];
  /** @type {number[]} */
  const scores = [];
  for (const { position } of game) {
    values.push(yield* valuation(position, each));
    scores.push(values[values.length - 1].score);
    report(scores, (each * values.length) / total);
  }

  /** @type {Moment[]} */
  const mistakes = [];
  const suspects = suspectsIn(game, values, players).slice(0, mostSuspects);
  for (const [count, index] of suspects.entries()) {
    const [before, move] = [game[index], game[index + 1]];
    const { best } = yield* valuation(before.position, closeLook);
    if (best && !isSame(best, move.cell)) {
      const [better, played] = [yield* weigh(before.try(best)), yield* weigh(move)];
      const moment = { before, played, better };
      const cost = costOf(moment);
      const isSure = cost >= SURE_COST || punishmentOf(played, better).reason;
      if (cost >= leastCost && isSure) mistakes.push(moment);
      [scores[index], scores[index + 1]] = [Math.max(better.score, played.score), played.score].map(
        (score) => scoreFor(before.position.player, score),
      );
    }
    report(scores, 1 - (3 * closeLook * (suspects.length - count - 1)) / total);
  }
  mistakes.sort((one, other) => weightOf(other) - weightOf(one));
  const first = mistakes.filter(({ before }) => before.position.player === players[0]).slice(0, 1);
  const moments = [...new Set([...first, ...mistakes])].slice(0, MOST_MOMENTS);
  return { scores, moments, fall: largestFall(game, scores, players[0], moments) };
}

/**
 * Search a move closely, and find the line that follows it.
 * @param {MoveNode} move
 * @returns {Work<Weighed>}
 */
export function* weigh(move) {
  const { score, proof, best } = yield* valuation(move.position, effortFor(move).closeLook);
  const line = [move];
  for (let [last, cell] = [move, best]; cell;) {
    line.push((last = last.try(cell)));
    if (line.length === LINE_LENGTH) break;
    cell = (yield* valuation(last.position, LINE_POSITIONS)).best;
  }
  return { line, score: scoreFor(opponentOf(move.position.player), score), proof };
}

/** @param {Moment} moment */
export function costOf({ better, played }) {
  return better.score - played.score;
}

/**
 * How much a moment matters. Near its end a game may be lost already, though the search cannot see
 * that far, and then an earlier mistake is the one to learn from.
 * @param {Moment} moment
 */
function weightOf({ before, better, played }) {
  const { result } = better.line[better.line.length - 1].position;
  const isLostAnyway = result === opponentOf(before.position.player);
  return importanceOf(better.score, played.score) * (isLostAnyway ? WEIGHT_IF_LOST_ANYWAY : 1);
}

/**
 * How much a drop in a player's chances matters. It matters less once the game has slipped away.
 * @param {number} from
 * @param {number} to
 */
function importanceOf(from, to) {
  return (from - to) * Math.min(1, from / SLIPPING) ** 2;
}

/**
 * Why a move is worse than the better one, and the reply by which that has been shown.
 * @param {Weighed} worse
 * @param {Weighed} better
 * @returns {{ reason: Reason | null, reply: MoveNode | undefined }}
 */
export function punishmentOf(worse, better) {
  const [one, other] = [worse, better].map(({ line, proof }) => ({
    positions: line.slice(0, SHOWN_LENGTH).map(({ position }) => position),
    proof,
  }));
  // A proved loss is the thing to say, even if the better move's line happens to end in one too.
  const reason = reasonFor(one, worse.proof && !better.proof ? undefined : other);
  return { reason, reply: worse.line[lastMoveShown(reason)] };
}

/**
 * The index of the move in a line at which its `reason` can be seen.
 * @param {Reason | null} reason
 */
function lastMoveShown(reason) {
  if (!reason) return 1;
  // A missed chance or a free move is to be seen at once, and a reply would only hide it.
  const isTaken = ["loses-game", "leaves-game-lost", "gives-board"].includes(reason.kind);
  return isTaken ? 2 * (reason.moves || 1) - 1 : 0;
}

/** @param {MoveNode} node */
function effortFor({ position }) {
  return EFFORTS[position.depth - 1];
}

/**
 * The indexes of the positions in which one of the `players` seems to have lost something, with the
 * most first.
 * @param {MoveNode[]} game
 * @param {Valuation[]} values
 * @param {Player[]} players
 */
function suspectsIn(game, values, players) {
  const suspects = game.slice(0, -1).flatMap(({ position: { player } }, index) => {
    const [before, after] = [values[index], values[index + 1]];
    const isBest = isSame(before.best ?? [], game[index + 1].cell);
    const loss = importanceOf(scoreFor(player, before.score), scoreFor(player, after.score));
    return players.includes(player) && !isBest && loss > 0 ? [{ index, loss }] : [];
  });
  return suspects.sort((one, other) => other.loss - one.loss).map(({ index }) => index);
}

/**
 * The positions of the player's largest lasting fall that is not mostly down to the `moments`.
 * @param {MoveNode[]} game
 * @param {number[]} scores
 * @param {Player} player
 * @param {Moment[]} moments
 */
function largestFall(game, scores, player, moments) {
  const own = scores.map((score) => scoreFor(player, score));
  // A beginner may lose a deep game so gradually that no stretch of it is steep.
  const level = own.findLastIndex((score) => score >= LEVEL);
  const lost = own.findIndex((score, index) => index > level && score <= SLIPPING);
  const slide = level >= 0 && lost >= 0 ? [[level, lost]] : [];
  const falls = [...lastingFalls(own), ...slide].flatMap(([top, foot]) => {
    const [nodes, drop] = [game.slice(top, foot + 1), own[top] - own[foot]];
    const inside = moments.filter(({ before }) => nodes.slice(0, -1).includes(before));
    const explained = inside.reduce((sum, moment) => sum + costOf(moment), 0);
    return explained > drop / 2 || foot - top < SHORTEST_STRETCH ? [] : [{ nodes, drop }];
  });
  return falls.sort((one, other) => other.drop - one.drop)[0]?.nodes ?? null;
}
