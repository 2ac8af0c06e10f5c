// A state written out, as a link or for the browser to keep, and read in again.

import { ask } from "./exercise.js";
import { isLostBy, newGame, strengthOf } from "./game.js";
import {
  asReceived,
  branchPoint,
  gameLink,
  lineLink,
  readLink,
  stopLink,
  stopNumberIn,
} from "./links.js";
import {
  bringBack,
  goTo,
  insteadOfGame,
  rest,
  resume,
  shownGame,
  visit,
  withGame,
} from "./state.js";

/** @import { MoveNode } from "../tree.js" */
/** @import { Game } from "./game.js" */
/** @import { Linked } from "./links.js" */
/** @import { State } from "./state.js" */

/**
 * What the browser keeps for a board.
 * @typedef {object} Saved
 * @property {SavedGame | null} own
 * @property {SavedGame | null} putAside
 * @property {SavedGame | null} [reviewed] The game from whose review the reader has played on.
 * @property {boolean} isShown Whether the reader was at their game, and not at the author's.
 * @property {boolean} [isDone] Whether they have finished the exercise.
 * @property {string} [lessonEnd] The link to where they finished a lesson.
 */

/**
 * @typedef {object} SavedGame
 * @property {string} line Its link.
 * @property {Player | null} sideByLink The reader's side against a friend, which a link leaves out.
 * @property {boolean} [isSent]
 * @property {{ strength: StrengthName, side: Player, from: number } | null} [match] Release 0.4 kept
 *   the computer here, since its links did not name it.
 */

/**
 * The link to what is shown.
 * @param {State} state
 */
export function linkTo(state) {
  const { data, main, view, stop, node, end } = state;
  const game = shownGame(state);
  if (game) return gameLink(main, game, node);
  if (view === "review" && state.game) return gameLink(main, state.game);
  return view === "line" ? lineLink(main, end, node) : stopLink(data.stops[stop][0]);
}

/**
 * Show what a link leads to. A game that has gone on since the link was made is not set back.
 * @param {State} state
 * @param {string} link
 * @returns {State}
 */
export function follow(state, link) {
  const { data, main } = state;
  const number = stopNumberIn(link);
  if (number !== null) {
    const stop = data.stops.findIndex(([own]) => own === number);
    if (stop < 0) return { ...state, notice: { kind: "no-move", number } };
    return data.startsLive ? goTo(resume(state), number) : rest(state, stop);
  }
  const linked = readLink(main, link);
  if (!linked) return { ...state, notice: { kind: "bad-link" } };
  const { end, shown } = linked;
  const isAGame = linked.game || end.isTried || (data.startsLive && end === state.game?.start);
  if (!isAGame) return visit(state, shown, end);

  const game = linked.game ?? guessedGame(state, end);
  const isBroughtBack = !isVersionOf(state.game, linked) && isVersionOf(state.earlier, linked);
  const found = isBroughtBack ? bringBack(state) : state;
  const known = found.game;
  if (!known || !isVersionOf(known, linked)) return resume(insteadOfGame(found, game), shown);
  if (end.number < known.end.number) {
    return { ...resume(found), notice: { kind: "old-link", refused: game } };
  }
  if (strengthOf(linked.game)) return resume(withGame(found, game), shown);
  // This link names no side, so the reader keeps the one that they have.
  if (end === known.end) return resume(found, shown);
  const hasSide = known.opponent && known.end !== known.start;
  return resume(withGame(found, hasSide ? { ...known, end, isSent: false } : game), shown);
}

/**
 * Whether a link holds this very game, at the same move, an earlier one or a later one.
 * @param {Game | null} game
 * @param {Linked} linked
 */
function isVersionOf(game, { end, game: other }) {
  if (!game) return false;
  if (other && Boolean(strengthOf(other)) !== Boolean(strengthOf(game))) return false;
  if (other && other.start !== game.start) return false;
  return end.leadsTo(game.end) || game.end.leadsTo(end);
}

/**
 * The game in a link that does not say who plays: against the page's computer, or else a friend.
 * @param {State} state
 * @param {MoveNode} end
 * @returns {Game}
 */
function guessedGame({ data, main }, end) {
  const branch = branchPoint(main, end);
  const start = data.startsLive ? branch.backTo(data.shown) : branch;
  if (!data.opponent) return asReceived(start, end);
  return { ...newGame(start, data.opponent), end, side: main[data.shown].position.player };
}

/**
 * @param {State} state
 * @returns {Saved}
 */
export function toSaved(state) {
  const { data, main, node, exercise } = state;
  const [own, putAside, reviewed] = [state.game, state.earlier, state.reviewed].map(
    (each) =>
      each && {
        line: gameLink(main, each),
        sideByLink: each.opponent === "friend" ? each.side : null,
        isSent: each.isSent,
      },
  );
  const isDone = exercise?.isDone;
  const lessonEnd = data.lesson && isDone ? lineLink(main, node, node) : undefined;
  return { own, putAside, reviewed, isShown: isAtGame(state), isDone, lessonEnd };
}

/**
 * Take over what the browser has kept, from an earlier visit or from another tab.
 * @param {State} state
 * @param {Saved | null} saved
 * @returns {State}
 */
export function restore(state, saved) {
  if (state.data.lesson) {
    // A lesson that its author has since changed is not done.
    const end = readLink(state.main, String(saved?.lessonEnd))?.end;
    return end && state.exercise?.judge.isGoal(end) ? ask(state, end) : state;
  }
  const exercise = state.exercise && {
    ...state.exercise,
    isDone: state.exercise.isDone || saved?.isDone === true,
  };
  const game = readGame(state, saved?.own);
  if (!game) return { ...state, exercise };
  const earlier = isLostBy(state.game, game) ? state.game : readGame(state, saved?.putAside);
  const reviewed = readGame(state, saved?.reviewed);
  const restored = { ...state, exercise, game, earlier, reviewed, undone: null };
  // An exercise always opens as itself. Moves that were tried in it are in the list.
  return isAtGame(state) || (saved?.isShown && !exercise) ? resume(restored) : restored;
}

/** @param {State} state */
function isAtGame({ view }) {
  return view === "game" || view === "review";
}

/**
 * Put aside the game that another tab has saved, if saving this state would lose it.
 * @param {State} state
 * @param {Saved | null} saved
 * @returns {State}
 */
export function withGameOfOtherTab(state, saved) {
  const other = readGame(state, saved?.own);
  if (!state.game) {
    const [earlier, reviewed] = [saved?.putAside, saved?.reviewed].map((each) =>
      readGame(state, each),
    );
    return { ...state, game: other, earlier, reviewed };
  }
  return isLostBy(other, state.game) ? { ...state, earlier: other } : state;
}

/**
 * @param {State} state
 * @param {SavedGame | null | undefined} saved
 * @returns {Game | null}
 */
function readGame(state, saved) {
  const linked = saved && readLink(state.main, String(saved.line));
  if (!linked) return null;
  if (strengthOf(linked.game)) return linked.game;
  const { end } = linked;
  const { start } = linked.game ?? guessedGame(state, end);
  const { match, sideByLink, isSent = false } = saved;
  if (match) {
    const from = state.data.startsLive ? start : end.backTo(match.from);
    return { ...newGame(from, match.strength), end, side: match.side };
  }
  return { start, end, side: sideByLink ?? null, opponent: sideByLink ? "friend" : null, isSent };
}
