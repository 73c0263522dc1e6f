// Play, pause, single steps, the scrubber, the speed, Relaunch and Reset.
import { find, grouped, onClick, set, write } from "./dom";
import { type Lab, speeds } from "./lab";
import { attempt } from "./messages";
import { onSlide } from "./slider";
import type { Travel } from "./travel";

const usesSpace = "button, select, summary, input:not([type=range])";

function connectSpeed(lab: Lab): void {
  const choice = find("speed", HTMLSelectElement);
  const label = (speed: number) => `${grouped(speed)} / s`;
  const automatic = new Option("", "");
  const fromLink = new Option();
  choice.append(automatic, ...speeds.map((speed) => new Option(label(speed), String(speed))), fromLink);
  choice.addEventListener("change", () =>
    lab.watch({ speed: choice.value === "" ? undefined : Number(choice.value) }),
  );
  lab.onState(() => {
    const { speed } = lab.viewing;
    write(automatic, `Auto, ${label(lab.suggestedSpeed)}`);
    fromLink.hidden = speed === undefined || speeds.includes(speed);
    fromLink.value = String(speed);
    write(fromLink, label(speed ?? 0));
    choice.value = String(speed ?? "");
  });
}

export class Transport {
  private readonly play = find("play", HTMLButtonElement);
  private readonly scrubber = find("scrubber", HTMLInputElement);
  private readonly clock = find("clock", HTMLElement);
  private readonly tooLate = find("too-late", HTMLElement);
  /** The revision for which the user did not want a new launch. */
  private declined?: number;

  constructor(
    private readonly lab: Lab,
    travel: Travel,
  ) {
    onClick("play", () => attempt("The runs cannot go on", () => lab.togglePlaying()));
    onClick("forward", () => attempt("The runs cannot go on", () => lab.step(1)));
    onClick("back", () => lab.step(-1));
    onClick("relaunch", () => lab.relaunch());
    onClick("try", () => {
      lab.relaunch();
      lab.watch({ paused: false });
    });
    onClick("decline", () => {
      this.declined = lab.revision;
      lab.touch();
    });
    onClick("reset", () => travel.reset());
    onSlide(this.scrubber, () => lab.pauseAt(this.scrubber.valueAsNumber));
    addEventListener("keydown", (event) => {
      if (event.key !== " " || (event.target instanceof Element && event.target.matches(usesSpace))) return;
      event.preventDefault();
      if (!event.repeat) this.play.click();
    });
    connectSpeed(lab);
  }

  show(): void {
    const { step, furthest, finished, canGoOn, changedTooLate } = this.lab.progress;
    const atEnd = canGoOn ? "Continue" : "Replay";
    write(this.play, finished ? atEnd : this.lab.viewing.paused ? "Play" : "Pause");
    set(this.scrubber, "max", String(furthest));
    this.scrubber.valueAsNumber = step;
    write(this.clock, grouped(step));
    this.tooLate.hidden = !changedTooLate || this.declined === this.lab.revision;
  }
}
