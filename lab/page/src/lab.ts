// The state of the page and everything that changes it. It knows nothing of the document.
import type { Engine } from "./engine";
import { firstPreset, ownPreset, type Preset, presetOf } from "./presets";
import type { Catalog, Change, Progress, Settings, Setup, State, View } from "./types";

/** In steps a second. */
export const speeds = [1, 2, 5, 10, 20, 50, 100, 300, 1000, 10_000, 100_000];

/** An action that the engine refuses throws, and leaves everything as it was. */
export class Lab {
  readonly catalog: Catalog;
  preset: Preset;
  state!: State;
  progress!: Progress;
  camera!: View;
  cameraMoved = false;
  /** The step on show: the clock's, or an earlier one. */
  time = 0;
  playing = true;
  speed = 10;
  /** The settings were changed when no run was left to feel it. */
  changedTooLate = false;

  private readonly stateListeners: (() => void)[] = [];
  private readonly staleListeners: (() => void)[] = [];

  constructor(readonly engine: Engine) {
    this.catalog = engine.ask("catalog", null);
    this.preset = firstPreset(this.catalog);
    this.choose(this.preset);
  }

  /** Calls back now, and after any change but the passing of time. */
  onState(listener: () => void): void {
    this.stateListeners.push(listener);
    listener();
  }

  /** Calls back whenever the picture is out of date. */
  onStale(listener: () => void): void {
    this.staleListeners.push(listener);
  }

  get atEnd(): boolean {
    return this.progress.finished && this.time === this.progress.clock;
  }

  get moving(): boolean {
    return this.playing && !this.atEnd;
  }

  /** The setup that a relaunch would have. */
  get afresh(): Setup {
    return { ...this.state.setup, methods: this.state.methods };
  }

  /** What the controls show: the first method's settings. */
  get settings(): Settings {
    return this.state.methods[0].settings;
  }

  get optimizers(): string[] {
    return this.state.methods.map((method) => method.optimizer);
  }

  choose(preset: Preset, setup = preset.setup, changes: Change[] = []): void {
    this.begin(preset, this.engine.ask("launch", { setup, changes }));
  }

  firstStart(formula: string): number[] {
    return [2, 1.5].slice(0, this.engine.ask("variables", formula));
  }

  /** Settings tuned to a lesson or a surface would mislead on another formula, so only the user's own stay. */
  setFormula(formula: string): void {
    const start = this.firstStart(formula);
    const wasOwn = this.preset.kind === "own";
    const starts = wasOwn && start.length === this.state.variables ? this.afresh.starts : [start];
    const preset = ownPreset(this.catalog, { ...this.afresh, formula, starts });
    this.choose(preset, wasOwn ? { ...this.afresh, formula, starts, view: null } : preset.setup);
  }

  open(runFile: Uint8Array): void {
    const state = this.engine.open(runFile);
    this.playing = false;
    this.begin(presetOf(this.catalog, state.setup), state);
  }

  relaunch(altered: Partial<Setup> = {}): void {
    this.restart(this.engine.ask("launch", { setup: { ...this.afresh, ...altered }, changes: [] }));
  }

  reset(): void {
    this.choose(this.preset);
  }

  /** Acts on every method from the latest step, which comes back on show. */
  change(altered: Partial<Settings>): void {
    const settings = this.state.methods.map((method) => ({ ...method.settings, ...altered }));
    const state = this.engine.ask("change", settings);
    this.changedTooLate = this.progress.finished;
    this.time = this.progress.clock;
    this.adopt(state);
  }

  setOptimizers(names: string[]): void {
    this.adopt(this.engine.ask("setOptimizers", names));
  }

  setStepLimit(steps: number): void {
    this.adopt(this.engine.ask("setStepLimit", steps));
  }

  /** Shows a step: a past one as it was recorded, a later one by taking the steps up to it. */
  seek(step: number): void {
    if (step > this.progress.clock) {
      const { planned } = this.progress;
      this.progress = this.engine.ask("advance", step - this.progress.clock);
      this.changedTooLate = false;
      if (this.progress.planned !== planned) this.adopt(this.engine.ask("state", null));
    }
    this.time = Math.max(0, Math.min(step, this.progress.clock));
    this.touch();
  }

  /** Pauses or plays. At the end it raises the step limit or, if every run has stopped, replays them. */
  togglePlaying(): void {
    const play = !this.moving;
    if (this.atEnd && this.progress.canGoOn)
      this.setStepLimit(this.time + Math.max(this.preset.setup.steps, 1));
    else if (this.atEnd) this.time = 0;
    this.playing = play;
    this.touch();
  }

  /** Pauses, and goes some steps on or back. */
  step(count: number): void {
    if (count > 0 && this.atEnd && this.progress.canGoOn) this.setStepLimit(this.time + count);
    this.pauseAt(this.time + count);
  }

  pauseAt(step: number): void {
    this.playing = false;
    this.seek(step);
  }

  look(camera: View): void {
    this.camera = camera;
    this.cameraMoved = true;
    this.announce();
  }

  fitRuns(): void {
    this.look(this.engine.ask("lookAhead", true).view);
  }

  announce(): void {
    for (const listener of this.stateListeners) listener();
    this.touch();
  }

  touch(): void {
    for (const listener of this.staleListeners) listener();
  }

  private begin(preset: Preset, state: State): void {
    const { view, steps } = this.engine.ask("lookAhead", false);
    const secondsToWatch = 5;
    this.preset = preset;
    this.camera = view;
    this.cameraMoved = false;
    this.speed =
      speeds.find((speed) => speed >= Math.min(steps / secondsToWatch, state.moves ? 50 : 300)) ?? 1;
    this.restart(state);
  }

  private restart(state: State): void {
    this.time = this.engine.ask("advance", 0).clock;
    this.changedTooLate = false;
    this.adopt(state);
  }

  private adopt(state: State): void {
    this.state = state;
    this.progress = this.engine.ask("advance", 0);
    this.announce();
  }
}
