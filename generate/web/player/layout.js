// The parts of a board's page. All that they show comes from a `Screen`, apart from what only
// lasts a moment: a passing remark, the open menu, and text to be copied by hand.

import { h, render } from "preact";

import { LEGIBLE_LEVELS } from "../board/shapes.js";
import { BoardView } from "../board/view.js";
import { html } from "../dom.js";
import { ignoreStrayTaps } from "../double_taps.js";
import listStyles from "../move_list.css" with { type: "css" };
import { sentences } from "../words.js";
import {
  buttons,
  heading,
  keyToTicks,
  withRoomFor,
  slider,
  ticks,
  totalsTable,
} from "./controls.js";
import { graph } from "./graph.js";
import { releaseClickedButtons } from "./keys.js";
import playerStyles from "./player.css" with { type: "css" };
import { hidesItsMoves, rest } from "./state.js";

/** @import { BoardElement } from "../element.js" */
/** @import { MenuRoom } from "./controls.js" */
/** @import { Action, Page, Screen } from "./screen_parts.js" */

export class Layout {
  #status = html("div", { id: "status" });
  #graph = html("div", { id: "graph", "aria-hidden": "true" });
  #actions = html("div", { id: "actions" });
  #rest = html("div", { id: "rest" });
  /** @type {Screen} */
  #screen = { heading: "", row: [] };
  #figure = { stop: 0, link: "" };
  #remark = "";
  #toCopy = "";
  /** @type {MenuRoom | null} */
  #menuRoom = null;

  /**
   * @param {BoardElement} host
   * @param {PageData} data
   * @param {Page} page
   * @param {{ messages: string[], questions: string[] }} [notes] A lesson's, to keep room for.
   */
  constructor(host, data, page, notes) {
    const { look, caption, size, totals } = data;
    this.notes = notes;
    this.page = page;
    const words = (this.words = page.words);
    this.board = new BoardView(look, words, (text) => this.tell(text));
    /** The parts that never change. Preact passes over a part that it has already drawn. */
    this.fixed = {
      ticks: ticks(page.stopEvents),
      key: keyToTicks(page.stopEvents, words),
      caption: caption ? h("p", { id: "caption" }, caption) : null,
      totals: totals.length ? totalsTable(totals, words) : null,
    };

    const name = words.say("player-name");
    const frame = html("div", { id: "frame", tabindex: "-1", role: "group", "aria-label": name });
    this.element = frame;
    const stage = html("div", { id: "stage" }, html("slot", { name: "figure" }));
    frame.append(stage, this.board.element, this.#status, this.#graph, this.#actions, this.#rest);
    frame.style.setProperty("--width", `${size[0]}px`);
    frame.style.setProperty("--aspect", String(size[0] / size[1]));
    const ownsPage = host.hasAttribute("owns-page");
    const isForPlaying = data.startsLive || data.isQuiz || hidesItsMoves(data);
    this.keepsStage = !(this.board.isDeep || isForPlaying);
    const classes = {
      "is-deep": this.board.isDeep,
      "has-three-levels": words.depth === LEGIBLE_LEVELS,
      "is-lesson": data.lesson,
      "hides-moves": hidesItsMoves(data),
      "is-for-playing": isForPlaying,
      "is-embedded": !ownsPage,
      "is-framed": ownsPage && window !== top,
    };
    for (const [each, applies] of Object.entries(classes)) frame.classList.toggle(each, !!applies);
    host.open(look, frame, [listStyles, playerStyles]);
    this.#listen();
  }

  /**
   * Add the list, which draws itself, once the other parts have been drawn.
   * @param {Element} list
   */
  addList(list) {
    this.#rest.append(list);
  }

  /**
   * @param {Screen} screen
   * @param {{ stop: number, link: string }} figure Its stop, and a link to that if it has one.
   * @param {boolean} hasJustMoved
   */
  draw(screen, figure, hasJustMoved) {
    const { live } = screen;
    const hadFocus = this.element.matches(":focus-within");
    [this.#screen, this.#figure, this.#toCopy] = [screen, figure, ""];
    const { classList } = this.element;
    classList.toggle("is-live", Boolean(live));
    classList.toggle("has-graph", Boolean(screen.graph));
    classList.toggle("is-review", Boolean(screen.isReview));
    classList.toggle("keeps-stage", this.keepsStage && !screen.isReview);
    if (live) this.board.show(live.showing, live.question, hasJustMoved);
    if (live?.opened) this.board.open(live.opened);
    if (live?.outlined) this.board.outline(live.outlined);
    this.tell("");
    render(live && screen.graph && graph(screen.graph, this.words), this.#graph);
    this.#drawButtons();
    this.#drawRest();
    // A reader who has scrolled down to the board would miss the verdict, and the next question.
    if (hasJustMoved && this.notes) this.#status.scrollIntoView({ block: "nearest" });
    // If the button in use has gone, the keyboard stays on the board.
    const hasFocus =
      this.element.matches(":focus-within") && !this.#actions.querySelector(":focus:disabled");
    if (hadFocus && !hasFocus) this.element.focus({ preventScroll: true });
  }

  /**
   * Make a passing remark, which the next drawing ends. So does empty text.
   * @param {string} text
   */
  tell(text) {
    this.#remark = text;
    this.#drawStatus();
  }

  /**
   * Show text that the browser would not copy, selected so that the reader can.
   * @param {string} text
   */
  offerToCopy(text) {
    this.#toCopy = text;
    this.tell(this.words.say("player-not-copied"));
    this.#drawRest();
    this.#rest.querySelector("textarea")?.select();
  }

  /** Do what the Escape key does. */
  escape() {
    if (this.#menuRoom) this.#closeMenu();
    else if (this.#screen.live) this.board.goUp();
  }

  /** Scroll the board into sight, if part of it is not. */
  reveal() {
    const parts = [this.#actions, this.element.firstElementChild, this.board.square.element];
    for (const part of [...parts, this.#status]) part?.scrollIntoView({ block: "nearest" });
  }

  #drawStatus() {
    const { page, words } = this;
    const screen = this.#screen;
    const { stop, link } = this.#figure;
    const title = words.say("player-link");
    const copying = link ? { href: link, title, copy: () => page.copyLink() } : null;
    const standing = sentences(
      screen.message,
      screen.live && !screen.question && this.board.prompt,
    );
    const max = page.stopEvents.length - 1;
    const range = {
      value: stop,
      max,
      name: words.say("player-position"),
      valueText: screen.heading,
    };
    const seek = (/** @type {number} */ index) => page.apply((state) => rest(state, index));
    const { notes } = this;
    const message = h("p", { id: "message", role: "status" }, this.#remark || standing || null);
    const question = h("p", { id: "question", role: "status" }, screen.question || null);
    const parts = [
      // A screen reader should speak the steps that its user takes, not twenty moves a second.
      heading(screen, !page.isPlaying, copying),
      notes && withRoomFor("asked", question, notes.questions),
      notes ? withRoomFor("said", message, notes.messages) : message,
      h("div", { id: "slider", hidden: !max }, this.fixed.ticks, slider(range, seek)),
    ];
    render(parts, this.#status);
  }

  #drawButtons() {
    const toggle = () => (this.#menuRoom ? this.#closeMenu() : this.#openMenu());
    const more = { label: this.words.say("player-more"), room: this.#menuRoom, toggle };
    /** @param {Action} action */
    const press = (action) => {
      this.#closeMenu();
      action.run();
    };
    render(buttons(this.#screen, more, press), this.#actions);
  }

  #drawRest() {
    const { caption, totals, key } = this.fixed;
    const label = this.words.say("player-not-copied");
    const box = h("textarea", { readOnly: true, "aria-label": label, value: this.#toCopy });
    const note = h("p", { id: "note" }, this.#screen.note || null);
    render([this.#toCopy ? box : null, caption, note, totals, key], this.#rest);
  }

  /** Open the menu on the side of the buttons that has more room. */
  #openMenu() {
    const { top, bottom } = this.#actions.getBoundingClientRect();
    const above = top - Math.max(0, this.element.getBoundingClientRect().top);
    const below = innerHeight - bottom;
    this.#menuRoom = { drops: below > above, space: Math.max(above, below) };
    this.#drawButtons();
  }

  #closeMenu() {
    if (!this.#menuRoom) return;
    /** @type {HTMLElement | null} */
    const more = this.#actions.querySelector("[aria-expanded]");
    if (this.#actions.matches(":focus-within")) more?.focus({ preventScroll: true });
    this.#menuRoom = null;
    this.#drawButtons();
  }

  #listen() {
    releaseClickedButtons(this.element);
    // A button may be pressed twice quickly, but not what it has made way for, and not Take back.
    const takeBack = this.words.say("player-take-back");
    ignoreStrayTaps(
      this.element,
      ({ label }, second) => Boolean(label) && (label !== second.label || label === takeBack),
    );
    document.addEventListener("pointerdown", (event) => {
      if (!event.composedPath().includes(this.#actions)) this.#closeMenu();
    });
  }
}
