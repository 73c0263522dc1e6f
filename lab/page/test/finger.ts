// Touches as Chromium gets them from a screen, so that the browser itself decides between a scroll and a drag.
import type { Driver } from "./driver";

export interface Spot {
  x: number;
  y: number;
}

export function phone(width: number, height: number) {
  return { viewport: { width, height }, hasTouch: true, isMobile: true };
}

/** Moves a finger along each stroke, all together, and holds still before lifting so that nothing is flung. */
export async function stroke(lab: Driver, ...strokes: [from: Spot, to: Spot][]): Promise<void> {
  const session = await lab.page.context().newCDPSession(lab.page);
  const at = (share: number) =>
    strokes.map(([from, to], id) => ({
      id,
      x: from.x + share * (to.x - from.x),
      y: from.y + share * (to.y - from.y),
    }));
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
  for (const share of [0.02, 0.1, 0.3, 0.6, 1, 1, 1, 1]) {
    await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(share) });
    await lab.drawn();
  }
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await session.detach();
  await lab.drawn();
}

/** A place in an element, in shares of its width and height. */
export async function spotIn(lab: Driver, selector: string, across = 0.5, down = 0.5): Promise<Spot> {
  const box = await lab.page.locator(selector).boundingBox();
  if (!box) throw new Error(`${selector} is not on show`);
  return { x: box.x + across * box.width, y: box.y + down * box.height };
}
