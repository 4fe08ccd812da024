// @ts-check
// One message, which can be closed.

import { button, hasFocus, make, part, shorten } from "./dom.js";
import { beforeMove } from "./steady.js";

/** @import { Phrase } from "./dom.js" */

const MAX_CAUSE_CHARACTERS = 400;

/** @type {(failure: { message: string }) => string} */
export const causeOf = ({ message }) => `${shorten(message, MAX_CAUSE_CHARACTERS)}.`;

export class Message {
  #element;
  #text = "";
  /** @type {EventTarget | null} */
  #focusCameFrom = null;

  /** @param {HTMLElement} element A live region or a part of one, which can stay in the page while empty. */
  constructor(element) {
    this.#element = element;
    element.addEventListener("focusin", ({ relatedTarget }) => {
      if (relatedTarget instanceof Node && !element.contains(relatedTarget)) this.#focusCameFrom = relatedTarget;
    });
  }

  /**
   * A repeat changes nothing, so that it is neither read out again nor brought back once closed.
   * @param {Phrase} phrase
   * @param {HTMLElement[]} actions
   * @param {() => void} [onClose] What its × does.
   * @returns {boolean} Whether it is new.
   */
  show(phrase, actions = [], onClose = () => this.#empty()) {
    const paragraph = make("p", {}, ...phrase);
    const text = [paragraph, ...actions].map(({ textContent }) => textContent).join();
    if (text === this.#text) return false;
    beforeMove();
    this.#text = text;
    // Buttons that stay are left in place, and so keep the focus and a press that has begun.
    if (actions.length > 0 && actions.every((action) => this.#element.contains(action))) {
      this.#element.firstChild?.replaceWith(paragraph);
      return true;
    }
    this.#empty();
    const close = button("×", onClose);
    Object.assign(close, { ariaLabel: "Close", className: "quiet close" });
    this.#element.append(paragraph, make("div", { className: "actions" }, ...actions, close));
    return true;
  }

  clear() {
    this.#text = "";
    this.#empty();
  }

  #empty() {
    if (!this.#element.hasChildNodes()) return;
    beforeMove();
    if (hasFocus(this.#element)) {
      if (this.#focusCameFrom instanceof HTMLElement) this.#focusCameFrom.focus({ preventScroll: true });
      if (hasFocus(this.#element)) part("#list-title").focus({ preventScroll: true });
    }
    this.#element.replaceChildren();
  }
}
