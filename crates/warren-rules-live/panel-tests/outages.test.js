// The page tells the truth while the server, its token or its file fails.

import assert from "node:assert/strict";
import { copyFile, readFile, rename, rm } from "node:fs/promises";
import { test } from "node:test";
import { addSamples } from "./harness.js";
import { PHONE, assertOnScreen, button, hasFocus, open, press } from "./page.js";

test("a change of token takes neither the draft nor the keys being typed", async (t) => {
  const { assistant, page, says, stopsSaying, skipWait, edit, texts } = await open(t, { token: "old", prepare: addSamples });
  await page.keyboard.type("old\n");
  await edit("metric", "Use SI");
  await assistant.stop();
  await assistant.start("new");
  await skipWait();
  await says("The server needs its token.");
  await page.keyboard.type(" units.\n");
  await says("“Use SI units.” was not saved: the server needs its token.");
  assert.equal(await page.getByLabel("Access token").inputValue(), "");

  await press(button(page, "Enter token"));
  await page.keyboard.type("new\n");
  await says("“Use SI units.” was not saved. Try again.");
  await stopsSaying("needs its token");
  assert.ok(await hasFocus(page.getByLabel("Text of the directive")));
  await page.keyboard.press("Enter");
  await says("is saved.");
  assert.equal((await texts())[2], "Use SI units.");
});

test("with a paused server, writes show as saving, time out, and end in the true state", async (t) => {
  const { assistant, page, row, says, stopsSaying, skipWait, add, stored } = await open(t, { prepare: addSamples });
  assistant.pause();
  await add("Be brief.");
  await press(row("metric").getByRole("switch"));
  await page.locator("#add").getByText("Saving…").waitFor();
  await row("metric").getByText("Saving…").waitFor();

  await page.clock.fastForward(15_000);
  await says("“Be brief.” may not have been added: the server did not answer in time.");
  await says("“Use metric units.” may not have been disabled");
  assert.ok(await row("metric").getByRole("switch").isChecked());
  assert.equal(await page.getByText("Saving…").count(), 0);
  assert.equal(await page.getByLabel("New directive").inputValue(), "Be brief.");

  // The server may or may not carry out what it finds waiting. This makes sure of the addition.
  assistant.resume();
  await assistant.send("POST", "", { content: "Be brief." });
  await skipWait();
  await row("Be brief.").waitFor();
  await stopsSaying("did not answer");
  assert.equal(await page.getByLabel("New directive").inputValue(), "");
  assert.equal(await row("metric").getByRole("switch").isChecked(), (await stored())[2]?.enabled);
});

test("a delete whose answer is lost can still be undone", async (t) => {
  const { page, says, skipWait, remove, stored } = await open(t, { prepare: addSamples });
  const before = await stored();
  await page.route("**/dir_2", (route) => route.fetch().then(() => route.abort()));
  await remove("metric");
  await skipWait();
  await press(button(page, "Restore it"));
  await says("is restored.");
  assert.deepEqual(await stored(), before);
});

test("messages about a stopped server can be closed, and go when it is back", async (t) => {
  const { assistant, page, row, says, stopsSaying, skipWait, add } = await open(t, { prepare: addSamples, ...PHONE });
  await assistant.stop();
  await add("Be brief.");
  await says("This page may be out of date: cannot reach the server.");
  await press(button(page.locator("#fault"), "Close"));
  await Promise.all([page.waitForEvent("requestfailed"), skipWait()]);
  await press(row("metric").getByRole("switch"));
  await assertOnScreen(page.getByText("may not have been disabled"));
  assert.ok(await row("metric").getByRole("switch").isChecked());
  assert.equal(await page.locator("#fault").innerText(), "", "a closed message stays closed");

  await assistant.start();
  await skipWait();
  await says("The server is back.");
  await stopsSaying("cannot reach");
  assert.equal(await page.getByLabel("New directive").inputValue(), "Be brief.");

  await assistant.stop();
  await skipWait();
  await says("This page may be out of date");
});

for (const token of ["right", "wrong"]) {
  test(`the ${token} token, entered while the server is down, is judged once it is back`, async (t) => {
    const { assistant, page, says, stopsSaying, skipWait } = await open(t, { token: "right" });
    await assistant.stop();
    await page.keyboard.type(`${token}\n`);
    await says("The token is not checked yet: cannot reach the server.");
    await assistant.start("right");
    await skipWait();
    await says(token === "right" ? "All directives" : "did not accept that token");
    await stopsSaying("cannot reach");
  });
}

test("a proxy's error page or a host's refusal is told, with no question for a token", async (t) => {
  const { page, says, skipWait } = await open(t);
  const messages = new Map([[502, "cannot reach the server (error 502)"], [401, "you are not logged in"], [200, "something other than"]]);
  for (const [status, message] of messages) {
    await page.route("**/api/**", (route) => route.fulfill({ status, contentType: "text/html", body: "<h1>No</h1>" }));
    await skipWait();
    await says(message);
    assert.ok(await page.getByLabel("Access token").isHidden());
  }
});

test("the message about a write that failed goes when the next one works", async (t) => {
  const { page, row, says } = await open(t, { prepare: addSamples });
  const failure = { status: 500, headers: { "directives-answer": "PATCH" }, json: { error: "the disk is full" } };
  await page.route("**/dir_2", (route) => route.fulfill(failure), { times: 1 });
  await press(row("metric").getByRole("switch"));
  await says("is not disabled: the disk is full.");
  assert.ok(await row("metric").getByRole("switch").isChecked());
  await press(row("metric").getByRole("switch"));
  await says("” is disabled.");
  assert.equal(await page.getByText("the disk is full").count(), 0);
});

/** @type {Record<string, (file: string) => Promise<void>>} */
const mishaps = {
  deleted: (file) => rm(file),
  replaced: (file) => copyFile(file, `${file}.copy`).then(() => rename(`${file}.copy`, file)),
};

for (const [mishap, cause] of Object.entries(mishaps)) {
  test(`says that the store's file was ${mishap}, and offers an export`, async (t) => {
    const { assistant, page, says, stopsSaying, skipWait, add } = await open(t, { prepare: addSamples });
    await cause(assistant.file);
    await skipWait();
    await says(new RegExp(`^The server's storage is failing: .*${mishap} while it was open`));
    const [download] = await Promise.all([page.waitForEvent("download"), press(button(page, "Export the list"))]);
    assert.match(await readFile(await download.path(), "utf8"), /Use metric units/);
    await add("Be brief.");
    await says("“Be brief.” is not added: the server's storage is failing.");

    await assistant.stop();
    await assistant.start();
    await skipWait();
    await says("“Be brief.” is not added. Try again.");
    await stopsSaying("while it was open");
  });
}
