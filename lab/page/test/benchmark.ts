// Measures the page against its three targets, in headless Chromium with no GPU.
import { statSync } from "node:fs";

import type { Browser, Page } from "playwright-core";

import { launchChromium, pageAddress, pagePath } from "./browser";
import { Driver, eight } from "./driver";

const frameMs = 1000 / 60;
const endlessRace = `optimizer=${eight}&tol=0`;
const races = {
  Rosenbrock: `surface=rosenbrock&${endlessRace}`,
  "noisy cliff": `surface=noisy-cliff&${endlessRace}`,
  "moving minimum": `surface=moving-minimum&${endlessRace}`,
  "chaos on a curve": `lesson=step-size&scene=3&${endlessRace}`,
};

function quantile(values: number[], share: number): number {
  return [...values].sort((a, b) => a - b)[Math.round(share * (values.length - 1))] ?? NaN;
}

function report(name: string, timesMs: number[], targetMs: number, more = ""): void {
  const [median, high] = [0.5, 0.95].map((share) => quantile(timesMs, share).toFixed(1).padStart(7));
  console.log(`${name.padEnd(46)}${median}${high}${targetMs.toFixed(1).padStart(8)}  ${more}`);
}

/** The page is hidden until its first picture is ready, so the first paint with content is that picture. */
async function firstPictureMs(browser: Browser): Promise<number> {
  const page = await browser.newPage();
  await page.goto(pageAddress);
  const painted = await page.waitForFunction(
    () => performance.getEntriesByName("first-contentful-paint")[0]?.startTime,
  );
  const ms = (await painted.jsonValue()) ?? NaN;
  await page.close();
  return ms;
}

/**
 * The time of each frame from its first script to the end of painting, and the frames shown in a second. The
 * second figure also counts turning the paint into pixels, which Chromium does on other threads.
 */
function watchFrames(page: Page): Promise<{ workMs: number[]; perSecond: number }> {
  return page.evaluate(async () => {
    const frames = 60;
    const workMs: number[] = [];
    const original = requestAnimationFrame.bind(window);
    const beganMs = performance.now();
    await new Promise<void>((done) => {
      window.requestAnimationFrame = (callback) =>
        original((nowMs) => {
          const startMs = performance.now();
          const channel = new MessageChannel();
          channel.port1.onmessage = () => {
            workMs.push(performance.now() - startMs);
            if (workMs.length === frames) done();
          };
          channel.port2.postMessage(null);
          callback(nowMs);
        });
    });
    window.requestAnimationFrame = original;
    return { workMs, perSecond: (1000 * frames) / (performance.now() - beganMs) };
  });
}

async function measureRace(browser: Browser, name: string, link: string, steps: number): Promise<void> {
  const driver = await Driver.open(browser, `${link}&steps=${steps}`);
  await driver.playToEnd();
  await driver.judged();
  await driver.field("Speed").selectOption("100");
  await driver.showMoreSettings();
  await driver.type("Step limit", String(steps + 10_000));
  const { workMs, perSecond } = await watchFrames(driver.page);
  report(`frame: ${name}, step ${steps}`, workMs, frameMs, `${perSecond.toFixed(0)} frames/s`);
  await driver.page.close();
}

/** From a click to the end of the frame that answers it, for the clicks that come while `busy` is on the page. */
async function clickDelaysMs(browser: Browser, link: string, busy: string): Promise<number[]> {
  const driver = await Driver.open(browser, `surface=rosenbrock&${endlessRace}&steps=100000&step=0&${link}`);
  await driver.page.locator(busy).waitFor();
  const delaysMs = await driver.page.evaluateHandle((selector) => {
    const delays: number[] = [];
    addEventListener("click", ({ timeStamp }) => {
      if (!document.querySelector(selector)) return;
      requestAnimationFrame(() => setTimeout(() => delays.push(performance.now() - timeStamp)));
    });
    return delays;
  }, busy);
  for (let click = 0; click < 20; ++click) await driver.press("One step on");
  return delaysMs.jsonValue().finally(() => driver.page.close());
}

const browser = await launchChromium();
try {
  console.log(`The page is ${statSync(pagePath).size.toLocaleString("en")} bytes.`);
  console.log(`${"milliseconds".padEnd(46)} median   95th  target`);
  const openings = [];
  for (let opening = 0; opening < 5; ++opening) openings.push(await firstPictureMs(browser));
  report("first picture", openings, 500);
  for (const [name, link] of Object.entries(races)) {
    for (const steps of [100, 100_000]) await measureRace(browser, name, link, steps);
  }
  for (const [name, link, busy] of [
    ["a map is computed", "map=sgd", "#map-status:not(:empty)"],
    ["the best rates are sought", "lr=best", "#best-rates[aria-busy=true]"],
  ] as const) {
    const delaysMs = await clickDelaysMs(browser, link, busy);
    report(`click while ${name}`, delaysMs, 100, `${delaysMs.length} clicks`);
  }
} finally {
  await browser.close();
}
