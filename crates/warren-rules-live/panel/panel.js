// @ts-check
// Starts the page, and draws it after each change.

import "./add.js";
import "./connection.js";
import "./transfer.js";
import { ownerName } from "./api.js";
import { showUndo } from "./deletion.js";
import { counted, linkTo, make, part, setText } from "./dom.js";
import { leadBack, showDiscards } from "./drafts.js";
import { showList } from "./list.js";
import { showOutcomes } from "./outcomes.js";
import { keepFresh, on, state } from "./state.js";
import { forgetMoves } from "./steady.js";
import { owner } from "./storage.js";
import { mayLackPairs } from "./warnings.js";

function showOwner() {
  const name = ownerName(owner ?? "");
  part("#owner").replaceChildren(...(name ? ["The list of ", make("bdi", {}, name)] : ["The default list"]));
  if (name) document.title = `Directives of ${name}`;
}

function showSummary() {
  const { directives, conflicts } = state;
  const enabled = [...directives.values()].filter((directive) => directive.enabled).length;
  const count = `${mayLackPairs() ? "At least " : ""}${counted(conflicts.length, "conflict")}`;
  const summary = `${enabled} of ${directives.size} enabled. ${conflicts.length > 0 ? count : "No conflicts"} found.`;
  setText(part("#summary"), directives.size > 0 ? summary : "None yet. Add the first above.");
  part("#show-conflicts").hidden = conflicts.length === 0;
  part("#list-tools").hidden = directives.size === 0;
}

function showBlock() {
  const { block } = state;
  setText(part("#block"), block);
  setText(part("#size"), block ? `${counted(new Blob([block]).size, "byte")}, in every prompt.` : "Nothing yet.");
}

for (const link of document.querySelectorAll("a")) link.href = linkTo(link.hash.slice(1));

on("load", () => {
  part("#workspace").hidden = part("#transfer").hidden = false;
  showOwner();
  requestAnimationFrame(() => {
    // The browser looked for the address's target before the list was there.
    if (!leadBack()) document.getElementById(location.hash.slice(1))?.scrollIntoView();
    forgetMoves();
  });
});

on("change", () => {
  showList();
  showSummary();
  showBlock();
  showUndo();
  showDiscards();
  showOutcomes();
});
on("contact", showOutcomes);
on("filter", showOutcomes);

await keepFresh();
