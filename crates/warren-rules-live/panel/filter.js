// @ts-check
// Searches and filters the list, and leads to a row.

import { find, hasFocus, part, setText } from "./dom.js";
import { emit, on, state } from "./state.js";
import { scrollToShow } from "./steady.js";

/** @import { Directive } from "./api.js" */

const search = find("#search", HTMLInputElement);
const kind = find("#kind", HTMLSelectElement);

/** @type {(id: string) => string} */
export const rowId = (id) => `row-${id}`;

/** @type {(id: string) => boolean} */
export const isFilteredOut = (id) => document.getElementById(rowId(id))?.hidden === true;

/** Accents, and the points and vowel marks of Hebrew, Arabic and Syriac. In other scripts, a mark spells the word. */
const OPTIONAL_MARKS = /(?=\p{Mn})[\u0300-\u036F\u0591-\u074A\u0897-\u08FF\uFB1E]/gu;

/** Arabic's tatweel, which only stretches a word, and its small waw and yeh, which are vowel marks. */
const OPTIONAL_LETTERS = /[\u0640\u06E5\u06E6]/g;

/**
 * Drops case, accents and vowel marks, and undoes what keyboards make of quotes and dashes.
 * @param {string} text
 * @returns {string}
 */
function fold(text) {
  const plain = text.replace(/[‘’‚‛‹›ʼ′`´]/g, "'").replace(/[“”„‟«»″]/g, '"').normalize("NFKD");
  // Alef wasla is an alef with a mark, though Unicode does not take it apart.
  const bare = plain.replace(OPTIONAL_MARKS, "").replace(OPTIONAL_LETTERS, "").replaceAll("\u0671", "\u0627");
  return bare.replace(/\p{Dash}+/gu, "-").toUpperCase();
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
  emit("filter");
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

on("filter", applyFilter);
search.addEventListener("input", () => emit("filter"));
kind.addEventListener("change", () => emit("filter"));
part("#show-conflicts").addEventListener("click", () => showOnly("conflict"));
part("#show-all").addEventListener("click", () => {
  part("#list-title").focus();
  showOnly("all");
});
