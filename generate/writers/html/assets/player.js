"use strict";
// The figure keeps the time. This only pauses it, seeks it to a stop, and says where it is.
const byId = (id) => document.getElementById(id);
const { stops, still, loops, isQuiz, driven, words } = JSON.parse(byId("timeline").textContent);
const main = document.querySelector("main");
const figure = document.querySelector("figure > svg");
const description = figure.querySelector("desc");
const overview = description.textContent;
const last = stops.length - 1;
const duration = stops[last].end;
const LINK_DELAY = 400; // Browsers limit how often a page may change its address.
const STRIDE = 10;
let playing = false;
let current = -1;
let frame = 0;
let linkTimer = 0;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const linkTo = (stop) => `#move-${stop.number}`;
const rows = stops.map((stop) => {
  const note = stop.note ? [element("small", {}, stop.note)] : [];
  const properties = { href: linkTo(stop), className: stop.event ?? "", tabIndex: -1 };
  return element("a", properties, stop.label, ...note);
});

// The quiz

const shading = svgElement("g", {});
const guess = svgElement("circle", { class: "guess", r: 1.1 });

function svgElement(tag, attributes) {
  const made = document.createElementNS(figure.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

function ask(stop) {
  shading.replaceChildren();
  guess.remove();
  byId("verdict").textContent = stop.answer ? words.question : "";
  byId("reveal").hidden = !stop.answer;
  main.classList.toggle("is-asking", Boolean(stop.answer));
  // Later moves would tell where this one sends, so the list ends here.
  rows.forEach((row, index) => (row.parentNode.hidden = index > current));
}

function reveal(verdict) {
  const { shaded, text } = stops[current].answer;
  const square = ([x, y, side]) =>
    svgElement("rect", { class: "answer", x, y, width: side, height: side, rx: side / 20 });
  shading.replaceChildren(...shaded.map(square));
  byId("verdict").replaceChildren(element("b", {}, verdict), " ", text);
  if (document.activeElement === byId("reveal")) byId("forward").focus();
  byId("reveal").hidden = true;
  main.classList.remove("is-asking");
}

function point(event) {
  if (!main.classList.contains("is-asking")) return;
  const pointer = new DOMPoint(event.clientX, event.clientY);
  const { x, y } = pointer.matrixTransform(figure.getScreenCTM().inverse());
  const holds = ([left, top, side]) => x >= left && x <= left + side && y >= top && y <= top + side;
  if (!holds([12.5, 12.5, 75])) return;
  guess.setAttribute("cx", x);
  guess.setAttribute("cy", y);
  figure.append(guess);
  reveal(stops[current].answer.targets.some(holds) ? words.right : words.wrong);
}

// Playing and stepping

function announce(index) {
  if (index === current) return;
  const stop = stops[index];
  rows[current]?.removeAttribute("aria-current");
  rows[current]?.setAttribute("tabindex", -1);
  current = index;
  if (isQuiz) ask(stop);
  const [row, list] = [rows[index], byId("list")];
  row.setAttribute("aria-current", "step");
  row.tabIndex = 0;
  const isSeen = row.offsetTop >= list.scrollTop
    && row.offsetTop + row.offsetHeight <= list.scrollTop + list.clientHeight;
  if (!isSeen) list.scrollTop = row.offsetTop - (list.clientHeight - row.offsetHeight) / 2;

  byId("label").textContent = stop.label;
  byId("count").href = linkTo(stop);
  byId("count").textContent = words.count
    .replaceAll("{number}", stop.number)
    .replaceAll("{count}", stops[last].number);
  byId("scrub").value = index;
  byId("scrub").setAttribute("aria-valuetext", stop.label);
  description.textContent = [`${stop.label}.`, stop.about ?? overview, stop.note ?? ""].join(" ");
}

function keepPlaceInLink() {
  clearTimeout(linkTimer);
  linkTimer = 0;
  try {
    history.replaceState(null, "", linkTo(stops[current]));
  } catch {
    // A page with no address of its own, as in a sandboxed frame, has nowhere to keep it.
  }
}

function follow() {
  const time = figure.getCurrentTime();
  if (!loops && time >= duration) return seek(last);
  announce(stops.findIndex(({ end }) => time % duration < end));
  if (location.hash !== linkTo(stops[current])) linkTimer ||= setTimeout(keepPlaceInLink, LINK_DELAY);
  frame = requestAnimationFrame(follow);
}

function setPlaying(value) {
  playing = value;
  cancelAnimationFrame(frame);
  const icon = playing ? "M2 1h3v10H2zm5 0h3v10H7z" : "M2 0l9 6-9 6z";
  byId("play").title = playing ? words.pause : words.play;
  byId("play").setAttribute("aria-label", byId("play").title);
  byId("play").querySelector("path").setAttribute("d", icon);
  // A screen reader should speak the steps that its user takes, not twenty moves a second.
  byId("label").setAttribute("aria-live", playing ? "off" : "polite");
  if (playing) {
    figure.unpauseAnimations();
    follow();
  } else {
    figure.pauseAnimations();
  }
}

function seek(wanted) {
  const index = Math.max(0, Math.min(last, wanted));
  setPlaying(false);
  figure.setCurrentTime((stops[index].start + stops[index].end) / 2);
  announce(index);
  keepPlaceInLink();
}

function toggle() {
  if (isQuiz) return main.classList.contains("is-asking") ? reveal("") : seek(current + 1);
  if (playing) return seek(current);
  if (!loops && current === last) figure.setCurrentTime(0);
  setPlaying(true);
}

function seekEvent(isAhead) {
  const found = isAhead
    ? stops.findIndex((stop, index) => stop.event && index > current)
    : stops.findLastIndex((stop, index) => stop.event && index < current);
  seek(found >= 0 ? found : isAhead ? last : 0);
}

function seekLink() {
  const index = stops.findIndex((stop) => linkTo(stop) === location.hash);
  if (index >= 0) seek(index);
  return index >= 0;
}

const actions = {
  first: () => seek(0),
  earlier: () => seekEvent(false),
  back: () => seek(current - 1),
  play: toggle,
  forward: () => seek(current + 1),
  later: () => seekEvent(true),
  last: () => seek(last),
  reveal: () => reveal(""),
};
const keys = {
  Home: actions.first,
  p: actions.earlier,
  ArrowLeft: actions.back,
  " ": toggle,
  ArrowRight: actions.forward,
  n: actions.later,
  End: actions.last,
  PageUp: () => seek(current - STRIDE),
  PageDown: () => seek(current + STRIDE),
};

for (const [id, action] of Object.entries(actions)) {
  byId(id).addEventListener("click", (event) => {
    action();
    // A button that was clicked gives up the focus, so that Space plays instead of pressing it.
    if (event.detail) byId(id).blur();
  });
}
rows.forEach((row, index) => {
  byId("list").append(element("li", {}, row));
  row.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    seek(index);
  });
  if (!stops[index].event) return;
  const mark = element("i", { className: stops[index].event });
  mark.style.left = `${(100 * index) / last}%`;
  byId("marks").append(mark);
});
byId("scrub").max = last;
byId("scrub").addEventListener("input", (event) => seek(Number(event.target.value)));
figure.addEventListener("click", point);
addEventListener("hashchange", seekLink);
document.addEventListener("keydown", (event) => {
  const pressesButton = event.key === " " && event.target.closest("button");
  if (!keys[event.key] || pressesButton || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  keys[event.key]();
});

// The figure's clock only starts, and can only be set, once the page has loaded.
addEventListener("load", () => {
  figure.classList.add(driven);
  figure.querySelector(".ttt-grid")?.before(shading);
  main.classList.toggle("is-quiz", isQuiz);
  byId("earlier").hidden = byId("later").hidden = !stops.some((stop) => stop.event);
  byId("play").hidden = isQuiz;
  byId("quiz").hidden = !isQuiz;
  byId("transport").hidden = last === 0;
  byId("controls").hidden = false;
  if (seekLink()) return;
  if (isQuiz) seek(1); // This is the first move that is asked about. The start comes before it.
  else if (matchMedia("(prefers-reduced-motion: reduce)").matches) seek(still);
  else setPlaying(true);
});
