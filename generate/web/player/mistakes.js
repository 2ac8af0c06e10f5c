// What a review by `generate-analyze`, or an author, has put in a game: its mistakes and its values.

import { sentences } from "../words.js";

/** @import { MoveNode } from "../tree.js" */

/** @param {MoveNode} node */
export function isMistake(node) {
  return Boolean(node.note.glyph?.startsWith("?"));
}

/**
 * What is said of a move: why it was a mistake, and then what its author wrote.
 * @param {MoveNode} node
 */
export function noteOf({ note }) {
  return sentences(note.fall && `${note.fall}.`, note.reason, note.text);
}

/**
 * What a graph of the author's game shows, wherever its cursor is.
 * @param {MoveNode[]} main The start, and the game's moves.
 */
export function valuesOf(main) {
  const dots = main.flatMap((node) => {
    const player = node.position.turn?.player;
    const hasDot = player && isMistake(node) && node.note.score !== undefined;
    return hasDot ? [{ number: node.number, player }] : [];
  });
  return { first: 0, length: main.length - 1, scores: main.map(({ note }) => note.score), dots };
}
