// The address of a run. Its keys are the command's options, and it names only what differs from its preset:
//   #lesson=step-size&scene=2      #formula=x^2&start=3&lr=0.5&at=10,lr:0.1
import type { Lab } from "./lab";
import { parseNumber, parseNumbers } from "./numbers";
import { firstPreset, lessonPreset, ownPreset, type Preset, surfacePreset } from "./presets";
import type { Change, Method, Methods, Settings, Setup, View } from "./types";
import { Refusal } from "./wasm";

type Pair = [key: string, value: string];

const counts = ["steps", "restarts", "seed"] as const;

function differences(settings: Settings, base: Settings): Pair[] {
  const keys = Object.keys(settings) as (keyof Settings)[];
  return keys.filter((key) => settings[key] !== base[key]).map((key) => [key, String(settings[key] ?? "")]);
}

function altered(base: Settings, [key, value]: Pair): Settings {
  if (!Object.hasOwn(base, key)) throw new Refusal(`there is no setting “${key}”`);
  return { ...base, [key]: key === "gradient" ? value : value === "" ? null : parseNumber(value) };
}

function optimizersOf(setup: Setup): string {
  return setup.methods.map((method) => method.optimizer).join();
}

/** "adam", or "adam:lr=0.5" where its settings are not the shared ones. */
function methodText({ optimizer, settings }: Method, shared: Settings): string {
  return [optimizer, ...differences(settings, shared).map((pair) => pair.join("="))].join(":");
}

function methodsFrom(list: string, shared: Settings): Methods {
  const methodFrom = (text: string): Method => {
    const [optimizer = "", ...parts] = text.split(":");
    let settings = shared;
    for (const [key = "", value = ""] of parts.map((part) => part.split("=")))
      settings = altered(settings, [key, value]);
    return { optimizer, settings };
  };
  const [first = "", ...others] = list.split(",");
  return [methodFrom(first), ...others.map(methodFrom)];
}

/** "lr:0.2" for a value that every method now has, and otherwise "adam.lr:0.2". */
function changeParts(methods: Method[], before: Settings[], after: Settings[]): string[] {
  const parts = after.flatMap((settings, index) =>
    differences(settings, before[index] ?? settings).map(([key, value]) => {
      const shared = after.every((other) => !differences(other, settings).some((pair) => pair[0] === key));
      return `${shared ? "" : `${methods[index]?.optimizer ?? ""}.`}${key}:${value}`;
    }),
  );
  return [...new Set(parts)];
}

function presetPairs({ kind, name, scene, setup }: Preset): Pair[] {
  if (kind === "own") return [["formula", setup.formula]];
  const pairs: Pair[] = [[kind, name]];
  return scene === 0 ? pairs : [...pairs, ["scene", String(scene + 1)]];
}

export function linkOf(lab: Lab): string {
  const { setup, changes } = lab.state;
  const own = lab.preset.kind === "own";
  const base = own ? lab.catalog.defaults : lab.preset.setup;
  const differs = (key: keyof Setup) => JSON.stringify(setup[key]) !== JSON.stringify(base[key]);
  const pairs = presetPairs(lab.preset);
  if (own || differs("starts")) pairs.push(...setup.starts.map((start): Pair => ["start", start.join()]));
  const shared = setup.methods[0].settings;
  const methods = setup.methods.map((method) => methodText(method, shared)).join();
  if (methods !== optimizersOf(base)) pairs.push(["optimizer", methods]);
  pairs.push(...differences(shared, base.methods[0].settings));
  pairs.push(...counts.filter(differs).map((key): Pair => [key, String(setup[key])]));
  if (differs("view")) pairs.push(["view", setup.view?.join() ?? ""]);
  changes.forEach(({ step, settings }, index) => {
    const before = changes[index - 1]?.settings ?? setup.methods.map((method) => method.settings);
    pairs.push(["at", [step, ...changeParts(setup.methods, before, settings)].join()]);
  });
  if (lab.cameraMoved) pairs.push(["zoom", lab.camera.join()]);
  const escaped = (text: string) => encodeURIComponent(text).replaceAll("%2C", ",").replaceAll("%3A", ":").replaceAll("%3D", "=");
  return `#${pairs.map(([key, value]) => `${key}=${escaped(value)}`).join("&")}`;
}

function presetFrom(lab: Lab, link: URLSearchParams): Preset {
  const [lesson, surface, formula] = ["lesson", "surface", "formula"].map(
    (key) => link.get(key) ?? undefined,
  );
  if (lesson !== undefined)
    return lessonPreset(lab.catalog, lesson, parseNumber(link.get("scene") ?? "1") - 1);
  if (surface !== undefined) return surfacePreset(lab.catalog, surface);
  if (formula === undefined) return firstPreset(lab.catalog);
  const starts = link.has("start") ? link.getAll("start").map(parseNumbers) : [lab.firstStart(formula)];
  const { defaults } = lab.catalog;
  const methods = methodsFrom(link.get("optimizer") ?? optimizersOf(defaults), defaults.methods[0].settings);
  return ownPreset(lab.catalog, { ...defaults, formula, starts, methods });
}

function setupFrom(base: Setup, link: URLSearchParams): Setup {
  const setup = { ...base };
  let shared = base.methods[0].settings;
  for (const [key, value] of link) {
    const count = counts.find((each) => each === key);
    if (count) setup[count] = parseNumber(value);
    else if (key === "view") setup.view = value === "" ? null : parseNumbers(value);
    else if (!["lesson", "scene", "surface", "formula", "start", "optimizer", "at", "zoom"].includes(key)) {
      shared = altered(shared, [key, value]);
    }
  }
  setup.methods = methodsFrom(link.get("optimizer") ?? optimizersOf(base), shared);
  if (link.has("start")) setup.starts = link.getAll("start").map(parseNumbers);
  return setup;
}

function changedBy(methods: Method[], part: string): Method[] {
  const [name = "", value = ""] = part.split(":");
  const only = methods.find((method) => name.startsWith(`${method.optimizer}.`));
  const key = only ? name.slice(only.optimizer.length + 1) : name;
  return methods.map((method) =>
    only && method !== only ? method : { ...method, settings: altered(method.settings, [key, value]) },
  );
}

function changesFrom(first: Method[], link: URLSearchParams): Change[] {
  let methods = first;
  return link.getAll("at").map((text) => {
    const [step = "", ...parts] = text.split(",");
    methods = parts.reduce(changedBy, methods);
    return { step: parseNumber(step), settings: methods.map((method) => method.settings) };
  });
}

function cameraFrom(text: string): View {
  const [x0 = 0, x1 = 0, y0 = 0, y1 = 0] = parseNumbers(text);
  if (x0 >= x1 || y0 >= y1) throw new Refusal("zoom is X0,X1,Y0,Y1, each range from low to high");
  return [x0, x1, y0, y1];
}

/** Throws a Refusal, with nothing changed, if the link is bad. */
export function follow(lab: Lab, hash: string): void {
  // In a formula that someone typed into the address, a plus is a plus, not a space.
  const link = new URLSearchParams(hash.slice(1).replaceAll("+", "%2B"));
  const preset = presetFrom(lab, link);
  const setup = setupFrom(preset.setup, link);
  const zoom = link.get("zoom");
  const camera = zoom === null ? undefined : cameraFrom(zoom);
  lab.choose(preset, setup, changesFrom(setup.methods, link));
  if (camera) lab.look(camera);
}
