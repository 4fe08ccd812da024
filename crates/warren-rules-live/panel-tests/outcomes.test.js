// The page says what is so, whatever it asked for.

import assert from "node:assert/strict";
import { test } from "node:test";
import { addAll, addSamples } from "./harness.js";
import { button, hasFocus, open, press, stopClock, waitUntil } from "./page.js";

/** @import { TestContext } from "node:test" */

/** @type {(seed: number) => (limit: number) => number} Whole numbers under the limit, the same for the same seed. */
const numbers = (seed) => (limit) => (seed = (seed * 48_271) % 2_147_483_647) % limit;

/**
 * Leaves "Use SI units." saved, in an open editor that has had no answer.
 * @param {TestContext} t
 */
async function saveUnanswered(t) {
  const tab = await open(t, { prepare: addSamples, usesLine: true });
  await tab.edit("metric", "Use SI units.");
  await Promise.all([tab.line.loseAnswer(), tab.page.keyboard.press("Enter")]);
  await tab.says("“Use SI units.” may not have been saved");
  return { ...tab, field: tab.page.getByLabel("Text of the directive") };
}

test("an unanswered addition of a disabled text counts only once that is enabled", async (t) => {
  const { line, page, row, says, skipWait, add } = await open(t, { prepare: addSamples, usesLine: true });
  line.cut();
  await add("End each reply with a joke.");
  await says("may not have been added");
  line.mend();
  await skipWait();
  await says("“End each reply with a joke.” is not added. Try again.");
  await press(button(page, "Add"));
  await says("already existed, and is now enabled.");
  assert.ok(await row("joke").getByRole("switch").isChecked());
});

test("Cancel, Edit, Undo brings the text back, and offers what was typed meanwhile", async (t) => {
  const { page, row, message, news, edit } = await open(t, { prepare: addSamples });
  const field = page.getByLabel("Text of the directive");
  await edit("metric", "First try.");
  await press(button(page, "Cancel"));
  await press(button(row("metric"), "Edit"));
  await press(button(page, "Undo"));
  assert.deepEqual([await field.inputValue(), await hasFocus(field), await news()], ["First try.", true, []]);

  await press(button(page, "Cancel"));
  await edit("metric", "Second try.");
  await press(button(page, "Undo"));
  assert.equal(await field.inputValue(), "First try.");
  await press(button(message("Second try."), "Undo"));
  assert.equal(await field.inputValue(), "Second try.");
});

test("“Add as new” tells of a text that exists, and of its state", async (t) => {
  const { assistant, page, row, says, message, news, skipWait, edit, texts } = await open(t, { prepare: addSamples });
  await edit("metric", " End each reply with a joke.\n");
  await assistant.send("DELETE", "/dir_2");
  await skipWait();
  await press(button(page, "Add as new"));
  await says("already existed");
  assert.deepEqual(await news(), ["“End each reply with a joke.” already existed, and is now enabled."]);
  await press(button(message("already existed"), "Show it"));
  assert.ok(await hasFocus(row("joke")));

  await edit("German", "Answer in French.");
  await assistant.send("DELETE", "/dir_3");
  await skipWait();
  await press(button(page, "Add as new"));
  await says("“Answer in French.” already exists.");
  assert.deepEqual(await texts(), ["Answer in French.", "End each reply with a joke."]);
});

for (const hasLooked of [false, true]) {
  test(`typing on after a save's answer is lost meets no stranger, ${hasLooked ? "after" : "before"} the page has looked`, async (t) => {
    const { line, page, field, says, stopsSaying, skipWait, texts } = await saveUnanswered(t);
    await page.keyboard.type(" Always.");
    if (!hasLooked) await stopClock(page);
    line.mend();
    if (hasLooked) {
      await skipWait();
      await says("“Use SI units.” is saved after all.");
      assert.doesNotMatch(await page.locator("body").innerText(), /elsewhere/);
    }
    await field.press("Enter");
    await says("“Use SI units. Always.” is saved.");
    await stopsSaying("may not have been");
    assert.equal((await texts())[2], "Use SI units. Always.");
  });
}

test("a save that arrived unanswered is never called discarded", async (t) => {
  const { line, page, row, says, news, skipWait } = await saveUnanswered(t);
  await press(button(page, "Cancel"));
  await says("Closed your edit");
  assert.doesNotMatch((await news()).join(), /discarded/i);
  line.mend();
  await skipWait();
  await says("“Use SI units.” is saved after all.");
  await row("Use SI units.").waitFor();
  assert.doesNotMatch((await news()).join(), /your edit/);
});

test("a reload learns that an unanswered save arrived", async (t) => {
  const { line, page, field, says } = await saveUnanswered(t);
  await page.reload();
  await says("The directives are not loaded");
  line.mend();
  await says("“Use SI units.” is saved after all.");
  assert.equal(await field.count(), 0);
});

test("another's edit after an unanswered save is still shown as theirs", async (t) => {
  const { assistant, line, page, field, says, skipWait, texts } = await saveUnanswered(t);
  await assistant.send("PATCH", "/dir_2", { content: "Theirs." });
  line.mend();
  await skipWait();
  await says("changed elsewhere");
  await field.press("Enter");
  await says("it would replace the newer text");
  assert.deepEqual([await page.locator(".theirs").innerText(), (await texts())[2]], ["Theirs.", "Theirs."]);
});

test("a delete that failed offers no Undo when another tab has reworded and deleted the row", async (t) => {
  const { assistant, line, page, row, says, skipWait, remove } = await open(t, { prepare: addSamples, usesLine: true });
  line.cut();
  await remove("metric");
  await says("“Use metric units.” may not have been deleted");
  line.mend();
  await skipWait();
  await says("“Use metric units.” is not deleted.");
  await assistant.send("PATCH", "/dir_2", { content: "Use SI units." });
  await assistant.send("DELETE", "/dir_2");
  await skipWait();
  await row("units.").waitFor({ state: "detached" });
  assert.equal(await page.getByRole("button", { name: /Undo|Restore/ }).count(), 0);
  assert.equal(await page.getByText("is not deleted").count(), 0);
});

test("where the page cannot know who deleted a row, it says so, and shows what it would restore", async (t) => {
  const { assistant, line, page, says, skipWait, remove } = await open(t, { prepare: addSamples, usesLine: true });
  line.cut();
  await remove("metric");
  await says("may not have been deleted");
  await assistant.send("PATCH", "/dir_2", { content: "Use SI units." });
  await assistant.send("DELETE", "/dir_2");
  line.mend();
  await skipWait();
  await says("“Use metric units.” is deleted, by you or by someone else. This is its last text seen here.");
  assert.equal(await button(page, "Undo").count(), 0);
});

test("a change that another has overtaken is not said to hold", async (t) => {
  const { assistant, line, page, row, says, toggle } = await open(t, { prepare: addSamples, usesLine: true });
  await stopClock(page);
  const [release] = await Promise.all([line.hold("answering"), toggle("metric")]);
  await assistant.send("PATCH", "/dir_2", { enabled: true });
  release();
  await says("“Use metric units.” was disabled, but has changed since.");
  assert.ok(await row("metric").getByRole("switch").isChecked());
});

test("a switch tells of the row as it now is, reworded or deleted", async (t) => {
  const { assistant, page, says, news, toggle } = await open(t, { prepare: addSamples });
  await stopClock(page);
  await assistant.send("PATCH", "/dir_2", { content: "Use SI units." });
  await toggle("metric");
  await says("“Use SI units.” is disabled.");
  await stopClock(page);
  await assistant.send("DELETE", "/dir_1");
  await toggle("joke");
  await says("has been deleted");
  assert.deepEqual(await news(), ["“End each reply with a joke.” has been deleted."]);
});

test("an import without an answer is told by what the list then holds", async (t) => {
  const { line, page, says, skipWait, texts } = await open(t, { usesLine: true });
  for (const [name, verdict] of Object.entries({ lost: "is not imported.", arrived: "is imported after all." })) {
    const entry = { id: `dir_${name}`, content: name, source: "user", enabled: true, created_at: "2026-03-10T09:05:00Z" };
    if (name === "lost") line.cut();
    else line.loseAnswer();
    await page.locator("#import-file").setInputFiles({ name, mimeType: "application/json", buffer: Buffer.from(JSON.stringify([entry])) });
    await says(`“${name}” may not have been imported`);
    line.mend();
    await skipWait();
    await says(`“${name}” ${verdict}`);
  }
  assert.deepEqual(await texts(), ["arrived"]);
});

test("whichever writes and answers are lost, the messages end up agreeing with the server", async (t) => {
  const below = numbers(3);
  const notes = Array.from({ length: 9 }, (_, index) => `Note ${index}.`);
  const tab = await open(t, { prepare: (it) => addAll(it, notes), usesLine: true, viewport: { width: 1120, height: 1600 } });
  const { line, page, says, message, skipWait, stored } = tab;
  /** @type {(text: string, participle: string, act: () => Promise<unknown>) => { text: string, participle: string, act: typeof act }} */
  const change = (text, participle, act) => ({ text, participle, act });
  const changes = notes.map((note, index) => {
    const text = `New ${index}.`;
    if (index % 3 === 0) return change(note, "disabled", () => tab.toggle(note));
    if (index % 3 === 1) return change(text, "added", () => tab.add(text));
    return change(text, "saved", () => tab.edit(note, text).then(() => page.keyboard.press("Enter")));
  });

  const verdicts = new Set();
  while (changes.length > 0) {
    // One outage, which may begin with a write that arrives.
    const batch = Array.from({ length: 1 + below(2) }).flatMap(() => changes.splice(below(changes.length || 1), 1));
    if (below(2) === 0) line.loseAnswer();
    else line.cut();
    for (const { text, participle, act } of batch) {
      await act();
      await says(`“${text}” may not have been ${participle}`);
    }
    line.mend();
    await skipWait();
    await waitUntil(async () => (await message("may not have been").count()) === 0, "a doubt outlasts the outage");
    const list = await stored();
    for (const { text, participle } of batch) {
      const holds = list.some(({ content, enabled }) => content === text && enabled === (participle !== "disabled"));
      await says(holds ? `“${text}” is ${participle} after all.` : `“${text}” is not ${participle}.`);
      verdicts.add(`${participle} ${holds}`);
    }
  }
  assert.equal(verdicts.size, 6, "the seed must give each kind both outcomes");
});

test("the page knows in which form the server stores any text", async (t) => {
  const below = numbers(7);
  const pieces = [" ", "\t", "\n", "\r", "\r\n", "\u2028", "\u2029", "\u00A0", "\u3000", "e\u0301", "é", "ß"];
  const noise = () => Array.from({ length: below(5) }, () => pieces[below(pieces.length)]).join("");
  const ends = ["", "\uFEFF", "\u0085", "\v", "\f"];
  const typed = Array.from({ length: 300 }, (_, index) => `${ends[below(5)]}${noise()}a${noise()}${index}${noise()}${ends[below(5)]}`);
  const { page, texts } = await open(t, { prepare: (it) => addAll(it, typed) });
  /** @type {string[]} */
  const expected = await page.evaluate(`import("${page.url()}directives-panel/api.js").then(({ asStored }) => ${JSON.stringify(typed)}.map(asStored))`);
  assert.deepEqual(expected, await texts());
});
