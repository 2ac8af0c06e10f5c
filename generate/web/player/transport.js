// The slider, with a tick for each won board and escalation, and the buttons under it.

import { button, html, setIcon } from "../dom.js";

/** @import { Words } from "../words.js" */

export const ICONS = {
  first: "M0 1h2v10H0zm2 5 5-5v10zm5 0 5-5v10z",
  earlier: "M0 6l2-3 2 3-2 3zm5 0 7-5v10z",
  back: "M1 1h2v10H1zm2 5 8-5v10z",
  play: "M2 0l9 6-9 6z",
  pause: "M2 1h3v10H2zm5 0h3v10H7z",
  forward: "M9 1h2v10H9zM9 6 1 1v10z",
  later: "M8 6l2-3 2 3-2 3zM7 6 0 1v10z",
  last: "M10 1h2v10h-2zm0 5L5 1v10zM5 6 0 1v10z",
};

/** @typedef {Record<Exclude<keyof typeof ICONS, "pause">, () => void>} Actions */

/** Ticks that would fall on one pixel are drawn once. */
const TICK_PLACES = 400;

export class Transport {
  /**
   * @param {Words} words
   * @param {string[]} events The kind of event at each stop, or nothing.
   * @param {Actions} actions
   * @param {(index: number) => void} seek
   */
  constructor(words, events, actions, seek) {
    this.words = words;
    const last = events.length - 1;
    const label = words.say("player-position");
    this.slider = html("input", {
      id: "scrub",
      type: "range",
      max: `${last}`,
      "aria-label": label,
    });
    this.slider.addEventListener("input", () => seek(this.slider.valueAsNumber));
    const ticks = html("div", { id: "marks", "aria-hidden": "true" }, ...ticksOf(events));
    this.element = html("div", { id: "slider" }, ticks, this.slider);

    /** @param {keyof Actions} name */
    const made = (name) => button(words.say(`player-${name}`), actions[name], ICONS[name]);
    const jumps = events.some(Boolean) ? [made("earlier"), made("later")] : [];
    this.back = made("back");
    this.play = made("play");
    this.forward = made("forward");
    this.buttons = [
      ...[made("first"), ...jumps.slice(0, 1), this.back],
      ...[this.play, this.forward, ...jumps.slice(1), made("last")],
    ];
    const names = {
      "won-X": words.say("player-key-won", words.sides("X")),
      "won-O": words.say("player-key-won", words.sides("O")),
      "won-draw": words.say("player-key-drawn"),
      escalation: words.say("player-key-escalation"),
    };
    const used = Object.entries(names).filter(([event]) => events.includes(event));
    const entries = used.map(([event, name]) => html("span", { class: event }, name));
    this.key = html("p", { id: "key" }, ...entries);
  }

  /**
   * @param {number} index
   * @param {string} label
   * @param {boolean} isPlaying
   */
  show(index, label, isPlaying) {
    this.slider.value = String(index);
    this.slider.setAttribute("aria-valuetext", label);
    const name = isPlaying ? "pause" : "play";
    const title = this.words.say(`player-${name}`);
    // A new icon between the press and the release of a click would swallow the click.
    if (this.play.title !== title) setIcon(this.play, title, ICONS[name]);
  }
}

/** @param {string[]} events */
function ticksOf(events) {
  const ticks = new Map();
  events.forEach((event, index) => {
    const place = Math.round((TICK_PLACES * index) / Math.max(1, events.length - 1));
    if (!event) return;
    const tick = html("i", { class: event });
    tick.style.left = `${(100 * place) / TICK_PLACES}%`;
    ticks.set(`${place} ${event}`, tick);
  });
  return ticks.values();
}
