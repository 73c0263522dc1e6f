// The outcome of each listed run at the step on show, and its remedy. A Helper seeks them, one at a time.
import type { Helper } from "./helper";
import type { Lab, Snapshot } from "./lab";
import type { Row, Verdict } from "./types";
import { Refusal } from "./wasm";

/** An unwanted search is given this long to finish, since ending it costs a new worker. */
const graceMs = 100;

interface Found {
  fingerprint: string;
  edition: string;
  verdict: Verdict;
  /** A remedy is still to be sought. */
  owesRemedy: boolean;
}

export class Verdicts {
  /** By run. */
  private readonly found = new Map<number, Found>();
  private sought?: { fingerprint: string; edition: string };
  private timer?: number;

  constructor(
    private readonly lab: Lab,
    private readonly helper: Helper,
  ) {}

  /** Whether something is yet to be found for the rows of the last update. */
  get searching(): boolean {
    return this.sought !== undefined;
  }

  /** A verdict outlives a change of settings that comes after it, but its remedy does not. */
  of(row: Row): Verdict | undefined {
    const found = this.found.get(row.run);
    if (found?.fingerprint !== row.fingerprint || !this.isDue(row)) return undefined;
    return found.edition === this.edition ? found.verdict : { ...found.verdict, cured: null };
  }

  /** Call with each frame. Every outcome comes before any remedy. */
  update(rows: Row[]): void {
    const { edition } = this;
    const due = rows.filter((row) => this.isDue(row));
    const { sought } = this;
    if (sought?.edition === edition && due.some((row) => row.fingerprint === sought.fingerprint)) return;
    const unjudged = due.find((row) => !this.fresh(row));
    const next = unjudged ?? due.find((row) => this.fresh(row)?.owesRemedy);
    if (!next && !sought) return;
    this.sought = next && { fingerprint: next.fingerprint, edition };
    clearTimeout(this.timer);
    const { snapshot } = this.lab;
    const begin = () => {
      this.helper.abandon();
      if (next) void this.seek(next, snapshot, !unjudged);
    };
    this.timer = window.setTimeout(begin, this.helper.busy ? graceMs : 0);
  }

  /** A remedy begins from the settings on show, which a change on the way alters as much as the user does. */
  private get edition(): string {
    return `${this.lab.revision} ${this.lab.progress.changesMade}`;
  }

  /** A verdict that changed many times a second could not be read, so it waits for a pause or the run's end. */
  private isDue(row: Row): boolean {
    return row.ended || (!this.lab.moving && row.step > 0);
  }

  private fresh(row: Row): Found | undefined {
    const found = this.found.get(row.run);
    return found?.fingerprint === row.fingerprint && found.edition === this.edition ? found : undefined;
  }

  private async seek(row: Row, snapshot: Snapshot, cure: boolean): Promise<void> {
    const { sought } = this;
    const verdict = await this.judge(row, snapshot, cure);
    if (!sought || this.sought !== sought) return;
    const owesRemedy = !cure && row.ended && verdict.outcome !== null && verdict.outcome !== "converged";
    this.found.set(row.run, {
      fingerprint: row.fingerprint,
      edition: sought.edition,
      verdict,
      owesRemedy,
    });
    this.sought = undefined;
    if (verdict.wider && this.lab.revision === snapshot.revision) this.lab.widenView(verdict.wider);
    this.lab.touch();
  }

  private async judge({ run }: Row, snapshot: Snapshot, cure: boolean): Promise<Verdict> {
    try {
      await this.helper.mirror(snapshot);
      return await this.helper.ask("judge", { run, cure });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const sentence = `This run could not be judged: ${error.message}.`;
      return { outcome: null, sentence, arrival: null, wider: null, cured: null };
    }
  }
}
