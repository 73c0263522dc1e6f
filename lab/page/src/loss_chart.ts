// Loss by step. The engine chooses the scales, ticks and points, so both of uPlot's scales just run from 0 to 1.
import uPlot from "uplot";

import type { Appearance } from "./appearance";
import { draw, find, grouped, write } from "./dom";
import type { Lab } from "./lab";
import type { Chart, Tick } from "./types";

export class LossChart {
  private readonly element = find("chart", HTMLElement);
  private readonly marks = find("chart-marks", SVGSVGElement);
  private readonly name = find("chart-name", HTMLElement);
  private readonly hint = find("chart-hint", HTMLElement);
  private plot?: uPlot;
  private chart!: Chart;
  private layoutKey = "";

  constructor(
    private readonly lab: Lab,
    private readonly appearance: Appearance,
  ) {}

  show(chart: Chart, em: number): void {
    this.chart = chart;
    const data = [null, ...chart.lines.map((line) => [line.across, line.up])] as unknown as uPlot.AlignedData;
    const layoutKey = JSON.stringify([chart.box, chart.lines.map((line) => line.colour), em]);
    if (!this.plot || layoutKey !== this.layoutKey) {
      this.plot?.destroy();
      this.plot = this.create(data, em);
      this.layoutKey = layoutKey;
    }
    this.plot.series.slice(1).forEach((series, index) => (series.width = chart.lines[index]?.width));
    this.plot.setData(data);
    this.plot.redraw(false, true);
    this.name.style.left = `${chart.box[0]}px`;
    write(this.name, `${chart.name} by step`);
    draw(this.marks, chart.marks);
  }

  private axis(ticks: () => Tick[], em: number, options: uPlot.Axis): uPlot.Axis {
    const { muted, rule } = this.appearance.theme.colours;
    return {
      splits: () => ticks().map((tick) => tick.fraction),
      values: () => ticks().map((tick) => tick.label),
      font: `${Math.round(0.9 * em)}px ${getComputedStyle(this.element).fontFamily}`,
      stroke: muted,
      space: 1,
      gap: 3,
      ticks: { size: 4, width: 1, stroke: rule },
      grid: { width: 1, stroke: rule },
      border: { show: true, width: 1, stroke: rule },
      ...options,
    };
  }

  private create(data: uPlot.AlignedData, em: number): uPlot {
    const [left, top, width, height] = this.chart.box;
    const [right, bottom] = [1.5 * em, 1.5 * em];
    const unit: uPlot.Scale = { time: false, range: [0, 1] };
    const stepUnder = (plot: uPlot) => this.lab.engine.ask("stepAt", (plot.cursor.left ?? 0) / width);
    const showHint = (plot: uPlot) => {
      write(this.hint, (plot.cursor.left ?? -1) < 0 ? "" : `go to ${grouped(stepUnder(plot))}`);
    };
    const options: uPlot.Options = {
      mode: 2,
      width: left + width + right,
      height: top + height + bottom,
      padding: [top, right, 0, 0],
      pxAlign: false,
      legend: { show: false },
      cursor: { y: false, points: { show: false }, drag: { x: false, y: false }, dataIdx: () => null },
      scales: { x: unit, y: unit },
      axes: [
        this.axis(() => this.chart.stepTicks, em, { size: bottom, grid: { show: false } }),
        this.axis(() => this.chart.lossTicks, em, { size: left }),
      ],
      series: [
        {},
        ...this.chart.lines.map((line) => ({
          facets: [{ scale: "x" }, { scale: "y" }],
          stroke: line.colour,
          paths: uPlot.paths.linear?.(),
        })),
      ],
      hooks: { setCursor: [showHint] },
    };
    const plot = new uPlot(options, data, this.element);
    plot.over.addEventListener("click", () => this.lab.pauseAt(stepUnder(plot)));
    return plot;
  }
}
