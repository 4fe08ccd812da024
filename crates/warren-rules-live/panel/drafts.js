// @ts-check
// The edits that are not saved yet, and those that were discarded and can be brought back.

import { asStored } from "./api.js";
import { mayHaveSaved, onArrival } from "./changes.js";
import { askToCloseUndo } from "./dialogs.js";
import { button, quote } from "./dom.js";
import { reveal } from "./filter.js";
import { tell, withdraw } from "./news.js";
import { emit, on } from "./state.js";
import { recall, remember } from "./storage.js";

/** @import { Directive } from "./api.js" */

/**
 * @typedef {object} Draft
 * @property {Directive} base The directive as it was when the edit began, or as this page has saved it since.
 * @property {string} text
 * @property {boolean} isOpen
 */

const MAX_REMEMBERED_DISCARDS = 20;

/** @type {Map<string, Draft>} By the directive's id, the one last worked on at the end. */
export let drafts = new Map();

/** @type {Draft[]} */
let discards = [];

/** @type {Set<string>} The ids of the drafts that a reload has left out of sight. */
const leftBehind = new Set();

on("load", () => {
  drafts = new Map(recall("drafts", []));
  discards = recall("discards", []);
});

// A draft whose text has arrived is done. One that has gone on builds on what arrived.
onArrival(({ kind, id, text }, directive) => {
  if (kind !== "edit" && kind !== "add") return;
  /** @type {(draft: Draft) => boolean} */
  const isDone = (draft) => draft.base.id === id && asStored(draft.text) === text;
  for (const draft of [...drafts.values(), ...discards]) {
    if (draft.base.id === directive.id && directive.content === text) draft.base = directive;
  }
  const draft = drafts.get(id);
  if (draft) setDraft(id, isDone(draft) ? null : draft);
  setDiscards(discards.filter((discard) => !isDone(discard)));
});

/** @type {(draft: Draft) => boolean} */
export const isEdited = ({ base, text }) => text !== base.content;

/**
 * @param {string} id
 * @param {Draft | null} draft
 */
export function setDraft(id, draft) {
  drafts.delete(id);
  if (draft) drafts.set(id, draft);
  if (leftBehind.delete(id)) withdraw(`draft ${id}`);
  remember("drafts", [...drafts]);
}

/** @param {string} id */
export function discard(id) {
  const draft = drafts.get(id);
  setDraft(id, null);
  if (draft && isEdited(draft)) setDiscards([...discards, draft]);
}

/**
 * Opens a draft, and leads to it.
 * @param {Draft} draft
 */
function resume(draft) {
  const { id } = draft.base;
  // What was typed there meanwhile gets an offer of its own.
  if (drafts.get(id)?.text !== draft.text) discard(id);
  setDraft(id, { ...draft, isOpen: true });
  setDiscards(discards.filter((other) => other !== draft));
  emit("change");
  reveal(id);
}

/**
 * Goes to the edit that was last open, and offers the way to the others.
 * @returns {boolean} Whether one was open.
 */
export function leadBack() {
  const last = [...drafts.values()].findLast(({ isOpen }) => isOpen);
  for (const [id, draft] of drafts) {
    if (draft === last || !isEdited(draft)) continue;
    leftBehind.add(id);
    const actions = [button("Show it", () => resume(drafts.get(id) ?? draft))];
    tell(`draft ${id}`, { phrase: ["Your edit ", quote(draft.text), " is still unsaved."], kind: "lasting", actions });
  }
  if (last) reveal(last.base.id);
  return last !== undefined;
}

export function showDiscards() {
  for (const draft of discards) {
    const verb = mayHaveSaved(draft.base.id, asStored(draft.text)) ? "Closed" : "Discarded";
    const forget = () => setDiscards(discards.filter((other) => other !== draft));
    tell(draft, {
      phrase: [`${verb} your edit `, quote(draft.text)],
      kind: "lasting",
      actions: [button("Undo", () => resume(draft))],
      onClose: () => askToCloseUndo("You can then no longer bring back this edit:", [draft.text], forget),
    });
  }
}

/** @param {Draft[]} kept */
function setDiscards(kept) {
  for (const draft of discards) if (!kept.includes(draft)) withdraw(draft);
  discards = kept;
  remember("discards", kept.slice(-MAX_REMEMBERED_DISCARDS));
}
