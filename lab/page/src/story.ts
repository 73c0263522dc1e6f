// The lessons' buttons, and the heading, explanation and scenes of what is on show.
import { find, make, write } from "./dom";
import type { Lab } from "./lab";
import { showBanner } from "./messages";
import { lessonPreset, type Preset } from "./presets";

function lessonButton(lab: Lab, text: string, name: string, scene: number): HTMLButtonElement {
  const button = make("button", { value: name }, text);
  button.addEventListener("click", () => {
    showBanner("");
    lab.playing = true;
    lab.choose(lessonPreset(lab.catalog, name, scene));
  });
  return button;
}

export function connectStory(lab: Lab): void {
  const lessons = lab.catalog.lessons.map(({ name, title }) => lessonButton(lab, title, name, 0));
  find("lessons", HTMLElement).append(...lessons);
  let scenes: HTMLButtonElement[] = [];
  let shown: Preset | undefined;

  lab.onState(() => {
    const { preset } = lab;
    if (preset === shown) return;
    // Within a lesson the buttons stay, and so does the keyboard's focus.
    if (preset.kind !== shown?.kind || preset.name !== shown.name) {
      scenes = preset.captions.map((caption, scene) => lessonButton(lab, caption, preset.name, scene));
      find("scenes", HTMLElement).replaceChildren(...(scenes.length > 1 ? scenes : []));
    }
    shown = preset;
    scenes.forEach((button, scene) => (button.ariaCurrent = String(scene === preset.scene)));
    for (const button of lessons)
      button.ariaCurrent = String(preset.kind === "lesson" && button.value === preset.name);
    document.title = `${preset.title} · Descent lab`;
    write(find("title", HTMLElement), preset.title);
    write(find("function", HTMLElement), lab.state.title);
    write(find("explanation", HTMLElement), preset.explanation);
  });
}
