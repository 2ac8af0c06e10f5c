// What moves. A picture always shows the new position first. These only play over it, so nobody
// waits for them.

import { html, prefersStillness } from "../dom.js";
import { Picture } from "./picture.js";
import { LEGIBLE_LEVELS, SIDE, boxOf, layer, sign, sizedSign } from "./shapes.js";

/** @import { Position } from "../rules.js" */

const EASING = "cubic-bezier(.5, 0, .2, 1)";
/** How long a new mark is seen in its place, and how long if it has won a board. */
const MARK_MS = 260;
const WIN_MS = 480;
const GROWING_MS = 480;
const FADING_MS = 180;
const ENTERING_MS = 220;

/**
 * The last growth of each picture. Asking the browser for it would cost a pass over all styles.
 * @type {WeakMap<Picture, Animation>}
 */
const entrances = new WeakMap();

/**
 * The zoom-out: the ninth of the game that was played in grows to the size of the whole, and its
 * cell becomes the board that the move sends to. Only outlines grow, so the game stays in sight.
 * @param {Picture} whole
 * @param {Position} position
 */
export function zoomOut(whole, position) {
  const { look } = whole;
  const { turn, sentTo, depth, region } = position;
  if (!turn || !sentTo || !region || depth === 1 || prefersStillness()) return;
  const outlines = layer(
    look,
    sign(look, `lifted-${turn.player}`, []),
    sizedSign(look, `sending-${turn.player}`, sentTo),
  );
  const lifted = whole.element.appendChild(html("div", { class: "lifted passing" }, outlines));
  const delay = pauseAfter(position);
  const growth = [{ transform: shrunkTo(look, turn.cell[0]) }, { transform: "none" }];
  lifted.animate(growth, { delay, duration: GROWING_MS, easing: EASING, fill: "backwards" });
  fadeAway(lifted, delay + GROWING_MS);
}

/**
 * Keep the board that was played in over a close-up, until its new mark has been seen.
 * @param {Picture} closeUp
 * @param {Position} position
 */
export function linger(closeUp, position) {
  const { turn } = position;
  if (!turn || prefersStillness()) return;
  const played = new Picture(closeUp.look, LEGIBLE_LEVELS);
  played.show({ position, overlays: [], hidesRegion: true }, turn.cell.slice(0, -1));
  const cover = html("div", { class: "cover passing" }, played.drawing);
  fadeAway(closeUp.element.appendChild(cover), pauseAfter(position) + FADING_MS);
}

/**
 * Let a board that has just been entered grow from the spot that it had in the board around it.
 * @param {Picture} picture
 * @param {number} spot
 */
export function growFrom(picture, spot) {
  if (prefersStillness()) return;
  const frames = [{ transform: shrunkTo(picture.look, spot) }, { transform: "none" }];
  const timing = { duration: ENTERING_MS, easing: "ease-out" };
  entrances.set(picture, picture.drawing.animate(frames, timing));
}

/**
 * Whether something still hides the position that a picture shows.
 * @param {Picture} picture
 */
export function isCovered(picture) {
  return Boolean(picture.element.querySelector(".cover"));
}

/**
 * End at once whatever is playing over a picture.
 * @param {Picture} picture
 */
export function settle(picture) {
  for (const part of picture.element.querySelectorAll(":scope > .passing")) part.remove();
  entrances.get(picture)?.finish();
}

/** @param {Position} position */
function pauseAfter({ turn }) {
  return turn?.settled.length ? WIN_MS : MARK_MS;
}

/**
 * @param {HTMLElement} element
 * @param {number} delay
 */
function fadeAway(element, delay) {
  const timing = { delay, duration: FADING_MS };
  const fading = element.animate([{ opacity: 1 }, { opacity: 0 }], { ...timing, fill: "forwards" });
  fading.onfinish = () => element.remove();
}

/**
 * The CSS transform that puts a whole picture in one of its places.
 * @param {Look} look
 * @param {number} spot
 */
function shrunkTo(look, spot) {
  const { x, y, size } = boxOf(look, [spot]);
  const [right, down] = [x, y].map((at) => (100 * (at + size / 2 - SIDE / 2)) / look.viewBox[2]);
  return `translate(${right}%, ${down}%) scale(${size / SIDE})`;
}
