// Starts the example assistant and a browser. `.ci/browser` sets ASSISTANT and CHROMIUM.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

/** @import { Browser } from "playwright-core" */

/**
 * @typedef {object} Assistant
 * @property {string} url
 * @property {(method: string, path: string, body?: unknown) => Promise<Response>} send
 * @property {() => Promise<void>} stop
 */

/** @returns {Promise<Browser>} */
export function launchBrowser() {
  return chromium.launch({ executablePath: setting("CHROMIUM"), args: ["--disable-gpu", "--disable-quic"] });
}

/**
 * @param {string} [token]
 * @returns {Promise<Assistant>}
 */
export async function startAssistant(token) {
  const folder = await mkdtemp(join(tmpdir(), "panel-"));
  const child = spawn(setting("ASSISTANT"), ["--db", join(folder, "assistant.db"), "--listen", "127.0.0.1:0"], {
    env: token ? { ASSISTANT_TOKEN: token } : {},
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  const { value: url } = await createInterface(child.stdout)[Symbol.asyncIterator]().next();
  if (!url) throw new Error("the assistant did not start");
  const headers = { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) };
  return {
    url,
    async send(method, path, body) {
      const response = await fetch(`${url}/api/directives${path}`, { method, headers, body: JSON.stringify(body) });
      if (!response.ok) throw new Error(await response.text());
      return response;
    },
    async stop() {
      child.kill();
      await exited;
      await rm(folder, { recursive: true, force: true });
    },
  };
}

/**
 * Adds a few directives, of which one is disabled and two conflict.
 * @param {Assistant} assistant
 * @returns {Promise<void>}
 */
export async function addSamples(assistant) {
  const samples = ["Answer in French.", "End each reply with a joke.", "Use metric units.", "Answer in German."];
  const entries = samples.map((content, index) => ({
    id: `dir_${index}`,
    content,
    source: "user",
    enabled: index !== 1,
    created_at: `2026-03-1${index}T09:${index}5:00Z`,
  }));
  await assistant.send("POST", "/import", entries);
}

/**
 * @param {string} name
 * @returns {string}
 */
function setting(name) {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set: run .ci/browser`);
  return value;
}
