// Starts the example assistant and a browser. `.ci/browser` sets ASSISTANT, PANEL_HOST, CHROMIUM and FIREFOX.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { chromium, firefox } from "playwright-core";

/** @import { ChildProcess } from "node:child_process" */
/** @import { Browser } from "playwright-core" */

export const isFirefox = process.env.PANEL_BROWSER === "firefox";

/** @returns {Promise<Browser>} */
export function launchBrowser() {
  if (!isFirefox) return chromium.launch({ executablePath: setting("CHROMIUM"), args: ["--disable-gpu", "--disable-quic"] });
  // This channel drives a stock Firefox. From 1.66, Playwright sends it a command that Firefox 153 lacks.
  // The tests name no host, and nor need the browser.
  const firefoxUserPrefs = { "network.dns.disabled": true };
  return firefox.launch({ channel: "moz-firefox", executablePath: setting("FIREFOX"), firefoxUserPrefs });
}

export class Assistant {
  /** Known after the first start, and the same after each later one. */
  url = "";
  #folder = mkdtempSync(join(tmpdir(), "panel-"));
  file = join(this.#folder, "assistant.db");
  /** @type {string | undefined} */
  #token;
  /** @type {ChildProcess | undefined} */
  #process;
  #program;

  /** @param {"ASSISTANT" | "PANEL_HOST"} program The second is `host.rs`, which takes the same flags. */
  constructor(program = "ASSISTANT") {
    this.#program = setting(program);
  }

  /**
   * @param {string} [token]
   * @returns {Promise<this>}
   */
  async start(token) {
    const address = this.url ? new URL(this.url).host : "127.0.0.1:0";
    const child = spawn(this.#program, ["--db", this.file, "--listen", address], {
      env: token ? { ASSISTANT_TOKEN: token } : {},
      stdio: ["ignore", "pipe", "inherit"],
    });
    [this.#process, this.#token] = [child, token];
    const { value: url } = await createInterface(child.stdout)[Symbol.asyncIterator]().next();
    if (!url) throw new Error("the assistant did not start");
    this.url = url;
    return this;
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {unknown} [body]
   * @param {string} [prefix]
   * @returns {Promise<Response>}
   */
  async send(method, path, body, prefix = "") {
    const headers = new Headers({ "content-type": "application/json", connection: "close" });
    if (this.#token) headers.set("authorization", `Bearer ${this.#token}`);
    const response = await fetch(`${this.url}${prefix}/api/directives${path}`, { method, headers, body: JSON.stringify(body) });
    if (!response.ok) throw new Error(await response.text());
    return response;
  }

  /** Connections are still accepted, and get no answer. */
  pause() {
    this.#process?.kill("SIGSTOP");
  }

  resume() {
    this.#process?.kill("SIGCONT");
  }

  /** @returns {Promise<void>} */
  async stop() {
    if (this.#process?.kill("SIGKILL")) await once(this.#process, "exit");
  }

  /** @returns {Promise<void>} */
  async remove() {
    await this.stop();
    await rm(this.#folder, { recursive: true, force: true });
  }
}

/**
 * Adds the texts with the ids `dir_0`, `dir_1` and so on.
 * @param {Assistant} assistant
 * @param {string[]} texts
 * @param {(index: number) => string} [date]
 * @returns {Promise<void>}
 */
export async function addAll(assistant, texts, date = () => "2026-03-10T09:05:00Z") {
  const entries = texts.map((content, index) => ({
    id: `dir_${index}`,
    content,
    source: "user",
    enabled: true,
    created_at: date(index),
  }));
  await assistant.send("POST", "/import", entries);
}

/**
 * Adds a few directives, of which one is disabled and two conflict.
 * @param {Assistant} assistant
 * @returns {Promise<void>}
 */
export async function addSamples(assistant) {
  const samples = ["Answer in French.", "End each reply with a joke.", "Use metric units.", "Answer in German."];
  await addAll(assistant, samples, (index) => `2026-03-1${index}T09:${index}5:00Z`);
  await assistant.send("PATCH", "/dir_1", { enabled: false });
}

/**
 * @param {string} name
 * @returns {string}
 */
export function setting(name) {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set: run .ci/browser`);
  return value;
}
