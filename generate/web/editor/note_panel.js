// The note and the glyph of a move. Words stay with the move on which they were begun.

import { setText } from "../dom.js";
import { control, part } from "./page.js";
import { TextField } from "./text_field.js";

/** @import { MoveNode } from "../tree.js" */
/** @import { Editor } from "./editor.js" */

const LONGEST_DRAWN_NOTE = 800;

export class NotePanel {
  /** @type {MoveNode | undefined} */
  #node;

  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    /** @type {TextField<MoveNode>} */
    this.text = new TextField(
      control("note"),
      part("note-problem"),
      {
        inView: () => editor.node,
        current: (node) => editor.study.current(node),
        name: (node) => `the note on ${moveName(node)}`,
        saved: (node) => node.note.text ?? "",
        save: (node, fields) => editor.send({ action: "note", ...fields }, node),
      },
      () => editor.show(),
    );
    part("glyph").addEventListener("change", () => {
      editor.change({ action: "note", glyph: control("glyph").value }, this.#node);
    });
  }

  show() {
    const { state, words } = this.editor;
    const node = (this.#node = this.text.show());
    setText(part("move"), words.move(node));
    control("note").readOnly = state.isLocked;
    control("glyph").disabled = state.isLocked || !node.parent;
    control("glyph").value = node.note.glyph ?? "";
    const { length } = control("note").value;
    const advice = `All ${length} characters are kept, but a figure draws only the first ${LONGEST_DRAWN_NOTE}.`;
    setText(part("note-length"), length > LONGEST_DRAWN_NOTE ? advice : "");
  }
}

/**
 * A name such as "O's move 6".
 * @param {MoveNode} node
 */
export function moveName({ position: { turn }, number }) {
  return turn ? `${turn.player}'s move ${number}` : "the start";
}
