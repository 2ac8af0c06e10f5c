// A gallery's index: sorting and filtering its cards, copying a command, and enlarging a figure.

import { button, copy, html } from "./dom.js";

const main = /** @type {HTMLElement} */ (document.querySelector("main"));

/**
 * The gallery's cards, each with the facts by which it is sorted and filtered. The facts are read
 * from a card's own words, so cards that an earlier release wrote have them too.
 */
const cards = [...main.querySelectorAll("figure")].map((element) => {
  const facts = element.querySelector("small")?.textContent ?? "";
  const result = /X wins|O wins|Draw/.exec(facts)?.[0] ?? "Unfinished";
  const [x, o] = element.querySelector(".players")?.textContent.split(" against ") ?? [];
  const winner = { "X wins": x, "O wins": o }[result];
  const words = Array.from(element.querySelectorAll("figcaption p"), (each) => each.textContent);
  return {
    element,
    name: element.querySelector("h2")?.textContent ?? "",
    words: [...words, result, winner ? `${winner} wins` : ""],
    length: Number(/([\d,]+) moves?/.exec(facts)?.[1].replaceAll(",", "") ?? 0),
    result,
  };
});

/** @typedef {(typeof cards)[number]} Card */

/** @type {Record<string, (one: Card, other: Card) => number>} */
const ORDERS = {
  "As drawn": () => 0,
  "By name": (one, other) => one.name.localeCompare(other.name, undefined, { numeric: true }),
  "By result": (one, other) => one.result.localeCompare(other.result),
  "Shortest first": (one, other) => one.length - other.length,
  "Longest first": (one, other) => other.length - one.length,
};

function addFilters() {
  /**
   * @param {string} label
   * @param {Record<string, string>} attributes
   */
  const field = (label, attributes) =>
    html("input", { "aria-label": label, placeholder: label, ...attributes });
  const name = field("Name", { type: "search" });
  const [least, most] = ["Least moves", "Most moves"].map((label) =>
    field(label, { type: "number", min: "0" }),
  );
  const results = [...new Set(cards.map((card) => card.result))].sort();
  const result = html(
    "select",
    { "aria-label": "Result" },
    new Option("Any result", ""),
    ...results.map((each) => new Option(each)),
  );
  const order = html(
    "select",
    { "aria-label": "Order" },
    ...Object.keys(ORDERS).map((each) => new Option(each)),
  );
  const count = html("output");
  const filters = html(
    "div",
    { class: "filters", role: "search" },
    name,
    result,
    least,
    most,
    order,
    count,
  );
  const apply = () => {
    const wanted = name.value.trim().toLowerCase();
    for (const card of cards) {
      const isNamed = [card.name, ...card.words].join(" ").toLowerCase().includes(wanted);
      const isInRange = !(card.length < least.valueAsNumber || card.length > most.valueAsNumber);
      card.element.hidden = !(isNamed && isInRange && [card.result, ""].includes(result.value));
    }
    // Moving the elements, unlike CSS's `order`, keeps the keyboard's order the same as the eye's.
    const sorted = [...cards].sort(ORDERS[order.value]).map((card) => card.element);
    if (sorted.some((each, index) => main.children[index] !== each)) main.append(...sorted);
    count.value = `${cards.filter((card) => !card.element.hidden).length} shown`;
  };
  // The page's entry in the history keeps the fields, through a reload and on the way back.
  const fields = [name, result, least, most, order];
  fields.forEach((each, index) => (each.value = history.state?.filters?.[index] ?? each.value));
  filters.addEventListener("input", () => {
    apply();
    history.replaceState({ filters: fields.map((each) => each.value) }, "");
  });
  apply();
  main.before(filters);
}

/** @param {HTMLElement} command */
function hideBehindAButton(command) {
  const copier = button("Copy command", async () => {
    command.hidden = false;
    getSelection()?.selectAllChildren(command);
    if (await copy(command.textContent ?? "")) copier.textContent = "Copied";
  });
  copier.addEventListener("blur", () => (copier.textContent = "Copy command"));
  command.hidden = true;
  command.before(copier);
}

/** Add the dialog that enlarges a figure. It has an entry in the history, so that Back closes it. */
function addViewer() {
  const large = html("img");
  const viewer = html(
    "dialog",
    {},
    html("button", { type: "button", autofocus: "" }, "Close"),
    large,
  );
  document.body.append(viewer);
  viewer.addEventListener("click", () => viewer.close());
  viewer.addEventListener("close", () => {
    large.removeAttribute("src");
    if (history.state?.isEnlarged) history.back();
  });
  addEventListener("popstate", () => viewer.close());
  if (history.state?.isEnlarged) history.replaceState({ ...history.state, isEnlarged: false }, "");
  main.addEventListener("click", (event) => {
    const link = /** @type {Element} */ (event.target).closest("a");
    const thumbnail = link?.querySelector("img");
    if (!link || !thumbnail || link.pathname.endsWith(".html") || event.ctrlKey || event.metaKey)
      return;
    event.preventDefault();
    Object.assign(large, { src: link.href, alt: thumbnail.alt });
    large.style.background = link.style.background;
    viewer.classList.toggle("is-wide", thumbnail.naturalWidth > thumbnail.naturalHeight);
    history.pushState({ ...history.state, isEnlarged: true }, "");
    viewer.showModal();
  });
}

if (cards.length > 1) addFilters();
for (const command of main.querySelectorAll("code")) hideBehindAButton(command);
addViewer();
