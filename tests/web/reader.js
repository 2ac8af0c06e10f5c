// A reader at a page, with no browser: a state, its screen, and the storage that outlasts a reload.
// `test_state.py` writes the pages' data into the file that PAGES names.

import { readFileSync } from "node:fs";

import { SPOTS, formatAddress, parseAddress } from "../../generate/web/addresses.js";
import { answer } from "../../generate/web/player/exercise.js";
import { Responder } from "../../generate/web/player/responder.js";
import { follow, linkTo, restore, toSaved } from "../../generate/web/player/saving.js";
import { screenOf } from "../../generate/web/player/screens.js";
import { opening, play, send, visit } from "../../generate/web/player/state.js";
import { Words } from "../../generate/web/words.js";

export const PAGES = JSON.parse(readFileSync(process.env.PAGES, "utf8"));

export class Reader {
  canShare = true;
  stopEvents = [];
  stored = "null";

  constructor(name, link) {
    this.data = PAGES[name];
    this.words = this.fullWords = new Words(this.data.look, this.data.study.start.depth);
    this.open(link);
  }

  /** Load the page anew, as a reload or a link does. */
  open(link) {
    this.state = restore(opening(this.data), JSON.parse(this.stored));
    if (link) this.apply((state) => follow(state, link));
    return this;
  }

  reload() {
    return this.open(this.link);
  }

  apply(transition) {
    this.state = transition(this.state);
    this.stored = JSON.stringify(toSaved(this.state));
    return this;
  }

  play(moves) {
    for (const move of moves.split(" ")) this.apply((state) => play(state, parseAddress(move)));
    return this;
  }

  /** Answer an exercise, and return the screen as it is before the page replies. */
  give(place) {
    return this.apply((state) => answer(state, parseAddress(place))).screen;
  }

  /** Let the page do all that it does by itself, and return the moves of each position it shows. */
  wait() {
    const [shown, timers, plain] = [[], new Set(), { setTimeout, clearTimeout }];
    const apply = (transition) => {
      shown.push(this.apply(transition).moves);
      responder.respondTo(this.state);
    };
    const responder = new Responder(apply, apply);
    Object.assign(globalThis, {
      document: { hidden: true },
      setTimeout: (run) => (timers.add(run), run),
      clearTimeout: (run) => timers.delete(run),
    });
    responder.respondTo(this.state);
    for (const run of timers) {
      timers.delete(run);
      run();
      responder.hurry();
    }
    Object.assign(globalThis, plain);
    return shown;
  }

  press(label) {
    const button = this.buttons.find((each) => each.label === label);
    if (!button) throw new Error(`no button "${label}" can be pressed`);
    button.run();
    return this;
  }

  copyLink() {
    return this.apply(send).link;
  }

  tryAMove() {
    this.apply((state) => visit(state, state.node));
  }

  get link() {
    return linkTo(this.state);
  }

  get screen() {
    return screenOf(this.state, this);
  }

  /** The buttons that can be pressed, in the row or in the menu. */
  get buttons() {
    const { row, menu = [] } = this.screen;
    return [...row, ...menu.flat()].filter((each) => !each.isDisabled);
  }

  get labels() {
    return this.buttons.map((each) => each.label);
  }

  get moves() {
    return movesTo(this.state.node);
  }
}

export function movesTo(node) {
  return node.path.map(({ cell }) => formatAddress(cell)).join(" ");
}

export function legalMoves(position, place = position.region) {
  if (!place || !position.allows(place)) return [];
  if (place.length === position.depth) return [place];
  return SPOTS.flatMap((spot) => legalMoves(position, [...place, spot]));
}
