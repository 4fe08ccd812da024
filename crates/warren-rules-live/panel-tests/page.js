// Opens the panel for a test, and acts on it as a person does.

import assert from "node:assert/strict";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import axe from "axe-core";
import { Assistant, isFirefox, launchBrowser } from "./harness.js";
import { Line } from "./line.js";
import { startNginx } from "./nginx.js";

/** @import { TestContext } from "node:test" */
/** @import { BrowserContext, BrowserContextOptions, Locator, Page } from "playwright-core" */
/** @import { Directive } from "../panel/api.js" */

/**
 * @typedef {(assistant: Assistant, context: BrowserContext) => unknown} Prepare
 *
 * @typedef {object} Setup
 * @property {"ASSISTANT" | "PANEL_HOST"} [program]
 * @property {string} [token]
 * @property {Prepare} [prepare]
 * @property {string} [path]
 * @property {boolean} [usesLine] Whether the first tab reaches the server through `line`.
 * @property {string} [nginx] The rules of an nginx, through which the first tab then reaches the server.
 *
 * @typedef {ReturnType<typeof actionsOn>} Tab
 */

/** Playwright cannot give Firefox a touch screen. */
export const PHONE = { viewport: { width: 390, height: 664 }, ...(isFirefox ? {} : { hasTouch: true, isMobile: true }) };

/** After this, the page takes a tap as meant for what it hits. */
export const PAUSE_MILLISECONDS = 500;

const TIMEOUT_MILLISECONDS = 30_000;

const browser = await launchBrowser();
after(() => browser.close());

/** @type {WeakSet<BrowserContext>} */
const touchScreens = new WeakSet();

/**
 * Opens the panel of a new assistant. A script error, a dialog or a foreign request fails the test.
 * @param {TestContext} t
 * @param {Setup & BrowserContextOptions} [setup]
 */
export async function open(t, { program, token, prepare, path = "", usesLine = false, nginx, ...options } = {}) {
  const context = await browser.newContext({ locale: "en-GB", timezoneId: "UTC", ...options });
  const assistant = await new Assistant(program).start(token);
  const line = await new Line(assistant.url).start();
  const proxy = nginx === undefined ? undefined : await startNginx(assistant.url, nginx);
  const firstOrigin = proxy?.url ?? (usesLine ? line.url : assistant.url);
  if (options.hasTouch) touchScreens.add(context);
  /** @type {unknown[]} */
  const problems = [];
  t.after(async () => {
    await Promise.all([context.close(), assistant.remove(), line.close(), proxy?.remove()]);
    assert.deepEqual(problems, []);
  });
  const ownAddresses = [assistant.url, firstOrigin, "data:,"];
  context.on("weberror", (error) => problems.push(error.error().stack));
  context.on("dialog", (dialog) => problems.push(dialog.message()));
  context.on("console", (message) => /Content.Security/.test(message.text()) && problems.push(message.text()));
  context.on("request", (request) => ownAddresses.some((own) => request.url().includes(own)) || problems.push(request.url()));
  await context.clock.install();
  await prepare?.(assistant, context);

  /** @type {(origin?: string) => Promise<Tab>} */
  const openTab = async (origin = assistant.url) => {
    const page = await context.newPage();
    // Playwright starts to intercept choosers some time after the first listener is added.
    page.on("filechooser", () => {});
    await page.goto(origin + path);
    await page.locator(token ? "#sign-in" : "#workspace").waitFor();
    return actionsOn(page);
  };
  /** @type {(prefix?: string) => Promise<Directive[]>} */
  const stored = async (prefix) => {
    /** @type {Directive[]} */
    const all = await (await assistant.send("GET", "", undefined, prefix)).json();
    return all.filter(({ source }) => source === "user");
  };
  /** @type {(prefix?: string) => Promise<string[]>} */
  const texts = async (prefix) => (await stored(prefix)).map(({ content }) => content);
  return { assistant, line, stored, texts, openTab, ...(await openTab(firstOrigin)) };
}

/** @param {Page} page */
function actionsOn(page) {
  /** @type {(text: string) => Locator} */
  const row = (text) => page.locator("#list > li").filter({ has: page.locator(".content", { hasText: text }) });
  /** @type {(text: string | RegExp) => Locator} */
  const visible = (text) => page.getByText(text).filter({ visible: true }).first();
  return {
    page,
    row,
    /** @type {(text: string | RegExp) => Promise<void>} */
    says: (text) => visible(text).waitFor(),
    /** @type {(text: string | RegExp) => Promise<void>} */
    stopsSaying: (text) => visible(text).waitFor({ state: "detached" }),
    /** @type {(text: string | RegExp) => Locator} One of the messages at the foot of the window. */
    message: (text) => page.locator("#news .message", { hasText: text }),
    news: () => page.locator("#news p").allTextContents(),
    shown: () => page.locator("#list > li:not([hidden]) .content").allTextContents(),
    /** Skips the wait for the page's next look at the server. */
    skipWait: () => page.clock.fastForward(3000),
    /** @param {string} text */
    async add(text) {
      await page.getByLabel("New directive").fill(text);
      await press(button(page, "Add"));
    },
    /** @type {(text: string, newText: string) => Promise<void>} */
    async edit(text, newText) {
      await press(button(row(text), "Edit"));
      await row(text).getByRole("textbox").fill(newText);
    },
    /** @param {string} text */
    toggle: (text) => press(row(text).getByRole("switch")),
    /** @param {string} text */
    async remove(text) {
      await press(button(row(text), "Delete"));
      await confirm(page);
    },
  };
}

/** @type {(scope: Page | Locator, name: string) => Locator} */
export const button = (scope, name) => scope.getByRole("button", { name, exact: true });

/** @type {(user: string) => Prepare} As `host.rs` takes it. */
export const logIn = (user) => (assistant, context) => context.addCookies([{ name: "user", value: user, url: assistant.url }]);

/** @type {(locator: Locator) => Promise<boolean>} */
export const hasFocus = (locator) => locator.evaluate((element) => element === document.activeElement);

/**
 * Looks at a control, and then taps or clicks it.
 * @param {Locator} control
 * @returns {Promise<void>}
 */
export async function press(control) {
  await control.waitFor();
  await control.page().clock.fastForward(PAUSE_MILLISECONDS);
  await (touchScreens.has(control.page().context()) ? control.tap() : control.click());
}

/** @type {(page: Page, point: [number, number]) => Promise<void>} Without a look at what is there. */
export const tapAt = (page, point) => (touchScreens.has(page.context()) ? page.touchscreen.tap(...point) : page.mouse.click(...point));

/** @type {(locator: Locator) => Promise<[number, number]>} */
export const middleOf = (locator) =>
  locator.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  });

/** @type {(page: Page) => Promise<void>} */
export const confirm = (page) => press(button(page.getByRole("dialog"), "Delete"));

/**
 * Time then passes only as the test says, so that the page does not look at the server by chance.
 * @param {Page} page
 * @returns {Promise<void>}
 */
export async function stopClock(page) {
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + TIMEOUT_MILLISECONDS / 3);
  // This voids any look that is on its way.
  await look(page);
}

/** @type {(page: Page) => Promise<unknown>} Has the page look at the server, and waits until it has drawn what it saw. */
export const look = (page) => page.evaluate(`import(new URL("directives-panel/state.js", document.baseURI)).then((it) => it.refresh())`);

/**
 * @param {() => Promise<boolean>} holds
 * @param {string} complaint
 * @returns {Promise<void>}
 */
export async function waitUntil(holds, complaint) {
  const deadline = Date.now() + TIMEOUT_MILLISECONDS;
  while (!(await holds())) {
    assert.ok(Date.now() < deadline, complaint);
    await sleep(50);
  }
}

/**
 * @param {Locator} locator
 * @returns {Promise<void>}
 */
export async function tabTo(locator) {
  for (let presses = 0; !(await hasFocus(locator)); presses++) {
    assert.ok(presses < 40, `Tab never reaches ${locator}`);
    await locator.page().keyboard.press("Tab");
  }
  assert.notEqual(await locator.evaluate((element) => getComputedStyle(element).outlineStyle), "none");
}

/**
 * Waits until all of it is in the window, with nothing over its middle.
 * @param {Locator} locator
 * @returns {Promise<void>}
 */
export function assertOnScreen(locator) {
  /** @type {(element: Element) => boolean} */
  const isOnScreen = (element) => {
    const { top, bottom, left, right } = element.getBoundingClientRect();
    const topmost = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
    return top >= 0 && bottom <= innerHeight && element.contains(topmost);
  };
  return waitUntil(() => locator.evaluate(isOnScreen), `${locator} is not on screen`);
}

/**
 * @param {Page} page
 * @returns {Promise<void>}
 */
export async function assertAccessible(page) {
  assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= (page.viewportSize()?.width ?? 0));
  await page.evaluate(axe.source);
  /** @type {axe.AxeResults} */
  const { violations } = await page.evaluate("axe.run()");
  assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`), []);
}

/** @type {(page: Page, name: string, text: string) => Promise<void>} Imports a file. */
export const chooseFile = (page, name, text) =>
  page.locator("#import-file").setInputFiles({ name, mimeType: "application/json", buffer: Buffer.from(text) });

/** @type {(content: string) => string} An export with one directive. */
export const exportOf = (content) =>
  JSON.stringify([{ id: "dir_imported", content, source: "user", enabled: true, created_at: "2026-03-10T09:05:00Z" }]);
