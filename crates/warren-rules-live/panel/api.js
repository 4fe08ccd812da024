// @ts-check
// The server's routes.

/**
 * @typedef {object} Directive
 * @property {string} id
 * @property {string} content
 * @property {"config" | "user"} source
 * @property {boolean} enabled
 * @property {string | null} created_at
 *
 * @typedef {{ first: string, second: string, reason: string }} Conflict
 * @typedef {{ added: number, existing: number, config: number }} ImportCounts
 */

const TOKEN_KEY = `warren-rules-token ${document.baseURI}`;

/** The server wants a token, or another one. */
export class Unauthorized extends Error {}

/** @param {string} token */
export function setToken(token) {
  sessionStorage.setItem(TOKEN_KEY, token);
}

/**
 * @param {string} method
 * @param {string} path
 * @param {BodyInit} [body]
 * @returns {Promise<Response>}
 */
async function request(method, path, body) {
  const headers = new Headers();
  const token = sessionStorage.getItem(TOKEN_KEY);
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (body !== undefined) headers.set("Content-Type", "application/json");

  const response = await fetch(`api/directives${path}`, { method, headers, body }).catch(() => {
    throw new Error("cannot reach the server");
  });
  if (response.ok) return response;
  // A proxy's errors are not JSON.
  /** @type {{ error?: string }} */
  const { error = `the server answered ${response.status}` } = await response.json().catch(() => ({}));
  throw response.status === 401 ? new Unauthorized(error) : new Error(error);
}

/** @returns {Promise<Directive[]>} */
export const list = async () => (await request("GET", "")).json();

/** @returns {Promise<Conflict[]>} */
export const conflicts = async () => (await request("GET", "/conflicts")).json();

/** @returns {Promise<string>} */
export const block = async () => (await request("GET", "/block")).text();

/** @returns {Promise<Blob>} */
export const exportAll = async () => (await request("GET", "")).blob();

/** @type {(file: Blob) => Promise<ImportCounts>} */
export const importAll = async (file) => (await request("POST", "/import", file)).json();

/** @type {(content: string) => Promise<Directive>} */
export const add = async (content) => (await request("POST", "", JSON.stringify({ content }))).json();

/** @type {(id: string, change: { content?: string, enabled?: boolean }) => Promise<Response>} */
export const update = (id, change) => request("PATCH", `/${id}`, JSON.stringify(change));

/** @type {(id: string) => Promise<Response>} */
export const remove = (id) => request("DELETE", `/${id}`);
