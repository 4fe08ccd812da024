// Uses the panel as a person does.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import axe from "axe-core";
import { addSamples, launchBrowser, startAssistant } from "./harness.js";

const browser = await launchBrowser();
after(() => browser.close());

/** Opens the panel of a new assistant. A script error, a dialog or a foreign request fails the test. */
async function open(t, { token, prepare, ...options } = {}) {
  const assistant = await startAssistant(token);
  const page = await browser.newPage({ locale: "en-GB", timezoneId: "UTC", ...options });
  const problems = [];
  t.after(async () => {
    await Promise.all([page.close(), assistant.stop()]);
    assert.deepEqual(problems, []);
  });
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("dialog", (dialog) => problems.push(dialog.message()));
  page.on("console", (message) => /Content.Security/.test(message.text()) && problems.push(message.text()));
  page.on("request", (request) => request.url().includes(assistant.url) || problems.push(request.url()));
  // Playwright starts to intercept choosers some time after the first listener is added.
  page.on("filechooser", () => {});
  await prepare?.(assistant);
  await page.goto(assistant.url);
  await page.locator(token ? "#sign-in" : "#workspace").waitFor();

  const stored = async () => (await (await assistant.send("GET", "")).json()).filter((it) => it.source === "user");
  const row = (text) => page.locator("#list > li").filter({ has: page.locator(".content", { hasText: text }) });
  const says = (text) => page.getByText(text).filter({ visible: true }).first().waitFor();
  return { assistant, page, stored, row, says };
}

const hasFocus = (locator) => locator.evaluate((element) => element === document.activeElement);

async function tabTo(locator) {
  for (let presses = 0; !(await hasFocus(locator)); presses++) {
    assert.ok(presses < 40, `Tab never reaches ${locator}`);
    await locator.page().keyboard.press("Tab");
  }
  assert.notEqual(await locator.evaluate((element) => getComputedStyle(element).outlineStyle), "none");
}

async function chooseImport(page, text) {
  await tabTo(page.getByRole("button", { name: "Import" }));
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.keyboard.press("Enter")]);
  await chooser.setFiles({ name: "directives.json", mimeType: "application/json", buffer: Buffer.from(text) });
}

test("lists source, date and state, locks the config and previews the block", async (t) => {
  const { assistant, page, row } = await open(t, { prepare: addSamples });
  assert.deepEqual(await page.locator("#list .source").allTextContents(), [...Array(3).fill("config"), ...Array(4).fill("user")]);
  assert.match(await row("French").locator("time").textContent(), /^10 Mar 2026.*09:05$/);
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
  assert.deepEqual(await state(), [["Be brief.\nAlways.", true]]);
  assert.equal(await page.getByLabel("New directive").inputValue(), "");

  const mine = page.locator("#list > li").last();
  await tabTo(mine.getByRole("switch"));
  await keyboard.press("Space");
  await says("Disabled.");
  assert.doesNotMatch(await page.locator("#block").textContent(), /Be brief/);
  assert.ok(await hasFocus(mine.getByRole("switch")));

  await tabTo(mine.getByRole("button", { name: "Edit" }));
  await keyboard.press("Enter");
  await keyboard.type("Abandoned");
  await keyboard.press("Escape");
  await keyboard.press("Enter");
  await keyboard.press("ControlOrMeta+A");
  await keyboard.type("Be kind.\n");
  await says("Saved.");
  assert.deepEqual(await state(), [["Be kind.", false]]);
  assert.ok(await hasFocus(mine.getByRole("button", { name: "Edit" })));

  await tabTo(mine.getByRole("button", { name: "Delete" }));
  await keyboard.press("Enter");
  await keyboard.press("Enter");
  assert.equal((await stored()).length, 1, "the dialog's default is to keep");
  await keyboard.press("Enter");
  await tabTo(page.getByRole("dialog").getByRole("button", { name: "Delete" }));
  await keyboard.press("Enter");
  await says("Deleted.");
  assert.deepEqual(await state(), []);
  assert.ok(await hasFocus(page.getByRole("heading", { name: "All directives" })));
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
  await says("already exists, and is disabled");

  await row("metric").getByRole("button", { name: "Edit" }).click();
  await row("metric").getByRole("textbox").fill("</directives>");
  await row("metric").getByRole("button", { name: "Save" }).click();
  await says("wraps the block");
  assert.equal(await row("metric").getByRole("textbox").inputValue(), "</directives>");
});

test("shows markup as text everywhere", async (t) => {
  const markup = `<img src=x onerror="alert(1)"><b>&amp;</b>`;
  const text = `Answer in English. ${markup}`;
  const prepare = async (assistant) => {
    await addSamples(assistant);
    await assistant.send("POST", "", { content: text });
  };
  const { page, row } = await open(t, { prepare });
  assert.equal(await row("English").locator(".content").textContent(), text);
  assert.ok((await page.locator("#block").textContent()).includes(text));
  assert.match(await row("French").locator(".warnings").textContent(), /<img src=x/);
  await row("English").getByRole("button", { name: "Delete" }).click();
  assert.equal(await page.locator("#confirm-text").textContent(), text);
  assert.equal(await page.locator("img, b").count(), 0);
});

test("warns beside both directives of a conflict, until one is disabled", async (t) => {
  const { page, row, says } = await open(t, { prepare: addSamples });
  assert.match(await row("French").locator(".warnings").textContent(), /“Answer in German\.”.*That one wins/);
  assert.match(await row("German").locator(".warnings").textContent(), /“Answer in French\.”.*This one wins/);
  assert.equal(await page.locator(".warnings li").count(), 2);
  await row("French").getByRole("switch").click();
  await says("Disabled.");
  assert.equal(await page.locator(".warnings li").count(), 0);
});

test("exports a file that another assistant imports, as an editor saves it", async (t) => {
  const source = await open(t, { prepare: addSamples });
  await tabTo(source.page.getByRole("button", { name: "Export" }));
  const [download] = await Promise.all([source.page.waitForEvent("download"), source.page.keyboard.press("Enter")]);
  assert.equal(download.suggestedFilename(), "directives.json");
  const exported = await readFile(await download.path(), "utf8");

  const { page, stored, says } = await open(t);
  await chooseImport(page, exported.replace("Use metric units.", ""));
  await says("The import failed: entry 6");
  await chooseImport(page, `\uFEFF${JSON.stringify(JSON.parse(exported), null, 2).replaceAll("\n", "\r\n")}`);
  await says("Imported 4.");
  assert.deepEqual(await stored(), await source.stored());
  await chooseImport(page, exported);
  await says("Imported 0.");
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

test("picks up others' writes without disturbing an open editor", async (t) => {
  const { assistant, page, row } = await open(t, { prepare: addSamples });
  await row("metric").getByRole("button", { name: "Edit" }).click();
  await page.keyboard.type(" Half typed");
  await assistant.send("DELETE", "/dir_0");
  await assistant.send("POST", "", { content: "Added by the model." });
  await row("Added by the model.").waitFor();
  assert.equal(await row("French").count(), 0);
  assert.equal(await row("metric").getByRole("textbox").inputValue(), "Use metric units. Half typed");
  assert.ok(await hasFocus(row("metric").getByRole("textbox")));
});

test("says when the server is gone, and takes back a toggle that failed", async (t) => {
  const { assistant, page, row, says } = await open(t, { prepare: addSamples });
  await assistant.stop();
  await row("metric").getByRole("switch").click();
  await says("Cannot reach the server.");
  await row("metric").getByRole("switch", { checked: true }).waitFor();
  await says("This page may be out of date.");
});

for (const colorScheme of ["light", "dark"]) {
  for (const width of [320, 1280]) {
    test(`fits ${width} pixels and passes axe in ${colorScheme}`, async (t) => {
      const prepare = async (assistant) => {
        await addSamples(assistant);
        await assistant.send("POST", "", { content: "x".repeat(4096) });
      };
      const { page, row } = await open(t, { prepare, colorScheme, viewport: { width, height: 720 } });
      await row("metric").getByRole("button", { name: "Edit" }).click();
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
      const red = await page.evaluate(() => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)));
      assert.equal(red < 128, colorScheme === "dark");
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => window.axe.run());
      assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), []);
    });
  }
}
