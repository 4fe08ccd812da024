// @ts-check
// The server's routes.

import { owner, token } from "./storage.js";

/**
 * @typedef {object} Directive
 * @property {string} id
 * @property {string} content
 * @property {"config" | "user"} source
 * @property {boolean} enabled
 * @property {string | null} created_at
 * @property {string} revision
 *
 * @typedef {{ first: string, second: string, reason: string }} Conflict
 * @typedef {{ added: number, existing: number, config: number }} ImportCounts
 * @typedef {{ directive: Directive, order: string[] }} Deletion
 * @typedef {{ body?: BodyInit, revision?: string, signal?: AbortSignal }} Options
 */

const OWNER_HEADER = "Directives-Owner";

/** The server names in this header the method that it has answered. */
const ANSWER_HEADER = "Directives-Answer";

/** With these, a host's login or a proxy's limit keeps a request from the server. */
const GATE_STATUSES = [401, 403, 413, 429];

const NOT_THE_SERVER = "something other than the server answered";

/** Longer than the 10 seconds after which the server gives up a write, so that its own answer wins. */
const TIMEOUT_MILLISECONDS = 15_000;

/** For the requests that can carry megabytes. */
export const LONG_TIMEOUT_MILLISECONDS = 45_000;

export class Failure extends Error {
  /** 0 if the server gave no answer of its own, so that a write may or may not have happened. */
  status = 0;
  needsToken = false;
  /** Whether the page or a proxy gave up on a request that may still be waiting at the server. */
  mayArriveLate = false;
  /** @type {Directive | undefined} The directive that stood in the way. */
  directive;

  /** Whether the cause lies in the server or the way to it, and not in what was sent. */
  get isOutage() {
    return this.mayHaveHappened || [401, 408, 429].includes(this.status);
  }

  /** The server too can lose an answer, that of its database. */
  get mayHaveHappened() {
    return this.status === 0 || this.status >= 500;
  }

  /**
   * @param {unknown} error
   * @returns {Failure}
   */
  static from(error) {
    if (error instanceof Failure) return error;
    throw error;
  }
}

/**
 * @param {string} text
 * @returns {string} The form in which the server stores it.
 */
export function asStored(text) {
  const lines = text.replace(/[\u2028\u2029]/g, "\n").split(/\r\n?|\n/).map((line) => line.replace(/(?<![ \t])[ \t]+$/, ""));
  return lines.join("\n").replace(/^[\s\u0085]+|(?<![\s\u0085])[\s\u0085]+$/g, "");
}

/** @type {(label: string) => string} The server gives an owner's name in hexadecimal. */
export const ownerName = (label) => decodeURIComponent(label.replace(/../g, "%$&"));

/** @type {(milliseconds?: number) => AbortSignal} */
export const deadline = (milliseconds = TIMEOUT_MILLISECONDS) => AbortSignal.timeout(milliseconds);

/**
 * Every call goes through here, and gets only an answer that the server itself gave.
 * @param {string} method
 * @param {string} path
 * @param {Options} [options]
 * @returns {Promise<{ headers: Headers, text: string }>}
 */
async function request(method, path, { body, revision, signal = deadline() } = {}) {
  const headers = new Headers();
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (owner && method !== "GET") headers.set(OWNER_HEADER, owner);
  if (revision) headers.set("If-Match", `"${revision}"`);
  if (body !== undefined) headers.set("Content-Type", "application/json");

  /** @returns {never} */
  const unanswered = () => {
    const failure = new Failure(signal.aborted ? "the server did not answer in time" : "cannot reach the server");
    throw Object.assign(failure, { mayArriveLate: signal.aborted });
  };
  // With the cache on, the browser holds a request back until an earlier one for its URL has ended.
  const sent = fetch(`api/directives${path}`, { method, headers, body, signal, cache: "no-store" });
  const response = await sent.catch(unanswered);
  const text = await response.text().catch(unanswered);
  const isPage = response.headers.get("Content-Type")?.startsWith("text/html");
  // A host may send someone who is logged out to its login page.
  if (response.redirected && isPage) {
    throw Object.assign(new Failure("you seem to be logged out, so reload the page"), { status: 401 });
  }
  // The server's routes give no page, but a proxy may put one under their headers.
  const isOwn = response.headers.get(ANSWER_HEADER) === method && !isPage;
  if (!isOwn || !response.ok) throw failureOf(response, text, isOwn);
  return { headers: response.headers, text };
}

/**
 * @param {Response} response
 * @param {string} text
 * @param {boolean} isOwn Whether it has the server's mark.
 * @returns {Failure}
 */
function failureOf({ status, headers }, text, isOwn) {
  const needsToken = status === 401 && /^bearer\b/i.test(headers.get("WWW-Authenticate") ?? "");
  if (needsToken) return Object.assign(new Failure("the server needs its token"), { status, needsToken });
  const isFromGate = GATE_STATUSES.includes(status);
  try {
    const { error, directive } = parse(text);
    if (typeof error === "string" && (isOwn || isFromGate)) return Object.assign(new Failure(error), { status, directive });
  } catch {
    // A proxy or the host answered.
  }
  if (isFromGate) {
    const cause = status === 401 ? "you are not logged in" : `the server refused the request (error ${status})`;
    return Object.assign(new Failure(cause), { status });
  }
  // A proxy can give any status to its page for a lost or late answer, so this one proves nothing.
  const cause = status >= 500 ? `cannot reach the server (error ${status})` : NOT_THE_SERVER;
  return Object.assign(new Failure(cause), { mayArriveLate: status < 500 || status === 504 });
}

/**
 * @param {string} text
 * @returns {any}
 */
function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    throw new Failure(NOT_THE_SERVER);
  }
}

/** @type {(method: string, path: string, options: Options) => Promise<any>} */
const json = async (method, path, options) => parse((await request(method, path, options)).text);

/** @returns {Promise<{ directives: Directive[], owner: string }>} */
export async function list() {
  const { headers, text } = await request("GET", "");
  return { directives: parse(text), owner: headers.get(OWNER_HEADER) ?? "" };
}

/** @returns {Promise<{ name: string, text: string }>} The file, under the name that the server gives it. */
export async function exportAll() {
  const { headers, text } = await request("GET", "");
  const disposition = headers.get("Content-Disposition") ?? "";
  const match = /filename\*=UTF-8''([^;]+)/.exec(disposition) ?? /filename="([^"]+)"/.exec(disposition);
  return { name: decodeURIComponent(match?.[1] ?? "directives.json"), text };
}

/** @type {() => Promise<Conflict[]>} */
export const conflicts = () => json("GET", "/conflicts", { signal: deadline(LONG_TIMEOUT_MILLISECONDS) });

/** @type {(id: string) => Promise<Conflict[]>} */
export const conflictsOf = (id) => json("GET", `/${id}/conflicts`, {});

/** @type {() => Promise<string>} */
export const block = async () => (await request("GET", "/block")).text;

/** @type {() => Promise<unknown>} */
export const health = () => request("GET", "/health");

/** @type {(file: Blob, signal: AbortSignal) => Promise<ImportCounts>} */
export const importAll = (file, signal) => json("POST", "/import", { body: file, signal });

/** @type {(content: string, signal: AbortSignal) => Promise<Directive>} */
export const add = (content, signal) => json("POST", "", { body: JSON.stringify({ content }), signal });

/** @type {(seen: Directive, content: string, signal: AbortSignal) => Promise<Directive>} */
export const edit = ({ id, revision }, content, signal) =>
  json("PATCH", `/${id}`, { body: JSON.stringify({ content }), revision, signal });

/** @type {(id: string, enabled: boolean, signal: AbortSignal) => Promise<Directive>} */
export const toggle = (id, enabled, signal) => json("PATCH", `/${id}`, { body: JSON.stringify({ enabled }), signal });

/** @type {(seen: Directive, signal: AbortSignal) => Promise<unknown>} */
export const remove = ({ id, revision }, signal) => request("DELETE", `/${id}`, { revision, signal });

/** @type {(deletion: Deletion, signal: AbortSignal) => Promise<Directive>} */
export const restore = (deletion, signal) => json("POST", "/restore", { body: JSON.stringify(deletion), signal });
