// An engine off the page's thread. The first message is its compiled module; each later one gets one answer.
import { type Exchange, type Problem, Refusal, startWasm } from "./wasm";

export interface Question {
  name: string;
  /** Not a Blob, which WebKit will not read in a worker of a page that was opened as a file. */
  argument: Uint8Array;
}

export type Answer = { reply: Uint8Array<ArrayBuffer> } | { problem: Problem };

let engine: Promise<Exchange> | undefined;

async function answer(started: Promise<Exchange>, { name, argument }: Question): Promise<void> {
  try {
    const exchange = await started;
    const reply = exchange(name, argument).slice();
    postMessage({ reply } satisfies Answer, { transfer: [reply.buffer] });
  } catch (error) {
    const problem = error instanceof Refusal ? error.problem : { message: String(error) };
    postMessage({ problem } satisfies Answer);
  }
}

addEventListener("message", ({ data }: MessageEvent<unknown>) => {
  if (engine) void answer(engine, data as Question);
  else engine = startWasm(data as WebAssembly.Module);
});
