// A tap reaches the control that it was aimed at, or none.

import assert from "node:assert/strict";
import { test } from "node:test";
import { addAll, addSamples } from "./harness.js";
import { PAUSE_MILLISECONDS, PHONE, assertOnScreen, button, look, middleOf, open, press, stopClock, tapAt } from "./page.js";

/** @import { Locator, Page } from "playwright-core" */
/** @import { Prepare } from "./page.js" */

const NOTES = Array.from({ length: 8 }, (_, index) => `Note ${index}.`);

/** @type {Prepare} */
const addRivals = (assistant) => addAll(assistant, ["Answer in French.", "Answer in Dutch.", "Answer in German.", ...NOTES]);

/**
 * Brings a control to the middle of the window, and takes a look at it.
 * @param {Locator} control
 * @returns {Promise<[number, number]>}
 */
async function aimAt(control) {
  await control.evaluate((element) => element.scrollIntoView({ block: "center" }));
  await control.page().clock.fastForward(PAUSE_MILLISECONDS);
  return middleOf(control);
}

/**
 * The clock must be stopped.
 * @param {Locator} control
 * @param {() => Promise<unknown>} between Waits for what the first tap does, however slow the machine.
 * @returns {Promise<void>}
 */
async function doubleTap(control, between) {
  const point = await aimAt(control);
  await tapAt(control.page(), point);
  await between();
  await control.page().clock.fastForward(250);
  await tapAt(control.page(), point);
}

/**
 * @param {Page} page
 * @returns {Promise<() => Promise<string[]>>} What gives the names of the controls pressed from now on.
 */
async function watchPresses(page) {
  const names = await page.evaluateHandle(() => {
    /** @type {string[]} */
    const names = [];
    document.addEventListener("click", ({ target }) => {
      const control = target instanceof Element && target.closest("a, button, input");
      if (control) names.push(control.ariaLabel ?? control.textContent);
    });
    return names;
  });
  return () => names.jsonValue();
}

/** @type {(page: Page, point: [number, number]) => Promise<string | undefined>} */
const controlAt = (page, point) => page.evaluate(([x, y]) => document.elementFromPoint(x, y)?.closest("a, button, input")?.className, point);

test("a double tap on the switch of a row that conflicts switches no other, and the row is named", async (t) => {
  const { page, row, says, stored } = await open(t, { prepare: addRivals, ...PHONE });
  const before = await stored();
  for (const text of ["Answer in French.", "Answer in Dutch.", "Answer in German."]) {
    await stopClock(page);
    await doubleTap(row(text).getByRole("switch"), () => says(`“${text}” is disabled.`));
    await says(`“${text}” is enabled.`);
    assert.deepEqual((await stored()).map(({ enabled }) => enabled), before.map(() => true));
  }
});

test("a double tap on a button presses nothing that takes its place", async (t) => {
  const { page, row, says, stopsSaying, message, edit, remove, texts } = await open(t, { prepare: addRivals, ...PHONE });
  const field = page.getByLabel("Text of the directive");
  await stopClock(page);
  /** @type {(scope: Page | Locator, name: string, between: () => Promise<unknown>) => Promise<void>} */
  const pressesOnce = async (scope, name, between) => {
    const presses = await watchPresses(page);
    await doubleTap(button(scope, name), between);
    assert.deepEqual(await presses(), [name]);
  };

  // With and without warnings under the row, since they decide what moves up.
  for (const text of ["Answer in Dutch.", "Note 3."]) {
    await pressesOnce(row(text), "Edit", () => field.waitFor());
    await field.fill(`${text} Or not.`);
    await pressesOnce(row(text), "Cancel", () => says("Discarded"));
    await pressesOnce(message("Discarded"), "Undo", () => field.waitFor());
    await pressesOnce(row(text), "Save", () => says(`“${text} Or not.” is saved.`));
    assert.ok((await texts()).includes(`${text} Or not.`));
  }

  await remove("Note 0.");
  await says("Deleted “Note 0.”");
  await remove("Note 1.");
  await says("and 1 before it");
  await pressesOnce(page, "Undo", () => says("“Note 1.” is restored."));
  assert.ok(!(await texts()).includes("Note 0."));

  await edit("Note 2.", "Never mind.");
  await press(button(page, "Cancel"));
  await pressesOnce(message("Deleted"), "Close", () => says("Close this Undo?"));
  await pressesOnce(page, "Make it final", () => stopsSaying("Deleted “"));
  await says("Discarded your edit “Never mind.”");
});

test("the second tap of a double tap does not confirm a delete", async (t) => {
  const { page, row, stored } = await open(t, { prepare: addSamples, ...PHONE });
  const before = await stored();
  await stopClock(page);
  await tapAt(page, await aimAt(button(row("joke"), "Delete")));
  const dialogsButton = await middleOf(button(page.getByRole("dialog"), "Delete"));
  await page.clock.runFor(150);
  await tapAt(page, dialogsButton);
  assert.ok(await page.getByRole("dialog").isVisible());
  assert.deepEqual(await stored(), before);

  await page.clock.runFor(1000);
  await tapAt(page, dialogsButton);
  await assertOnScreen(button(page, "Undo"));
});

for (const delay of [400, 1000]) {
  test(`a second tap on a Save that is answered after ${delay} ms presses nothing else`, async (t) => {
    const { line, page, row, says, edit } = await open(t, { prepare: addRivals, usesLine: true, ...PHONE });
    await stopClock(page);
    // Four lines take the room of the field, so that the row's own buttons come to where Save is.
    await edit("Note 3.", "One.\nTwo.\nThree.\nFour.");
    const presses = await watchPresses(page);
    const held = line.hold("answering");
    const point = await aimAt(button(row("Note 3."), "Save"));
    await tapAt(page, point);
    const release = await held;
    await page.clock.runFor(delay);
    release();
    await says("is saved.");
    await page.clock.runFor(200);
    assert.match((await controlAt(page, point)) ?? "nothing", /delete/);
    await tapAt(page, point);
    assert.deepEqual(await presses(), ["Save"]);
  });
}

test("a second tap on a slow Undo presses nothing that a scroll then brings there", async (t) => {
  const { line, page, row, says, remove } = await open(t, { prepare: addRivals, usesLine: true, ...PHONE });
  await stopClock(page);
  await remove("Note 1.");
  await says("Deleted “");
  const [release] = await Promise.all([line.hold("answering"), press(button(page, "Undo"))]);
  const point = await middleOf(button(page, "Restoring…"));
  await page.clock.runFor(1000);
  release();
  await page.locator("#list > li:focus", { hasText: "Note 1." }).waitFor();
  await says("is restored.");
  // Whatever the font, a row's button must end up where the Undo was.
  await button(page.locator("#news"), "Close").press("Enter");
  const [, y] = await middleOf(button(row("Note 4."), "Delete"));
  await page.evaluate((distance) => scrollBy(0, distance), y - point[1]);
  assert.match((await controlAt(page, point)) ?? "nothing", /delete|edit/);
  const presses = await watchPresses(page);
  await tapAt(page, point);
  assert.deepEqual(await presses(), []);
});

test("a tap is dropped, and said to be, where another's change has just put a different row", async (t) => {
  const { assistant, page, row, says, stored } = await open(t, { prepare: (it) => addAll(it, NOTES), ...PHONE });
  await stopClock(page);
  const point = await aimAt(row("Note 3.").getByRole("switch"));
  await assistant.send("DELETE", "/dir_3");
  await look(page);
  await page.clock.runFor(400);
  await tapAt(page, point);
  await says("The page moved just as you tapped, so nothing was done.");
  // The rest of a double tap, though the move is by now long enough ago.
  const presses = await watchPresses(page);
  await page.clock.runFor(250);
  await tapAt(page, point);
  assert.deepEqual(await presses(), []);
  assert.ok((await stored()).every(({ enabled }) => enabled));

  await page.clock.runFor(PAUSE_MILLISECONDS);
  await tapAt(page, point);
  await says("“Note 4.” is disabled.");
});

test("quick taps on the switches of different rows all count", async (t) => {
  const { page, row, says, stored } = await open(t, { prepare: (it) => addAll(it, NOTES), ...PHONE });
  await stopClock(page);
  await aimAt(row("Note 3.").getByRole("switch"));
  for (const text of NOTES.slice(2, 5)) await tapAt(page, await middleOf(row(text).getByRole("switch")));
  await says("“Note 4.” is disabled.");
  assert.deepEqual((await stored()).filter(({ enabled }) => !enabled).map(({ content }) => content), NOTES.slice(2, 5));
});
