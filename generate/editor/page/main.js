// The page as a whole. It shows what the server sends, and knows no rules.

import { fill, onEdit } from "./fields.js";
import { FigurePanel } from "./panel.js";
import { Picture, place } from "./picture.js";
import { getState, sendChange, watch } from "./server.js";
import { ADVICE, Tools, chosen } from "./tools.js";

const byId = (id) => document.getElementById(id);
const darkScheme = matchMedia("(prefers-color-scheme: dark)");
// A null follows the last move, or the region.
const viewpoint = { at: null, focus: null };
let state = null;
let panel = null;
let isCutOff = false;
// A note stays with the move on which it was begun, whatever arrives while it is being written.
let notedAt = null;
let queue = Promise.resolve();

// Talking to the server

/** Requests go one at a time, so each is made from the answer to the one before. */
function inTurn(work) {
  queue = queue.then(work).catch((error) => tell(error.message, { isError: true }));
  return queue;
}

const asked = () => ({ ...viewpoint, theme: darkScheme.matches ? "dark" : "light" });

function look(changes = {}) {
  return inTurn(async () => {
    Object.assign(viewpoint, typeof changes === "function" ? changes() : changes);
    show(await getState(asked()));
  });
}

// This page's own changes do not outdate its later clicks, but anyone else's do.
let foreignChanges = 0;

function change(fields, { followsRegion = false } = {}) {
  const seen = { changes: foreignChanges, gameVersion: state.gameVersion };
  return inTurn(async () => {
    const { gameVersion } = seen.changes === foreignChanges ? state : seen;
    const view = { ...asked(), focus: followsRegion ? null : state.focus };
    try {
      const answer = await sendChange({ at: state.at, ...fields, gameVersion }, view);
      if (followsRegion) viewpoint.focus = null;
      else if (chosen("tool") === "set-up") viewpoint.focus = answer.focus;
      if (answer.hasStepped) viewpoint.at = answer.at === answer.moveCount ? null : answer.at;
      show(answer, { isOwn: true });
      tell(answer.notice);
      return true;
    } catch (error) {
      getState(asked()).then(show, () => {});
      throw error;
    }
  });
}

// Showing

function tell(text, { isError = false } = {}) {
  const sentence = text && text[0].toUpperCase() + text.slice(1) + (/[.!]$/.test(text) ? "" : ".");
  byId("message").textContent = sentence;
  byId("message").classList.toggle("is-error", isError);
}

function showProblems(problems) {
  byId("problems").textContent = problems.join("\n");
  byId("problems").hidden = !problems.length;
}

function hint(target) {
  const isPlaying = chosen("tool") === "play";
  const label = isPlaying ? target?.label : target?.label.split(":")[0];
  byId("hint").textContent = label ?? ADVICE[chosen("tool")] ?? state.next;
  byId("sends").hidden = !(isPlaying && target?.sends);
  if (target?.sends) place(byId("sends"), target.sends);
}

function show(next, { isOwn = false } = {}) {
  if (state && next.version < state.version) return;
  if (state && next.gameVersion !== state.gameVersion && !isOwn) foreignChanges += 1;
  state = next;
  const isOnBoards = chosen("tool") !== "play" && chosen("scope") === "boards";
  board.show(state.svg, isOnBoards ? state.boards : state.cells, { isGrid: true });
  byId("levels").hidden = !state.ladder;
  if (state.ladder) ladder.show(state.ladder.svg, state.ladder.targets, { isGrid: false });
  hint();
  showProblems(state.problems);

  document.title = byId("game").textContent = state.game;
  byId("count").textContent = `${state.at} of ${state.moveCount}`;
  if (notedAt === null) byId("move").textContent = state.move;
  byId("first").disabled = byId("back").disabled = state.at === 0;
  byId("last").disabled = byId("forward").disabled = state.at === state.moveCount;
  byId("out").disabled = !state.focus;
  byId("follow").disabled = viewpoint.focus === null;
  if (state.guest) showToAGuest();
  else showToTheOwner();
}

function showToAGuest() {
  const isOwnTurn = state.toMove === state.guest && state.at === state.moveCount;
  byId("whose").textContent = `You play ${state.guest}.${isOwnTurn ? " It is your turn." : ""}`;
  byId("guest-note").textContent = state.note;
}

function showToTheOwner() {
  document.body.classList.add("is-owner");
  byId("whose").textContent = `Saved in ${state.file}`;
  byId("undo").disabled = !state.canUndo;
  byId("redo").disabled = !state.canRedo;
  byId("start-here").disabled = !state.moveCount;
  byId("glyph").disabled = state.at === 0;
  byId("note").readOnly = byId("caption").readOnly = state.isLocked;
  fill(byId("note"), state.note);
  fill(byId("glyph"), state.glyph);
  fill(byId("first-player"), state.firstPlayer);
  panel ??= new FigurePanel(change);
  panel.show(state);
}

// Listening

const tools = new Tools(change);
const board = new Picture(byId("board"), {
  click(target, event) {
    if (target?.opens !== undefined) look({ focus: target.opens });
    else if (target) tools.click(target, event.target);
  },
  pointerdown: (target) => tools.press(target),
  pointerover: hint,
  pointerleave: () => hint(),
  focusin: (target, event) => event.target.matches(":focus-visible") && hint(target),
  focusout: () => hint(),
});
const ladder = new Picture(byId("ladder"), {
  click: (target) => target && look({ focus: target.place }),
});
addEventListener("pointermove", (event) => tools.drag(event));
addEventListener("pointercancel", () => tools.release());
addEventListener("pointerup", (event) => {
  tools.release(board.targetOf(document.elementFromPoint(event.clientX, event.clientY)));
});

function step(to) {
  return look(() => {
    const at = Math.max(0, to());
    return { at: at >= state.moveCount ? null : at, focus: null };
  });
}

const actions = {
  first: () => step(() => 0),
  back: () => step(() => state.at - 1),
  forward: () => step(() => state.at + 1),
  last: () => step(() => Infinity),
  out: () => look(() => ({ focus: state.focus.split("/").slice(0, -1).join("/") })),
  follow: () => look({ focus: null }),
  undo: () => change({ action: "undo" }, { followsRegion: chosen("tool") === "play" }),
  redo: () => change({ action: "redo" }, { followsRegion: chosen("tool") === "play" }),
  "start-here": () => change({ action: "start_here" }),
};
for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);

const KEYS = { Home: "first", PageUp: "back", PageDown: "forward", End: "last", Escape: "out" };
addEventListener("keydown", (event) => {
  if (event.target.matches("textarea, select, input:not([type])")) return;
  const letter = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
  const history = { z: event.shiftKey ? "redo" : "undo", y: "redo" };
  const button = byId(letter ? history[letter] : KEYS[event.key]);
  if (!button?.checkVisibility()) return;
  event.preventDefault();
  button.click();
});

for (const radio of document.querySelectorAll("[name=tool], [name=scope]")) {
  radio.addEventListener("change", () => {
    tools.reset();
    tell("");
    if (chosen("tool") === "set-up") look({ at: 0 });
    else look(radio.value === "play" ? { at: null, focus: null } : {});
  });
}

function saveNote() {
  const [text, glyph] = [byId("note").value, byId("glyph").value];
  return change({ action: "note", at: notedAt ?? state.at, text, glyph });
}
byId("note").addEventListener("input", () => {
  notedAt ??= state.at;
  byId("glyph").dataset.isEdited = "yes";
});
onEdit(byId("note"), saveNote, () => {
  if (notedAt === null) return;
  notedAt = null;
  delete byId("glyph").dataset.isEdited;
  look();
});
onEdit(byId("glyph"), saveNote);
onEdit(byId("first-player"), (player) => change({ action: "to_move", player }));
darkScheme.addEventListener("change", () => look());

tools.reset();
await look();
watch(
  () => (isCutOff ? -1 : state?.version),
  (version) => inTurn(async () => {
    if (version === state?.version && !isCutOff) return;
    isCutOff = false;
    tell(""); // What was said of the game as it was may no longer be true.
    if (viewpoint.at === null && chosen("tool") === "play") viewpoint.focus = null;
    show(await getState(asked()));
  }),
  (error) => {
    isCutOff = true;
    showProblems([`Waiting to reconnect: ${error.message}`]);
  },
);
