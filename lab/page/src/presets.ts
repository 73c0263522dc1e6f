// Where a session comes from: a lesson's scene, a built-in surface, or the user's own formula.
import type { Catalog, Methods, Settings, Setup, Topic } from "./types";
import { Refusal } from "./wasm";

export interface Preset extends Topic {
  kind: "lesson" | "surface" | "own";
  scene: number;
  captions: string[];
  /** What Reset goes back to. */
  setup: Setup;
}

/** A surface is for comparing optimizers, so it opens with one of each family. */
const racers = ["sgd", "momentum", "adagrad", "adam"];

function eachWith([first = "", ...others]: string[], settings: Settings): Methods {
  return [{ optimizer: first, settings }, ...others.map((optimizer) => ({ optimizer, settings }))];
}

export function lessonPreset(catalog: Catalog, name: string, scene = 0): Preset {
  const lesson = catalog.lessons.find((each) => each.name === name);
  if (!lesson) throw new Refusal(`there is no lesson “${name}”`);
  const setup = lesson.scenes[scene]?.setup;
  if (!setup) throw new Refusal(`the lesson “${name}” has no such scene`);
  return { ...lesson, kind: "lesson", scene, captions: lesson.scenes.map((each) => each.caption), setup };
}

export function firstPreset(catalog: Catalog): Preset {
  return lessonPreset(catalog, catalog.lessons[0]?.name ?? "");
}

export function surfacePreset(catalog: Catalog, name: string): Preset {
  const surface = catalog.surfaces.find((each) => each.name === name);
  if (!surface) throw new Refusal(`there is no surface “${name}”`);
  return {
    ...surface,
    kind: "surface",
    scene: 0,
    captions: [],
    setup: { ...surface.setup, methods: eachWith(racers, surface.setup.methods[0].settings) },
  };
}

export function ownPreset(catalog: Catalog, { formula, starts, methods }: Setup): Preset {
  const optimizers = methods.map((method) => method.optimizer);
  return {
    kind: "own",
    name: "",
    title: "Your formula",
    explanation:
      "Choose a start, and switch on optimizers to race them. The table says how each run ends, and what to try.",
    scene: 0,
    captions: [],
    setup: { ...catalog.defaults, formula, starts, methods: eachWith(optimizers, catalog.defaults.methods[0].settings) },
  };
}

/** The preset of a setup that came from a file. */
export function presetOf(catalog: Catalog, setup: Setup): Preset {
  const surface = catalog.surfaces.find(
    (each) => each.name === setup.surface && each.setup.formula === setup.formula,
  );
  return surface ? surfacePreset(catalog, surface.name) : ownPreset(catalog, setup);
}
