// @ts-check
// One directive in the list.

import * as api from "./api.js";
import { follow } from "./changes.js";
import { confirmDeletion } from "./deletion.js";
import { copyOf, find, hasFocus, part, setText } from "./dom.js";
import { drafts, setDraft } from "./drafts.js";
import { Editor } from "./editor.js";
import { rowId } from "./filter.js";
import { state, writeDirective } from "./state.js";
import { isInWindow, keepInView } from "./steady.js";
import { Warnings } from "./warnings.js";

/** @import { Directive } from "./api.js" */

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export class Row {
  element = copyOf("#row");
  #switch = find(".toggle", HTMLInputElement, this.element);
  #directive;
  #warnings;
  /** @type {Editor | null} */
  #editor = null;
  #pendingWrites = 0;

  /** @param {Directive} directive */
  constructor(directive) {
    this.#directive = directive;
    this.#warnings = new Warnings(directive.id, this.#part(".warnings"));
    this.element.id = rowId(directive.id);
    const textId = `text-${directive.id}`;
    this.#part(".content").id = textId;
    this.element.setAttribute("aria-labelledby", textId);
    for (const control of this.element.querySelectorAll(".toggle, .actions button")) {
      control.setAttribute("aria-describedby", textId);
    }
    setText(this.#part(".source"), directive.source);
    this.element.classList.add(directive.source);
    this.#showDate();

    if (directive.source === "config") {
      this.#part(".details .actions").replaceChildren();
    } else {
      this.#switch.addEventListener("change", () => this.#toggle());
      this.#part(".edit").addEventListener("click", () => this.#edit());
      this.#part(".delete").addEventListener("click", () => confirmDeletion(this.#directive, (it) => this.#track(it)));
    }
  }

  /** A row with a draft outlasts its directive. */
  show() {
    const current = state.directives.get(this.#directive.id);
    const { content, enabled, source } = (this.#directive = current ?? this.#directive);
    setText(this.#part(".content"), content);
    if (this.#pendingWrites === 0) this.#switch.checked = enabled && current !== undefined;
    this.#switch.disabled = source === "config" || !current;
    this.element.classList.toggle("off", !enabled);
    this.element.classList.toggle("saving", this.#pendingWrites > 0);
    setText(this.#part(".state"), current ? this.#describeState() : "Deleted");
    this.#showEditor(!current);
    this.#warnings.show();
  }

  /** @returns {string} */
  #describeState() {
    const { id, source, enabled } = this.#directive;
    if (source === "config") return "Locked: change it in the config";
    if (this.#pendingWrites > 0) return "Saving…";
    const hasDraft = drafts.get(id)?.isOpen === false;
    return [!enabled && "Disabled", hasDraft && "Has an unsaved edit"].filter(Boolean).join(" · ");
  }

  /** @param {boolean} isDeleted */
  #showEditor(isDeleted) {
    const draft = drafts.get(this.#directive.id);
    const isOpen = draft !== undefined && (draft.isOpen || isDeleted);
    if (isOpen) {
      this.element.classList.add("editing");
      this.element.hidden = false;
      if (!this.#editor) {
        this.#editor = new Editor(draft);
        this.#part(".details").before(this.#editor.element);
      }
      this.#editor.show(draft);
    } else if (this.#editor) {
      this.#closeEditor(this.#editor.element);
    }
  }

  /** @param {HTMLElement} editor */
  #closeEditor(editor) {
    const hadFocus = hasFocus(editor);
    // Not every browser gives the focus to a tapped button, and a slow save leaves time to move on.
    const isWatched = (hadFocus || document.activeElement === document.body) && isInWindow(editor.getBoundingClientRect());
    this.element.classList.remove("editing");
    if (hadFocus) this.#part(".edit").focus({ preventScroll: true });
    editor.remove();
    this.#editor = null;
    if (isWatched) keepInView(this.element, this.#part(".edit"));
  }

  #edit() {
    const base = this.#directive;
    setDraft(base.id, { base, text: base.content, ...drafts.get(base.id), isOpen: true });
    this.show();
    this.#editor?.focus();
  }

  /** @returns {Promise<void>} */
  async #toggle() {
    const { id, content } = this.#directive;
    const enabled = this.#switch.checked;
    const saving = writeDirective((signal) => api.toggle(id, enabled, signal));
    await this.#track(follow({ kind: enabled ? "enable" : "disable", id, text: content }, saving));
  }

  /**
   * @template T
   * @param {Promise<T>} saving
   * @returns {Promise<T>}
   */
  async #track(saving) {
    this.#pendingWrites += 1;
    this.show();
    const result = await saving;
    this.#pendingWrites -= 1;
    this.show();
    return result;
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

  /**
   * @param {string} selector
   * @returns {HTMLElement}
   */
  #part(selector) {
    return part(selector, this.element);
  }
}
