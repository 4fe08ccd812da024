// A proxy between the page and its server, which fails when a test says so, and alike in every browser.

import { once } from "node:events";
import { createServer, request } from "node:http";
import { buffer } from "node:stream/consumers";

/** @import { IncomingMessage, ServerResponse } from "node:http" */
/** @import { AddressInfo } from "node:net" */

/** @typedef {"sending" | "answering"} Stage */

export class Line {
  url = "";
  #target;
  #isCut = false;
  /** @type {{ stage: Stage, wait: () => Promise<void> } | null} */
  #stop = null;
  #server = createServer((incoming, outgoing) => this.#pass(incoming, outgoing).catch(() => outgoing.destroy()));

  /** @param {string} target */
  constructor(target) {
    this.#target = target;
  }

  /** @returns {Promise<this>} */
  async start() {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${/** @type {AddressInfo} */ (this.#server.address()).port}`;
    return this;
  }

  /** From now on the routes are out of reach. The page's own files still load. */
  cut() {
    this.#isCut = true;
  }

  mend() {
    this.#isCut = false;
  }

  /**
   * Stops the next write on its way to the server, or its answer on the way back.
   * @param {Stage} stage
   * @returns {Promise<() => void>} Once it is stopped, what lets it go on.
   */
  hold(stage) {
    return new Promise((isHeld) => (this.#stop = { stage, wait: () => new Promise(isHeld) }));
  }

  /**
   * The next write reaches the server, and then the line is cut.
   * @returns {Promise<void>}
   */
  async loseAnswer() {
    const release = await this.hold("answering");
    this.cut();
    release();
  }

  close() {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  /**
   * @param {IncomingMessage} incoming
   * @param {ServerResponse} outgoing
   * @returns {Promise<void>}
   */
  async #pass(incoming, outgoing) {
    const { method, url: path = "", headers } = incoming;
    const stop = method === "GET" ? null : this.#stop;
    if (stop) this.#stop = null;
    const failIfCut = () => {
      if (this.#isCut && path.includes("/api/")) throw new Error("the line is cut");
    };

    failIfCut();
    const body = await buffer(incoming);
    if (stop?.stage === "sending") await stop.wait();
    const sent = request(this.#target, { method, path, headers, agent: false }).end(body);
    const [answer] = /** @type {[IncomingMessage]} */ (await once(sent, "response"));
    const content = await buffer(answer);
    if (stop?.stage === "answering") await stop.wait();
    failIfCut();
    // A browser sends a request again if it fails on a connection that was used before.
    outgoing.writeHead(answer.statusCode ?? 502, { ...answer.headers, connection: "close" }).end(content);
  }
}
