// The computer as the host's opponent. The host's page searches for its moves, and sends them.

import { formatAddress } from "../addresses.js";
import { Thinker } from "../player/thinker.js";
import { STRENGTHS } from "../search/alpha_beta.js";
import { Refusal, ask, post } from "./server.js";

/** @import { MoveNode } from "../tree.js" */
/** @import { Editor } from "./editor.js" */

/** The least time before a reply, in which the host can see where their own move has sent it. */
const REPLY_PAUSE_MS = 500;

export class Computer {
  /** Why its last move was not saved, if it was not. It keeps trying. */
  problem = "";
  #thinker = new Thinker();
  #isSending = false;

  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
  }

  /** Start to search if it is the computer's turn, and stop if it no longer is. */
  follow() {
    const { state, study, connection, matchEnd: end } = this.editor;
    const { computer, side } = state.match;
    const { position } = end;
    const isItsTurn = computer && side && position.player !== side && !position.result;
    if (!isItsTurn || state.isLocked || connection.isLost || study.waiting.size) {
      this.#thinker.stop();
      this.problem = "";
    } else if (!this.#isSending && this.#thinker.subject !== position) {
      const send = (/** @type {Address} */ cell) => this.#send(end, cell);
      this.#thinker.findMove(position, STRENGTHS[computer], REPLY_PAUSE_MS, send);
    }
  }

  /**
   * Send a move. The page then hears of it as it would of a friend's.
   * @param {MoveNode} parent
   * @param {Address} cell
   */
  async #send(parent, cell) {
    const { study, connection } = this.editor;
    const reply = { action: "reply", node: study.ids.get(parent), place: formatAddress(cell) };
    this.#isSending = true;
    try {
      await ask("change", post(reply));
      await connection.refresh();
    } catch (error) {
      this.problem = error instanceof Refusal ? error.message : "";
    }
    this.#isSending = false;
    this.editor.show();
  }
}
