// A button over each place of a picture, for a finger, a mouse, a keyboard or a screen reader.

import { SPOTS } from "../addresses.js";
import { html } from "../dom.js";
import { watchPointer } from "./pointer.js";
import { boxOf } from "./shapes.js";

/** @import { PlaceEvents } from "./pointer.js" */

export class Picker {
  /** @type {Map<EventTarget | null, Address>} */
  #spots = new Map();
  /** @type {HTMLButtonElement[]} */
  #buttons = [];
  #columns = 0;
  #current = 0;

  /**
   * @param {Look} look
   * @param {string} label
   * @param {PlaceEvents} events They are told of places by their spots within the picture.
   */
  constructor(look, label, events) {
    this.look = look;
    this.events = events;
    const element = html("div", { class: "picker", role: "group", "aria-label": label });
    this.element = element;
    watchPointer(element, (event) => this.#spotsAt(event), events);
    element.addEventListener("focusin", ({ target }) =>
      this.#makeCurrent(this.#buttons.findIndex((button) => button === target)),
    );
    element.addEventListener("keydown", (event) => this.#moveFocus(event));
  }

  /**
   * @param {number} levels How far the places are inside the picture's board: 1 or 2.
   * @param {(spots: Address) => { label: string, isOpen: boolean }} describe
   */
  show(levels, describe) {
    if (this.#columns !== 3 ** levels) this.#build(levels);
    const isOpen = this.#buttons.map((button) => {
      const place = describe(this.#spots.get(button) ?? []);
      button.setAttribute("aria-label", place.label);
      button.setAttribute("aria-disabled", String(!place.isOpen));
      return place.isOpen;
    });
    if (!isOpen[this.#current] && isOpen.includes(true)) {
      const hasKeyboard = this.#buttons[this.#current].matches(":focus-visible");
      this.#makeCurrent(isOpen.indexOf(true));
      if (hasKeyboard) this.focus();
    }
  }

  focus() {
    this.#buttons[this.#current].focus({ preventScroll: true });
  }

  /** @param {number} levels */
  #build(levels) {
    const [left, top, side] = this.look.viewBox;
    const share = (/** @type {number} */ length) => `${(100 * length) / side}%`;
    // A button at the edge of its board also takes the board's margin, so no press falls in a gap.
    const [margin, , place] = this.look.places[0];
    const overMargin = `${(-100 * margin) / place}%`;
    const places = SPOTS.flatMap((outer) =>
      levels === 1 ? [[outer]] : SPOTS.map((inner) => [outer, inner]),
    );
    const boxes = places.map((spots) => ({ spots, ...boxOf(this.look, spots) }));
    this.#spots.clear();
    this.#columns = 3 ** levels;
    this.#buttons = boxes
      .sort((one, other) => one.y - other.y || one.x - other.x)
      .map(({ spots, x, y, size }) => {
        const button = html("button", { tabindex: "-1" });
        const [width, height] = [share(size), share(size)];
        Object.assign(button.style, { left: share(x - left), top: share(y - top), width, height });
        const spot = spots[levels - 1];
        const edges = [spot < 3, spot % 3 === 2, spot > 5, spot % 3 === 0];
        const reach = edges.map((isEdge) => (isEdge && levels > 1 ? overMargin : "0"));
        button.style.setProperty("--reach", reach.join(" "));
        this.#spots.set(button, spots);
        return button;
      });
    this.element.replaceChildren(...this.#buttons);
    this.#makeCurrent(0);
  }

  /** @param {number} index */
  #makeCurrent(index) {
    this.#buttons[this.#current]?.setAttribute("tabindex", "-1");
    this.#current = index;
    this.#buttons[index].tabIndex = 0;
  }

  /** @param {MouseEvent} event */
  #spotsAt({ type, target, clientX, clientY }) {
    // A finger's events keep the target on which it came down, wherever it is lifted.
    const root = /** @type {ShadowRoot} */ (this.element.getRootNode());
    const button = type === "pointerup" ? root.elementFromPoint(clientX, clientY) : target;
    return this.#spots.get(button) ?? null;
  }

  /** @param {KeyboardEvent} event */
  #moveFocus(event) {
    const columns = this.#columns;
    const column = this.#current % columns;
    /** @type {Record<string, number>} */
    const steps = {
      ArrowLeft: column > 0 ? -1 : 0,
      ArrowRight: column < columns - 1 ? 1 : 0,
      ArrowUp: -columns,
      ArrowDown: columns,
    };
    if (event.repeat && event.key === "Enter") event.preventDefault();
    if (!(event.key in steps) || event.altKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation(); // or a deck of slides would turn its page
    const index = this.#current + steps[event.key];
    if (!this.#buttons[index]) return;
    this.#buttons[index].focus({ preventScroll: true });
    this.#buttons[index].scrollIntoView({ block: "nearest" });
    this.events.point(this.#spots.get(this.#buttons[index]) ?? null);
  }
}
