// @ts-check
// The messages at the foot of the window. Each subject has its own, so that no news wipes another's.

import { counted, make, part } from "./dom.js";
import { Message } from "./messages.js";
import { onMiss } from "./steady.js";

/** @import { Phrase } from "./dom.js" */

/**
 * @typedef {object} Item
 * @property {Phrase} phrase
 * @property {"passing" | "lasting" | "error"} [kind] Only the first, which is the default, goes by itself.
 * @property {HTMLElement[]} [actions]
 * @property {() => void} [onEnd] For when it is closed or has passed.
 * @property {() => void} [onClose] Takes the place of closing it, for one that must ask first.
 *
 * @typedef {{ element: HTMLElement, message: Message, timer: number, end: () => void, close: () => void }} Slot
 */

const PASSING_MILLISECONDS = 6000;

/** More would cover a phone's screen with what the list shows anyway. */
const MAX_PASSING = 2;

const stack = part("#news");

/** @type {Map<unknown, Slot>} By subject, oldest first. */
const slots = new Map();

/**
 * @param {unknown} subject
 * @param {Item} item
 */
export function tell(subject, { phrase, kind = "passing", actions, onEnd, onClose }) {
  const slot = slots.get(subject) ?? newSlot();
  slots.set(subject, slot);
  slot.end = () => {
    withdraw(subject);
    onEnd?.();
  };
  slot.close = onClose ?? slot.end;
  if (!slot.message.show(phrase, actions, () => slot.close())) return;
  // It is now the newest, also if it takes the place of an old error.
  slots.delete(subject);
  slots.set(subject, slot);
  slot.element.className = `message ${kind}`;
  // Those that pass are on top, then the newest, so that none that lasts moves by itself.
  const firstLasting = stack.querySelector(":scope > :not(.passing)");
  if (!slot.element.isConnected) stack.insertBefore(slot.element, kind === "passing" ? stack.firstChild : firstLasting);
  stack.scrollTop = 0;
  showOverflow();

  clearTimeout(slot.timer);
  slot.timer = kind === "passing" ? window.setTimeout(() => slot.end(), PASSING_MILLISECONDS) : 0;
  const passing = [...slots.values()].filter(({ timer }) => timer !== 0);
  for (const { end } of passing.slice(0, -MAX_PASSING)) end();
}

/** @param {unknown} subject */
export function withdraw(subject) {
  const slot = slots.get(subject);
  if (!slot) return;
  slots.delete(subject);
  clearTimeout(slot.timer);
  slot.message.clear();
  slot.element.remove();
  showOverflow();
}

/** A phone shows no scroll bar. */
function showOverflow() {
  delete stack.dataset.overflow;
  if (stack.scrollHeight > stack.clientHeight) stack.dataset.overflow = `${counted(slots.size, "message")}. Scroll to see all.`;
}

/** @param {unknown} subject */
export function focusAction(subject) {
  slots.get(subject)?.element.querySelector("button")?.focus();
}

/** @returns {Slot} */
function newSlot() {
  const element = make("div", {});
  return { element, message: new Message(element), timer: 0, end: () => {}, close: () => {} };
}

onMiss(() => tell("miss", { phrase: ["The page moved just as you tapped, so nothing was done."] }));

addEventListener("resize", showOverflow);

// Whatever takes the focus must come to rest above the messages.
new ResizeObserver(() => {
  document.documentElement.style.scrollPaddingBottom = `calc(${part("footer").offsetHeight}px + 2rem)`;
}).observe(part("footer"));
