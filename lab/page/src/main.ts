// Starts the engine and connects the page's parts to it.
import { connectAddress } from "./address";
import { Appearance } from "./appearance";
import { find, onClick, write } from "./dom";
import { Engine } from "./engine";
import { connectFiles } from "./files";
import { connectFormula } from "./formula";
import { Gestures } from "./gestures";
import { Lab } from "./lab";
import { LossChart } from "./loss_chart";
import { MapOverlay } from "./map_overlay";
import { showBanner } from "./messages";
import { connectOptimizers } from "./optimizers";
import { Picture } from "./picture";
import { startPlayer } from "./player";
import { connectSettings } from "./settings";
import { connectStory } from "./story";
import { Table } from "./table";
import { Transport } from "./transport";

/** The page holds the module gzipped, in base 64. */
function engineCode(): Promise<ArrayBuffer> {
  const letters = atob(find("engine", HTMLScriptElement).text);
  const bytes = new Uint8Array(letters.length).map((_, index) => letters.charCodeAt(index));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

async function main(): Promise<void> {
  const code = await engineCode();
  const lab = new Lab(await Engine.start(code));
  const appearance = new Appearance(lab);
  write(find("version", HTMLElement), lab.catalog.version);
  onClick("dismiss", () => showBanner(""));
  connectAddress(lab);
  connectStory(lab);
  connectFormula(lab);
  connectOptimizers(lab, appearance);
  connectSettings(lab);

  const picture = new Picture(lab, appearance);
  const overlay = new MapOverlay(lab, picture, code);
  const chart = new LossChart(lab, appearance);
  const table = new Table(lab, appearance);
  const transport = new Transport(lab);
  new Gestures(lab, picture);
  connectFiles(lab, picture, overlay);
  startPlayer(lab, () => {
    const frame = picture.render();
    chart.show(frame.chart, picture.em);
    table.show(frame);
    transport.show();
    overlay.update();
    if (frame.unfinished) lab.touch();
  });
}

main()
  .catch((error: unknown) => {
    showBanner(`The lab could not start (${String(error)}). It needs a browser from 2024 or later.`);
  })
  .finally(() => document.body.classList.remove("starting"));
