// The owner's side panel: the real figure, its options, its downloads, and the guests' links.

import { fill, onEdit } from "./fields.js";
import { ask } from "./server.js";

const byId = (id) => document.getElementById(id);
const PREVIEW_DELAY = 250; // The board is drawn first, and a run of clicks asks for one figure.
const controls = [...document.querySelectorAll("[data-option]")];

export class FigurePanel {
  #state = null;
  #timer = 0;
  #drawing = new AbortController();

  constructor(change) {
    const setOptions = (options) => change({ action: "options", options });
    for (const control of controls) {
      onEdit(control, (value) => setOptions({ [control.dataset.option]: value }));
    }
    onEdit(byId("presentation"), (value) =>
      setOptions({ animate: value !== "still", steps: value === "panels" }));
    byId("format").addEventListener("change", () => this.#showCommand());
    byId("download").addEventListener("click", () => this.#download());
    for (const button of document.querySelectorAll("[data-copies]")) {
      button.addEventListener("click", () => copy(byId(button.dataset.copies), button));
    }
    ask("links").then(async (response) => {
      for (const [player, link] of Object.entries(await response.json())) byId(`link-${player}`).value = link;
    });
  }

  show(state) {
    if (!this.#state) byId("format").append(...Object.keys(state.commands).map((name) => new Option(name)));
    if (state.version !== this.#state?.version) {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#preview(), PREVIEW_DELAY);
    }
    this.#state = state;
    const { options } = state;
    for (const control of controls) fill(control, options[control.dataset.option]);
    fill(byId("presentation"), options.steps ? "panels" : options.animate ? "animation" : "still");
    this.#showCommand();
  }

  #showCommand() {
    byId("command").value = this.#state.commands[byId("format").value];
  }

  async #preview() {
    this.#drawing.abort();
    this.#drawing = new AbortController();
    const image = byId("figure");
    const address = await fetched("figure.svg?preview", { signal: this.#drawing.signal });
    if (address === undefined) return;
    URL.revokeObjectURL(image.src);
    image.hidden = !address;
    if (address) image.src = address;
  }

  async #download() {
    const format = byId("format").value;
    byId("download").disabled = true;
    const href = await fetched(`figure.${format}`);
    byId("download").disabled = false;
    const stem = this.#state.file.split(/[\\/]/).pop().replace(/\.[^.]*$/, "");
    if (href) Object.assign(document.createElement("a"), { href, download: `${stem}.${format}` }).click();
  }
}

/** An address for a figure: null if it cannot be drawn, and undefined if it is no longer wanted. */
async function fetched(path, options) {
  try {
    const figure = await (await ask(path, options)).blob();
    byId("figure-problem").textContent = "";
    return URL.createObjectURL(figure);
  } catch (error) {
    if (error.name === "AbortError") return undefined;
    byId("figure-problem").textContent = error.message;
    return null;
  }
}

async function copy(field, button) {
  const SAYS_COPIED = 1200;
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    // A page on plain HTTP has no clipboard, but it can still copy what is selected.
    if (!document.execCommand("copy")) return;
  }
  button.dataset.label ??= button.textContent;
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = button.dataset.label), SAYS_COPIED);
}
