// Starts the engine and connects the page's parts to it.
import { Address } from "./address";
import { Appearance } from "./appearance";
import { BackgroundEngine } from "./background";
import { find, onClick, write } from "./dom";
import { Engine } from "./engine";
import { connectFiles } from "./files";
import { connectFormula, connectSurfaces } from "./formula";
import { Gestures } from "./gestures";
import { Lab } from "./lab";
import { MapOverlay } from "./map_overlay";
import { showBanner } from "./messages";
import { Navigation } from "./navigation";
import { connectOptimizers } from "./optimizers";
import { Picture } from "./picture";
import { Playback } from "./playback";
import { startPlayer } from "./player";
import { connectBestRates, connectOwnRates } from "./rates";
import { connectSettings } from "./settings";
import { connectStory } from "./story";
import { Table } from "./table";
import { connectTerms } from "./terms";
import { Verdicts } from "./verdicts";

/** The page holds the module gzipped, as a data: address. */
async function compileEngine(): Promise<WebAssembly.Module> {
  const { body } = await fetch(find("engine", HTMLScriptElement).text);
  const code = body?.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(code, { headers: { "content-type": "application/wasm" } }));
}

async function main(): Promise<void> {
  const module = await compileEngine();
  const lab = new Lab(await Engine.start(module));
  const navigation = new Navigation(lab);
  const appearance = new Appearance(lab);
  write(find("version"), lab.catalog.version);
  onClick("dismiss", () => showBanner(""));
  new Address(lab);
  connectTerms();
  connectStory(lab, navigation);
  connectSurfaces(lab, navigation);
  connectFormula(lab, navigation);
  connectOptimizers(lab);
  connectOwnRates(lab);
  connectBestRates(lab, navigation, new BackgroundEngine(module));
  connectSettings(lab, navigation);

  const picture = new Picture(lab, appearance);
  const overlay = new MapOverlay(lab, picture, new BackgroundEngine(module));
  const verdicts = new Verdicts(lab, new BackgroundEngine(module));
  const table = new Table(lab, navigation, verdicts);
  const playback = new Playback(lab, navigation, picture);
  new Gestures(lab, navigation, picture);
  connectFiles(lab, picture, overlay, module);
  startPlayer(lab, () => {
    const frame = picture.render();
    verdicts.update(frame.rows);
    table.show(frame);
    playback.show();
    overlay.update();
  });
}

main()
  .catch((error: unknown) => {
    showBanner(`The lab could not start (${String(error)}). It needs a browser from 2024 or later.`);
  })
  .finally(() => document.body.classList.remove("starting"));
