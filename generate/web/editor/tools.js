// What a click or a drag on the board means, for each of the author's tools.

import { formatAddress, isSame } from "../addresses.js";
import { control, part } from "./page.js";

/** @import { Question } from "../board/view.js" */
/** @import { Editor } from "./editor.js" */

/** @type {Record<string, string>} */
const ADVICE = {
  "set-up": "Click to put it in the start position, and again to take it out.",
  arrow: "Drag from one place to another, or click both. The same again removes it.",
  highlight: "Click a place to highlight it, and again to remove that.",
  label: "Click a place to write in it, and again to remove that.",
};

/** @param {string} name */
function chosen(name) {
  return /** @type {HTMLInputElement} */ (document.querySelector(`[name="${name}"]:checked`)).value;
}

export class Tools {
  /**
   * The first end of an arrow that is being made by two clicks.
   * @type {Address | null}
   */
  tail = null;
  #depth = 0;
  #isLesson = false;

  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    for (const choice of document.querySelectorAll("[name=tool], [name=piece], #scope")) {
      choice.addEventListener("change", () => {
        this.tail = null;
        editor.visit(editor.node);
      });
    }
    part("first-player").addEventListener("change", () => {
      editor.change({ action: "to_move", player: control("first-player").value });
    });
  }

  /** The chosen tool. It is always "play" for a guest, and during a match. */
  get tool() {
    const { guest, match } = this.editor.state;
    return guest || match.isPlaying ? "play" : chosen("tool");
  }

  get advice() {
    return this.tail ? "Now click the arrow's other end." : ADVICE[this.tool];
  }

  /** @returns {Question} */
  get question() {
    const length = Number(control("scope").value);
    if (this.tool !== "arrow") return { length, pick: (place) => this.#pick(formatAddress(place)) };
    return {
      length,
      pick: (place) => this.#pickAnEnd(place),
      drag: (tail, head) => this.#addArrow(tail, head),
    };
  }

  show() {
    const { state, words } = this.editor;
    for (const option of document.querySelectorAll("[data-tools]")) {
      const tools = option.getAttribute("data-tools")?.split(" ");
      option.toggleAttribute("hidden", !tools?.includes(this.tool));
    }
    control("first-player").value = state.firstPlayer ?? "X";
    // In a lesson, a mark for the whole figure would show with the question.
    const isLesson = Boolean(state.options?.lesson);
    if (isLesson && !this.#isLesson) control("for-move").checked = true;
    this.#isLesson = isLesson;
    if (this.#depth === words.depth) return;
    const depth = (this.#depth = words.depth);
    const boards = Array.from({ length: depth - 1 }, (_, index) => depth - 1 - index);
    const name = (/** @type {number} */ level) => (depth > 2 ? `Boards, level ${level}` : "Boards");
    const options = boards.map((level) => new Option(name(level), String(level)));
    part("scope").replaceChildren(new Option("Cells", String(depth)), ...options);
  }

  /** @param {string} place */
  #pick(place) {
    const piece = chosen("piece");
    if (this.tool === "label") this.#mark(`${place}=${control("label-text").value}`);
    else if (this.tool === "highlight") this.#mark(place + this.#color);
    else
      this.editor.change({
        action: piece === "region" ? "region" : "set_up",
        place,
        result: piece,
      });
  }

  /** @param {Address} place */
  #pickAnEnd(place) {
    const { tail } = this;
    this.tail = tail ? null : place;
    if (tail && !isSame(tail, place)) this.#addArrow(tail, place);
    this.editor.show();
  }

  /**
   * @param {Address} tail
   * @param {Address} head
   */
  #addArrow(tail, head) {
    this.tail = null;
    this.#mark(`${formatAddress(tail)}:${formatAddress(head)}${this.#color}`);
  }

  get #color() {
    return control("color").value && `=${control("color").value}`;
  }

  /** @param {string} value */
  #mark(value) {
    const isForMove = control("for-move").checked;
    this.editor.change({ action: "mark", kind: this.tool, value, isForMove });
  }
}
