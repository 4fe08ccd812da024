// @ts-check
// Conflicts, as each of the two directives sees them.

import * as api from "./api.js";
import { button, counted, hasFocus, linkTo, make, quote, setText } from "./dom.js";
import { reveal, rowId } from "./filter.js";
import { on, state } from "./state.js";
import { beforeMove } from "./steady.js";

/** @import { Conflict, Directive } from "./api.js" */
/** @typedef {{ other: Directive, reason: string, wins: boolean }} Warning */

const SHOWN_AT_FIRST = 3;

/** The server's list of all conflicts may leave out some of a directive that has this many. */
const MANY = 16;

/** @type {WeakMap<Conflict[], Map<string, Warning[]>>} */
const sorted = new WeakMap();

/** @type {Map<string, Promise<Conflict[]>>} By id, for the list as it is now. */
const fetched = new Map();

on("change", () => fetched.clear());

/**
 * Each directive's warnings, the strongest opponent first, and so the losses before the wins.
 * @param {Conflict[]} conflicts
 * @returns {Map<string, Warning[]>}
 */
function byDirective(conflicts) {
  const known = sorted.get(conflicts);
  if (known) return known;
  const places = new Map([...state.directives.keys()].map((id, place) => [id, place]));
  /** @type {(directive: Directive) => number} */
  const strength = ({ id, source }) => (places.get(id) ?? 0) + (source === "config" ? places.size : 0);
  /** @type {Map<string, Warning[]>} */
  const warnings = new Map();
  /** @type {(own: Directive, other: Directive, reason: string) => void} */
  const warn = (own, other, reason) => {
    const list = warnings.get(own.id) ?? [];
    list.push({ other, reason, wins: strength(own) > strength(other) });
    warnings.set(own.id, list);
  };
  for (const { first, second, reason } of conflicts) {
    const [earlier, later] = [state.directives.get(first), state.directives.get(second)];
    if (!earlier || !later) continue;
    warn(earlier, later, reason);
    warn(later, earlier, reason);
  }
  for (const list of warnings.values()) list.sort((a, b) => strength(b.other) - strength(a.other));
  sorted.set(conflicts, warnings);
  return warnings;
}

/** @type {(id: string) => Warning[]} */
const warningsOf = (id) => byDirective(state.conflicts).get(id) ?? [];

/** @type {() => boolean} */
export const mayLackPairs = () => [...byDirective(state.conflicts).values()].some(({ length }) => length >= MANY);

/**
 * @param {string} id
 * @returns {Promise<Warning[]>}
 */
export async function allWarningsOf(id) {
  if (warningsOf(id).length < MANY) return warningsOf(id);
  const conflicts = fetched.get(id) ?? api.conflictsOf(id).catch(() => state.conflicts);
  fetched.set(id, conflicts);
  return byDirective(await conflicts).get(id) ?? [];
}

/** @type {(id: string) => string} A sentence to follow the news of a change, or nothing. */
export const conflictNote = (id) => (warningsOf(id).length > 0 ? " It probably conflicts with another directive." : "");

/** The warnings in one row. */
export class Warnings {
  #id;
  #element;
  #list = make("ul", {});
  #more = button("", () => this.#toggle());
  #isOpen = false;
  #isInView = false;
  #turn = 0;

  /**
   * @param {string} id
   * @param {HTMLElement} element
   */
  constructor(id, element) {
    this.#id = id;
    this.#element = element;
    element.append(this.#list, this.#more);
    // A loss may be among the pairs left out, and a request for every row would be too many.
    new IntersectionObserver((entries) => {
      this.#isInView = entries.at(-1)?.isIntersecting ?? false;
      if (this.#isInView) this.show();
    }).observe(element);
  }

  /** @returns {Promise<void>} */
  async show() {
    const turn = ++this.#turn;
    const warnings = this.#isOpen || this.#isInView ? await allWarningsOf(this.#id) : warningsOf(this.#id);
    if (turn !== this.#turn) return;
    const folded = warnings.length - SHOWN_AT_FIRST;
    const lines = (this.#isOpen ? warnings : warnings.slice(0, SHOWN_AT_FIRST)).map(line);
    const isSame = make("ul", {}, ...lines).isEqualNode(this.#list);
    if (!isSame) beforeMove();

    const hadFocus = hasFocus(this.#element);
    this.#element.hidden = warnings.length === 0;
    this.#more.hidden = folded <= 0;
    this.#more.ariaExpanded = String(this.#isOpen);
    setText(this.#more, this.#isOpen ? "Show fewer" : `Show ${counted(folded, "more conflict")}`);
    if (isSame) return;
    this.#list.replaceChildren(...lines);
    if (hadFocus && !hasFocus(this.#element)) this.#element.closest("li")?.focus({ preventScroll: true });
  }

  #toggle() {
    this.#isOpen = !this.#isOpen;
    this.show();
  }
}

/**
 * @param {Warning} warning
 * @returns {HTMLElement}
 */
function line({ other, reason, wins }) {
  const link = make("a", { href: linkTo(rowId(other.id)) }, quote(other.content));
  link.addEventListener("click", (event) => {
    event.preventDefault();
    reveal(other.id);
  });
  return make("li", {}, wins ? "Wins over " : make("strong", {}, "Loses to "), link, `: ${reason}.`);
}
