// A page's list: the figure's stops, the author's side lines, and the reader's game.

import { MoveList } from "../move_list.js";
import { MoveNode, asWritten } from "../tree.js";
import { stopLink } from "./links.js";
import { noteOf } from "./mistakes.js";
import { hidesItsMoves } from "./state.js";

/** @import { Row } from "../move_list.js" */
/** @import { Words } from "../words.js" */
/** @import { Events } from "./events.js" */
/** @import { State } from "./state.js" */

/**
 * The rows of a state's list. The reader's moves stand where a side line of the author's would.
 * @param {State} state
 * @returns {Row[]}
 */
export function rowsOf({ data, main, stops, game }) {
  const written = asWritten(main[0]);
  const tried = game?.end.path.filter((node) => node.isTried) ?? [];
  const branch = tried[0]?.parent;
  if (branch) {
    const rival = branch.children[0];
    const index = written.findIndex(([node]) => node === (rival ?? branch));
    const level = written[index][1] + (rival ? 1 : 0);
    const later = written.splice(index + 1);
    for (const node of tried) written.push([node, level]);
    for (const entry of later) written.push(entry);
  }
  const stopped = new Set(data.isReplay ? stops : []);
  const moves = written
    .filter(([node]) => stopped.has(node) || main[node.number] !== node)
    .map(([key, level]) => ({ key, level }));
  const hasStages = !data.isReplay && !data.startsLive;
  return hasStages ? [...data.stops.map((key) => ({ key, level: 0 })), ...moves] : moves;
}

export class GameList {
  /** @type {Row[]} */
  #rows;
  #state;

  /**
   * @param {State} state
   * @param {{ words: Words, events: Events, hasLinks: boolean }} page
   * @param {(key: MoveNode | Stop) => void} choose
   */
  constructor(state, page, choose) {
    this.#state = state;
    this.#rows = rowsOf(state);
    this.page = page;
    this.list = new MoveList(page.words.say("player-list"), (key) => this.#describe(key), choose);
    this.element = this.list.element;
  }

  /** @param {State} state */
  show(state) {
    const { data, view, node, stop, game } = state;
    if (game?.end !== this.#state.game?.end) this.#rows = rowsOf(state);
    this.#state = state;
    const current = view !== "figure" || data.isReplay ? node : data.stops[stop];
    let rows = hidesItsMoves(data) ? [] : this.#rows;
    if (data.isQuiz) {
      // The author's later moves would tell where this one sends.
      const last = rows.findIndex((row) => row.key === current);
      rows = rows.filter(
        ({ key }, index) => index <= last || (key instanceof MoveNode && key.isTried),
      );
      this.list.forget();
    }
    this.element.hidden = rows.length < 2;
    this.list.show(rows, current);
  }

  /** @param {MoveNode | Stop} key */
  #describe(key) {
    const { words, events, hasLinks } = this.page;
    const { main, view, node, exercise } = this.#state;
    if (!(key instanceof MoveNode)) {
      return { label: key[3] ?? "", details: [], className: "", link: stopLink(key[0]) };
    }
    const place = words.usesAddress("move") ? "" : words.path(key.cell);
    const isAsked = exercise?.phase === "asking" && view === "figure" && key.number >= node.number;
    return {
      label: words.move(key),
      details: isAsked ? [] : [place, events.describe(key.position, words), noteOf(key)],
      className: `${events.kind(key.position)} ${key.isTried ? "tried" : ""} ${key.isBranch ? "branch" : ""}`,
      link: hasLinks && main[key.number] === key ? stopLink(key.number) : undefined,
    };
  }
}
