// Firefox and WebKit, started on the loopback address and driven by the same few WebDriver commands.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { type AddressInfo, connect, createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const host = "127.0.0.1";
const patienceMs = 90_000;

/** Each command's name in Firefox's Marionette protocol, and its method and path in WebDriver's HTTP. */
const commands = {
  go: ["WebDriver:Navigate", "POST", "url"],
  back: ["WebDriver:Back", "POST", "back"],
  resize: ["WebDriver:SetWindowRect", "POST", "window/rect"],
  run: ["WebDriver:ExecuteScript", "POST", "execute/sync"],
  find: ["WebDriver:FindElement", "POST", "element"],
  click: ["WebDriver:ElementClick", "POST", "element/ID/click"],
  keys: ["WebDriver:ElementSendKeys", "POST", "element/ID/value"],
  screenshot: ["WebDriver:TakeScreenshot", "GET", "screenshot"],
} as const;

export interface Remote {
  send(command: keyof typeof commands, parameters?: Record<string, unknown>): Promise<unknown>;
  close(): Promise<void>;
}

/** Tries again until the attempt neither throws nor gives a falsy value. */
export async function until(what: string, attempt: () => unknown): Promise<unknown> {
  const deadline = Date.now() + patienceMs;
  let cause: unknown;
  while (Date.now() < deadline) {
    try {
      const result = await attempt();
      if (result) return result;
    } catch (error) {
      cause = error;
    }
    await sleep(50);
  }
  throw new Error(`gave up waiting for ${what}`, { cause });
}

/** Runs `begin` with a new program, whose home is `folder`. The program is ended if that fails. */
async function withProgram(
  [program = "", ...options]: string[],
  folder: string,
  begin: (stop: () => Promise<void>) => Promise<Remote>,
): Promise<Remote> {
  const child: ChildProcess = spawn(program, options, {
    stdio: "ignore",
    env: { ...process.env, HOME: folder },
  });
  await once(child, "spawn");
  const exited = once(child, "exit");
  const stop = async () => {
    child.kill();
    await exited;
  };
  return begin(stop).catch(async (error: unknown) => {
    await stop();
    throw error;
  });
}

/** Debian has no geckodriver, so this speaks Marionette, whose messages are "LENGTH:JSON". */
function marionette(port: number): (name: string, parameters: object) => Promise<unknown> {
  type Response = [
    kind: 1,
    id: number,
    error: { message: string } | null,
    result: { value?: unknown } | null,
  ];
  const socket = connect(port, host).unref();
  let received = Buffer.alloc(0);
  const readMessage = async (): Promise<unknown> => {
    for (;;) {
      const start = received.indexOf(":") + 1;
      const end = start + Number(received.subarray(0, start - 1).toString());
      if (start > 0 && received.length >= end) {
        const text = received.subarray(start, end).toString();
        received = received.subarray(end);
        return JSON.parse(text);
      }
      await once(socket, "data", { signal: AbortSignal.timeout(patienceMs) });
    }
  };
  socket.on("data", (bytes) => (received = Buffer.concat([received, bytes])));
  const greeting = readMessage();
  return async (name, parameters) => {
    await greeting;
    const text = JSON.stringify([0, 1, name, parameters]);
    socket.write(`${Buffer.byteLength(text)}:${text}`);
    const [, , error, result] = (await readMessage()) as Response;
    if (error) throw new Error(`${name}: ${error.message}`);
    return result?.value;
  };
}

export function startFirefox(folder: string): Promise<Remote> {
  // With port 0 it chooses one, and writes that to a file. Without DNS it can fetch nothing of its own accord.
  const preferences = {
    "marionette.port": 0,
    "network.dns.disabled": true,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": false,
    "network.connectivity-service.enabled": false,
  };
  const lines = Object.entries(preferences).map(([key, value]) => `user_pref("${key}", ${String(value)});\n`);
  writeFileSync(join(folder, "user.js"), lines.join(""));
  const command = ["firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", folder];
  return withProgram(command, folder, async (close) => {
    const port = await until("Firefox", () =>
      Number(readFileSync(join(folder, "MarionetteActivePort"), "utf8")),
    );
    const ask = marionette(Number(port));
    await ask("WebDriver:NewSession", {});
    return { send: (name, parameters = {}) => ask(commands[name][0], parameters), close };
  });
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, host);
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

export async function startWebKit(folder: string): Promise<Remote> {
  const port = await freePort();
  const ask = async (method: string, path: string, parameters: object = {}) => {
    const body = method === "POST" ? JSON.stringify(parameters) : undefined;
    const signal = AbortSignal.timeout(patienceMs);
    const response = await fetch(`http://${host}:${port}/${path}`, { method, body, signal });
    const { value } = (await response.json()) as { value: unknown };
    if (!response.ok) throw new Error(`${path}: ${JSON.stringify(value)}`);
    return value;
  };
  return withProgram(["WebKitWebDriver", `--host=${host}`, `--port=${port}`], folder, async (stop) => {
    await until("WebKit's driver", () => ask("GET", "status"));
    const { sessionId } = (await ask("POST", "session", { capabilities: {} })) as { sessionId: string };
    return {
      send(name, parameters = {}) {
        const [, method, path] = commands[name];
        return ask(method, `session/${sessionId}/${path.replace("ID", String(parameters.id))}`, parameters);
      },
      async close() {
        await ask("DELETE", `session/${sessionId}`).finally(stop);
      },
    };
  });
}
