// Bouge Shodra's board, which is the package's own picture.

import type { Move, State } from "puluc/play";

import type { Picture, Point } from "./board.js";
import { words } from "./words.js";

/** The part of the picture that holds the board, without its heading. */
const [LEFT, TOP, SIZE] = [22, 78, [316, 520] as const];

export function shodraPicture(state: State<"bouge-shodra">, last?: Move): Picture {
  const text = state.toSvg({ words: false, last });
  const element = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  element.setAttribute("viewBox", [LEFT, TOP, ...SIZE].join(" "));
  for (const name of ["width", "height"]) element.removeAttribute(name);

  const places: Picture["places"] = new Map();
  let pitch = 0;
  for (const target of element.querySelectorAll(".puluc-point .puluc-target")) {
    const [x, y, width] = ["x", "y", "width"].map((name) => Number(target.getAttribute(name)));
    const point = target.parentElement?.dataset.point ?? "";
    const side = state.bulls.includes(point) ? 0 : state.stones.includes(point) ? 1 : null;
    const at = [x + width / 2 - LEFT, y + width / 2 - TOP] as const;
    places.set(point, { at, label: words.point(point, side) });
    pitch = width;
  }
  const centre = (point: string): Point => places.get(point)?.at ?? [0, 0];

  const journey: Picture["journey"] = (event) => {
    if (event.kind !== "stepped" && event.kind !== "hopped") return;
    const piece = element.querySelector(`.puluc-piece[data-point="${event.origin}"]`);
    const over = event.kind === "hopped" ? [event.over] : [];
    return piece
      ? { piece, points: [event.origin, ...over, event.destination].map(centre) }
      : undefined;
  };
  return { element, size: SIZE, pitch, places, journey };
}
