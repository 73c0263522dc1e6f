// The engine's requests, with their types. bridge/bridge.cpp answers them.
import type * as Is from "./types";
import type { Exchange } from "./wasm";

interface Requests {
  catalog(nothing: null): Is.Catalog;
  variables(formula: string): number;
  numbers(option: Is.Option): number[];

  /** Launches the runs of a link. */
  follow(link: Is.Option[]): Is.Revision;
  /** Goes on from the step on show by another link's settings. */
  revise(link: Is.Option[]): Is.Revision;
  /** Starts afresh with the settings on show, and these. */
  relaunch(options: Is.Option[]): Is.Revision;
  /** Changes a setting from the step on show, for one optimizer or for all. */
  change(change: { option: Is.Option; optimizer?: string }): Is.Revision;
  /** `rates` has the names of newcomers that are not to take the first optimizer's, with theirs. */
  setOptimizers(request: { names: string[]; rates: Is.Option[] }): Is.Revision;
  setStepLimit(text: string): Is.Revision;
  /** Gives an opened file the lesson or surface that its link names. */
  setTopic(link: Is.Option[]): null;
  seek(step: number): Is.Progress;

  state(nothing: null): Is.State;
  progress(nothing: null): Is.Progress;
  lookAhead(framing: Is.Framing): Is.Outlook;
  /** With one variable, the view with heights that suit the curve. */
  fitHeights(view: Is.View): Is.View;
  frame(request: Is.FrameRequest): Is.Frame;
  stepAt(fractionOfChart: number): number;
  mapSetup(method: number): unknown;

  // These search, and can take seconds, so only a Helper asks them.
  judge(request: { run: number; cure: boolean }): Is.Verdict;
  tune(methods: number[]): Is.Option[];
  overlay(request: Is.OverlayRequest): Is.Overlay;
  picture(request: { view: Is.View; box: Is.Box; overlay?: Is.DrawnOverlay }): string;
}

export type Request = keyof Requests;
export type Argument<Name extends Request> = Parameters<Requests[Name]>[0];
export type Reply<Name extends Request> = ReturnType<Requests[Name]>;

export function encode(argument: unknown): Uint8Array<ArrayBuffer> {
  return new TextEncoder().encode(JSON.stringify(argument));
}

export function decode(reply: Uint8Array): unknown {
  return JSON.parse(new TextDecoder().decode(reply));
}

/** Every method throws a Refusal if the engine does, and has then changed nothing. */
export class Engine {
  constructor(private readonly exchange: Exchange) {}

  ask<Name extends Request>(name: Name, argument: Argument<Name>): Reply<Name> {
    return decode(this.exchange(name, encode(argument))) as Reply<Name>;
  }

  /** Shows the file's last step, and returns that with the link that was saved in it, if any. */
  open(runFile: Uint8Array): { step: number; link: string } {
    return decode(this.exchange("open", runFile)) as { step: number; link: string };
  }
}
