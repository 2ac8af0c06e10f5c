// A picture from the server, with a button over each of its places.

/** `box` is the left, top, width and height, as percentages of the picture. */
export function place(element, box) {
  const [left, top, width, height] = box.map((share) => `${share}%`);
  Object.assign(element.style, { left, top, width, height });
}

export class Picture {
  #targets = [];
  #current = 0;

  /** Each of the `handlers` is given the target that the event is about. */
  constructor(root, handlers) {
    this.drawing = root.querySelector(".drawing");
    this.buttons = root.querySelector(".targets");
    for (const [type, handle] of Object.entries(handlers)) {
      this.buttons.addEventListener(type, (event) => handle(this.targetOf(event.target), event));
    }
    this.buttons.addEventListener("keydown", (event) => this.#moveFocus(event));
    this.buttons.addEventListener("focusin", (event) => this.#makeCurrent(this.#indexOf(event.target)));
  }

  /** The buttons are used again, so the keyboard keeps its place from one picture to the next. */
  show(svg, targets, { isGrid }) {
    this.drawing.innerHTML = svg; // The server has escaped every user's text in it.
    const hadFocus = this.buttons.contains(document.activeElement);
    this.#targets = targets;
    this.columns = isGrid ? Math.sqrt(targets.length) : targets.length;
    while (this.buttons.children.length > targets.length) this.buttons.lastChild.remove();
    targets.forEach((target, index) => {
      const button = this.buttons.children[index] ?? this.buttons.appendChild(document.createElement("button"));
      button.setAttribute("aria-label", target.label);
      button.dataset.place = target.place;
      button.className = target.isLegal ? "is-legal" : "";
      button.tabIndex = -1;
      place(button, target.box);
    });
    const firstLegal = targets.findIndex((target) => target.isLegal);
    const stays = targets[this.#current]?.isLegal || (firstLegal < 0 && targets[this.#current]);
    this.#makeCurrent(stays ? this.#current : Math.max(0, firstLegal));
    if (hadFocus) this.buttons.children[this.#current].focus({ preventScroll: true });
  }

  targetOf(element) {
    return this.#targets[this.#indexOf(element)];
  }

  #indexOf(element) {
    return [...this.buttons.children].indexOf(element);
  }

  #makeCurrent(index) {
    this.buttons.children[this.#current]?.setAttribute("tabindex", -1);
    this.#current = index;
    this.buttons.children[index].tabIndex = 0;
  }

  #moveFocus(event) {
    const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -this.columns, ArrowDown: this.columns };
    if (!steps[event.key]) return;
    event.preventDefault();
    this.buttons.children[this.#current + steps[event.key]]?.focus();
  }
}
