// A puzzle that is solved by playing. Python has worked out every answer beforehand.

import { fromDigits, toDigits } from "../addresses.js";
import { nodesOf } from "../tree.js";
import { listenForKeys } from "./keys.js";
import { Layout } from "./layout.js";

/** @import { BoardElement } from "../element.js" */
/** @import { MoveNode } from "../tree.js" */

/** The wait before a reply, in which the reader sees where their move has sent the opponent. */
const REPLY_DELAY_MS = 1000;

export class Puzzle {
  /**
   * The step of the answer at each position in which the reader can still win.
   * @type {Map<MoveNode, PuzzleStep>}
   */
  #steps = new Map();
  /**
   * How often each of the reader's winning moves has been met, so that a retry meets another defence.
   * @type {Map<MoveNode, number>}
   */
  #tries = new Map();
  #timer = 0;

  /**
   * @param {BoardElement} host
   * @param {PageData} data
   * @param {NonNullable<PageData["puzzle"]>} answer
   */
  constructor(host, data, answer) {
    this.host = host;
    this.data = data;
    this.answer = answer;
    this.first = this.node = this.end = nodesOf(data.study)[0].end;
    this.solver = this.first.position.player;
    this.#steps.set(this.first, answer.steps[0]);
    this.layout = new Layout(host, { ...data, startsLive: true });
    this.words = this.layout.words;
    listenForKeys(host, { escape: () => this.layout.escape() });
  }

  start() {
    this.#go(this.first);
  }

  /** @param {number} number */
  show(number) {
    this.#go(this.end.backTo(number));
  }

  /** @param {Address} cell */
  play(cell) {
    const step = this.#steps.get(this.node);
    const refusal = this.#refusal || this.words.refusal(this.node.position, cell);
    if (refusal || !step) {
      this.layout.tell(refusal);
      return false;
    }
    const [reply, next] = this.#replyTo(step, this.node.try(cell));
    this.#move(cell, Boolean(reply));
    if (reply) {
      this.#timer = setTimeout(() => {
        if (next !== null)
          this.#steps.set(this.node.try(fromDigits(reply)), this.answer.steps[next]);
        this.#move(fromDigits(reply), false);
      }, REPLY_DELAY_MS);
      this.#draw(false);
    }
    this.host.announce(cell);
    return true;
  }

  /**
   * The page's reply to a move, if it makes one, and the step of the answer that then follows.
   * @param {PuzzleStep} step
   * @param {MoveNode} move
   * @returns {[string | undefined, number | null]}
   */
  #replyTo({ wins, refutations, slowerWins }, move) {
    const digits = toDigits(move.cell);
    const tries = this.#tries.get(move) ?? 0;
    this.#tries.set(move, tries + 1);
    if (wins[digits]?.length) return wins[digits][tries % wins[digits].length];
    return [slowerWins.includes(digits) ? undefined : refutations[digits], null];
  }

  get #isSolved() {
    return this.node.position.result === this.solver;
  }

  get #refusal() {
    if (this.#steps.has(this.node) || this.node.position.result) return "";
    return this.words.say(
      this.#timer ? "puzzle-wait" : "puzzle-stuck",
      this.words.sides(this.solver),
    );
  }

  /**
   * @param {Address} cell
   * @param {boolean} awaitsReply
   */
  #move(cell, awaitsReply) {
    const isReply = this.node.position.player !== this.solver;
    this.end = this.node.try(cell);
    this.#go(this.end, true);
    if (isReply) this.host.announce(cell);
    if (this.#isSolved && !awaitsReply)
      this.host.dispatchEvent(new Event("solved", { bubbles: true }));
  }

  /** @param {MoveNode} node */
  #go(node, hasJustMoved = false) {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.node = node;
    this.#draw(hasJustMoved);
  }

  /** @param {boolean} hasJustMoved */
  #draw(hasJustMoved) {
    const { layout, words, node, first } = this;
    const lasting = node.note.lastingMarks ?? this.data.study.marks;
    const overlays = (node === first ? [lasting, node.note.marks] : []).filter(
      (each) => each !== undefined,
    );
    const count = this.answer.length;
    const key = count === 1 ? words.specialCase("wins-in-one", "wins-in") : "wins-in";
    const task = words.say(key, { ...words.sides(this.solver), count });
    const hint = {
      label: words.say("puzzle-hint"),
      run: () => this.#giveHint(),
      isDisabled: Boolean(this.#timer) || this.#isSolved,
    };
    const again = { label: words.say("puzzle-again"), run: () => this.#takeBack() };
    const restart = { label: words.say("player-restart"), run: () => this.#go(first) };
    const isStuck = !(this.#steps.has(node) || this.#timer || this.#isSolved);
    const unsolved = isStuck ? words.say("puzzle-failed") : task;
    layout.draw(
      {
        live: {
          showing: {
            position: node.position,
            overlays,
            isPuzzle: node === first,
            hidesRegion: isStuck,
          },
          question: {
            hidesConsequences: true,
            refusal: this.#refusal,
            pick: (cell) => this.play(cell),
          },
        },
        heading: this.#isSolved ? words.say("puzzle-solved") : unsolved,
        color: this.solver,
        message: this.#standing(),
        note: first.note.text,
        row: [isStuck ? again : hint, restart],
      },
      hasJustMoved,
    );
  }

  #standing() {
    const { words, node, first } = this;
    const { position } = node;
    const sides = words.sides(this.solver);
    if (this.#timer) return words.say("puzzle-wait", sides);
    if (this.#isSolved) return words.reason(position);
    // In a deep game the large square is the region, and the board asks for a move in it.
    const claim = this.layout.board.isDeep ? "" : `${words.claim(position)}.`;
    if (node.number <= first.number) return claim;
    const count = this.answer.length - Math.ceil((node.number - first.number) / 2);
    if (this.#steps.has(node)) {
      return `${words.say("puzzle-good", { ...sides, count })} ${claim}`;
    }
    if (position.result) return `${words.say("player-wrong")} ${words.reason(position)}`;
    const step = node.parent && this.#steps.get(node.parent);
    if (step?.slowerWins.includes(toDigits(node.cell))) return words.say("puzzle-slower");
    if (position.player !== this.solver)
      return words.say(count ? "puzzle-too-slow" : "puzzle-no-win", sides);
    const key = words.usesAddress("puzzle-refuted") ? "puzzle-refuted" : "puzzle-refuted-here";
    return words.say(key, { ...sides, address: words.place(node.cell), count });
  }

  #giveHint() {
    const [digits] = Object.keys(this.#steps.get(this.node)?.wins ?? {});
    if (!digits) return;
    const cell = fromDigits(digits);
    this.layout.board.suggest(cell);
    const key = this.words.usesAddress("puzzle-hinted") ? "puzzle-hinted" : "puzzle-hinted-mark";
    this.layout.tell(this.words.say(key, { address: this.words.place(cell) }));
  }

  /** Go back to the last position from which the puzzle could still be solved. */
  #takeBack() {
    let { node } = this;
    while (node.parent && !this.#steps.has(node)) node = node.parent;
    this.#go(this.#steps.has(node) ? node : this.first);
  }
}
