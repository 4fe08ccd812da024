// Each owner's panel, which keeps nothing where another's can find it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertOnScreen, button, logIn, open, press, stopClock } from "./page.js";

/** @import { Page } from "playwright-core" */
/** @import { Tab } from "./page.js" */

/** @param {Tab} tab */
async function leaveDrafts({ page, says, add, edit, remove, row }) {
  for (const text of ["Private one.", "Private two."]) {
    await add(text);
    await row(text).waitFor();
    await page.locator("#content:read-write").waitFor();
  }
  await remove("Private two.");
  await says("Deleted “");
  await edit("Private one.", "Private edit.");
  await page.getByLabel("New directive").fill("Private draft.");
}

/** @type {(page: Page) => Promise<string[]>} */
const typed = (page) => page.evaluate(() => [...document.querySelectorAll("textarea")].map(({ value }) => value));

/** @param {Tab} tab */
async function assertNothingPrivate({ page, says }, summary = "3 of 3 enabled") {
  await says(summary);
  assert.deepEqual(await typed(page), [""]);
  assert.doesNotMatch((await page.locator("body").allTextContents()).join(), /Private/);
}

/** @param {Tab} tab */
async function assertDraftsAreBack({ page, says }) {
  await says("Deleted “Private two.”");
  assert.deepEqual(await typed(page), ["Private draft.", "Private edit."]);
}

test("the panel works at /users/{owner}, and its drafts stay there", async (t) => {
  const tab = await open(t, { path: "/users/ada" });
  const { assistant, page, says, texts } = tab;
  await leaveDrafts(tab);
  await press(page.getByRole("link", { name: "What the model reads" }));
  await assertOnScreen(page.locator("#preview-title"));
  assert.equal(page.url(), `${assistant.url}/users/ada#preview`);

  for (const path of ["/", "/users/Ada", "/users/ada%2F", "/users/a:da%20%C3%A9"]) {
    await page.goto(assistant.url + path);
    await assertNothingPrivate(tab);
  }
  await page.goto(`${assistant.url}/users/ada`);
  await assertDraftsAreBack(tab);
  await press(button(page, "Undo"));
  await says("is restored.");
  assert.deepEqual([await texts("/users/ada"), await texts()], [["Private one.", "Private two."], []]);
});

test("a token is sent only from the address at which it was entered", async (t) => {
  const { assistant, page, says } = await open(t, { token: "secret", path: "/users/ada" });
  await page.keyboard.type("secret\n");
  await says("All directives");
  await page.goto(`${assistant.url}/users/bob`);
  await says("Access token");
});

test("behind a host's login, where owners share an address, drafts follow the owner", async (t) => {
  const tab = await open(t, { program: "PANEL_HOST", path: "/settings/directives", prepare: logIn("ada") });
  const { assistant, page } = tab;
  await leaveDrafts(tab);

  await stopClock(page);
  await page.getByLabel("New directive").focus();
  await logIn("bob")(assistant, page.context());
  await page.keyboard.press("Enter");
  await assertNothingPrivate(tab, "None yet.");
  assert.deepEqual(await tab.texts("/users/bob"), []);

  await logIn("ada")(assistant, page.context());
  await page.clock.resume();
  await tab.skipWait();
  await assertDraftsAreBack(tab);
});

test("an export is named after its owner", async (t) => {
  const { assistant, page, says } = await open(t);
  const names = new Map([
    ["ada", "directives-ada.json"],
    ["Zoë/../a: b", "directives-Zoë_.._a__b.json"],
    ["x".repeat(200), `directives-${"x".repeat(50)}.json`],
  ]);
  for (const [owner, name] of names) {
    await page.goto(`${assistant.url}/users/${encodeURIComponent(owner)}`);
    const [download] = await Promise.all([page.waitForEvent("download"), press(button(page, "Export"))]);
    assert.equal(download.suggestedFilename(), name);
    await says(`Exported to ${name}.`);
  }
});
