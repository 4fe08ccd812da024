// @ts-check
// Export and import.

import * as api from "./api.js";
import { Failure } from "./api.js";
import { follow } from "./changes.js";
import { find, make, part, setText } from "./dom.js";
import { causeOf } from "./messages.js";
import { tell } from "./news.js";
import { on, state, write } from "./state.js";

const DOWNLOAD_MILLISECONDS = 10_000;

/** The server takes no more. */
const MAX_IMPORT_BYTES = 8 << 20;

/** For a file that is no export, and so cannot arrive. No directive is blank. */
const NO_SUCH_TEXT = " ";

const picker = find("#import-file", HTMLInputElement);

let isTellingOfFailure = false;

// An export is a read, so what kept it from working is over.
on("read", () => isTellingOfFailure && tellOfFailure("The list was not exported. Try again."));

/** @returns {Promise<void>} */
export async function exportAll() {
  setText(part("#export"), "Exporting…");
  const result = await api.exportAll().catch(Failure.from);
  setText(part("#export"), "Export");
  if (result instanceof Failure) return tellOfFailure(`The list was not exported: ${causeOf(result)}`);
  isTellingOfFailure = false;
  const { name, text } = result;
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
  tell("export", { phrase: ["Exported to ", make("bdi", {}, name), "."] });
}

/** @param {string} sentence */
function tellOfFailure(sentence) {
  isTellingOfFailure = true;
  tell("export", { phrase: [sentence], kind: "error", onEnd: () => (isTellingOfFailure = false) });
}

/** @returns {Promise<void>} */
async function importChosen() {
  const file = picker.files?.[0];
  if (!file) return;
  picker.value = "";
  setText(part("#import"), "Importing…");
  const text = await newTextIn(file);
  const importing = write((signal) => api.importAll(file, signal), () => {}, api.deadline(api.LONG_TIMEOUT_MILLISECONDS));
  const result = await follow({ kind: "import", id: "", text, file: file.name }, importing);
  setText(part("#import"), "Import");
  if (result instanceof Failure) return;
  const { added, existing, config } = result;
  tell("import", { phrase: [`Imported ${added}. Passed over ${existing} already here and ${config} from a config.`] });
}

/**
 * An import is all or nothing, so one new text shows whether it has arrived.
 * @param {File} file
 * @returns {Promise<string>} "" if it has none.
 */
async function newTextIn(file) {
  const known = new Set([...state.directives.values()].map(({ content }) => content));
  try {
    /** @type {api.Directive[]} */
    const offered = JSON.parse(await file.slice(0, MAX_IMPORT_BYTES).text());
    const texts = offered.filter(({ source }) => source === "user").map(({ content }) => api.asStored(content));
    return texts.find((text) => !known.has(text)) ?? "";
  } catch {
    return NO_SUCH_TEXT;
  }
}

part("#export").addEventListener("click", exportAll);
part("#import").addEventListener("click", () => picker.click());
picker.addEventListener("change", importChosen);
