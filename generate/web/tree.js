// A study's tree of moves. Nothing here recurses, since a line may be very long.

import { fromDigits, isSame } from "./addresses.js";
import { Position } from "./rules.js";

export class MoveNode {
  /**
   * The moves that follow. The first goes on with this line, and the others start side lines.
   * @type {MoveNode[]}
   */
  children = [];
  /** @type {Note} */
  note = {};
  /** Whether the reader played this move, and not the author. */
  isTried = false;
  /**
   * The move that should have been played instead, if this one is a mistake.
   * @type {MoveNode | undefined}
   */
  better;
  /**
   * The moves that a reader has tried from here. They are kept only so that the same moves are
   * always the same node, and are no part of the study.
   * @type {MoveNode[] | undefined}
   */
  #tried;

  /**
   * @param {Position} position
   * @param {MoveNode | null} parent
   */
  constructor(position, parent = null) {
    this.position = position;
    this.parent = parent;
    /** @type {number} */
    this.number = parent ? parent.number + 1 : 0;
    /** The cell that was played. It is empty for the start. */
    this.cell = position.turn?.cell ?? [];
  }

  /** The last move of the line that goes on from here. */
  get end() {
    /** @type {MoveNode} */
    let node = this;
    while (node.children.length) node = node.children[0];
    return node;
  }

  /** The moves from the start to this one. */
  get path() {
    const nodes = [];
    for (let node = /** @type {MoveNode} */ (this); node.parent; node = node.parent)
      nodes.push(node);
    return nodes.reverse();
  }

  /** Whether this move starts a side line. */
  get isBranch() {
    return Boolean(this.parent?.children.length && this.parent.children[0] !== this);
  }

  /** @param {number} number */
  backTo(number) {
    /** @type {MoveNode} */
    let node = this;
    while (node.parent && node.number > number) node = node.parent;
    return node;
  }

  /**
   * Whether this is `later`, or on the way to it.
   * @param {MoveNode} later
   */
  leadsTo(later) {
    return later.backTo(this.number) === this;
  }

  /** @param {Address} cell */
  child(cell) {
    return this.children.find((child) => isSame(child.cell, cell));
  }

  /**
   * Add a legal move as the last child, and return its node.
   * @param {Address} cell
   */
  add(cell) {
    const child = new MoveNode(this.position.after(cell), this);
    this.children.push(child);
    return child;
  }

  /**
   * Return the node after a legal move of the reader's. It is never added to the `children`.
   * @param {Address} cell
   */
  try(cell) {
    const known = this.child(cell) ?? this.#tried?.find((each) => isSame(each.cell, cell));
    if (known) return known;
    const tried = Object.assign(new MoveNode(this.position.after(cell), this), { isTried: true });
    (this.#tried ??= []).push(tried);
    return tried;
  }
}

/**
 * Every node of a study. The first is its start.
 * @param {StudyData} study
 */
export function nodesOf({ start, moves, parents, notes }) {
  const nodes = [new MoveNode(Position.from(start))];
  for (const digits of moves) {
    nodes.push(nodes[parents[nodes.length] ?? nodes.length - 1].add(fromDigits(digits)));
  }
  for (const [index, note] of Object.entries(notes)) {
    const node = nodes[Number(index)];
    node.note = note;
    if (note.better !== undefined) node.better = nodes[note.better];
  }
  return nodes;
}

/**
 * The nodes in the order in which they are written, each with how many side lines it is in.
 * @param {MoveNode} first
 */
export function asWritten(first) {
  /** @type {[MoveNode, number][]} */
  const listed = [];
  /** @type {[MoveNode, number][]} */
  const pending = [[first, 0]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    listed.push(next);
    const [node, level] = next;
    if (node.children.length) pending.push([node.children[0], level]);
    const siblings = node === first ? [] : (node.parent?.children ?? []);
    if (siblings[0] !== node) continue;
    for (let index = siblings.length - 1; index > 0; index--) {
      pending.push([siblings[index], level + 1]);
    }
  }
  return listed;
}
