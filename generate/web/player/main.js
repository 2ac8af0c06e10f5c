// The script of a page: it starts each board with the data that Python put inside it.
//
// In an article the script comes before the boards, and starts each as soon as it has been read. So
// a board has its full height before there is any text below it to push down.

import { BoardElement } from "../element.js";
import { PagePlayer } from "./player.js";

class PageBoard extends BoardElement {
  connectedCallback() {
    const json = this.querySelector("template")?.content.textContent;
    if (this.activity || !json) return;
    /** @type {PageData} */
    const data = JSON.parse(json);
    data.look ??= sharedLook(this.dataset.look);
    if (!data.look) {
      // The board that has this look was moved further down, as one in a footnote is.
      addEventListener("DOMContentLoaded", () => this.connectedCallback());
      return;
    }
    const player = new PagePlayer(this, data);
    this.activity = player;
    player.start();
  }
}

/** The last child of a board. A browser tells an element when it begins, but not when it ends. */
class BoardEnd extends HTMLElement {
  connectedCallback() {
    if (this.parentElement instanceof PageBoard) this.parentElement.connectedCallback();
  }
}

/**
 * Return the look that several boards of a page share, and which the page therefore has only once.
 * @param {string | undefined} name
 */
function sharedLook(name) {
  const holder = document.querySelector(`template[data-look="${name}"]`);
  return holder instanceof HTMLTemplateElement ? JSON.parse(holder.content.textContent) : null;
}

if (!customElements.get("tictactoe-board")) {
  customElements.define("tictactoe-board", PageBoard);
  customElements.define("tictactoe-end", BoardEnd);
}
