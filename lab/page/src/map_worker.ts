// Computes a map in ever finer passes, off the page's thread. It is ended as soon as its map is out of date.
import { Engine } from "./engine";
import type { Overlay, OverlayRequest } from "./types";

export interface Job {
  code: ArrayBuffer;
  passes: OverlayRequest[];
}

export type Report = { pass: number; overlay: Overlay } | { problem: string };

function report(message: Report): void {
  postMessage(message);
}

async function work({ code, passes }: Job): Promise<void> {
  const engine = await Engine.start(code);
  passes.forEach((request, pass) => report({ pass, overlay: engine.ask("overlay", request) }));
}

addEventListener("message", (event: MessageEvent<Job>) => {
  work(event.data).catch((error: unknown) => report({ problem: (error as Error).message }));
});
