// @ts-check
// Helpers for the page. Text only ever enters it through `textContent` and `value`.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [root]
 * @returns {T}
 */
export function find(selector, type, root = document) {
  const element = root.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
  return element;
}

/**
 * Leaves equal text alone, so that a refresh keeps the user's selection.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * An error's cause as a sentence.
 * @param {unknown} error
 * @returns {string}
 */
export function sentence(error) {
  const cause = error instanceof Error ? error.message : String(error);
  return `${cause.charAt(0).toUpperCase()}${cause.slice(1)}.`;
}

/**
 * Makes a form with one text area submit on Enter, one request at a time, and show why it failed.
 * @param {HTMLFormElement} form
 * @param {(text: string) => Promise<void>} submit
 */
export function onSubmitText(form, submit) {
  const field = find("textarea", HTMLTextAreaElement, form);
  const error = find(".error", HTMLElement, form);
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    form.requestSubmit();
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (field.readOnly) return;
    field.readOnly = true;
    setText(error, "");
    await submit(field.value).catch((cause) => setText(error, sentence(cause)));
    field.readOnly = false;
  });
}
