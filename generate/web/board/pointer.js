// A finger or a mouse on a picture: which place it points at, presses, or drags from and to.

/**
 * How a place was pressed. With neither a finger nor a mouse, it was by keyboard or script.
 * @typedef {{ isTouch: boolean, isMouse: boolean, isRepeated: boolean }} Press
 */

/**
 * @typedef {object} PlaceEvents
 * @property {(place: Address | null) => void} point
 * @property {(place: Address, how: Press) => void} press
 * @property {(tail: Address, head: Address) => void} drag
 */

/**
 * @param {HTMLElement} element
 * @param {(event: MouseEvent, isTouch: boolean) => Address | null} placeOf
 * @param {PlaceEvents} events
 */
export function watchPointer(element, placeOf, events) {
  let isTouch = false;
  /** @type {Address | null} */
  let tail = null;
  let hasDragged = false;
  element.addEventListener("pointerdown", (event) => {
    isTouch = event.pointerType === "touch";
    tail = placeOf(event, isTouch);
  });
  element.addEventListener("pointerup", (event) => {
    const head = placeOf(event, isTouch);
    hasDragged = Boolean(tail && head && String(tail) !== String(head));
    if (tail && head && hasDragged) events.drag(tail, head);
    tail = null;
  });
  element.addEventListener("pointermove", (event) => {
    if (event.pointerType !== "touch") events.point(placeOf(event, false));
  });
  element.addEventListener("pointerleave", (event) => {
    if (event.pointerType !== "touch") events.point(null);
  });
  element.addEventListener("click", (event) => {
    const how = { isTouch, isMouse: !isTouch && event.detail > 0, isRepeated: event.detail > 1 };
    // A mouse that is let go over another place has changed its mind, or has drawn an arrow.
    const place = hasDragged && how.isMouse ? null : placeOf(event, isTouch);
    isTouch = hasDragged = false;
    if (place) events.press(place, how);
  });
}
