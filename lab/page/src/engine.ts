// The engine's requests, with their types.
import type * as Is from "./types";
import { type Exchange, startWasm } from "./wasm";

interface Requests {
  catalog(nothing: null): Is.Catalog;
  variables(formula: string): number;
  launch(run: { setup: Is.Setup; changes: Is.Change[] }): Is.State;
  state(nothing: null): Is.State;
  lookAhead(fitToRuns: boolean): { view: Is.View; steps: number };
  advance(steps: number): Is.Progress;
  change(settings: Is.Settings[]): Is.State;
  setOptimizers(names: string[]): Is.State;
  setStepLimit(steps: number): Is.State;
  frame(request: Is.FrameRequest): Is.Frame;
  stepAt(fractionOfChart: number): number;
  overlay(request: Is.OverlayRequest): Is.Overlay;
  picture(request: { view: Is.View; title: string; overlay?: Is.DrawnOverlay }): string;
}

function parse(reply: Uint8Array): unknown {
  return JSON.parse(new TextDecoder().decode(reply));
}

/** Every method throws a Refusal if the engine does, and has then changed nothing. */
export class Engine {
  private constructor(private readonly exchange: Exchange) {}

  static async start(code: BufferSource): Promise<Engine> {
    return new Engine(await startWasm(code));
  }

  ask<Name extends keyof Requests>(
    name: Name,
    argument: Parameters<Requests[Name]>[0],
  ): ReturnType<Requests[Name]> {
    return parse(this.exchange(name, new TextEncoder().encode(JSON.stringify(argument)))) as ReturnType<
      Requests[Name]
    >;
  }

  save(): Blob {
    return new Blob([this.exchange("save", new Uint8Array())], { type: "application/json" });
  }

  open(runFile: Uint8Array): Is.State {
    return parse(this.exchange("open", runFile)) as Is.State;
  }
}
