// The zoom-out: the board that was played in grows to fill the view, and its cell becomes the region.
// A picture always shows the new position first. These only play over it, so nobody waits for them.

import { html, prefersStillness } from "../dom.js";
import { Contents } from "./contents.js";
import { Picture } from "./picture.js";
import { LEGIBLE_LEVELS, SIDE, boxOf, gridOf, layer, sizedSign } from "./shapes.js";

/** @import { Position } from "../rules.js" */

const EASING = "cubic-bezier(.5, 0, .2, 1)";
/** How long a new mark is seen in its place, and how long if it has won a board. */
const MARK_MS = 140;
const WIN_MS = 420;
const GROWING_MS = 520;
const FADING_MS = 200;
const ENTERING_MS = 260;

/**
 * On a picture of the whole board, lift the board that was played in and grow it to full size.
 * @param {Picture} picture
 * @param {Position} position
 */
export function zoomOut(picture, position) {
  const { look } = picture;
  const { turn, sentTo, depth, region } = position;
  if (!turn || !sentTo || !region || depth === 1 || prefersStillness()) return;
  const contents = new Contents(look, depth - 1, LEGIBLE_LEVELS);
  contents.show(position.board(turn.cell.slice(0, 1)));
  const { tiles, lines } = gridOf(look, Math.min(depth - 1, LEGIBLE_LEVELS));
  const drawing = layer(
    look,
    tiles,
    sizedSign(look, "shade", sentTo),
    lines,
    contents.element,
    sizedSign(look, "frame", sentTo),
  );
  const card = picture.element.appendChild(html("div", { class: "card passing" }, drawing));
  const delay = pauseAfter(position);
  const grown = [{ transform: shrunkTo(look, turn.cell[0]) }, { transform: "none" }];
  card.animate([{ opacity: 0 }, { opacity: 0 }], delay);
  card.animate(grown, { delay, duration: GROWING_MS, easing: EASING });
  fadeAway(card, delay + GROWING_MS);
  for (const part of picture.element.querySelectorAll(".region")) {
    const timing = { delay: delay + GROWING_MS, duration: FADING_MS };
    part.animate([{ opacity: 0 }, { opacity: 1 }], { ...timing, fill: "backwards" });
  }
}

/**
 * The same in a deep game's large square. The nine cells that were picked from turn into the nine
 * boards that they send to, and the one that was picked grows to fill the square.
 * @param {Picture} square It shows the new region.
 * @param {Position} position
 */
export function followTheMove(square, position) {
  const { look } = square;
  const { turn, sentTo } = position;
  if (!turn || !sentTo || prefersStillness()) return;
  const showing = { position, overlays: [] };
  const delay = pauseAfter(position);
  if (position.region && !position.escalated) {
    const spot = sentTo[sentTo.length - 1];
    const nine = new Picture(look, LEGIBLE_LEVELS);
    nine.show(showing, sentTo.slice(0, -1));
    const growth = {
      delay: delay + FADING_MS,
      duration: GROWING_MS - FADING_MS / 2,
      easing: EASING,
    };
    nine.drawing.animate([{ transform: "none" }, { transform: grownFrom(look, spot) }], {
      ...growth,
      fill: "forwards",
    });
    // The frame would grow far thicker than the one that it hands over to.
    nine.over.animate([{ opacity: 1 }, { opacity: 0, offset: 0.6 }, { opacity: 0 }], {
      ...growth,
      fill: "forwards",
    });
    fadeAway(cover(square, nine), growth.delay + growth.duration - FADING_MS / 2);
  }
  const played = new Picture(look, LEGIBLE_LEVELS);
  played.show({ ...showing, hidesRegion: true }, turn.cell.slice(0, -1));
  played.under.prepend(sizedSign(look, "shade", []));
  fadeAway(cover(square, played), delay);
}

/**
 * Let a board that has just been entered grow from the spot that it had in the board around it.
 * @param {Picture} picture
 * @param {number} spot
 */
export function growFrom(picture, spot) {
  if (prefersStillness()) return;
  const frames = [{ transform: shrunkTo(picture.look, spot) }, { transform: "none" }];
  picture.drawing.animate(frames, { duration: ENTERING_MS, easing: "ease-out" });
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
  for (const part of picture.element.querySelectorAll(".passing")) part.remove();
  for (const animation of picture.drawing.getAnimations({ subtree: true })) animation.finish();
}

/** @param {Position} position */
function pauseAfter({ turn }) {
  return turn?.settled.length ? WIN_MS : MARK_MS;
}

/**
 * Lay one picture over another, and return the layer.
 * @param {Picture} under
 * @param {Picture} over
 */
function cover(under, over) {
  return under.element.appendChild(html("div", { class: "cover passing" }, over.drawing));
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
  const [right, down, scale] = placeOf(look, spot);
  return `translate(${right}%, ${down}%) scale(${scale})`;
}

/**
 * The CSS transform with which one place of a picture fills it.
 * @param {Look} look
 * @param {number} spot
 */
function grownFrom(look, spot) {
  const [right, down, scale] = placeOf(look, spot);
  return `translate(${-right / scale}%, ${-down / scale}%) scale(${1 / scale})`;
}

/**
 * How far a place is from a picture's centre, in percent of its side, and the place's scale.
 * @param {Look} look
 * @param {number} spot
 */
function placeOf(look, spot) {
  const { x, y, size } = boxOf(look, [spot]);
  const offsets = [x, y].map((start) => (100 * (start + size / 2 - SIDE / 2)) / look.viewBox[2]);
  return [...offsets, size / SIDE];
}
