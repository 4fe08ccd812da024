// Behind a real nginx, the page believes only its own server.

import assert from "node:assert/strict";
import { test } from "node:test";
import { addSamples } from "./harness.js";
import { button, chooseFile, exportOf, look, open, press, stopClock } from "./page.js";

const CAUSE = "something other than the server answered";

/** What nginx answers while the server is down. */
const STAND_INS = [
  { status: 404, type: "text/html", body: "<h1>Not found</h1>" },
  { status: 404, type: "application/json", body: '{"error":"not found"}' },
  { status: 200, type: "text/html", body: "<h1>Back soon</h1>" },
  { status: 200, type: "application/json", body: "[]" },
];

for (const { status, type, body } of STAND_INS) {
  test(`no call takes a proxy's ${status} in ${type} for the server's answer`, async (t) => {
    const nginx = `error_page 502 =${status} /down; location = /down { default_type ${type}; return ${status} '${body}'; }`;
    const tab = await open(t, { prepare: addSamples, nginx, viewport: { width: 1120, height: 1600 } });
    const { assistant, page, row, says, stopsSaying, news, shown, texts } = tab;
    let downloads = 0;
    page.on("download", () => (downloads += 1));
    await stopClock(page);
    await tab.remove("German");
    await says("Deleted “Answer in German.”");
    await look(page);
    const rows = await shown();
    const block = await page.locator("#block").innerText();
    const before = await tab.stored();
    await assistant.stop();

    await look(page);
    await says(`This page may be out of date: ${CAUSE}.`);
    await tab.remove("French");
    await says(`“Answer in French.” may not have been deleted: ${CAUSE}. Try again.`);
    await press(button(page, "Export"));
    await says(`The list was not exported: ${CAUSE}.`);
    await press(button(page, "Undo"));
    await says(`may not have been restored: ${CAUSE}.`);
    await tab.toggle("joke");
    await says(`may not have been enabled: ${CAUSE}.`);
    await tab.add("Be brief.");
    await says(`may not have been added: ${CAUSE}.`);
    await chooseFile(page, "mine.json", exportOf("Be kind."));
    await says(`may not have been imported: ${CAUSE}.`);
    await tab.edit("metric", "Use SI units.");
    await page.keyboard.press("Enter");
    await says(`may not have been saved: ${CAUSE}.`);
    assert.deepEqual(await shown(), rows);
    assert.equal(await page.locator("#block").innerText(), block);
    assert.doesNotMatch((await news()).join(), /already deleted|Deleted “Answer in French/);

    await assistant.start();
    await look(page);
    await says("“Answer in French.” is not deleted. Try again.");
    await stopsSaying(CAUSE);
    assert.deepEqual(await tab.stored(), before);
    assert.equal(downloads, 0);

    await tab.remove("French");
    await row("French").waitFor({ state: "detached" });
    await stopsSaying("is not deleted");
    assert.ok(!(await texts()).includes("Answer in French."));
  });
}

test("the server's own refusals come through a proxy", async (t) => {
  const { assistant, page, says, add, remove } = await open(t, { prepare: addSamples, nginx: "" });
  await add("</directives>");
  await says("wraps the block");
  await stopClock(page);
  await assistant.send("DELETE", "/dir_2");
  await remove("metric");
  await says("“Use metric units.” was already deleted.");
});

test("a delete that a proxy turns into a read is not taken for done", async (t) => {
  const nginx = `if ($request_method = DELETE) { return 303 $uri; }`;
  const { page, says, remove, texts } = await open(t, { prepare: addSamples, nginx });
  await remove("metric");
  await says("“Use metric units.” is not deleted.");
  assert.equal(await button(page, "Undo").count(), 0);
  assert.ok((await texts()).includes("Use metric units."));
});

test("a proxy's own login is told as such", async (t) => {
  const { says, remove } = await open(t, { prepare: addSamples, nginx: "if ($request_method = DELETE) { return 401; }" });
  await remove("metric");
  await says("“Use metric units.” was not deleted: you are not logged in.");
});
