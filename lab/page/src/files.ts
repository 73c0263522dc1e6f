// What leaves and enters the page: run files, the picture, the link and the command.
import { find, make, onClick, write } from "./dom";
import { Helper } from "./helper";
import type { Lab } from "./lab";
import { linkOf, restore } from "./link";
import type { MapOverlay } from "./map_overlay";
import { attempt, attemptSlowly, showBanner } from "./messages";
import type { Picture } from "./picture";
import { Refusal } from "./wasm";

/** The module has 2 GB, for the text and for the runs that it holds. */
const maxFileMegabytes = 400;
const runFileName = "descent-run.json";

function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function open(lab: Lab, file: File): Promise<void> {
  return attemptSlowly(find("open", HTMLElement), `The file ${file.name} cannot be opened`, async () => {
    if (file.size > maxFileMegabytes * 1e6) {
      throw new Refusal({ message: `the page takes up to ${maxFileMegabytes} MB. Use descent-lab resume` });
    }
    const bytes = await file.arrayBuffer().catch(() => {
      throw new Refusal({ message: "it could not be read" });
    });
    // A long run takes seconds to read, so the button must first be seen to be busy.
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    const link = lab.open(new Uint8Array(bytes));
    if (link !== "")
      attempt("The runs are open, but not the view that was saved with them", () => restore(lab, link));
  });
}

function connectOpening(lab: Lab): void {
  const chooser = find("file", HTMLInputElement);
  onClick("open", () => chooser.click());
  chooser.addEventListener("change", () => {
    const file = chooser.files?.[0];
    if (file) void open(lab, file).finally(() => (chooser.value = ""));
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    void open(lab, file);
  });
}

function connectCopying(id: string, text: () => string): void {
  const button = find(id, HTMLButtonElement);
  const label = button.textContent;
  const copy = async () => {
    await navigator.clipboard.writeText(text());
    write(button, "Copied");
    setTimeout(() => write(button, label), 1500);
  };
  onClick(id, () => void copy().catch(() => showBanner(`The browser would not copy this: ${text()}`)));
}

/** A file has every outcome and remedy in it, so a Helper makes it, from the lab as it was at the click. */
function connectSaving(
  id: string,
  name: string,
  module: WebAssembly.Module,
  create: (helper: Helper) => Promise<Blob>,
): void {
  const helper = new Helper(module);
  const save = async () => download(name, await create(helper).finally(() => helper.close()));
  onClick(id, () => void attemptSlowly(find(id, HTMLElement), `The file ${name} cannot be made`, save));
}

export function connectFiles(
  lab: Lab,
  picture: Picture,
  overlay: MapOverlay,
  module: WebAssembly.Module,
): void {
  connectSaving("save", runFileName, module, async (helper) => {
    const link = linkOf(lab, true);
    await helper.mirror({ ...lab.snapshot, step: lab.progress.furthest });
    return new Blob([await helper.runFile(link)], { type: "application/json" });
  });
  connectSaving("save-picture", "descent.svg", module, async (helper) => {
    const request = { view: picture.frame.view, box: picture.frame.box, overlay: overlay.drawn };
    await helper.mirror(lab.snapshot);
    return new Blob([await helper.ask("picture", request)], { type: "image/svg+xml" });
  });
  connectOpening(lab);
  connectCopying("copy-link", () => new URL(linkOf(lab), location.href).href);
  connectCopying("copy-command", () => lab.state.command);

  const changedNote =
    "The settings changed on the way, and this command starts afresh with the present ones. " +
    `To go on with this very run, save it and use: descent-lab resume ${runFileName} --steps 100`;
  lab.onState(() => {
    write(find("command", HTMLElement), lab.state.command);
    write(find("command-note", HTMLElement), lab.progress.changesMade > 0 ? changedNote : "");
  });
}
