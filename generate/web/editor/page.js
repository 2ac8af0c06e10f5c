// Finding the parts of the page.

/** @param {string} id */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * A button, or a field of any kind.
 * @param {string} id
 */
export function control(id) {
  return /** @type {HTMLInputElement} */ (part(id));
}

/** @param {Record<string, () => unknown>} actions By the id of each button. */
export function onClicks(actions) {
  for (const [id, action] of Object.entries(actions))
    part(id).addEventListener("click", () => action());
}
