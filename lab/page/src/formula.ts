// The choice of surface, and the formula's field. While the text is wrong, the last good picture stays.
import { find, make } from "./dom";
import type { Lab } from "./lab";
import { Complaint } from "./messages";
import { type Preset, surfacePreset } from "./presets";

const typingPauseMs = 350;

/** The text around the place of an error, with that place marked. */
function excerpt(text: string, column: number): HTMLElement {
  const letters = Array.from(text);
  const from = Math.max(0, column - 18);
  const before = (from > 0 ? "…" : "") + letters.slice(from, column).join("");
  return make(
    "code",
    {},
    before,
    make("mark", {}, letters[column] ?? " "),
    letters.slice(column + 1, column + 10).join(""),
  );
}

export function connectFormula(lab: Lab): void {
  const surface = find("surface", HTMLSelectElement);
  surface.append(...lab.catalog.surfaces.map(({ name, title }) => make("option", { value: name }, title)));
  surface.addEventListener("change", () => lab.choose(surfacePreset(lab.catalog, surface.value)));

  const input = find("formula", HTMLInputElement);
  const complaint = new Complaint(input);
  input.after(complaint.element);
  let timer: number | undefined;
  const submit = () => {
    clearTimeout(timer);
    const refusal = complaint.attempt(() => {
      if (input.value !== lab.state.setup.formula) lab.setFormula(input.value);
    });
    if (refusal?.column !== undefined) complaint.element.prepend(excerpt(input.value, refusal.column));
  };
  input.addEventListener("change", submit);
  input.addEventListener("input", () => {
    clearTimeout(timer);
    timer = window.setTimeout(submit, typingPauseMs);
  });

  let shown: Preset | undefined;
  lab.onState(() => {
    if (lab.preset === shown) return;
    shown = lab.preset;
    surface.value = shown.kind === "surface" ? shown.name : "";
    if (input.value !== shown.setup.formula) input.value = shown.setup.formula;
    complaint.show("");
  });
}
