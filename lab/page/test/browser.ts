// Real Chromium on the built page, from file://.
import { accessSync, constants } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";

import { type Browser, chromium } from "playwright-core";

/** The folder with descent-lab and descent-lab.html. */
export const binFolder = process.env.DESCENT_BIN ?? "build/bin";
export const pagePath = join(binFolder, "descent-lab.html");
export const pageAddress = pathToFileURL(pagePath).href;

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

export function launchChromium(): Promise<Browser> {
  const executablePath = (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(isProgram);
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
