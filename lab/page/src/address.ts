// Keeps the browser's address and the lab in step.
import type { Lab } from "./lab";
import { follow, linkOf } from "./link";
import { attempt } from "./messages";

export function connectAddress(lab: Lab): void {
  let timer: number | undefined;
  let written = linkOf(lab);
  const read = () => attempt("This link cannot be followed", () => follow(lab, location.hash));
  if (location.hash !== "") read();
  addEventListener("hashchange", read);

  // Browsers limit how often the address may change, and a slider fires many times a second. A bad link stays
  // there, to be mended, until the lab changes.
  lab.onState(() => {
    clearTimeout(timer);
    const before = location.hash;
    timer = window.setTimeout(() => {
      const link = linkOf(lab);
      if (location.hash === before && link !== written) history.replaceState(null, "", (written = link));
    }, 150);
  });
}
