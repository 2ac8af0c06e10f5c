// Playing a friend or the computer: who is there, whose turn it is, what is being asked, and the links.

import { setText } from "../dom.js";
import { Computer } from "./computer.js";
import { notify, showIn } from "./notice.js";
import { control, onClicks, part } from "./page.js";
import { ask } from "./server.js";

/** @import { Editor } from "./editor.js" */

/** @type {Player[]} */
const PLAYERS = ["X", "O"];
const SEATS = {
  host: "the host",
  computer: "the computer",
  here: "a guest, who is here",
  away: "a guest, who is away",
  empty: "nobody has joined yet",
};

export class MatchPanel {
  /** Which run of the editor, and which of its sets of links, the page is showing. */
  #links = "";

  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    this.computer = new Computer(editor);
    onClicks({
      "take-back": () => this.#say({ action: "take_back" }),
      rematch: () => this.#say({ action: "rematch" }),
      "rematch-after-stopping": () => this.#say({ action: "rematch" }),
      "stop-playing": () => editor.change({ action: "stop_playing" }),
      "start-playing": () => {
        const { side, seats } = editor.state.match;
        const free = PLAYERS.find((player) => seats[player] === "empty");
        editor.change({ action: "sit", side: side ?? free });
      },
      "play-computer": () => {
        const { state, node, study } = editor;
        const [side, computer] = state.play.lastChoice ?? [node.position.player, "medium"];
        editor.change({ action: "sit", side, computer, from: study.ids.get(node) });
      },
      review: () => this.#review(),
      "new-links": () =>
        notify("New links shut out everyone who has the old ones.", {
          choices: { "Make new links": () => this.#fetchLinks("POST") },
        }),
    });
    part("own-side").onchange = part("opponent").onchange = () => {
      const [side, computer] = [control("own-side").value, control("opponent").value];
      editor.change({ action: "sit", side, computer });
    };
  }

  show() {
    const { state, words, node, matchEnd: end, connection } = this.editor;
    const { side, seats, computer, isPlaying, canTakeBack, canRematch, offer } = state.match;
    this.computer.follow();
    const links = `${state.run} ${state.linksVersion}`;
    if (!state.guest && links !== this.#links && !connection.isLost) {
      this.#links = links;
      this.#fetchLinks("GET");
    }
    for (const player of PLAYERS) {
      const name = words.name(player) === player ? player : `${player} (${words.name(player)})`;
      setText(part(`seat-${player}`), `${name}: ${player === side ? "you" : SEATS[seats[player]]}`);
      part(`invite-${player}`).hidden = seats[player] === "host" || Boolean(computer);
    }
    control("own-side").value = side ?? "";
    control("opponent").value = computer;
    part("invitations").hidden = Boolean(computer);
    control("take-back").disabled = !canTakeBack || Boolean(offer);
    control("take-back").hidden = !(side && isPlaying);
    control("rematch").hidden = !canRematch || Boolean(offer);
    const isFriendHere = Object.values(seats).includes("here");
    control("rematch-after-stopping").hidden = control("rematch").hidden || !isFriendHere;
    const back = { "Back to the game": () => this.editor.visit(end) };
    const turn = isPlaying ? this.#turn() : "The host is not playing just now.";
    showIn(part("turn"), turn, node === end ? {} : back);
    const isOwnTurn = isPlaying && side === end.position.player && !end.position.result;
    part("turn").classList.toggle("is-own", isOwnTurn);
    document.title = isOwnTurn ? `Your turn: ${state.game}` : state.game;
    this.#showOffer();
    setText(part("match-remarks"), state.guest ? "" : this.#remarks());
  }

  #remarks() {
    const { hasWatcher, lastGame } = this.editor.state.play;
    const watcher =
      "A friend has opened a link, and is watching. To play them, choose “Against a friend”.";
    return [hasWatcher && watcher, lastGame && `The last game is kept in ${lastGame}.`]
      .filter(Boolean)
      .join(" ");
  }

  #turn() {
    const { state, words, study } = this.editor;
    const { side, computer } = state.match;
    const { position } = this.editor.matchEnd;
    if (computer && state.guest) return "The host is playing the computer, so you are watching.";
    const own = side ? `You play ${side}.` : "You are watching.";
    if (study.waiting.size) return `${own} Your move is waiting to be sent.`;
    if (position.result) return `${own} ${words.settled({ board: [], result: position.result })}.`;
    if (computer && position.player !== side) {
      if (state.isLocked) return "The computer waits until the file is mended.";
      const { problem } = this.computer;
      return problem ? `The computer cannot move: ${problem}` : "The computer is thinking…";
    }
    return `${own} It is ${position.player === side ? "your" : `${words.name(position.player)}'s`} turn.`;
  }

  #showOffer() {
    const { offer, side } = this.editor.state.match;
    const wish = offer?.kind === "rematch" ? "for a rematch" : `to take back ${offer?.moves}`;
    const answer = (/** @type {string} */ action) => () =>
      this.#say({ action, offer: this.editor.state.match.offer?.kind });
    if (!offer) showIn(part("offer"), "");
    else if (offer.by === side)
      showIn(part("offer"), `You have asked ${wish}`, { Withdraw: answer("decline") });
    else
      showIn(
        part("offer"),
        `${offer.by} asks ${wish}`,
        side ? { Agree: answer("accept"), Refuse: answer("decline") } : {},
      );
  }

  /**
   * Ask for a change that holds only for the game as it is shown now.
   * @param {Fields} fields
   */
  #say(fields) {
    this.editor.change({ ...fields, gameVersion: this.editor.state.gameVersion });
  }

  async #review() {
    control("review").disabled = true;
    setText(part("review"), "Reviewing…");
    try {
      const { notice, textVersion } = await (await ask("review", { method: "POST" })).json();
      await this.editor.connection.refresh();
      this.editor.report(notice, textVersion);
    } catch (error) {
      this.editor.complain(error);
    }
    setText(part("review"), "Review");
    control("review").disabled = false;
  }

  /** @param {string} method */
  async #fetchLinks(method) {
    try {
      const links = await (await ask("links", { method })).json();
      for (const player of PLAYERS) control(`link-${player}`).value = links[player];
      part("loopback").hidden = !/^http:..(127\.|localhost|\[::1)/.test(links.X);
      if (method === "POST") notify("The links are new.");
    } catch (error) {
      if (method === "POST") this.editor.complain(error);
      else this.#links = "";
    }
  }
}
