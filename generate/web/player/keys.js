// The player's keys. A board that shares its page takes them only while it is in use.

/** The keys with which a reader scrolls a page. */
const SCROLLING_KEYS = ["home", "end", "pageup", "pagedown", " "];

/**
 * @param {HTMLElement} host
 * @param {Record<string, () => void>} actions Each key's action, by its name in lower case.
 */
export function listenForKeys(host, actions) {
  const ownsPage = host.hasAttribute("owns-page");
  // A click gives a board the focus, but does not say that the reader means to stop scrolling.
  let wasClicked = false;
  host.addEventListener("pointerdown", () => (wasClicked = true));
  host.addEventListener("keyup", ({ key }) => (wasClicked &&= key !== "Tab"));

  /** @param {string} key */
  const isThePages = (key) => {
    const { top, bottom } = host.getBoundingClientRect();
    const isOutOfSight = bottom < 0 || top > innerHeight;
    return !ownsPage && (isOutOfSight || (wasClicked && SCROLLING_KEYS.includes(key)));
  };

  (ownsPage ? document : host).addEventListener("keydown", (event) => {
    const { key, altKey, ctrlKey, metaKey } = /** @type {KeyboardEvent} */ (event);
    const name = key.toLowerCase();
    const target = /** @type {Element} */ (event.composedPath()[0]);
    const isTheTargets = target.matches(key === " " ? "button, textarea" : "textarea");
    const isFree = !(event.defaultPrevented || isTheTargets || altKey || ctrlKey || metaKey);
    if (isFree && Object.hasOwn(actions, name) && !isThePages(name)) {
      event.preventDefault();
      actions[name]();
    }
    // Slides, and some manuals, turn the page for an arrow key even if it has been used.
    if (event.defaultPrevented) event.stopPropagation();
  });
}

/**
 * Make clicked buttons give up the focus, so that Space plays instead of pressing one again.
 * @param {HTMLElement} frame
 */
export function releaseClickedButtons(frame) {
  frame.addEventListener("click", ({ detail, target }) => {
    const isStillFocused = frame.matches(":focus-within");
    if (detail && isStillFocused && /** @type {Element} */ (target).closest("button"))
      frame.focus({ preventScroll: true });
  });
}
