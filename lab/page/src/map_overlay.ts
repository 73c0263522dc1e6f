// The map of where each start ends up, laid over the picture.
import { draw, find, icon, make, write } from "./dom";
import type { Lab } from "./lab";
import type { Job, Report } from "./map_worker";
import type { DrawnOverlay, Overlay, OverlayRequest, Setup } from "./types";
import type { Picture } from "./picture";

/** The bundled text of map_worker.ts. */
declare const MAP_WORKER: string;

const columnsByPass = [12, 32, 80, 200, 480];
/** While a slider or the view is on the move, no map is begun. */
const quietMs = 120;

export class MapOverlay {
  /** The pass on show. */
  drawn?: DrawnOverlay;

  private readonly toggle = find("map", HTMLInputElement);
  private readonly optimizer = find("map-optimizer", HTMLSelectElement);
  private readonly status = find("map-status", HTMLElement);
  private readonly script = URL.createObjectURL(new Blob([MAP_WORKER], { type: "text/javascript" }));
  private worker?: Worker;
  private timer?: number;
  private jobKey = "";

  constructor(
    private readonly lab: Lab,
    private readonly picture: Picture,
    private readonly code: ArrayBuffer,
  ) {
    for (const control of [this.toggle, this.optimizer])
      control.addEventListener("change", () => lab.touch());
    let listed = "";
    lab.onState(() => {
      const racing = lab.catalog.optimizers.filter(({ name }) => lab.optimizers.includes(name));
      if (JSON.stringify(racing) === listed) return;
      listed = JSON.stringify(racing);
      const chosen = this.optimizer.value;
      this.optimizer.replaceChildren(
        ...racing.map(({ name, label }) => new Option(label, name, false, name === chosen)),
      );
    });
  }

  /** Call after each frame. It starts over if the map no longer fits the picture or the settings. */
  update(): void {
    const passes = this.toggle.checked ? this.passes() : [];
    const jobKey = JSON.stringify(passes[0] ?? "");
    if (jobKey === this.jobKey) return;
    this.jobKey = jobKey;
    this.worker?.terminate();
    this.worker = undefined;
    clearTimeout(this.timer);
    this.drawn = undefined;
    this.show({ svg: "", key: [], cells: "" }, passes.length > 0 ? "Computing the map…" : "");
    if (passes.length > 0) this.timer = window.setTimeout(() => this.begin(passes), quietMs);
  }

  private passes(): OverlayRequest[] {
    const { lab, picture } = this;
    const { view, box } = picture.frame;
    const flat = lab.state.variables === 2;
    const { methods } = lab.state;
    const setup: Setup = {
      ...lab.afresh,
      methods: [methods.find((method) => method.optimizer === this.optimizer.value) ?? methods[0]],
      starts: [flat ? [0, 0] : [0]],
      restarts: 0,
    };
    const rows = (columns: number) => (flat ? Math.ceil((columns * box[3]) / box[2]) : 1);
    return columnsByPass.map((columns) => ({
      setup,
      view,
      box,
      em: picture.em,
      columns,
      rows: rows(columns),
    }));
  }

  private begin(passes: OverlayRequest[]): void {
    const worker = new Worker(this.script);
    this.worker = worker;
    worker.addEventListener("message", ({ data }: MessageEvent<Report>) => {
      if (worker !== this.worker) return;
      if ("problem" in data) {
        write(this.status, `No map: ${data.problem}.`);
        return;
      }
      const request = passes[data.pass];
      if (!request) return;
      const done = data.pass === passes.length - 1;
      if (done) worker.terminate();
      this.drawn = { request, cells: data.overlay.cells };
      this.show(data.overlay, done ? "" : `Sharpening, pass ${data.pass + 2} of ${passes.length}…`);
    });
    worker.addEventListener("error", () =>
      write(this.status, "No map: the browser would not start a worker."),
    );
    worker.postMessage({ code: this.code, passes } satisfies Job);
  }

  private show({ svg, key }: Overlay, status: string): void {
    draw(find("overlay", SVGSVGElement), svg);
    const items = key.map(({ badge, label, share }) =>
      make("li", {}, icon(24, 24, badge), `${label} `, make("b", {}, share)),
    );
    find("map-key", HTMLElement).replaceChildren(...items);
    write(this.status, status);
  }
}
