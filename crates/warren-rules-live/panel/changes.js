// @ts-check
// Follows each change that the user makes until its outcome is known. An answer can be lost, and a
// write can arrive late, so the list has the last word on what came of it.

import { Failure } from "./api.js";
import { emit, on, state, withText } from "./state.js";
import { recall, remember } from "./storage.js";

/** @import { Directive } from "./api.js" */

/**
 * @typedef {object} Change
 * @property {"add" | "edit" | "enable" | "disable" | "delete" | "restore" | "import"} kind
 * @property {string} id The directive's, or for an addition that of the draft that it comes from, or "".
 * @property {string} text As the server would store it. For an import, one text that it would add, or "".
 * @property {string} [file] What is imported.
 * @property {"enabled" | "disabled"} [before] For an addition whose text was there already, the state that it had.
 *
 * @typedef {"sending" | "done" | "overtaken" | "refused" | "unanswered" | "missing" | "late"} Outcome
 * - `overtaken`: it was done, and the list already shows something else.
 * - `unanswered`: it may have been done, and the list has not been read since.
 * - `missing`: the list does not show it, though it may yet.
 * - `late`: the list shows it, though no answer said so.
 *
 * @typedef {object} Progress
 * @property {Outcome} outcome
 * @property {string} cause Why it failed, or "" once that is over.
 * @property {"serverFault" | "storageFault"} [fault] The one that is the cause.
 * @property {boolean} isDismissed
 * @property {boolean} [isWanting] Whether its refusal left the list other than the user wanted it.
 *
 * @typedef {Change & Progress} TrackedChange
 */

/** They must leave room for drafts. */
const MAX_REMEMBERED = 50;

const FAULTS = /** @type {const} */ (["storageFault", "serverFault"]);

/** @type {TrackedChange[]} Oldest first. */
export let entries = [];

/** @type {((change: Change, directive: Directive) => void)[]} */
const arrivalListeners = [];

/** @type {(listener: (change: Change, directive: Directive) => void) => void} For a change that is done, with or without an answer. */
export const onArrival = (listener) => void arrivalListeners.push(listener);

/** @type {(entry: TrackedChange) => boolean} */
const isOpen = ({ outcome }) => outcome === "unanswered" || outcome === "missing";

/** @type {(id: string, text: string) => boolean} Whether this page may have saved that text without hearing of it. */
export const mayHaveSaved = (id, text) => entries.some((entry) => isOpen(entry) && entry.id === id && entry.text === text);

/** @type {(change: Change) => Directive | undefined} */
export const directiveOf = ({ kind, id, text }) => (kind === "add" || kind === "import" ? withText(text) : state.directives.get(id));

/**
 * @param {Change} change
 * @returns {boolean} Whether the list is as the change would leave it.
 */
function holds(change) {
  const directive = directiveOf(change);
  if (change.kind === "delete") return !directive;
  if (change.kind === "edit") return directive?.content === change.text;
  if (change.kind === "add" || change.kind === "enable") return directive?.enabled === true;
  if (change.kind === "disable") return directive?.enabled === false;
  return directive !== undefined || (change.kind === "import" && change.text === "");
}

/** @type {(change: Change) => string} */
const subjectOf = ({ kind, id, text, file }) => `${kind === "disable" ? "enable" : kind} ${file ?? (kind === "add" ? text : id)}`;

/**
 * @template T
 * @param {Change} change Its `before` may be set until `writing` ends.
 * @param {Promise<T | Failure>} writing
 * @param {(failure: Failure) => boolean} [isToldElsewhere] For a refusal that the caller explains.
 * @returns {Promise<T | Failure>}
 */
export async function follow(change, writing, isToldElsewhere) {
  /** @type {TrackedChange} */
  const entry = { ...change, outcome: "sending", cause: "", isDismissed: false };
  keep([...entries, entry]);
  const result = await writing;
  const isTold = result instanceof Failure && !result.mayHaveHappened && isToldElsewhere?.(result);
  if (result instanceof Failure) {
    entry.outcome = result.mayHaveHappened ? "unanswered" : "refused";
    entry.cause = result.message;
    entry.isWanting = entry.outcome === "refused" && entry.kind !== "import" && !holds(entry);
    trackFaults();
  } else {
    entry.before = change.before;
    entry.outcome = holds(entry) ? "done" : "overtaken";
  }
  const earlier = entries.slice(0, Math.max(entries.indexOf(entry), 0));
  keep(entries.filter((other) => (other === entry ? !isTold : !(earlier.includes(other) && replaces(entry, other)))));
  for (const other of earlier) if (outdates(entry, other)) dismiss(other);
  if (!(result instanceof Failure)) arrive(entry);
  // Unless the server is out of reach, the write was followed by a read.
  else if (!state.serverFault) settle();
  emit("change");
  return result;
}

/**
 * @param {TrackedChange} later
 * @param {TrackedChange} earlier
 * @returns {boolean}
 */
function replaces(later, earlier) {
  if (subjectOf(later) !== subjectOf(earlier)) return false;
  if (later.outcome === "refused") return !isOpen(earlier);
  // Of two texts that got no answer, either may be the one in force.
  return !(later.kind === "edit" && isOpen(later) && isOpen(earlier) && later.text !== earlier.text);
}

/**
 * Another try at an addition or an import often has a corrected text, or another file.
 * @param {TrackedChange} later
 * @param {TrackedChange} earlier
 * @returns {boolean} Whether there is no more need to tell of the earlier one.
 */
function outdates(later, earlier) {
  if (later.kind !== earlier.kind || later.id !== earlier.id) return false;
  if (earlier.outcome === "refused") return true;
  return later.outcome === "done" && (earlier.outcome === "done" || isOpen(earlier));
}

/**
 * @param {TrackedChange} entry
 * @returns {boolean} Whether the list now belies what is said of it.
 */
function isStale(entry) {
  if (entry.outcome === "done" || entry.outcome === "late") return !holds(entry);
  return entry.isWanting === true && holds(entry);
}

/** Holds each change against the list as it has just been read. */
function settle() {
  const stale = entries.filter(isStale);
  let hasNews = stale.length > 0;
  for (const entry of entries.filter(isOpen)) {
    const outcome = holds(entry) ? "late" : "missing";
    if (outcome === entry.outcome) continue;
    // Whoever closed "may not have been" still does not know what came of it.
    Object.assign(entry, { outcome, isDismissed: false });
    hasNews = true;
    if (outcome === "late") arrive(entry);
  }
  if (!hasNews) return;
  keep(entries.filter((entry) => !stale.includes(entry)));
  emit("change");
}

/** A cause that the page can see the end of is not told past that end. */
function trackFaults() {
  for (const entry of entries) {
    entry.fault ??= FAULTS.find((fault) => state[fault]?.message === entry.cause);
    if (entry.fault && !state[entry.fault]) Object.assign(entry, { cause: "", fault: undefined });
  }
}

/** @param {Change} change */
function arrive(change) {
  const directive = directiveOf(change);
  if (directive) for (const listener of arrivalListeners) listener(change, directive);
}

/**
 * Ends what is said of a change. One that may yet arrive is still watched for.
 * @param {TrackedChange} entry
 */
export function dismiss(entry) {
  entry.isDismissed = true;
  keep(entries.filter((other) => other !== entry || isOpen(entry)));
}

/** @param {TrackedChange[]} kept */
function keep(kept) {
  entries = kept;
  const unsettled = kept.filter((entry) => isOpen(entry) || entry.outcome === "sending");
  remember("changes", unsettled.slice(-MAX_REMEMBERED));
}

on("load", () => {
  entries = recall("changes", []);
  for (const entry of entries) if (entry.outcome === "sending") entry.outcome = "unanswered";
});
on("read", settle);
on("contact", trackFaults);
