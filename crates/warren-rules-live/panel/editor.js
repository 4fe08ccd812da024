// @ts-check
// Edits one directive, which others may change or delete meanwhile.

import { addText } from "./add.js";
import * as api from "./api.js";
import { Failure, asStored } from "./api.js";
import { follow, mayHaveSaved } from "./changes.js";
import { copyOf, find, part, setText } from "./dom.js";
import { discard, drafts, isEdited, setDraft } from "./drafts.js";
import { reveal } from "./filter.js";
import { emit, state, writeDirective } from "./state.js";
import { TextForm, isAboutText } from "./text-form.js";

/** @import { Directive } from "./api.js" */
/** @import { Draft } from "./drafts.js" */

/** Shows a draft, and keeps nothing that the draft lacks. It closes when its text has arrived. */
export class Editor {
  element = copyOf("#editor");
  #draft;
  #form;

  /** @param {Draft} draft */
  constructor(draft) {
    const { id } = draft.base;
    this.#draft = draft;
    this.#form = new TextForm(find("form", HTMLFormElement, this.element), {
      input: () => setDraft(id, (this.#draft = { ...this.#draft, text: this.#form.text })),
      submit: () => (this.#current ? this.#save(this.#draft.base) : this.#addAsNew()),
    });
    this.#onClick(".cancel", () => {
      discard(id);
      emit("change");
    });
    this.#onClick(".replace", () => this.#current && this.#save(this.#current));
    this.element.addEventListener("keydown", ({ key, isComposing }) => {
      if (key !== "Escape" || isComposing || this.#form.isSaving) return;
      setDraft(id, isEdited(this.#draft) ? { ...this.#draft, isOpen: false } : null);
      emit("change");
    });
  }

  /**
   * Also tells what has happened to the directive since the edit began.
   * @param {Draft} draft
   */
  show(draft) {
    this.#draft = draft;
    if (this.#form.text !== draft.text) {
      this.#form.text = draft.text;
      this.#form.clearError();
    }
    if (this.#form.isSaving) return;
    const current = this.#current;
    const isChanged = current !== undefined && ![draft.base.content, asStored(draft.text)].includes(current.content);

    const changed = "This directive was changed elsewhere while you were editing. It now reads:";
    const deleted = "This directive was deleted while you were editing. Your text is kept here.";
    const event = part(".event", this.element);
    // An error from before the delete no longer holds.
    if (!current && event.textContent !== deleted) this.#form.clearError();
    setText(event, isChanged ? changed : current ? "" : deleted);
    setText(part(".theirs", this.element), isChanged ? current.content : "");
    part(".replace", this.element).hidden = !isChanged;
    setText(part(".primary", this.element), current ? "Save" : "Add as new");
  }

  focus() {
    this.#form.focus();
  }

  /**
   * @param {Directive} seen The version that the user means to replace.
   * @returns {Promise<void>}
   */
  async #save(seen) {
    const { id } = seen;
    const text = asStored(this.#form.text);
    /** @type {(content: string) => boolean} Only the switch has moved, or the text is the user's own. */
    const isNoLoss = (content) => content === seen.content || content === text || mayHaveSaved(id, content);
    const saving = writeDirective((signal) =>
      api.edit(seen, text, signal).catch((error) => {
        const { status, directive } = Failure.from(error);
        if (status === 412 && directive && isNoLoss(directive.content)) return api.edit(directive, text, signal);
        throw status === 412 ? Object.assign(error, { message: "it would replace the newer text above" }) : error;
      }),
    );
    await this.#form.track(follow({ kind: "edit", id, text }, saving, isAboutText));
    emit("change");
  }

  /** @returns {Promise<void>} */
  async #addAsNew() {
    const { id } = this.#draft.base;
    const result = await this.#form.track(addText(this.#form.text, id));
    emit("change");
    // The focus has gone from this row to its neighbour, unless the user has moved on.
    if (!(result instanceof Failure) && !drafts.has(id) && document.activeElement?.matches("#list > li, #list-title")) reveal(result.id);
  }

  /**
   * @param {string} selector
   * @param {() => unknown} act
   */
  #onClick(selector, act) {
    part(selector, this.element).addEventListener("click", () => this.#form.isSaving || act());
  }

  /** @returns {Directive | undefined} */
  get #current() {
    return state.directives.get(this.#draft.base.id);
  }
}
