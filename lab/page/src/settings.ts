// The sliders and fields. Settings act on the runs under way; a new start or seed launches afresh.
import { find } from "./dom";
import { type Field, fieldRow, type Travel } from "./fields";
import type { Lab } from "./lab";
import { parseNumber, parseNumbers } from "./numbers";
import type { Settings } from "./types";

type NumberKey = Exclude<keyof Settings, "gradient">;

function linear(max: number): Travel {
  return { min: 0, max, step: 0.01, toValue: (position) => position, toPosition: (value) => value };
}

const twoDigits = (value: number) => Number(value.toPrecision(2));

const logarithmic: Travel = {
  min: -4,
  max: 0.5,
  step: 0.05,
  toValue: (position) => twoDigits(10 ** position),
  toPosition: Math.log10,
};

/** For a decay, what matters is how near it is to 1: the position counts its nines. */
const nines: Travel = {
  min: 0,
  max: 4,
  step: 0.05,
  toValue: (position) => Number((1 - twoDigits(10 ** -position)).toFixed(6)),
  toPosition: (value) => -Math.log10(1 - value),
};

function setting(lab: Lab, key: NumberKey, label: string): Field {
  const optional = lab.catalog.defaults.methods[0].settings[key] === null;
  return {
    id: key,
    label,
    placeholder: optional ? "default" : "",
    read: () => String(lab.settings[key] ?? ""),
    submit: (text) => lab.change({ [key]: optional && text.trim() === "" ? null : parseNumber(text) }),
  };
}

function count(lab: Lab, key: "steps" | "restarts" | "seed", label: string): Field {
  return {
    id: key,
    label,
    read: () => String(lab.state.setup[key]),
    submit(text) {
      const value = parseNumber(text);
      if (key === "steps" && value >= lab.progress.clock) lab.setStepLimit(value);
      else lab.relaunch({ [key]: value });
    },
  };
}

function starts(lab: Lab): Field {
  return {
    id: "start",
    label: "Start",
    read: () => lab.state.setup.starts.map((start) => start.join(", ")).join("; "),
    submit(text) {
      lab.relaunch({ starts: text.split(";").map(parseNumbers) });
      const [x0, x1, y0, y1] = lab.camera;
      const inView = ([x = x0, y = y0]: number[]) => x >= x0 && x <= x1 && y >= y0 && y <= y1;
      if (!lab.state.setup.starts.every(inView)) lab.fitRuns();
    },
  };
}

export function connectSettings(lab: Lab): void {
  find("start-field", HTMLElement).append(fieldRow(lab, starts(lab)));
  find("sliders", HTMLElement).append(
    fieldRow(lab, setting(lab, "lr", "Rate"), logarithmic),
    fieldRow(lab, setting(lab, "momentum", "Momentum"), linear(0.99)),
    fieldRow(lab, setting(lab, "beta1", "Beta 1"), linear(0.99)),
    fieldRow(lab, setting(lab, "beta2", "Beta 2"), nines),
    fieldRow(lab, setting(lab, "noise", "Noise"), linear(3)),
  );
  const rare = [
    count(lab, "steps", "Step limit"),
    setting(lab, "tol", "Stop when a step is under"),
    count(lab, "restarts", "Random restarts"),
    count(lab, "seed", "Seed"),
    setting(lab, "h", "Spacing of an estimate"),
    setting(lab, "rho", "RMSprop's decay"),
    setting(lab, "eps", "Epsilon"),
    setting(lab, "weight-decay", "Weight decay"),
  ];
  find("more", HTMLElement).append(...rare.map((field) => fieldRow(lab, field)));

  const gradient = find("gradient", HTMLSelectElement);
  gradient.addEventListener("change", () => lab.change({ gradient: gradient.value }));
  lab.onState(() => (gradient.value = lab.settings.gradient));
}
