// A row for each run, with its outcome and the reason for it.
import type { Appearance } from "./appearance";
import { draw, find, grouped, icon, make, write } from "./dom";
import type { Lab } from "./lab";
import type { Frame, Row } from "./types";

const columns = ["Step", "Position", "Loss", "Reversals", "Warnings", "Outcome"] as const;

class RunRows {
  private readonly sample = icon(32, 20);
  private readonly name = make("span");
  private readonly outcome = make("span");
  private readonly reason = make("td", { className: "reason", colSpan: columns.length + 1 });
  private readonly cells = new Map(
    columns.map((column) => [column, make("td", { className: column.toLowerCase() })]),
  );
  readonly element = make(
    "tbody",
    {},
    make("tr", {}, make("th", { scope: "rowgroup" }, this.sample, this.name), ...this.cells.values()),
    make("tr", {}, this.reason),
  );

  constructor() {
    for (const [column, cell] of this.cells) cell.dataset.label = column;
    this.cells.get("Outcome")?.replaceChildren(this.outcome);
  }

  /** A verdict that changed many times a second could not be read, so it waits for a pause or the end. */
  show(row: Row, sample: string, moving: boolean): void {
    const judged = row.ended || (!moving && row.step > 0);
    const texts = {
      Step: grouped(row.step),
      Position: row.position,
      Loss: row.loss,
      Reversals: grouped(row.reversals),
      Warnings: row.warnings.map((warning) => warning.name).join(", ") || "none",
    };
    for (const [column, cell] of this.cells) if (column !== "Outcome") write(cell, texts[column]);
    draw(this.sample, sample);
    write(this.name, row.name);
    write(this.outcome, row.ended ? row.outcome : judged ? `${row.outcome} so far` : "under way");
    this.outcome.dataset.kind = !row.ended ? "open" : row.outcome === "converged" ? "good" : "bad";
    const sentences = judged
      ? [row.evidence, row.advice, ...row.warnings.map((warning) => warning.text)]
      : [];
    if (row.wayOut !== "") sentences.unshift(`Out of the picture, ${row.wayOut}.`);
    write(this.reason, sentences.join(" ").trim());
  }
}

export class Table {
  private readonly element = find("runs", HTMLTableElement);
  private readonly note = find("runs-note", HTMLElement);
  private readonly runs: RunRows[] = [];

  constructor(
    private readonly lab: Lab,
    private readonly appearance: Appearance,
  ) {
    const heads = ["Run", ...columns].map((column) => make("th", { scope: "col" }, column));
    this.element.createTHead().append(make("tr", {}, ...heads));
  }

  show({ rows, runs }: Frame): void {
    const { lab } = this;
    for (const extra of this.runs.splice(rows.length)) extra.element.remove();
    rows.forEach((row, index) => {
      const run = (this.runs[index] ??= new RunRows());
      if (!run.element.isConnected) this.element.append(run.element);
      run.show(row, this.appearance.theme.samples[row.style] ?? "", lab.moving);
    });
    const changes = lab.state.changes.filter((change) => change.step <= lab.progress.clock);
    const steps = changes.map((change) => grouped(change.step));
    const listed =
      steps.length > 4
        ? `${steps.length} steps from ${steps[0]} to ${steps.at(-1)}`
        : `step ${steps.join(", ")}`;
    const notes = [
      runs > rows.length && `Of ${grouped(runs)} runs, each optimizer's best is listed.`,
      lab.time < lab.progress.clock &&
        `Reversals, warnings and outcomes are those of step ${grouped(lab.progress.clock)}.`,
      steps.length > 0 &&
        `The settings changed at ${listed}, marked ◇ in the picture and dashed in the chart.`,
    ];
    write(this.note, notes.filter(Boolean).join(" "));
  }
}
