// The parts that a player and a puzzle both have: the stage, the lines of text, and rows of buttons.

import { BoardView } from "../board/view.js";
import { html, setText } from "../dom.js";
import listStyles from "../move_list.css" with { type: "css" };
import { Words } from "../words.js";
import playerStyles from "./player.css" with { type: "css" };

/** @import { BoardElement } from "../element.js" */

export class Layout {
  label = html("output", { id: "label" });
  count = html("a", { id: "count" });
  message = html("p", { id: "message", role: "status" });
  notice = html("p", { id: "notice", role: "status" });
  note = html("p", { id: "note" });
  status = html(
    "div",
    { id: "status" },
    html("p", { id: "where" }, this.label, this.count),
    this.message,
  );
  buttons = html("div", { id: "buttons" });
  more = html("div", { id: "more" }, this.notice);
  rest = html("div", { id: "rest" }, this.note);
  #standing = "";

  /**
   * @param {BoardElement} host
   * @param {PageData} data
   */
  constructor(host, { look, study, caption, size }) {
    this.words = new Words(look, study.start.depth);
    this.board = new BoardView(look, this.words, (text) => this.tell(text));
    const stage = html(
      "div",
      { id: "stage" },
      html("slot", { name: "figure" }),
      this.board.element,
    );
    const name = this.words.say("player-name");
    const controls = html("div", { id: "controls", role: "group", "aria-label": name });
    controls.append(this.status, this.buttons, this.more, this.rest);
    this.element = html("div", { id: "frame", tabindex: "-1" }, stage, controls);
    if (caption) this.element.prepend(html("p", { id: "caption" }, caption));
    this.element.style.setProperty("--width", `${size[0]}px`);
    this.element.style.setProperty("--aspect", String(size[0] / size[1]));
    this.element.classList.toggle("is-deep", Boolean(this.board.closeUps));
    this.element.classList.toggle("is-framed", host.hasAttribute("owns-page") && window !== top);
    host.open(look, this.element, [listStyles, playerStyles]);
  }

  /** Whether the board that can be played on has taken the figure's place. */
  get isLive() {
    return this.element.classList.contains("is-live");
  }

  set isLive(value) {
    this.element.classList.toggle("is-live", value);
  }

  /**
   * Say how things stand, until they change.
   * @param {string} text
   */
  say(text) {
    this.#standing = text;
    this.tell("");
  }

  /**
   * Make a passing remark. Empty text ends it.
   * @param {string} text
   */
  tell(text) {
    setText(this.message, this.isLive ? text || this.#standing : "");
    setText(this.notice, this.isLive ? "" : text);
  }

  /**
   * Show these buttons and no others. If the one in use goes, the keyboard stays in the player.
   * @param {HTMLElement[]} main
   * @param {HTMLElement[]} more
   */
  offer(main, more = []) {
    const hadFocus = this.element.matches(":focus-within");
    for (const [row, wanted] of new Map([
      [this.buttons, main],
      [this.more, [...more, this.notice]],
    ])) {
      const isSame = row.children.length === wanted.length;
      if (!isSame || wanted.some((each, index) => row.children[index] !== each)) {
        row.replaceChildren(...wanted);
      }
    }
    if (hadFocus && !this.element.matches(":focus-within"))
      this.element.focus({ preventScroll: true });
  }
}
