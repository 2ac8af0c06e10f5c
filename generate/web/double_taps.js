// The second half of a double tap lands on whatever the first half has put under the finger.

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 24;

/**
 * A press, with the label of its button. That is empty for anything else, such as the board.
 * @typedef {{ target: Element, label: string }} Tap
 */

/**
 * The last press anywhere on the page, since it may have scrolled another board under the finger.
 * @type {{ time: number, x: number, y: number, tap: Tap } | undefined}
 */
let last;

/**
 * Swallow the second of two quick presses at one place, if `isStray` says that it was not meant.
 * @param {HTMLElement} scope
 * @param {(first: Tap, second: Tap) => boolean} isStray
 */
export function ignoreStrayTaps(scope, isStray) {
  const check = (/** @type {MouseEvent} */ event) => {
    const { timeStamp: time, clientX: x, clientY: y } = event;
    if (!event.detail) return; // It came from the keyboard or a script.
    const target = /** @type {Element} */ (event.target);
    const tap = { target, label: (target.matches("button") && target.textContent) || "" };
    const isQuick =
      last &&
      time - last.time < DOUBLE_TAP_MS &&
      Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP_PX;
    if (last && isQuick && isStray(last.tap, tap)) event.stopPropagation();
    else last = { time, x, y, tap };
  };
  scope.addEventListener("click", check, true);
}
