// Play, pause, single steps, the scrubber, the speed, Relaunch and Reset.
import { find, grouped, make, onClick, write } from "./dom";
import { type Lab, speeds } from "./lab";
import { attempt } from "./messages";

export class Transport {
  private readonly play = find("play", HTMLButtonElement);
  private readonly scrubber = find("scrubber", HTMLInputElement);
  private readonly clock = find("clock", HTMLElement);
  private readonly tooLate = find("too-late", HTMLElement);

  constructor(private readonly lab: Lab) {
    onClick("play", () => attempt("The runs cannot go on", () => lab.togglePlaying()));
    onClick("forward", () => attempt("The runs cannot go on", () => lab.step(1)));
    onClick("back", () => lab.step(-1));
    onClick("relaunch", () => lab.relaunch());
    onClick("try", () => {
      lab.playing = true;
      lab.relaunch();
    });
    onClick("reset", () => lab.reset());
    this.scrubber.addEventListener("input", () => lab.pauseAt(this.scrubber.valueAsNumber));

    const speed = find("speed", HTMLSelectElement);
    speed.append(...speeds.map((each) => make("option", { value: String(each) }, `${grouped(each)} / s`)));
    speed.addEventListener("change", () => (lab.speed = Number(speed.value)));
    lab.onState(() => (speed.value = String(lab.speed)));
  }

  show(): void {
    const { lab } = this;
    const atEnd = lab.progress.canGoOn ? "Continue" : "Replay";
    write(this.play, lab.atEnd ? atEnd : lab.playing ? "Pause" : "Play");
    this.scrubber.max = String(lab.progress.clock);
    this.scrubber.valueAsNumber = lab.time;
    write(this.clock, grouped(lab.time));
    this.tooLate.hidden = !lab.changedTooLate;
  }
}
