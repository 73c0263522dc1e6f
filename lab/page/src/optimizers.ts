// A switch for each optimizer. One that joins late catches up from step 0, so the race stays fair.
import { find, make } from "./dom";
import type { Lab } from "./lab";
import { Complaint } from "./messages";

export function connectOptimizers(lab: Lab): void {
  const group = find("optimizers", HTMLElement);
  const complaint = new Complaint(group);
  const switches = lab.catalog.optimizers.map(({ name, label }) => {
    const input = make("input", { type: "checkbox", role: "switch", value: name });
    group.append(make("label", {}, input, label));
    return input;
  });
  group.after(complaint.element);

  const show = () => {
    for (const input of switches)
      input.checked = lab.state.methods.some((method) => method.optimizer === input.value);
  };
  group.addEventListener("change", () => {
    const names = switches.filter((input) => input.checked).map((input) => input.value);
    complaint.attempt(() => lab.setOptimizers(names));
    show();
  });
  lab.onState(() => {
    complaint.show("");
    show();
  });
}
