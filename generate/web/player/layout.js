// The parts that a player, a quiz and a puzzle all have. Each draws them whole, from a `Screen`.

import { BoardView } from "../board/view.js";
import { html, setText } from "../dom.js";
import listStyles from "../move_list.css" with { type: "css" };
import { Words } from "../words.js";
import { Buttons } from "./buttons.js";
import playerStyles from "./player.css" with { type: "css" };

/** @import { Showing } from "../board/picture.js" */
/** @import { Question } from "../board/view.js" */
/** @import { BoardElement } from "../element.js" */
/** @import { Action } from "./buttons.js" */

/**
 * All that the reader sees of one state.
 * @typedef {object} Screen
 * @property {{ showing: Showing, question: Question }} [live] Without it, the figure shows.
 * @property {string} heading
 * @property {Result | null} [color] Whose colour the heading has.
 * @property {string} [aside] A few quiet words beside the heading.
 * @property {string} [message] How things stand, and what to do.
 * @property {string} [note] The author's note.
 * @property {Action[]} row
 * @property {Action[][]} [menu]
 */

export class Layout {
  label = html("output", { id: "label" });
  count = html("a", { id: "count" });
  message = html("p", { id: "message", role: "status" });
  note = html("p", { id: "note" });
  status = html(
    "div",
    { id: "status" },
    html("p", { id: "where" }, this.label, this.count),
    this.message,
  );
  rest = html("div", { id: "rest" }, this.note);
  #standing = "";

  /**
   * @param {BoardElement} host
   * @param {PageData} data
   */
  constructor(host, { look, study, caption, size, startsLive, isQuiz, hasGraph }) {
    this.fullWords = new Words(look, study.start.depth);
    this.words = this.fullWords.brief;
    this.board = new BoardView(look, this.words, (text) => this.tell(text));
    const name = this.words.say("player-name");
    const frame = html("div", { id: "frame", tabindex: "-1", role: "group", "aria-label": name });
    this.element = frame;
    this.buttons = new Buttons(frame, this.words.say("player-more"));
    const stage = html("div", { id: "stage" }, html("slot", { name: "figure" }));
    frame.append(stage, this.board.element, this.status, this.buttons.element, this.rest);
    if (caption) this.rest.prepend(html("p", { id: "caption" }, caption));
    frame.style.setProperty("--width", `${size[0]}px`);
    frame.style.setProperty("--aspect", String(size[0] / size[1]));
    const ownsPage = host.hasAttribute("owns-page");
    const classes = {
      "is-deep": this.board.isDeep,
      "has-graph": hasGraph,
      "keeps-stage": !(this.board.isDeep || startsLive || isQuiz),
      "is-for-playing": startsLive || isQuiz,
      "is-embedded": !ownsPage,
      "is-framed": ownsPage && window !== top,
    };
    for (const [each, applies] of Object.entries(classes)) frame.classList.toggle(each, !!applies);
    host.open(look, frame, [listStyles, playerStyles]);
  }

  /** Whether the board that can be played on has taken the figure's place. */
  get isLive() {
    return this.element.classList.contains("is-live");
  }

  /**
   * @param {Screen} screen
   * @param {boolean} hasJustMoved
   */
  draw(
    { live, heading, color, aside = "", message = "", note = "", row, menu = [] },
    hasJustMoved,
  ) {
    this.element.classList.toggle("is-live", Boolean(live));
    if (live) this.board.show(live.showing, live.question, hasJustMoved);
    setText(this.label, heading);
    this.label.style.color = color ? `var(--${color.toLowerCase()})` : "";
    setText(this.count, aside);
    setText(this.note, note);
    this.buttons.show(row, menu);
    this.#standing = message;
    this.tell("");
  }

  /**
   * Make a passing remark, which the next drawing ends. So does empty text.
   * @param {string} text
   */
  tell(text) {
    const standing = this.isLive ? `${this.#standing} ${this.board.prompt}`.trim() : "";
    setText(this.message, text || standing);
  }

  /** Do what the Escape key does. */
  escape() {
    if (!this.buttons.closeMenu() && this.isLive) this.board.goUp();
  }

  /** Scroll the board into sight, if part of it is not. */
  reveal() {
    const parts = [this.buttons.element, this.element.firstElementChild, this.board.square.element];
    for (const part of [...parts, this.status]) part?.scrollIntoView({ block: "nearest" });
  }
}
