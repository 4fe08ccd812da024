// No text is lost to a slip or to a second tab.

import assert from "node:assert/strict";
import { test } from "node:test";
import { addAll, addSamples } from "./harness.js";
import { PHONE, button, confirm, hasFocus, open, press, stopClock, waitUntil } from "./page.js";

/** @import { Prepare } from "./page.js" */

test("deletes are undone with their id, place and state, also after a reload", async (t) => {
  // One date for all, so that it cannot stand in for the place.
  /** @type {Prepare} */
  const prepare = async (assistant) => {
    await addAll(assistant, ["One.", "Two.", "Three.", "Four."]);
    await assistant.send("PATCH", "/dir_1", { enabled: false });
  };
  const { page, says, stopsSaying, remove, shown, stored, texts } = await open(t, { prepare, ...PHONE });
  const [before, shownBefore] = [await stored(), await shown()];
  await remove("Two.");
  await says("Deleted “Two.”");
  await remove("Three.");
  await says("Deleted “Three.” and 1 before it");
  assert.deepEqual(await texts(), ["One.", "Four."]);

  await page.reload();
  await press(button(page, "Undo"));
  await says("is restored.");
  await press(button(page, "Undo"));
  await stopsSaying("Deleted “");
  assert.deepEqual(await stored(), before);
  await page.waitForFunction((text) => [...document.querySelectorAll(".content")].map((it) => it.textContent).join() === text, shownBefore.join());
});

test("closing the offer to undo takes the text out of the browser", async (t) => {
  const { page, says, message, remove } = await open(t, { prepare: addSamples });
  await remove("joke");
  await says("Deleted “");
  await press(button(message("Deleted"), "Close"));
  await press(button(page, "Make it final"));
  // The page follows the delete until it has read the list again.
  await waitUntil(() => page.evaluate(() => !JSON.stringify(sessionStorage).includes("joke")), "the text is still stored");
});

test("an edit outlasts a delete in another tab, and can be added as new", async (t) => {
  const a = await open(t, { prepare: addSamples });
  const b = await a.openTab();
  await a.edit("metric", "Use SI");
  await b.remove("metric");
  await b.says("Deleted “");
  await a.skipWait();
  await a.says("This directive was deleted while you were editing.");
  await a.page.keyboard.type(" units.");
  await a.page.keyboard.press("Escape");
  await a.page.reload();
  assert.equal(await a.row("metric").getByRole("textbox").inputValue(), "Use SI units.");
  await press(button(a.page, "Add as new"));
  await a.says("is added.");
  assert.equal((await a.texts()).at(-1), "Use SI units.");
  assert.equal(await a.row("metric").count(), 0);
});

test("a save that finds the directive deleted keeps the text", async (t) => {
  const { assistant, page, row, says, edit, texts } = await open(t, { prepare: addSamples });
  await edit("metric", "Use SI units.");
  await stopClock(page);
  await assistant.send("DELETE", "/dir_2");
  await page.keyboard.press("Enter");
  await says("Add as new");
  assert.equal(await row("metric").getByRole("textbox").inputValue(), "Use SI units.");
  assert.equal((await texts()).length, 3);
});

for (const hasSeenIt of [false, true]) {
  test(`the later of two edits is refused, ${hasSeenIt ? "after" : "before"} its tab has seen the first`, async (t) => {
    const a = await open(t, { prepare: addSamples });
    const b = await a.openTab();
    await a.edit("metric", "From A.");
    await b.edit("metric", "From B.");
    await stopClock(a.page);
    await b.page.keyboard.press("Enter");
    await b.says("is saved.");
    if (hasSeenIt) {
      await a.page.clock.resume();
      await a.page.reload();
      await a.says("changed elsewhere");
    }

    const field = a.page.getByLabel("Text of the directive");
    for (let tries = 0; tries < 2; tries++) {
      await field.press("Enter");
      await a.says("Your text was not saved");
    }
    assert.equal(await a.page.locator(".theirs").innerText(), "From B.");
    assert.equal(await field.inputValue(), "From A.");
    assert.equal((await a.texts())[2], "From B.");
    await a.page.clock.resume();
    await press(button(a.page, "Replace with mine"));
    await a.says("is saved.");
    assert.equal((await a.texts())[2], "From A.");
  });
}

test("a refusal for another's edit goes when that directive is deleted", async (t) => {
  const { assistant, page, says, stopsSaying, skipWait, edit } = await open(t, { prepare: addSamples });
  await edit("metric", "Mine.");
  await assistant.send("PATCH", "/dir_2", { content: "Theirs." });
  await page.keyboard.press("Enter");
  await says("the newer text above");
  await assistant.send("DELETE", "/dir_2");
  await skipWait();
  await says("Add as new");
  await stopsSaying("the newer text above");
});

test("others' writes to other rows, or to its switch, do not disturb an edit", async (t) => {
  const { assistant, page, row, says, skipWait, edit, stored } = await open(t, { prepare: addSamples });
  await edit("metric", "Half");
  await assistant.send("DELETE", "/dir_0");
  await assistant.send("PATCH", "/dir_2", { enabled: false });
  await assistant.send("POST", "", { content: "Added by the model." });
  await skipWait();
  await row("Added by the model.").waitFor();
  assert.equal(await row("French").count(), 0);
  await page.keyboard.type(" typed.\n");
  await says("is saved.");
  const [, saved] = await stored();
  assert.deepEqual([saved?.content, saved?.enabled], ["Half typed.", false]);
});

test("a delete of a text that another tab has changed is refused, and shows both", async (t) => {
  const a = await open(t, { prepare: addSamples });
  const b = await a.openTab();
  await press(button(a.row("metric"), "Delete"));
  await b.edit("metric", "From B.");
  await b.page.keyboard.press("Enter");
  await b.says("is saved.");
  await a.skipWait();
  await a.row("From B.").waitFor();
  await confirm(a.page);
  await a.says("Not deleted");
  assert.match(await a.page.getByRole("dialog").innerText(), /Use metric units\.\s+.*\s*From B\./);
  assert.equal((await a.texts())[2], "From B.");
  await confirm(a.page);
  await a.says("Deleted “From B.”");
});

test("drafts survive Escape, a search, a reload and a slip on Cancel", async (t) => {
  const { page, row, says, edit, texts } = await open(t, { prepare: addSamples });
  const field = page.getByLabel("Text of the directive");
  await page.getByLabel("New directive").fill("Not yet\nadded");
  await page.keyboard.press("Escape");
  await edit("metric", "Use SI");
  await page.keyboard.press("Escape");
  await says("Has an unsaved edit");
  assert.ok(await hasFocus(button(row("metric"), "Edit")));
  await page.reload();
  await press(button(row("metric"), "Edit"));
  await page.keyboard.type(" units.");
  await page.getByLabel("Search").fill("joke");
  assert.ok(await field.isVisible());

  await page.reload();
  assert.equal(await field.inputValue(), "Use SI units.");
  assert.equal(await page.getByLabel("New directive").inputValue(), "Not yet\nadded");
  await press(button(page, "Cancel"));
  assert.equal(await field.count(), 0);
  await press(button(page, "Undo"));
  await field.press("Enter");
  await says("is saved.");
  assert.equal((await texts())[2], "Use SI units.");
  await press(button(page, "Add"));
  await says("is added.");

  await page.reload();
  await row("Use SI units.").waitFor();
  assert.deepEqual([await field.count(), await page.getByLabel("New directive").inputValue()], [0, ""]);
});

test("works where the browser's storage is blocked", async (t) => {
  const block = () => Object.defineProperty(window, "sessionStorage", { get: () => { throw new DOMException("", "SecurityError"); } });
  const { page, says } = await open(t, { token: "secret", prepare: (_, context) => context.addInitScript(block) });
  await page.keyboard.type("secret\n");
  await page.locator("#workspace").waitFor();
  await page.keyboard.type("Be brief.\n");
  await says("is added.");
});
