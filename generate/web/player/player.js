// A game to watch, in which the reader can leave the figure at any move, play on, and come back.
//
// All its state is in a `Reading`. Whatever the reader does changes that, and then the whole page,
// its address and its storage are brought up to date from it.

import { formatAddress, fromDigits } from "../addresses.js";
import { copy, html, prefersStillness, setText } from "../dom.js";
import { opponentOf } from "../rules.js";
import { STRENGTHS } from "../search/alpha_beta.js";
import { AddressBar } from "./address_bar.js";
import { Events } from "./events.js";
import { Film } from "./film.js";
import { GameList } from "./game_list.js";
import { Keeper } from "./keeper.js";
import { listenForKeys, releaseClickedButtons } from "./keys.js";
import { Layout } from "./layout.js";
import { stopNumberIn } from "./links.js";
import { Reading } from "./reading.js";
import { Graph, isMistake, moveAt, totalsTable } from "./review.js";
import { figureScreen, liveScreen } from "./screens.js";
import { Slider } from "./slider.js";
import { Thinker } from "./thinker.js";

/** @import { BoardElement } from "../element.js" */
/** @import { MoveNode } from "../tree.js" */

const STRIDE = 10;
const GRAPH_MARGIN_PX = 8;
/** The length of game past which the list, the link and storage wait for a move to be painted. */
const LONG_GAME = 1000;
const CATCH_UP_MS = 50;
/** The computer's least time for a move, in which the reader sees where they have sent it. */
const REPLY_PAUSE_MS = 800;

export class GamePlayer {
  #computer = new Thinker();
  #hinter = new Thinker();

  /**
   * @param {BoardElement} host
   * @param {PageData} data
   */
  constructor(host, data) {
    this.host = host;
    this.data = data;
    const reading = (this.reading = new Reading(data));
    const layout = (this.layout = new Layout(host, data));
    this.words = layout.words;
    this.events = new Events(fromDigits(data.focus), data.isQuiz);
    this.stopEvents = reading.stopNodes.map(({ position }) =>
      data.isReplay ? this.events.kind(position) : "",
    );
    this.mistakes = data.isReplay && !data.isQuiz ? reading.stopNodes.filter(isMistake) : [];
    this.figure = /** @type {SVGSVGElement} */ (host.querySelector("svg"));
    this.film = new Film(this.figure, data, (index, hasEnded) => this.#followFilm(index, hasEnded));
    this.bar = new AddressBar(
      host,
      () => reading.link,
      (link) => this.#open(link),
    );
    /** Whether the page has an address that someone else could open. */
    this.canShare = location.protocol !== "about:";
    this.keeper = new Keeper(host, reading, () => {
      this.#show({ isQuiet: true });
      this.bar.update();
    });
    this.list = new GameList(this);
    this.slider = new Slider(this.words, this.stopEvents, (index) => this.seek(index));
    this.graph =
      data.hasGraph && !data.isQuiz
        ? new Graph(reading.game, this.words, (number) =>
            this.choose(reading.game[number] ?? reading.home),
          )
        : null;
    layout.status.append(this.slider.element);
    layout.status.after(this.graph?.element ?? "");
    if (data.totals.length) layout.rest.append(totalsTable(data.totals, this.words));
    layout.rest.append(this.slider.key, this.list.element);
    this.#listen();
  }

  start() {
    const { reading, data } = this;
    const link = this.bar.take(location.hash);
    this.begin();
    const isResumed = this.keeper.restore();
    this.#show({ isQuiet: true });
    // Only a board that owns its page plays by itself.
    const playsByItself = this.bar.ownsPage && data.duration && !prefersStillness();
    if (link) {
      this.#open(link);
    } else if (playsByItself && !isResumed && !reading.isLive && !data.isQuiz) {
      this.film.play(true);
      this.#draw();
    }
  }

  /** Set up the state in which the page opens, before any link or stored game is looked at. */
  begin() {
    const { reading, data } = this;
    reading.rest(data.still);
    if (data.startsLive) reading.visit((reading.end = reading.home));
    reading.setOpponent(data.opponent);
  }

  get node() {
    return this.reading.node;
  }

  get opponent() {
    return this.reading.match?.strength ?? null;
  }

  /** Why the reader cannot move just now, other than by the rules. */
  get whyNotNow() {
    const { reading, words } = this;
    if (reading.match && reading.isLookingBack) return words.say("player-looking-back");
    const player = words.nameAndSign(reading.node.position.player);
    return reading.isComputersTurn ? words.say("computer-thinking", { player }) : "";
  }

  /** The position shown, with its marks. */
  get showing() {
    const { node, game } = this.reading;
    const { study, numbered } = this.data;
    const marks = [node.note.lastingMarks ?? study.marks, node.note.marks];
    const path = numbered.length ? node.path : [];
    return {
      position: node.position,
      overlays: marks.filter((each) => each !== undefined),
      numbered: numbered
        .map((number) => game[number])
        .filter((each) => path[each.number - 1] === each),
    };
  }

  /** What the page should show now. */
  get screen() {
    return this.reading.isLive ? liveScreen(this) : figureScreen(this);
  }

  /**
   * Whether the list has to hide what a move did.
   * @type {(node: MoveNode) => boolean}
   */
  keepsSecret() {
    return false;
  }

  /**
   * Change the reading, and bring everything up to date with it.
   * @param {() => void} edit
   */
  change(edit, hasJustMoved = false) {
    edit();
    this.#show({ hasJustMoved });
  }

  /** @param {number} number A move of the line that is shown. */
  show(number) {
    const { reading } = this;
    const node = reading.end.backTo(number);
    if (reading.isLive) this.visit(node);
    else this.choose(node);
  }

  /** @param {Address} cell */
  play(cell) {
    const refusal = this.whyNotNow || this.words.refusal(this.node.position, cell);
    if (refusal) this.layout.tell(refusal);
    else this.#move(cell);
    return !refusal;
  }

  /** @param {number} index One of the figure's stops. */
  seek(index) {
    this.change(() => this.reading.rest(index));
  }

  /** @param {MoveNode} node Any position, to be shown on the live board. */
  visit(node) {
    this.change(() => this.reading.visit(node));
  }

  /** @param {MoveNode} node Any position, to be shown by the figure if that has it. */
  choose(node) {
    const { reading, data } = this;
    const isInMatch = reading.match && reading.end.backTo(node.number) === node;
    const index =
      data.isReplay && !data.startsLive && !isInMatch ? reading.stopNodes.indexOf(node) : -1;
    if (index >= 0) this.seek(index);
    else this.visit(node);
  }

  /** @param {number} count */
  step(count) {
    const { isLive, end, node, index } = this.reading;
    if (isLive) this.visit(end.backTo(node.number + count));
    else this.seek(index + count);
  }

  /** @param {1 | -1} direction Go to the nearest won board or escalation on this side. */
  jump(direction) {
    if (this.reading.isLive) return;
    let index = this.reading.index + direction;
    while (this.stopEvents[index] === "") index += direction;
    this.seek(index);
  }

  /** Play or pause the figure. */
  toggle() {
    const { film, data, reading } = this;
    if (reading.isLive || !data.duration) return;
    if (!film.isPlaying) {
      film.play(!data.loops && reading.index === data.stops.length - 1);
    } else if (data.glides) {
      film.pause();
      reading.rest(film.index);
    } else {
      this.seek(reading.index);
    }
    this.#draw();
  }

  tryAMove() {
    const hasKeyboard = this.layout.element.querySelector(":focus-visible");
    this.visit(this.node);
    if (hasKeyboard) this.layout.board.picker.focus();
  }

  /** Go back to the figure, where the reader's line left the game. */
  leave() {
    const { reading, data } = this;
    let { node } = reading;
    while (node.parent && reading.game[node.number] !== node) node = node.parent;
    const later = reading.stopNodes.findIndex((stop) => stop.number >= node.number);
    this.seek(data.isReplay ? (later < 0 ? Infinity : later) : reading.index);
  }

  /** @param {StrengthName | null} strength */
  setOpponent(strength) {
    const { reading } = this;
    if (this.data.isQuiz || (reading.node.position.result && !reading.match)) return;
    this.change(() => reading.setOpponent(strength));
  }

  restart() {
    const { reading, words } = this;
    this.change(() => reading.restart());
    if (reading.putAside)
      this.layout.tell(words.say("player-restarted", { menu: words.say("player-more") }));
  }

  changeSides() {
    const { match, end } = this.reading;
    if (!match) return;
    this.change(() => {
      if (end.position.result) this.reading.restart(); // Who won that game must not change.
      this.reading.match = { ...match, side: opponentOf(match.side) };
    });
  }

  hint() {
    this.#hinter.start(this.node.position, STRENGTHS.hard, 0, (cell) => {
      this.layout.board.suggest(cell);
      this.layout.tell(this.words.say("computer-hinted"));
    });
  }

  /** Copy the link. In a game that the reader plays, that is the link to its latest move. */
  copyLink() {
    const { reading, words } = this;
    const { turn, player } = reading.end.position;
    const isToAFriend = reading.isOwnLine && reading.end.isTried && !reading.match && turn;
    if (isToAFriend) {
      this.change(() => {
        reading.visit(reading.end);
        reading.sideByLink ??= turn.player;
      });
    }
    const next =
      isToAFriend && reading.sideByLink !== player
        ? words.say("player-sent", { player: words.name(player) })
        : "";
    this.#copy(
      this.bar.addressOf(reading.link),
      `${words.say("player-link-copied")} ${next}`.trim(),
    );
  }

  copyGame() {
    const moves = this.reading.end.path.map(({ cell }) => `${formatAddress(cell)}\n`);
    this.#copy(`${this.data.heading}\n${moves.join("")}`, this.words.say("player-game-copied"));
  }

  /** @param {Address} cell */
  #move(cell) {
    this.change(() => this.reading.play(cell), true);
    this.host.announce(cell);
  }

  /**
   * Bring the page up to date with the reading. If it `isQuiet`, the reader has done nothing, so
   * the page's address and the stored game stay as they are.
   * @param {{ hasJustMoved?: boolean, isQuiet?: boolean }} options
   */
  #show({ hasJustMoved = false, isQuiet = false }) {
    const { reading, film } = this;
    film.pause();
    if (!reading.isLive) film.seek(reading.index);
    this.#draw(hasJustMoved);
    this.#hinter.stop();
    const { position } = reading.node;
    if (!(reading.match && reading.isComputersTurn)) {
      this.#computer.stop();
    } else if (this.#computer.position !== position) {
      const strength = STRENGTHS[reading.match.strength];
      this.#computer.start(position, strength, REPLY_PAUSE_MS, (cell) => this.#move(cell));
    }
    const catchUp = () => {
      this.list.show();
      if (isQuiet) return;
      this.bar.update();
      this.keeper.save();
    };
    if (hasJustMoved && reading.end.number > LONG_GAME) setTimeout(catchUp, CATCH_UP_MS);
    else catchUp();
  }

  #draw(hasJustMoved = false) {
    const { layout, reading, words, screen } = this;
    const { node } = reading;
    // A screen reader should speak the steps that its user takes, not twenty moves a second.
    layout.label.setAttribute("aria-live", this.film.isPlaying ? "off" : "polite");
    layout.draw(screen, hasJustMoved);
    layout.rest.querySelector("textarea")?.remove();
    if (screen.live?.showing.insteadOf) {
      layout.board.open(node.parent?.position.region ?? []);
      layout.tell("");
    }
    this.slider.show(reading.index, screen.heading);
    this.graph?.show(node);
    const isALink = this.bar.ownsPage && !screen.live;
    if (isALink)
      Object.assign(layout.count, { href: reading.link, title: words.say("player-link") });
    else for (const name of ["href", "title"]) layout.count.removeAttribute(name);
    const description = this.figure.querySelector("desc");
    if (description && this.data.isReplay && !screen.live) {
      const { exact } = words;
      const facts = [this.events.describe(node.position, exact), exact.explanation(node.position)];
      setText(
        description,
        [`${exact.move(node)}.`, ...facts, node.note.text].filter(Boolean).join(" "),
      );
    }
  }

  /**
   * @param {number} index
   * @param {boolean} hasEnded
   */
  #followFilm(index, hasEnded) {
    if (hasEnded) {
      this.seek(index);
    } else if (index !== this.reading.index) {
      this.reading.rest(index);
      this.#draw();
      this.list.show();
      this.bar.update();
    }
  }

  /** @param {string} link */
  #open(link) {
    const { reading, data, words } = this;
    const number = stopNumberIn(link);
    const index = data.stops.findIndex(([own]) => own === number);
    const isSound = reading.follow(link) || index >= 0;
    if (index >= 0 && data.startsLive) reading.visit(reading.end.backTo(number ?? 0));
    else if (index >= 0) reading.rest(index);
    this.#show({ isQuiet: true });
    if (isSound) this.keeper.save();
    else
      this.layout.tell(
        words.say(number === null ? "player-bad-link" : "player-no-move", { number: number ?? "" }),
      );
    if (!this.bar.ownsPage) this.layout.reveal();
  }

  /**
   * @param {string} text
   * @param {string} done What to say once it is copied.
   */
  async #copy(text, done) {
    const { layout, words } = this;
    if (this.film.isPlaying) this.toggle();
    const isCopied = await copy(text);
    const problem = words.say("player-not-copied");
    layout.tell(isCopied ? done : problem);
    layout.rest.querySelector("textarea")?.remove();
    if (isCopied) return;
    const field = html("textarea", { readonly: "", "aria-label": problem }, text);
    layout.rest.prepend(field);
    field.select();
  }

  #listen() {
    const { layout, figure } = this;
    listenForKeys(this.bar.ownsPage ? document : this.host, {
      home: () => this.step(-Infinity),
      p: () => this.jump(-1),
      arrowleft: () => this.step(-1),
      " ": () => this.toggle(),
      arrowright: () => this.step(1),
      n: () => this.jump(1),
      end: () => this.step(Infinity),
      pageup: () => this.step(-STRIDE),
      pagedown: () => this.step(STRIDE),
      escape: () => layout.escape(),
    });
    releaseClickedButtons(layout.element);
    layout.count.addEventListener("click", (event) => {
      event.preventDefault();
      if (layout.count.href) this.copyLink();
    });
    // A reader who is ready for the next move need not sit through the computer's pause.
    layout.board.element.addEventListener("click", () => this.#computer.hurry(), true);
    figure.addEventListener("click", (event) => this.#pressFigure(event));
  }

  /**
   * Go to a move of the figure's graph, or take a tap as a first tap on the live board.
   * @param {MouseEvent} event
   */
  #pressFigure(event) {
    const { layout, figure, data, reading } = this;
    const plot = figure.querySelector(".ttt-plot")?.getBoundingClientRect();
    if (plot && event.clientY > plot.top - GRAPH_MARGIN_PX) {
      this.show(moveAt(event, plot, reading.game, data.graphLength));
      return;
    }
    const isAlike = data.isReplay && !data.focus && !layout.board.isDeep;
    const cell = isAlike && layout.board.placeAt(figure, event, this.words.depth);
    this.visit(this.node);
    layout.element.focus({ preventScroll: true });
    if (cell) layout.board.press(cell, { isTouch: true, isMouse: false, isRepeated: false });
  }
}
