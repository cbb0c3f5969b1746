// Takes the README's picture of the built page: `make web`, then `scripts/npm.sh run screenshot`.

import path from "node:path";
import { ROOT, SITE } from "../../../web/tools/folders.ts";
import { serveFolder } from "../../../web/tools/server.ts";
import { App } from "../support/app.ts";
import { launchBrowser } from "../support/browser.ts";

const IMAGE = path.join(ROOT, "docs/images/playground.png");

const site = await serveFolder(SITE);
const browser = await launchBrowser();
try {
  const viewport = { width: 1360, height: 800 };
  const app = new App(await browser.newPage({ viewport, deviceScaleFactor: 2 }));
  await app.goTo(site.url);
  await app.point("cell:b:2,1");
  await app.status();
  await app.page.screenshot({ path: IMAGE });
  console.log(`Wrote ${path.relative(ROOT, IMAGE)}`);
} finally {
  await browser.close();
  site.close();
}
