// A switch for each optimizer. One that joins late catches up from step 0, so the race stays fair.
import type { Appearance } from "./appearance";
import { draw, find, icon, make } from "./dom";
import type { Lab } from "./lab";
import { Complaint } from "./messages";

export function connectOptimizers(lab: Lab, appearance: Appearance): void {
  const group = find("optimizers", HTMLElement);
  const complaint = new Complaint(group);
  const switches = lab.catalog.optimizers.map(({ name, label }) => {
    const input = make("input", { type: "checkbox", role: "switch", value: name });
    group.append(make("label", {}, input, label, icon(32, 20)));
    return input;
  });
  group.after(complaint.element);

  const show = () => {
    for (const input of switches) input.checked = lab.optimizers.includes(input.value);
  };
  group.addEventListener("change", () => {
    complaint.attempt(() =>
      lab.setOptimizers(switches.filter((input) => input.checked).map((input) => input.value)),
    );
    show();
  });
  lab.onState(() => {
    // With one start each optimizer has its own style, and the switches double as the picture's legend.
    const { starts, restarts } = lab.state.setup;
    group.querySelectorAll("svg").forEach((sample, style) => {
      const racing = starts.length + restarts === 1 && lab.optimizers.includes(switches[style]?.value ?? "");
      draw(sample, racing ? (appearance.theme.samples[style % appearance.theme.samples.length] ?? "") : "");
    });
    complaint.show("");
    show();
  });
}
