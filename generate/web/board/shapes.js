// Python's shapes as SVG elements, and where an address lies.

import { understood } from "../colors.js";
import { svg } from "../dom.js";

/** @typedef {{ x: number, y: number, size: number }} Box */

/** The side of a board, in the drawing's units. */
export const SIDE = 100;
/** The most levels whose marks can be read. A small picture draws no more than these. */
export const LEGIBLE_LEVELS = 3;
const MIDDLE = 4;

/**
 * A drawing that lies exactly over the others of its picture.
 * @param {Look} look
 * @param {SVGElement[]} children
 */
export function layer(look, ...children) {
  const made = svg("svg", { viewBox: look.viewBox.join(" "), "aria-hidden": "true" }, ...children);
  return /** @type {SVGSVGElement} */ (made);
}

/**
 * @param {Shape[]} shapes
 * @param {Record<string, string>} attributes
 * @returns {SVGElement}
 */
export function drawn(shapes, attributes = {}) {
  return svg("g", attributes, ...shapes.map(toElement));
}

/**
 * @param {Shape} shape
 * @returns {SVGElement}
 */
function toElement([tag, attributes, content = []]) {
  const { fill, stroke } = attributes;
  return svg(
    tag,
    {
      ...attributes,
      ...(fill && { fill: understood(fill) }),
      ...(stroke && { stroke: understood(stroke) }),
    },
    ...(typeof content === "string" ? [content] : content.map(toElement)),
  );
}

/**
 * @param {Look} look
 * @param {Address} address
 * @returns {Box}
 */
export function boxOf(look, address) {
  let [x, y, size] = [0, 0, SIDE];
  for (const spot of address) {
    const [left, top, inner] = look.places[spot].map((length) => (length * size) / SIDE);
    [x, y, size] = [x + left, y + top, inner];
  }
  return { x, y, size };
}

/**
 * The place nearest to the pointer, or null if that is outside the board.
 * @param {Look} look
 * @param {SVGSVGElement} drawing Its board runs from 0 to 100.
 * @param {MouseEvent} event
 * @param {number} levels How many spots the place has.
 * @returns {number[] | null}
 */
export function placeAt(look, drawing, { clientX, clientY }, levels) {
  const point = new DOMPoint(clientX, clientY).matrixTransform(drawing.getScreenCTM()?.inverse());
  if (![point.x, point.y].every((at) => at >= 0 && at <= SIDE)) return null;
  /** @type {number[]} */
  const place = [];
  while (place.length < levels) {
    const { x, y, size } = boxOf(look, [...place, MIDDLE]);
    const third = (/** @type {number} */ offset) => Number(offset > 0) + Number(offset > size);
    place.push(third(point.x - x) + 3 * third(point.y - y));
  }
  return place;
}

/**
 * The attributes that fit a whole board into a place.
 * @param {Look} look
 * @param {Address} address
 * @returns {Record<string, string>}
 */
export function inPlace(look, address) {
  if (!address.length) return {};
  const { x, y, size } = boxOf(look, address);
  return { transform: `translate(${x} ${y}) scale(${size / SIDE})` };
}

/**
 * @param {Look} look
 * @param {string} name
 * @param {Address} address
 */
export function sign(look, name, address) {
  return drawn(look.signs[name], { ...inPlace(look, address), class: name });
}

/**
 * Draw a sign in the size that suits a place's level, never too small to find.
 * @param {Look} look
 * @param {string} name
 * @param {Address} address
 */
export function sizedSign(look, name, address) {
  const signs = look.sizedSigns[Math.min(address.length, look.sizedSigns.length - 1)];
  const { x, y, size } = boxOf(look, address);
  const transform = `translate(${x + size / 2} ${y + size / 2})`;
  return drawn(signs[name], { transform, class: name });
}

/**
 * The tiles and the lines of an empty board.
 * @param {Look} look
 * @param {number} levels
 */
export function gridOf(look, levels) {
  const { tiles, lines } = look.grids[Math.min(levels, look.grids.length) - 1];
  return { tiles: drawn(tiles, { class: "tiles" }), lines: drawn(lines, { class: "grid" }) };
}
