// Form fields that are saved as they change, and filled in by the server's answers.

const TYPING_PAUSE = 500;

/** Put a value in a field, unless its user is writing in it or it holds something unsaved. */
export function fill(field, value) {
  if (!field.dataset.isEdited) field[field.type === "checkbox" ? "checked" : "value"] = value ?? "";
}

/**
 * Text is saved when its user pauses, leaves the field or leaves the page, and a choice at once.
 * `save` is given the value, and tells whether it was saved. `onDone` follows the last saving.
 */
export function onEdit(field, save, onDone = () => {}) {
  const isText = field.matches("textarea, input:not([type])");
  let timer = 0;
  let isUnsaved = false;

  async function finish() {
    clearTimeout(timer);
    if (isUnsaved) {
      isUnsaved = false;
      if (!isText) delete field.dataset.isEdited;
      const isSaved = await save(field.type === "checkbox" ? field.checked : field.value);
      // Words that were refused stay in their field, and are sent again when it is next left.
      isUnsaved ||= isText && !isSaved;
    }
    if (isUnsaved || (isText && field === document.activeElement)) return;
    delete field.dataset.isEdited;
    onDone();
  }

  field.addEventListener("input", () => {
    field.dataset.isEdited = "yes";
    isUnsaved = true;
    clearTimeout(timer);
    timer = setTimeout(finish, TYPING_PAUSE);
  });
  field.addEventListener(isText ? "blur" : "change", finish);
  if (isText) addEventListener("beforeunload", finish);
}
