// @ts-check
// Adds a directive, and tells at the form what came of it.

import * as api from "./api.js";
import { asStored } from "./api.js";
import { follow, onArrival } from "./changes.js";
import { button, counted, find, part, quote } from "./dom.js";
import { reveal } from "./filter.js";
import { Message } from "./messages.js";
import { on, withText, writeDirective } from "./state.js";
import { recall, remember } from "./storage.js";
import { TextForm, isAboutText } from "./text-form.js";
import { allWarningsOf } from "./warnings.js";

/** @import { Directive, Failure } from "./api.js" */
/** @import { Change } from "./changes.js" */

const notice = new Message(part("#add-conflict"));
const form = new TextForm(find("#add", HTMLFormElement), { input: () => remember("new", form.text), submit });

/** The id of the directive that the notice is about. */
let noticed = "";

on("load", () => (form.text = recall("new", "")));
on("change", () => noticed && showConflicts(noticed));

onArrival(({ kind, id, text, before }, directive) => {
  if (kind !== "add" || id !== "" || asStored(form.text) !== text) return;
  form.text = "";
  remember("new", "");
  if (!before) noticed = directive.id;
});

/**
 * @param {string} typed
 * @param {string} [draft] The id of the deleted directive whose draft this is.
 * @returns {Promise<Directive | Failure>}
 */
export function addText(typed, draft = "") {
  const text = asStored(typed);
  /** @type {Change} */
  const change = { kind: "add", id: draft, text, before: stateOf(withText(text)) };
  const adding = writeDirective(async (signal) => {
    const known = withText(text);
    const directive = await api.add(text, signal);
    // The server answers alike for a text that it had.
    change.before = directive.id === known?.id ? stateOf(known) : undefined;
    return directive;
  });
  return follow(change, adding, isAboutText);
}

/**
 * @param {Directive | undefined} directive
 * @returns {Change["before"]}
 */
function stateOf(directive) {
  if (!directive) return undefined;
  return directive.enabled ? "enabled" : "disabled";
}

function submit() {
  noticed = "";
  notice.clear();
  form.track(addText(form.text));
}

/**
 * @param {string} id
 * @returns {Promise<void>}
 */
async function showConflicts(id) {
  const [first, ...rest] = await allWarningsOf(id);
  if (noticed !== id) return;
  if (!first) {
    noticed = "";
    return notice.clear();
  }
  const outcome = first.wins ? ["The new one wins."] : [quote(first.other.content), " wins over the new one."];
  const more = rest.length > 0 ? ` The new one has ${counted(rest.length, "more conflict")}.` : "";
  notice.show(
    ["Added, but it probably conflicts with ", quote(first.other.content), `: ${first.reason}. `, ...outcome, more],
    [button("Show the new one", () => reveal(id)), button("Show the other", () => reveal(first.other.id))],
  );
}
