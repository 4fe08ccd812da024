// @ts-check
// Connects the page to the server.

import * as api from "./api.js";
import { find, onSubmitText, sentence, setText } from "./dom.js";
import { List } from "./list.js";

/** @import { Conflict, Directive } from "./api.js" */

/** The model and other processes write too. */
const REFRESH_MILLISECONDS = 3000;
const STATUS_MILLISECONDS = 6000;

/** @type {(id: string) => HTMLElement} */
const part = (id) => find(`#${id}`, HTMLElement);
const token = find("#token", HTMLInputElement);
const newContent = find("#content", HTMLTextAreaElement);
const importFile = find("#import-file", HTMLInputElement);
const dialog = find("#confirm", HTMLDialogElement);

let latestRefresh = 0;
let shownState = "";
let statusTimer = 0;
/** @type {Promise<unknown>} */
let lastWrite = Promise.resolve();

const list = new List(part("list"), {
  toggle: ({ id }, enabled) =>
    report(async () => {
      await write(() => api.update(id, { enabled }));
      return enabled ? "Enabled." : "Disabled.";
    }),
  edit: async ({ id }, content) => {
    await write(() => api.update(id, { content }));
    announce("Saved.");
  },
  remove: confirmDeletion,
});

/** @returns {Promise<void>} */
async function refresh() {
  const turn = ++latestRefresh;
  try {
    const [directives, block] = await Promise.all([api.list(), api.block()]);
    // Conflicts grow with the square of the list, so they are fetched only after a change.
    const state = JSON.stringify([directives, block]);
    const conflicts = state === shownState ? null : await api.conflicts();
    if (turn !== latestRefresh) return;
    if (conflicts) show(directives, conflicts, block);
    shownState = state;
    setText(part("offline"), "");
    setLocked(false);
  } catch (error) {
    if (turn !== latestRefresh) return;
    const needsToken = error instanceof api.Unauthorized;
    setText(part("offline"), needsToken ? "" : `This page may be out of date. ${sentence(error)}`);
    if (needsToken) setLocked(true);
  }
}

/**
 * @param {Directive[]} directives
 * @param {Conflict[]} conflicts
 * @param {string} block
 */
function show(directives, conflicts, block) {
  list.show(directives, conflicts);
  const enabled = directives.filter((directive) => directive.enabled).length;
  const summary = `${enabled} of ${directives.length} enabled. Config outranks user; within each, the later wins.`;
  setText(part("summary"), directives.length > 0 ? summary : "None yet. Add the first above.");
  setText(part("block"), block);
  setText(part("size"), block ? `${new Blob([block]).size.toLocaleString()} bytes, in every prompt.` : "Nothing yet.");
}

/** @param {boolean} locked */
function setLocked(locked) {
  const wasLocked = !part("sign-in").hidden;
  part("sign-in").hidden = !locked;
  part("workspace").hidden = part("transfer").hidden = locked;
  if (locked !== wasLocked) (locked ? token : newContent).focus();
}

/**
 * Sends writes in the order in which they were made, and shows the state after each.
 * @template T
 * @param {() => Promise<T>} send
 * @returns {Promise<T>}
 */
function write(send) {
  const result = lastWrite.then(send).finally(refresh);
  lastWrite = result.catch(() => {});
  return result;
}

/** @param {string} status */
function announce(status) {
  setText(part("failure"), "");
  setText(part("status"), status);
  clearTimeout(statusTimer);
  statusTimer = window.setTimeout(() => setText(part("status"), ""), STATUS_MILLISECONDS);
}

/**
 * Shows what `action` returns, or why it failed.
 * @param {() => Promise<string>} action
 * @returns {Promise<void>}
 */
async function report(action) {
  try {
    announce(await action());
  } catch (error) {
    announce("");
    setText(part("failure"), sentence(error));
  }
}

/** @param {Directive} directive */
function confirmDeletion({ id, content }) {
  setText(part("confirm-text"), content);
  part("confirm-yes").onclick = () => {
    dialog.close();
    part("list-title").focus({ preventScroll: true });
    report(async () => {
      await write(() => api.remove(id));
      return "Deleted.";
    });
  };
  dialog.showModal();
}

part("confirm-no").addEventListener("click", () => dialog.close());

onSubmitText(find("#add", HTMLFormElement), (content) =>
  write(async () => {
    const directive = await api.add(content);
    const existing = `That directive already exists${directive.enabled ? "" : ", and is disabled"}.`;
    announce(list.has(directive.id) ? existing : "Added.");
    newContent.value = "";
  }),
);

part("sign-in").addEventListener("submit", async (event) => {
  event.preventDefault();
  setText(part("token-error"), "");
  // `fetch` throws on a header that is not Latin-1, and no token has such characters.
  api.setToken(token.value.trim().replace(/[^!-~]/g, " "));
  await refresh();
  if (part("sign-in").hidden) token.value = "";
  else setText(part("token-error"), "The server did not accept that token.");
});

part("export").addEventListener("click", () =>
  report(async () => {
    const href = URL.createObjectURL(await api.exportAll());
    Object.assign(document.createElement("a"), { href, download: "directives.json" }).click();
    setTimeout(() => URL.revokeObjectURL(href), STATUS_MILLISECONDS);
    return "Exported to directives.json.";
  }),
);

part("import").addEventListener("click", () => importFile.click());

importFile.addEventListener("change", async () => {
  const file = importFile.files?.[0];
  if (!file) return;
  await report(async () => {
    const { added, existing, config } = await write(() => api.importAll(file)).catch((error) => {
      throw new Error(`the import failed: ${error.message}`);
    });
    return `Imported ${added}. Passed over ${existing} already here and ${config} from a config.`;
  });
  importFile.value = "";
});

/** Waits for each refresh, so that a slow server is not asked faster than it answers. */
async function keepFresh() {
  await lastWrite;
  if (!document.hidden && part("sign-in").hidden) await refresh();
  setTimeout(keepFresh, REFRESH_MILLISECONDS);
}

await refresh();
setTimeout(keepFresh, REFRESH_MILLISECONDS);
