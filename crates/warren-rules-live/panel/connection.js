// @ts-check
// Tells when the server or its storage fails, and asks for the token.

import { button, find, hasFocus, part, setText } from "./dom.js";
import { Message, causeOf } from "./messages.js";
import { tell, withdraw } from "./news.js";
import { on, refresh, state } from "./state.js";
import { beforeMove } from "./steady.js";
import { owner, setToken } from "./storage.js";
import { exportAll } from "./transfer.js";

const form = part("#sign-in");
const field = find("#token", HTMLInputElement);
const tokenError = new Message(part(".error", form));
const fault = new Message(part("#fault"));

let hasTriedToken = false;
let wasOutOfReach = false;
/** @type {HTMLElement} */
let lastTypedIn = part("#content");

on("contact", () => {
  showSignIn();
  showFault();
  if (wasOutOfReach && !state.serverFault) tell("server", { phrase: ["The server is back."] });
  wasOutOfReach = owner !== null && state.serverFault?.status === 0;
  if (wasOutOfReach) withdraw("server");
});

function showFault() {
  const { serverFault, storageFault } = state;
  const isLoaded = owner !== null;
  part("#loading").hidden = isLoaded || !form.hidden;
  if (serverFault?.needsToken && isLoaded) {
    fault.show(["The server needs its token. What you type is kept."], [button("Enter token", () => field.focus())]);
  } else if (serverFault && form.hidden) {
    const effect = isLoaded ? "This page may be out of date" : "The directives are not loaded";
    fault.show([`${effect}: ${causeOf(serverFault)}`]);
  } else if (storageFault && !serverFault) {
    fault.show([`The server's storage is failing: ${causeOf(storageFault)}`], [button("Export the list", exportAll)]);
  } else {
    fault.clear();
  }
}

function showSignIn() {
  const { serverFault } = state;
  if (!serverFault) return closeSignIn();
  if (serverFault.needsToken && form.hidden) {
    beforeMove();
    form.hidden = false;
    // Once the list is there, the user may be typing, and the rest would go into this field.
    if (owner === null) field.focus();
  }
  if (!hasTriedToken) return;
  const unchecked = `The token is not checked yet: ${causeOf(serverFault)} This page keeps trying.`;
  tokenError.show([serverFault.needsToken ? "The server did not accept that token." : unchecked]);
}

function closeSignIn() {
  if (form.hidden) return;
  beforeMove();
  if (hasFocus(form)) (lastTypedIn.offsetParent ? lastTypedIn : part("#content")).focus();
  form.hidden = true;
  field.value = "";
  hasTriedToken = false;
  tokenError.clear();
}

document.addEventListener("focusin", ({ target }) => {
  if (target instanceof HTMLTextAreaElement) lastTypedIn = target;
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  hasTriedToken = false;
  tokenError.clear();
  // `fetch` throws on a header that is not Latin-1, and no token has such characters.
  setToken(field.value.trim().replace(/[^!-~]/g, " "));
  setText(part(".primary", form), "Checking…");
  await refresh();
  setText(part(".primary", form), "Unlock");
  hasTriedToken = !form.hidden;
  showSignIn();
});
