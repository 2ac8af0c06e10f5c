// The page's copy of the study. A move that stays in it keeps its node, so nothing on the page jumps.

import { fromDigits } from "../addresses.js";
import { Position } from "../rules.js";
import { MoveNode } from "../tree.js";

export class StudyCopy {
  /** @type {Map<number, MoveNode>} */
  nodes = new Map();
  /** @type {WeakMap<MoveNode, number>} */
  ids = new WeakMap();
  /**
   * Moves that are shown already, and that the server has not answered yet.
   * @type {Set<MoveNode>}
   */
  waiting = new Set();
  #start = "";

  get root() {
    return /** @type {MoveNode} */ (this.nodes.get(0));
  }

  /** @param {EditorState} state */
  update({ study, ids }) {
    const start = JSON.stringify(study.start);
    const old = start === this.#start ? this.nodes : new Map();
    if (start !== this.#start) this.waiting.clear();
    this.#start = start;
    for (const node of [...old.values(), ...this.waiting]) node.children = [];
    const listed = [old.get(0) ?? new MoveNode(Position.from(study.start))];
    study.moves.forEach((digits, index) => {
      const parent = listed[study.parents[index + 1] ?? index];
      const node = old.get(ids[index + 1]) ?? this.#answered(parent, digits);
      const isKept = node?.parent === parent;
      if (isKept) parent.children.push(node);
      listed.push(isKept ? node : parent.add(fromDigits(digits)));
    });
    this.nodes = new Map(listed.map((node, index) => [ids[index], node]));
    listed.forEach((node, index) => {
      this.ids.set(node, ids[index]);
      node.note = study.notes[index] ?? {};
    });
    for (const node of this.waiting) node.parent?.children.push(node);
  }

  /**
   * @param {MoveNode} parent
   * @param {Address} cell
   */
  addWaiting(parent, cell) {
    const node = parent.add(cell);
    this.waiting.add(node);
    return node;
  }

  /**
   * Remove a move that is still waiting, because the server has refused it.
   * @param {MoveNode} node
   */
  drop(node) {
    if (!this.waiting.delete(node) || !node.parent) return;
    node.parent.children = node.parent.children.filter((child) => child !== node);
  }

  /**
   * Return the study's present node for a move, or nothing if the move has been removed.
   * @param {MoveNode} node
   */
  current(node) {
    return this.waiting.has(node) ? node : this.nodes.get(this.ids.get(node) ?? -1);
  }

  /**
   * Return the study's present node for a move, or for the latest move before it that remains.
   * @param {MoveNode | null} node
   */
  nearest(node) {
    while (node && !this.current(node)) node = node.parent;
    return (node && this.current(node)) ?? this.root;
  }

  /**
   * @param {MoveNode} parent
   * @param {string} digits
   */
  #answered(parent, digits) {
    const node = [...this.waiting].find(
      (each) => each.parent === parent && each.cell.join("") === digits,
    );
    if (node) this.waiting.delete(node);
    return node;
  }
}
