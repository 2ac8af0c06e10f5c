// What a click or a drag on the board means, for each of the owner's tools.

const byId = (id) => document.getElementById(id);
export const chosen = (name) => document.querySelector(`[name="${name}"]:checked`).value;

export const ADVICE = {
  "set-up": "Click to put it in the start position, and again to take it out.",
  arrow: "Drag from one place to another, or click both. The same again removes it.",
  highlight: "Click a place to highlight it, and again to remove that.",
  label: "Click a place to write in it, and again to remove that.",
};

export class Tools {
  #tail = null;
  #pressed = null;
  #hasDragged = false;

  constructor(change) {
    this.change = change;
  }

  /** Show the options of the tool in hand, and forget an arrow that was only begun. */
  reset() {
    const tool = chosen("tool");
    for (const option of document.querySelectorAll("[data-tools]")) {
      option.hidden = !option.dataset.tools.split(" ").includes(tool);
    }
    byId("board").classList.toggle("is-dragging", tool === "arrow");
    this.#tail = null;
  }

  click({ place }, button) {
    const [tool, piece] = [chosen("tool"), chosen("piece")];
    if (tool === "play") return this.change({ action: "play", place }, { followsRegion: true });
    if (tool === "set-up") {
      return this.change({ action: piece === "region" ? "region" : "set_up", place, result: piece });
    }
    if (tool === "label") return this.#mark(`${place}=${byId("label-text").value}`);
    if (tool === "highlight") return this.#mark(place + this.#color());
    if (this.#hasDragged) return;
    const tail = this.#tail;
    this.#tail = tail ? null : place;
    button.classList.toggle("is-chosen", !tail);
    if (tail && tail !== place) this.#mark(`${tail}:${place}${this.#color()}`);
  }

  press(target) {
    this.#pressed = chosen("tool") === "arrow" ? target : null;
  }

  drag(event) {
    if (!this.#pressed) return;
    const frame = byId("board").getBoundingClientRect();
    const [left, top, width, height] = this.#pressed.box;
    const ends = {
      x1: left + width / 2,
      y1: top + height / 2,
      x2: (100 * (event.clientX - frame.left)) / frame.width,
      y2: (100 * (event.clientY - frame.top)) / frame.height,
    };
    for (const [name, value] of Object.entries(ends)) byId("drag").firstChild.setAttribute(name, value);
  }

  release(head) {
    const tail = this.#pressed;
    this.#pressed = null;
    byId("drag").firstChild.removeAttribute("x1");
    if (!tail || !head || head.place === tail.place) return;
    // The click that ends a drag must not begin another arrow.
    this.#hasDragged = true;
    setTimeout(() => (this.#hasDragged = false));
    this.#tail = null;
    this.#mark(`${tail.place}:${head.place}${this.#color()}`);
  }

  #color() {
    return byId("color").value && `=${byId("color").value}`;
  }

  #mark(value) {
    return this.change({ action: "mark", kind: chosen("tool"), value, isForMove: byId("for-move").checked });
  }
}
