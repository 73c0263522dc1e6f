// Labelled fields that show a value of the lab and ask it for another.
import { make } from "./dom";
import type { Lab } from "./lab";
import { Complaint } from "./messages";

export interface Field {
  id: string;
  label: string;
  placeholder?: string;
  read(): string;
  /** May throw a Refusal, which is shown under the field. */
  submit(text: string): void;
}

/** A slider's travel, and how a position and a value correspond. */
export interface Travel {
  min: number;
  max: number;
  step: number;
  toValue(position: number): number;
  toPosition(value: number): number;
}

function slider(lab: Lab, field: Field, travel: Travel, complaint: Complaint): HTMLInputElement {
  const input = make("input", {
    type: "range",
    id: `${field.id}-slider`,
    ariaLabel: `${field.label} slider`,
    min: String(travel.min),
    max: String(travel.max),
    step: String(travel.step),
  });
  const chosen = () => String(travel.toValue(input.valueAsNumber));
  input.addEventListener("input", () => complaint.attempt(() => field.submit(chosen())));
  lab.onState(() => {
    if (chosen() !== field.read()) input.value = String(travel.toPosition(Number(field.read())));
    input.ariaValueText = field.read();
  });
  return input;
}

export function fieldRow(lab: Lab, field: Field, travel?: Travel): HTMLElement {
  const input = make("input", {
    id: field.id,
    placeholder: field.placeholder ?? "",
    autocomplete: "off",
    spellcheck: false,
  });
  const complaint = new Complaint(input);
  input.addEventListener("change", () => complaint.attempt(() => field.submit(input.value)));

  // What is being typed stays, while a link replays its changes, unless this very value changes.
  let shown: string | undefined;
  lab.onState(() => {
    if (document.activeElement === input && field.read() === shown) return;
    input.value = shown = field.read();
    complaint.show("");
  });
  const label = make("label", { htmlFor: field.id }, field.label);
  const controls = travel ? [slider(lab, field, travel, complaint), input] : [input];
  return make("div", { className: "field" }, label, ...controls, complaint.element);
}
