// Serves the built page on loopback. PORT names the port to try first.

import { existsSync } from "node:fs";
import path from "node:path";
import { SITE } from "./folders.ts";
import { serveFolder } from "./server.ts";

const DEFAULT_PORT = 8000;
const HIGHEST_PORT = 65535;

function quit(reason: string): never {
  console.error(`error: ${reason}`);
  process.exit(1);
}

const port = Number(process.env.PORT || DEFAULT_PORT);
if (!Number.isInteger(port) || port < 0 || port > HIGHEST_PORT) {
  quit(`PORT must be a number from 0 to ${HIGHEST_PORT}, not "${process.env.PORT}"`);
}
if (!existsSync(path.join(SITE, "index.html"))) {
  quit("the page is not built; run `make web` first");
}

const site = await serveFolder(SITE, port);
console.log(`stridelab is at ${site.url} (Ctrl+C stops the server)`);
