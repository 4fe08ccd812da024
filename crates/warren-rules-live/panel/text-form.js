// @ts-check
// A form with one text area: the one for a new directive, and each row's editor.

import { Failure } from "./api.js";
import { button, find, part } from "./dom.js";
import { reveal } from "./filter.js";
import { Message, causeOf } from "./messages.js";

/** A phone's keyboard has no Shift+Enter, so there Enter starts a new line. */
const touchScreen = matchMedia("(pointer: coarse)");

/** @type {(failure: Failure) => boolean} Such a refusal is told at the form, and any other in the news. */
export const isAboutText = (failure) => !failure.isOutage;

export class TextForm {
  #form;
  #field;
  #error;

  /**
   * @param {HTMLFormElement} form
   * @param {{ input: () => void, submit: () => void }} listeners
   */
  constructor(form, { input, submit }) {
    this.#form = form;
    this.#field = find("textarea", HTMLTextAreaElement, form);
    this.#error = new Message(part(".error", form));
    this.#field.addEventListener("input", () => {
      this.#grow();
      this.clearError();
      input();
    });
    this.#field.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      if (touchScreen.matches && !event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      form.requestSubmit();
    });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (!this.isSaving) submit();
    });
  }

  /** @returns {string} */
  get text() {
    return this.#field.value;
  }

  /** @param {string} text */
  set text(text) {
    this.#field.value = text;
    this.#grow();
  }

  /** @returns {boolean} */
  get isSaving() {
    return this.#field.readOnly;
  }

  focus() {
    this.#field.focus();
  }

  clearError() {
    this.#error.clear();
  }

  /**
   * Shows that the text is being saved, and why if it is refused.
   * @template T
   * @param {Promise<T | Failure>} saving
   * @returns {Promise<T | Failure>}
   */
  async track(saving) {
    this.clearError();
    this.#setSaving(true);
    const result = await saving;
    this.#setSaving(false);
    if (result instanceof Failure && isAboutText(result)) {
      const twin = result.status === 400 && result.directive;
      this.#error.show([`Your text was not saved: ${causeOf(result)}`], twin ? [button("Show it", () => reveal(twin.id))] : []);
    }
    return result;
  }

  /** @param {boolean} isSaving */
  #setSaving(isSaving) {
    this.#field.readOnly = isSaving;
    part(".progress", this.#form).textContent = isSaving ? "Saving…" : "";
    for (const control of this.#form.querySelectorAll(".buttons button")) control.ariaDisabled = String(isSaving);
  }

  /** The style sheet lays an unseen copy of the text under the field, which stretches it. */
  #grow() {
    part(".growing", this.#form).dataset.text = this.#field.value;
  }
}
