// One tour of the page in Firefox and in WebKit. scripts/browsers runs it.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { pageAddress } from "./browser";
import { parseRunFile, runFileOf } from "./harness";
import { type Remote, startFirefox, startWebKit, until } from "./webdriver";

/** WebDriver's codes for keys. */
const [enter, control] = ["\uE007", "\uE009"];

/** Notes every error, and keeps a download's text in the page, since WebDriver has no word for downloads. */
const instrumentation = `
  window.errors = [];
  addEventListener("error", (event) => errors.push(event.message));
  addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
  addEventListener("securitypolicyviolation", (event) => errors.push("refused: " + event.blockedURI));
  const blobs = new Map();
  const create = URL.createObjectURL;
  URL.createObjectURL = (blob) => {
    const address = create(blob);
    blobs.set(address, blob);
    return address;
  };
  HTMLAnchorElement.prototype.click = async function () {
    window.downloaded = await blobs.get(this.href).text();
  };`;

class Visitor {
  constructor(
    readonly remote: Remote,
    readonly folder: string,
  ) {}

  run(script: string, ...args: unknown[]): Promise<unknown> {
    return this.remote.send("run", { script, args });
  }

  async click(selector: string): Promise<void> {
    await this.remote.send("click", { id: await this.find(selector) });
  }

  async keys(selector: string, text: string): Promise<void> {
    await this.remote.send("keys", { id: await this.find(selector), text });
  }

  async type(selector: string, text: string): Promise<void> {
    await this.keys(selector, `${control}a`);
    await this.keys(selector, text + enter);
  }

  /** Waits until the texts of the selected elements, joined by "|", match. */
  async sees(selector: string, pattern: RegExp): Promise<void> {
    const script =
      "return [...document.querySelectorAll(arguments[0])].map((each) => each.textContent).join('|')";
    await until(selector, async () => {
      assert.match(String(await this.run(script, selector)), pattern);
      return true;
    });
  }

  async download(button: string): Promise<string> {
    await this.run("window.downloaded = null");
    await this.click(button);
    return String(await until("a download", () => this.run("return window.downloaded")));
  }

  private async find(value: string): Promise<unknown> {
    return Object.values((await this.remote.send("find", { using: "css selector", value })) as object)[0];
  }
}

const himmelblau = "(w^2+b-11)^2+(w+b^2-7)^2";

const stages: Record<string, (visitor: Visitor) => Promise<void>> = {
  async lesson(visitor) {
    await visitor.sees("#runs .verdict", /^converged\|converged$/);
    await visitor.sees("#runs td.step", /^31\|22$/);
    await visitor.click("#next");
    await visitor.sees("#runs .verdict", /^unbounded$/);
    await visitor.remote.send("back");
    await visitor.sees("h1", /^Where you start$/);
    await visitor.click("th.loss .term");
    await visitor.sees("#meaning:popover-open", /value of the function/);
  },

  async formula(visitor) {
    await visitor.click("h1");
    await visitor.type("#formula", himmelblau);
    await visitor.type("#start", "1, 1");
    await visitor.sees("#runs .verdict", /^diverged$/);
    await visitor.sees("#runs .reason", /it converges in/);
    await visitor.click("#runs .remedy");
    await visitor.sees("#runs .verdict", /^converged$/);
    await visitor.click("#optimizers [value=adam]");
    await visitor.click("#best-rates");
    await visitor.sees("#command", /adam:lr=/);
    await visitor.sees("#runs td.arrived", /^1st.*\|2nd/);
  },

  async map(visitor) {
    await visitor.click("#map");
    await visitor.sees("#map-key li", /\(3, 2\)/);
    await visitor.sees("#map-status", /^$/);
    assert.match(await visitor.download("#save-picture"), /<image /);
  },

  async "saved-run"(visitor) {
    const saved = await visitor.download("#save");
    const command = String(await visitor.run("return document.querySelector('#command').textContent"));
    assert.deepEqual(parseRunFile(saved).runs, parseRunFile(runFileOf(command)).runs);
    await visitor.click("#surface [value=ravine]");
    await visitor.sees("h1", /^Ravine$/);
    const path = join(visitor.folder, "run.json");
    writeFileSync(path, saved);
    await visitor.keys("#file", path);
    await visitor.sees("#function", /w.*b/);
    assert.equal(await visitor.download("#save"), saved);
  },

  async narrow(visitor) {
    await visitor.remote.send("resize", { width: 520, height: 850 });
    await until("the narrow layout", () => visitor.run("return innerWidth <= 520"));
    await visitor.sees("#runs[aria-busy=false] .verdict", /^converged\|converged$/);
    assert.ok(await visitor.run("return document.documentElement.scrollWidth <= innerWidth"));
    await visitor.run("scrollTo(0, 0)");
  },
};

async function tour(name: string, visitor: Visitor): Promise<void> {
  await visitor.remote.send("resize", { width: 1280, height: 850 });
  await visitor.remote.send("go", { url: pageAddress });
  await visitor.run(instrumentation);
  for (const [stage, take] of Object.entries(stages)) {
    try {
      await take(visitor);
    } finally {
      const png = String(await visitor.remote.send("screenshot"));
      writeFileSync(`${name}-${stage}.png`, Buffer.from(png, "base64"));
    }
    assert.deepEqual(await visitor.run("return errors"), []);
    console.log(`${name.padEnd(9)}${stage.padEnd(11)}ok`);
  }
}

const starters: Record<string, typeof startFirefox> = { firefox: startFirefox, webkit: startWebKit };

for (const name of process.argv.slice(2)) {
  const start = starters[name];
  if (!start) throw new Error(`there is no browser ${name}; choose firefox or webkit`);
  const folder = mkdtempSync(join(tmpdir(), "descent-browser-"));
  try {
    const remote = await start(folder);
    await tour(name, new Visitor(remote, folder)).finally(() => remote.close());
  } catch (error) {
    console.error(`${name} FAILED:`, error);
    process.exitCode = 1;
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
