// The editor's page: its buttons and keys.

import { copy } from "../dom.js";
import { ignoreStrayTaps } from "../double_taps.js";
import { BoardElement } from "../element.js";
import { Editor } from "./editor.js";
import { control, onClicks, part } from "./page.js";

const SAYS_COPIED_MS = 1200;
/** @type {Record<string, string>} */
const KEYS = {
  Home: "first",
  PageUp: "back",
  ArrowLeft: "back",
  PageDown: "forward",
  ArrowRight: "forward",
  End: "last",
};

customElements.define("tictactoe-board", BoardElement);
const host = /** @type {BoardElement} */ (part("board"));
const editor = new Editor(host);
const { study } = editor;
host.activity = {
  get node() {
    return editor.node;
  },
  show: (/** @type {number} */ number) => editor.visit(editor.node.end.backTo(number)),
  play: (/** @type {Address} */ cell) => editor.play(cell),
};

onClicks({
  first: () => editor.visit(study.root),
  back: () => editor.visit(editor.node.parent ?? study.root),
  forward: () => editor.visit(editor.node.children[0] ?? editor.node),
  last: () => editor.visit(editor.node.end),
  undo: () => editor.undoOrRedo("undo"),
  redo: () => editor.undoOrRedo("redo"),
  promote: () => editor.change({ action: "promote" }),
  delete: () => editor.change({ action: "delete" }),
  "start-here": () => editor.change({ action: "start_here" }),
  "lesson-from-here": () => editor.change({ action: "lesson_from_here" }),
});
// Only the board and the steps are meant to be pressed twice in quick succession.
ignoreStrayTaps(document.body, (first, second) => {
  const isAStep = second.target === first.target && part("steps").contains(second.target);
  return Boolean(first.label || second.label) && !isAStep;
});

for (const copier of document.querySelectorAll("[data-copies]")) {
  const label = copier.textContent;
  copier.addEventListener("click", async () => {
    const field = control(copier.getAttribute("data-copies") ?? "");
    field.select();
    if (await copy(field.value)) copier.textContent = "Copied";
    setTimeout(() => (copier.textContent = label), SAYS_COPIED_MS);
  });
}

addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.altKey) return;
  if (event.ctrlKey || event.metaKey) undoByKey(event);
  else stepByKey(event);
});

/**
 * Undo or redo by Ctrl+Z, Ctrl+Shift+Z or Ctrl+Y. The note and the caption share the file's steps.
 * @param {KeyboardEvent} event
 */
function undoByKey(event) {
  const key = event.key.toLowerCase();
  if (!["z", "y"].includes(key) || editor.state.guest || event.target === part("label-text"))
    return;
  event.preventDefault();
  const action = key === "y" || event.shiftKey ? "redo" : "undo";
  const isTyping = editor.notes.text.hasUnsavedWords || editor.figure.caption.hasUnsavedWords;
  if (isTyping || !control(action).disabled) editor.undoOrRedo(action);
}

/**
 * Step through the game, unless the key means something to the control that has the focus.
 * @param {KeyboardEvent} event
 */
function stepByKey(event) {
  const target = /** @type {Element} */ (event.target);
  const isRadio = target.matches("[type=radio]") && event.key.startsWith("Arrow");
  if (isRadio || target.matches("textarea, input:not([type]), select, #differences")) return;
  if (event.key === "Escape") editor.board.goUp();
  if (!(event.key in KEYS)) return;
  event.preventDefault();
  part(KEYS[event.key]).click();
}

addEventListener("beforeunload", (event) => {
  if (editor.connection.isLost && editor.connection.waiting) event.preventDefault();
});

editor.connection.watch();
