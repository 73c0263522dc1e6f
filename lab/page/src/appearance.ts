// Light or dark: the system's choice until the user makes one. The colours are the engine's.
import { onClick } from "./dom";
import type { Lab } from "./lab";
import type { Theme } from "./types";

export class Appearance {
  dark = false;

  constructor(private readonly lab: Lab) {
    const system = matchMedia("(prefers-color-scheme: dark)");
    this.use(system.matches);
    system.addEventListener("change", () => this.use(system.matches));
    onClick("theme", () => this.use(!this.dark));
  }

  get theme(): Theme {
    return this.dark ? this.lab.catalog.dark : this.lab.catalog.light;
  }

  private use(dark: boolean): void {
    this.dark = dark;
    const root = document.documentElement;
    root.dataset.theme = dark ? "dark" : "light";
    for (const [name, colour] of Object.entries(this.theme.colours))
      root.style.setProperty(`--${name}`, colour);
    this.lab.announce();
  }
}
