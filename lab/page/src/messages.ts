// Refusals, shown beside their cause.
import { find, make, write } from "./dom";
import { Refusal } from "./wasm";

function sentence(text: string): string {
  return text.endsWith(".") || text.endsWith("?") ? text : `${text}.`;
}

function refusalOf(action: () => void): Refusal | undefined {
  try {
    action();
    return undefined;
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

/** For what no field caused: a link, a file, a button. Empty text hides the banner. */
export function showBanner(text: string): void {
  find("banner", HTMLElement).hidden = text === "";
  write(find("banner-text", HTMLElement), text);
}

/** Runs the action. If it is refused, the banner says so, after `lead`. */
export function attempt(lead: string, action: () => void): void {
  const refusal = refusalOf(action);
  const place = refusal?.column === undefined ? "" : ` at character ${refusal.column + 1} of the formula`;
  showBanner(refusal ? sentence(`${lead}: ${refusal.message}${place}`) : "");
}

/** As `attempt`, for work that takes seconds on a long run: `label` is on show meanwhile. */
export async function attemptSlowly(label: string, lead: string, action: () => void): Promise<void> {
  const busy = find("busy", HTMLElement);
  write(busy, label);
  busy.hidden = false;
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  attempt(lead, action);
  busy.hidden = true;
}

/** The line under a control that says why its value was refused. */
export class Complaint {
  readonly element: HTMLElement;

  constructor(private readonly control: HTMLElement) {
    this.element = make("p", { id: `${control.id}-error`, className: "error", role: "alert" });
    control.setAttribute("aria-describedby", this.element.id);
  }

  attempt(action: () => void): Refusal | undefined {
    const refusal = refusalOf(action);
    this.show(refusal ? sentence(refusal.message) : "");
    return refusal;
  }

  show(text: string): void {
    write(this.element, text);
    this.control.ariaInvalid = String(text !== "");
  }
}
