// @ts-check
// One directive in the list.

import { find, onSubmitText, setText } from "./dom.js";

/** @import { Directive } from "./api.js" */

/**
 * @typedef {{ other: Directive, reason: string, wins: boolean }} Warning
 *
 * @typedef {object} Actions
 * @property {(directive: Directive, enabled: boolean) => Promise<void>} toggle
 * @property {(directive: Directive, content: string) => Promise<void>} edit Rejects with the cause.
 * @property {(directive: Directive) => void} remove
 */

const MAX_WARNINGS = 3;
const MAX_QUOTED_CHARACTERS = 60;
const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export class Row {
  #directive;
  #pendingToggles = 0;

  /**
   * @param {Directive} directive
   * @param {Actions} actions
   */
  constructor(directive, actions) {
    this.#directive = directive;
    const template = find("#row", HTMLTemplateElement).content;
    this.element = find("li", HTMLLIElement, document.importNode(template, true));

    const textId = `text-${directive.id}`;
    this.#part(".content").id = textId;
    for (const control of this.element.querySelectorAll(".toggle, .actions button")) {
      control.setAttribute("aria-describedby", textId);
    }
    setText(this.#part(".source"), directive.source);
    this.element.classList.add(directive.source);
    this.#showDate();

    if (directive.source === "config") {
      this.#toggle.disabled = true;
      this.#part(".actions").remove();
      this.#part("form").remove();
    } else {
      this.#listen(actions);
    }
  }

  /**
   * Leaves an open editor as it is.
   * @param {Directive} directive
   * @param {Warning[]} warnings
   */
  show(directive, warnings) {
    this.#directive = directive;
    setText(this.#part(".content"), directive.content);
    if (this.#pendingToggles === 0) this.#toggle.checked = directive.enabled;
    this.element.classList.toggle("off", !directive.enabled);
    const state = directive.enabled ? "" : "Disabled";
    setText(this.#part(".state"), directive.source === "config" ? "Locked: change it in the config" : state);
    this.#showWarnings(warnings);
  }

  /** @param {Actions} actions */
  #listen(actions) {
    const form = find("form", HTMLFormElement, this.element);
    this.#toggle.addEventListener("change", async () => {
      this.#pendingToggles += 1;
      await actions.toggle(this.#directive, this.#toggle.checked);
      this.#pendingToggles -= 1;
      if (this.#pendingToggles === 0) this.#toggle.checked = this.#directive.enabled;
    });
    this.#part(".delete").addEventListener("click", () => actions.remove(this.#directive));
    this.#part(".edit").addEventListener("click", () => this.#setEditing(true));
    this.#part(".cancel").addEventListener("click", () => this.#setEditing(false));
    form.addEventListener("keydown", (event) => {
      if (event.key === "Escape" && !event.isComposing) this.#setEditing(false);
    });
    onSubmitText(form, async (content) => {
      await actions.edit(this.#directive, content);
      this.#setEditing(false);
    });
  }

  /** @param {boolean} editing */
  #setEditing(editing) {
    const field = find("textarea", HTMLTextAreaElement, this.element);
    field.value = this.#directive.content;
    setText(this.#part(".error"), "");
    this.#part("form").hidden = !editing;
    this.#part(".content").hidden = editing;
    this.#part(".actions").hidden = editing;
    (editing ? field : this.#part(".edit")).focus();
  }

  #showDate() {
    const time = find("time", HTMLTimeElement, this.element);
    const date = this.#directive.created_at;
    if (date === null) return time.remove();
    time.dateTime = date;
    // `Date` rejects a leap second, which RFC 3339 allows.
    const instant = Date.parse(date);
    setText(time, Number.isNaN(instant) ? date : DATE.format(instant));
  }

  /** @param {Warning[]} warnings */
  #showWarnings(warnings) {
    const lines = warnings.slice(0, MAX_WARNINGS).map(({ other, reason, wins }) => {
      const outcome = wins ? "This one wins." : "That one wins.";
      return `Probably conflicts with “${shorten(other.content)}” (${reason}). ${outcome}`;
    });
    if (warnings.length > MAX_WARNINGS) lines.push(`And ${warnings.length - MAX_WARNINGS} more.`);
    const list = this.#part(".warnings");
    if (list.textContent === lines.join("")) return;
    list.replaceChildren(...lines.map((textContent) => Object.assign(document.createElement("li"), { textContent })));
  }

  get #toggle() {
    return find(".toggle", HTMLInputElement, this.element);
  }

  /**
   * @param {string} selector
   * @returns {HTMLElement}
   */
  #part(selector) {
    return find(selector, HTMLElement, this.element);
  }
}

/**
 * @param {string} text
 * @returns {string}
 */
function shorten(text) {
  const characters = [...text];
  if (characters.length <= MAX_QUOTED_CHARACTERS) return text;
  return `${characters.slice(0, MAX_QUOTED_CHARACTERS).join("")}…`;
}
