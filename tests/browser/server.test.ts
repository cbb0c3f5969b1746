import assert from "node:assert/strict";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { serveFolder } from "../../web/tools/server.ts";

const outer = await mkdtemp(path.join(tmpdir(), "stridelab-"));
const folder = path.join(outer, "site");
await mkdir(folder);
await writeFile(path.join(folder, "index.html"), "inside");
await writeFile(path.join(outer, "site-notes.txt"), "outside");
const site = await serveFolder(folder);

after(() => {
  site.close();
  return rm(outer, { recursive: true });
});

test("the server gives the files of its folder and no others", async () => {
  assert.equal(await (await fetch(`${site.url}?query`)).text(), "inside");
  for (const name of ["..%2Fsite-notes.txt", "missing.js", "%", "%00"]) {
    assert.equal((await fetch(site.url + name)).status, 404, name);
  }
  assert.equal((await fetch(site.url, { method: "POST" })).status, 405);
});

test("the server takes another loopback port when its own is busy", async (context) => {
  const second = await serveFolder(folder, Number(new URL(site.url).port));
  context.after(second.close);
  assert.notEqual(second.url, site.url);
  assert.equal(new URL(second.url).hostname, "127.0.0.1");
  assert.equal(await (await fetch(second.url)).text(), "inside");
});
