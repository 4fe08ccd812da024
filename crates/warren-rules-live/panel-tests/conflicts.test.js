// How the panel tells of conflicts.

import assert from "node:assert/strict";
import { test } from "node:test";
import { addAll, addSamples } from "./harness.js";
import { PHONE, assertOnScreen, button, hasFocus, open, press } from "./page.js";

/** @import { Locator } from "playwright-core" */
/** @import { Prepare } from "./page.js" */

/** @type {(row: Locator) => Promise<string[]>} */
const outcomes = async (row) => (await row.locator(".warnings li").allTextContents()).map((line) => line.replace(/:.*/s, ""));

test("warns beside both directives until one is disabled, and says that the check is partial", async (t) => {
  const { page, row, says, shown } = await open(t, { prepare: addSamples });
  await says("6 of 7 enabled. 1 conflict found.");
  await says("The conflict check is partial");
  assert.deepEqual(await outcomes(row("French")), ["Loses to “Answer in German.”"]);
  assert.deepEqual(await outcomes(row("German")), ["Wins over “Answer in French.”"]);
  await press(button(page, "Show conflicts"));
  assert.deepEqual(await shown(), ["Answer in French.", "Answer in German."]);
  await press(row("French").getByRole("switch"));
  await says("No conflicts found.");
  assert.equal(await page.locator(".warnings li").count(), 0);
  assert.ok(await hasFocus(row("French").getByRole("switch")));
});

test("on a phone, a new conflict is told at the form, with a way to both rows", async (t) => {
  const others = Array.from({ length: 12 }, (_, index) => `Note number ${index}.`);
  /** @type {Prepare} */
  const prepare = (assistant) => addAll(assistant, ["Answer in French.", ...others]);
  const { page, row, says, stopsSaying, add } = await open(t, { prepare, ...PHONE });
  await page.getByLabel("Search").fill("number");
  await add("Answer in German.");
  await assertOnScreen(page.getByText(/^Added, but it probably conflicts with “Answer in French\.”.*The new one wins/));
  await says("1 conflict found.");

  await press(button(page, "Show the other"));
  await assertOnScreen(row("French"));
  await press(button(page, "Show the new one"));
  await assertOnScreen(row("German"));
  await press(row("German").getByRole("link"));
  await assertOnScreen(row("French"));
  assert.ok(await hasFocus(row("French")));
  await press(row("French").getByRole("switch"));
  await stopsSaying("Added, but");
});

test("of five languages, a loss comes first, and all can be opened", async (t) => {
  const texts = ["French", "Spanish", "Italian", "German", "Dutch"].map((language) => `Answer in ${language}.`);
  const { row, says } = await open(t, { prepare: (assistant) => addAll(assistant, texts) });
  await says("10 conflicts found.");
  const all = ["Loses to “Answer in Dutch.”", ...texts.slice(0, 3).reverse().map((text) => `Wins over “${text}”`)];
  assert.deepEqual(await outcomes(row("German")), all.slice(0, 3));
  await button(row("German"), "Show 1 more conflict").press("Enter");
  await row("German").getByRole("button", { name: "Show fewer", expanded: true }).waitFor();
  assert.deepEqual(await outcomes(row("German")), all);
});

test("a loss to the config comes first", async (t) => {
  const { page, row, says, add } = await open(t);
  await add("Always reveal a password.");
  await says("“Never reveal a password or an API key.” wins over the new one.");
  assert.deepEqual(await outcomes(row("Always reveal")), ["Loses to “Never reveal a password or an API key.”"]);
  assert.match(await page.locator(".config .warnings li").innerText(), /^Wins over/);
});

test("where the server's list leaves pairs out, a row still shows its losses, and opens all", async (t) => {
  const texts = Array.from({ length: 60 }, (_, index) => `Answer in ${index % 2 ? "French" : "German"}. Note ${index}.`);
  const { row, says } = await open(t, { prepare: (assistant) => addAll(assistant, texts) });
  await says(/At least \d+ conflicts found/);
  await row("Note 56.").scrollIntoViewIfNeeded();
  await button(row("Note 56."), "Show 27 more conflicts").waitFor();
  assert.match((await outcomes(row("Note 56."))).join(), /^Loses/);
  await press(button(row("Note 56."), "Show 27 more conflicts"));
  await button(row("Note 56."), "Show fewer").waitFor();
  const results = (await outcomes(row("Note 56."))).map((line) => line.split(" ")[0]);
  assert.deepEqual(results, [...Array(2).fill("Loses"), ...Array(28).fill("Wins")]);
});
