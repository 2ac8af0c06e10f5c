// The editor's page as a whole: the move that is shown, and the changes that are asked for.

import { formatAddress } from "../addresses.js";
import { BoardView } from "../board/view.js";
import { setText } from "../dom.js";
import { MoveList } from "../move_list.js";
import { asWritten } from "../tree.js";
import { Words } from "../words.js";
import { FigurePanel } from "./figure_panel.js";
import { MatchPanel } from "./match_panel.js";
import { NotePanel } from "./note_panel.js";
import { dropAnUntrueNotice, notify, showIn } from "./notice.js";
import { control, part } from "./page.js";
import { Connection, Refusal } from "./server.js";
import { StudyCopy } from "./study.js";
import { Tools } from "./tools.js";
import { VersionsBox } from "./versions.js";

/** @import { BoardElement } from "../element.js" */
/** @import { Row } from "../move_list.js" */
/** @import { MoveNode } from "../tree.js" */

/** The actions that depend on the whole file, and are refused if it has changed unseen. */
const SWEEPING = [
  "undo",
  "redo",
  "delete",
  "start_here",
  "skip_bad_move",
  "stop_at_bad_move",
  "keep_old_version",
  "keep_new_version",
];

export class Editor {
  // The first state from the server fills these in.
  state = /** @type {EditorState} */ ({});
  node = /** @type {MoveNode} */ ({});
  words = /** @type {Words} */ ({});
  board = /** @type {BoardView} */ ({});

  study = new StudyCopy();
  /** @type {Row[]} */
  #rows = [];
  #look = "";
  /** How often someone else has changed the file. A page's own changes outdate none of its clicks. */
  #foreignChanges = 0;

  /** @param {BoardElement} host */
  constructor(host) {
    this.host = host;
    this.connection = new Connection(
      (state, isOwn) => this.#receive(state, isOwn),
      () => (this.#look ? this.show() : this.#showProblems()),
    );
    this.list = new MoveList(
      "Moves",
      (node) => this.#describe(node),
      (node) => this.visit(node),
    );
    part("moves").append(this.list.element);
    this.tools = new Tools(this);
    this.match = new MatchPanel(this);
    this.notes = new NotePanel(this);
    this.figure = new FigurePanel(this);
    this.versions = new VersionsBox(this);
  }

  /** The name of the side line that is shown, or nothing. */
  get lineName() {
    const { lines = {} } = this.state;
    const first = this.node.path.findLast((node) => (this.study.ids.get(node) ?? -1) in lines);
    return first ? lines[this.study.ids.get(first) ?? -1] : "";
  }

  /** The position in which the next move of a match is made, after any that are still waiting. */
  get matchEnd() {
    const { state, study } = this;
    const end = state.match.computer && !state.guest ? study.nodes.get(state.play.end) : undefined;
    return end ? ([...study.waiting].at(-1) ?? end) : study.root.end;
  }

  /** @param {MoveNode} node */
  visit(node) {
    this.node = node;
    this.show();
  }

  /**
   * Play a move and show it at once. It is taken off again if the server refuses it.
   * @param {Address} cell
   */
  play(cell) {
    const { node: parent, study } = this;
    const refusal = this.#whyNotNow || this.words.refusal(parent.position, cell);
    if (refusal) {
      setText(part("message"), refusal);
      return false;
    }
    const known = parent.child(cell);
    const play = { action: "play", place: formatAddress(cell) };
    // The computer has to hear of a move even if the file has it already.
    if (known && this.state.match.isPlaying) this.change(play, parent);
    const node = (this.node = known ?? study.addWaiting(parent, cell));
    if (!known) {
      this.#listRows();
      this.change(play, parent).then(() => {
        study.drop(node);
        this.node = study.nearest(this.node);
        this.#listRows();
        this.show();
      });
    }
    this.show(true);
    this.host.announce(cell);
    return true;
  }

  /**
   * Ask for a change, and say what came of it.
   * @param {Fields} fields
   */
  async change(fields, node = this.node) {
    notify("");
    try {
      const { notice, textVersion, node: shown } = await this.send(fields, node);
      const line = this.study.nodes.get(shown ?? -1);
      const mayPromote = fields.action === "play" && line?.isBranch && !this.state.match.isPlaying;
      const promotion = { "Make it the main line": () => this.change({ action: "promote" }, line) };
      if (notice) this.report(notice, textVersion, mayPromote ? promotion : {});
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.complain(error);
      this.show();
    }
  }

  /**
   * Undo or redo a step. What is being typed is saved first, so that Undo takes all of it away.
   * @param {"undo" | "redo"} action
   */
  async undoOrRedo(action) {
    const fields = [this.notes.text, this.figure.caption];
    const inHand = fields.find(({ field }) => field === document.activeElement);
    await inHand?.endVisit();
    if (inHand?.hasUnsavedWords) return; // The field says why, and an older step must not go.
    await this.change({ action }, this.study.root);
    inHand?.letGo();
  }

  /**
   * Say what a change has done. That holds, with any Undo that it offers, until the next change.
   * @param {string} text
   * @param {number} textVersion The version of the file that the change has made.
   * @param {import("./notice.js").Choices} choices
   */
  report(text, textVersion, choices = {}) {
    const { run } = this.state;
    const holds = () => this.state.run === run && this.state.textVersion === textVersion;
    notify(text, { choices, holds });
  }

  /**
   * Show why something was not done, until the connection or the file's problems change.
   * @param {unknown} error
   */
  complain(error) {
    const circumstances = () =>
      JSON.stringify([this.state.run, this.state.problems, this.state.isLocked]);
    const then = circumstances();
    const text =
      error instanceof Refusal
        ? error.message
        : "That was not done, because the editor could not be reached";
    notify(text, { holds: () => circumstances() === then, isError: true });
  }

  /**
   * Send a change to the server, and return its answer.
   * @param {Fields} fields
   * @param {MoveNode} node The move that the change is about.
   */
  send(fields, node = this.node) {
    const [seen, foreignChanges] = [this.state, this.#foreignChanges];
    const answer = this.connection.change(() => {
      const { textVersion } = foreignChanges === this.#foreignChanges ? this.state : seen;
      const isAboutAMove = fields.action !== "options";
      const id = isAboutAMove ? this.study.ids.get(node) : 0;
      const isSweeping = SWEEPING.includes(String(fields.action));
      return { ...fields, node: id ?? Number.MAX_SAFE_INTEGER, ...(isSweeping && { textVersion }) };
    });
    this.#showProblems();
    return answer;
  }

  show(hasJustMoved = false) {
    const { state, node, study, board, tools } = this;
    const isPlaying = state.match.isPlaying || Boolean(state.guest);
    document.body.className = [
      state.guest ? "is-guest" : "is-host",
      isPlaying ? "is-playing" : "is-writing",
      state.match.computer && !state.guest ? "has-computer" : "",
      board.isDeep ? "is-deep" : "",
    ].join(" ");
    dropAnUntrueNotice();
    tools.show();
    const overlays = [state.study.marks, node.note.marks].filter((each) => each !== undefined);
    const inHand = tools.tool === "play" ? null : board.board;
    const move = {
      refusal: this.#whyNotNow,
      pick: (/** @type {Address} */ cell) => this.play(cell),
    };
    board.show({ position: node.position, overlays }, inHand ? tools.question : move, hasJustMoved);
    if (inHand) board.open(inHand);
    // A finger that draws an arrow must not scroll the page.
    board.picker.element.style.touchAction = inHand && tools.question.drag ? "none" : "";
    if (inHand && tools.tail) board.outline(tools.tail);
    this.#tell("");
    this.versions.show(); // It takes room from the list, which must then scroll to the move.
    this.list.show(this.#rows, node);
    setText(part("game"), state.game);
    setText(part("count"), `${node.number} of ${node.end.number}`);
    control("first").disabled = control("back").disabled = !node.parent;
    control("last").disabled = control("forward").disabled = !node.children.length;
    this.match.show();
    this.#showProblems();
    if (state.guest) return;
    if (!isPlaying) document.title = state.game;
    control("undo").disabled = !state.canUndo;
    control("redo").disabled = !state.canRedo;
    setText(part("undo"), state.undo ? `Undo ${state.undo}` : "Undo");
    setText(part("redo"), state.redo ? `Redo ${state.redo}` : "Redo");
    control("promote").disabled = !this.lineName;
    control("delete").disabled = control("start-here").disabled = !node.parent;
    this.notes.show();
    if (!isPlaying && !study.waiting.size) this.figure.show();
    this.figure.caption.show();
    const hasWords = this.notes.text.hasUnsavedWords || this.figure.caption.hasUnsavedWords;
    setText(
      part("whose"),
      study.waiting.size || hasWords ? "Not saved yet…" : `Saved in ${state.file}`,
    );
  }

  get #whyNotNow() {
    const { guest, match } = this.state;
    const { position } = this.node;
    if (!(guest || match.isPlaying) || position.result) return "";
    if (!match.isPlaying) return "The host has stopped the game.";
    if (!match.side) return "You are watching.";
    if (this.node !== this.matchEnd) return "Go back to the game to play.";
    return position.player === match.side
      ? ""
      : `It is ${position.player}'s turn, and you play ${match.side}.`;
  }

  /**
   * @param {EditorState} state
   * @param {boolean} isOwn
   */
  #receive(state, isOwn) {
    const { study, state: before } = this;
    const isFirst = !this.#look;
    const [old, oldEnd] = isFirst ? [null, null] : [this.node, this.matchEnd];
    const isRestarted = !isFirst && state.run !== before.run;
    const wasWaiting = study.waiting.size > 0;
    if (!isOwn && state.textVersion !== before.textVersion) this.#foreignChanges++;
    this.state = state;
    this.#buildBoard(state);
    study.update(state);

    const named = study.nodes.get(state.node ?? -1);
    // The answer to a move must not take the page back from where its reader has gone since.
    const sent = wasWaiting && !state.badMove && !before.badMove ? undefined : named;
    const end = this.matchEnd;
    const hasOtherMoves = state.gameVersion !== before.gameVersion || end !== oldEnd;
    const isNewGame = hasOtherMoves && state.match.isPlaying && end.number <= (old?.number ?? 0);
    const follows = (!isOwn && old === oldEnd && hasOtherMoves) || isNewGame;
    this.node = sent ?? (follows ? end : study.nearest(old));

    const [number, news] = state.news;
    if (!isFirst && news && (number !== before.news[0] || isRestarted)) this.#showNews(news);
    if (!(isOwn || state.guest || state.isLocked)) {
      for (const field of [this.notes.text, this.figure.caption]) field.retry();
    }
    this.list.forget();
    this.#listRows();
    this.show(!isOwn && !isFirst && this.node.parent === old);
  }

  /**
   * Show the server's news, until the game, the file or what the players ask has changed again.
   * @param {string} news
   */
  #showNews(news) {
    const moment = () => {
      const { run, gameVersion, textVersion, match } = this.state;
      return JSON.stringify([run, gameVersion, textVersion, match.isPlaying, match.offer]);
    };
    const then = moment();
    notify(news, { holds: () => moment() === then });
  }

  /**
   * Build the board, at first and whenever its look or its depth has changed.
   * @param {EditorState} state
   */
  #buildBoard({ look, study }) {
    const key = JSON.stringify([look, study.start.depth]);
    if (key === this.#look) return;
    this.#look = key;
    this.words = new Words(look, study.start.depth);
    this.board = new BoardView(look, this.words, (text) => this.#tell(text));
    this.host.open(look, this.board.element);
  }

  /**
   * Show a remark under the board, or how the game stands if the remark is empty.
   * @param {string} remark
   */
  #tell(remark) {
    const standing =
      this.tools.advice ?? `${this.words.standing(this.node.position)} ${this.board.prompt}`.trim();
    setText(part("message"), remark || standing);
  }

  #listRows() {
    this.#rows = asWritten(this.study.root).map(([key, level]) => ({ key, level }));
  }

  /** @param {MoveNode} node */
  #describe(node) {
    const name = this.state.lines?.[this.study.ids.get(node) ?? -1];
    const isWaiting = this.study.waiting.has(node);
    const label = (name ? `${name} · ` : "") + this.words.move(node);
    const winner = node.position.turn?.settled.at(-1)?.result;
    return {
      label,
      details: [isWaiting ? "Waiting to be saved" : (node.note.text ?? "")],
      className: `won-${winner} ${node.isBranch ? "branch" : ""}`,
    };
  }

  #showProblems() {
    const { connection, state } = this;
    const box = part("problems");
    const act = (/** @type {string} */ action) => () => this.change({ action }, this.study.root);
    if (connection.rejection) {
      showIn(box, connection.rejection);
    } else if (connection.isLost) {
      const waiting = connection.waiting ? "What you did since is not saved yet. " : "";
      showIn(
        box,
        `The editor cannot be reached. ${waiting}This page goes on by itself when it is back.`,
      );
    } else if (state.isMissing) {
      showIn(box, state.problems[0], { "Save it there again": act("save_again") });
    } else if (state.badMove) {
      showIn(
        box,
        `The file has a move that cannot be played: ${state.badMove}. Play the right move in its place.`,
        {
          "Drop that move": act("skip_bad_move"),
          "Keep the rest as a comment": act("stop_at_bad_move"),
        },
      );
    } else {
      showIn(box, state.problems?.join("\n") ?? "");
    }
  }
}
