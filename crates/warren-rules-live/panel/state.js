// @ts-check
// What the server holds, as far as the page knows, and the reads and writes that keep it so.

import * as api from "./api.js";
import { Failure } from "./api.js";
import { beforeMove } from "./steady.js";
import { owner, setOwner } from "./storage.js";

/** @import { Conflict, Directive } from "./api.js" */

/**
 * - `load`: the owner is known, and the first `read` follows.
 * - `read`: the list is what the server has, later than any write that has ended.
 * - `change`: the list must be drawn again.
 * - `contact`: the faults are up to date.
 * - `filter`: the user has chosen other rows to be shown.
 * @typedef {"load" | "read" | "change" | "contact" | "filter"} Happening
 */

/** The model, other tabs and other processes write too. */
const REFRESH_MILLISECONDS = 3000;

export const state = {
  /** @type {Map<string, Directive>} By id, in the list's order. */
  directives: new Map(),
  /** @type {Conflict[]} */
  conflicts: [],
  block: "",
  /** @type {Failure | null} Why the list may be out of date. */
  serverFault: null,
  /** @type {Failure | null} Why the server cannot store a change. */
  storageFault: null,
};

const events = new EventTarget();

/** @type {(happening: Happening, listener: () => void) => void} */
export const on = (happening, listener) => events.addEventListener(happening, listener);

/** @param {Happening} happening */
export function emit(happening) {
  if (happening === "change") beforeMove();
  events.dispatchEvent(new Event(happening));
}

/** @type {(text: string) => Directive | undefined} No two have the same. */
export const withText = (text) => [...state.directives.values()].find(({ content }) => content === text);

// Answers can come out of order. Each read takes a turn, and none replaces the news of a later one.
let lastTurn = 0;
let shownTurn = 0;
let shownText = "";
let isCheckingHealth = false;
/** @type {Promise<unknown>} */
let lastWrite = Promise.resolve();

/** @returns {Promise<void>} */
export async function refresh() {
  const turn = ++lastTurn;
  const read = await readAll().catch(Failure.from);
  if (turn < shownTurn) return;
  shownTurn = turn;
  if (read instanceof Failure) return setFaults({ serverFault: read });

  if (owner === null) {
    setOwner(read.owner);
    emit("load");
  }
  // Someone else has logged in, and must see nothing of this page.
  if (owner !== read.owner) return location.reload();
  if (read.conflicts) {
    shownText = read.text;
    state.directives = new Map(read.directives.map((directive) => [directive.id, directive]));
    state.conflicts = read.conflicts;
    state.block = read.block;
  }
  emit("read");
  if (read.conflicts) emit("change");
  setFaults({ serverFault: null });
  checkHealth();
}

/** @returns {Promise<{ directives: Directive[], owner: string, block: string, text: string, conflicts: Conflict[] | null }>} */
async function readAll() {
  const [list, block] = await Promise.all([api.list(), api.block()]);
  // Conflicts grow with the square of the list, so they are fetched only after a change.
  const text = JSON.stringify([list, block]);
  return { ...list, block, text, conflicts: text === shownText ? null : await api.conflicts() };
}

/** @returns {Promise<void>} */
async function checkHealth() {
  if (isCheckingHealth) return;
  isCheckingHealth = true;
  const failure = await api.health().then(() => null, Failure.from);
  isCheckingHealth = false;
  if (failure === null || failure.status >= 500) setFaults({ storageFault: failure });
}

/** @param {Partial<Pick<typeof state, "serverFault" | "storageFault">>} faults */
function setFaults(faults) {
  Object.assign(state, faults);
  emit("contact");
}

/**
 * Sends writes in the order in which they were made, each with a deadline that runs from now.
 * @template T
 * @param {(signal: AbortSignal) => Promise<T>} send
 * @param {(result: T) => unknown} apply Puts the result in `state`, in case the next read fails.
 * @param {AbortSignal} signal
 * @returns {Promise<T | Failure>}
 */
export async function write(send, apply, signal = api.deadline()) {
  const sent = lastWrite.then(() => send(signal));
  lastWrite = sent.catch(() => {});
  const result = await sent.catch(Failure.from);
  shownTurn = ++lastTurn;
  if (!(result instanceof Failure)) {
    apply(result);
    shownText = "";
    emit("change");
  } else if (result.status === 0 || result.needsToken) {
    // A read would most likely fail too, and only delay the message.
    setFaults({ serverFault: result });
    return result;
  }
  await refresh();
  return result;
}

/** @type {(send: (signal: AbortSignal) => Promise<Directive>) => Promise<Directive | Failure>} */
export const writeDirective = (send) => write(send, (directive) => state.directives.set(directive.id, directive));

/**
 * Waits for each refresh, so that a slow server is not asked faster than it answers.
 * @returns {Promise<never>}
 */
export async function keepFresh() {
  // Another tab may have changed the list, or who is logged in.
  addEventListener("focus", refresh);
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  await refresh();
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, REFRESH_MILLISECONDS));
    // A hidden tab goes on through an outage, to learn what came of its writes before others write.
    if ((!document.hidden || state.serverFault) && !state.serverFault?.needsToken) await refresh();
  }
}
