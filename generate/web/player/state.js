// A page's state, and the ways in which it changes. Each transition takes a state and returns the
// next. Nothing here knows of the page, or changes the author's study.

import { opponentOf } from "../rules.js";
import { nodesOf } from "../tree.js";
import { ask, newExercise } from "./exercise.js";
import {
  awaitsOpponent,
  beforeLastTurn,
  endingAt,
  hasReadersMove,
  isLostBy,
  newGame,
  strengthOf,
} from "./game.js";
import { judgeOf } from "./judges.js";
import { branchPoint } from "./links.js";
import { valuesOf } from "./mistakes.js";

/** @import { MoveNode } from "../tree.js" */
/** @import { Exercise } from "./exercise.js" */
/** @import { Game } from "./game.js" */
/** @import { Review } from "./review.js" */

/**
 * @typedef {object} State
 * @property {PageData} data
 * @property {MoveNode[]} main The start, and the moves of the author's main line.
 * @property {MoveNode[]} stops The position at each of the figure's stops.
 * @property {ReturnType<typeof valuesOf>} values What a graph of the main line shows.
 * @property {"figure" | "line" | "game" | "review"} view What is shown: the figure, or the exercise
 *   that takes its place; one of the author's lines on the live board; the reader's game; or its review.
 * @property {number} stop The index of the stop that is shown, or was shown last.
 * @property {MoveNode} node The position shown.
 * @property {MoveNode} end The last move of the line that it is on.
 * @property {Game | null} game The reader's game, which lasts while other things are shown.
 * @property {Game | null} earlier The game before it, which can be brought back.
 * @property {MoveNode | null} undone Where the game ended before moves were taken back.
 * @property {Review | null} review The latest one, which is kept so that it need not be done again.
 * @property {Game | null} reviewed The game that waits while the reader plays on from its review.
 * @property {Exercise | null} exercise The page's own, or the open moment of a review.
 * @property {Notice | null} notice What to say until the reader next does something.
 */

/**
 * @typedef {object} Notice
 * @property {"restarted" | "bad-link" | "no-move" | "old-link" | "not-kept"} kind
 * @property {number} [number] The move that a link asked for.
 * @property {Game} [refused] The game in an old link.
 */

/**
 * The state in which a page opens, before any link or stored game is looked at.
 * @param {PageData} data
 * @returns {State}
 */
export function opening(data) {
  const [root] = nodesOf(data.study);
  const main = [root, ...root.end.path];
  const home = main[data.shown];
  const stops = data.stops.map(([number]) => (data.isReplay ? main[number] : home));
  const judge = judgeOf(data, main, stops);
  /** @type {State} */
  const state = {
    data,
    main,
    stops,
    values: valuesOf(main),
    view: "figure",
    stop: 0,
    node: home,
    end: home,
    game: null,
    earlier: null,
    undone: null,
    review: null,
    reviewed: null,
    exercise: judge ? newExercise(judge, home) : null,
    notice: null,
  };
  if (judge) return rest(state, firstStop(state));
  const atTheStill = rest(state, data.still);
  return data.startsLive ? withGame(atTheStill, newGame(home, data.opponent)) : atTheStill;
}

// What follows from a state.

/**
 * Whether the page is an exercise whose moves have to be found. It has no list, links or steps.
 * @param {PageData} data
 */
export function hidesItsMoves({ puzzle, lesson }) {
  return Boolean(puzzle || lesson);
}

/**
 * The reader's game, if that is what is shown.
 * @param {State} state
 */
export function shownGame({ view, game }) {
  return view === "game" ? game : null;
}

/** @param {State} state */
export function isComputersTurn(state) {
  const game = shownGame(state);
  if (!game || !strengthOf(game)) return false;
  return state.node === game.end && !game.end.position.result && awaitsOpponent(game);
}

/**
 * Whether the reader may move now. With an opponent, that is only on their turn, at the last move.
 * @param {State} state
 */
export function isReadersTurn(state) {
  const game = shownGame(state);
  return !game?.opponent || (state.node === game.end && !awaitsOpponent(game));
}

/**
 * The first stop that there is reason to go to. An exercise begins at its first question.
 * @param {State} state
 */
export function firstStop({ exercise, stops }) {
  return exercise ? Math.max(0, stops.findIndex(exercise.judge.isQuestion)) : 0;
}

// Looking about.

/**
 * Turn to another view. That ends any notice, and any moment of a review.
 * @param {State} state
 * @param {State["view"]} view
 * @returns {State}
 */
function turnTo(state, view) {
  return {
    ...state,
    view,
    notice: null,
    exercise: state.view === "review" ? null : state.exercise,
  };
}

/**
 * Show one of the figure's stops. In an exercise, that asks its question.
 * @param {State} state
 * @param {number} wanted Its index. One past either end means the stop at that end.
 * @returns {State}
 */
export function rest(state, wanted) {
  const { stops, main } = state;
  const stop = Math.max(0, Math.min(stops.length - 1, wanted));
  const end = main[main.length - 1];
  return ask({ ...turnTo(state, "figure"), stop, end }, stops[stop]);
}

/**
 * Show a position of the author's on the live board.
 * @param {State} state
 * @param {MoveNode} node
 * @param {MoveNode} [end] The end of its line. Without it, the line that is shown is kept if it can be.
 * @returns {State}
 */
export function visit(state, node, end) {
  const keepsLine = ["figure", "line"].includes(state.view) && node.leadsTo(state.end);
  return { ...turnTo(state, "line"), node, end: end ?? (keepsLine ? state.end : node.end) };
}

/**
 * Show the reader's game, at its last move or an earlier one.
 * @param {State} state
 * @param {MoveNode} [node]
 * @returns {State}
 */
export function resume(state, node) {
  if (!state.game) return state;
  const { end } = state.game;
  return { ...turnTo(state, "game"), node: node ?? end, end };
}

/**
 * Show any position where it belongs: in the reader's game, in the figure, or on the live board.
 * @param {State} state
 * @param {MoveNode} node
 */
export function choose(state, node) {
  const { data, game, stops } = state;
  if (state.view === "review" && game && node.leadsTo(game.end)) return goTo(state, node.number);
  const staysInGame = data.startsLive || shownGame(state)?.opponent;
  if (game && node.leadsTo(game.end) && (node.isTried || staysInGame)) return resume(state, node);
  const stop = data.isReplay && !data.startsLive ? stops.indexOf(node) : -1;
  return stop < 0 ? visit(state, node) : rest(state, stop);
}

/**
 * Go to a move of the line that is shown.
 * @param {State} state
 * @param {number} number
 * @returns {State}
 */
export function goTo(state, number) {
  if (state.view === "review" && state.game) {
    const { start, end } = state.game;
    return { ...turnTo(state, "review"), node: end.backTo(Math.max(start.number, number)), end };
  }
  const node = state.end.backTo(number);
  if (hidesItsMoves(state.data)) return ask(state, node);
  // Stepping back out of one's own moves in a quiz leads back into the quiz.
  if (state.view === "figure" || state.exercise) return choose(state, node);
  return { ...state, node, notice: null };
}

/**
 * Go so many stops or moves on, or back.
 * @param {State} state
 * @param {number} count
 */
export function step(state, count) {
  if (state.view !== "figure") return goTo(state, state.node.number + count);
  return rest(state, Math.max(firstStop(state), state.stop + count));
}

/**
 * Go back to the figure, at the place where the line or game that is shown left it.
 * @param {State} state
 */
export function leave(state) {
  const { data, main, stops, node } = state;
  if (data.startsLive) return resume(state);
  if (!data.isReplay) return rest(state, state.stop);
  const { number } = branchPoint(main, node);
  const later = stops.findIndex((stop) => stop.number >= number);
  return rest(state, later < 0 ? Infinity : later);
}

// Playing.

/**
 * Make `game` the reader's, and show it. If that would lose moves, the old game is put aside.
 * @param {State} state
 * @param {Game} game
 */
export function withGame(state, game) {
  return isLostBy(state.game, game) ? insteadOfGame(state, game) : amended(state, game);
}

/**
 * Make `game` the reader's, and put the old game aside unless it has none of their moves. If that
 * was only a branch from a review, the reviewed game is the one to keep.
 * @param {State} state
 * @param {Game} game
 */
export function insteadOfGame(state, game) {
  const earlier = state.reviewed ?? (hasReadersMove(state.game) ? state.game : state.earlier);
  return amended({ ...state, earlier, reviewed: null }, game);
}

/**
 * Show `game` as a new version of the reader's game, with nothing put aside.
 * @param {State} state
 * @param {Game} game
 */
function amended(state, game) {
  return resume({ ...state, game, undone: null });
}

/**
 * Play a legal move in the position shown. Outside the reader's game, that begins a new one.
 * @param {State} state
 * @param {Address} cell
 * @returns {State}
 */
export function play(state, cell) {
  const game = shownGame(state);
  const { node, notice } = state;
  const next = node.try(cell);
  if (game && next.leadsTo(game.end)) return resume(state, next);
  const from = game && game.start.leadsTo(node) ? game : newGame(node);
  const played = withGame(state, endingAt(from, next));
  // The computer moves too soon for a notice to have been read.
  return isComputersTurn(state) ? { ...played, notice } : played;
}

/**
 * @param {State} state
 * @returns {State}
 */
export function takeBack(state) {
  const { game, undone } = state;
  const before = game && beforeLastTurn(game);
  if (!before) return state;
  return { ...amended(state, endingAt(game, before)), undone: undone ?? game.end };
}

/**
 * Put back all the moves that have just been taken back.
 * @param {State} state
 */
export function redo(state) {
  const { game, undone } = state;
  return game && undone ? amended(state, endingAt(game, undone)) : state;
}

/**
 * Begin the game anew. The computer stays, but a friend has to be sent the new game.
 * @param {State} state
 * @returns {State}
 */
export function restart(state) {
  const { game } = state;
  if (!game) return state;
  const fresh = strengthOf(game) ? endingAt(game, game.start) : newGame(game.start);
  return { ...withGame(state, fresh), notice: hasReadersMove(game) ? { kind: "restarted" } : null };
}

/**
 * Swap the reader's game with the one that was put aside.
 * @param {State} state
 */
export function bringBack(state) {
  return state.earlier ? insteadOfGame({ ...state, earlier: null }, state.earlier) : state;
}

/**
 * Play the computer from the position shown, or change its strength. A reader who has a side, or
 * who made the first move, keeps that side.
 * @param {State} state
 * @param {StrengthName} strength
 */
export function playComputer(state, strength) {
  const { node, exercise } = state;
  const game = shownGame(state);
  if (exercise) return state;
  if (game && strengthOf(game)) return withPlayers(state, game.side, strength);
  if (game?.end === node && node.position.result) {
    return withPlayers(state, game.side ?? game.start.position.player, strength);
  }
  if (node.position.result) return state;
  if (!game?.start.leadsTo(node)) return withGame(state, newGame(node, strength));
  const side = game.side ?? game.start.position.player;
  const against = { ...endingAt(game, node), side, opponent: strength };
  // A friend may still answer the game as it was.
  return game.opponent ? insteadOfGame(state, against) : withGame(state, against);
}

/** @param {State} state */
export function changeSides(state) {
  const game = shownGame(state);
  const strength = strengthOf(game);
  return game?.side && strength ? withPlayers(state, opponentOf(game.side), strength) : state;
}

/**
 * Go on against the computer with these players. A finished game keeps its own, so a new one begins.
 * @param {State} state
 * @param {Player | null} side
 * @param {StrengthName} opponent
 * @returns {State}
 */
function withPlayers(state, side, opponent) {
  const { game, undone } = state;
  if (!game || (game.side === side && game.opponent === opponent)) return state;
  if (!game.end.position.result) return { ...amended(state, { ...game, side, opponent }), undone };
  const fresh = insteadOfGame(state, { ...newGame(game.start), side, opponent });
  return { ...fresh, notice: hasReadersMove(game) ? { kind: "restarted" } : null };
}

/**
 * Go on without the computer or the friend.
 * @param {State} state
 */
export function playBothSides(state) {
  const game = shownGame(state);
  return game ? amended(state, { ...game, side: null, opponent: null, isSent: false }) : state;
}

/**
 * The reader copies the link. In a game between people, that hands the next move to a friend.
 * @param {State} state
 */
export function send(state) {
  const game = shownGame(state);
  if (!game || strengthOf(game) || game.end === game.start) return state;
  const side = game.side ?? opponentOf(game.end.position.player);
  /** @type {Game} */
  const byLinks = { ...game, side, opponent: "friend" };
  return amended(state, { ...byLinks, isSent: awaitsOpponent(byLinks) });
}
