// A button over each place of a picture, for a finger, a mouse, a keyboard or a screen reader.

import { SPOTS } from "../addresses.js";
import { html } from "../dom.js";
import { boxOf } from "./shapes.js";

/**
 * How a place was pressed. With neither a finger nor a mouse, it was by keyboard or script.
 * @typedef {{ isTouch: boolean, isMouse: boolean, isRepeated: boolean }} Press
 */

/**
 * @typedef {object} PickerEvents
 * @property {(spots: Address | null) => void} point
 * @property {(spots: Address, how: Press) => void} press
 * @property {(tail: Address, head: Address) => void} drag
 */

export class Picker {
  /** @type {Map<EventTarget | null, Address>} */
  #spots = new Map();
  /** @type {HTMLButtonElement[]} */
  #buttons = [];
  #columns = 0;
  #current = 0;
  #pointerType = "";
  /** @type {Address | undefined} */
  #pressed;

  /**
   * @param {Look} look
   * @param {string} label
   * @param {PickerEvents} events
   */
  constructor(look, label, events) {
    this.look = look;
    this.events = events;
    const element = html("div", { class: "picker", role: "group", "aria-label": label });
    this.element = element;
    element.addEventListener("pointerdown", (event) => {
      this.#pointerType = event.pointerType;
      this.#pressed = this.#spots.get(event.target);
    });
    element.addEventListener("pointerup", (event) => this.#release(event));
    element.addEventListener("pointermove", (event) => {
      if (event.pointerType !== "touch") events.point(this.#spots.get(event.target) ?? null);
    });
    element.addEventListener("pointerleave", (event) => {
      if (event.pointerType !== "touch") events.point(null);
    });
    element.addEventListener("click", (event) => this.#click(event));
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
        const button = html("button", { type: "button", tabindex: "-1" });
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

  /** @param {PointerEvent} event */
  #release({ clientX, clientY }) {
    const root = /** @type {ShadowRoot} */ (this.element.getRootNode());
    const [tail, head] = [this.#pressed, this.#spots.get(root.elementFromPoint(clientX, clientY))];
    this.#pressed = undefined;
    if (tail && head && tail !== head) this.events.drag(tail, head);
  }

  /** @param {MouseEvent} event */
  #click({ target, detail }) {
    const spots = this.#spots.get(target);
    const isTouch = this.#pointerType === "touch";
    const isMouse = !isTouch && detail > 0;
    this.#pointerType = "";
    if (!spots) return;
    this.#makeCurrent(this.#buttons.findIndex((button) => button === target));
    this.events.press(spots, { isTouch, isMouse, isRepeated: detail > 1 });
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
    const index = this.#current + steps[event.key];
    if (!this.#buttons[index]) return;
    this.#makeCurrent(index);
    this.focus();
    this.events.point(this.#spots.get(this.#buttons[index]) ?? null);
  }
}
