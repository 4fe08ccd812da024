// @ts-check
// A tap reaches the control that it was aimed at, or none. The page holds still around the last
// tap, and where a control must give way to another, the tap that was on its way is dropped.

/** @typedef {{ control: Element, box: DOMRect, scrolls: boolean }} Place */

/** The longest gap within a double tap, and about what a hand needs to follow a move. */
export const REACTION_MILLISECONDS = 500;

/** On a button that is there to be pressed several times, only a tap sooner than this is a double tap. */
const REPEAT_MILLISECONDS = 300;

/** How far apart the taps of a double tap may land. */
const FINGER_PIXELS = 32;

const CONTROLS = "a, button, input, select, textarea";
const root = document.documentElement;

/** @type {{ control: Element | null, x: number, y: number } | null} The first of a run of quick taps. One that missed has no control. */
let firstTap = null;
let lastPressTime = 0;
let hasJustActed = false;
let actionTimer = 0;
let isDropping = false;
let tellOfMiss = () => {};

/** @type {Set<Place>} Where the controls were before each move that a hand cannot have followed yet. */
const glimpses = new Set();
let hasGlimpsed = false;
/** Who scrolls the page aims anew at what scrolls with it. */
let glimpsedScroll = 0;

/** @type {{ element: HTMLElement, top: number } | null} The row or form that is held still. */
let held = null;

/** @type {(listener: () => void) => void} For a dropped tap that was not just a repeat. */
export const onMiss = (listener) => void (tellOfMiss = listener);

/** Call this before drawing anything that may move or cover a control. */
export function beforeMove() {
  if (hasGlimpsed) return;
  hasGlimpsed = true;
  queueMicrotask(() => (hasGlimpsed = false));
  forgetIfScrolled();
  // What follows at once on the user's action is expected, but a switch is too like the next, and
  // an impatient finger comes back to what it has pressed.
  const controls = [...document.querySelectorAll(hasJustActed ? ".toggle" : CONTROLS)];
  const places = placesOf(firstTap?.control ? [...controls, firstTap.control] : controls);
  for (const place of places) glimpses.add(place);
  setTimeout(() => places.forEach((place) => glimpses.delete(place)), REACTION_MILLISECONDS);
}

/** For moves that nobody can have seen. */
export const forgetMoves = () => glimpses.clear();

/** @param {HTMLElement} element Where the user has asked to go, perhaps a while ago. */
export function scrollToShow(element) {
  forgetIfScrolled();
  hold(null);
  element.scrollIntoView({ block: element.offsetHeight < innerHeight / 2 ? "center" : "start" });
  glimpsedScroll = scrollY;
}

/**
 * Scrolls no more than is needed, once the page is drawn.
 * @param {HTMLElement} element
 * @param {HTMLElement} control The part to show if not all of it fits.
 */
export function keepInView(element, control) {
  queueMicrotask(() => {
    forgetIfScrolled();
    element.scrollIntoView({ block: "nearest" });
    control.scrollIntoView({ block: "nearest" });
    glimpsedScroll = scrollY;
  });
}

/**
 * @param {Element[]} controls
 * @returns {Place[]} Of those in the window, with nothing over them.
 */
function placesOf(controls) {
  const places = controls.map((control) => ({ control, box: control.getBoundingClientRect(), scrolls: !control.closest("footer") }));
  return places.filter(({ control, box }) => {
    return isInWindow(box) && control.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
  });
}

/** @type {(box: DOMRect) => boolean} */
export const isInWindow = ({ top, bottom }) => bottom > 0 && top < innerHeight;

/** @type {(target: EventTarget | null, selector: string) => Element | null} */
const around = (target, selector) => (target instanceof Element ? target.closest(selector) : null);

function forgetIfScrolled() {
  if (scrollY !== glimpsedScroll) for (const place of glimpses) if (place.scrolls) glimpses.delete(place);
  glimpsedScroll = scrollY;
}

/** @param {typeof firstTap} tap */
function noteAction(tap) {
  [firstTap, hasJustActed] = [tap, true];
  clearTimeout(actionTimer);
  actionTimer = window.setTimeout(() => ([firstTap, hasJustActed] = [null, false]), REACTION_MILLISECONDS);
}

/**
 * @param {MouseEvent} press
 * @returns {boolean}
 */
function isAimed({ target, clientX: x, clientY: y, timeStamp }) {
  const control = around(target, CONTROLS);
  if (firstTap && Math.hypot(x - firstTap.x, y - firstTap.y) < FINGER_PIXELS) {
    noteAction(firstTap);
    repeatPress(firstTap.control, timeStamp);
    // A second tap flips a switch back, or selects a word. No other button needs one.
    return control !== null && control === firstTap.control && control.matches("input, select, textarea");
  }
  lastPressTime = timeStamp;
  forgetIfScrolled();
  const wasThere = [...glimpses].filter(({ box }) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom);
  const hasMissed = wasThere.some((place) => place.control !== control);
  noteAction(hasMissed ? { control: null, x, y } : control && { control, x, y });
  if (!hasMissed || !control?.matches("a, button, .toggle")) return true;
  tellOfMiss();
  return false;
}

/**
 * Hands a further tap to the button that took the first, which may have moved since.
 * @param {Element | null} control
 * @param {number} time
 */
function repeatPress(control, time) {
  if (!(control instanceof HTMLElement) || !control.isConnected || !control.matches(".repeatable")) return;
  if (time - lastPressTime < REPEAT_MILLISECONDS) return;
  lastPressTime = time;
  control.click();
}

/** @param {Event} event */
function drop(event) {
  event.preventDefault();
  event.stopPropagation();
}

/** @param {Element | null} element */
function hold(element) {
  held = element instanceof HTMLElement ? { element, top: element.getBoundingClientRect().top + scrollY } : null;
  // The browser would hold some other element still.
  root.style.overflowAnchor = held ? "none" : "";
}

/** A page that shrinks while its end is in the window would slide down. */
function keepLength() {
  const windowEnd = Math.min(Math.ceil(scrollY) + root.clientHeight, document.body.offsetHeight);
  document.body.style.minHeight = `max(100dvh, ${windowEnd}px)`;
}

new MutationObserver(() => {
  if (held?.element.offsetParent) {
    const { element, top } = held;
    hold(element);
    scrollBy(0, held.top - top);
  }
  if (glimpses.size > 0) glimpsedScroll = scrollY;
}).observe(document.body, { subtree: true, childList: true, attributeFilter: ["hidden", "class", "data-text"] });

// A tap on a touch screen ends in these two as well, and the first is what moves the focus.
addEventListener("mousedown", (event) => (isDropping = event.button === 0 && !isAimed(event)) && drop(event), true);
addEventListener(
  "click",
  (event) => {
    // A click by keyboard counts no taps.
    if (isDropping && event.detail > 0) return drop(event);
    keepLength();
    hold(around(event.target, "#list > li, #add"));
  },
  true,
);

addEventListener(
  "keydown",
  (event) => {
    noteAction(null);
    // A held Enter would press each control that takes the focus.
    if (event.repeat && event.key === "Enter" && !event.shiftKey) drop(event);
  },
  true,
);
addEventListener("input", ({ target }) => target instanceof HTMLTextAreaElement && noteAction(null), true);

addEventListener("focusin", ({ target }) => target instanceof Node && !held?.element.contains(target) && hold(null));
addEventListener("resize", () => hold(held?.element ?? null));
addEventListener("scroll", () => {
  keepLength();
  if (held && !isInWindow(held.element.getBoundingClientRect())) hold(null);
});
