// @ts-check
// The questions that come before a step that loses a text.

import { find, make, part, quote, setText } from "./dom.js";
import { REACTION_MILLISECONDS } from "./steady.js";

const finalDialog = find("#final", HTMLDialogElement);

/**
 * @param {HTMLDialogElement} dialog
 * @param {() => unknown} onYes
 */
export function ask(dialog, onYes) {
  part("[autofocus]", dialog).onclick = () => dialog.close();
  part(".danger", dialog).onclick = () => {
    dialog.close();
    onYes();
  };
  // It can open under the finger, and nobody has read it that soon.
  dialog.classList.add("opening");
  setTimeout(() => dialog.classList.remove("opening"), REACTION_MILLISECONDS);
  dialog.showModal();
}

/**
 * An offer to undo holds the only copy of its texts.
 * @param {string} effect A sentence that leads to the texts.
 * @param {string[]} texts
 * @param {() => unknown} onYes
 */
export function askToCloseUndo(effect, texts, onYes) {
  const list = part("#final-texts");
  setText(part("#final-effect"), effect);
  list.replaceChildren(...texts.map((text) => make("li", {}, quote(text))));
  finalDialog.onclose = () => finalDialog.open || list.replaceChildren();
  ask(finalDialog, onYes);
}
