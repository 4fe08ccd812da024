// @ts-check
// Puts into words what came of each change.

import { directiveOf, dismiss, entries } from "./changes.js";
import { button, quote } from "./dom.js";
import { isFilteredOut, reveal } from "./filter.js";
import { causeOf } from "./messages.js";
import { tell, withdraw } from "./news.js";
import { conflictNote } from "./warnings.js";

/** @import { TrackedChange } from "./changes.js" */
/** @import { Item } from "./news.js" */

const PARTICIPLES = {
  add: "added",
  edit: "saved",
  enable: "enabled",
  disable: "disabled",
  delete: "deleted",
  restore: "restored",
  import: "imported",
};

/** @type {TrackedChange[]} */
let told = [];

export function showOutcomes() {
  for (const entry of told) if (!entries.includes(entry)) withdraw(entry);
  told = entries;
  for (const entry of told) {
    const item = entry.isDismissed ? null : describe(entry);
    if (item) tell(entry, { ...item, onEnd: () => dismiss(entry) });
    else withdraw(entry);
  }
}

/**
 * @param {TrackedChange} entry
 * @returns {string} The end of the sentence about a change that failed.
 */
function reasonOf({ cause, fault }) {
  if (cause === "") return ". Try again.";
  // That one has a message of its own, and is long.
  return `: ${fault === "storageFault" ? "the server's storage is failing." : causeOf({ message: cause })}`;
}

/**
 * @param {TrackedChange} entry
 * @returns {Item | null}
 */
function describe(entry) {
  const { kind, outcome } = entry;
  const participle = PARTICIPLES[kind];
  const directive = kind === "import" ? undefined : directiveOf(entry);
  const actions = directive ? [button("Show it", () => reveal(directive.id))] : [];
  const isSwitch = kind === "enable" || kind === "disable";
  // Someone else may have reworded it.
  const name = (isSwitch || kind === "delete") && directive ? directive.content : (entry.file ?? entry.text);
  /** @type {(rest: string, kind?: Item["kind"]) => Item} */
  const say = (rest, kind) => ({ phrase: [quote(name), rest], kind, actions: kind ? actions : [] });

  if (outcome === "sending") return null;
  if (outcome === "unanswered") return say(` may not have been ${participle}${reasonOf(entry)}${entry.cause && " Try again."}`, "error");
  if (isSwitch && !directive) return say(" has been deleted.", "lasting");
  if (outcome === "refused") return say(` was not ${participle}${reasonOf(entry)}`, "error");
  // Not "was not": it may have arrived, and been overwritten.
  if (outcome === "missing") return say(` is not ${participle}${reasonOf(entry)}`, "error");
  // The offer to undo tells of the first, and the counts of the second.
  if (kind === "delete" || (kind === "import" && outcome !== "late")) return null;
  if (outcome === "overtaken") return say(` was ${participle}, but has changed since.`, "lasting");

  const isOff = directive?.enabled === false && kind !== "disable";
  const note = isOff ? " It is disabled." : directive?.enabled ? conflictNote(directive.id) : "";
  if (entry.before === "enabled") return say(" already exists.", "lasting");
  if (entry.before === "disabled") return say(` already existed, and is now enabled.${note}`, "lasting");
  if (outcome === "late") return say(` is ${participle} after all.${note}`, "lasting");
  if (kind === "add" && directive && isFilteredOut(directive.id)) return say(` is added. The filter hides it.${note}`, "lasting");
  return say(` is ${participle}.${note}`);
}
