// Real Chromium on the built page, from file://.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { type Browser, chromium } from "playwright-core";

/** The folder with descent-lab and descent-lab.html. */
export const binFolder = process.env.DESCENT_BIN ?? "build/bin";
export const pagePath = join(binFolder, "descent-lab.html");
export const pageAddress = pathToFileURL(pagePath).href;

export function launchChromium(): Promise<Browser> {
  const executablePath = spawnSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).stdout.trim();
  if (!executablePath)
    throw new Error("chromium is not on PATH. Install it with: sudo apt-get install chromium");
  return chromium.launch({
    executablePath,
    // Chromium will not start as root with its sandbox.
    chromiumSandbox: process.getuid?.() !== 0,
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  });
}
