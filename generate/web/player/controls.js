// The words, the slider and the buttons of a screen, as Preact draws them. Each is a plain function
// of what it is given.

import { h } from "preact";

/** @import { Words } from "../words.js" */
/** @import { Action, Screen } from "./screen_parts.js" */

/** Ticks that would fall on one pixel are drawn once. */
const TICK_PLACES = 400;

/**
 * The heading, and the few quiet words beside it. With a `link`, those copy it when pressed.
 * @param {Screen} screen
 * @param {boolean} isSpoken Whether a screen reader should speak each new heading.
 * @param {{ href: string, title: string, copy: () => void } | null} link
 */
export function heading({ heading, color, aside }, isSpoken, link) {
  const style = { color: color ? `var(--${color.toLowerCase()})` : "" };
  /** @param {Event} event */
  const onClick = (event) => {
    event.preventDefault();
    link?.copy();
  };
  return h(
    "p",
    { id: "where" },
    h("output", { id: "label", style, "aria-live": isSpoken ? "polite" : "off" }, heading),
    link && aside
      ? h("a", { id: "count", href: link.href, title: link.title, onClick }, aside)
      : h("span", { id: "count" }, aside || null),
  );
}

/**
 * A paragraph, in a box that has room for the longest of the texts that it may come to show.
 * @param {string} id
 * @param {import("preact").ComponentChild} paragraph
 * @param {string[]} texts
 */
export function withRoomFor(id, paragraph, texts) {
  // A text in an attribute is drawn by the styles alone, so no search or screen reader finds it.
  return h("div", { id }, paragraph, ...texts.map((text) => h("p", { "data-room": text })));
}

/**
 * The slider's ticks, one for each won board and escalation.
 * @param {string[]} events The kind of event at each stop, or nothing.
 */
export function ticks(events) {
  const byPlace = new Map();
  events.forEach((event, index) => {
    if (!event) return;
    const place = Math.round((TICK_PLACES * index) / Math.max(1, events.length - 1));
    const style = { left: `${(100 * place) / TICK_PLACES}%` };
    byPlace.set(`${place} ${event}`, h("i", { class: event, style }));
  });
  return h("div", { id: "marks", "aria-hidden": true }, ...byPlace.values());
}

/**
 * The key to the slider's ticks.
 * @param {string[]} events
 * @param {Words} words
 */
export function keyToTicks(events, words) {
  const names = {
    "won-X": words.say("player-key-won", words.sides("X")),
    "won-O": words.say("player-key-won", words.sides("O")),
    "won-draw": words.say("player-key-drawn"),
    escalation: words.say("player-key-escalation"),
  };
  const used = Object.entries(names).filter(([event]) => events.includes(event));
  return h("p", { id: "key" }, ...used.map(([event, name]) => h("span", { class: event }, name)));
}

/**
 * @param {{ value: number, max: number, name: string, valueText: string }} range
 * @param {(index: number) => void} seek
 */
export function slider({ value, max, name, valueText }, seek) {
  return h("input", {
    id: "scrub",
    type: "range",
    max,
    value,
    "aria-label": name,
    "aria-valuetext": valueText,
    onInput: (/** @type {Event} */ { target }) =>
      seek(/** @type {HTMLInputElement} */ (target).valueAsNumber),
  });
}

/**
 * Where an open menu lies, and how many pixels of height it has there.
 * @typedef {{ drops: boolean, space: number }} MenuRoom
 */

/**
 * The one row of buttons, and the menu of rarer ones behind "More".
 * @param {Screen} screen
 * @param {{ label: string, room: MenuRoom | null, toggle: () => void }} more Without a `room`, the
 *   menu is closed.
 * @param {(action: Action) => void} press
 */
export function buttons({ row, menu = [] }, { label, room, toggle }, press) {
  const lines = menu
    .map((line) => line.filter((each) => !row.includes(each)))
    .filter((line) => line.length);
  /** @param {Action} action */
  const button = (action) =>
    h(
      "button",
      {
        disabled: action.isDisabled,
        "aria-pressed": action.isChosen,
        onClick: () => press(action),
      },
      action.label,
    );
  const more = h(
    "button",
    { "aria-expanded": Boolean(room), "aria-controls": "menu", onClick: toggle },
    label,
  );
  const place = { class: room?.drops ? "drops" : "", style: { "--space": `${room?.space}px` } };
  return [
    h("div", { id: "buttons" }, row.map(button), lines.length > 0 && more),
    h(
      "div",
      { id: "menu", hidden: !room, ...place },
      room && lines.map((line) => h("div", {}, line.map(button))),
    ),
  ];
}

/**
 * A table of how many mistakes of each kind the players made.
 * @param {PageData["totals"]} totals
 * @param {Words} words
 */
export function totalsTable(totals, words) {
  const names = /** @type {Player[]} */ (["X", "O"]).map((player) =>
    h("th", { scope: "col" }, words.nameAndSign(player)),
  );
  const rows = totals.map(([kind, ...counts]) =>
    h("tr", {}, h("th", { scope: "row" }, kind), ...counts.map((count) => h("td", {}, count))),
  );
  return h("table", { id: "totals" }, h("tr", {}, h("td", {}), ...names), ...rows);
}
