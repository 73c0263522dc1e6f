// Random links through the real engine, without a browser. DESCENT_LINKS sets how many.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { it } from "node:test";

import { Engine } from "../src/engine";
import { Lab } from "../src/lab";
import { follow, linkOf } from "../src/link";
import { Refusal } from "../src/wasm";

const seed = process.env.DESCENT_SEED ?? "1";
let draws = 0;

function pick(words: string): string {
  const choices = words.split(" ");
  return (
    choices[createHash("sha256").update(`${seed} ${++draws}`).digest().readUInt32LE() % choices.length] ?? ""
  );
}

function randomLink(): string {
  const number = () => pick("0 1 2 3 7 0.5 0.25 0.01 0.9 -1 -0 1e-320 1e99 1e308 -1e308 4294967297  NaN %");
  const numbers = (count: number) => Array.from({ length: count }, number).join();
  const parts = [
    pick("lesson=saddle lesson=step-size surface=moving-minimum formula=x^2+y formula=1/x formula=log(x)y"),
  ];
  while (pick("more more done") === "more") {
    const key = pick(
      "start start view zoom zoom at at optimizer gradient scene steps restarts seed lr noise eps h tol toString",
    );
    const values: Record<string, string> = {
      start: numbers(Number(pick("1 2 2 3"))),
      view: numbers(Number(pick("2 4"))),
      zoom: `-${number()},${number()},-${number()},${number()}`,
      at: `${number()},${pick("lr noise eps beta1 gradient sgd.lr adam.eps")}:${number()}`,
      optimizer: pick("adam,sgd adam:lr=0.5,sgd sgd,adam:eps=1:h= nesterov sgd,sgd ,"),
      gradient: pick("central forward 1"),
    };
    parts.push(`${key}=${Object.hasOwn(values, key) ? (values[key] ?? "") : number()}`);
  }
  return `#${parts.join("&")}`;
}

void it(`a link is refused with nothing changed, or can be drawn and written again (seed ${seed})`, async () => {
  const lab = new Lab(await Engine.start(readFileSync("engine.wasm")));
  let followed = 0;
  for (let count = Number(process.env.DESCENT_LINKS ?? 300); count > 0; --count) {
    const link = randomLink();
    const before = lab.engine.ask("state", null);
    try {
      follow(lab, link);
    } catch (error) {
      assert.ok(
        error instanceof Refusal && !error.message.includes("json.exception"),
        `${link}: ${String(error)}`,
      );
      assert.deepEqual(lab.engine.ask("state", null), before, link);
      continue;
    }
    ++followed;
    lab.seek(10);
    const sizes = { picture: [300, 200], chart: [300, 200] } satisfies Record<string, [number, number]>;
    const frame = lab.engine.ask("frame", {
      ...sizes,
      time: 10,
      view: lab.camera,
      em: 16,
      dark: false,
      ground: true,
      hurry: false,
    });
    assert.doesNotMatch(JSON.stringify(frame), /null|nan'|inf'|214748364/, link);

    const played = JSON.stringify([lab.state, lab.camera]);
    follow(lab, linkOf(lab));
    lab.seek(10);
    assert.equal(JSON.stringify([lab.state, lab.camera]), played, link);
  }
  assert.ok(followed > 30);
});
