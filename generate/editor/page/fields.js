// Form fields that are saved as they change, and filled in by the server's answers.

/** Put a value in a field, unless its user has typed in it and not yet finished. */
export function fill(field, value) {
  if (!field.dataset.isEdited) field[field.type === "checkbox" ? "checked" : "value"] = value ?? "";
}

/** Call `save` with each change to a field. Text is saved when its user pauses or leaves it. */
export function onEdit(field, save) {
  const TYPING_PAUSE = 500;
  let timer = 0;
  let pending = null;
  async function finish() {
    clearTimeout(timer);
    const saving = pending;
    pending = null;
    await saving?.();
    if (!pending) delete field.dataset.isEdited;
  }
  field.addEventListener("input", () => {
    field.dataset.isEdited = "yes";
    pending = save(field.type === "checkbox" ? field.checked : field.value);
    clearTimeout(timer);
    timer = setTimeout(finish, TYPING_PAUSE);
  });
  field.addEventListener("change", finish);
}
