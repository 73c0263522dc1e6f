// Text in and out of the WebAssembly module, through bridge/bridge.h.

interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  descent_request(bytes: number): number;
  descent_call(): number;
  descent_reply(): number;
  descent_reply_bytes(): number;
}

export interface Problem {
  /** With an option, it reads on from that option's name: "needs a number". */
  message: string;
  option?: string;
  /** The place in a formula, in code points. */
  column?: number;
}

/** The engine turned a request down. */
export class Refusal extends Error {
  constructor(readonly problem: Problem) {
    super(problem.message);
  }
}

export type Exchange = (name: string, argument: Uint8Array) => Uint8Array<ArrayBuffer>;

/** The reply of the returned function is good until its next call. It throws a Refusal. */
export async function startWasm(module: WebAssembly.Module): Promise<Exchange> {
  // The engine does no I/O, but its C library declares some. Each such call does nothing.
  const imports: Record<string, Record<string, () => number>> = {};
  for (const wanted of WebAssembly.Module.imports(module))
    (imports[wanted.module] ??= {})[wanted.name] = () => 0;
  const wasm = (await WebAssembly.instantiate(module, imports)).exports as unknown as Exports;
  wasm._initialize();

  return (name, argument) => {
    const head = new TextEncoder().encode(`${name}\n`);
    const address = wasm.descent_request(head.length + argument.length);
    if (address === 0) throw new Refusal({ message: "that is too large for the page's memory" });
    new Uint8Array(wasm.memory.buffer).set(head, address);
    new Uint8Array(wasm.memory.buffer).set(argument, address + head.length);
    const succeeded = wasm.descent_call();
    const reply = new Uint8Array(wasm.memory.buffer, wasm.descent_reply(), wasm.descent_reply_bytes());
    if (succeeded) return reply;
    throw new Refusal(JSON.parse(new TextDecoder().decode(reply)) as Problem);
  };
}
