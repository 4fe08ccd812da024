// @ts-check
// The list of directives.

import { Row } from "./row.js";

/** @import { Conflict, Directive } from "./api.js" */
/** @import { Actions, Warning } from "./row.js" */

export class List {
  /** @type {Map<string, Row>} */
  #rows = new Map();
  #element;
  #actions;

  /**
   * @param {HTMLElement} element
   * @param {Actions} actions
   */
  constructor(element, actions) {
    this.#element = element;
    this.#actions = actions;
  }

  /**
   * @param {string} id
   * @returns {boolean}
   */
  has(id) {
    return this.#rows.has(id);
  }

  /**
   * Rows that stay are not rebuilt, so they keep the focus and any text being edited.
   * @param {Directive[]} directives
   * @param {Conflict[]} conflicts
   */
  show(directives, conflicts) {
    const warnings = warningsById(directives, conflicts);
    for (const [id, row] of this.#rows) {
      if (warnings.has(id)) continue;
      row.element.remove();
      this.#rows.delete(id);
    }
    let next = this.#element.firstElementChild;
    for (const directive of directives) {
      const row = this.#rows.get(directive.id) ?? new Row(directive, this.#actions);
      this.#rows.set(directive.id, row);
      row.show(directive, warnings.get(directive.id) ?? []);
      if (row.element === next) next = next.nextElementSibling;
      else this.#element.insertBefore(row.element, next);
    }
  }
}

/**
 * @param {Directive[]} directives
 * @param {Conflict[]} conflicts
 * @returns {Map<string, Warning[]>} An entry for each directive.
 */
function warningsById(directives, conflicts) {
  const byId = new Map(directives.map((directive) => [directive.id, directive]));
  /** @type {Map<string, Warning[]>} */
  const warnings = new Map(directives.map(({ id }) => [id, []]));
  for (const { first, second, reason } of conflicts) {
    const [earlier, later] = [byId.get(first), byId.get(second)];
    if (!earlier || !later) continue;
    const laterWins = earlier.source === later.source;
    warnings.get(first)?.push({ other: later, reason, wins: !laterWins });
    warnings.get(second)?.push({ other: earlier, reason, wins: laterWins });
  }
  return warnings;
}
