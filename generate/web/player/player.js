// Runs one board of a page. Whatever the reader does is a transition of the one `State`, and then
// the screen, the computer, the address and the stored game are all brought up to date from that.

import { formatAddress, fromDigits } from "../addresses.js";
import { placeAt } from "../board/shapes.js";
import { copy, prefersStillness, setText } from "../dom.js";
import { STRENGTHS } from "../search/alpha_beta.js";
import { MoveNode } from "../tree.js";
import { Words, sentences } from "../words.js";
import { AddressBar } from "./address_bar.js";
import { Events } from "./events.js";
import { answer } from "./exercise.js";
import { Film } from "./film.js";
import { strengthOf } from "./game.js";
import { GameList } from "./game_list.js";
import { moveAt } from "./graph.js";
import { listenForKeys } from "./keys.js";
import { Layout } from "./layout.js";
import { lessonNotes } from "./lesson_screen.js";
import { placeInSet } from "./puzzle_set.js";
import { Responder } from "./responder.js";
import { follow, linkTo, restore, toSaved, withGameOfOtherTab } from "./saving.js";
import { screenOf } from "./screens.js";
import * as to from "./state.js";
import { BoardStorage } from "./storage.js";
import { Thinker } from "./thinker.js";

/** @import { BoardElement } from "../element.js" */
/** @import { State } from "./state.js" */

const STRIDE = 10;
const GRAPH_MARGIN_PX = 8;
/** The length of game past which the list, the link and storage wait for a move to be painted. */
const LONG_GAME = 1000;
const CATCH_UP_MS = 50;

export class PagePlayer {
  /** @type {State} */
  #state;
  #responder = new Responder(
    (transition) => this.#move(transition(this.#state)),
    (transition) => {
      this.#show(transition(this.#state));
      this.#onceItIsPainted(() => this.list.show(this.#state));
    },
  );
  #hinter = new Thinker();
  #hasSaidNotKept = false;
  canShare = location.protocol !== "about:";

  /**
   * @param {BoardElement} host
   * @param {PageData} data
   */
  constructor(host, data) {
    const state = (this.#state = to.opening(data));
    const events = new Events(fromDigits(data.focus), data.isQuiz);
    this.host = host;
    this.events = events;
    this.stopEvents = state.stops.map(({ position }) =>
      data.isReplay ? events.kind(position) : "",
    );
    this.fullWords = new Words(data.look, data.study.start.depth);
    this.words = this.fullWords.brief;
    this.layout = new Layout(host, data, this, data.lesson && lessonNotes(state));
    this.figure = /** @type {SVGSVGElement} */ (host.querySelector("svg"));
    this.film = new Film(this.figure, data, (index, hasEnded) => this.#followFilm(index, hasEnded));
    this.bar = new AddressBar(
      host,
      () => this.#address,
      (link) => this.#open(link),
    );
    this.storage = new BoardStorage(host, state);
    this.set = placeInSet(host, this.words);
    this.showNextPuzzle = this.set?.showNext ?? null;
    const forList = { words: this.fullWords, events, hasLinks: this.bar.ownsPage };
    this.list = new GameList(state, forList, (key) => this.#choose(key));
    this.#listen();
  }

  start() {
    const link = this.bar.take(location.hash);
    this.#show(restore(this.#state, this.storage.load()));
    this.layout.addList(this.list.element);
    const { data, view, exercise } = this.#state;
    // Only a board that owns its page plays by itself.
    const playsByItself = this.bar.ownsPage && data.duration && !prefersStillness();
    if (link) {
      this.#open(link);
    } else if (playsByItself && view === "figure" && !exercise) {
      this.film.play(true);
      this.#draw();
    }
    this.list.show(this.#state);
    // This moves a game that release 0.4 kept to today's key, which outlasts more edits.
    if (this.#state.game?.end.isTried) this.#save();
  }

  // What the element offers to scripts.

  get node() {
    return this.#state.node;
  }

  get opponent() {
    return strengthOf(to.shownGame(this.#state));
  }

  /** @param {StrengthName | null} strength */
  setOpponent(strength) {
    if (strength) this.apply((state) => to.playComputer(state, strength));
    else if (this.opponent) this.apply(to.playBothSides);
  }

  /** @param {number} number A move of the line that is shown. */
  show(number) {
    this.apply((state) => to.goTo(state, number));
  }

  /**
   * Play a move or give an answer, and return whether a move was played.
   * @param {Address} place
   */
  play(place) {
    const state = this.#state;
    const { view, exercise, node } = state;
    const question = screenOf(state, this).live?.question;
    // Only a quiz asks for a place, and says how many spots its address has.
    if (question?.length) {
      this.#change(answer(state, place.slice(0, question.length)), true);
      return false;
    }
    // A quiz only refuses taps, and a script may always try a move in it.
    const isJudged = exercise && exercise.judge.kind !== "quiz";
    const notNow = isJudged || view !== "figure" ? question?.refusal : "";
    const refusal = notNow || this.words.refusal(node.position, place);
    if (refusal) this.layout.tell(refusal);
    else this.#move(isJudged ? answer(state, place) : to.play(state, place));
    return !refusal;
  }

  // What the screens' buttons do.

  pick = (/** @type {Address} */ place) => this.play(place);

  get isPlaying() {
    return this.film.isPlaying;
  }

  /** @param {(state: State) => State} transition */
  apply(transition) {
    this.#change(transition(this.#state));
  }

  /** @param {1 | -1} direction Go to the nearest won board or escalation on this side. */
  jump(direction) {
    if (this.#state.view !== "figure") return;
    let index = this.#state.stop + direction;
    while (this.stopEvents[index] === "") index += direction;
    this.apply((state) => to.rest(state, index));
  }

  /** Play or pause the figure. In a quiz, show the answer or go on. */
  toggle() {
    const { film } = this;
    const state = this.#state;
    const { data, view, stop, exercise } = state;
    if (view !== "figure" || to.hidesItsMoves(data)) return;
    if (exercise) {
      this.#change(exercise.phase === "asking" ? answer(state, null) : to.step(state, 1));
    } else if (!film.isPlaying) {
      if (data.duration) film.play(!data.loops && stop === data.stops.length - 1);
    } else if (data.glides) {
      film.pause();
      this.#state = to.rest(state, film.index);
    } else {
      this.#change(to.rest(state, stop));
    }
    this.#draw();
  }

  tryAMove() {
    const hasKeyboard = this.layout.element.querySelector(":focus-visible");
    this.apply((state) => to.visit(state, state.node));
    if (hasKeyboard) this.layout.board.picker.focus();
  }

  hint() {
    const { layout, words } = this;
    const { node, exercise } = this.#state;
    const known = exercise?.judge.solution?.(node);
    if (known) {
      const key = words.usesAddress("puzzle-hinted") ? "puzzle-hinted" : "puzzle-hinted-mark";
      layout.board.suggest(known);
      layout.tell(words.say(key, { address: words.place(known) }));
      return;
    }
    this.#hinter.findMove(node.position, STRENGTHS.hard, 0, (cell) => {
      layout.board.suggest(cell);
      layout.tell(words.say("computer-hinted"));
    });
  }

  copyLink() {
    const sent = to.send(this.#state);
    if (sent !== this.#state) this.#change(sent);
    const next = to.shownGame(sent)?.isSent ? screenOf(sent, this).message : "";
    const done = sentences(this.words.say("player-link-copied"), next);
    this.#copy(this.bar.addressOf(linkTo(sent)), done);
  }

  copyGame() {
    const { data, end } = this.#state;
    const moves = end.path.map(({ cell }) => `${formatAddress(cell)}\n`);
    this.#copy(`${data.heading}\n${moves.join("")}`, this.words.say("player-game-copied"));
  }

  // Bringing everything up to date.

  /** The link for the page's address. A quiz's stays at its question, so a reload finds the quiz. */
  get #address() {
    const state = this.#state;
    return linkTo(state.data.isQuiz ? to.rest(state, state.stop) : state);
  }

  /** @param {State} state The state after a move. */
  #move(state) {
    this.#change(state, true);
    this.host.announce(state.node.cell);
  }

  /**
   * Show a state that the reader has brought about, and keep it in the address and the browser.
   * @param {State} state
   */
  #change(state, hasJustMoved = false) {
    this.#show(state, hasJustMoved);
    const catchUp = () => {
      this.#save();
      this.list.show(this.#state);
      if (!to.hidesItsMoves(state.data)) this.bar.update();
    };
    if (hasJustMoved) this.#onceItIsPainted(catchUp);
    else catchUp();
  }

  /** @param {() => void} work It is put off only in a long game, where it takes a while. */
  #onceItIsPainted(work) {
    if (this.#state.end.number > LONG_GAME) setTimeout(work, CATCH_UP_MS);
    else work();
  }

  /**
   * Show a state, and start or stop whatever the page has to do in it.
   * @param {State} state
   */
  #show(state, hasJustMoved = false) {
    const { view, stop, exercise } = (this.#state = state);
    this.film.pause();
    if (view === "figure") this.film.seek(stop);
    this.#draw(hasJustMoved);
    this.set?.markSolved(Boolean(exercise?.isDone));
    this.#hinter.stop();
    this.#responder.respondTo(state);
  }

  #draw(hasJustMoved = false) {
    const { layout, figure, events } = this;
    const state = this.#state;
    const { data, node, stop } = state;
    const screen = screenOf(state, this);
    const link = this.bar.ownsPage && !screen.live ? linkTo(state) : "";
    layout.draw(screen, { stop, link }, hasJustMoved);
    const description = figure.querySelector("desc");
    if (description && data.isReplay && !screen.live) {
      const { exact } = this.words;
      const facts = [events.describe(node.position, exact), exact.explanation(node.position)];
      setText(description, sentences(`${exact.move(node)}.`, ...facts, node.note.text));
    }
  }

  #save() {
    const { storage } = this;
    const before = this.#state;
    if (storage.isChanged) this.#state = withGameOfOtherTab(before, storage.load());
    const { game, exercise } = this.#state;
    const isKept =
      !(game || exercise?.isDone || storage.isUsed) || storage.save(toSaved(this.#state));
    const isLosing = !isKept && to.shownGame(this.#state)?.end.isTried;
    if (isLosing && this.canShare && !this.#hasSaidNotKept) {
      this.#hasSaidNotKept = true;
      this.#state = { ...this.#state, notice: { kind: "not-kept" } };
    }
    if (this.#state !== before) this.#draw();
  }

  /**
   * @param {number} index
   * @param {boolean} hasEnded
   */
  #followFilm(index, hasEnded) {
    if (hasEnded) {
      this.apply((state) => to.rest(state, index));
    } else if (index !== this.#state.stop) {
      this.#state = to.rest(this.#state, index);
      this.#draw();
      this.list.show(this.#state);
      this.bar.update();
    }
  }

  /** @param {string} link */
  #open(link) {
    if (to.hidesItsMoves(this.#state.data)) return;
    // The page may have been out of sight while another tab played on.
    if (this.storage.isChanged) this.#state = restore(this.#state, this.storage.load());
    const state = follow(this.#state, link);
    const isUnsound = ["bad-link", "no-move"].includes(state.notice?.kind ?? "");
    // A damaged link stays in the address, where the reader can see what became of it.
    if (isUnsound) this.#show(state);
    else this.#change(state);
    if (!this.bar.ownsPage) this.layout.reveal();
  }

  /** @param {MoveNode | Stop} key A row of the list. */
  #choose(key) {
    this.apply((state) =>
      key instanceof MoveNode
        ? to.choose(state, key)
        : to.rest(state, state.data.stops.indexOf(key)),
    );
    this.layout.reveal();
  }

  /**
   * @param {string} text
   * @param {string} done What to say once it is copied.
   */
  async #copy(text, done) {
    if (this.film.isPlaying) this.toggle();
    if (await copy(text)) this.layout.tell(done);
    else this.layout.offerToCopy(text);
  }

  #listen() {
    const { host, layout, figure } = this;
    const step = (/** @type {number} */ count) => () => this.apply((now) => to.step(now, count));
    const keys = {
      home: step(-Infinity),
      pageup: step(-STRIDE),
      arrowleft: step(-1),
      arrowright: step(1),
      pagedown: step(STRIDE),
      end: step(Infinity),
      p: () => this.jump(-1),
      n: () => this.jump(1),
      " ": () => this.toggle(),
    };
    listenForKeys(host, {
      ...(to.hidesItsMoves(this.#state.data) ? {} : keys),
      escape: () => layout.escape(),
    });
    layout.board.element.addEventListener("click", () => this.#responder.hurry(), true);
    figure.addEventListener("click", (event) => this.#pressFigure(event));

    const catchUpWithOtherTabs = () => {
      if (document.hidden || !this.storage.isChanged) return;
      this.#change(restore(this.#state, this.storage.load()));
    };
    document.addEventListener("visibilitychange", catchUpWithOtherTabs);
    for (const event of ["focus", "pageshow"]) addEventListener(event, catchUpWithOtherTabs);
  }

  /**
   * Go to a move of the figure's graph, or take a tap as a first tap on the live board.
   * @param {MouseEvent} event
   */
  #pressFigure(event) {
    const { layout, figure } = this;
    const { data, values } = this.#state;
    const plot = figure.querySelector(".ttt-plot")?.getBoundingClientRect();
    if (plot && event.clientY > plot.top - GRAPH_MARGIN_PX) {
      this.show(moveAt(event, plot, { ...values, length: data.graphLength }));
      return;
    }
    const isAlike = data.isReplay && !data.focus && !layout.board.isDeep;
    const cell = isAlike && placeAt(layout.board.look, figure, event, this.words.depth);
    this.apply((state) => to.visit(state, state.node));
    layout.element.focus({ preventScroll: true });
    if (cell) layout.board.press(cell, { isTouch: true, isMouse: false, isRepeated: false });
  }
}
