// @ts-check
// Searches and filters the list, and leads to a row.

import { find, hasFocus, part, setText } from "./dom.js";
import { state } from "./state.js";
import { scrollToShow } from "./steady.js";

/** @import { Directive } from "./api.js" */

const search = find("#search", HTMLInputElement);
const kind = find("#kind", HTMLSelectElement);

/** @type {(id: string) => string} */
export const rowId = (id) => `row-${id}`;

/**
 * Drops case and accents, and undoes what keyboards make of quotes and dashes.
 * @param {string} text
 * @returns {string}
 */
function fold(text) {
  const plain = text.replace(/[‘’‚‛‹›ʼ′`´]/g, "'").replace(/[“”„‟«»″]/g, '"').normalize("NFKD");
  return plain.replace(/[\u0300-\u036F]/g, "").replace(/\p{Dash}+/gu, "-").toUpperCase();
}

/** A row that is being worked on stays, even when it no longer matches. */
export function applyFilter() {
  const words = fold(search.value).split(/\s+/).filter(Boolean);
  const inConflict = new Set(state.conflicts.flatMap(({ first, second }) => [first, second]));
  /** @type {Record<string, (directive: Directive) => boolean>} */
  const kinds = {
    enabled: ({ enabled }) => enabled,
    disabled: ({ enabled }) => !enabled,
    conflict: ({ id }) => inConflict.has(id),
    user: ({ source }) => source === "user",
    config: ({ source }) => source === "config",
  };
  const isOfKind = kinds[kind.value];
  let matches = 0;
  for (const directive of state.directives.values()) {
    const text = words.length > 0 ? fold(directive.content) : "";
    const isMatch = (isOfKind?.(directive) ?? true) && words.every((word) => text.includes(word));
    if (isMatch) matches += 1;
    const row = document.getElementById(rowId(directive.id));
    if (row) row.hidden = !isMatch && !hasFocus(row) && !row.classList.contains("editing");
  }
  const isFiltered = isOfKind !== undefined || words.length > 0;
  const count = matches > 0 ? `Found ${matches} of ${state.directives.size}.` : "No directive matches.";
  setText(part("#matches"), isFiltered ? count : "");
  part("#show-all").hidden = !isFiltered;
}

/** @param {string} value */
function showOnly(value) {
  search.value = "";
  kind.value = value;
  applyFilter();
}

/**
 * Brings a directive's row into view and into focus, past any filter. An open editor takes the focus.
 * @param {string} id
 */
export function reveal(id) {
  const row = document.getElementById(rowId(id));
  if (!row) return;
  if (row.hidden) showOnly("all");
  (row.querySelector("textarea") ?? row).focus({ preventScroll: true });
  scrollToShow(row);
}

search.addEventListener("input", applyFilter);
kind.addEventListener("change", applyFilter);
part("#show-conflicts").addEventListener("click", () => showOnly("conflict"));
part("#show-all").addEventListener("click", () => {
  part("#list-title").focus();
  showOnly("all");
});
