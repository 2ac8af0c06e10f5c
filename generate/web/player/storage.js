// Where the browser keeps what belongs to one board of one page.

import { fingerprintOf } from "./links.js";

/** @import { Saved } from "./saving.js" */
/** @import { State } from "./state.js" */

/** The parts of a query that say how a reader came to a page, and not which page it is. */
const INCIDENTAL_PARAMETER = /^(utm_.*|.*clid|mc_.id|ref|h|highlight)$/;

export class BoardStorage {
  /** The text that this page last read or wrote. */
  #known = "";

  /**
   * A board is known by its position and its kind, and by its place among the boards that share
   * those. So its game outlasts any edit of its words and marks.
   * @param {HTMLElement} host
   * @param {State} state
   */
  constructor(host, { data, main, exercise }) {
    const home = main[data.shown];
    const start = [fingerprintOf(home), home.position.depth];
    const kind = exercise?.judge.kind ?? data.opponent ?? "game";
    host.dataset.board = [...start, kind].join("-");
    const place = placeAmong(host, (board) => board.dataset.board);
    const folder = location.pathname.replace(/\/index\.html?$/, "/");
    this.key = `tictactoe ${folder}${ownQuery()} ${host.dataset.board} ${place}`;

    const copy = placeAmong(host, (board) => board.querySelector("template")?.content.textContent);
    const name = JSON.stringify([...start, data.opponent, data.caption, data.stops.length, copy]);
    /** The keys under which release 0.4 may have kept this board's game. */
    this.oldKeys = [location.pathname, folder, `${folder}index.html`].map(
      (path) => `tictactoe ${path} ${name}`,
    );
  }

  /** @returns {Saved | null} */
  load() {
    this.#known = textAt(this.key);
    try {
      return JSON.parse([this.key, ...this.oldKeys].map(textAt).find(Boolean) ?? "");
    } catch {
      return null;
    }
  }

  /**
   * Return whether it was kept. Storage may be full, or refused.
   * @param {Saved} saved
   */
  save(saved) {
    const text = JSON.stringify(saved);
    try {
      localStorage.setItem(this.key, text);
    } catch {
      return false;
    }
    this.#known = text;
    return true;
  }

  /** Whether anything has been kept for this board. */
  get isUsed() {
    return this.#known !== "";
  }

  /** Whether another tab has saved something since. */
  get isChanged() {
    return textAt(this.key) !== this.#known;
  }
}

/** The page's query, which on some sites is all that tells one post from another. */
function ownQuery() {
  const own = [...new URLSearchParams(location.search)].filter(
    ([name]) => !INCIDENTAL_PARAMETER.test(name),
  );
  return own.length ? `?${new URLSearchParams(own)}` : "";
}

/**
 * How many boards before `host` have the same name as it.
 * @param {HTMLElement} host
 * @param {(board: HTMLElement) => unknown} nameOf
 */
function placeAmong(host, nameOf) {
  const boards = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("tictactoe-board")]);
  return boards.filter((board) => nameOf(board) === nameOf(host)).indexOf(host);
}

/** @param {string} key */
function textAt(key) {
  try {
    return localStorage.getItem(key) ?? "";
  } catch {
    return ""; // In a sandboxed frame, even asking for the storage throws.
  }
}
