import { execFileSync } from "node:child_process";
import path from "node:path";
import { type Browser, chromium } from "playwright-core";
import { ROOT } from "../../../web/tools/folders.ts";

/** Starts the browser that scripts/browser.sh finds or installs. */
export function launchBrowser(): Promise<Browser> {
  const finder = path.join(ROOT, "scripts/browser.sh");
  return chromium.launch({
    executablePath: execFileSync(finder, { encoding: "utf8" }).trim(),
    // WebGL in software gives the same pixels with and without a GPU.
    args: ["--disable-gpu", "--enable-unsafe-swiftshader", "--disable-quic"],
  });
}
