// A click on the loss chart goes to the step under it.
import { find, grouped, write } from "./dom";
import type { Lab } from "./lab";
import type { Picture } from "./picture";

export function connectLossChart(lab: Lab, picture: Picture): void {
  const chart = find("chart", HTMLElement);
  const hint = find("chart-hint", HTMLElement);
  const stepUnder = ({ clientX }: MouseEvent) => {
    const [left, , width] = picture.frame.chartBox;
    return lab.engine.ask("stepAt", (clientX - chart.getBoundingClientRect().x - left) / width);
  };
  chart.addEventListener("click", (event) => lab.pauseAt(stepUnder(event)));
  chart.addEventListener("pointermove", (event) => write(hint, `go to ${grouped(stepUnder(event))}`));
  chart.addEventListener("pointerleave", () => write(hint, ""));
}
