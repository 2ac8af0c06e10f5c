"use strict";
// The figure keeps the time. This only pauses it, seeks it to a hold, and says where it is.
const byId = (id) => document.getElementById(id);
const { holds, still, loops, driven } = JSON.parse(byId("timeline").textContent);
const figure = document.querySelector("figure > svg");
const last = holds.length - 1;
const duration = holds[last][2];
let playing = false;
let current = -1;
let frame = 0;

function announce(index) {
  if (index === current) return;
  current = index;
  byId("label").textContent = holds[index][0];
  byId("scrub").value = index;
  byId("scrub").setAttribute("aria-valuetext", holds[index][0]);
}

function follow() {
  const time = figure.getCurrentTime();
  if (!loops && time >= duration) return seek(last);
  announce(holds.findIndex(([, , end]) => time % duration < end));
  frame = requestAnimationFrame(follow);
}

function setPlaying(value) {
  playing = value;
  cancelAnimationFrame(frame);
  const [name, icon] = playing ? ["Pause", "M2 1h3v10H2zm5 0h3v10H7z"] : ["Play", "M2 0l9 6-9 6z"];
  byId("play").setAttribute("aria-label", name);
  byId("play").title = `${name} (space)`;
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
  const [, start, end] = holds[index];
  setPlaying(false);
  figure.setCurrentTime((start + end) / 2);
  announce(index);
}

function toggle() {
  if (!playing && !loops && current === last) figure.setCurrentTime(0);
  setPlaying(!playing);
}

const actions = {
  first: () => seek(0),
  back: () => seek(current - 1),
  play: toggle,
  forward: () => seek(current + 1),
  last: () => seek(last),
};
const keys = {
  Home: actions.first,
  ArrowLeft: actions.back,
  " ": toggle,
  ArrowRight: actions.forward,
  End: actions.last,
  PageUp: () => seek(current - 10),
  PageDown: () => seek(current + 10),
};

for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
byId("scrub").max = last;
byId("scrub").addEventListener("input", (event) => seek(Number(event.target.value)));
document.addEventListener("keydown", (event) => {
  const pressesButton = event.key === " " && event.target.closest("button");
  if (!keys[event.key] || pressesButton || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  keys[event.key]();
});

// The figure's clock only starts, and can only be set, once the page has loaded.
addEventListener("load", () => {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) seek(still);
  else setPlaying(true);
  figure.classList.add(driven);
  byId("controls").hidden = false;
});
