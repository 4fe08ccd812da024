// No message wipes another, and an offer to undo lasts until it is closed.

import assert from "node:assert/strict";
import { test } from "node:test";
import { addAll, addSamples } from "./harness.js";
import { PHONE, assertAccessible, assertOnScreen, button, chooseFile, exportOf, look, open, press, stopClock } from "./page.js";

test("a switch that failed is still told when the next one works", async (t) => {
  const { line, page, row, says, toggle, stored } = await open(t, { prepare: addSamples, usesLine: true, ...PHONE });
  const held = line.hold("sending");
  await toggle("metric");
  const release = await held;
  await page.clock.fastForward(14_000);
  await toggle("French");
  await page.clock.fastForward(1000);
  await says("“Answer in French.” is disabled.");
  await page.clock.fastForward(10_000);
  await assertOnScreen(page.getByText("“Use metric units.” is not disabled."));
  assert.ok(await row("metric").getByRole("switch").isChecked());
  assert.deepEqual((await stored()).map(({ enabled }) => enabled), [false, false, true, true]);

  release();
  await says("“Use metric units.” is disabled after all.");
  assert.equal(await page.getByText("is not disabled").count(), 0);
});

test("after an outage, each change that was dropped is named, also past a reload", async (t) => {
  const tab = await open(t, { prepare: addSamples, ...PHONE });
  const { assistant, page, says, message, news, skipWait, toggle, stored } = tab;
  const before = await stored();
  await assistant.stop();
  await toggle("joke");
  await says("may not have been enabled");
  await tab.remove("French");
  await says("may not have been deleted");
  await tab.edit("metric", "Use SI units.");
  await press(button(page, "Save"));
  await says("may not have been saved");
  await tab.add("Be brief.");
  await says("may not have been added");

  await assistant.start();
  await skipWait();
  const dropped = [
    "“Be brief.” is not added. Try again.",
    "“Use SI units.” is not saved. Try again.",
    "“Answer in French.” is not deleted. Try again.",
    "“End each reply with a joke.” is not enabled. Try again.",
  ];
  await says("The server is back.");
  await page.clock.fastForward(60_000);
  assert.deepEqual(await news(), dropped);
  assert.deepEqual(await stored(), before);
  for (const text of dropped) await assertOnScreen(page.getByText(text));

  await page.reload();
  await says("is not added");
  assert.deepEqual(await news(), dropped);
  await assertAccessible(page);

  await press(button(message("is not deleted"), "Close"));
  await toggle("joke");
  await says("is enabled.");
  assert.deepEqual((await news()).slice(-2), dropped.slice(0, 2));
});

test("the Undo of a cancelled edit outlasts other news, an outage and a reload", async (t) => {
  const tab = await open(t, { prepare: addSamples, usesLine: true });
  const { line, page, row, says, message, skipWait, edit, toggle } = tab;
  await edit("metric", "Use SI units.");
  await press(button(page, "Cancel"));
  await edit("joke", "No jokes.");
  await press(button(page, "Cancel"));
  await toggle("French");
  await says("” is disabled.");
  await tab.remove("German");
  await says("Deleted “");
  line.cut();
  await skipWait();
  await says("out of date");
  line.mend();
  await skipWait();
  await says("The server is back.");
  await page.clock.fastForward(60_000);
  await press(button(message("Use SI units."), "Undo"));
  assert.equal(await row("metric").getByRole("textbox").inputValue(), "Use SI units.");

  await page.reload();
  await press(button(message("No jokes."), "Undo"));
  assert.equal(await row("joke").getByRole("textbox").inputValue(), "No jokes.");
  await says("Deleted “Answer in German.”");
});

test("messages that do not fit are counted, and each can be reached", async (t) => {
  const notes = Array.from({ length: 7 }, (_, index) => `Note ${index}.`);
  const { line, page, says, message, toggle } = await open(t, { prepare: (it) => addAll(it, notes), usesLine: true, ...PHONE });
  const heading = () => page.locator("#news").getAttribute("data-overflow");
  line.cut();
  for (const note of notes) {
    await toggle(note);
    await says(`“${note}” may not have been disabled`);
  }
  assert.equal(await heading(), "7 messages. Scroll to see all.");
  await assertAccessible(page);
  for (const note of notes.slice(0, -1)) await press(button(message(note), "Close"));
  assert.equal(await heading(), null);
});

test("the error of an addition, an import or an export goes when the next one works", async (t) => {
  const { line, page, says, stopsSaying, add } = await open(t, { usesLine: true, ...PHONE });
  const errors = page.locator("#news .error");
  await stopClock(page);
  line.cut();
  for (const text of ["Be breif.", "Be brif."]) {
    await add(text);
    await says(`“${text}” may not have been added`);
  }
  await press(button(page, "Export"));
  await says("The list was not exported: cannot reach the server.");
  line.mend();
  await look(page);
  await says("The list was not exported. Try again.");
  await add("Be brief.");
  await says("“Be brief.” is added.");
  await press(button(page, "Export"));
  await says("Exported to");
  assert.equal(await errors.count(), 0);

  for (const name of ["letter.txt", "notes.txt"]) {
    await chooseFile(page, name, "Dear Ada");
    await says(`“${name}” was not imported`);
    assert.equal(await errors.count(), 1);
  }
  await chooseFile(page, "good.json", exportOf("Be kind."));
  await says("Imported 1.");
  await stopsSaying("was not imported");
});

test("a refusal goes when someone else makes the change", async (t) => {
  const { assistant, page, says, stopsSaying, skipWait, toggle } = await open(t, { prepare: addSamples });
  await page.route("**/dir_2", (route) => route.fulfill({ status: 429 }));
  await toggle("metric");
  await says("was not disabled");
  await assistant.send("PATCH", "/dir_2", { enabled: false });
  await skipWait();
  await stopsSaying("was not disabled");
});
