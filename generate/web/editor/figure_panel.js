// The real figure of any line, with its options, its downloads and its command.

import { html, setText } from "../dom.js";
import { moveName } from "./note_panel.js";
import { asSentence } from "./notice.js";
import { control, onClicks, part } from "./page.js";
import { Refusal, ask } from "./server.js";
import { TextField } from "./text_field.js";

/** @import { Editor } from "./editor.js" */

/** The wait before a preview, so that the board is drawn first and quick clicks fetch one figure. */
const PREVIEW_DELAY_MS = 300;
const [IN_VIEW, MAIN_LINE] = ["in view", "main"];
const OPTIONS = ["view", "theme", "explain", "numbers", "coordinates", "quiz", "graph", "lesson"];

export class FigurePanel {
  #previewed = "";
  #followed = "";
  #lines = "";
  #timer = 0;
  #drawing = new AbortController();

  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    /** @param {Fields} options */
    const set = (options) => editor.change({ action: "options", options });
    for (const name of OPTIONS) {
      const field = control(name);
      field.onchange = () =>
        set({ [name]: field.type === "checkbox" ? field.checked : field.value });
    }
    const presentation = control("presentation");
    presentation.onchange = () =>
      set({ animate: presentation.value !== "still", steps: presentation.value === "panels" });
    part("format").onchange = part("line").onchange = () => this.show();
    onClicks({ download: () => this.#download(), try: () => this.#tryAsAReader() });
    /** @type {TextField<string>} */
    this.caption = new TextField(
      control("caption"),
      part("caption-problem"),
      {
        inView: () => "the caption",
        current: (only) => only,
        name: (only) => only,
        saved: () => String(editor.state.options.caption),
        save: (_, { text, ...fields }) =>
          editor.send({ action: "options", options: { caption: text }, ...fields }),
      },
      () => editor.show(),
    );
  }

  show() {
    const { options, commands, textVersion, isLocked, run } = this.editor.state;
    for (const name of OPTIONS) {
      if (control(name).type === "checkbox") control(name).checked = Boolean(options[name]);
      else control(name).value = String(options[name] ?? "");
    }
    const motion = options.animate ? "animation" : "still";
    control("presentation").value = options.steps ? "panels" : motion;
    part("try").hidden = !(options.lesson && this.editor.study.root.children.length);
    control("caption").readOnly = isLocked;
    if (!part("format").hasChildNodes()) {
      part("format").append(...Object.keys(commands).map((name) => new Option(name)));
    }
    this.#showLines();
    const flags = Object.entries(this.#picks).map(([name, value]) => ` --${name} ${value}`);
    if (options.lesson && flags.length) flags.push(" --no-lesson");
    control("command").value = commands[control("format").value] + flags.join("");
    // A figure that could not be fetched is asked for again when the editor is back.
    const wanted = `${run} ${this.editor.connection.isLost} ${textVersion} ${flags}`;
    if (wanted === this.#previewed) return;
    this.#previewed = wanted;
    showThatItIsDrawing(true);
    clearTimeout(this.#timer);
    this.#drawing.abort();
    this.#timer = setTimeout(() => this.#preview(), PREVIEW_DELAY_MS);
  }

  /**
   * The options that pick the chosen figure's moves.
   * @returns {Record<string, string>}
   */
  get #picks() {
    const { node, lineName, study } = this.editor;
    const line = control("line").value;
    if (line === IN_VIEW) return { line: lineName || MAIN_LINE, moves: String(node.number) };
    const { number } = study.root.end;
    if (line === MAIN_LINE) return { line, moves: number ? `1-${number}` : "0" };
    return line ? { line } : {};
  }

  /**
   * List what can be drawn. The choice follows the board's line, unless it is the move in view or
   * the file is a lesson, whose side lines are part of it.
   */
  #showLines() {
    const { state, node, lineName } = this.editor;
    const select = control("line");
    const names = Object.values(state.lines);
    const forks = new Set(names.map((name) => name.replace(/[a-z]+$/, "")));
    const picked = state.options.lesson ? "The lesson" : state.selection && "What the file picks";
    const keys = state.selection && ` (${state.selection})`;
    const choices = [
      ...(picked ? [[picked + keys, ""]] : []),
      ["The whole game", picked ? MAIN_LINE : ""],
      [`The position in view: ${moveName(node)}`, IN_VIEW],
      ...names.map((name) => [`Side line ${name}`, name]),
      ...[...forks].map((name) => [`Move ${name} and its alternatives`, name]),
    ];
    if (String(choices) !== this.#lines) {
      const kept = select.value;
      select.replaceChildren(...choices.map(([label, value]) => new Option(label, value)));
      select.value = choices.some(([, value]) => value === kept) ? kept : "";
      this.#lines = String(choices);
    }
    const followed = state.options.lesson ? "" : lineName;
    if (followed !== this.#followed && select.value !== IN_VIEW) select.value = followed;
    this.#followed = followed;
  }

  async #preview() {
    this.#drawing = new AbortController();
    const image = /** @type {HTMLImageElement} */ (part("figure"));
    const { signal } = this.#drawing;
    const address = await fetchFigure("svg", { ...this.#picks, preview: "" }, signal);
    if (signal.aborted) return;
    showThatItIsDrawing(false);
    URL.revokeObjectURL(image.src);
    image.hidden = !address;
    if (address) image.src = address;
  }

  /** Open the file's page in a new tab, once the last words that were typed are in the file. */
  async #tryAsAReader() {
    await Promise.all([this.editor.notes.text.endVisit(), this.caption.endVisit()]);
    open("try", "_blank", "noopener");
  }

  async #download() {
    const format = control("format").value;
    control("download").disabled = true;
    const href = await fetchFigure(format, this.#picks);
    control("download").disabled = false;
    const stem = this.editor.state.file.replace(/.*[\\/]/, "").replace(/\.[^.]*$/, "");
    if (href) html("a", { href, download: `${stem}.${format}` }).click();
  }
}

/**
 * Dim the old preview while a new one is being drawn, and say so.
 * @param {boolean} isDrawing
 */
function showThatItIsDrawing(isDrawing) {
  part("figure").setAttribute("aria-busy", String(isDrawing));
  part("drawing").hidden = !isDrawing;
}

/**
 * Fetch a figure and return a URL for it, or nothing if it cannot be drawn.
 * @param {string} format
 * @param {Record<string, string>} query
 * @param {AbortSignal} [signal]
 */
async function fetchFigure(format, query, signal) {
  try {
    const path = `figure.${format}?${new URLSearchParams(query)}`;
    const figure = await (await ask(path, { signal })).blob();
    setText(part("figure-problem"), "");
    return URL.createObjectURL(figure);
  } catch (error) {
    const message = error instanceof Refusal ? error.message : "the editor cannot be reached";
    if (!signal?.aborted) setText(part("figure-problem"), asSentence(`Not drawn: ${message}`));
    return "";
  }
}
