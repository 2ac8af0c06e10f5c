// The note and the glyph of a move. Words stay with the move on which they were begun.

import { setText } from "../dom.js";
import { control, part } from "./page.js";
import { Refusal } from "./server.js";
import { TextField } from "./text_field.js";

/** @import { MoveNode } from "../tree.js" */
/** @import { Editor } from "./editor.js" */

const LONGEST_DRAWN_NOTE = 800;

export class NotePanel {
  /** @type {MoveNode | undefined} */
  #node;
  #isHomeless = false;

  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    this.text = new TextField(
      control("note"),
      part("note-problem"),
      (text, was) => this.#save(text, was),
      () => this.show(),
    );
    part("note").addEventListener("input", () => this.#showLength());
    part("glyph").addEventListener("change", () => {
      editor.change({ action: "note", glyph: control("glyph").value }, this.#node);
    });
  }

  show() {
    const { study, state, words } = this.editor;
    const own = this.#node && study.current(this.#node);
    const isInUse = this.text.isUnsaved || (own && document.activeElement === part("note"));
    const node = isInUse ? (own ?? this.#node) : this.editor.node;
    if (!node) return;
    const isOther = node !== own;
    this.#node = node;
    this.text.fill(node.note.text ?? "", isOther);
    setText(part("move"), words.move(node));
    control("note").readOnly = state.isLocked;
    control("glyph").disabled = state.isLocked || !node.parent;
    control("glyph").value = node.note.glyph ?? "";
    this.#showLength();
  }

  /**
   * @param {string} text
   * @param {string} was
   */
  async #save(text, was) {
    const { editor } = this;
    let node = /** @type {MoveNode} */ (this.#node);
    if (!editor.study.current(node)) {
      const isAsked = this.#isHomeless;
      this.#isHomeless = !isAsked;
      if (!isAsked) throw new Refusal("its move is gone. Trying again adds it to the move shown");
      node = this.#node = editor.node;
      was = node.note.text ?? "";
      text = control("note").value = `${was} ${text}`.trim();
    }
    await editor.send({ action: "note", text, was }, node);
    return editor.study.current(node)?.note.text ?? "";
  }

  #showLength() {
    const { length } = control("note").value;
    const advice = `All ${length} characters are kept, but a figure draws only the first ${LONGEST_DRAWN_NOTE}.`;
    setText(part("note-length"), length > LONGEST_DRAWN_NOTE ? advice : "");
  }
}
