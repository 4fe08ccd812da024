// An offer to undo takes each tap that is meant, and no slip ends it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { addAll, addSamples } from "./harness.js";
import { PAUSE_MILLISECONDS, PHONE, assertAccessible, button, look, middleOf, open, press, stopClock, tapAt, waitUntil } from "./page.js";

/** Of unlike lengths, so that the offer changes its height. */
const TEXTS = ["One.", "Two, which is so long that its offer takes several lines on a small screen.", "Three."];

for (const isSlow of [false, true]) {
  test(`three taps on Undo, 400 ms apart, restore three deletes, from a ${isSlow ? "slow" : "quick"} server`, async (t) => {
    const tab = await open(t, { prepare: (assistant) => addAll(assistant, TEXTS), usesLine: true, ...PHONE });
    const { line, page, says, stopsSaying, remove, stored } = tab;
    const before = await stored();
    await stopClock(page);
    for (const text of TEXTS) {
      await remove(text);
      await says(`Deleted “${text.slice(0, 4)}`);
    }
    await look(page);
    await page.clock.runFor(PAUSE_MILLISECONDS);

    const held = isSlow ? line.hold("sending") : undefined;
    const point = await middleOf(button(page, "Undo"));
    for (const text of TEXTS.toReversed()) {
      await tapAt(page, point);
      if (!isSlow) await says(new RegExp(`“${text.slice(0, 4)}.*” is restored`));
      await page.clock.runFor(400);
    }
    (await held)?.();
    await waitUntil(async () => (await stored()).length === TEXTS.length, "not all are restored");
    await stopsSaying("Deleted “");
    assert.deepEqual(await stored(), before);
  });
}

test("taps that land on the × of an Undo make nothing final, however many", async (t) => {
  const { page, says, message, edit, remove, texts } = await open(t, { prepare: addSamples, ...PHONE });
  const dialog = page.getByRole("dialog");
  await stopClock(page);
  for (const text of ["French", "joke", "German"]) {
    await edit(text, `No ${text}.`);
    await press(button(page, "Cancel"));
  }
  await remove("metric");
  await says("Deleted “");

  const offers = ["Deleted “", "No German.", "No joke.", "No French."];
  for (const offer of offers) {
    const close = button(message(offer), "Close");
    await close.evaluate((element) => element.scrollIntoView({ block: "nearest" }));
    const point = await middleOf(close);
    for (let taps = 0; taps < 3; taps++) {
      await page.clock.runFor(700);
      await tapAt(page, point);
    }
    await dialog.waitFor();
    await press(button(dialog, "Keep the Undo"));
    await dialog.waitFor({ state: "hidden" });
  }
  assert.equal(await button(page, "Undo").count(), offers.length);
  await press(button(message("Deleted “"), "Undo"));
  await says("is restored.");
  assert.ok((await texts()).includes("Use metric units."));
});

test("closing an Undo names what it makes final", async (t) => {
  const { page, says, stopsSaying, message, edit, remove } = await open(t, { prepare: addSamples, ...PHONE });
  const question = page.locator("#final-body");
  await remove("metric");
  await says("Deleted “");
  await remove("joke");
  await says("and 1 before it");
  await press(button(message("Deleted “"), "Close"));
  assert.match(await question.innerText(), /no longer bring back these 2 directives:\s+“End each reply with a joke\.”\s+“Use metric units\.”/);
  await assertAccessible(page);
  await press(button(page, "Make it final"));
  await stopsSaying("Deleted “");

  await edit("French", "Never mind.");
  await press(button(page, "Cancel"));
  await press(button(message("Discarded"), "Close"));
  assert.match(await question.innerText(), /no longer bring back this edit:\s+“Never mind\.”/);
  await press(button(page, "Make it final"));
  await stopsSaying("Discarded");
});
