// Rules in a link, and games in the browser's storage.

import { type Game, GameRecord } from "puluc/play";

import { LEVELS, type Name, type Seating, Sitting, gameFrom } from "./sitting.js";

/** A browser may refuse storage. The page then works, and forgets. */
export function remember(key: string, value: string): void {
  try {
    localStorage.setItem(`puluc:${key}`, value);
  } catch {
    // Nothing is kept.
  }
}

export function recall(key: string): string | null {
  try {
    return localStorage.getItem(`puluc:${key}`);
  } catch {
    return null;
  }
}

/** Such as `#game=puluc&counters=3`. It names only the options that differ from the usual. */
export function linkOf(game: Game<Name>): string {
  const usual: Record<string, unknown> = gameFrom({ game: game.name }).options;
  const changed = Object.entries(game.options).filter(
    ([name, value]) => String(value) !== String(usual[name]),
  );
  return "#" + [["game", game.name], ...changed].map((pair) => pair.join("=")).join("&");
}

export function gameOfLink(link: string): Game<Name> {
  return gameFrom(Object.fromEntries(new URLSearchParams(link.slice(1))));
}

/** Each rule set keeps its own game, so that following a link loses none. */
export function keep({ game, match, seating }: Sitting): void {
  const { actions, seed, blackFaces } = match.record();
  remember(linkOf(game), JSON.stringify({ actions, seed, blackFaces, seating }));
  remember("last", linkOf(game));
}

interface Kept extends Pick<GameRecord, "actions" | "seed" | "blackFaces"> {
  seating: Seating;
}

/** The game that was left under these rules, unless there is none or it is damaged. */
export function kept(game: Game<Name>): Sitting | undefined {
  try {
    const { actions, seed, blackFaces, seating } = JSON.parse(recall(linkOf(game)) ?? "") as Kept;
    if (!LEVELS.includes(seating.level) || ![0, 1, null].includes(seating.computer)) return;
    return new Sitting(new GameRecord(game, actions, { seed, blackFaces }).resume(), seating);
  } catch {
    return;
  }
}
