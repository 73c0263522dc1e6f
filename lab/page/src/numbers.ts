// Numbers as typed in a field or an address. Their ranges are the engine's business.
import { Refusal } from "./wasm";

export function parseNumber(text: string): number {
  const value = text.trim() === "" ? NaN : Number(text.replaceAll("−", "-"));
  if (Number.isFinite(value)) return value;
  const hint = text.includes(",") ? "; write it without commas, as in 0.5 or 10000" : "";
  throw new Refusal(`“${text.slice(0, 40)}” is not a number${hint}`);
}

/** "1, 2" or "(1, 2)". */
export function parseNumbers(text: string): number[] {
  return text.replace(/[()]/g, "").split(",").map(parseNumber);
}
