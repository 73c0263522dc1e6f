// What the engine sends and takes. Settings and Setup are those of the run file.

export interface Settings {
  lr: number;
  momentum: number;
  beta1: number;
  beta2: number;
  rho: number;
  eps: number | null;
  "weight-decay": number | null;
  noise: number;
  h: number;
  tol: number;
  gradient: string;
}

export type View = [x0: number, x1: number, y0: number, y1: number];
export type Box = [left: number, top: number, width: number, height: number];
export type Size = [width: number, height: number];

/** An optimizer with settings of its own. */
export interface Method {
  optimizer: string;
  settings: Settings;
}

/** The engine refuses a setup with no method. */
export type Methods = [Method, ...Method[]];

export interface Setup {
  formula: string;
  starts: number[][];
  methods: Methods;
  steps: number;
  restarts: number;
  seed: number;
  view: number[] | null;
  surface: string;
}

export interface Change {
  step: number;
  /** One for each method. */
  settings: Settings[];
}

export interface Topic {
  name: string;
  title: string;
  explanation: string;
}

export interface Theme {
  colours: Record<string, string>;
  /** SVG of each style's line and marker, 32 by 20. */
  samples: string[];
}

export interface Catalog {
  version: string;
  defaults: Setup;
  light: Theme;
  dark: Theme;
  lessons: (Topic & { scenes: { caption: string; setup: Setup }[] })[];
  surfaces: (Topic & { setup: Setup })[];
  optimizers: { name: string; label: string }[];
}

export interface State {
  /** Its settings are those of step 0. */
  setup: Setup;
  /** With the settings in force now. */
  methods: Methods;
  /** Made already, or planned by a link. */
  changes: Change[];
  variables: number;
  moves: boolean;
  title: string;
  command: string;
}

export interface Progress {
  clock: number;
  finished: boolean;
  /** How many planned changes are yet to come. */
  planned: number;
  /** Whether a higher step limit would let some run go on. */
  canGoOn: boolean;
}

export interface FrameRequest {
  time: number;
  view: View;
  picture: Size;
  chart: Size;
  em: number;
  dark: boolean;
  /** Whether to draw the ground again. */
  ground: boolean;
  /** Another frame follows at once, so some diagnoses may be a few frames old. */
  hurry: boolean;
}

export interface Tick {
  fraction: number;
  label: string;
}

export interface Chart {
  box: Box;
  name: string;
  stepTicks: Tick[];
  lossTicks: Tick[];
  /** In shares of the box, from its bottom left. */
  lines: { colour: string; width: number; across: number[]; up: number[] }[];
  marks: string;
}

export interface Row {
  name: string;
  style: number;
  step: number;
  position: string;
  loss: string;
  wayOut: string;
  reversals: number;
  warnings: { name: string; text: string }[];
  ended: boolean;
  outcome: string;
  evidence: string;
  advice: string;
}

export interface Frame {
  /** The view asked for, widened to suit the box. */
  view: View;
  box: Box;
  ground?: string;
  trails: string;
  chart: Chart;
  rows: Row[];
  runs: number;
  /** Another frame would show more, as remedies are sought one in each. */
  unfinished: boolean;
}

export interface OverlayRequest {
  setup: Setup;
  view: View;
  box: Box;
  em: number;
  columns: number;
  rows: number;
}

export interface Overlay {
  svg: string;
  key: { badge: string; label: string; share: string }[];
  /** A letter for each cell, to hand back when the picture is saved. */
  cells: string;
}

export interface DrawnOverlay {
  request: OverlayRequest;
  cells: string;
}
