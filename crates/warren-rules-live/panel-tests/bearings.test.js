// The user can tell whose list it is, and finds the way to a text.

import assert from "node:assert/strict";
import { test } from "node:test";
import { addAll, addSamples } from "./harness.js";
import { PHONE, assertAccessible, assertOnScreen, button, hasFocus, logIn, open, press, stopClock } from "./page.js";

test("says whose list it shows, with the name as text", async (t) => {
  const { assistant, page, says } = await open(t, PHONE);
  await says("The default list");
  for (const name of ["ada", "<b>Zoë</b> 100%", "שרה", "x".repeat(200)]) {
    await page.goto(`${assistant.url}/users/${encodeURIComponent(name)}`);
    await says(`The list of ${name}`);
    assert.equal(await page.title(), `Directives of ${name}`);
  }
  await assertAccessible(page);
});

test("behind a host's login, it names whoever is logged in", async (t) => {
  const tab = await open(t, { program: "PANEL_HOST", path: "/settings/directives", prepare: logIn("ada") });
  await tab.says("The list of ada");
  await logIn("bob")(tab.assistant, tab.page.context());
  await tab.skipWait();
  await tab.says("The list of bob");
});

test("a reload leads back to the edit last worked on, and offers the way to the others", async (t) => {
  const notes = Array.from({ length: 60 }, (_, index) => `Note ${index}.`);
  const { page, row, message, edit } = await open(t, { prepare: (it) => addAll(it, notes), ...PHONE });
  const [first, last] = [row("Note 10.").getByRole("textbox"), row("Note 50.").getByRole("textbox")];
  await edit("Note 10.", "First edit.");
  await edit("Note 50.", "Last edit.");
  await page.evaluate(() => scrollTo(0, 2500));
  await page.reload();
  await assertOnScreen(last);
  assert.ok(await hasFocus(last));
  await page.keyboard.type(" More.");
  assert.equal(await last.inputValue(), "Last edit. More.");

  await press(button(message("Your edit “First edit.” is still unsaved."), "Show it"));
  await assertOnScreen(first);
  assert.equal(await first.inputValue(), "First edit.");
});

test("a search finds a text whichever quotes and dashes either has", async (t) => {
  const [plain, curly] = [`Don't say "sorry" - ever...`, "Don’t say “sorry” — ever…"];
  const { page, shown } = await open(t, { prepare: (it) => addAll(it, [plain, curly, "Dont say sorry ever."]) });
  for (const words of ["don’t", "don't", "DON‘T", "donʼt", "don´t", '"sorry"', "„sorry“", "«sorry»", "– ever", "-- ever", "ever…"]) {
    await page.getByLabel("Search").fill(words);
    assert.deepEqual(await shown(), [plain, curly], words);
  }
});

test("a search finds Arabic and Hebrew with or without their vowel marks", async (t) => {
  const spellings = [
    ["مَرْحَبًا", "مرحبا", "مرحـــبا"],
    ["ٱلرَّحْمَٰن", "الرحمن"],
    ["أَجِبْ", "اجب"],
    ["שָׁלוֹם", "שלום"],
    // In Hindi, the marks make another word.
    ["कुल"],
    ["कल"],
  ];
  const { page, shown } = await open(t, { prepare: (assistant) => addAll(assistant, spellings.flat()) });
  for (const alike of spellings) {
    for (const word of alike) {
      await page.getByLabel("Search").fill(word);
      assert.deepEqual(await shown(), alike, word);
    }
  }
});

test("a directive that is added under a filter can be shown", async (t) => {
  const { page, row, says, stopsSaying, message, add } = await open(t, { prepare: addSamples, ...PHONE });
  const filters = new Map([
    ["Be brief.", () => page.getByLabel("Search").fill("metric")],
    ["Be kind.", () => page.getByLabel("Filter").selectOption("Disabled").then(() => {})],
  ]);
  for (const [text, filter] of filters) {
    await filter();
    await add(text);
    await says(`“${text}” is added. The filter hides it.`);
    await page.clock.fastForward(60_000);
    await press(button(message(text), "Show it"));
    await assertOnScreen(row(text));
    await stopsSaying("The filter hides it.");
    await page.clock.fastForward(60_000);
  }
});

const LONG = "Keep to the point, and say why. ".repeat(25).trim();

for (const action of ["Save", "Cancel"]) {
  for (const [before, after] of /** @type {const} */ ([["Short.", LONG], [LONG, "Short."], [LONG, `${LONG} More.`]])) {
    test(`after ${action} on an edit from ${before.length} to ${after.length} characters, the row is in view`, async (t) => {
      const notes = Array.from({ length: 20 }, (_, index) => `Note ${index}.`);
      const { page, says, edit } = await open(t, { prepare: (assistant) => addAll(assistant, notes.with(10, before)), ...PHONE });
      const edited = page.locator("#row-dir_10");
      await stopClock(page);
      await edit(before, after);
      await button(edited, action).evaluate((element) => element.scrollIntoView({ block: "center" }));
      await press(button(edited, action));
      await says(action === "Save" ? "is saved." : "Discarded");
      await assertOnScreen(button(edited, "Edit"));
      if ((await edited.locator(".content").innerText()) === "Short.") await assertOnScreen(edited);
    });
  }
}
