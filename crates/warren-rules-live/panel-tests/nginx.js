// A real nginx on loopback, in front of the server. `.ci/browser` sets NGINX.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { setting } from "./harness.js";

/** @import { AddressInfo } from "node:net" */

/**
 * @param {string} target
 * @param {string} rules More lines for its `server` block.
 * @returns {Promise<{ url: string, remove: () => Promise<void> }>}
 */
export async function startNginx(target, rules) {
  const folder = mkdtempSync(join(tmpdir(), "panel-nginx-"));
  const address = `127.0.0.1:${await freePort()}`;
  const tempPaths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((name) => `${name}_temp_path ${name};`);
  const config = `
    daemon off;
    master_process off;
    pid nginx.pid;
    error_log stderr emerg;
    events {}
    http {
      access_log off;
      ${tempPaths.join("\n")}
      server {
        listen ${address};
        location / {
          proxy_pass ${target};
          proxy_set_header Host $http_host;
        }
        ${rules}
      }
    }`;
  writeFileSync(join(folder, "nginx.conf"), config);
  const flags = ["-p", folder, "-c", "nginx.conf", "-e", "stderr"];
  // It would read the variable NGINX as a list of sockets.
  const child = spawn(setting("NGINX"), flags, { env: {}, stdio: ["ignore", "ignore", "inherit"] });
  // It writes this file once it listens.
  while (!existsSync(join(folder, "nginx.pid"))) {
    if (child.exitCode !== null || child.signalCode !== null) throw new Error("nginx did not start");
    await sleep(20);
  }
  const remove = async () => {
    if (child.kill("SIGKILL")) await once(child, "exit");
    await rm(folder, { recursive: true, force: true });
  };
  return { url: `http://${address}`, remove };
}

/** @returns {Promise<number>} nginx cannot choose one itself. */
async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {AddressInfo} */ (server.address());
  await once(server.close(), "close");
  return port;
}
