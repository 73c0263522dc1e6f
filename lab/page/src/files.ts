// What leaves and enters the page: run files, the picture, the link and the command.
import { find, make, onClick, write } from "./dom";
import type { Lab } from "./lab";
import { linkOf } from "./link";
import type { MapOverlay } from "./map_overlay";
import { attemptSlowly, showBanner } from "./messages";
import type { Picture } from "./picture";

/** The module has 2 GB, for the text and for the runs that it holds. */
const maxFileMegabytes = 400;
const runFileName = "descent-run.json";

function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function open(lab: Lab, file: File): Promise<void> {
  const lead = `${file.name} cannot be opened`;
  if (file.size > maxFileMegabytes * 1e6) {
    showBanner(`${lead}: the page takes up to ${maxFileMegabytes} MB. Use descent-lab resume.`);
    return;
  }
  const bytes = await file.arrayBuffer().catch(() => showBanner(`${lead}: it could not be read.`));
  if (bytes) await attemptSlowly("Opening…", lead, () => lab.open(new Uint8Array(bytes)));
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

export function connectFiles(lab: Lab, picture: Picture, overlay: MapOverlay): void {
  const savePicture = () => {
    const title = lab.preset.kind === "own" ? "" : lab.preset.title;
    const svg = lab.engine.ask("picture", { view: picture.frame.view, title, overlay: overlay.drawn });
    download("descent.svg", new Blob([svg], { type: "image/svg+xml" }));
  };
  const saveRun = () => download(runFileName, lab.engine.save());
  onClick("save-picture", () => void attemptSlowly("Saving…", "The picture cannot be saved", savePicture));
  onClick("save", () => void attemptSlowly("Saving…", "The run cannot be saved", saveRun));
  connectOpening(lab);
  connectCopying("copy-link", () => new URL(linkOf(lab), location.href).href);
  connectCopying("copy-command", () => lab.state.command);

  const changedNote =
    "The settings changed on the way, and this command starts afresh with the present ones. " +
    `To go on with this very run, save it and use: descent-lab resume ${runFileName} --steps 100`;
  lab.onState(() => {
    write(find("command", HTMLElement), lab.state.command);
    write(find("command-note", HTMLElement), lab.state.changes.length > 0 ? changedNote : "");
  });
}
