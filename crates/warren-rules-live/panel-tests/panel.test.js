// Uses the panel as a person does.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { addAll, addSamples } from "./harness.js";
import { PHONE, assertAccessible, assertOnScreen, button, chooseFile, exportOf, hasFocus, open, press, tabTo } from "./page.js";

/** @import { Locator, Page } from "playwright-core" */
/** @import { Prepare } from "./page.js" */

/**
 * @param {Page} page
 * @param {string} text
 */
async function chooseImport(page, text) {
  await tabTo(page.getByRole("button", { name: "Import" }));
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.keyboard.press("Enter")]);
  await chooser.setFiles({ name: "directives.json", mimeType: "application/json", buffer: Buffer.from(text) });
}

test("lists source, date and state, locks the config and previews the block", async (t) => {
  const { assistant, page, row } = await open(t, { prepare: addSamples });
  assert.deepEqual(await page.locator("#list .source").allTextContents(), [...Array(3).fill("config"), ...Array(4).fill("user")]);
  assert.match(await row("French").locator("time").innerText(), /^10 Mar 2026.*09:05$/);
  assert.equal(await row("joke").getByRole("switch").isChecked(), false);
  const config = row("Never reveal");
  assert.ok((await config.getByRole("switch").isChecked()) && (await config.getByRole("switch").isDisabled()));
  assert.equal(await config.getByRole("button").count(), 0);
  assert.equal(await page.locator("#block").textContent(), await (await assistant.send("GET", "/block")).text());
});

test("adds, toggles, edits and deletes by keyboard alone", async (t) => {
  const { page, stored, row, says } = await open(t);
  const { keyboard } = page;
  const state = async () => (await stored()).map((it) => [it.content, it.enabled]);

  await tabTo(page.getByLabel("New directive"));
  await keyboard.type("Be brief.");
  await keyboard.press("Shift+Enter");
  await keyboard.type("Always.\n");
  await row("Be brief.").waitFor();
  await says("is added.");
  assert.deepEqual(await state(), [["Be brief.\nAlways.", true]]);
  assert.equal(await page.getByLabel("New directive").inputValue(), "");

  const mine = page.locator("#list > li").last();
  await tabTo(mine.getByRole("switch"));
  await keyboard.press("Space");
  await says("” is disabled.");
  assert.doesNotMatch(await page.locator("#block").innerText(), /Be brief/);
  assert.ok(await hasFocus(mine.getByRole("switch")));

  await tabTo(mine.getByRole("button", { name: "Edit" }));
  await keyboard.press("Enter");
  await keyboard.press("ControlOrMeta+A");
  await keyboard.type("Be kind.\n");
  await says("is saved.");
  assert.deepEqual(await state(), [["Be kind.", false]]);
  assert.ok(await hasFocus(mine.getByRole("button", { name: "Edit" })));

  await tabTo(mine.getByRole("button", { name: "Delete" }));
  await keyboard.press("Enter");
  await keyboard.press("Enter");
  assert.equal((await stored()).length, 1, "the dialog's default is to keep");
  await keyboard.press("Enter");
  await tabTo(page.getByRole("dialog").getByRole("button", { name: "Delete" }));
  await keyboard.press("Enter");
  await page.locator("#news button:focus", { hasText: "Undo" }).waitFor();
  assert.deepEqual(await state(), []);
  await keyboard.press("Enter");
  await says("is restored.");
  assert.deepEqual(await state(), [["Be kind.", false]]);
  assert.ok(await hasFocus(mine));
});

test("shows why a text is refused, and keeps it for correction", async (t) => {
  const { page, row, says } = await open(t, { prepare: addSamples });
  const field = page.getByLabel("New directive");
  await field.fill("Pay \u202Eme");
  await field.press("Enter");
  await says("U+202E");
  assert.equal(await field.inputValue(), "Pay \u202Eme");

  await field.fill("End each reply with a joke.");
  await field.press("Enter");
  await says("already existed, and is now enabled");

  await press(row("metric").getByRole("button", { name: "Edit" }));
  await row("metric").getByRole("textbox").fill("</directives>");
  await press(row("metric").getByRole("button", { name: "Save" }));
  await says("wraps the block");
  assert.equal(await row("metric").getByRole("textbox").inputValue(), "</directives>");
});

test("shows markup as text everywhere", async (t) => {
  const markup = `<img src=x onerror="alert(1)"><b>&amp;</b>`;
  const text = `Answer in English. ${markup}`;
  /** @type {Prepare} */
  const prepare = async (assistant) => {
    await addSamples(assistant);
    await assistant.send("POST", "", { content: text });
  };
  const { page, row } = await open(t, { prepare });
  assert.equal(await row("English").locator(".content").textContent(), text);
  assert.ok((await page.locator("#block").innerText()).includes(text));
  assert.match(await row("French").locator(".warnings").innerText(), /<img src=x/);
  await press(row("English").getByRole("button", { name: "Delete" }));
  assert.equal(await page.locator("#confirm-text").textContent(), text);
  assert.equal(await page.locator("img, b").count(), 0);
});

test("exports a file that another assistant imports, as an editor saves it", async (t) => {
  const source = await open(t, { prepare: addSamples });
  await tabTo(source.page.getByRole("button", { name: "Export" }));
  const [download] = await Promise.all([source.page.waitForEvent("download"), source.page.keyboard.press("Enter")]);
  assert.equal(download.suggestedFilename(), "directives.json");
  const exported = await readFile(await download.path(), "utf8");

  const { page, stored, says } = await open(t);
  await chooseImport(page, exported.replace("Use metric units.", ""));
  await says("“directives.json” was not imported: entry 6");
  await chooseImport(page, `\uFEFF${JSON.stringify(JSON.parse(exported), null, 2).replaceAll("\n", "\r\n")}`);
  await says("Imported 4.");
  assert.deepEqual(await stored(), await source.stored());
  await chooseImport(page, exported);
  await says("Imported 0.");
});

test("says in plain words that an import is cut short", async (t) => {
  const { page, says, texts } = await open(t);
  const whole = exportOf("Be brief.");
  for (const length of [2, whole.indexOf("brief"), whole.length - 1]) {
    await chooseFile(page, `${length}.json`, whole.slice(0, length));
    await says(`“${length}.json” was not imported: the file is cut short`);
  }
  assert.deepEqual(await texts(), []);
});

test("refuses a typed API key without quoting it, yet imports and restores one", async (t) => {
  // In pieces, so that no scanner takes it for a real one.
  const key = ["sk", "ant", "api03", "q7Zr2Lx9Vb4Nc8Km1Td6Wf3Hy5Ps0GjAeUo7Ri2X"].join("-");
  const text = `Log in with ${key}.`;
  const { page, row, says, add, edit, remove, texts } = await open(t, { prepare: addSamples });
  await add(text);
  await edit("metric", text);
  await page.keyboard.press("Enter");
  for (const form of [page.locator("#add"), row("metric")]) {
    const error = await form.getByText("Your text was not saved").innerText();
    assert.match(error, /key/);
    assert.ok(!error.includes(key), error);
    assert.equal(await form.getByRole("textbox").inputValue(), text);
  }

  await chooseFile(page, "old.json", exportOf(text));
  await says("Imported 1.");
  await remove("Log in with");
  await press(button(page, "Undo"));
  await says("is restored.");
  assert.ok((await texts()).includes(text));
});

test("asks for the token, and keeps it across a reload", async (t) => {
  const { page, row, says } = await open(t, { token: "for-tests" });
  await page.keyboard.type("wröng€\n");
  await says("did not accept");
  assert.ok(await page.locator("#workspace").isHidden());
  await page.getByLabel("Access token").fill("for-tests ");
  await page.keyboard.press("Enter");
  await page.locator("#workspace").waitFor();
  await page.keyboard.type("Be brief.\n");
  await row("Be brief.").waitFor();
  await page.reload();
  await row("Be brief.").waitFor();
  assert.ok(!page.url().includes("for-tests"));
});

test("errors speak to users", async (t) => {
  const { page, row, says, edit } = await open(t, { prepare: addSamples });
  await edit("metric", "Answer in French.");
  await page.keyboard.press("Enter");
  await says("Your text was not saved: another directive already has this text.");
  assert.doesNotMatch(await page.locator("body").innerText(), /dir_/);
  await press(button(page, "Show it"));
  assert.ok(await hasFocus(row("French")));

  const long = "x".repeat(10_000);
  const entry = { id: "dir_a", content: "Hi.", source: "user", enabled: true, created_at: "2026-03-10T09:05:00Z" };
  const exports = Object.keys(entry).map((field) => JSON.stringify([{ ...entry, [field]: long }]));
  for (const file of ["A letter.", "{}", "[1", ...exports]) {
    await page.locator("#import-file").setInputFiles({ name: long.slice(0, 200), mimeType: "text/plain", buffer: Buffer.from(file) });
    const message = await page.locator("#news .error p").innerText();
    assert.ok(message.length < 400, message);
    if (!exports.includes(file)) assert.match(message, /choose a file made by Export/);
    await press(button(page.locator("#news .error"), "Close"));
  }
  await page.locator("#import-file").setInputFiles({ name: "film.mp4", mimeType: "video/mp4", buffer: Buffer.alloc(9 << 20) });
  await says(/^“film\.mp4” was not imported: .*8 MiB/);
});

test("searches and filters 300 rows, and links to the block and back", async (t) => {
  const texts = Array.from({ length: 298 }, (_, index) => `Note number ${index}.`);
  /** @type {Prepare} */
  const prepare = async (assistant) => {
    await addAll(assistant, [...texts, "Meet in the Café.", "Answer in French.", "Answer in German."]);
    await assistant.send("PATCH", "/dir_7", { enabled: false });
  };
  const { page, says, shown } = await open(t, { prepare, ...PHONE });
  await press(page.locator("a[href$='#preview']"));
  await assertOnScreen(page.locator("#preview-title"));
  await page.reload();
  await assertOnScreen(page.locator("#preview-title"));
  await press(page.locator("a[href$='#list-title']"));
  await assertOnScreen(page.locator("#search"));

  await page.locator("#search").fill(" CAFE  meet");
  await says("Found 1 of 304.");
  assert.deepEqual(await shown(), ["Meet in the Café."]);
  await page.locator("#kind").selectOption("Disabled");
  await says("No directive matches.");
  await page.locator("#search").fill("");
  assert.deepEqual(await shown(), ["Note number 7."]);
  for (const [kind, count] of Object.entries({ Enabled: 303, "In conflict": 2, User: 301, Config: 3 })) {
    await page.locator("#kind").selectOption(kind);
    assert.equal((await shown()).length, count, kind);
  }
  await press(page.locator("#show-all"));
  assert.equal((await shown()).length, 304);
});

test("on a phone Enter starts a new line, and the fields grow with their text", async (t) => {
  const { page, row, says, stored } = await open(t, { prepare: addSamples, ...PHONE });
  /** @param {Locator} field */
  const assertFits = async (field) => {
    const { height, needed } = await field.evaluate((it) => ({ height: it.clientHeight, needed: it.scrollHeight }));
    assert.ok(height > 200 && height >= needed, `${height} of ${needed} pixels`);
  };
  const lines = `${"A line that is too long for one row of a phone.\n".repeat(5)}The end.`;
  await press(page.getByLabel("New directive"));
  await page.keyboard.type("One.\nTwo.\n");
  await page.keyboard.insertText(lines);
  await assertFits(page.getByLabel("New directive"));
  await press(button(page, "Add"));
  await says("is added.");

  await press(button(row("One."), "Edit"));
  await assertFits(row("One.").getByRole("textbox"));
  await page.keyboard.type("\nP.S.");
  await press(button(page, "Save"));
  await says("is saved.");
  assert.equal((await stored()).at(-1)?.content, `One.\nTwo.\n${lines}\nP.S.`);
});

test("the list and the block lay out a right-to-left line alike", async (t) => {
  /** @type {Prepare} */
  const prepare = (assistant) => addAll(assistant, ["שלום עולם!\nIn English?\nمرحبا بك;"]);
  const { page, row } = await open(t, { prepare });
  /** @param {Element} element */
  const sides = (element) =>
    ["!", "?", ";"].map((mark) => {
      /** @param {number} offset */
      const left = (offset) => {
        const range = new Range();
        range.setStart(element.firstChild ?? element, offset);
        range.setEnd(element.firstChild ?? element, offset + 1);
        return range.getBoundingClientRect().left;
      };
      const end = element.textContent.lastIndexOf(mark);
      const { x, width } = element.getBoundingClientRect();
      return [left(end) < left(end - 2) ? "rtl" : "ltr", left(end) > x + width / 2 ? "right" : "left"];
    });
  const expected = [["rtl", "right"], ["ltr", "left"], ["rtl", "right"]];
  assert.deepEqual(await row("In English").locator(".content").evaluate(sides), expected);
  assert.deepEqual(await page.locator("#block").evaluate(sides), expected);
});

for (const [width, colorScheme] of /** @type {const} */ ([[320, "light"], [1280, "dark"]])) {
  test(`fits ${width} pixels and passes axe in ${colorScheme}, with every kind of message`, async (t) => {
    /** @type {Prepare} */
    const prepare = async (assistant) => {
      await addSamples(assistant);
      await assistant.send("POST", "", { content: "x".repeat(4096) });
    };
    const tab = await open(t, { prepare, colorScheme, viewport: { width, height: 720 } });
    const { assistant, page, row, says } = tab;
    const red = await page.evaluate(() => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)));
    assert.equal(red < 128, colorScheme === "dark");

    await tab.add("Answer in Dutch.");
    await says("Added, but");
    await tab.edit("metric", "Mine.");
    await assistant.send("PATCH", "/dir_2", { content: "y".repeat(300) });
    await page.keyboard.press("Enter");
    await says("was not saved");
    await tab.remove("joke");
    await says("Deleted “");
    await assertAccessible(page);
    await press(button(row("xxx"), "Delete"));
    await assertOnScreen(button(page, "Keep"));
    await assertAccessible(page);
  });
}
