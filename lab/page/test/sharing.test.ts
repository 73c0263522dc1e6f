import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import type { Driver } from "./driver";
import { assertNear, pageTests, parseRunFile, runFileOf, savedRuns } from "./harness";

const eight = "sgd,momentum,nesterov,adagrad,rmsprop,adam,adamw,amsgrad";
const testData = process.env.DESCENT_TESTDATA ?? "testdata/lab";

async function goOnTo(lab: Driver, steps: number): Promise<void> {
  await lab.page.locator("#more").evaluate((details: HTMLDetailsElement) => (details.open = true));
  await lab.type("Step limit", String(steps));
  await lab.playToEnd();
}

async function visit(lab: Driver, link: string): Promise<void> {
  await lab.page.evaluate((hash) => {
    const changed = new Promise((done) => addEventListener("hashchange", done, { once: true }));
    location.hash = hash;
    return changed;
  }, link);
  await lab.drawn();
}

/** Twenty noisy steps on a polynomial, with two sliders moved on the way. */
async function runWithChanges(lab: Driver): Promise<void> {
  await visit(lab, `surface=himmelblau&optimizer=${eight}&lr=0.002&noise=0.5&seed=7&steps=20`);
  await lab.pauseAtStart();
  await lab.press("One step on", 3);
  await lab.type("Rate", "0.004");
  await lab.press("One step on", 2);
  await lab.type("Beta 1", "0.7");
  await lab.playToEnd();
}

pageTests("sharing", {
  async "the command goes on from the page's file bit for bit, and the page from the command's"(open) {
    const lab = await open();
    await runWithChanges(lab);
    const atTwenty = await lab.download("Save run");
    await goOnTo(lab, 90);
    const unbroken = await lab.download("Save run");
    assert.deepEqual(
      parseRunFile(runFileOf("descent-lab resume run.json --steps 70", atTwenty)),
      parseRunFile(unbroken),
    );

    await lab.press("Saddle");
    await lab.openFile(runFileOf("descent-lab resume run.json --steps 30", atTwenty));
    assert.deepEqual([await lab.text("#clock"), await lab.field("Beta 1").inputValue()], ["50", "0.7"]);
    await goOnTo(lab, 90);
    assert.equal(await lab.download("Save run"), unbroken);
  },

  async "a file of format 1 goes on as it does in the command"(open) {
    const old = readFileSync(join(testData, "format-1.json"), "utf8");
    const lab = await open();
    await lab.openFile(old);
    await goOnTo(lab, 206);
    assert.deepEqual(
      (await savedRuns(lab)).map((run) => run.point),
      JSON.parse(readFileSync(join(testData, "format-1-resumed.json"), "utf8")),
    );
  },

  async "runs keep settings of their own, in a file and in its link"(open) {
    const lab = await open();
    await lab.openFile(readFileSync(join(testData, "format-2.json"), "utf8"));
    await goOnTo(lab, 30);
    await lab.page.waitForURL(/steps=30&at=3,momentum\.lr:0\.02,/);
    const other = await open(lab.page.url().split("#")[1]);
    await other.playToEnd();
    assert.equal(await other.download("Save run"), await lab.download("Save run"));
  },

  async "with sin and exp the two agree closely"(open) {
    const command =
      "descent-lab run 'sin(3x) + exp(y/2) + y^2' --start 1,1 --optimizer sgd,adam --lr 0.02 --tol 0 --steps";
    const lab = await open();
    await lab.openFile(runFileOf(`${command} 40`));
    await goOnTo(lab, 200);
    const expected = parseRunFile(runFileOf(`${command} 200`)).runs.flatMap((run) => run.path.flat());
    assertNear(
      (await savedRuns(lab)).flatMap((run) => run.path.flat()),
      expected,
      1e-10,
    );
  },

  async "the command on show makes the same runs"(open) {
    const lab = await open(
      "formula=-x^2%2Bx^4&start=-0.3&optimizer=adam,nesterov&lr=0.03&restarts=2&gradient=central",
    );
    await lab.playToEnd();
    assert.deepEqual(parseRunFile(runFileOf(await lab.text("#command"))).runs, await savedRuns(lab));
  },

  async "the address reproduces a run, changes and all"(open) {
    const lab = await open();
    await runWithChanges(lab);
    await lab.page.waitForURL(/at=3,lr:0.004&at=5,beta1:0.7$/);
    const other = await open(lab.page.url().split("#")[1]);
    await other.playToEnd();
    assert.equal(await other.download("Save run"), await lab.download("Save run"));
    assert.equal(await other.field("Rate").inputValue(), "0.004");
  },

  async "a bad link or file gets a message, stays text and loses nothing"(open) {
    const lab = await open("lesson=no-bottom");
    await lab.playToEnd();
    const good = await lab.download("Save run");
    const links = {
      "lesson=<img src=a>": /no lesson “<img src=a>”/,
      "formula=x^^2": /character 3/,
      "formula=x&lr=fast": /“fast” is not a number/,
      "formula=x&__proto__=1": /no setting/,
      "formula=x&steps=1e12": /steps/,
      "formula=x&optimizer=<b>": /<b>/,
      "formula=x&at=5,lr:1&at=2,lr:2": /out of order/,
      "formula=x&zoom=1,1": /zoom/,
      [`formula=${"(".repeat(500)}x`]: /100/,
    };
    for (const [link, message] of Object.entries(links)) {
      await visit(lab, link);
      assert.match(await lab.text("#banner:visible"), message);
    }
    for (const content of [
      "",
      "<svg>",
      good.slice(0, 300),
      good.replace(/"format": ?3/, '"format": 4'),
      "[".repeat(1e5),
      good.replace(/"lr": ?0.01/, '"lr": 1e999'),
    ]) {
      await lab.press("Dismiss");
      await lab.openFile(content, "<b>.json");
      assert.match(await lab.text("#banner:visible"), /<b>\.json cannot be opened: \w/);
    }
    assert.equal(await lab.download("Save run"), good);
  },

  async "a file from a Windows editor opens"(open) {
    const lab = await open();
    const file = runFileOf("descent-lab run 'x^2' --start 3 --steps 7");
    await lab.openFile(`\uFEFF${file.replaceAll("\n", "\r\n")}`);
    assert.deepEqual(parseRunFile(await lab.download("Save run")), parseRunFile(file));
  },
});
