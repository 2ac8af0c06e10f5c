// A field whose words are saved as they are typed. Neither they nor anyone else's are overwritten.
//
// One field serves many subjects, such as the note of each move. Words belong to the subject for
// which they were typed, however long they wait, and wherever the page has gone meanwhile.

import { html } from "../dom.js";
import { showIn } from "./notice.js";
import { Refusal } from "./server.js";

const TYPING_PAUSE_MS = 500;

/**
 * What a field's words are about.
 * @template Subject
 * @typedef {object} Subjects
 * @property {() => Subject} inView
 * @property {(subject: Subject) => Subject | undefined} current The subject, unless it is gone.
 * @property {(subject: Subject) => string} name Such as "the note on move 3".
 * @property {(subject: Subject) => string} saved
 * @property {(subject: Subject, fields: Fields) => Promise<unknown>} save
 */

/**
 * Words that are not in the file yet.
 * @template Subject
 * @typedef {object} Edit
 * @property {Subject} subject
 * @property {string} name
 * @property {string} text
 * @property {string} was The saved text from which they were edited.
 * @property {string} typing Names the visit to the field, which is one step of Undo.
 * @property {boolean} isSaving
 * @property {Refusal | null} refusal
 * @property {HTMLElement} box Where its problem or question is shown.
 */

/** @template Subject */
export class TextField {
  /** @type {Set<Edit<Subject>>} */
  #edits = new Set();
  /**
   * What the field is showing the words of, and the saved text that it was last filled from.
   * @type {{ subject: Subject, was: string } | null}
   */
  #shown = null;
  #typing = "";
  #timer = 0;
  /** The latest save. Saves are answered in order, so the earlier ones end before it. */
  #saving = Promise.resolve();

  /**
   * @param {HTMLInputElement} field
   * @param {HTMLElement} boxes Where the edits' problems go.
   * @param {Subjects<Subject>} subjects
   * @param {() => void} redraw Called when `show` would show something else.
   */
  constructor(field, boxes, subjects, redraw) {
    this.field = field;
    this.boxes = boxes;
    this.subjects = subjects;
    this.redraw = redraw;
    field.addEventListener("input", () => this.#type());
    field.addEventListener("blur", () => {
      this.endVisit();
      setTimeout(redraw);
    });
    addEventListener("beforeunload", (event) => {
      if (boxes.textContent || [...this.#edits].some((edit) => edit.isSaving))
        event.preventDefault();
      this.flush();
    });
  }

  get hasUnsavedWords() {
    return this.#edits.size > 0;
  }

  /** Fill the field, and return its subject. While it has the focus, that does not change. */
  show() {
    const { field, subjects } = this;
    const held = document.activeElement === field ? this.#shown?.subject : undefined;
    const isKept = held !== undefined && (subjects.current(held) || this.#editOf(held));
    const subject = isKept ? (subjects.current(held) ?? held) : subjects.inView();
    const edit = this.#editOf(subject);
    const was = edit?.was ?? subjects.saved(subject);
    // Saving tidies spaces, which must not be taken from under the cursor.
    const isUpToDate = isKept && this.#shown?.was === was;
    const text = edit?.text ?? (isUpToDate ? field.value : was);
    if (field.value !== text) field.value = text;
    this.#shown = { subject, was };
    for (const each of this.#edits) this.#explain(each);
    return subject;
  }

  /** Save every edit that is not waiting for the author's decision. */
  flush() {
    clearTimeout(this.#timer);
    for (const edit of this.#edits) {
      const isReady = !edit.isSaving && edit.refusal?.theirs === undefined;
      if (isReady && this.subjects.current(edit.subject)) this.#saving = this.#save(edit);
    }
  }

  /** Try again the edits that were refused, since whatever stopped them may have passed. */
  retry() {
    if ([...this.#edits].some((edit) => edit.refusal)) this.flush();
  }

  /** Save what has been typed, and let further typing be another step of Undo. */
  async endVisit() {
    this.#typing = "";
    this.flush();
    while ([...this.#edits].some((edit) => edit.isSaving)) await this.#saving;
  }

  /** Show the words of the subject in view, even though the field has the focus. */
  letGo() {
    this.#shown = null;
    this.redraw();
  }

  #type() {
    if (!this.#shown) return;
    const { subject, was } = this.#shown;
    this.#typing ||= String(Math.random());
    const edit = this.#editOf(subject) ?? this.#add(subject, was);
    Object.assign(edit, { text: this.field.value, typing: this.#typing });
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), TYPING_PAUSE_MS);
    this.redraw();
  }

  /**
   * @param {Subject} subject
   * @param {string} was
   */
  #add(subject, was) {
    const box = this.boxes.appendChild(html("div", { class: "box is-error", role: "alert" }));
    const name = this.subjects.name(subject);
    /** @type {Edit<Subject>} */
    const edit = { subject, name, text: was, was, typing: "", isSaving: false, refusal: null, box };
    this.#edits.add(edit);
    return edit;
  }

  /** @param {Edit<Subject>} edit */
  #remove(edit) {
    this.#edits.delete(edit);
    edit.box.remove();
  }

  /** @param {Subject} subject */
  #editOf(subject) {
    const present = (/** @type {Subject} */ each) => this.subjects.current(each) ?? each;
    return [...this.#edits].find((edit) => present(edit.subject) === present(subject));
  }

  /** @param {Edit<Subject>} edit */
  async #save(edit) {
    const { subjects } = this;
    const { text, was, typing } = edit;
    edit.isSaving = true;
    try {
      await subjects.save(edit.subject, { text, was, typing });
      const saved = subjects.saved(subjects.current(edit.subject) ?? edit.subject);
      if (this.#shown && this.#editOf(this.#shown.subject) === edit) this.#shown.was = saved;
      Object.assign(edit, { was: saved, isSaving: false, refusal: null });
      if (edit.text === text) this.#remove(edit);
      else this.flush();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      Object.assign(edit, { isSaving: false, refusal: error });
    }
    this.redraw();
  }

  /**
   * Say why an edit is not saved, as things stand now, and offer the ways on.
   * @param {Edit<Subject>} edit
   */
  #explain(edit) {
    const { subjects } = this;
    const { box, name, text, refusal } = edit;
    const subject = subjects.current(edit.subject);
    const Discard = () => this.#decide(edit, null);
    if (!subject) {
      const other = subjects.inView();
      const add = () => {
        this.#remove(edit);
        const target = this.#editOf(other) ?? this.#add(other, subjects.saved(other));
        target.text = `${target.text} ${text}`.trim();
        this.flush();
        this.redraw();
      };
      const problem = `${name} is not saved, because its move is gone. It says “${text}”.`;
      showIn(box, problem, { [`Add it to ${subjects.name(other)}`]: add, Discard });
    } else if (refusal?.theirs === undefined) {
      const problem = refusal ? `Not saved: ${name}, “${text}”, because ${refusal.message}` : "";
      showIn(box, problem, { "Try again": () => this.flush(), Discard });
    } else if (subjects.saved(subject)) {
      const theirs = subjects.saved(subject);
      showIn(box, `${name} was changed elsewhere to “${theirs}”. Yours says “${text}”.`, {
        "Keep both": () => this.#decide(edit, `${theirs} ${text}`),
        "Keep mine": () => this.#decide(edit, text),
        "Keep that": Discard,
      });
    } else {
      const restore = () => this.#decide(edit, text);
      showIn(box, `${name} was removed elsewhere. Yours says “${text}”.`, {
        "Keep mine": restore,
        Discard,
      });
    }
  }

  /**
   * @param {Edit<Subject>} edit
   * @param {string | null} text What to save over the present text, or null to leave that.
   */
  #decide(edit, text) {
    const subject = this.subjects.current(edit.subject);
    if (text === null || !subject) this.#remove(edit);
    else
      Object.assign(edit, { text, was: this.subjects.saved(subject), refusal: null, typing: "" });
    this.#shown = null;
    this.flush();
    this.redraw();
  }
}
