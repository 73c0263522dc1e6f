// Starts the engine and connects the page's parts to it.
import { Address } from "./address";
import { Appearance } from "./appearance";
import { find, onClick, write } from "./dom";
import { Engine } from "./engine";
import { connectFiles } from "./files";
import { connectFormula, connectSurfaces } from "./formula";
import { Gestures } from "./gestures";
import { Helper } from "./helper";
import { Lab } from "./lab";
import { connectLossChart } from "./loss_chart";
import { MapOverlay } from "./map_overlay";
import { showBanner } from "./messages";
import { connectOptimizers } from "./optimizers";
import { Picture } from "./picture";
import { startPlayer } from "./player";
import { connectRates } from "./rates";
import { connectSettings } from "./settings";
import { connectStory } from "./story";
import { Table } from "./table";
import { connectTerms } from "./terms";
import { Transport } from "./transport";
import { Travel } from "./travel";
import { Verdicts } from "./verdicts";
import { startWasm } from "./wasm";

/** The page holds the module gzipped, in base 64. */
function engineCode(): Promise<ArrayBuffer> {
  const letters = atob(find("engine", HTMLScriptElement).text);
  const bytes = new Uint8Array(letters.length).map((_, index) => letters.charCodeAt(index));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

async function main(): Promise<void> {
  const module = await WebAssembly.compile(await engineCode());
  const lab = new Lab(new Engine(await startWasm(module)));
  const travel = new Travel(lab);
  const appearance = new Appearance(lab);
  write(find("version", HTMLElement), lab.catalog.version);
  onClick("dismiss", () => showBanner(""));
  new Address(lab);
  connectTerms();
  connectStory(lab, travel);
  connectSurfaces(lab, travel);
  connectFormula(lab, travel);
  connectOptimizers(lab);
  connectRates(lab, travel, new Helper(module));
  connectSettings(lab, travel);

  const picture = new Picture(lab, appearance);
  const overlay = new MapOverlay(lab, picture, new Helper(module));
  const verdicts = new Verdicts(lab, new Helper(module));
  const table = new Table(lab, travel, appearance, verdicts);
  const transport = new Transport(lab, travel);
  new Gestures(lab, travel, picture);
  connectLossChart(lab, picture);
  connectFiles(lab, picture, overlay, module);
  startPlayer(lab, () => {
    const frame = picture.render();
    verdicts.update(frame.rows);
    table.show(frame);
    transport.show();
    overlay.update();
  });
}

main()
  .catch((error: unknown) => {
    showBanner(`The lab could not start (${String(error)}). It needs a browser from 2024 or later.`);
  })
  .finally(() => document.body.classList.remove("starting"));
