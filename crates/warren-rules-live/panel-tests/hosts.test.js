// The panel inside another program's server.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertOnScreen, button, logIn, open, press } from "./page.js";

/** @import { Route } from "playwright-core" */
/** @import { Directive } from "../panel/api.js" */
/** @import { Tab } from "./page.js" */

/**
 * Calls each route that the page has, and leaves "Use SI units." alone in the list, disabled.
 * @param {Tab} tab
 */
async function useEverything({ page, row, says, add, edit, remove }) {
  const address = page.url();
  await add("Use metric units.");
  await says("is added.");
  await edit("metric", "Use SI units.");
  await page.keyboard.press("Enter");
  await page.locator("#block", { hasText: "Use SI units." }).waitFor();
  await press(row("SI units").getByRole("switch"));
  await says("” is disabled.");
  await remove("SI units");
  await press(button(page, "Undo"));
  await says("is restored.");

  const [download] = await Promise.all([page.waitForEvent("download"), press(button(page, "Export"))]);
  await page.locator("#import-file").setInputFiles(await download.path());
  await says("1 already here");
  await press(page.getByRole("link", { name: "What the model reads" }));
  await assertOnScreen(page.locator("#preview-title"));
  assert.equal(page.url(), `${address}#preview`);
  assert.equal(await page.locator("#list").evaluate((list) => getComputedStyle(list).display), "grid");
}

/** @type {(directives: Directive[]) => [string, boolean][]} */
const states = (directives) => directives.map(({ content, enabled }) => [content, enabled]);

test("merged into a host with a home page and a login", async (t) => {
  const tab = await open(t, { program: "PANEL_HOST", path: "/settings/directives", prepare: logIn("ada") });
  await tab.page.goto(tab.assistant.url);
  await press(tab.page.getByRole("link", { name: "Settings" }));
  await useEverything(tab);
  assert.deepEqual(states(await tab.stored("/users/ada")), [["Use SI units.", false]]);
});

test("nested under /agents/{id}", async (t) => {
  const tab = await open(t, { program: "PANEL_HOST", path: "/agents/7?from=home" });
  await useEverything(tab);
  assert.deepEqual(states(await tab.stored("/agents/7")), [["Use SI units.", false]]);
});

test("behind a proxy that adds a prefix", async (t) => {
  /** @param {Route} route */
  const proxy = (route) => {
    const [origin, path] = route.request().url().split("/behind");
    return path ? route.continue({ url: origin + path }) : route.abort();
  };
  const tab = await open(t, { path: "/behind/users/ada", prepare: (_, context) => context.route("**", proxy) });
  await useEverything(tab);
  assert.deepEqual(states(await tab.stored("/users/ada")), [["Use SI units.", false]]);
});

test("a login that runs out is told, and the text waits for the next", async (t) => {
  const tab = await open(t, { program: "PANEL_HOST", path: "/settings/directives", prepare: logIn("ada") });
  const { assistant, page, says, add, texts } = tab;
  await page.context().clearCookies();
  await add("Be brief.");
  await says("“Be brief.” was not added: you seem to be logged out");
  assert.ok(await page.getByLabel("Access token").isHidden());

  await logIn("ada")(assistant, page.context());
  await page.reload();
  await press(button(page, "Add"));
  await says("is added.");
  assert.deepEqual(await texts("/users/ada"), ["Be brief."]);
});
