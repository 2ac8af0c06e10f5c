// A set of puzzles or lessons shows which of them are solved, and leads from each to the next.

import { html } from "../dom.js";

/** @import { Words } from "../words.js" */

/**
 * @typedef {object} PlaceInSet
 * @property {(isSolved: boolean) => void} markSolved Update the puzzle's heading and the set's summary.
 * @property {(() => void) | null} showNext Null for the last puzzle.
 */

/**
 * Return a puzzle's place in its set, or null if it is in none.
 * @param {HTMLElement} board
 * @param {Words} words
 * @returns {PlaceInSet | null}
 */
export function placeInSet(board, words) {
  const section = board.closest(".ttt-puzzle");
  const summary = section?.parentElement?.previousElementSibling;
  const links = [...(summary?.querySelectorAll("a") ?? [])];
  const index = links.findIndex((each) => each.hash === `#${section?.id}`);
  if (!section || index < 0) return null;
  const [link, next] = links.slice(index);

  // The sets of one article use the same ids, so the link alone might lead to another set.
  // reveal.js would follow it too, if it heard of the click.
  link.addEventListener("click", (event) => {
    event.preventDefault();
    event.stopPropagation();
    section.scrollIntoView({ block: "center" });
    board.shadowRoot?.getElementById("frame")?.focus({ preventScroll: true });
  });

  const [tick, word] = [
    html("span", {}, " ✓"),
    html("span", {}, ` ✓ ${words.say("puzzle-solved")}`),
  ];
  /** @param {boolean} isSolved */
  function markSolved(isSolved) {
    if (link.classList.contains("is-solved") === isSolved) return;
    link.classList.toggle("is-solved", isSolved);
    if (isSolved) {
      link.append(tick);
      section?.querySelector("h2")?.append(word);
    } else {
      for (const mark of [tick, word]) mark.remove();
    }
    const number = links.filter((each) => each.classList.contains("is-solved")).length;
    const count = words.say("puzzle-count", { number, count: links.length });
    summary?.querySelector("b")?.replaceChildren(count);
  }

  return { markSolved, showNext: next ? () => next.click() : null };
}
