// What a tap on the board means. A move that is not legal is tried too, so that the engine says why.

import type { Action, Move, Place } from "puluc/play";

import type { Position } from "./sitting.js";

export type Meaning = { play: Action } | { select: Place | undefined };

export function movesOf(state: Position): Move[] {
  return state.isChance ? [] : state.legalActions().map((action) => state.describe(action));
}

export function meaningOf(state: Position, place: Place, selected: Place | undefined): Meaning {
  const moves = movesOf(state);
  if ("piles" in state) {
    if (place === "hand") return { play: "enter" };
    // A pile has one move, whose number is the pile's distance from its owner's end.
    const play = state.side === 0 ? Number(place) : state.road + 1 - Number(place);
    if (state.piles.some((it) => it.space === place && it.side === state.side)) return { play };
    const arriving = moves.filter((move) => move.destination === place);
    if (arriving.length > 1) return { select: place };
    return { play: arriving[0]?.action ?? play };
  }
  if (state.side === 1 && state.stonesInHand > 0) return { play: String(place) };
  const own: readonly Place[] = state.side === 0 ? state.bulls : state.stones;
  if (own.includes(place)) return { select: place === selected ? undefined : place };
  if (selected === undefined) return { select: undefined };
  const move = moves.find((it) => it.origin === selected && it.destination === place);
  return { play: move?.action ?? `${selected}-${place}` };
}
