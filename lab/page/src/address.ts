// Keeps the browser's address and the lab in step.
import type { Lab } from "./lab";
import { follow, linkOf } from "./link";
import { attempt } from "./messages";

export function connectAddress(lab: Lab): void {
  let timer: number | undefined;
  const read = () => {
    attempt("This link cannot be followed", () => follow(lab, location.hash));
  };
  if (location.hash !== "") read();
  addEventListener("hashchange", read);

  // Browsers limit how often the address may change, and a slider fires many times a second.
  lab.onState(() => {
    clearTimeout(timer);
    const before = location.hash;
    timer = window.setTimeout(() => {
      if (location.hash === before) history.replaceState(null, "", linkOf(lab));
    }, 150);
  });
}
