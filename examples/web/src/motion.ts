// The pace of the game, and its animations.

import { recall, remember } from "./keep.js";

const FACTORS = { calm: 1, quick: 0.45, instant: 0 };
export type Pace = keyof typeof FACTORS;
export const PACES = Object.keys(FACTORS) as Pace[];

export let pace = PACES.find((it) => it === recall("pace")) ?? "calm";

export function setPace(chosen: Pace): void {
  remember("pace", (pace = chosen));
}

export function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds * FACTORS[pace]));
}

/** For someone who has asked for less motion, it only takes the time. */
export function animate(element: Element, frames: Keyframe[], milliseconds: number): Promise<void> {
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) {
    element.animate(frames, { duration: milliseconds * FACTORS[pace], fill: "forwards" });
  }
  return pause(milliseconds);
}
