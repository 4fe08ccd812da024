// @ts-check
// Asks before a delete, and takes it back afterwards.

import * as api from "./api.js";
import { Failure } from "./api.js";
import { follow } from "./changes.js";
import { ask, askToCloseUndo } from "./dialogs.js";
import { button, find, hasFocus, part, quote, setText } from "./dom.js";
import { reveal } from "./filter.js";
import { focusAction, tell, withdraw } from "./news.js";
import { on, state, write, writeDirective } from "./state.js";
import { recall, remember } from "./storage.js";

/** @import { Deletion, Directive } from "./api.js" */
/** @typedef {<T>(saving: Promise<T>) => Promise<T>} Track Shows that a row is being saved. */

/**
 * A delete without an answer has a `doubt`: it is `waiting` while it may yet arrive, and `lost` if
 * it has arrived by now or never will.
 * @typedef {Deletion & { doubt?: "waiting" | "lost" }} Note
 */

/** Each holds the list's order, and many would take the room that drafts need. */
const MAX_REMEMBERED = 20;

const OFFER = "deletions";

const dialog = find("#confirm", HTMLDialogElement);

/** @type {Note[]} Oldest first. The server keeps nothing of a deleted directive. */
let deletions = [];

/** @type {Set<Note>} Those on their way back. */
const restoring = new Set();

const undoButton = button("Undo", restoreLatest);

on("load", () => (deletions = recall("deletions", [])));
on("read", dropOutdated);

/**
 * @param {Directive} directive
 * @param {Track} track
 * @param {Directive} [earlier] The version whose delete was refused.
 */
export function confirmDeletion(directive, track, earlier) {
  part("#confirm-stale").hidden = !earlier;
  const isReworded = earlier && earlier.content !== directive.content;
  const change = isReworded ? "its text has just changed" : "it has just been switched on or off";
  setText(part("#confirm-event"), `Not deleted: ${change}.${isReworded ? " The text that you saw was:" : ""}`);
  setText(part("#confirm-earlier"), isReworded ? earlier.content : "");
  setText(part("#confirm-text"), directive.content);
  ask(dialog, () => remove(directive, track));
}

/**
 * @param {Directive} directive
 * @param {Track} track
 * @returns {Promise<void>}
 */
async function remove(directive, track) {
  const { id, content: text } = directive;
  // Noted first, since a delete that gets no answer may still happen.
  /** @type {Note} */
  const note = { directive, order: [...state.directives.keys()], doubt: "waiting" };
  setDeletions([...deletions, note]);
  /** @type {(signal: AbortSignal) => Promise<unknown>} */
  const send = (signal) =>
    api.remove(directive, signal).catch((error) => {
      const failure = Failure.from(error);
      if (!failure.mayHaveHappened) setDeletions(deletions.filter((other) => other !== note));
      else if (failure.status === 0 && !failure.mayArriveLate) setDoubt(note, "lost");
      throw failure;
    });
  const deleting = write(send, () => {
    state.directives.delete(id);
    setDoubt(note, undefined);
  });
  /** @type {(failure: Failure) => boolean} */
  const isToldHere = ({ status }) => (status === 404 && !state.directives.has(id)) || (status === 412 && !dialog.open);
  const result = await track(follow({ kind: "delete", id, text }, deleting, isToldHere));
  if (!(result instanceof Failure)) {
    if (document.activeElement?.matches("#list > li, #list-title")) focusAction(OFFER);
  } else if (result.status === 404 && isToldHere(result)) {
    tell(`gone ${id}`, { phrase: [quote(text), " was already deleted."] });
  } else if (result.directive && isToldHere(result)) {
    confirmDeletion(result.directive, track, directive);
  }
}

/** While a directive is in the list, a note on it is of use only if that very version may yet be deleted. */
function dropOutdated() {
  const kept = deletions.filter(({ directive, doubt }) => {
    const current = state.directives.get(directive.id);
    return !current || (doubt === "waiting" && current.revision === directive.revision);
  });
  if (kept.length < deletions.length) setDeletions(kept);
}

/** @type {() => Note[]} The latest of each directive that is gone. */
const undoable = () =>
  deletions.filter((note) => {
    const { id } = note.directive;
    return !state.directives.has(id) && note === deletions.findLast(({ directive }) => directive.id === id);
  });

/** @type {() => Note[]} Those that the user has not yet asked to have back. */
const unclaimed = () => undoable().filter((note) => !restoring.has(note));

/** Offers the latest delete. Undone in that order, each directive finds its old neighbours. */
export function showUndo() {
  const isAllClaimed = unclaimed().length === 0;
  const offered = isAllClaimed ? undoable() : unclaimed();
  const latest = offered.at(-1);
  if (!latest) return withdraw(OFFER);
  const name = quote(latest.directive.content);
  const earlier = offered.length > 1 ? ` and ${offered.length - 1} before it` : "";
  // Someone else may have deleted it, and reworded it first.
  const unsure = [name, " is deleted, by you or by someone else. This is its last text seen here."];
  const label = latest.doubt ? "Restore it" : "Undo";
  setText(undoButton, isAllClaimed ? "Restoring…" : label);
  undoButton.classList.toggle("repeatable", !latest.doubt);
  tell(OFFER, {
    phrase: latest.doubt ? unsure : ["Deleted ", name, earlier],
    kind: "lasting",
    actions: [undoButton],
    // The unsure wording does not speak of the earlier ones.
    onClose: () => closeOffer(latest.doubt ? [latest] : offered),
  });
}

/** @param {Note[]} notes */
function closeOffer(notes) {
  const directives = notes.map(({ directive }) => directive).reverse();
  const what = directives.length > 1 ? `these ${directives.length} directives` : "this directive";
  const texts = directives.map(({ content }) => content);
  askToCloseUndo(`You can then no longer bring back ${what}:`, texts, () => {
    forget(directives.map(({ id }) => id));
    showUndo();
  });
}

/** @returns {Promise<void>} */
async function restoreLatest() {
  const latest = unclaimed().at(-1);
  if (!latest) return;
  const { directive, order } = latest;
  const { id, content: text } = directive;
  restoring.add(latest);
  showUndo();
  const result = await follow({ kind: "restore", id, text }, writeDirective((signal) => api.restore({ directive, order }, signal)));
  restoring.delete(latest);
  // Where its text is in the list again, nothing is lost, and the earlier deletes get their turn.
  if (!(result instanceof Failure) || result.directive) forget([id]);
  showUndo();
  if (result instanceof Failure || document.activeElement instanceof HTMLTextAreaElement) return;
  const mayGoOn = hasFocus(undoButton);
  reveal(id);
  if (mayGoOn) undoButton.focus({ preventScroll: true });
}

/**
 * @param {Note} note
 * @param {Note["doubt"]} doubt
 */
function setDoubt(note, doubt) {
  note.doubt = doubt;
  setDeletions(deletions);
}

/** @param {string[]} ids */
function forget(ids) {
  setDeletions(deletions.filter(({ directive }) => !ids.includes(directive.id)));
}

/** @param {Note[]} kept */
function setDeletions(kept) {
  deletions = kept;
  remember("deletions", kept.slice(-MAX_REMEMBERED));
}
